/* Zoom and the fractional camera, with damage, picking and transformed sprites. */
#include <math.h>

#include "unit/easel.h"

constexpr int SIDE = 8;
constexpr int TILES = 4; /* the first two are opaque */
constexpr int OBJECTS = 4;
constexpr int SPRITES = 2;

/* Each thing has a colour of its own, which a picture gives away. */
struct show {
    struct easel easel;
    uint64_t random;
    struct teselo_tileset *tileset;
    struct teselo_layer *ground, *drawings, *roofs;
    struct teselo_vector points[OBJECTS][MOST_POINTS];
    struct teselo_object objects[OBJECTS];
    struct teselo_sprite *sprites[SPRITES];
};

static const uint32_t tile_colors[TILES] = { 0x000040, 0x000080, 0x0000c0, 0xffffff };
static const uint32_t sprite_colors[SPRITES] = { 0xff00ff, 0x00ffff };
static const struct teselo_point anchor = { 1, 6 };
static struct picture picture, other;

/* A letter F, which no flip leaves as it is. */
static bool in_figure(int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < SIDE && y < SIDE && (x < 3 || y < 2 || (y == 4 && x < 6));
}

static struct teselo_tileset *make_tileset(void)
{
    const struct teselo_sheet sheet = { .tile = { SIDE, SIDE } };
    uint32_t colors[TILES * SIDE * SIDE];
    struct teselo_tileset *tileset;
    struct teselo_image *image;
    struct teselo_tile_info info;

    for (int i = 0; i < TILES * SIDE * SIDE; i++) {
        const int tile = i / (SIDE * SIDE);

        colors[i] =
            tile < 2 || in_figure(i % SIDE, i / SIDE % SIDE) ? 0xff000000 | tile_colors[tile] : 0;
    }
    ASSERT_OK(teselo_image_create(&image, (struct teselo_size){ SIDE, TILES * SIDE }, colors,
                                  &test_error));
    ASSERT_OK(teselo_tileset_create(&tileset, &test_error));
    ASSERT_OK(teselo_tileset_add_sheet(tileset, image, &sheet, &test_error));
    ASSERT_OK(teselo_tile_get_info(tileset, TILES - 1, &info, &test_error));
    info.anchor = anchor;
    ASSERT_OK(teselo_tile_set_info(tileset, TILES - 1, &info, &test_error));
    teselo_image_destroy(image);
    return tileset;
}

static uint32_t object_color(size_t index)
{
    return 0xff0000 | (uint32_t)index << 14;
}

static void change_object(struct show *show, size_t index)
{
    struct teselo_object *const object = &show->objects[index];
    const uint32_t color = 0xff000000 | object_color(index);

    *object = random_shape(&show->random, show->points[index]);
    object->fill = random_next(&show->random) % 2 ? color : 0;
    object->stroke = color;
    object->stroke_width = 4;
    if (index == OBJECTS - 1 && teselo_text_supported()) {
        object->shape = TESELO_SHAPE_TEXT;
        object->fill = object->stroke = 0;
        object->text = "Way out";
        object->text_style = (struct teselo_text_style){ .pixel_size = 30, .color = color };
    }
    ASSERT_OK(teselo_layer_set_objects(show->drawings, show->objects, OBJECTS, &test_error));
}

static void change_sprite(struct show *show, size_t index)
{
    struct teselo_sprite *const sprite = show->sprites[index];
    struct teselo_sprite_style style = teselo_sprite_style(sprite);
    struct teselo_sprite_transform transform;
    struct teselo_vector position;

    style.tint = 0xff000000 | sprite_colors[index];
    style.flips = random_next(&show->random) % 8;
    transform.scale.x = random_real(&show->random, 0.5, 5);
    transform.scale.y = random_real(&show->random, 0.5, 5);
    transform.rotation = random_real(&show->random, -400, 400);
    position.x = random_real(&show->random, 45, 70);
    position.y = random_real(&show->random, 45, 70);
    ASSERT_OK(teselo_sprite_set_style(sprite, &style, &test_error));
    ASSERT_OK(teselo_sprite_set_transform(sprite, &transform, &test_error));
    teselo_sprite_set_position(sprite, position);
}

static void change_view(struct show *show, double zoom)
{
    const double x = random_real(&show->random, -10, 40), y = random_real(&show->random, -10, 40);

    easel_aim(&show->easel, (struct teselo_vector){ x, y }, zoom,
              teselo_view_style(show->easel.view).rotation);
}

static void show_init(struct show *show, int seed)
{
    uint32_t first;

    *show = (struct show){ easel_create(), (uint64_t)seed + 1, .tileset = make_tileset() };
    ASSERT_OK(teselo_map_add_tileset(show->easel.map, show->tileset, &first, &test_error));
    show->ground = easel_add_layer(&show->easel, TESELO_LAYER_TILES);
    show->drawings = easel_add_layer(&show->easel, TESELO_LAYER_OBJECTS);
    show->roofs = easel_add_layer(&show->easel, TESELO_LAYER_TILES);
    for (size_t i = 0; i < SPRITES; i++) {
        ASSERT_OK(teselo_sprite_create(&show->sprites[i], show->easel.world, show->tileset,
                                       TILES - 1, &test_error));
        change_sprite(show, i);
    }
}

static void show_fill(struct show *show, enum teselo_rotation rotation)
{
    for (int i = 0; i < 32 * 32; i++) {
        ASSERT_OK(teselo_layer_set_cell(show->ground, i % 32, i / 32,
                                        1 + random_next(&show->random) % 2, &test_error));
        ASSERT_OK(teselo_layer_set_cell(show->roofs, i % 32, i / 32, i % 7 ? 0 : 3, &test_error));
    }
    for (size_t i = 0; i < OBJECTS; i++)
        change_object(show, i);
    easel_aim(&show->easel, (struct teselo_vector){ 0, 0 }, 1, rotation);
    change_view(show, random_zoom(&show->random));
}

static void show_clear(struct show *show)
{
    easel_destroy(&show->easel);
    teselo_tileset_destroy(show->tileset);
}

static void change_something(struct show *show)
{
    struct teselo_layer_style style = teselo_layer_style(show->drawings);
    const uint32_t roll = random_next(&show->random), more = random_next(&show->random);

    switch (roll % 10) {
    case 0:
        change_view(show, random_zoom(&show->random));
        break;
    case 1:
        change_view(show, teselo_view_style(show->easel.view).zoom);
        break;
    case 2:
        change_object(show, more % OBJECTS);
        break;
    case 3:
        change_sprite(show, more % SPRITES);
        break;
    case 4:
        ASSERT_OK(teselo_layer_set_cell(more % 2 ? show->ground : show->roofs, more / 2 % 8,
                                        more / 16 % 8, more / 128 % 4, &test_error));
        break;
    case 5:
        ASSERT_OK(
            teselo_layer_set_objects(show->easel.overlay, show->objects, more % 3, &test_error));
        break;
    default:
        style.visible ^= roll % 10 == 6;
        style.sorted ^= roll % 10 == 7;
        style.opacity = roll % 10 == 8 ? (more % 4 + 1) / 4.0 : style.opacity;
        style.offset.x = roll % 10 == 9 ? more % 100 / 7.0 : style.offset.x;
        ASSERT_OK(teselo_layer_set_style(show->drawings, &style, &test_error));
    }
}

START_TEST(damage_gives_the_same_pixels_as_a_full_redraw)
{
    struct show show;

    show_init(&show, _i);
    show_fill(&show, (enum teselo_rotation)(_i % 4));
    easel_draw(&show.easel, &picture, 0);
    for (int frame = 0; frame < 30; frame++) {
        struct easel fresh = show.easel;

        change_something(&show);
        easel_draw(&show.easel, &picture, 1);
        ASSERT_OK(teselo_renderer_create(&fresh.renderer, fresh.view, &test_error));
        easel_draw(&fresh, &other, 0);
        teselo_renderer_destroy(fresh.renderer);
        ck_assert_msg(pictures_equal(&picture, &other), "frame %d differs", frame);
        ck_assert_int_eq(easel_draw(&show.easel, &picture, 1), 0);
    }
    show_clear(&show);
}
END_TEST

static uint32_t color_of(const struct show *show, const struct teselo_thing *thing)
{
    if (thing->kind == TESELO_THING_SPRITE)
        return sprite_colors[thing->sprite == show->sprites[1]];
    if (thing->kind == TESELO_THING_OBJECT)
        return object_color((size_t)(thing->object - teselo_layer_object(thing->layer, 0)));
    if (thing->kind == TESELO_THING_NONE)
        return 0;
    return tile_colors[teselo_layer_cell(thing->layer, thing->place.cell.x, thing->place.cell.y) -
                       1];
}

/* Whether a pixel has its neighbours' colour, and so is no blend of several things. */
static bool is_plain(const uint32_t *pixel, int32_t width)
{
    return pixel[-1] == *pixel && pixel[1] == *pixel && pixel[-width] == *pixel &&
           pixel[width] == *pixel;
}

START_TEST(a_pick_hits_what_is_drawn)
{
    struct show show;
    int tried = 0;

    show_init(&show, _i);
    show_fill(&show, (enum teselo_rotation)(_i % 4));
    easel_draw(&show.easel, &picture, 0);

    const int32_t width = teselo_view_surface_size(show.easel.view).width;

    for (int32_t i = width + _i % 5; i < EASEL_PIXELS - width; i += 7) {
        const struct teselo_point pixel = { i % width, i / width };
        struct teselo_thing thing;

        if (!is_plain(&picture.pixels[i], width))
            continue;
        ck_assert(!teselo_view_pick(show.easel.view, teselo_view_unturn(show.easel.view, pixel),
                                    &thing, nullptr));
        if (color_of(&show, &thing) != picture.pixels[i])
            ck_abort_msg("(%d, %d) shows %06x, but %06x is picked", i % width, i / width,
                         picture.pixels[i], color_of(&show, &thing));
        tried++;
    }
    ck_assert_int_gt(tried, 500);
    show_clear(&show);
}
END_TEST

START_TEST(tiles_above_a_shape_leave_no_seams)
{
    const struct teselo_object under = { .width = 256, .height = 256, .fill = 0xffff0000 };
    struct show show;

    show_init(&show, _i);
    for (size_t i = 0; i < SPRITES; i++)
        teselo_sprite_destroy(show.sprites[i]);
    ASSERT_OK(teselo_layer_set_objects(show.drawings, &under, 1, &test_error));
    for (int i = 0; i < 32 * 32; i++)
        ASSERT_OK(teselo_layer_set_cell(show.roofs, i % 32, i / 32, 1, &test_error));
    easel_aim(&show.easel, (struct teselo_vector){ 1 + _i / 3.0, 1 + _i / 7.0 }, 0.83 + _i * 0.335,
              TESELO_ROTATE_0);
    easel_draw(&show.easel, &picture, 0);
    for (size_t i = 0; i < EASEL_PIXELS; i++)
        if (picture.pixels[i] != tile_colors[0])
            ck_abort_msg("pixel %zu is %06x", i, picture.pixels[i]);
    show_clear(&show);
}
END_TEST

/* An invisible shape takes the tiles above it to the screen's pixels, which must change nothing. */
START_TEST(whole_zooms_repeat_pixels_above_a_shape_as_below)
{
    const struct teselo_object far = { .position = { -999, 0 }, .width = 1, .fill = WHITE };
    struct show show;

    show_init(&show, _i);
    show_fill(&show, (enum teselo_rotation)(_i % 4));
    for (size_t i = 0; i < SPRITES; i++)
        ASSERT_OK(teselo_sprite_set_transform(
            show.sprites[i], &(struct teselo_sprite_transform){ { 3, 1 }, 90 }, &test_error));
    change_view(&show, 1 + _i);
    ASSERT_OK(teselo_layer_set_objects(show.drawings, nullptr, 0, &test_error));
    easel_draw(&show.easel, &picture, 0);
    ASSERT_OK(teselo_layer_set_objects(show.drawings, &far, 1, &test_error));
    easel_draw(&show.easel, &other, 0);
    ck_assert(pictures_equal(&picture, &other));
    show_clear(&show);
}
END_TEST

START_TEST(scaled_tiles_are_smooth_in_overlays_and_at_fractional_zooms)
{
    const struct teselo_object figure = {
        .shape = TESELO_SHAPE_TILE, .position = { 10, 45 }, .width = 40, .height = 40, .cell = TILES
    };
    const struct teselo_object both[] = { figure, { .width = 1, .fill = WHITE } };
    struct teselo_overlay *overlay;
    struct show show;
    uint32_t first;
    int grey = 0;

    show_init(&show, 0);
    for (size_t i = 0; i < SPRITES; i++)
        teselo_sprite_destroy(show.sprites[i]);
    ASSERT_OK(teselo_overlay_create(&overlay, show.easel.view, nullptr, &test_error));
    ASSERT_OK(
        teselo_map_add_tileset(teselo_overlay_map(overlay), show.tileset, &first, &test_error));
    ASSERT_OK(teselo_layer_set_objects(_i == 1 ? teselo_overlay_layer(overlay) : show.drawings,
                                       both, 2, &test_error));
    easel_aim(&show.easel, (struct teselo_vector){ 0, 0 }, _i == 2 ? 2.1 : 2, TESELO_ROTATE_0);
    easel_draw(&show.easel, &picture, 0);
    for (size_t i = 0; i < EASEL_PIXELS; i++)
        grey += picture.pixels[i] && picture.pixels[i] != 0xffffff;
    ck_assert_int_ge(picture_ink(&picture).width, 80);
    ck_assert_int_eq(grey > 0, _i > 0);
    show_clear(&show);
}
END_TEST

/* Undoes a sprite's transform and flips for a point of the world. */
static bool sprite_holds(const struct teselo_sprite *sprite, double x, double y)
{
    const struct teselo_sprite_transform transform = teselo_sprite_transform(sprite);
    const unsigned flips = teselo_sprite_style(sprite).flips;
    const double angle = -transform.rotation * M_PI / 180;
    const double dx = x - floor(teselo_sprite_position(sprite).x) - 0.5;
    const double dy = y - floor(teselo_sprite_position(sprite).y) - 0.5;
    const double u = (dx * cos(angle) - dy * sin(angle)) / transform.scale.x *
                     (flips & TESELO_FLIP_HORIZONTAL ? -1 : 1);
    const double v = (dx * sin(angle) + dy * cos(angle)) / transform.scale.y *
                     (flips & TESELO_FLIP_VERTICAL ? -1 : 1);
    const bool swapped = flips & TESELO_FLIP_DIAGONAL;

    return in_figure(anchor.x + lround(swapped ? v : u), anchor.y + lround(swapped ? u : v));
}

static bool count_pair(void *count, struct teselo_sprite *, struct teselo_sprite *)
{
    return ++*(int *)count;
}

START_TEST(sprites_are_drawn_and_collide_as_transformed)
{
    static struct picture alone[SPRITES];
    struct show show;
    bool overlap = false;
    int pairs = 0;

    show_init(&show, _i);
    ASSERT_OK(teselo_scene_touch_sprites(show.easel.scene, show.easel.world, count_pair, &pairs,
                                         &test_error));
    for (size_t i = 0; i < SPRITES; i++) {
        struct teselo_sprite *const rival = show.sprites[!i];
        const struct teselo_vector place = teselo_sprite_position(rival);

        teselo_sprite_set_position(rival, (struct teselo_vector){ -999, 0 });
        easel_draw(&show.easel, &alone[i], 0);
        teselo_sprite_set_position(rival, place);
        for (int j = 0; j < EASEL_PIXELS; j++) {
            const int x = j % EASEL_WIDTH, y = j / EASEL_WIDTH;
            int agreeing = 0;

            /* The middle of a pixel may lie on the very edge. */
            for (int corner = 0; corner < 4 && !agreeing; corner++)
                agreeing = sprite_holds(show.sprites[i], x + (corner & 1 ? 0.497 : 0.503),
                                        y + (corner & 2 ? 0.497 : 0.503)) == !!alone[i].pixels[j];
            if (!agreeing)
                ck_abort_msg("sprite %zu is wrong at (%d, %d)", i, x, y);
            overlap |= i && alone[0].pixels[j] && alone[1].pixels[j];
        }
    }
    ck_assert_int_eq(pairs, overlap);
    ASSERT_FAILS(teselo_sprite_set_transform(show.sprites[0],
                                             &(struct teselo_sprite_transform){ { NAN, 1 }, 0 },
                                             &test_error),
                 TESELO_ERROR_ARGUMENT, "scale");
    show_clear(&show);
}
END_TEST

static bool has_id(void *least, const struct teselo_thing *thing)
{
    return thing->object->id >= *(uint32_t *)least;
}

static uint32_t find(const struct easel *easel, double x, double y, uint32_t least)
{
    const struct teselo_vector at =
        teselo_view_world_to_screen(easel->view, (struct teselo_vector){ x, y });
    struct teselo_thing thing;

    ASSERT_OK(teselo_view_find_object(easel->view, (struct teselo_point){ (int)at.x, (int)at.y },
                                      has_id, &least, &thing, &test_error));
    return thing.kind ? thing.object->id : 0;
}

START_TEST(objects_are_found_even_if_they_are_not_drawn)
{
    const struct teselo_object rooms[] = {
        { .id = 1,
          .shape = TESELO_SHAPE_ELLIPSE,
          .position = { 20, 20 },
          .width = 20,
          .height = 20 },
        { .id = 2, .position = { 10, 10 }, .width = 40, .height = 40 },
        { .id = 3, .position = { 10, 30 }, .width = 90, .height = 90, .hidden = true },
    };
    struct easel easel = easel_create();
    struct teselo_layer *const layer = easel_add_layer(&easel, TESELO_LAYER_OBJECTS);
    struct teselo_layer_style style = teselo_layer_style(layer);

    ASSERT_OK(teselo_layer_set_objects(layer, rooms, 3, &test_error));
    easel_aim(&easel, (struct teselo_vector){ -3.5, 4.25 }, 0.6 + _i * 0.7, TESELO_ROTATE_0);
    ck_assert_uint_eq(find(&easel, 30, 32, 1), 1);
    ck_assert_uint_eq(find(&easel, 30, 32, 2), 2);
    ck_assert_uint_eq(find(&easel, 21, 21, 1), 2);
    ck_assert_uint_eq(find(&easel, 53, 40, 1), 0);
    style.offset.x = 10;
    ASSERT_OK(teselo_layer_set_style(layer, &style, &test_error));
    ck_assert_uint_eq(find(&easel, 53, 40, 1), 2);
    style.visible = false;
    ASSERT_OK(teselo_layer_set_style(layer, &style, &test_error));
    ck_assert_uint_eq(find(&easel, 53, 40, 1), 0);
    easel_destroy(&easel);
}
END_TEST

START_TEST(the_camera_keeps_its_fractions)
{
    struct easel easel = easel_create();
    struct teselo_view_style style = teselo_view_style(easel.view);

    easel_aim(&easel, (struct teselo_vector){ -2.25, 300.5 }, 2.5, TESELO_ROTATE_0);

    const struct teselo_vector far =
        teselo_view_screen_to_world(easel.view, (struct teselo_vector){ 5, 10 });
    const struct teselo_vector kept =
        teselo_view_clamp_position(easel.view, teselo_view_position(easel.view));

    ck_assert(far.x == -0.25 && far.y == 304.5);
    ck_assert(kept.x == 0 && kept.y == 256 - EASEL_HEIGHT / 2.5);
    ck_assert_int_eq(teselo_view_camera(easel.view).x, -3);
    easel_aim(&easel, kept, 0.5, TESELO_ROTATE_0);
    ck_assert_double_eq(teselo_view_clamp_position(easel.view, kept).x, (256 - 400) / 2.0);
    style.zoom = TESELO_MIN_ZOOM / 2;
    ASSERT_FAILS(teselo_view_set_style(easel.view, &style, &test_error), TESELO_ERROR_ARGUMENT,
                 "1/256");
    easel_destroy(&easel);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, damage_gives_the_same_pixels_as_a_full_redraw, 0, 16);
    tcase_add_loop_test(tests, a_pick_hits_what_is_drawn, 0, 24);
    tcase_add_loop_test(tests, tiles_above_a_shape_leave_no_seams, 0, 8);
    tcase_add_loop_test(tests, whole_zooms_repeat_pixels_above_a_shape_as_below, 0, 5);
    tcase_add_loop_test(tests, scaled_tiles_are_smooth_in_overlays_and_at_fractional_zooms, 0, 3);
    tcase_add_loop_test(tests, sprites_are_drawn_and_collide_as_transformed, 0, 30);
    tcase_add_loop_test(tests, objects_are_found_even_if_they_are_not_drawn, 0, 3);
    tcase_add_test(tests, the_camera_keeps_its_fractions);
}
