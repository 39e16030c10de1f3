/* Decoding, against ImageMagick and the BMP Suite's reference pictures. */
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

static uint32_t to_8_bits(const uint8_t *big_endian)
{
    return (big_endian[0] * 256u + big_endian[1] + 128) / 257;
}

static uint32_t read_premultiplied(FILE *samples)
{
    uint8_t rgba[8];

    ck_assert_uint_eq(fread(rgba, sizeof(rgba), 1, samples), 1);

    const uint32_t alpha = to_8_bits(rgba + 6);
    uint32_t color = alpha;

    for (int at = 0; at < 6; at += 2)
        color = color << 8 | (to_8_bits(rgba + at) * alpha + 127) / 255;
    return color;
}

static void assert_looks_like(const char *path, const char *reference, const char *conversion)
{
    struct teselo_image *image;

    ASSERT_OK(teselo_image_load(&image, nullptr, path, &test_error));
    setenv("IMAGE", reference, 1);
    setenv("CONVERSION", conversion, 1);

    const struct teselo_size size = teselo_image_size(image);
    FILE *const samples = popen("convert \"$IMAGE\" $CONVERSION -depth 16 -endian MSB rgba:-", "r");

    ck_assert_ptr_nonnull(samples);
    for (int32_t i = 0; i < size.width * size.height; i++) {
        const uint32_t got = teselo_image_pixels(image)[i], expected = read_premultiplied(samples);

        if (got != expected)
            ck_abort_msg("%s: pixel %d is %08x, not %08x", path, i, got, expected);
    }
    ck_assert_int_eq(getc(samples), EOF);
    ck_assert_int_eq(pclose(samples), 0);
    teselo_image_destroy(image);
}

/* Calls the samples sRGB as they are, whatever gamma the file gives. */
#define NO_GAMMA "-set colorspace sRGB"

static glob_t find_in_corpus(const char *pattern, size_t count)
{
    char path[PATH_MAX];
    glob_t found;

    snprintf(path, sizeof(path), "%s/%s", corpus_folder(), pattern);
    ck_assert_int_eq(glob(path, 0, nullptr, &found), 0);
    ck_assert_uint_ge(found.gl_pathc, count);
    return found;
}

START_TEST(the_png_suite_loads)
{
    glob_t found = find_in_corpus("pngsuite/*.png", 161);

    for (char **path = found.gl_pathv; *path; path++)
        assert_looks_like(*path, *path, NO_GAMMA);
    globfree(&found);
}

START_TEST(the_bmp_suite_loads)
{
    glob_t found = find_in_corpus("bmpsuite/*.bmp", 27);

    for (char **path = found.gl_pathv; *path; path++) {
        char reference[PATH_MAX];

        snprintf(reference, sizeof(reference), "%.*s.expected.png",
                 (int)(strrchr(*path, '.') - *path), *path);
        assert_looks_like(*path, reference, NO_GAMMA);
    }
    globfree(&found);
}

#define FADED "-alpha set -channel A -fx i/w +channel "

static const char *const ways_to_save[] = {
    FADED "bmp",
    FADED "-define bmp3:alpha=true bmp3",
    "-colors 200 -compress RLE bmp3",
    FADED "-interlace PNG png32",
#ifdef HAVE_JPEG
    "-sampling-factor 4:2:0 jpg",
    "-interlace JPEG jpg",
    "-colorspace Gray jpg",
    "-colorspace CMYK jpg",
#endif
};

START_TEST(what_imagemagick_saves_loads)
{
    const char *const path = scratch_path("saved");
    char command[PATH_MAX];

    snprintf(command, sizeof(command), "convert rose: -resize 69x45! %s:%s", ways_to_save[_i],
             path);
    ck_assert_int_eq(system(command), 0);
    assert_looks_like(path, path, "-colorspace sRGB");
}

void add_tests(TCase *tests)
{
    corpus_folder();
    if (system("command -v convert >/dev/null") != 0)
        skip_tests("ImageMagick is not installed");
    tcase_add_test(tests, the_png_suite_loads);
    tcase_add_test(tests, the_bmp_suite_loads);
    tcase_add_loop_test(tests, what_imagemagick_saves_loads, 0,
                        sizeof(ways_to_save) / sizeof(*ways_to_save));
}
