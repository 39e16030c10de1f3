/* Movement, against a search of every pixel. */
#include <math.h>
#include <stdlib.h>

#include "support/terrain.h"
#include "world/world.h"

constexpr int SEEDS = 60;
constexpr int MOVES = 60;
constexpr int LONGEST = 40; /* pixels of a random step */

static struct teselo_place place_at(const struct terrain *terrain, int64_t x, int64_t y,
                                    bool *blocked)
{
    const struct teselo_layout whole = terrain_layout(terrain);
    const struct teselo_point cell =
        teselo_layout_pixel_to_cell(&whole, (struct teselo_point){ x, y });
    const uint32_t ground = terrain_cell(terrain, GROUND, cell);

    *blocked = !ground || ground & TESELO_CELL_BLOCKED;
    return terrain_place(terrain, cell);
}

/* Whether a body covers a blocked pixel: of any place, or of this one. */
static bool collides(const struct terrain *terrain, struct teselo_body body,
                     const struct teselo_place *only)
{
    for (int64_t y = tsl_floor(body.position.y); (double)y < body.position.y + body.height; y++) {
        for (int64_t x = tsl_floor(body.position.x); (double)x < body.position.x + body.width;
             x++) {
            bool blocked;
            const struct teselo_place place = place_at(terrain, x, y, &blocked);

            if (blocked && (!only || tsl_same_place(place, *only)))
                return true;
        }
    }
    return false;
}

static struct teselo_body moved(struct teselo_body body, double x, double y)
{
    body.position.x += x;
    body.position.y += y;
    return body;
}

static double random_length(struct terrain *terrain, int32_t low, int32_t high, int32_t parts)
{
    return (double)random_between(&terrain->random, low * parts, high * parts) / parts;
}

static struct teselo_body free_body(struct terrain *terrain, int32_t size_parts)
{
    for (;;) {
        const struct teselo_point pixel = terrain_random_pixel(terrain);
        struct teselo_body body = { { (double)pixel.x, (double)pixel.y }, 0, 0 };

        body.position.x += random_length(terrain, 0, 1, 4);
        body.position.y += random_length(terrain, 0, 1, 4);
        body.width = random_length(terrain, 1, 6, size_parts);
        body.height = random_length(terrain, 1, 4, size_parts);
        if (!collides(terrain, body, nullptr))
            return body;
    }
}

START_TEST(a_straight_step_ends_flush_with_the_first_obstacle)
{
    static const struct teselo_vector ways[] = {
        [TESELO_SIDE_LEFT] = { -1, 0 },
        [TESELO_SIDE_RIGHT] = { 1, 0 },
        [TESELO_SIDE_TOP] = { 0, -1 },
        [TESELO_SIDE_BOTTOM] = { 0, 1 },
    };
    struct terrain *const terrain = terrain_create(_i, nullptr);

    for (unsigned i = 0; i < MOVES; i++) {
        const struct teselo_vector way = ways[i % 4];
        const double length = random_length(terrain, 0, LONGEST, 4);
        struct teselo_body body = free_body(terrain, 4), expected = body;
        struct teselo_hits hits;
        int quarters = (int)(4 * length);

        for (; quarters && !collides(terrain, moved(expected, way.x / 4, way.y / 4), nullptr);
             quarters--)
            expected = moved(expected, way.x / 4, way.y / 4);
        ASSERT_OK(teselo_world_move(terrain->world, &body,
                                    (struct teselo_vector){ way.x * length, way.y * length },
                                    nullptr, &hits, &test_error));
        ck_assert_double_eq(body.position.x, expected.position.x);
        ck_assert_double_eq(body.position.y, expected.position.y);
        ck_assert_uint_eq(hits.count, quarters > 0);
        if (!quarters)
            continue;

        const struct teselo_contact *const contact = hits.contacts;
        const bool is_void =
            contact->place.map == TESELO_NO_MAP || contact->place.map == terrain->missing;

        ck_assert_uint_eq(contact->side, i % 4);
        ck_assert_uint_eq(contact->obstacle, is_void ? TESELO_OBSTACLE_VOID : TESELO_OBSTACLE_CELL);
        ck_assert(collides(terrain, moved(body, way.x, way.y), &contact->place));
    }
    terrain_destroy(terrain);
}
END_TEST

/* Whether a body of whole pixels can get there by single pixels, without ever turning back. */
static bool can_reach(const struct terrain *terrain, struct teselo_body from, struct teselo_body to)
{
    const int64_t width = tsl_floor(to.position.x) - tsl_floor(from.position.x);
    const int64_t height = tsl_floor(to.position.y) - tsl_floor(from.position.y);
    const int64_t across = width < 0 ? -1 : 1, down = height < 0 ? -1 : 1;
    bool reached[LONGEST + 2] = { true };

    from.position = (struct teselo_vector){ floor(from.position.x), floor(from.position.y) };
    for (int64_t y = 0; y <= height * down; y++)
        for (int64_t x = 0; x <= width * across; x++)
            reached[x] =
                (reached[x] || (x && reached[x - 1])) &&
                !collides(terrain, moved(from, (double)(x * across), (double)(y * down)), nullptr);
    return reached[llabs(width)];
}

static bool line_collides(const struct terrain *terrain, struct teselo_body body,
                          struct teselo_vector step)
{
    const double hair = 1.0 / 8;
    const struct teselo_body fat = { moved(body, -hair, -hair).position, body.width + 2 * hair,
                                     body.height + 2 * hair };
    const int samples = 8 * LONGEST;

    for (int i = 0; i <= samples; i++)
        if (collides(terrain, moved(fat, step.x * i / samples, step.y * i / samples), nullptr))
            return true;
    return false;
}

START_TEST(a_slanted_step_slides_and_never_tunnels)
{
    struct terrain *const terrain = terrain_create(_i, nullptr);
    struct teselo_body body = free_body(terrain, 1);

    for (int i = 0; i < MOVES; i++) {
        const struct teselo_body before = body;
        const int32_t most = i % 2 ? 2 : LONGEST;
        struct teselo_vector step;
        struct teselo_hits hits;
        bool stopped[2] = { false, false };

        step.x = random_length(terrain, -most, most, 997);
        step.y = random_length(terrain, -most, most, 997);
        ASSERT_OK(teselo_world_move(terrain->world, &body, step, nullptr, &hits, &test_error));
        for (size_t j = 0; j < hits.count; j++)
            stopped[hits.contacts[j].side >= TESELO_SIDE_TOP] = true;

        const double x = (body.position.x - before.position.x) / step.x;
        const double y = (body.position.y - before.position.y) / step.y;

        ck_assert(!collides(terrain, body, nullptr));
        ck_assert(step.x == 0 || (x >= 0 && x < 1 + 1e-9 && (stopped[0] || x > 1 - 1e-9)));
        ck_assert(step.y == 0 || (y >= 0 && y < 1 + 1e-9 && (stopped[1] || y > 1 - 1e-9)));
        ck_assert(can_reach(terrain, before, body));
        ck_assert(!hits.count || line_collides(terrain, before, step));
    }
    terrain_destroy(terrain);
}
END_TEST

START_TEST(slipping_never_enters_an_obstacle)
{
    struct terrain *const terrain = terrain_create(_i, nullptr);
    const struct teselo_move_rules rules = { .slip = 4 };
    struct teselo_body body = free_body(terrain, 7);

    for (int i = 0; i < 8 * MOVES; i++) {
        const double length = random_length(terrain, -12, 12, 997);
        const struct teselo_vector step = { i % 2 ? length : 0, i % 2 ? 0 : length };

        ASSERT_OK(teselo_world_move(terrain->world, &body, step, &rules, nullptr, &test_error));
        ck_assert(!collides(terrain, body, nullptr));
    }
    terrain_destroy(terrain);
}
END_TEST

/* 20x20 cells of 16 pixels, with this tile in cell (5, 5), which covers the pixels 80 to 95. */
static struct teselo_view *room(struct teselo_tile_info tile, uint32_t flags)
{
    const struct teselo_layout layout = { .columns = 20, .rows = 20, .cell = { 16, 16 } };
    struct teselo_layer *layer;
    struct teselo_map *map;
    uint32_t first;

    tile.size = layout.cell;

    struct teselo_tileset *const tileset = plain_tileset(&tile, 1);

    ASSERT_OK(teselo_map_create(&map, &layout, &test_error));
    ASSERT_OK(teselo_map_add_tileset(map, tileset, &first, &test_error));
    ASSERT_OK(teselo_map_add_layer(map, &(struct teselo_layer_info){}, &layer, &test_error));
    ASSERT_OK(teselo_layer_set_cell(layer, 5, 5, first | flags, &test_error));
    teselo_tileset_destroy(tileset);
    return view_of_map(map);
}

/* Moves a body of 2x2 pixels, and returns what it hit. */
static struct teselo_hits assert_move(struct teselo_view *view,
                                      const struct teselo_move_rules *rules,
                                      struct teselo_vector from, struct teselo_vector step,
                                      struct teselo_vector to)
{
    struct teselo_body body = { from, 2, 2 };
    struct teselo_hits hits;

    ASSERT_OK(teselo_world_move(teselo_view_world(view), &body, step, rules, &hits, &test_error));
    ck_assert_double_eq_tol(body.position.x, to.x, 1e-9);
    ck_assert_double_eq_tol(body.position.y, to.y, 1e-9);
    return hits;
}

#define XY(x, y) ((struct teselo_vector){ x, y })

START_TEST(a_body_slides_along_a_wall_and_into_a_corner)
{
    struct teselo_view *const view = room((struct teselo_tile_info){ .blocked = true }, 0);
    struct teselo_hits hits = assert_move(view, nullptr, XY(77, 82), XY(5, 7.5), XY(78, 89.5));

    ck_assert_uint_eq(hits.count, 1);
    ck_assert_uint_eq(hits.contacts[0].side, TESELO_SIDE_RIGHT);
    ck_assert(tsl_same_place(hits.contacts[0].place, (struct teselo_place){ 0, { 5, 5 } }));
    hits = assert_move(view, nullptr, XY(30, 10), XY(-TESELO_MAX_STEP, -TESELO_MAX_STEP), XY(0, 0));
    ck_assert_uint_eq(hits.count, 2);
    ck_assert_uint_eq(hits.contacts[0].side, TESELO_SIDE_TOP);
    ck_assert_uint_eq(hits.contacts[1].side, TESELO_SIDE_LEFT);
    /* Exactly at the corner of the cell, and then out of it. */
    ck_assert_uint_eq(assert_move(view, nullptr, XY(77, 77), XY(4, 4), XY(81, 78)).count, 1);
    ck_assert_uint_eq(assert_move(view, nullptr, XY(85, 85), XY(30, 0), XY(115, 85)).count, 0);
    destroy_view_and_scene(view);
}
END_TEST

START_TEST(a_body_slips_round_a_near_corner_only)
{
    struct teselo_view *const view = room((struct teselo_tile_info){}, TESELO_CELL_BLOCKED);
    const struct teselo_move_rules rules = { .slip = 3 };

    assert_move(view, &rules, XY(78, 81), XY(10, 0), XY(85, 78));
    assert_move(view, &rules, XY(78, 82), XY(10, 0), XY(78, 82));
    destroy_view_and_scene(view);
}
END_TEST

static bool blocks_feet(void *user, const struct teselo_contact *contact)
{
    return contact->side == TESELO_SIDE_BOTTOM && contact->cell == *(const uint32_t *)user;
}

START_TEST(a_callback_makes_a_one_way_platform)
{
    struct teselo_view *const view = room((struct teselo_tile_info){}, 0);
    uint32_t platform = 1;
    const struct teselo_move_rules rules = { blocks_feet, &platform, 0 };

    assert_move(view, nullptr, XY(85, 50), XY(0, 100), XY(85, 150));
    assert_move(view, &rules, XY(85, 50), XY(0, 100), XY(85, 78));
    assert_move(view, &rules, XY(85, 150), XY(0, -200), XY(85, -50));
    destroy_view_and_scene(view);
}
END_TEST

START_TEST(collision_shapes_block_where_they_are)
{
    static const struct teselo_vector slope[] = { { 0, 16 }, { 16, 0 }, { 16, 16 } };
    static const struct {
        struct teselo_object shape;
        uint32_t flags;
        double y, stop; /* of a body that comes from the left */
    } cases[] = {
        { { .position = { 4, 8 }, .width = 2, .height = 8 }, 0, 90, 82 },
        { { .position = { 4, 8 }, .width = 2, .height = 8 }, 0, 86, 150 },
        { { .position = { 4, 8 }, .width = 2, .height = 8 }, TESELO_CELL_FLIP_HORIZONTAL, 90, 88 },
        { { .position = { 4, 8 }, .width = 2, .height = 8 }, TESELO_CELL_FLIP_VERTICAL, 90, 150 },
        { { .position = { 4, 8 }, .width = 2, .height = 8 }, TESELO_CELL_FLIP_DIAGONAL, 84, 86 },
        { { .position = { 12, 0 }, .width = 16, .height = 4, .rotation = 90 }, 0, 90, 86 },
        { { .shape = TESELO_SHAPE_ELLIPSE, .width = 16, .height = 16 }, 0, 87, 78 },
        { { .shape = TESELO_SHAPE_ELLIPSE, .width = 16, .height = 16 }, 0, 79, 83 },
        { { .shape = TESELO_SHAPE_CAPSULE, .width = 16, .height = 8 }, 0, 79, 80 },
        { { .shape = TESELO_SHAPE_POLYGON, .points = slope, .point_count = 3 }, 0, 86, 86 },
        { { .shape = TESELO_SHAPE_POLYLINE, .points = slope, .point_count = 2 }, 0, 86, 85 },
        { { .shape = TESELO_SHAPE_POINT, .position = { 8, 8 } }, 0, 87, 150 },
    };

    for (size_t i = 0; i < TSL_COUNT(cases); i++) {
        struct teselo_view *const view =
            room((struct teselo_tile_info){ .shapes = &cases[i].shape, .shape_count = 1 },
                 cases[i].flags);
        const struct teselo_hits hits = assert_move(view, nullptr, XY(50, cases[i].y), XY(100, 0),
                                                    XY(cases[i].stop, cases[i].y));

        ck_assert(!hits.count || hits.contacts[0].obstacle == TESELO_OBSTACLE_SHAPE);
        destroy_view_and_scene(view);
    }
}
END_TEST

START_TEST(a_bad_body_or_step_is_refused)
{
    struct teselo_view *const view = room((struct teselo_tile_info){}, 0);
    struct teselo_world *const world = teselo_view_world(view);
    struct teselo_body body = { { 1, 1 }, 2, 2 }, flat = { { 1, 1 }, 2, 0 };

    ASSERT_FAILS(teselo_world_move(world, &body, XY(NAN, 0), nullptr, nullptr, &test_error),
                 TESELO_ERROR_ARGUMENT, "step");
    ASSERT_FAILS(teselo_world_move(world, &flat, XY(1, 0), nullptr, nullptr, &test_error),
                 TESELO_ERROR_ARGUMENT, "size");
    ASSERT_FAILS(teselo_world_move(world, &body, XY(1, 0),
                                   &(struct teselo_move_rules){ .slip = 65 }, nullptr, &test_error),
                 TESELO_ERROR_ARGUMENT, "slip");
    destroy_view_and_scene(view);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_straight_step_ends_flush_with_the_first_obstacle, 0, SEEDS);
    tcase_add_loop_test(tests, a_slanted_step_slides_and_never_tunnels, 0, SEEDS);
    tcase_add_loop_test(tests, slipping_never_enters_an_obstacle, 0, SEEDS);
    tcase_add_test(tests, a_body_slides_along_a_wall_and_into_a_corner);
    tcase_add_test(tests, a_body_slips_round_a_near_corner_only);
    tcase_add_test(tests, a_callback_makes_a_one_way_platform);
    tcase_add_test(tests, collision_shapes_block_where_they_are);
    tcase_add_test(tests, a_bad_body_or_step_is_refused);
}
