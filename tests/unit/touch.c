/* Picking and collision, against a search of every pixel. */
#include <stdlib.h>

#include "support/terrain.h"
#include "world/world.h"

constexpr int SEEDS = 60;
constexpr int NEAR_LAPS = 8;

static bool is_thing(const struct picture *picture, const struct teselo_thing *thing,
                     struct teselo_world *world)
{
    struct teselo_map *map;

    if (!picture)
        return thing->kind == TESELO_THING_NONE;
    if (picture->sprite)
        return thing->kind == TESELO_THING_SPRITE && thing->sprite == picture->sprite;
    if (thing->kind != TESELO_THING_TILE || !tsl_same_place(thing->place, picture->place) ||
        teselo_world_get_map(world, thing->place.map, &map, nullptr))
        return false;

    const bool same = thing->layer == teselo_map_layer(map, picture->layer);

    teselo_map_destroy(map);
    return same;
}

START_TEST(picking_finds_the_topmost_opaque_thing)
{
    struct terrain *const terrain = terrain_create(_i, nullptr);
    const struct teselo_point corner = terrain_random_pixel(terrain);
    const struct teselo_rect rect = { corner.x - 40, corner.y - 30, 80, 60 };

    terrain_add_sprites(terrain, 8);
    aim_view(terrain->view, rect);

    const pictures all = terrain_pictures(terrain, rect);

    for (int64_t i = 0; i < rect.width * rect.height; i += 7) {
        const struct teselo_point pixel = { i % rect.width, i / rect.width };
        struct teselo_thing thing;

        ASSERT_OK(teselo_view_pick(terrain->view, pixel, &thing, &test_error));
        if (!is_thing(top_picture(&all, rect.x + pixel.x, rect.y + pixel.y), &thing,
                      terrain->world))
            ck_abort_msg("the wrong thing at %d,%d", (int)pixel.x, (int)pixel.y);
    }
    free(all.items);
    terrain_destroy(terrain);
}
END_TEST

static bool pictures_touch(const struct picture *a, const struct picture *b)
{
    const struct tsl_box both =
        tsl_box_intersect(tsl_box_from_rect(a->rect), tsl_box_from_rect(b->rect));

    for (int64_t y = both.y0; y < both.y1; y++)
        for (int64_t x = both.x0; x < both.x1; x++)
            if (picture_color(a, x, y) && picture_color(b, x, y))
                return true;
    return false;
}

static bool is_tangible(const struct teselo_sprite *sprite)
{
    return teselo_sprite_style(sprite).visible && !teselo_sprite_style(sprite).pin;
}

struct expectation {
    struct teselo_world *world;
    pictures left;
};

static bool strike_off(void *user, const struct teselo_thing *thing)
{
    struct expectation *const expected = user;

    TSL_EACH (picture, &expected->left) {
        if (is_thing(picture, thing, expected->world)) {
            *picture = expected->left.items[--expected->left.count];
            return true;
        }
    }
    ck_abort_msg("a tile that the sprite does not touch, or the same one twice");
}

START_TEST(a_sprite_touches_the_scenery_that_shares_a_pixel)
{
    struct terrain *const terrain = terrain_create(_i, nullptr);

    terrain_add_sprites(terrain, 6);
    for (size_t i = 0; i < terrain->sprite_count; i++) {
        const struct picture own = sprite_picture(terrain, terrain->sprites[i]);
        struct expectation expected = { terrain->world, terrain_pictures(terrain, own.rect) };
        size_t kept = 0;

        TSL_EACH (picture, &expected.left)
            if (is_tangible(own.sprite) && !picture->sprite && pictures_touch(&own, picture))
                expected.left.items[kept++] = *picture;
        expected.left.count = kept;
        ASSERT_OK(teselo_scene_touch_scenery(terrain->scene, own.sprite, strike_off, &expected,
                                             &test_error));
        ck_assert_uint_eq(expected.left.count, 0);
        free(expected.left.items);
    }
    terrain_destroy(terrain);
}
END_TEST

static bool sprites_touch(const struct terrain *terrain, size_t one, size_t other)
{
    const struct picture a = sprite_picture(terrain, terrain->sprites[one]);
    const struct picture b = sprite_picture(terrain, terrain->sprites[other]);

    for (int64_t y = -NEAR_LAPS; y <= NEAR_LAPS; y++) {
        for (int64_t x = -NEAR_LAPS; x <= NEAR_LAPS; x++) {
            struct picture moved = b;

            moved.rect.x += terrain_lap(terrain, x, y).x;
            moved.rect.y += terrain_lap(terrain, x, y).y;
            if (pictures_touch(&a, &moved))
                return is_tangible(a.sprite) && is_tangible(b.sprite);
        }
    }
    return false;
}

/* Each sprite's user data is its row of counts, which begins with its index. */
static bool count_pair(void *, struct teselo_sprite *a, struct teselo_sprite *b)
{
    size_t *const one = teselo_sprite_user(a), *const other = teselo_sprite_user(b);

    one[1 + *other]++;
    other[1 + *one]++;
    return true;
}

START_TEST(each_touching_pair_is_visited_once)
{
    constexpr int COUNT = 30;
    struct terrain *const terrain = terrain_create(_i, nullptr);
    size_t counts[COUNT][1 + COUNT] = { {} };

    terrain_add_sprites(terrain, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        counts[i][0] = i;
        teselo_sprite_set_user(terrain->sprites[i], counts[i]);
    }
    ASSERT_OK(teselo_scene_touch_sprites(terrain->scene, terrain->world, count_pair, nullptr,
                                         &test_error));
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = 0; j <= i; j++)
            if (counts[i][1 + j] != (i != j && sprites_touch(terrain, i, j)))
                ck_abort_msg("sprites %zu and %zu met %zu times", i, j, counts[i][1 + j]);
    terrain_destroy(terrain);
}
END_TEST

static bool stop_at_pair(void *user, struct teselo_sprite *a, struct teselo_sprite *b)
{
    *(int *)user += a != b;
    return false;
}

static bool stop_at_thing(void *user, const struct teselo_thing *thing)
{
    *(int *)user += thing->kind == TESELO_THING_TILE;
    return false;
}

START_TEST(a_visit_can_end_the_search)
{
    struct terrain *const terrain = terrain_create(0, nullptr);
    struct teselo_sprite *sprite;
    int pairs = 0, things = 0;

    for (int i = 0; i < 5; i++)
        ASSERT_OK(teselo_sprite_create(&sprite, terrain->world, terrain->tileset, 0, &test_error));
    teselo_sprite_set_position(sprite, (struct teselo_vector){ 9, 9 });
    ASSERT_OK(teselo_scene_touch_sprites(terrain->scene, terrain->world, stop_at_pair, &pairs,
                                         &test_error));
    ASSERT_OK(
        teselo_scene_touch_scenery(terrain->scene, sprite, stop_at_thing, &things, &test_error));
    ck_assert_int_eq(pairs, 1);
    ck_assert_int_eq(things, 1);
    terrain_destroy(terrain);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, picking_finds_the_topmost_opaque_thing, 0, SEEDS);
    tcase_add_loop_test(tests, a_sprite_touches_the_scenery_that_shares_a_pixel, 0, SEEDS);
    tcase_add_loop_test(tests, each_touching_pair_is_visited_once, 0, SEEDS);
    tcase_add_test(tests, a_visit_can_end_the_search);
}
