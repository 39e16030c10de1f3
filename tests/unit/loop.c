/* The loop, on a display in memory. Frames and wake-ups are counted, never timed. */
#include <linux/input-event-codes.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "support/support.h"

constexpr int WIDTH = 64;
constexpr int HEIGHT = 48;
constexpr int PITCH = 4 * WIDTH + 7;
constexpr int SIDE = 200; /* Of the map, which is one tile. */
constexpr int PERIOD = 40;
constexpr int QUIET_MS = 100; /* Several frames' worth. */

struct content {
    struct teselo_scene *scene;
    struct teselo_view *view;
};

static struct content content;
static struct teselo_display *display;
static struct teselo_loop *loop;
static uint32_t screen[HEIGHT][WIDTH];
static unsigned presented;

/* Like a driver that trusts the damage, and checks that the buffer is right outside it too. */
static void present(void *, const struct teselo_surface *surface,
                    const struct teselo_damage *damage)
{
    const char *const pixels = surface->pixels;

    for (const struct teselo_rect *r = damage->rects; r < damage->rects + damage->count; r++)
        for (int64_t y = r->y; y < r->y + r->height; y++)
            memcpy(&screen[y][r->x], pixels + y * PITCH + 4 * r->x, 4 * (size_t)r->width);
    for (size_t y = 0; y < HEIGHT; y++)
        ck_assert_mem_eq(screen[y], pixels + y * PITCH, sizeof(screen[y]));
    presented++;
}

/* Each pixel tells its place in red and green, and its tile in blue. Tile 2 plays 0 and 1. */
static struct teselo_tileset *make_tileset(void)
{
    static const struct teselo_frame frames[] = { { 0, PERIOD }, { 1, PERIOD } };
    static uint32_t colors[3 * SIDE * SIDE];
    const struct teselo_sheet sheet = { .tile = { SIDE, SIDE }, .key = TESELO_KEY_NONE };
    struct teselo_tileset *tileset;
    struct teselo_tile_info info;
    struct teselo_image *image;

    for (uint32_t i = 0; i < 3 * SIDE * SIDE; i++)
        colors[i] = 0xff000000 | i % SIDE << 16 | i / SIDE % SIDE << 8 | i / SIDE / SIDE;
    ASSERT_OK(teselo_image_create(&image, (struct teselo_size){ SIDE, 3 * SIDE }, colors, nullptr));
    ASSERT_OK(teselo_tileset_create(&tileset, nullptr));
    ASSERT_OK(teselo_tileset_add_sheet(tileset, image, &sheet, nullptr));
    ASSERT_OK(teselo_tile_get_info(tileset, 2, &info, nullptr));
    info.frames = frames;
    info.frame_count = 2;
    ASSERT_OK(teselo_tile_set_info(tileset, 2, &info, nullptr));
    teselo_image_destroy(image);
    return tileset;
}

static struct content make_content(uint32_t tile)
{
    const struct teselo_layout layout = { .cell = { SIDE, SIDE }, .columns = 1, .rows = 1 };
    struct teselo_tileset *const tileset = make_tileset();
    struct teselo_layer *layer;
    struct teselo_world *world;
    struct teselo_map *map;
    struct content made;
    uint32_t first;

    ASSERT_OK(teselo_map_create(&map, &layout, nullptr));
    ASSERT_OK(teselo_map_add_tileset(map, tileset, &first, nullptr));
    ASSERT_OK(teselo_map_add_layer(map, &(struct teselo_layer_info){}, &layer, nullptr));
    ASSERT_OK(teselo_layer_set_cell(layer, 0, 0, first + tile, nullptr));
    ASSERT_OK(teselo_world_create(&world, map, nullptr));
    ASSERT_OK(teselo_scene_create(&made.scene, nullptr));
    ASSERT_OK(teselo_scene_add_world(made.scene, "world", world, nullptr));
    ASSERT_OK(teselo_view_create(&made.view, made.scene, nullptr));
    teselo_map_destroy(map);
    teselo_tileset_destroy(tileset);
    return made;
}

static void destroy_content(struct content old)
{
    teselo_view_destroy(old.view);
    teselo_scene_destroy(old.scene);
}

static bool wakes(int milliseconds)
{
    return poll(&(struct pollfd){ teselo_loop_fd(loop), POLLIN, 0 }, 1, milliseconds) > 0;
}

/* Dispatches until the loop sleeps, and gives the number of wake-ups. */
static unsigned settle(void)
{
    unsigned count = 0;

    for (; wakes(QUIET_MS); count++)
        ASSERT_OK(teselo_loop_dispatch(loop, &test_error));
    return count;
}

static void next_frame(void)
{
    for (const unsigned before = presented; presented == before && wakes(-1);)
        ASSERT_OK(teselo_loop_dispatch(loop, &test_error));
}

static void start(struct teselo_loop_options options)
{
    const struct teselo_memory_options memory = {
        .mode.size = { WIDTH, HEIGHT }, .pitch = PITCH, .buffers = 2, .present = present
    };

    if (!content.view)
        content = make_content(0);
    ASSERT_OK(teselo_display_create_memory(&display, &memory, &test_error));
    options.display = display;
    options.no_console = true;
    ASSERT_OK(teselo_loop_create(&loop, content.view, &options, &test_error));
    next_frame();
}

static void tear_down(void)
{
    teselo_loop_destroy(loop);
    teselo_display_destroy(display);
    destroy_content(content);
    content = (struct content){};
    presented = 0;
}

static void assert_shows(uint32_t left, uint32_t top, uint32_t tile)
{
    for (uint32_t y = 0; y < HEIGHT; y += HEIGHT - 1)
        for (uint32_t x = 0; x < WIDTH; x += WIDTH - 1)
            ck_assert_uint_eq(screen[y][x] & 0xffffff, (left + x) << 16 | (top + y) << 8 | tile);
}

static void feed(struct teselo_event event)
{
    teselo_input_feed(teselo_loop_input(loop), &event);
}

static void tap(unsigned code)
{
    feed((struct teselo_event){ TESELO_EVENT_KEY, code, .value = 1 });
    feed((struct teselo_event){ TESELO_EVENT_KEY, code, .value = 0 });
}

static void touch(enum teselo_event_type type, double x, double y)
{
    feed((struct teselo_event){ type, .position = { x, y } });
}

START_TEST(an_idle_loop_never_wakes)
{
    start((struct teselo_loop_options){});
    ck_assert_uint_le(settle(), 1);
    assert_shows(0, 0, 0);
    ck_assert(!wakes(1100));

    const unsigned before = presented;

    tap(KEY_F1);
    ck_assert_uint_eq(settle(), 1);
    ck_assert_uint_eq(presented, before);
}
END_TEST

static bool count_frame(void *user, struct teselo_loop *, double elapsed)
{
    ck_assert(elapsed > 0 && elapsed <= 0.25);
    ++*(unsigned *)user;
    return false;
}

START_TEST(input_shows_in_the_next_frame)
{
    unsigned frames = 0;

    start((struct teselo_loop_options){ .frame = count_frame, .user = &frames });
    settle();
    frames = 0;
    tap(KEY_RIGHT);
    next_frame();
    ck_assert_uint_eq(frames, 1);
    /* A frame is 16 or 17 ms, at 600 pixels a second. */
    assert_shows(10, 0, 0);
    touch(TESELO_EVENT_TOUCH_DOWN, 30, 30);
    touch(TESELO_EVENT_TOUCH_MOVE, 25, 9);
    next_frame();
    ck_assert_uint_eq(frames, 2);
    assert_shows(15, 21, 0);
}
END_TEST

START_TEST(a_held_key_stops_at_the_edge_and_a_drag_follows_the_zoom)
{
    start((struct teselo_loop_options){});
    feed((struct teselo_event){ TESELO_EVENT_KEY, KEY_S, .value = 1 });
    while (teselo_view_camera(content.view).y < SIDE - HEIGHT)
        next_frame();
    feed((struct teselo_event){ TESELO_EVENT_KEY, KEY_S, .value = 0 });
    tap(KEY_DOWN);
    settle();
    assert_shows(0, SIDE - HEIGHT, 0);

    struct teselo_view_style style = teselo_view_style(content.view);

    style.zoom = 4;
    ASSERT_OK(teselo_view_set_style(content.view, &style, &test_error));
    touch(TESELO_EVENT_TOUCH_DOWN, 50, 10);
    touch(TESELO_EVENT_TOUCH_UP, 10, 10);
    next_frame();
    ck_assert_int_eq(teselo_view_camera(content.view).x, 10);
}
END_TEST

static bool consume(void *user, struct teselo_loop *, const struct teselo_event *)
{
    return *(bool *)user;
}

START_TEST(what_is_consumed_neither_steers_nor_quits)
{
    bool consuming = false;

    start((struct teselo_loop_options){ .event = consume, .user = &consuming });
    touch(TESELO_EVENT_TOUCH_DOWN, 40, 40);
    consuming = true;
    touch(TESELO_EVENT_TOUCH_MOVE, 30, 30);
    feed((struct teselo_event){ TESELO_EVENT_AXIS, ABS_X, .value = 1 });
    tap(KEY_DOWN);
    feed((struct teselo_event){ TESELO_EVENT_KEY, KEY_ESC, .value = 1 });
    consuming = false;
    feed((struct teselo_event){ TESELO_EVENT_KEY, KEY_ESC, .value = 0 });
    touch(TESELO_EVENT_TOUCH_MOVE, 20, 20);
    settle();
    assert_shows(0, 0, 0);
    ck_assert(!teselo_loop_has_quit(loop));
}
END_TEST

START_TEST(quitting_can_be_forbidden_and_allowed_again)
{
    start((struct teselo_loop_options){ .no_quit = true });
    tap(KEY_ESC);
    ck_assert(!teselo_loop_has_quit(loop));
    teselo_loop_configure(loop, &(struct teselo_loop_options){});
    tap(KEY_Q);
    ck_assert(teselo_loop_has_quit(loop));
}
END_TEST

START_TEST(another_view_follows_without_a_frame_between)
{
    start((struct teselo_loop_options){});
    for (uint32_t round = 1; round < 4; round++) {
        const struct content old = content;

        settle();
        content = make_content(round % 2);
        ASSERT_OK(teselo_loop_set_view(loop, content.view, &test_error));
        destroy_content(old);
        next_frame();
        assert_shows(0, 0, round % 2);
        tap(KEY_RIGHT);
        next_frame();
        assert_shows(10, 0, round % 2);
    }
}
END_TEST

START_TEST(frames_are_counted_and_scroll_from_the_camera_given)
{
    content = make_content(0);
    teselo_view_set_camera(content.view, (struct teselo_point){ -4, 20 });
    start((struct teselo_loop_options){ .keep_camera = true, .scroll = { 3, -2 }, .frames = 6 });
    ASSERT_OK(teselo_loop_run(loop, &test_error));
    ck_assert_uint_eq(presented, 6);
    assert_shows(11, 10, 0);
}
END_TEST

static void set_start(struct teselo_tileset *walker)
{
    const struct teselo_start start = { .has_place = true, .walker = walker };

    content = make_content(0);
    ASSERT_OK(teselo_world_set_start(teselo_view_world(content.view), &start, &test_error));
    teselo_tileset_destroy(walker);
}

START_TEST(a_visit_begins_at_the_start_and_a_new_size_keeps_the_place)
{
    set_start(nullptr);
    start((struct teselo_loop_options){});
    assert_shows((SIDE - WIDTH) / 2, (SIDE - HEIGHT) / 2, 0);
    teselo_view_set_camera(content.view, (struct teselo_point){ 5, 7 });

    struct teselo_view_style style = teselo_view_style(content.view);

    style.rotation = TESELO_ROTATE_90;
    ASSERT_OK(teselo_view_set_style(content.view, &style, &test_error));
    teselo_loop_wake(loop);
    next_frame();
    ck_assert_uint_eq(screen[0][WIDTH - 1] & 0xffffff, 5 << 16 | 7 << 8);
}
END_TEST

START_TEST(a_drag_is_a_joystick_for_a_walker)
{
    set_start(make_tileset());
    start((struct teselo_loop_options){});

    const struct teselo_sprite *const sprite = teselo_walker_sprite(teselo_loop_walker(loop));
    const struct teselo_vector before = teselo_sprite_position(sprite);

    touch(TESELO_EVENT_TOUCH_DOWN, 5, 20);
    touch(TESELO_EVENT_TOUCH_MOVE, 60, 20);
    while (teselo_sprite_position(sprite).x < before.x + 10 && wakes(-1))
        ASSERT_OK(teselo_loop_dispatch(loop, &test_error));
    touch(TESELO_EVENT_TOUCH_UP, 60, 20);
    ck_assert_uint_le(settle(), 2);
    ck_assert_double_eq(teselo_sprite_position(sprite).y, before.y);
}
END_TEST

START_TEST(animations_play_as_the_clock_passes_32_bits)
{
    const uint64_t limit = UINT64_C(1) << 32;
    unsigned changes = 0;

    content = make_content(2);
    teselo_scene_set_time(content.scene, limit - 2 * (uint64_t)PERIOD);
    start((struct teselo_loop_options){});
    while (changes < 4) {
        const uint32_t before = screen[0][0];

        next_frame();

        const uint64_t time = teselo_scene_time(content.scene);

        assert_shows(0, 0, time / PERIOD % 2);
        changes += time > limit && screen[0][0] != before;
    }
}
END_TEST

static void unblank(void *, struct teselo_loop *own, int fd)
{
    teselo_loop_unwatch(own, fd);
    teselo_display_set_blank(teselo_loop_display(own), false);
}

START_TEST(a_blank_screen_sleeps_until_a_watch_wakes_it)
{
    const int fd = eventfd(0, 0);

    content = make_content(2);
    start((struct teselo_loop_options){});
    teselo_display_set_blank(display, true);
    ASSERT_OK(teselo_loop_watch(loop, fd, unblank, nullptr, &test_error));
    ck_assert_uint_le(settle(), 1);
    ck_assert_uint_eq(presented, 1);
    memset(screen, 0, sizeof(screen));
    ck_assert_int_eq(eventfd_write(fd, 1), 0);
    next_frame();
    assert_shows(0, 0, teselo_scene_time(content.scene) / PERIOD % 2);
    close(fd);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, nullptr, tear_down);
    tcase_add_test(tests, an_idle_loop_never_wakes);
    tcase_add_test(tests, input_shows_in_the_next_frame);
    tcase_add_test(tests, a_held_key_stops_at_the_edge_and_a_drag_follows_the_zoom);
    tcase_add_test(tests, what_is_consumed_neither_steers_nor_quits);
    tcase_add_test(tests, quitting_can_be_forbidden_and_allowed_again);
    tcase_add_test(tests, another_view_follows_without_a_frame_between);
    tcase_add_test(tests, frames_are_counted_and_scroll_from_the_camera_given);
    tcase_add_test(tests, a_visit_begins_at_the_start_and_a_new_size_keeps_the_place);
    tcase_add_test(tests, a_drag_is_a_joystick_for_a_walker);
    tcase_add_test(tests, animations_play_as_the_clock_passes_32_bits);
    tcase_add_test(tests, a_blank_screen_sleeps_until_a_watch_wakes_it);
}
