/* The example in assets/kiosk, checked and then touched on both of its screens. */
#include <stdio.h>
#include <stdlib.h>

#include "unit/booth.h"

constexpr int ROUTE_BLUE = 0x1668dc;
constexpr int ROOMS_ON_A_FLOOR = 6;

/* Where a visitor sees the buttons. The directory's entries lie in rows. */
static const struct screen {
    struct teselo_size size;
    size_t setting_count;
    struct teselo_vector marker, route; /* on the plan; only this kiosk's routes pass there */
    struct teselo_vector floors[2], english, french, home, entry, step;
    int columns;
} screens[] = {
    { .size = { 800, 480 },
      .setting_count = 1,
      .marker = { 540, 945 },
      .route = { 540, 875 },
      .floors = { { 768, 114 }, { 768, 44 } },
      .english = { 768, 228 },
      .french = { 768, 298 },
      .home = { 768, 436 },
      .entry = { 86, 103 },
      .step = { 0, 49 },
      .columns = 1 },
    { .size = { 1080, 1920 },
      .setting_count = 2,
      .marker = { 870, 795 },
      .route = { 800, 795 },
      .floors = { { 177, 1850 }, { 459, 1850 } },
      .english = { 693, 1850 },
      .french = { 829, 1850 },
      .home = { 998, 1850 },
      .entry = { 150, 1614 },
      .step = { 260, 98 },
      .columns = 4 },
};

static const char *const floors[] = { "ground", "upper" };
static const struct teselo_vector stairs = { 855, 675 };

static void tap(struct teselo_vector pixel)
{
    booth_tap(pixel.x, pixel.y);
}

static struct teselo_view *view(void)
{
    return teselo_loop_view(teselo_kiosk_loop(booth.kiosk));
}

static struct teselo_vector on_screen(struct teselo_vector pixel)
{
    return teselo_view_world_to_screen(view(), pixel);
}

static uint32_t color_at(struct teselo_vector pixel)
{
    return booth_pixel((int)on_screen(pixel).x, (int)on_screen(pixel).y);
}

static void open_museum(const struct screen *screen)
{
    static const char *const names[] = { "kiosk.teselo", "kiosk.ini", "east.ini" };
    static char paths[3][4096];
    static const struct teselo_setting settings[] = { { nullptr, paths[1] },
                                                      { nullptr, paths[2] } };
    struct teselo_kiosk_options options = booth_options(nullptr);
    struct teselo_summary summary;

    for (size_t i = 0; i < 3; i++)
        snprintf(paths[i], sizeof(paths[i]), "%s/assets/kiosk/%s", getenv("TESELO_SOURCE"),
                 names[i]);
    options.path = paths[0];
    options.settings = settings;
    options.setting_count = screen->setting_count;
    ASSERT_OK(teselo_kiosk_check(&options, &summary, &test_error));
    ck_assert_str_eq(booth.log, "");
    booth_start(&options);
    ASSERT_OK(teselo_display_resize(booth.display, screen->size, &test_error));
    teselo_loop_wake(teselo_kiosk_loop(booth.kiosk));
    booth_wait(0);
}

static void tap_entry(const struct screen *screen, int index)
{
    const div_t at = div(index, screen->columns);

    booth_tap(screen->entry.x + at.rem * screen->step.x,
              screen->entry.y + at.quot * screen->step.y);
}

START_TEST(a_visitor_follows_a_route_upstairs_in_french)
{
    const struct screen *const screen = &screens[_i];
    const struct teselo_vector upstairs = { 540, 550 };

    open_museum(screen);
    ck_assert_uint_eq(color_at(screen->marker), 0xdc2f3c);
    tap_entry(screen, 4);
    ck_assert_pstr_eq(booth_status().card, "Planetarium");
    ck_assert_uint_eq(color_at(screen->route), ROUTE_BLUE);
    ck_assert_uint_ne(color_at(screens[!_i].route), ROUTE_BLUE);
    tap(on_screen(stairs));
    ck_assert_str_eq(booth_status().world, "upper");
    ck_assert_uint_eq(color_at(upstairs), ROUTE_BLUE);
    tap(screen->french);
    ck_assert_pstr_eq(booth_status().card, "Planétarium");
    tap(screen->english);
    ck_assert_pstr_eq(booth_status().card, "Planetarium");
    tap(screen->floors[0]);
    ck_assert_str_eq(booth_status().world, "ground");
    tap(screen->floors[1]);
    ck_assert_str_eq(booth_status().world, "upper");
    tap(screen->home);
    ck_assert_str_eq(booth_status().world, "ground");
    ck_assert_pstr_eq(booth_status().card, nullptr);
    ck_assert_uint_eq(booth_count(ROUTE_BLUE), 0);
    ck_assert_str_eq(booth.log, "");
}
END_TEST

START_TEST(each_entry_of_the_directory_opens_its_card)
{
    static const char *const titles[] = { "Sea life",    "Glasshouse", "Café",     "Toilets",
                                          "Planetarium", "Ships",      "Minerals", "Library" };

    open_museum(screens);
    for (int i = 0; i < 8; i++) {
        tap_entry(screens, i);
        ck_assert_pstr_eq(booth_status().card, titles[i]);
        ck_assert_uint_gt(booth_count(ROUTE_BLUE), 0);
        booth_act((struct teselo_action){ .close = true, .hide = "route-*" });
    }
}
END_TEST

START_TEST(each_room_opens_its_card_and_has_a_route)
{
    const struct teselo_object *room;
    struct teselo_map *map;
    int count = 0;

    open_museum(screens);
    tap(screens->floors[_i]);
    ck_assert_str_eq(booth_status().world, floors[_i]);
    ASSERT_OK(teselo_world_get_map(teselo_view_world(view()), 0, &map, &test_error));
    for (size_t i = 0; (room = teselo_layer_object(teselo_map_find_layer(map, "rooms"), i)); i++) {
        const char *const title = teselo_properties_text(&room->properties, "teselo.title", "");
        const struct teselo_vector wall = { room->position.x + room->width / 2,
                                            room->position.y + 1 };

        if (!title)
            continue;
        ck_assert_uint_ne(color_at(wall), ROUTE_BLUE);
        tap(on_screen((struct teselo_vector){ wall.x, wall.y + room->height / 2 }));
        ck_assert_pstr_eq(booth_status().card, title);
        ck_assert_uint_eq(color_at(wall), ROUTE_BLUE);
        booth_act((struct teselo_action){ .close = true, .hide = "route-*" });
        count++;
    }
    ck_assert_int_eq(count, ROOMS_ON_A_FLOOR);
    teselo_map_destroy(map);
}
END_TEST

START_TEST(the_tour_shows_a_room_with_its_route)
{
    open_museum(screens);
    booth_wait(60000);
    booth_wait(8000);
    ck_assert(booth_status().touring);
    ck_assert_pstr_eq(booth_status().card, "Sea life");
    ck_assert_uint_eq(color_at(screens->route), ROUTE_BLUE);
}
END_TEST

void add_tests(TCase *tests)
{
    if (!teselo_text_supported())
        skip_tests("the example has text");
    if (!getenv("TESELO_SOURCE"))
        skip_tests("TESELO_SOURCE does not name the source folder");
    tcase_add_checked_fixture(tests, nullptr, booth_close);
    tcase_add_loop_test(tests, a_visitor_follows_a_route_upstairs_in_french, 0, 2);
    tcase_add_test(tests, each_entry_of_the_directory_opens_its_card);
    tcase_add_loop_test(tests, each_room_opens_its_card_and_has_a_route, 0, 2);
    tcase_add_test(tests, the_tour_shows_a_room_with_its_route);
}
