/* What hides what: footprints on diamonds, heights, and things fixed to the screen. */
#include "base/geometry.h"
#include "support/terrain.h"

constexpr int WIDTH = 32; /* of a cell */
constexpr int HEIGHT = 16;
constexpr int SIDE = 12; /* cells */
constexpr int TALL = 200;

/* The last is for sprites. */
static const struct teselo_size footprints[] = { { 3, 2 }, { 2, 3 }, { 1, 4 }, { 4, 1 },
                                                 { 1, 1 }, { 2, 2 }, { 1, 1 } };

constexpr int FIGURE = TSL_COUNT(footprints) - 1;

struct town {
    struct teselo_layout layout;
    struct teselo_tileset *tileset;
    struct teselo_layer *layer;
    struct teselo_view *view;
};

/* Each building is a solid rectangle as wide as its footprint. */
static struct town make_town(enum teselo_orientation orientation)
{
    struct town town = { .layout = { orientation, SIDE, SIDE, .cell = { WIDTH, HEIGHT } } };
    struct teselo_tile_info tiles[FIGURE + 1];
    struct teselo_map *map;
    uint32_t first;

    for (size_t i = 0; i < FIGURE; i++)
        tiles[i] = (struct teselo_tile_info){
            .size = { (footprints[i].width + footprints[i].height) * WIDTH / 2, TALL },
            .anchor = { footprints[i].width * WIDTH / 2, TALL - 1 },
            .footprint = footprints[i],
        };
    tiles[FIGURE] = (struct teselo_tile_info){ .size = { 9, 60 }, .anchor = { 4, 59 } };
    town.tileset = plain_tileset(tiles, FIGURE + 1);
    ASSERT_OK(teselo_map_create(&map, &town.layout, &test_error));
    ASSERT_OK(teselo_map_add_tileset(map, town.tileset, &first, &test_error));
    ASSERT_OK(teselo_map_add_layer(map, &(struct teselo_layer_info){ .anchored = true },
                                   &town.layer, &test_error));
    teselo_tileset_destroy(town.tileset);

    struct teselo_layer_style style = teselo_layer_style(town.layer);

    style.sorted = true;
    ASSERT_OK(teselo_layer_set_style(town.layer, &style, &test_error));
    town.view = view_of_map(map);
    aim_view(town.view, (struct teselo_rect){ -500, -500, 1500, 1500 });
    return town;
}

static struct teselo_sprite *add_figure(const struct town *town, int64_t x, int64_t y)
{
    struct teselo_sprite *sprite;

    ASSERT_OK(teselo_sprite_create(&sprite, teselo_view_world(town->view), town->tileset, FIGURE,
                                   &test_error));
    teselo_sprite_set_position(sprite, (struct teselo_vector){ (double)x, (double)y });
    return sprite;
}

static struct teselo_thing pick(const struct town *town, int64_t x, int64_t y)
{
    struct teselo_thing thing;

    ASSERT_OK(teselo_view_pick(town->view, (struct teselo_point){ x, y }, &thing, &test_error));
    return thing;
}

static struct teselo_thing pick_in_world(const struct town *town, int64_t x, int64_t y)
{
    const struct teselo_point camera = teselo_view_camera(town->view);

    return pick(town, x - camera.x, y - camera.y);
}

/* In the frame of an isometric map, whose diamonds are also those of a staggered one. */
static struct teselo_point diamond_at(int64_t x, int64_t y)
{
    const struct teselo_layout layout = { TESELO_ISOMETRIC, 1, 1, .cell = { WIDTH, HEIGHT } };

    return teselo_layout_pixel_to_cell(&layout, (struct teselo_point){ x, y });
}

/* Whether the ground straight below a pixel, on the screen, runs into these diamonds. */
static bool is_above(int64_t x, int64_t y, struct tsl_box diamonds)
{
    for (int64_t i = 0; i < TALL; i++)
        if (tsl_box_holds(diamonds, diamond_at(x, y + i).x, diamond_at(x, y + i).y))
            return true;
    return false;
}

START_TEST(a_circling_sprite_is_hidden_exactly_when_behind)
{
    const uint32_t tile = (uint32_t)_i % FIGURE;
    const struct town town = make_town(_i < FIGURE ? TESELO_ISOMETRIC : TESELO_STAGGERED);
    const struct teselo_size size = footprints[tile];
    const struct teselo_point corner =
        teselo_layout_cell_to_pixel(&town.layout, (struct teselo_point){ 6, 7 });
    const struct tsl_box ground = { 1 - size.width, 1 - size.height, 1, 1 };
    struct teselo_sprite *const sprite = add_figure(&town, 0, 0);
    unsigned seen[2] = { 0, 0 };

    ASSERT_OK(teselo_layer_set_cell(town.layer, 6, 7, 1 + tile, &test_error));
    /* From the corner of the building's cell: every pixel round it, within its width. */
    for (int64_t x = (1 - size.width) * WIDTH / 2 + 1; x < (1 + size.height) * WIDTH / 2 - 1; x++) {
        for (int64_t y = -5 * (int64_t)HEIGHT; y < 3 * (int64_t)HEIGHT; y++) {
            if (tsl_box_holds(ground, diamond_at(x, y).x, diamond_at(x, y).y))
                continue;
            teselo_sprite_set_position(
                sprite, (struct teselo_vector){ (double)(corner.x + x), (double)(corner.y + y) });

            const bool hidden = !pick_in_world(&town, corner.x + x, corner.y + y - 50).sprite;

            if (hidden != is_above(x, y, ground))
                ck_abort_msg("the sprite at %d,%d is wrongly sorted", (int)x, (int)y);
            seen[hidden]++;
        }
    }
    ck_assert(seen[false] && seen[true]);
    destroy_view_and_scene(town.view);
}
END_TEST

/* As wide as it may be beside a footprint that is two cells deep. */
START_TEST(a_wide_sprite_beside_an_oblong_is_not_split)
{
    const struct town town = make_town(TESELO_ISOMETRIC);
    const struct teselo_size size = footprints[_i];
    const struct teselo_point corner =
        teselo_layout_cell_to_pixel(&town.layout, (struct teselo_point){ 6, 7 });
    const struct tsl_box ground = { 1 - size.width, 1 - size.height, 1, 1 };
    const struct teselo_sprite_transform widened = { .scale = { 5, 1 } };
    const int64_t left = (1 - size.width) * WIDTH / 2, right = (1 + size.height) * WIDTH / 2;
    struct teselo_sprite *const sprite = add_figure(&town, 0, 0);

    ASSERT_OK(teselo_sprite_set_transform(sprite, &widened, &test_error));
    ASSERT_OK(teselo_layer_set_cell(town.layer, 6, 7, 1 + (uint32_t)_i, &test_error));
    for (int64_t x = left + 1; x < right - 1; x++) {
        for (int64_t y = -3 * (int64_t)HEIGHT; y < 2 * (int64_t)HEIGHT; y++) {
            if (tsl_box_holds(ground, diamond_at(x, y).x, diamond_at(x, y).y))
                continue;
            teselo_sprite_set_position(
                sprite, (struct teselo_vector){ (double)(corner.x + x), (double)(corner.y + y) });
            for (int64_t edge = x - 22; edge <= x + 22; edge += 44)
                if (edge >= left && edge < right &&
                    !pick_in_world(&town, corner.x + edge, corner.y + y - 50).sprite !=
                        is_above(x, y, ground))
                    ck_abort_msg("the sprite at %d,%d is split", (int)x, (int)y);
        }
    }
    destroy_view_and_scene(town.view);
}
END_TEST

/* Builds at random where there is room. owners gets 1 + the index of each building's own cell. */
static void build_up(const struct town *town, uint64_t *random, int owners[SIDE][SIDE])
{
    for (int i = 0; i < 60; i++) {
        const uint32_t tile = random_next(random) % FIGURE;
        const struct teselo_size size = footprints[tile];
        const int x = random_between(random, size.width - 1, SIDE - 1);
        const int y = random_between(random, size.height - 1, SIDE - 1);
        bool room = true;

        for (int j = 0; j < size.width * size.height; j++)
            room &= !owners[y - j / size.width][x - j % size.width];
        for (int j = 0; room && j < size.width * size.height; j++)
            owners[y - j / size.width][x - j % size.width] = 1 + y * SIDE + x;
        if (room)
            ASSERT_OK(teselo_layer_set_cell(town->layer, x, y, 1 + tile, &test_error));
    }
}

/* The buildings are so tall that a row of pixels near the top of the map meets them all. */
START_TEST(in_each_column_the_nearest_building_is_on_top)
{
    const struct town town = make_town(TESELO_ISOMETRIC);
    uint64_t random = (uint64_t)_i;
    int owners[SIDE][SIDE] = { {} };

    build_up(&town, &random, owners);
    for (int64_t x = WIDTH / 4; x < (int64_t)SIDE * WIDTH; x += WIDTH / 2) {
        const struct teselo_thing thing = pick_in_world(&town, x, 0);
        int nearest = 0;

        for (int64_t y = 0; y < (int64_t)SIDE * HEIGHT; y++) {
            const struct teselo_point cell =
                teselo_layout_pixel_to_cell(&town.layout, (struct teselo_point){ x, y });

            if (tsl_box_holds(tsl_box_at(0, 0, SIDE, SIDE), cell.x, cell.y) &&
                owners[cell.y][cell.x])
                nearest = owners[cell.y][cell.x];
        }
        ck_assert_int_eq(thing.kind ? 1 + thing.place.cell.y * SIDE + thing.place.cell.x : 0,
                         nearest);
    }
    destroy_view_and_scene(town.view);
}
END_TEST

START_TEST(a_height_lifts_the_picture_but_keeps_the_depth)
{
    const struct town town = make_town(TESELO_ORTHOGONAL);
    struct teselo_sprite *const near = add_figure(&town, 50, 101);
    struct teselo_sprite *const far = add_figure(&town, 50, 100);
    struct teselo_sprite_style style = teselo_sprite_style(near);

    style.height = 30;
    ASSERT_OK(teselo_sprite_set_style(near, &style, &test_error));
    ck_assert_ptr_eq(pick_in_world(&town, 50, 71).sprite, near);
    ck_assert_ptr_eq(pick_in_world(&town, 50, 72).sprite, far);
    destroy_view_and_scene(town.view);
}
END_TEST

START_TEST(what_is_pinned_ignores_camera_and_zoom)
{
    const struct town town = make_town(TESELO_ORTHOGONAL);
    struct teselo_sprite *const button = add_figure(&town, -20, 70);
    struct teselo_sprite_style pinned = teselo_sprite_style(button);
    struct teselo_layer_style legend = teselo_layer_style(town.layer);

    pinned.pin = TESELO_ALIGN_TOP_RIGHT;
    legend.pin = TESELO_ALIGN_BOTTOM_RIGHT;
    ASSERT_OK(teselo_sprite_set_style(button, &pinned, &test_error));
    ASSERT_OK(teselo_layer_set_style(town.layer, &legend, &test_error));
    ASSERT_OK(teselo_layer_set_cell(town.layer, SIDE - 1, SIDE - 1, 1 + FIGURE, &test_error));
    for (int zoom = 1; zoom <= 3; zoom++) {
        const struct teselo_view_style style = { { 300 + zoom, 200 }, .zoom = zoom };
        const int64_t right = style.size.width;

        ASSERT_OK(teselo_view_set_style(town.view, &style, &test_error));
        teselo_view_set_camera(town.view, (struct teselo_point){ 5000 * (int64_t)zoom, -77 });

        const struct teselo_point under =
            teselo_view_to_world(town.view, (struct teselo_point){ right - 12, 199 });
        struct teselo_sprite *const covered = add_figure(&town, under.x, under.y);

        ck_assert_ptr_eq(pick(&town, right - 24, 70).sprite, button);
        ck_assert_ptr_ne(pick(&town, right - 25, 70).sprite, button);
        ck_assert_ptr_ne(pick(&town, right - 24, 71).sprite, button);
        ck_assert_ptr_eq(pick(&town, right - 12, 199).layer, town.layer);
        ck_assert_ptr_eq(pick(&town, right - 11, 199).sprite, covered);
    }
    destroy_view_and_scene(town.view);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_circling_sprite_is_hidden_exactly_when_behind, 0, 2 * FIGURE);
    tcase_add_loop_test(tests, a_wide_sprite_beside_an_oblong_is_not_split, 0, 2);
    tcase_add_loop_test(tests, in_each_column_the_nearest_building_is_on_top, 0, 100);
    tcase_add_test(tests, a_height_lifts_the_picture_but_keeps_the_depth);
    tcase_add_test(tests, what_is_pinned_ignores_camera_and_zoom);
}
