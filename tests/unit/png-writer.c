#include <glob.h>
#include <png.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/support.h"

constexpr int SIDE = 200;
constexpr int PITCH = SIDE * 4 + 3;

static struct teselo_surface noise(int32_t width, int32_t height, enum teselo_format format)
{
    static uint8_t bytes[1 + SIDE * PITCH];
    uint64_t state = 1;

    for (size_t i = 0; i < sizeof(bytes); i++)
        bytes[i] = (uint8_t)random_next(&state);
    return (struct teselo_surface){ bytes + 1, PITCH, width, height, format, true };
}

static uint32_t color_at(const struct teselo_surface *surface, size_t x, size_t y)
{
    const uint8_t *const row = (const uint8_t *)surface->pixels + y * surface->pitch;
    uint32_t wide;
    uint16_t narrow;

    memcpy(&wide, row + x * 4, sizeof(wide));
    memcpy(&narrow, row + x * 2, sizeof(narrow));
    if (surface->format == TESELO_FORMAT_XRGB8888)
        return wide & 0xffffff;
    return (narrow / 2048u * 33 / 4) << 16 | (narrow / 32u % 64 * 65 / 16) << 8 |
           narrow % 32u * 33 / 4;
}

static void assert_holds(const char *path, const struct teselo_surface *surface)
{
    static uint8_t rgb[SIDE][SIDE][3];
    png_image image = { .version = PNG_IMAGE_VERSION };

    ck_assert(png_image_begin_read_from_file(&image, path));
    ck_assert(image.format == PNG_FORMAT_RGB && (int32_t)image.width == surface->width &&
              (int32_t)image.height == surface->height);
    ck_assert(png_image_finish_read(&image, nullptr, rgb, sizeof(*rgb), nullptr));
    ck_assert_uint_eq(image.warning_or_error, 0);
    for (size_t y = 0; y < image.height; y++)
        for (size_t x = 0; x < image.width; x++)
            if (rgb[y][x][0] * 65536u + rgb[y][x][1] * 256u + rgb[y][x][2] !=
                color_at(surface, x, y))
                ck_abort_msg("pixel %zu,%zu differs", x, y);
}

static void assert_no_drafts(void)
{
    glob_t found;

    ck_assert_int_eq(glob(scratch_path(".[!.]*"), 0, nullptr, &found), GLOB_NOMATCH);
}

START_TEST(libpng_reads_back_any_strips)
{
    uint64_t state = (uint64_t)_i;
    const struct teselo_size size = { _i < 8 ? _i + 1 : SIDE - _i, SIDE - _i };
    const struct teselo_surface whole =
        noise(size.width, size.height, _i % 3 ? TESELO_FORMAT_XRGB8888 : TESELO_FORMAT_RGB565);
    const char *const path = scratch_path("out.png");
    struct teselo_surface strip = whole;
    struct teselo_png_writer *writer;

    ASSERT_OK(teselo_png_writer_create(&writer, path, size, &test_error));
    for (int32_t top = 0; top < size.height; top += strip.height) {
        ASSERT_FAILS(teselo_png_writer_finish(writer, &test_error), TESELO_ERROR_ARGUMENT,
                     "every row");
        strip.pixels = (uint8_t *)whole.pixels + top * PITCH;
        strip.height = random_between(&state, 0, size.height - top);
        ASSERT_OK(teselo_png_writer_add(writer, &strip, &test_error));
    }
    ASSERT_FAILS(teselo_png_writer_add(writer, &strip, &test_error), TESELO_ERROR_ARGUMENT, "fit");
    ck_assert_int_ne(access(path, F_OK), 0);
    ASSERT_OK(teselo_png_writer_finish(writer, &test_error));
    teselo_png_writer_destroy(writer);
    assert_holds(path, &whole);
    assert_no_drafts();
}

/* The disk fills in the middle of the rows, or only when the last bytes are flushed. */
START_TEST(a_full_disk_leaves_the_old_file)
{
    const struct teselo_surface old = noise(1, 1, TESELO_FORMAT_XRGB8888);
    const struct teselo_surface large = noise(SIDE, SIDE, TESELO_FORMAT_XRGB8888);
    const char *const path = scratch_path("out.png");
    struct rlimit limit;
    struct stat info;

    ASSERT_OK(teselo_surface_save_png(&large, path, &test_error));
    ck_assert_int_eq(stat(path, &info), 0);
    ASSERT_OK(teselo_surface_save_png(&old, path, &test_error));
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ (rlim_t)(_i ? info.st_size - 1 : info.st_size / 3),
                                              limit.rlim_max });

    const enum teselo_status status = teselo_surface_save_png(&large, path, &test_error);

    setrlimit(RLIMIT_FSIZE, &limit);
    ASSERT_FAILS(status, TESELO_ERROR_IO, "out.png: cannot be written");
    assert_holds(path, &old);
    assert_no_drafts();
}

START_TEST(links_and_modes_are_kept)
{
    const struct teselo_surface first = noise(3, 3, TESELO_FORMAT_XRGB8888);
    const struct teselo_surface second = noise(5, 2, TESELO_FORMAT_XRGB8888);
    const char *const link = scratch_path("link.png"), *const real = scratch_path("real.png");
    struct stat info;

    ck_assert_int_eq(symlink("real.png", link), 0);
    ASSERT_OK(teselo_surface_save_png(&first, link, &test_error));
    ck_assert_int_eq(chmod(real, 0640), 0);
    ASSERT_OK(teselo_surface_save_png(&second, link, &test_error));
    assert_holds(real, &second);
    ck_assert(lstat(link, &info) == 0 && S_ISLNK(info.st_mode));
    ck_assert(stat(real, &info) == 0 && (info.st_mode & 0777) == 0640);
}

START_TEST(places_that_cannot_be_written_are_named)
{
    const struct teselo_surface dot = noise(1, 1, TESELO_FORMAT_XRGB8888);

    ck_assert_int_eq(symlink("loop", scratch_path("loop")), 0);
    ASSERT_FAILS(teselo_surface_save_png(&dot, scratch_path("loop"), &test_error), TESELO_ERROR_IO,
                 "loop: cannot");
    ASSERT_FAILS(teselo_surface_save_png(&dot, scratch_path("no/a.png"), &test_error),
                 TESELO_ERROR_NOT_FOUND, "no/a.png: cannot");
    ASSERT_FAILS(teselo_surface_save_png(&dot, scratch_path(""), &test_error), TESELO_ERROR_IO,
                 "directory");
    assert_no_drafts();
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, libpng_reads_back_any_strips, 0, 14);
    tcase_add_loop_test(tests, a_full_disk_leaves_the_old_file, 0, 2);
    tcase_add_test(tests, links_and_modes_are_kept);
    tcase_add_test(tests, places_that_cannot_be_written_are_named);
}
