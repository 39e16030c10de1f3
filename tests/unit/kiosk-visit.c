/* Gestures, hotspots, cards, idleness and the minimap, by what the screen shows. */
#include <jansson.h>
#include <linux/input-event-codes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "unit/booth.h"

#define DOWN TESELO_EVENT_TOUCH_DOWN
#define MOVE TESELO_EVENT_TOUCH_MOVE
#define UP TESELO_EVENT_TOUCH_UP
#define IN_THE_HALL "[home]\nplace = hall\n"

static void assert_screenshot_is_screen(void)
{
    struct teselo_surface picture;
    size_t differences = 0;

    ASSERT_OK(teselo_kiosk_screenshot(booth.kiosk, &picture, &test_error));
    for (int i = 0; i < picture.width * picture.height; i++)
        differences += (((uint32_t *)picture.pixels)[i] & 0xffffff) !=
                       booth_pixel(i % picture.width, i / picture.width);
    free(picture.pixels);
    ck_assert_uint_eq(differences, 0);
}

/* Leftwards by 3 pixels in each of ten frames. */
static void swipe(void)
{
    booth_touch(DOWN, 0, 200, 100);
    for (int i = 1; i <= 10; i++) {
        booth_run(1);
        booth_touch(MOVE, 0, 200 - 3 * i, 100);
    }
}

START_TEST(a_drag_that_rests_stops_under_the_finger)
{
    booth_open(IN_THE_HALL);
    swipe();
    booth_run(200);
    booth_touch(UP, 0, 170, 100);
    booth_wait(0);
    ck_assert_double_eq(booth_status().middle.x, 350);
    ASSERT_SHOWS(170, 100, GROUND, 360, 220);
    ck_assert_uint_eq(booth.taps, 0);
}
END_TEST

START_TEST(a_flick_coasts_as_far_at_any_frame_rate)
{
    booth_open(IN_THE_HALL);
    swipe();
    booth_touch(UP, 0, 170, 100);
    booth_wait(_i ? 5000 : 0);
    /* From 3/17 of a pixel in a ms down to 0.02, with a time constant of 325 ms. */
    ck_assert_double_eq_tol(booth_status().middle.x, 350 + (3.0 / 17 - 0.02) * 325, 0.1);

    const size_t presented = booth.presented;

    booth_run(500);
    ck_assert_uint_eq(booth.presented, presented);
}
END_TEST

START_TEST(a_drag_stops_at_the_edge)
{
    booth_open(IN_THE_HALL);
    booth_touch(DOWN, 0, 10, 10);
    booth_touch(MOVE, 0, 310, 230);
    booth_run(17);
    ASSERT_SHOWS(0, 0, GROUND, 0, 0);
}
END_TEST

static void pinch(double spread)
{
    booth_touch(DOWN, 0, 80, 150);
    booth_touch(DOWN, 1, 120, 150);
    booth_touch(MOVE, 0, 100 - spread / 2, 150);
    booth_touch(MOVE, 1, 100 + spread / 2, 150);
    booth_touch(UP, 0, 0, 0);
    booth_touch(UP, 1, 0, 0);
    booth_wait(0);
}

START_TEST(a_pinch_zooms_about_the_fingers_within_limits)
{
    booth_open(IN_THE_HALL "[zoom]\nmax = 3\n");
    pinch(70);
    ck_assert_double_eq_tol(booth_status().zoom, 1.75, 1e-9);
    ASSERT_SHOWS(100, 150, GROUND, 260, 270);
    ASSERT_SHOWS(30, 150, GROUND, 220, 270);
    pinch(180);
    ck_assert_double_eq(booth_status().zoom, 3);
    pinch(16);
    pinch(16);
    ck_assert_double_eq(booth_status().zoom, 0.5);
    ASSERT_SHOWS(160, 120, GROUND, 320, 240);
    ck_assert_uint_eq(booth.taps, 0);
}
END_TEST

START_TEST(a_double_tap_zooms_and_triggers_nothing)
{
    const double zooms[] = { 2, 4, 0.5 };

    booth_open("");
    for (size_t i = 0; i < 3; i++) {
        booth_touch(DOWN, 0, 70, 70);
        booth_touch(UP, 0, 70, 70);
        booth_run(150);
        booth_tap(70, 70);
        ck_assert_double_eq(booth_status().zoom, zooms[i]);
        ASSERT_SHOWS(70, 70, GROUND, i < 2 ? 70 : 140, i < 2 ? 70 : 140);
    }
    ck_assert_uint_eq(booth.taps, 0);
}
END_TEST

START_TEST(the_mouse_zooms_and_taps)
{
    booth_open("");
    booth_feed((struct teselo_event){ .type = TESELO_EVENT_POINTER, .position = { 70, 70 } });
    booth_feed((struct teselo_event){ .type = TESELO_EVENT_WHEEL, .value = 1 });
    booth_run(100);
    ASSERT_SHOWS(70, 70, GROUND, 70, 70);
    booth_feed((struct teselo_event){ .type = TESELO_EVENT_WHEEL, .value = 1 });
    booth_wait(0);
    ck_assert_double_eq(booth_status().zoom, 2);
    ASSERT_SHOWS(170, 70, GROUND, 120, 70);
    booth_feed((struct teselo_event){ .type = TESELO_EVENT_KEY, .code = BTN_LEFT, .value = 1 });
    booth_feed((struct teselo_event){ .type = TESELO_EVENT_KEY, .code = BTN_LEFT });
    booth_wait(0);
    ck_assert_pstr_eq(booth_status().card, "Cafe");
}
END_TEST

START_TEST(keys_pan)
{
    booth_open("");
    booth_feed((struct teselo_event){ .type = TESELO_EVENT_KEY, .code = KEY_DOWN, .value = 1 });
    booth_run(1000);
    ASSERT_SHOWS(0, 239, GROUND, 0, 479);
}
END_TEST

START_TEST(a_visitor_follows_a_route_upstairs_in_french)
{
    booth_open("");
    booth_tap(200, 40);
    ck_assert_str_eq(booth_status().world, "ground");
    booth_tap(70, 70);
    ck_assert_pstr_eq(booth_status().card, "Cafe");
    /* The card has covered the room, so the plan has moved aside. */
    ASSERT_SHOWS(209, 70, GROUND, 70, 70);
    booth_touch(DOWN, 0, 310, 200);
    booth_touch(MOVE, 0, 171, 200);
    booth_run(200);
    booth_touch(UP, 0, 171, 200);
    ck_assert_uint_gt(booth_count(PHOTO_COLOR), 1000);
    ck_assert_uint_eq(booth_count(ROUTE_COLOR), 1600);

    const size_t paper = booth_count(0xffffff);

    booth_tap(300, 10);
    ck_assert_pstr_eq(booth_status().card, "Bistro");
    ck_assert_uint_ne(booth_count(0xffffff), paper);
    assert_screenshot_is_screen();
    booth_tap(200, 40);
    ck_assert_pstr_eq(booth_status().card, "Bistro");
    booth_tap(60, 120);
    ck_assert_pstr_eq(booth_status().card, nullptr);
    ck_assert_uint_eq(booth_count(PHOTO_COLOR), 0);
    booth_act((struct teselo_action){ .at = &(struct teselo_vector){ 0, 0 } });
    ck_assert_uint_eq(booth_pixel(200, 40), ROUTE_COLOR);
    ck_assert_str_eq(booth_status().world, "upper");
    assert_screenshot_is_screen();
}
END_TEST

START_TEST(a_glide_passes_through_what_lies_between)
{
    double last = 0;
    size_t steps = 0;

    booth_open("");
    booth_touch(DOWN, 0, 140, 60);
    booth_touch(UP, 0, 140, 60);
    for (int i = 0; i < 80; i++) {
        booth_run(1);
        ck_assert_double_ge(booth_status().middle.x, last);
        steps += booth_status().middle.x > last;
        last = booth_status().middle.x;
    }
    ck_assert_uint_gt(steps, 15);
    ck_assert_double_eq(booth_status().zoom, 2);
    ASSERT_SHOWS(160, 120, GROUND, 450, 330);
}
END_TEST

START_TEST(a_change_of_floor_fades_through_the_background)
{
    int nearest = 255;

    booth_open("");
    ASSERT_OK(teselo_kiosk_trigger(booth.kiosk, "lift", &test_error));
    while (booth_status().moving) {
        booth_run(1);
        nearest = (int)fmin(nearest, abs((int)(booth_pixel(0, 0) >> 16) - 0x40));
    }
    ck_assert_int_le(nearest, 1);
    ASSERT_SHOWS(160, 120, UPPER, 160, 120);
    assert_screenshot_is_screen();
}
END_TEST

/* The plan's own colours say which of its pixels the panel shows under the finger. */
START_TEST(a_tap_hits_what_is_drawn_there_at_any_zoom_and_rotation)
{
    uint64_t seed = (uint64_t)_i + 1;
    char settings[256];
    size_t hits = 0;

    snprintf(settings, sizeof(settings),
             "[screen]\nrotate = %d\n[home]\nat = 10,70\nzoom = %s\n[report]\ntaps = yes\n",
             _i % 4 * 90, _i < 4 ? "1.7" : "0.8");
    booth_write("current", 0);
    booth_write_ground("current", "<objectgroup><object id='20' x='0' y='0' width='640' "
                                  "height='480'><properties><property name='teselo.hotspot' "
                                  "value='true'/></properties></object><object id='21' x='40' "
                                  "y='120' width='80' height='80'><properties><property "
                                  "name='teselo.hotspot' value='true'/></properties></object>"
                                  "</objectgroup>");
    booth_open(settings);
    for (int i = 0; i < 200; i++) {
        const struct teselo_point at = { random_between(&seed, 45, 274),
                                         random_between(&seed, 45, 194) };
        const struct teselo_point touch =
            teselo_view_unturn(teselo_loop_view(teselo_kiosk_loop(booth.kiosk)), at);
        const uint32_t color = booth_pixel((int)at.x, (int)at.y), x = color >> 16,
                       y = color >> 8 & 0xff;

        /* Smoothing leaves it open which side of an edge a pixel is on. */
        if (x == 9 || x == 10 || x == 29 || x == 30 || y == 29 || y == 30 || y == 49 || y == 50)
            continue;
        booth_touch(DOWN, 0, (double)touch.x + 0.5, (double)touch.y + 0.5);
        booth_touch(UP, 0, 0, 0);
        booth_wait(300);

        const bool inside = x >= 10 && x < 30 && y >= 30 && y < 50;

        ASSERT_HAS(booth.tap, inside ? "\"id\":21" : "\"id\":20");
        hits += inside;
    }
    ck_assert_uint_gt(hits, 3);
}
END_TEST

START_TEST(a_panel_keeps_taps_from_the_plan_beneath)
{
    booth_open("[home]\nat = -230,0\n[report]\ntaps = yes\n");
    booth_tap(275, 45);
    ASSERT_HAS(booth.tap, "\"hotspot\":\"cafe\"");
    booth_close();
    booth_open("[home]\nat = -230,20\n[report]\ntaps = yes\n");
    booth_tap(300, 30);
    ASSERT_HAS(booth.tap, "\"hotspot\":null");
}
END_TEST

START_TEST(a_tap_is_reported_as_one_line_of_json)
{
    const char *name, *world;
    int x, y;

    booth_open("[report]\ntaps = yes\n");
    booth_tap(50, 130);

    json_t *const line = json_loads(booth.tap, 0, nullptr);

    ck_assert_int_eq(
        json_unpack(line, "{ss ss si si}", "hotspot", &name, "world", &world, "x", &x, "y", &y), 0);
    ck_assert_str_eq(name, "say \"hi\"\\x0a\\x7f");
    ck_assert_str_eq(world, "ground");
    ck_assert(x == 50 && y == 130);
    json_decref(line);
}
END_TEST

START_TEST(an_action_that_fails_changes_nothing)
{
    const struct teselo_action action = { .language = "fr", .show = "route-cafe", .go = "pool" };

    booth_open("");
    ASSERT_FAILS(teselo_kiosk_act(booth.kiosk, &action, &test_error), TESELO_ERROR_NOT_FOUND,
                 "pool");
    booth_wait(0);
    ck_assert_str_eq(booth_status().language, "");
    ck_assert_uint_eq(booth_count(ROUTE_COLOR), 0);
}
END_TEST

START_TEST(any_text_stays_on_its_card)
{
    static const char *const sides[] = { "top", "bottom", "left", "right" };
    static const struct teselo_point across[] = {
        { 160, 125 }, { 160, 115 }, { 150, 120 }, { 170, 120 }
    };
    char settings[64], text[3000] = "";

    snprintf(settings, sizeof(settings), "[card]\nside = %s\ncolor = #ff0000\n", sides[_i]);
    booth_open(settings);
    for (size_t used = 0; used < sizeof(text) - 40;)
        used += (size_t)snprintf(text + used, 40, "\"d\xc3\xa9j\xc3\xa0\" \x1b\xff vu, ");
    ASSERT_OK(teselo_kiosk_show_card(booth.kiosk, "Long", text, nullptr, &test_error));
    booth_wait(0);
    ck_assert_uint_gt(booth_count(0xff0000), 20);
    ck_assert_uint_eq(booth_pixel((int)across[_i].x, (int)across[_i].y) & 0xff, GROUND);
    for (int x = 0; x < 320; x++)
        ck_assert_uint_lt(booth_pixel(x, 236) >> 16, 0xf0);
}
END_TEST

START_TEST(an_idle_kiosk_forgets_tours_and_blanks)
{
    booth_open("[home]\nlanguage = de\n[idle]\nreset = 30\ntour = terrace, hall\nstay = 10\n"
               "blank = 100\n");
    booth_tap(70, 70);
    booth_tap(300, 10);
    booth_wait(28000);
    ck_assert_pstr_eq(booth_status().card, "Bistro");
    booth_wait(2000);
    ck_assert_pstr_eq(booth_status().card, nullptr);
    ck_assert_str_eq(booth_status().language, "de");
    ck_assert_uint_eq(booth_count(ROUTE_COLOR), 0);
    ck_assert_uint_eq(booth.resets, 1);
    ASSERT_SHOWS(160, 120, GROUND, 160, 120);
    booth_wait(10000);
    ck_assert_pstr_eq(booth_status().card, "Terrace");
    booth_wait(10000);
    ASSERT_SHOWS(160, 120, GROUND, 320, 240);
    booth_wait(10000);
    ASSERT_SHOWS(160, 120, GROUND, 160, 120);
    booth_wait(10000);
    ck_assert_str_eq(booth_status().world, "upper");

    const size_t presented = booth.presented;

    booth_wait(30000);
    ck_assert(booth_status().blank);
    booth_wait(30000);
    ck_assert_uint_le(booth.presented, presented + 1);
}
END_TEST

START_TEST(the_touch_that_wakes_triggers_nothing)
{
    booth_open(_i ? "[idle]\nblank = 5\n" : "[idle]\nreset = 1\nstay = 3\ntour = terrace\n");
    booth_wait(3000);
    booth_wait(3000);
    ck_assert(_i ? booth_status().blank : booth_status().touring);
    booth_touch(DOWN, 1, 70, 70);
    booth_tap(72, 72);
    booth_touch(UP, 1, 70, 70);
    booth_wait(0);
    ck_assert_uint_eq(booth.taps, 0);
    ASSERT_SHOWS(160, 120, GROUND, 160, 120);
    booth_tap(70, 70);
    ck_assert_pstr_eq(booth_status().card, "Cafe");
}
END_TEST

START_TEST(the_marker_stands_where_the_settings_say)
{
    booth_write("current", 0);
    booth_write_ground("current",
                       "<objectgroup><object id='20' x='10' y='10' width='20' height='20'>"
                       "<properties><property name='teselo.marker' type='bool' value='true'/>"
                       "<property name='teselo.fill' type='color' value='#ff00ffff'/></properties>"
                       "</object></objectgroup>");
    booth_open(IN_THE_HALL "marker = hall\n");
    ck_assert_uint_eq(booth_pixel(151, 111), 0x00ffff);
    ck_assert_uint_eq(booth_count(0x00ffff), 400);
    write_text("kiosk.ini", "[home]\nplace = terrace\nmarker = terrace\n");
    ck_assert_pstr_eq(booth_reload(), nullptr);
    ck_assert_uint_eq(booth_pixel(160, 120), 0xe02d2d);
    booth_act((struct teselo_action){ .world = "ground", .zoom = 0.5 });
    ck_assert_uint_eq(booth_count(0x00ffff) + booth_count(0xe02d2d), 0);
}
END_TEST

START_TEST(the_minimap_shows_the_floor_and_leads_there)
{
    booth_open("[minimap]\ncorner = bottomleft\nsize = 50\nmargin = 10,20\n");
    /* It is 120x90, with its top left at (10, 130). */
    ASSERT_SHOWS(100, 190, GROUND, 483, 323);
    ASSERT_SHOWS(126, 134, GROUND, 621, 24);
    booth_tap(85, 190);
    ASSERT_SHOWS(160, 120, GROUND, 400, 320);
    booth_act((struct teselo_action){ .show = "route-*" });
    ck_assert_uint_eq(booth_pixel(47, 137), ROUTE_COLOR);
    booth_act((struct teselo_action){ .world = "upper" });
    ASSERT_SHOWS(25, 205, UPPER, 83, 403);
    assert_screenshot_is_screen();
    booth_act((struct teselo_action){ .zoom = 0.5 });
    ASSERT_SHOWS(25, 205, UPPER, 50, 410);
}
END_TEST

START_TEST(the_plan_keeps_clear_of_bars)
{
    booth_open("[screen]\ninset = 60,0,0,80\n[home]\nzoom = fit\n");
    ck_assert_double_eq(booth_status().zoom, 0.375);
    ASSERT_SHOWS(200, 150, GROUND, 320, 240);
    booth_act((struct teselo_action){ .at = &(struct teselo_vector){ 0, 0 }, .zoom = 2 });
    ASSERT_SHOWS(100, 80, GROUND, 10, 10);
}
END_TEST

START_TEST(a_stop_of_the_tour_shows_its_layers_and_no_others)
{
    booth_open("[card]\nside = bottom\n[idle]\nreset = 1\nstay = 5\ntour = cafe, sign\n");
    booth_wait(1000);
    booth_wait(5000);
    ck_assert_pstr_eq(booth_status().card, "Cafe");
    ck_assert_uint_gt(booth_count(ROUTE_COLOR), 0);
    booth_wait(5000);
    ASSERT_SHOWS(140, 60, GROUND, 140, 60);
    ck_assert_uint_eq(booth_count(ROUTE_COLOR), 0);
}
END_TEST

START_TEST(home_follows_the_size_of_the_screen)
{
    booth_open("[home]\nzoom = fit\n");
    ck_assert_double_eq(booth_status().zoom, 0.5);
    ASSERT_OK(teselo_display_resize(booth.display, (struct teselo_size){ 480, 800 }, &test_error));
    teselo_loop_wake(teselo_kiosk_loop(booth.kiosk));
    booth_wait(0);
    ck_assert_double_eq(booth_status().zoom, 0.75);
    ASSERT_SHOWS(240, 400, GROUND, 320, 240);
}
END_TEST

void add_tests(TCase *tests)
{
    if (!teselo_text_supported())
        skip_tests("cards need FreeType");
    tcase_add_checked_fixture(tests, nullptr, booth_close);
    tcase_add_test(tests, a_drag_that_rests_stops_under_the_finger);
    tcase_add_loop_test(tests, a_flick_coasts_as_far_at_any_frame_rate, 0, 2);
    tcase_add_test(tests, a_drag_stops_at_the_edge);
    tcase_add_test(tests, a_pinch_zooms_about_the_fingers_within_limits);
    tcase_add_test(tests, a_double_tap_zooms_and_triggers_nothing);
    tcase_add_test(tests, the_mouse_zooms_and_taps);
    tcase_add_test(tests, keys_pan);
    tcase_add_test(tests, a_visitor_follows_a_route_upstairs_in_french);
    tcase_add_test(tests, a_glide_passes_through_what_lies_between);
    tcase_add_test(tests, a_change_of_floor_fades_through_the_background);
    tcase_add_loop_test(tests, a_tap_hits_what_is_drawn_there_at_any_zoom_and_rotation, 0, 8);
    tcase_add_test(tests, a_panel_keeps_taps_from_the_plan_beneath);
    tcase_add_test(tests, a_tap_is_reported_as_one_line_of_json);
    tcase_add_test(tests, an_action_that_fails_changes_nothing);
    tcase_add_loop_test(tests, any_text_stays_on_its_card, 0, 4);
    tcase_add_test(tests, an_idle_kiosk_forgets_tours_and_blanks);
    tcase_add_loop_test(tests, the_touch_that_wakes_triggers_nothing, 0, 2);
    tcase_add_test(tests, the_marker_stands_where_the_settings_say);
    tcase_add_test(tests, the_minimap_shows_the_floor_and_leads_there);
    tcase_add_test(tests, the_plan_keeps_clear_of_bars);
    tcase_add_test(tests, a_stop_of_the_tour_shows_its_layers_and_no_others);
    tcase_add_test(tests, home_follows_the_size_of_the_screen);
}
