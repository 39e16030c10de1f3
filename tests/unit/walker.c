/* The walker, portals, and worlds that share nothing. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/terrain.h"
#include "world/world.h"

constexpr int CELL = 16;
constexpr int SPEED = 100;
constexpr int FRAME = 20; /* ms, and so 2 pixels */

#define RIGHT ((struct teselo_vector){ 1, 0 })
#define LEFT ((struct teselo_vector){ -1, 0 })
#define DOWN ((struct teselo_vector){ 0, 1 })
#define PLACE(map, x, y) ((struct teselo_place){ map, { x, y } })

/* Maps 0 and 2 are the upper row. Map 3 is missing. */
static const struct teselo_grid grid = {
    2, 2, { .columns = 8, .rows = 8, .cell = { CELL, CELL } }, true, false
};

static struct teselo_tileset *tileset;
static struct teselo_world *earth, *mars;
static struct teselo_view *view;
static struct teselo_walker *walker;

static enum teselo_status load_empty(void *, uint32_t number, struct teselo_map **map,
                                     struct teselo_error *error)
{
    struct teselo_layer *layer;
    uint32_t first;

    if (number == 3)
        return TESELO_ERROR_NOT_FOUND;
    ASSERT_OK(teselo_map_create(map, &grid.layout, error));
    ASSERT_OK(teselo_map_add_tileset(*map, tileset, &first, error));
    return teselo_map_add_layer(*map, &(struct teselo_layer_info){}, &layer, error);
}

static void set_walker(struct teselo_world *world, struct teselo_place place)
{
    const struct teselo_start start = {
        true, place, tileset, { 0, 1, 2, 3 }, { 4, 5, 6, 7 }, SPEED
    };

    ASSERT_OK(teselo_world_set_start(world, &start, &test_error));
}

static void begin(void)
{
    const struct teselo_map_source source = { .load = load_empty };
    struct teselo_tile_info tiles[8];

    for (size_t i = 0; i < TSL_COUNT(tiles); i++)
        tiles[i] = (struct teselo_tile_info){ .size = { CELL, CELL }, .anchor = { 8, 15 } };
    tileset = plain_tileset(tiles, TSL_COUNT(tiles));
    ASSERT_OK(teselo_world_create_grid(&earth, &grid, &source, &test_error));
    ASSERT_OK(teselo_world_create_grid(&mars, &grid, &source, &test_error));
    set_walker(earth, PLACE(0, 2, 2));
    view = view_of_world(earth);
    aim_view(view, (struct teselo_rect){ 0, 0, 60, 40 });
    ASSERT_OK(teselo_scene_add_world(teselo_view_scene(view), "mars", mars, &test_error));
    ASSERT_OK(teselo_walker_create(&walker, view, &test_error));
}

static void end(void)
{
    teselo_walker_destroy(walker);
    destroy_view_and_scene(view);
    teselo_tileset_destroy(tileset);
}

static void walk(struct teselo_vector direction, int pixels)
{
    for (int i = 0; i < pixels / 2; i++)
        ASSERT_OK(teselo_walker_step(walker, direction, FRAME, &test_error));
}

static struct teselo_vector position(void)
{
    return teselo_sprite_position(teselo_walker_sprite(walker));
}

static uint32_t frame(void)
{
    return teselo_sprite_style(teselo_walker_sprite(walker)).tile;
}

static bool stands_at(struct teselo_world *world, struct teselo_place place)
{
    return teselo_view_world(view) == world && tsl_same_place(teselo_walker_place(walker), place);
}

static void add_portal(struct teselo_world *world, struct teselo_place from, const char *name,
                       struct teselo_place to)
{
    ASSERT_OK(
        teselo_world_add_portal(world, &(struct teselo_portal){ from, name, to }, &test_error));
}

START_TEST(it_walks_round_the_world_and_the_camera_follows)
{
    ck_assert_uint_eq(frame(), TESELO_FACING_DOWN);
    walk(LEFT, 3 * CELL);
    ck_assert(stands_at(earth, PLACE(2, 7, 2)));
    ck_assert_uint_eq(frame(), 4 + TESELO_FACING_LEFT);
    walk(LEFT, 13 * CELL);
    ck_assert(stands_at(earth, PLACE(0, 2, 2)));
    ck_assert_int_eq(teselo_view_camera(view).x, 40 - 16 * CELL - 30);
    ck_assert_int_eq(teselo_view_camera(view).y, 40 - 20);
    walk((struct teselo_vector){ 0, 0 }, 2);
    ck_assert_uint_eq(frame(), TESELO_FACING_LEFT);
}
END_TEST

START_TEST(the_end_of_the_world_stops_walker_and_camera)
{
    walk(DOWN, 20 * CELL);
    ck_assert(stands_at(earth, PLACE(1, 2, 7)));
    ck_assert_int_eq(teselo_view_camera(view).y, 16 * CELL - 40);
    walk(RIGHT, 20 * CELL);
    ck_assert(stands_at(earth, PLACE(1, 7, 7)));
}
END_TEST

START_TEST(neither_a_diagonal_nor_a_stall_is_faster)
{
    walk((struct teselo_vector){ 1, 1 }, 20);
    ck_assert_double_eq_tol(hypot(position().x - 40, position().y - 40), 20, 1e-6);

    const double x = position().x;

    ASSERT_OK(teselo_walker_step(walker, RIGHT, UINT64_MAX, &test_error));
    ck_assert_double_eq_tol(position().x - x, SPEED / 4.0, 1e-6);
}
END_TEST

START_TEST(a_portal_leads_there_and_back_but_not_on_arrival)
{
    add_portal(earth, PLACE(0, 3, 2), "mars", PLACE(2, 4, 4));
    add_portal(mars, PLACE(2, 4, 4), "first", PLACE(0, 3, 2));
    walk(RIGHT, CELL / 2);
    ck_assert(stands_at(mars, PLACE(2, 4, 4)));
    ck_assert_uint_eq(tsl_world_cast(earth)->sprites.count, 0);
    walk(RIGHT, CELL);
    ck_assert(stands_at(mars, PLACE(2, 5, 4)));
    walk(LEFT, CELL / 2 + 2);
    ck_assert(stands_at(earth, PLACE(0, 3, 2)));
}
END_TEST

START_TEST(a_long_step_does_not_jump_over_a_portal)
{
    add_portal(earth, PLACE(0, 3, 2), nullptr, PLACE(1, 1, 1));
    ASSERT_OK(teselo_walker_step(walker, RIGHT, 250, &test_error));
    ck_assert(stands_at(earth, PLACE(1, 1, 1)));
}
END_TEST

START_TEST(a_portal_to_nowhere_does_nothing)
{
    add_portal(earth, PLACE(0, 3, 2), "venus", PLACE(0, 0, 0));
    add_portal(earth, PLACE(0, 4, 2), "mars", PLACE(3, 0, 0));
    add_portal(earth, PLACE(0, 5, 2), "mars", PLACE(0, 8, 0));
    ASSERT_FAILS(teselo_world_add_portal(earth, teselo_world_portal(earth, 0), &test_error),
                 TESELO_ERROR_ARGUMENT, "already");
    walk(RIGHT, 4 * CELL);
    ck_assert(stands_at(earth, PLACE(0, 6, 2)));
}
END_TEST

START_TEST(an_edit_stays_in_its_own_world)
{
    ASSERT_OK(teselo_world_set_cell(earth, PLACE(0, 4, 2), 0, TESELO_CELL_BLOCKED, &test_error));
    ASSERT_OK(teselo_walker_go(walker, mars, PLACE(0, 2, 2), &test_error));
    walk(RIGHT, 4 * CELL);
    ck_assert(stands_at(mars, PLACE(0, 6, 2)));
    ASSERT_OK(teselo_walker_go(walker, earth, PLACE(0, 2, 2), &test_error));
    walk(RIGHT, 4 * CELL);
    ck_assert(stands_at(earth, PLACE(0, 3, 2)));
}
END_TEST

START_TEST(freely_placed_maps_are_walked_up_to_a_gap)
{
    const struct teselo_rect places[] = { { -128, 0, 128, 128 },
                                          { 0, -21, 128, 128 },
                                          { 129, 0, 128, 128 } };
    const struct teselo_map_source source = { .load = load_empty };
    struct teselo_world *venus;

    ASSERT_OK(teselo_world_create_placed(&venus, places, TSL_COUNT(places), &source, &test_error));
    ASSERT_OK(teselo_scene_add_world(teselo_view_scene(view), "venus", venus, &test_error));
    ASSERT_OK(teselo_walker_go(walker, venus, PLACE(0, 6, 2), &test_error));
    walk(RIGHT, 20 * CELL);
    ck_assert(stands_at(venus, PLACE(1, 7, 3)));
    ck_assert_double_eq(position().x, 128 - CELL / 4.0);
}
END_TEST

static struct teselo_scene *load_instead(const char *path)
{
    struct teselo_scene *scene;

    ASSERT_OK(teselo_scene_load(&scene, path, nullptr, &test_error));
    teselo_walker_destroy(walker);
    destroy_view_and_scene(view);
    ASSERT_OK(teselo_view_create(&view, scene, &test_error));
    return scene;
}

START_TEST(the_demo_leads_to_the_keep_and_home_again)
{
    char *path;

    ck_assert_int_gt(asprintf(&path, "%s/assets/demo/demo.teselo", getenv("TESELO_SOURCE")), 0);

    const struct teselo_scene *const scene = load_instead(path);

    free(path);
    ASSERT_OK(teselo_walker_create(&walker, view, &test_error));
    walk(RIGHT, 110);
    ck_assert_ptr_eq(teselo_view_world(view), teselo_scene_find_world(scene, "keep"));
    walk(LEFT, 100);
    ck_assert_ptr_eq(teselo_view_world(view), teselo_scene_find_world(scene, "valley"));
}
END_TEST

/* Cell (4, 2) has a post in its pixels 10 to 13. */
START_TEST(collision_shapes_from_tiled_stop_the_walker)
{
    static const char text[] =
        "<map orientation='orthogonal' width='6' height='3' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='post.png'/>"
        "<tile id='0'><objectgroup><object x='10' y='0' width='4' height='16'/></objectgroup>"
        "</tile></tileset><layer width='6' height='3'><data encoding='csv'>"
        "0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,1,0</data></layer></map>";
    uint32_t pixels[CELL * CELL] = {};
    const struct teselo_surface post = { pixels, sizeof(pixels) / CELL, CELL, .height = CELL };

    ASSERT_OK(teselo_surface_save_png(&post, scratch_path("post.png"), &test_error));
    load_instead(scratch_write("post.tmx", text, strlen(text)));
    set_walker(teselo_view_world(view), PLACE(0, 1, 2));
    ASSERT_OK(teselo_walker_create(&walker, view, &test_error));
    walk(RIGHT, 6 * CELL);
    /* Its feet are half as wide as the cell. */
    ck_assert_double_eq(position().x, 4 * CELL + 10 - CELL / 4.0);
}
END_TEST

void add_tests(TCase *tests)
{
    if (!getenv("TESELO_SOURCE"))
        skip_tests("TESELO_SOURCE is not set");
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_test(tests, it_walks_round_the_world_and_the_camera_follows);
    tcase_add_test(tests, the_end_of_the_world_stops_walker_and_camera);
    tcase_add_test(tests, neither_a_diagonal_nor_a_stall_is_faster);
    tcase_add_test(tests, a_portal_leads_there_and_back_but_not_on_arrival);
    tcase_add_test(tests, a_long_step_does_not_jump_over_a_portal);
    tcase_add_test(tests, a_portal_to_nowhere_does_nothing);
    tcase_add_test(tests, an_edit_stays_in_its_own_world);
    tcase_add_test(tests, freely_placed_maps_are_walked_up_to_a_gap);
    tcase_add_test(tests, the_demo_leads_to_the_keep_and_home_again);
    tcase_add_test(tests, collision_shapes_from_tiled_stop_the_walker);
}
