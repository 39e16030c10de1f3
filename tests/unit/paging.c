/* Maps that come and go: the budget, edits, broken maps and the worker. */
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>

#include "map/map.h"
#include "support/terrain.h"
#include "tileset/tileset.h"
#include "world/world.h"

constexpr int MAP_SIDE = 128; /* pixels */
constexpr int WORLD_SIDE = 10 * MAP_SIDE;
constexpr int VIEW_SIDE = 96;
constexpr int PATIENCE_MS = 60000;

static const struct teselo_grid ten_by_ten = {
    10, 10, { .columns = 8, .rows = 8, .cell = { 16, 16 } }, true, true
};

static struct terrain *terrain;
static unsigned reports;

static void count_report(void *, enum teselo_log_level level, const char *message)
{
    ck_assert_int_eq(level, TESELO_LOG_ERROR);
    ck_assert_str_eq(message, "the map is torn");
    reports++;
}

static void begin(void)
{
    terrain = terrain_create(1, &ten_by_ten);
    reports = 0;
}

static void end(void)
{
    terrain_destroy(terrain);
}

/* The budget is about this many maps. */
static void set_paging(size_t maps, bool threaded)
{
    struct teselo_map *const sample =
        terrain_map(terrain, &ten_by_ten.layout, (struct teselo_point){});
    const struct teselo_paging paging = { maps * tsl_map_memory(sample),
                                          threaded,
                                          { count_report, nullptr } };

    teselo_map_destroy(sample);
    ASSERT_OK(teselo_scene_set_paging(terrain->scene, &paging, &test_error));
}

/* Each map that is in memory holds the tileset. */
static size_t live_maps(void)
{
    return terrain->tileset->references - 1;
}

static unsigned total_loads(void)
{
    unsigned total = 0;

    for (size_t i = 0; i < TERRAIN_MAPS; i++)
        total += terrain->loads[i];
    return total;
}

/* Picking asks for the view's maps just as drawing does. This picks the view's top left. */
static struct teselo_thing look(int64_t x, int64_t y)
{
    struct teselo_thing thing;

    aim_view(terrain->view, (struct teselo_rect){ x, y, VIEW_SIDE, VIEW_SIDE });
    ASSERT_OK(teselo_view_pick(terrain->view, (struct teselo_point){}, &thing, &test_error));
    return thing;
}

static bool sees_the_world(int64_t x, int64_t y)
{
    const pictures all = terrain_pictures(terrain, (struct teselo_rect){ x, y, 1, 1 });
    const struct picture *const top = top_picture(&all, x, y);
    const struct teselo_thing thing = look(x, y);
    const bool same = top ? tsl_same_place(thing.place, top->place) : !thing.kind;

    free(all.items);
    return same;
}

static void go_round(int64_t y)
{
    for (int64_t x = 0; x < WORLD_SIDE; x += 32)
        look(x, y);
}

static void await_worker(void)
{
    struct pollfd ready = { teselo_scene_fd(terrain->scene), POLLIN, 0 };

    ck_assert_int_eq(poll(&ready, 1, PATIENCE_MS), 1);
    teselo_scene_dispatch(terrain->scene);
}

static uint32_t ground_of(struct teselo_world *world, struct teselo_place place)
{
    struct teselo_map *map;

    ASSERT_OK(teselo_world_get_map(world, place.map, &map, &test_error));

    const uint32_t cell =
        teselo_layer_cell(teselo_map_layer(map, GROUND), place.cell.x, place.cell.y);

    teselo_map_destroy(map);
    return cell;
}

START_TEST(only_maps_near_the_view_are_loaded)
{
    ck_assert_uint_eq(total_loads(), 0);
    /* Right of map 93 lies map 3. */
    ck_assert_uint_eq(look(WORLD_SIDE - 40, 3 * MAP_SIDE + 60).place.map, 93);
    ck_assert_uint_eq(terrain->loads[3], 1);
    ck_assert_uint_le(total_loads(), 10);
    ck_assert_int_eq(teselo_scene_fd(terrain->scene), -1);
}
END_TEST

START_TEST(memory_is_flat_over_ten_laps)
{
    constexpr int BUDGET = 20;

    set_paging(BUDGET, _i);
    for (int64_t at = 0; at < 10 * (int64_t)WORLD_SIDE; at += 32) {
        look(at, at);
        /* Keeps pace with the worker, which could otherwise be left with nothing done. */
        for (int64_t row = 0; row < 3; row++)
            ground_of(terrain->world,
                      teselo_world_pixel_to_place(
                          terrain->world, (struct teselo_point){ at, at + row * MAP_SIDE }));
        /* The worker holds a few more, which it has just loaded or has yet to free. */
        ck_assert_uint_le(live_maps(), _i ? 2 * BUDGET : BUDGET);
        ck_assert_uint_le(terrain->world->pages.count, (size_t)2 * BUDGET);
    }
    ck_assert_uint_ge(terrain->loads[55], 10);
}
END_TEST

START_TEST(a_world_within_the_budget_is_read_once)
{
    go_round(0);

    const unsigned loads = total_loads();

    go_round(0);
    ck_assert_uint_eq(total_loads(), loads);
}
END_TEST

START_TEST(two_views_keep_their_own_maps)
{
    struct teselo_view *const first = terrain->view;
    struct teselo_view *second;
    unsigned loads = 0;

    set_paging(1, _i);
    ASSERT_OK(teselo_view_create(&second, terrain->scene, &test_error));
    for (int i = 0; i < 6; i++) {
        terrain->view = i % 2 ? first : second;
        ck_assert(sees_the_world(i % 2 ? 0 : WORLD_SIDE / 2, 0));
        if (i == 1)
            loads = total_loads();
    }
    ck_assert_uint_eq(total_loads(), loads);
    teselo_view_destroy(second);
}
END_TEST

START_TEST(edits_outlast_their_map)
{
    const struct teselo_place place = { 0, { 2, 3 } };
    const uint32_t cell = 5 | TESELO_CELL_FLIP_VERTICAL;

    set_paging(1, _i);
    ASSERT_OK(teselo_world_set_cell(terrain->world, place, GROUND, 4, &test_error));
    ASSERT_OK(teselo_world_set_cell(terrain->world, place, GROUND, cell, &test_error));
    ASSERT_FAILS(teselo_world_set_cell(terrain->world, place, TERRAIN_LAYERS, 1, &test_error),
                 TESELO_ERROR_ARGUMENT, "no layer 3");
    ck_assert(teselo_world_set_cell(terrain->world, place, GROUND, ART_TILES + 1, nullptr));
    go_round(5 * (int64_t)MAP_SIDE);
    ck_assert_uint_eq(ground_of(terrain->world, place), cell);
    ck_assert_uint_eq(terrain->loads[0], 2);
}
END_TEST

START_TEST(a_map_that_was_changed_directly_stays)
{
    struct teselo_map *map;

    set_paging(1, false);
    ASSERT_OK(teselo_world_get_map(terrain->world, 0, &map, &test_error));
    go_round(5 * (int64_t)MAP_SIDE);
    ASSERT_OK(teselo_layer_set_cell(teselo_map_layer(map, GROUND), 1, 1, 7, &test_error));
    teselo_map_destroy(map);
    go_round(5 * (int64_t)MAP_SIDE);
    ck_assert_uint_eq(ground_of(terrain->world, (struct teselo_place){ 0, { 1, 1 } }), 7);
    ck_assert_uint_eq(terrain->loads[0], 1);
}
END_TEST

START_TEST(a_broken_map_is_void_and_reported_once)
{
    struct teselo_body body = { { 3 * MAP_SIDE - 2, 64 }, 2, 2 };
    struct teselo_hits hits;
    struct teselo_map *map;

    terrain->broken = 30;
    terrain->missing = 60;
    set_paging(1, _i);
    for (int lap = 0; lap < 3; lap++)
        go_round(0);
    ck_assert_int_eq(look(3 * MAP_SIDE + 64, 64).kind, TESELO_THING_NONE);
    ASSERT_OK(teselo_world_move(terrain->world, &body, (struct teselo_vector){ 9, 0 }, nullptr,
                                &hits, &test_error));
    ck_assert_uint_eq(hits.count, 1);
    ck_assert_int_eq(hits.contacts[0].obstacle, TESELO_OBSTACLE_VOID);
    ASSERT_FAILS(teselo_world_get_map(terrain->world, 30, &map, &test_error), TESELO_ERROR_FORMAT,
                 "torn");
    ck_assert_uint_eq(reports, 1);
    ck_assert_uint_eq(terrain->loads[30], 1);
}
END_TEST

START_TEST(without_a_log_the_first_draw_of_a_broken_map_fails)
{
    struct teselo_thing thing;

    terrain->broken = 0;
    aim_view(terrain->view, (struct teselo_rect){ 0, 0, VIEW_SIDE, VIEW_SIDE });
    ASSERT_FAILS(teselo_view_pick(terrain->view, (struct teselo_point){}, &thing, &test_error),
                 TESELO_ERROR_FORMAT, "torn");
    ck_assert_int_eq(look(64, 64).kind, TESELO_THING_NONE);
}
END_TEST

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;

static void pass_gate(void)
{
    pthread_mutex_lock(&gate);
    pthread_mutex_unlock(&gate);
}

/* With the gate shut the source never returns, so a view that waited for it would hang. */
START_TEST(the_worker_loads_ahead_so_that_scrolling_never_waits)
{
    terrain->on_load = pass_gate;
    set_paging(TERRAIN_MAPS, true);
    look(0, 64);
    look(32, 64);
    look(64, 64);
    for (uint32_t map = 10; map <= 50; map += 10) {
        while (!terrain->loads[map])
            await_worker();
        ground_of(terrain->world, (struct teselo_place){ .map = map });
    }
    pthread_mutex_lock(&gate);
    for (int64_t x = 64; x < 3 * (int64_t)MAP_SIDE; x += 16)
        ck_assert(sees_the_world(x, 64));
    pthread_mutex_unlock(&gate);
}
END_TEST

/* Scrolls, jumps and edits at random while the worker comes and goes. */
START_TEST(the_worker_gives_the_same_world)
{
    uint64_t random = (uint64_t)_i;
    struct teselo_point at = {};

    for (int i = 0; i < 300; i++) {
        const int32_t most = i % 40 ? 40 : WORLD_SIDE;

        if (i % 25 == 0)
            set_paging((size_t)random_between(&random, 1, 40), i % 100 != 75);
        at.x += random_between(&random, -most / 2, most);
        at.y += random_between(&random, -most, most / 2);

        const struct teselo_point cell = { tsl_floor_div(at.x, 16) + 20, tsl_floor_div(at.y, 16) };

        ASSERT_OK(teselo_world_set_cell(terrain->world, terrain_place(terrain, cell), ROOFS,
                                        terrain_cell(terrain, ROOFS, cell), &test_error));
        while (!sees_the_world(at.x, at.y))
            await_worker();
    }
}
END_TEST

START_TEST(preloading_keeps_what_fits_and_finds_what_is_broken)
{
    terrain->missing = 7;
    ASSERT_OK(teselo_scene_preload(terrain->scene, &test_error));
    for (int64_t y = 0; y < WORLD_SIDE; y += MAP_SIDE)
        go_round(y);
    ck_assert_uint_eq(total_loads(), TERRAIN_MAPS);
    end();

    begin();
    terrain->broken = TERRAIN_MAPS - 1;
    set_paging(10, _i);
    ASSERT_FAILS(teselo_scene_preload(terrain->scene, &test_error), TESELO_ERROR_FORMAT, "torn");
    ck_assert_uint_le(live_maps(), 12);
    ground_of(terrain->world, (struct teselo_place){ .map = 5 });
    ck_assert_uint_eq(total_loads(), TERRAIN_MAPS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_test(tests, only_maps_near_the_view_are_loaded);
    tcase_add_test(tests, a_world_within_the_budget_is_read_once);
    tcase_add_test(tests, a_map_that_was_changed_directly_stays);
    tcase_add_test(tests, without_a_log_the_first_draw_of_a_broken_map_fails);
    tcase_add_test(tests, the_worker_loads_ahead_so_that_scrolling_never_waits);
    tcase_add_loop_test(tests, the_worker_gives_the_same_world, 0, 6);
    /* Without the worker, and with it. */
    tcase_add_loop_test(tests, memory_is_flat_over_ten_laps, 0, 2);
    tcase_add_loop_test(tests, two_views_keep_their_own_maps, 0, 2);
    tcase_add_loop_test(tests, edits_outlast_their_map, 0, 2);
    tcase_add_loop_test(tests, a_broken_map_is_void_and_reported_once, 0, 2);
    tcase_add_loop_test(tests, preloading_keeps_what_fits_and_finds_what_is_broken, 0, 2);
}
