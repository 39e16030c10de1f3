#include "tileset/tileset.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/geometry.h"
#include "support/canvas.h"
#include "support/plain.h"
#include "support/support.h"
#include "tileset/mosaic.h"

constexpr uint32_t MAGENTA = 0xffff00ff;
constexpr uint32_t GREEN = 0xff00ff00;

constexpr int MAX_WIDTH = 300;
constexpr int MAX_HEIGHT = 80;

static uint32_t colors[MAX_WIDTH * MAX_HEIGHT];
static struct teselo_image *image;
static struct teselo_tileset *tileset;

static void release(void)
{
    teselo_image_destroy(image);
    teselo_tileset_destroy(tileset);
    image = nullptr;
    tileset = nullptr;
}

/* Makes an image of `colors`, and an empty tileset. */
static void begin(struct teselo_size size)
{
    release();
    ASSERT_OK(teselo_image_create(&image, size, colors, &test_error));
    ASSERT_OK(teselo_tileset_create(&tileset, &test_error));
}

static enum teselo_status add_sheet(struct teselo_sheet sheet)
{
    return teselo_tileset_add_sheet(tileset, image, &sheet, &test_error);
}

static enum teselo_status add_tile(uint32_t tile, struct teselo_rect part)
{
    return teselo_tileset_add_tile(tileset, tile, image, part, TESELO_KEY_NONE, &test_error);
}

static struct teselo_size random_size(uint64_t *random, int32_t width, int32_t height)
{
    width = random_between(random, 1, width);
    return (struct teselo_size){ width, random_between(random, 1, height) };
}

static struct teselo_size begin_random(uint64_t *random, int32_t width, int32_t height)
{
    const struct teselo_size size = random_size(random, width, height);

    random_picture(random, colors, size, random_next(random) % (TSL_CLASS_EMPTY + 1));
    begin(size);
    return size;
}

static struct teselo_size begin_random_tile(uint64_t *random, int32_t width, int32_t height)
{
    const struct teselo_size size = begin_random(random, width, height);

    ASSERT_OK(add_tile(0, (struct teselo_rect){ 0, 0, size.width, size.height }));
    return size;
}

/* Makes a tileset of single pixels. */
static void begin_row(int32_t count)
{
    begin((struct teselo_size){ count, 1 });
    ASSERT_OK(add_sheet((struct teselo_sheet){ .tile = { 1, 1 } }));
}

static struct teselo_tile_info info_of(uint32_t tile)
{
    struct teselo_tile_info info;

    ASSERT_OK(teselo_tile_get_info(tileset, tile, &info, &test_error));
    return info;
}

static void expect_part(const struct tsl_tile *tile, struct teselo_rect part)
{
    const int32_t stride = teselo_image_size(image).width;

    ck_assert_int_eq(tile->picture.width, part.width);
    ck_assert_int_eq(tile->picture.height, part.height);
    for (int64_t y = 0; y < part.height; y++)
        for (int64_t x = 0; x < part.width; x++)
            if (tile->picture.pixels[y * part.width + x] !=
                plain_premultiply(colors[(part.y + y) * stride + part.x + x]))
                ck_abort_msg("pixel (%d, %d) of the image is wrong in its tile", (int)(part.x + x),
                             (int)(part.y + y));
}

START_TEST(sheets_are_cut_in_reading_order)
{
    uint64_t random = 1;

    for (int round = 0; round < 200; round++) {
        const struct teselo_size size = begin_random(&random, 60, 40);
        const struct teselo_size tile = random_size(&random, 20, 20);
        const struct teselo_sheet sheet = { tile, round % 4, round % 5, TESELO_KEY_NONE };
        const enum teselo_status status = add_sheet(sheet);
        uint32_t count = 0;

        for (int y = sheet.margin; y + tile.height <= size.height; y += tile.height + sheet.spacing)
            for (int x = sheet.margin; x + tile.width <= size.width;
                 x += tile.width + sheet.spacing)
                expect_part(tsl_tileset_tile(tileset, count++),
                            (struct teselo_rect){ x, y, tile.width, tile.height });
        ck_assert_uint_eq(teselo_tileset_count(tileset), count);
        ck_assert_int_eq(status, count ? TESELO_OK : TESELO_ERROR_FORMAT);
    }
}

START_TEST(numbers_may_have_gaps_and_sheets_follow_the_highest)
{
    const struct teselo_rect part = { 1, 0, 2, 1 };
    struct teselo_tile_info info;

    colors[1] = GREEN;
    begin((struct teselo_size){ 3, 1 });
    ASSERT_OK(add_tile(7, part));
    ASSERT_OK(add_tile(2, part));
    ASSERT_OK(add_sheet((struct teselo_sheet){ .tile = { 1, 1 } }));
    ck_assert_uint_eq(teselo_tileset_count(tileset), 11);
    expect_part(tsl_tileset_tile(tileset, 2), part);
    expect_part(tsl_tileset_tile(tileset, 9), (struct teselo_rect){ 1, 0, 1, 1 });
    ASSERT_FAILS(teselo_tile_get_info(tileset, 3, &info, &test_error), TESELO_ERROR_ARGUMENT,
                 "no tile 3");
    ASSERT_FAILS(add_tile(7, part), TESELO_ERROR_ARGUMENT, "already");
}

static const struct {
    uint32_t key, third_pixel;
    bool magenta_shows, green_shows;
} keyings[] = {
    { TESELO_KEY_DEFAULT, 0xff123456, false, true },
    { TESELO_KEY_DEFAULT, 0xfe123456, true, true },
    { TESELO_KEY_DEFAULT, 0, true, true },
    { TESELO_KEY_NONE, 0xff123456, true, true },
    { GREEN, 0xff123456, true, false },
    { GREEN, 0x80123456, true, false },
};

START_TEST(the_default_key_is_magenta_in_an_opaque_image_only)
{
    colors[0] = MAGENTA;
    colors[1] = GREEN;
    colors[2] = keyings[_i].third_pixel;
    begin((struct teselo_size){ 3, 1 });
    ASSERT_OK(add_sheet((struct teselo_sheet){ .tile = { 2, 1 }, .key = keyings[_i].key }));
    ASSERT_OK(teselo_tileset_add_tile(tileset, 1, image, (struct teselo_rect){ 0, 0, 2, 1 },
                                      keyings[_i].key, &test_error));
    for (uint32_t tile = 0; tile < 2; tile++) {
        const uint32_t *const pixels = tsl_tileset_tile(tileset, tile)->picture.pixels;

        ck_assert_uint_eq(pixels[0], keyings[_i].magenta_shows ? MAGENTA : 0);
        ck_assert_uint_eq(pixels[1], keyings[_i].green_shows ? GREEN : 0);
    }
}

START_TEST(classes_spans_and_ink_follow_the_alpha)
{
    uint64_t random = 2;

    for (int round = 0; round < 300; round++) {
        const struct teselo_size size = begin_random_tile(&random, round % 2 ? 70 : 3, 9);
        const struct tsl_picture *const picture = &tsl_tileset_tile(tileset, 0)->picture;
        struct tsl_box ink = {};

        ck_assert_int_eq(picture->class, plain_class(colors, (size_t)(size.width * size.height)));
        ck_assert_int_eq(!!picture->spans, tsl_class_has_holes(picture->class));
        for (int32_t y = 0; y < size.height; y++) {
            struct tsl_box span = {};
            int64_t opaque = 0;

            for (int32_t x = 0; x < size.width; x++) {
                opaque += colors[y * size.width + x] >> 24 == 255;
                if (colors[y * size.width + x] >> 24)
                    span = tsl_box_unite(span, tsl_box_at(x, y, 1, 1));
            }
            ck_assert(!picture->spans || picture->spans[y].solid == (opaque == span.x1 - span.x0));
            ink = tsl_box_unite(ink, span);
            ck_assert(!picture->spans ||
                      (picture->spans[y].start == span.x0 && picture->spans[y].end == span.x1));
        }
        ck_assert(tsl_box_empty(ink) ? picture->ink.x0 == picture->ink.x1
                                     : picture->ink.x0 == ink.x0 && picture->ink.y0 == ink.y0 &&
                                           picture->ink.x1 == ink.x1 && picture->ink.y1 == ink.y1);
    }
}

START_TEST(the_mask_is_set_from_half_opacity)
{
    uint64_t random = 3;

    for (int round = 0; round < 200; round++) {
        const struct teselo_size size = begin_random_tile(&random, 40, 9);

        for (struct teselo_point at = { .y = -1 }; at.y <= size.height; at.y++) {
            for (at.x = -1; at.x <= size.width; at.x++) {
                const bool expected =
                    tsl_box_holds(tsl_box_at(0, 0, size.width, size.height), at.x, at.y) &&
                    colors[at.y * size.width + at.x] >> 24 >= 128;
                bool opaque = !expected;

                ASSERT_OK(teselo_tile_is_opaque(tileset, 0, at, &opaque, &test_error));
                if (opaque != expected)
                    ck_abort_msg("round %d: wrong at (%d, %d)", round, (int)at.x, (int)at.y);
            }
        }
    }
}

START_TEST(anchors_start_at_the_bottom_middle_and_place_the_rectangle)
{
    struct teselo_rect rect;

    begin((struct teselo_size){ 7, 4 });
    ASSERT_OK(add_sheet((struct teselo_sheet){ .tile = { 7, 4 } }));

    struct teselo_tile_info info = info_of(0);

    ck_assert(info.anchor.x == 3 && info.anchor.y == 3);
    ck_assert(info.footprint.width == 1 && info.footprint.height == 1);
    info.anchor = (struct teselo_point){ -2, 9 };
    info.size = (struct teselo_size){ 1, 1 };
    ASSERT_OK(teselo_tile_set_info(tileset, 0, &info, &test_error));
    ASSERT_OK(teselo_tile_rect(tileset, 0, (struct teselo_point){ 10, 20 }, &rect, &test_error));
    ck_assert(rect.x == 12 && rect.y == 11 && rect.width == 7 && rect.height == 4);
    ck_assert_int_eq(info_of(0).size.width, 7);
}

static void animate(const struct teselo_frame *frames, size_t count)
{
    struct teselo_tile_info info = info_of(0);

    info.frames = frames;
    info.frame_count = count;
    ASSERT_OK(teselo_tile_set_info(tileset, 0, &info, &test_error));
}

static void expect_frame(uint64_t time, uint32_t tile, uint32_t lasts)
{
    uint32_t got;

    ck_assert_ptr_eq(tsl_tile_frame(tsl_tileset_tile(tileset, 0), time, &got),
                     tsl_tileset_tile(tileset, tile));
    ck_assert_uint_eq(got, lasts);
}

START_TEST(animations_loop)
{
    const struct teselo_frame frames[] = { { 2, 3 }, { 0, 1 }, { 3, 5 }, { 1, 2 }, { 2, 4 } };
    uint64_t time = (UINT64_C(1) << 60) * 15; /* a whole number of loops */

    begin_row(4);
    animate(frames, TSL_COUNT(frames));
    ck_assert_mem_eq(info_of(0).frames, frames, sizeof(frames));
    ck_assert_ptr_ne(info_of(0).frames, frames);
    for (size_t i = 0; i < 2 * TSL_COUNT(frames); i++)
        for (uint32_t left = frames[i % TSL_COUNT(frames)].duration; left; left--)
            expect_frame(time++, frames[i % TSL_COUNT(frames)].tile, left);
}

START_TEST(animations_may_hold_or_be_taken_away)
{
    begin_row(4);
    animate((struct teselo_frame[]){ { 1, 10 }, { 2, 0 }, { 3, 10 } }, 3);
    expect_frame(9, 1, 1);
    expect_frame(10, 2, 0);
    expect_frame(UINT64_MAX, 2, 0);
    animate((struct teselo_frame[]){ { 3, 10 } }, 1);
    expect_frame(25, 3, 0);
    animate((struct teselo_frame[]){ { 1, UINT32_MAX }, { 2, UINT32_MAX } }, 2);
    expect_frame(UINT32_MAX, 2, UINT32_MAX);
    animate(nullptr, 0);
    expect_frame(25, 0, 0);
}

static void check_draw(uint64_t *random, int round, const char *tier)
{
    static uint32_t expected[TSL_COUNT(colors)];
    const int32_t widest = round % 4 ? 70 : MAX_WIDTH;
    const struct teselo_size tile = begin_random_tile(random, widest, 12);
    const struct teselo_size size = random_size(random, widest, 12);
    const int32_t left = random_between(random, -tile.width, size.width) / (1 + round % 3 * 8);
    const int32_t top = random_between(random, -tile.height, size.height);
    struct canvas canvas = canvas_create(random, size, random_next(random) % 2);
    char context[64];

    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            const bool covered =
                tsl_box_holds(tsl_box_at(left, top, tile.width, tile.height), x, y);
            const uint32_t above = covered ? colors[(y - top) * tile.width + x - left] : 0;

            expected[y * size.width + x] =
                plain_over(plain_premultiply(above),
                           plain_color(canvas_pixel(&canvas, x, y), canvas.surface.format));
        }
    }
    if (random_next(random) % 2)
        ASSERT_OK(teselo_tile_draw(tileset, 0, &canvas.surface, left, top, &test_error));
    else
        ASSERT_OK(teselo_tile_draw_anchored(tileset, 0, &canvas.surface, left + tile.width / 2,
                                            top + tile.height - 1, &test_error));
    snprintf(context, sizeof(context), "%s, round %d", tier, round);
    canvas_expect(&canvas, expected, (size_t)size.width, context);
    canvas_destroy(&canvas);
}

START_TEST(tiles_are_drawn_clipped_on_any_surface)
{
    const struct tsl_kernels *tier;
    uint64_t random = 4;
    bool usable;

    for (size_t i = 0; (tier = tsl_kernels_tier(i, &usable)) && usable; i++) {
        setenv("TESELO_CPU", tier->name, true);
        for (int round = 0; round < 600; round++)
            check_draw(&random, round, tier->name);
    }
}

START_TEST(far_positions_draw_nothing)
{
    const int64_t places[] = { INT64_MIN, -(INT64_C(1) << 32), 0, INT64_C(1) << 32, INT64_MAX };
    uint64_t random = 5;
    struct canvas canvas = canvas_create(&random, (struct teselo_size){ 4, 4 }, 0);

    colors[0] = GREEN;
    begin_row(1);
    for (size_t i = 0; i < TSL_COUNT(places) * TSL_COUNT(places); i++) {
        const int64_t x = places[i % TSL_COUNT(places)], y = places[i / TSL_COUNT(places)];

        if (!x && !y)
            continue;
        ASSERT_OK(teselo_tile_draw(tileset, 0, &canvas.surface, x, y, &test_error));
        ASSERT_OK(teselo_tile_draw_anchored(tileset, 0, &canvas.surface, x, y, &test_error));
    }
    ck_assert(canvas_is_untouched(&canvas));
    canvas_destroy(&canvas);
}

START_TEST(a_mosaic_shows_its_image)
{
    uint64_t random = 6;

    for (int round = 0; round < 100; round++) {
        const struct teselo_size size = begin_random(&random, round % 3 ? 100 : 9, MAX_HEIGHT);
        const struct tsl_mosaic_options options = { TESELO_KEY_NONE, round & 1, round & 2 };
        struct tsl_mosaic mosaic;

        ASSERT_OK(tsl_mosaic_from_image(&mosaic, image, options, &test_error));
        ck_assert(mosaic.period.width % size.width == 0 && mosaic.period.height % size.height == 0);
        ck_assert(options.repeat_x || mosaic.period.width == size.width);
        ck_assert(options.repeat_y || mosaic.period.height == size.height);
        for (int32_t y = 0; y < mosaic.period.height; y++) {
            for (int32_t x = 0; x < mosaic.period.width; x++) {
                const struct tsl_picture *const part =
                    &mosaic.tiles[y / TSL_MOSAIC_TILE * mosaic.columns + x / TSL_MOSAIC_TILE]
                         ->picture;

                if (part->pixels[y % TSL_MOSAIC_TILE * part->width + x % TSL_MOSAIC_TILE] !=
                    plain_premultiply(colors[y % size.height * size.width + x % size.width]))
                    ck_abort_msg("round %d: wrong at (%d, %d)", round, x, y);
            }
        }
        tsl_mosaic_clear(&mosaic);
    }
}

START_TEST(bad_cuts_are_refused_and_add_nothing)
{
    const struct teselo_rect outside[] = {
        { -1, 0, 1, 1 }, { 0, -1, 1, 1 }, { 3, 0, 2, 1 }, { 0, 0, 1, 2 }, { INT64_MAX, 0, 1, 1 },
    };
    const struct teselo_rect pixel = { 0, 0, 1, 1 };

    begin_row(4);
    for (size_t i = 0; i < TSL_COUNT(outside); i++)
        ASSERT_FAILS(add_tile(4, outside[i]), TESELO_ERROR_ARGUMENT, "outside its image");
    ASSERT_FAILS(add_tile(4, (struct teselo_rect){ 0, 0, 0, 1 }), TESELO_ERROR_ARGUMENT, "1x1");
    ASSERT_FAILS(add_tile(4, (struct teselo_rect){ 0, 0, INT64_MAX, 1 }), TESELO_ERROR_LIMIT,
                 "side");
    ASSERT_FAILS(add_tile(TESELO_MAX_TILES, pixel), TESELO_ERROR_LIMIT, "tiles");
    ASSERT_FAILS(add_tile(UINT32_MAX, pixel), TESELO_ERROR_LIMIT, "tiles");
    ASSERT_FAILS(add_sheet((struct teselo_sheet){ .tile = { 1, 1 }, .spacing = -1 }),
                 TESELO_ERROR_ARGUMENT, "negative");
    ASSERT_FAILS(add_sheet((struct teselo_sheet){ .tile = { 1, 1 }, .margin = INT32_MAX }),
                 TESELO_ERROR_FORMAT, "holds no tile");
    ck_assert_uint_eq(teselo_tileset_count(tileset), 4);
    ASSERT_OK(add_tile(TESELO_MAX_TILES - 1, pixel));
    ASSERT_FAILS(add_sheet((struct teselo_sheet){ .tile = { 1, 1 } }), TESELO_ERROR_LIMIT, "tiles");
}

START_TEST(missing_tiles_and_bad_surfaces_are_refused)
{
    const struct teselo_point origin = { 0, 0 };
    struct teselo_surface surface = { .pixels = colors, .pitch = 8, .width = 2, .height = 1 };
    struct teselo_rect rect;
    bool opaque;

    begin_row(2);
    ASSERT_FAILS(teselo_tile_rect(tileset, 2, origin, &rect, &test_error), TESELO_ERROR_ARGUMENT,
                 "no tile 2");
    ASSERT_FAILS(teselo_tile_is_opaque(tileset, 3, origin, &opaque, &test_error),
                 TESELO_ERROR_ARGUMENT, "no tile 3");
    ASSERT_FAILS(teselo_tile_draw(tileset, 4, &surface, 0, 0, &test_error), TESELO_ERROR_ARGUMENT,
                 "no tile 4");
    ASSERT_FAILS(teselo_tile_draw_anchored(tileset, 5, &surface, 0, 0, &test_error),
                 TESELO_ERROR_ARGUMENT, "no tile 5");
    surface.pitch--;
    ASSERT_FAILS(teselo_tile_draw(tileset, 0, &surface, 0, 0, &test_error), TESELO_ERROR_ARGUMENT,
                 "pitch");
}

static enum teselo_status set_info(struct teselo_tile_info info)
{
    return teselo_tile_set_info(tileset, 0, &info, &test_error);
}

START_TEST(bad_descriptions_are_refused)
{
    const struct teselo_frame missing = { 2, 100 };

    begin_row(2);
    ASSERT_FAILS(set_info((struct teselo_tile_info){ .footprint = { 0, 1 } }),
                 TESELO_ERROR_ARGUMENT, "footprint");
    ASSERT_FAILS(
        set_info((struct teselo_tile_info){ .footprint = { 1, 1 }, .anchor.x = INT64_MIN }),
        TESELO_ERROR_LIMIT, "anchor");
    ASSERT_FAILS(set_info((struct teselo_tile_info){
                     .footprint = { 1, 1 }, .frames = &missing, .frame_count = 1 }),
                 TESELO_ERROR_ARGUMENT, "tile 2");
    ck_assert_uint_eq(info_of(0).frame_count, 0);
}

START_TEST(a_tileset_in_use_cannot_change)
{
    const struct teselo_tileset_info info = { .name = "late" };

    begin_row(2);
    teselo_tileset_destroy(tsl_tileset_use(tileset));
    ASSERT_FAILS(add_tile(5, (struct teselo_rect){ 0, 0, 1, 1 }), TESELO_ERROR_ARGUMENT,
                 "cannot change");
    ASSERT_FAILS(set_info(info_of(0)), TESELO_ERROR_ARGUMENT, "cannot change");
    ASSERT_FAILS(teselo_tileset_set_info(tileset, &info, &test_error), TESELO_ERROR_ARGUMENT,
                 "cannot change");
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, nullptr, release);
    tcase_add_test(tests, sheets_are_cut_in_reading_order);
    tcase_add_test(tests, numbers_may_have_gaps_and_sheets_follow_the_highest);
    tcase_add_loop_test(tests, the_default_key_is_magenta_in_an_opaque_image_only, 0,
                        TSL_COUNT(keyings));
    tcase_add_test(tests, classes_spans_and_ink_follow_the_alpha);
    tcase_add_test(tests, the_mask_is_set_from_half_opacity);
    tcase_add_test(tests, anchors_start_at_the_bottom_middle_and_place_the_rectangle);
    tcase_add_test(tests, animations_loop);
    tcase_add_test(tests, animations_may_hold_or_be_taken_away);
    tcase_add_test(tests, tiles_are_drawn_clipped_on_any_surface);
    tcase_add_test(tests, far_positions_draw_nothing);
    tcase_add_test(tests, a_mosaic_shows_its_image);
    tcase_add_test(tests, bad_cuts_are_refused_and_add_nothing);
    tcase_add_test(tests, missing_tiles_and_bad_surfaces_are_refused);
    tcase_add_test(tests, bad_descriptions_are_refused);
    tcase_add_test(tests, a_tileset_in_use_cannot_change);
}
