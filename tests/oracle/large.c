/* Very large maps: the right pixels, in bounded memory. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/color.h"
#include "oracle/sample.h"

constexpr int PLAN_WIDTH = 12000;
constexpr int PLAN_HEIGHT = 8000;
constexpr int PLAN_MEGABYTES = 170;
constexpr int FIELD_COLUMNS = 4000;
constexpr int FIELD_ROWS = 2500;
constexpr int FIELD_MEGABYTES = 170;

/* Renders the whole of a file, and checks the peak memory, unless a sanitizer hides it. */
static void assert_renders_within(const char *path, long megabytes)
{
    struct rusage usage;

    if (!MEMORY_IS_PLAIN)
        return;
    ck_assert(!run_program((const char *[]){ program_path(), "render", path, "-o",
                                             scratch_path("whole.png"), nullptr }));
    ck_assert_int_eq(getrusage(RUSAGE_CHILDREN, &usage), 0);
    ck_assert_int_lt(usage.ru_maxrss * 1024, megabytes * 1000 * 1000);
}

static void assert_window_shows(const char *path, struct teselo_rect window,
                                uint32_t (*color)(int64_t x, int64_t y))
{
    const struct picture got = picture_from_program(path, &window);

    for (int64_t y = 0; y < window.height; y++)
        for (int64_t x = 0; x < window.width; x++)
            if (got.pixels[y * window.width + x] != color(window.x + x, window.y + y))
                ck_abort_msg("the window differs at %d,%d", (int)x, (int)y);
    free(got.pixels);
}

/* Walls at uneven distances, and slanted lines whose shade keeps their tiles from being equal. */
static void draw_plan_row(uint8_t *row, int y)
{
    memset(row, y * y % 40009 < 300 ? 0 : 0xff, PLAN_WIDTH);
    for (int wall = 0; wall < 60; wall++)
        memset(row + wall * wall * 3 + wall * 17, 0, 3);
    for (int line = 1; line <= 24; line++)
        row[(line * 499 + y * line / 13) % PLAN_WIDTH] = (uint8_t)(y * line % 199);
}

static uint32_t plan_color(int64_t x, int64_t y)
{
    uint8_t row[PLAN_WIDTH];

    draw_plan_row(row, (int)y);
    return TSL_OPAQUE | row[x] * UINT32_C(0x010101);
}

static void write_plan(const char *path)
{
    FILE *const out = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    uint8_t row[PLAN_WIDTH];

    ck_assert(out && info);
    png_init_io(png, out);
    png_set_compression_level(png, 1);
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_set_IHDR(png, info, PLAN_WIDTH, PLAN_HEIGHT, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (int y = 0; y < PLAN_HEIGHT; y++) {
        draw_plan_row(row, y);
        png_write_row(png, row);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    ck_assert_int_eq(fclose(out), 0);
}

START_TEST(a_floor_plan_needs_little_memory)
{
    const char *const path = write_sample(
        "plan.tmx", MAP_TAG "><imagelayer><image source='plan.png'/></imagelayer></map>");

    write_plan(scratch_path("plan.png"));
    assert_window_shows(
        path, (struct teselo_rect){ PLAN_WIDTH - 1301, PLAN_HEIGHT - 203, 1301, 203 }, plan_color);
    assert_renders_within(path, PLAN_MEGABYTES);
}
END_TEST

static int field_tile(int64_t column, int64_t row)
{
    return (int)((column * 7 + row * 3 + column * row / 11) % 4);
}

static uint32_t field_color(int64_t x, int64_t y)
{
    static const uint32_t colors[] = { RED, GREEN, BLUE, GREY };

    return colors[field_tile(x / 4, y / 4)];
}

/* The whole picture would take 640 MB. */
START_TEST(ten_million_cells_are_written_in_strips)
{
    const char *const path = scratch_path("field.tmx");
    FILE *const out = fopen(path, "w");

    ck_assert_ptr_nonnull(out);
    write_sheet("sheet.png");
    fprintf(out,
            "<map width='%d' height='%d' tilewidth='4' tileheight='4'>" SHEET
            "</tileset>"
            "<layer width='%d' height='%d'><data encoding='csv'>",
            FIELD_COLUMNS, FIELD_ROWS, FIELD_COLUMNS, FIELD_ROWS);
    for (int i = 0; i < FIELD_COLUMNS * FIELD_ROWS; i++) {
        putc_unlocked(i ? ',' : '\n', out);
        putc_unlocked('1' + field_tile(i % FIELD_COLUMNS, i / FIELD_COLUMNS), out);
    }
    fputs("</data></layer></map>", out);
    ck_assert_int_eq(fclose(out), 0);
    assert_window_shows(
        path, (struct teselo_rect){ 4 * FIELD_COLUMNS - 301, 4 * FIELD_ROWS - 203, 301, 203 },
        field_color);
    assert_renders_within(path, FIELD_MEGABYTES);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_floor_plan_needs_little_memory);
    tcase_add_test(tests, ten_million_cells_are_written_in_strips);
}
