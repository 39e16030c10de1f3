/* Decoding, on files made here: by libpng, by libjpeg, and byte by byte for BMP. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#ifdef HAVE_JPEG
#include <jpeglib.h>
#endif

#include "support/support.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(*(array))))

constexpr int SIDE = 24;
constexpr int BMP_START = 54;
constexpr int PNG_HEADER_TYPE = 12;
constexpr int PNG_HEADER_CHECKSUM = 29;

struct bytes {
    uint8_t data[8192];
    size_t size;
};

/* Serves a copy of the exact size, so that the sanitizer sees any read past it. */
static enum teselo_status serve(void *user, const char *, struct teselo_file *file,
                                struct teselo_error *)
{
    const struct bytes *const bytes = user;
    void *const copy = malloc(bytes->size + !bytes->size);

    memcpy(copy, bytes->data, bytes->size);
    *file = (struct teselo_file){ copy, bytes->size, free, copy };
    return TESELO_OK;
}

static enum teselo_status load(struct teselo_image **image, struct bytes *bytes)
{
    return teselo_image_load(image, &(struct teselo_reader){ serve, bytes }, "art.gif",
                             &test_error);
}

static enum teselo_status try_load(struct bytes *bytes)
{
    struct teselo_image *image;
    const enum teselo_status status = load(&image, bytes);

    teselo_image_destroy(image);
    return status;
}

static void assert_pixels(struct bytes *bytes, const uint32_t *expected, size_t size)
{
    struct teselo_image *image;

    ASSERT_OK(load(&image, bytes));
    ck_assert_uint_eq(size, (size_t)teselo_image_size(image).width * 4 *
                                (size_t)teselo_image_size(image).height);
    for (size_t i = 0; i < size / sizeof(*expected); i++)
        ck_assert_uint_eq(teselo_image_pixels(image)[i], expected[i]);
    teselo_image_destroy(image);
}

static void put32(uint8_t *out, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        out[i] = (uint8_t)(value >> 8 * i);
}

/* body holds `table` bytes of palette or masks, and then the pixels. */
static struct bytes make_bmp(struct teselo_size size, uint8_t depth, uint8_t compression,
                             uint8_t table, const void *body, size_t body_size)
{
    struct bytes bmp = {
        { 'B', 'M', [10] = (uint8_t)(BMP_START + table), [14] = 40, [26] = 1, [28] = depth,
          [30] = compression },
        BMP_START + body_size,
    };

    put32(bmp.data + 18, (uint32_t)size.width);
    put32(bmp.data + 22, (uint32_t)size.height);
    memcpy(bmp.data + BMP_START, body, body_size);
    return bmp;
}

static const uint8_t *noise(void)
{
    static uint8_t samples[SIDE * SIDE * 4];
    uint64_t state = 1;

    for (size_t i = 0; i < sizeof(samples); i++)
        samples[i] = (uint8_t)random_next(&state);
    return samples;
}

static struct bytes sample_png(void)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = PNG_FORMAT_RGBA
    };
    struct bytes png = { .size = sizeof(png.data) };

    ck_assert(png_image_write_to_memory(&image, png.data, &png.size, 0, noise(), 0, nullptr));
    return png;
}

static struct bytes sample_bmp(void)
{
    return make_bmp((struct teselo_size){ SIDE, SIDE }, 16, 0, 0, noise(), SIDE * SIDE * 2);
}

static struct bytes sample_runs(void)
{
    static const uint8_t body[] = {
        1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, /* the palette */
        0, 3, 1, 2, 1, 0,                   /* three pixels as they are */
        9, 2, 0, 0,                         /* a run past the row's end */
        1, 1, 0, 2, 1, 2,                   /* one pixel, and a move to the right and up */
        1, 2, 0, 1,                         /* one pixel, and an early end */
    };

    return make_bmp((struct teselo_size){ 4, 5 }, 8, 1, 12, body, sizeof(body));
}

#ifdef HAVE_JPEG
static struct bytes sample_jpeg(void)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = { .err = jpeg_std_error(&errors) };
    struct bytes file;
    unsigned char *out = file.data, row[SIDE * 3];
    unsigned long size = sizeof(file.data);

    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &out, &size);
    jpeg.image_width = jpeg.image_height = SIDE;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < SIDE; y++)
        jpeg_write_scanlines(&jpeg,
                             &(JSAMPROW){ memcpy(row, noise() + y * sizeof(row), sizeof(row)) }, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file.size = size;
    return file;
}

START_TEST(a_jpeg_with_a_hole_is_damaged)
{
    struct bytes jpeg = sample_jpeg();

    memmove(jpeg.data + jpeg.size - 150, jpeg.data + jpeg.size - 50, 50);
    jpeg.size -= 100;
    ASSERT_FAILS(try_load(&jpeg), TESELO_ERROR_FORMAT, "damaged");
}

START_TEST(a_jpeg_is_measured_against_the_limits_and_its_data)
{
    struct bytes jpeg = sample_jpeg();
    uint8_t *const frame = memmem(jpeg.data, jpeg.size, "\xff\xc0", 2);

    frame[5] = frame[7] = 0x30;
    ASSERT_FAILS(try_load(&jpeg), TESELO_ERROR_FORMAT, "too little data");
    frame[5] = frame[7] = 0xf0;
    ASSERT_FAILS(try_load(&jpeg), TESELO_ERROR_LIMIT, "61464x61464");
}
#endif

static struct bytes (*const samples[])(void) = {
    sample_png,
    sample_bmp,
    sample_runs,
#ifdef HAVE_JPEG
    sample_jpeg,
#endif
};

START_TEST(loaded_and_created_images_are_premultiplied)
{
    uint32_t straight[SIDE * SIDE], expected[SIDE * SIDE];
    struct bytes png = sample_png();
    const uint8_t *rgba = noise();
    struct teselo_image *image;

    for (int i = 0; i < SIDE * SIDE; i++, rgba += 4) {
        straight[i] = expected[i] = rgba[3];
        for (int channel = 0; channel < 3; channel++) {
            straight[i] = straight[i] << 8 | rgba[channel];
            expected[i] = expected[i] << 8 | (rgba[channel] * (uint32_t)rgba[3] + 127) / 255;
        }
    }
    assert_pixels(&png, expected, sizeof(expected));
    ASSERT_OK(
        teselo_image_create(&image, (struct teselo_size){ SIDE, SIDE }, straight, &test_error));
    ck_assert_mem_eq(teselo_image_pixels(image), expected, sizeof(expected));
    teselo_image_destroy(image);
}

START_TEST(a_file_cut_anywhere_says_so)
{
    struct bytes file = samples[_i]();

    ASSERT_OK(try_load(&file));
    while (--file.size >= 4)
        ASSERT_FAILS(try_load(&file), TESELO_ERROR_FORMAT, "art.gif: the image is cut short");
}

START_TEST(a_changed_byte_gives_an_image_or_names_the_file)
{
    const struct bytes whole = samples[_i]();
    uint64_t state = 2;

    for (size_t at = 0; at < whole.size; at++) {
        struct bytes file = whole;

        file.data[at] ^= (uint8_t)random_between(&state, 1, 255);
        if (try_load(&file))
            ck_assert_mem_eq(test_error.message, "art.gif: ", 9);
    }
}

START_TEST(a_png_with_changed_pixel_data_is_damaged)
{
    struct bytes png = sample_png();

    png.data[png.size / 2] ^= 1;
    ASSERT_FAILS(try_load(&png), TESELO_ERROR_FORMAT, "damaged");
}

static enum teselo_status try_png_of_size(uint32_t width, uint32_t height)
{
    struct bytes png = sample_png();
    uint8_t *const header = png.data + PNG_HEADER_TYPE;

    png_save_uint_32(header + 4, width);
    png_save_uint_32(header + 8, height);
    png_save_uint_32(png.data + PNG_HEADER_CHECKSUM,
                     (uint32_t)crc32(0, header, PNG_HEADER_CHECKSUM - PNG_HEADER_TYPE));
    return try_load(&png);
}

START_TEST(sizes_are_measured_against_the_limits_and_the_data)
{
    struct bytes bmp = make_bmp((struct teselo_size){ 1, INT32_MIN }, 24, 0, 0, "", 0);

    ASSERT_FAILS(try_png_of_size(65536, 1), TESELO_ERROR_LIMIT, "65536x1");
    ASSERT_FAILS(try_png_of_size(16385, 16384), TESELO_ERROR_LIMIT, "268435456");
    ASSERT_FAILS(try_png_of_size(16384, 16384), TESELO_ERROR_FORMAT, "too little data");
    ASSERT_FAILS(try_load(&bmp), TESELO_ERROR_LIMIT, "1x2147483648");
}

START_TEST(other_content_is_refused)
{
    struct bytes embedded_png = make_bmp((struct teselo_size){ 1, 1 }, 0, 5, 0, "", 0);

    ASSERT_FAILS(try_load(&(struct bytes){ "GIF89a", 6 }), TESELO_ERROR_FORMAT, "not a PNG");
    ASSERT_FAILS(try_load(&(struct bytes){ "", 0 }), TESELO_ERROR_FORMAT, "empty");
    ASSERT_FAILS(try_load(&embedded_png), TESELO_ERROR_UNSUPPORTED, "compression 5");
}

START_TEST(the_fourth_byte_of_a_bmp_is_alpha_unless_it_is_always_zero)
{
    const struct teselo_size size = { 2, 1 };
    struct bytes padded = make_bmp(size, 32, 0, 0, (uint8_t[]){ 255, 0, 0, 0, 0, 0, 255, 0 }, 8);
    struct bytes alpha = make_bmp(size, 32, 0, 0, (uint8_t[]){ 255, 0, 0, 0, 0, 0, 255, 128 }, 8);

    assert_pixels(&padded, (uint32_t[]){ 0xff0000ff, 0xffff0000 }, 8);
    assert_pixels(&alpha, (uint32_t[]){ 0, 0x80800000 }, 8);
}

START_TEST(runs_clip_and_leave_the_first_colour_where_they_skip)
{
    static const uint8_t blues[] = "1111"
                                   "1131"
                                   "1111"
                                   "2111"
                                   "2323";
    struct bytes bmp = sample_runs();
    uint32_t expected[20];

    for (int i = 0; i < COUNT(expected); i++)
        expected[i] = 0xff000000 + blues[i] - '0';
    assert_pixels(&bmp, expected, sizeof(expected));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, loaded_and_created_images_are_premultiplied);
    tcase_add_loop_test(tests, a_file_cut_anywhere_says_so, 0, COUNT(samples));
    tcase_add_loop_test(tests, a_changed_byte_gives_an_image_or_names_the_file, 0, COUNT(samples));
    tcase_add_test(tests, a_png_with_changed_pixel_data_is_damaged);
    tcase_add_test(tests, sizes_are_measured_against_the_limits_and_the_data);
    tcase_add_test(tests, other_content_is_refused);
    tcase_add_test(tests, the_fourth_byte_of_a_bmp_is_alpha_unless_it_is_always_zero);
    tcase_add_test(tests, runs_clip_and_leave_the_first_colour_where_they_skip);
#ifdef HAVE_JPEG
    tcase_add_test(tests, a_jpeg_with_a_hole_is_damaged);
    tcase_add_test(tests, a_jpeg_is_measured_against_the_limits_and_its_data);
#endif
}
