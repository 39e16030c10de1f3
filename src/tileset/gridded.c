/* Gridded sheets, whose lines give the key colour, the tile size and each tile's anchor. */
#include <inttypes.h>
#include <stdlib.h>

#include <teselo/tileset.h>

#include "base/array.h"
#include "base/color.h"
#include "base/error.h"

/* The sheet seen along x or along y. */
struct axis {
    const char *side; /* where a tile's line of this axis lies */
    bool vertical;
    int32_t length; /* of the image */
    size_t stride;  /* from one pixel to the next */
    int32_t pitch;  /* from one crossing to the next */
    int32_t count;  /* of tiles */
};

struct sheet {
    const uint32_t *pixels;
    struct axis x, y;
    uint32_t tile_count;
    uint32_t line_color;
};

struct run {
    uint32_t color, length;
};

typedef TSL_ARRAY(struct run) run_list;

static bool is_crossing(const struct sheet *sheet, const struct axis *axis, int32_t at)
{
    return sheet->pixels[(size_t)at * axis->stride] == sheet->pixels[0];
}

static enum teselo_status fail_uneven(const struct sheet *sheet, const struct axis *axis,
                                      int32_t at, const char *cause, struct teselo_error *error)
{
    const int32_t tile = (at - 1) / axis->pitch * (axis->vertical ? sheet->x.count : 1);

    return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                    "tile %" PRId32 ": uneven grid: %s at pixel %" PRId32 ",%" PRId32
                    ", though the first two crossings are %" PRId32 " pixels apart",
                    tile, cause, axis->vertical ? 0 : at, axis->vertical ? at : 0, axis->pitch);
}

static enum teselo_status measure(const struct sheet *sheet, struct axis *axis,
                                  struct teselo_error *error)
{
    for (axis->pitch = 1; axis->pitch < axis->length; axis->pitch++)
        if (is_crossing(sheet, axis, axis->pitch))
            break;
    if (axis->pitch == 1)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                        "tile 0: not a gridded sheet: no line begins at pixel %s, beside the "
                        "crossing at 0,0",
                        axis->vertical ? "0,1" : "1,0");

    /* The last pixel may belong to a closing line, whatever its colour. */
    const int32_t end = axis->length - (axis->length % axis->pitch == 1);

    for (int32_t at = 1; at < end; at++) {
        const bool expected = at % axis->pitch == 0;

        if (is_crossing(sheet, axis, at) != expected)
            return fail_uneven(sheet, axis, at, expected ? "no crossing" : "a crossing", error);
    }
    if (end % axis->pitch)
        return fail_uneven(sheet, axis, end - 1, "the image ends", error);
    axis->count = end / axis->pitch;
    return TESELO_OK;
}

/* The crossing above and left of a tile. */
static struct teselo_point corner_of(const struct sheet *sheet, uint32_t tile)
{
    const uint32_t columns = (uint32_t)sheet->x.count;

    return (struct teselo_point){ (int64_t)(tile % columns) * sheet->x.pitch,
                                  (int64_t)(tile / columns) * sheet->y.pitch };
}

/* A pixel of the segment that runs along a tile. */
static uint32_t line_pixel(const struct sheet *sheet, const struct axis *axis,
                           struct teselo_point corner, int32_t index)
{
    return sheet->pixels[(size_t)corner.y * sheet->y.stride + (size_t)corner.x +
                         (size_t)(index + 1) * axis->stride];
}

/* An unused cell of the last row may have no lines at all. */
static bool is_drawn(const struct sheet *sheet, const struct axis *axis, struct teselo_point corner)
{
    for (int32_t i = 0; i < axis->pitch - 1; i++)
        if (line_pixel(sheet, axis, corner, i) != sheet->pixels[0])
            return true;
    return false;
}

static bool add_runs(run_list *runs, const struct sheet *sheet, const struct axis *axis)
{
    for (uint32_t tile = 0; tile < sheet->tile_count; tile++) {
        const struct teselo_point corner = corner_of(sheet, tile);

        if (!is_drawn(sheet, axis, corner))
            continue;
        for (int32_t i = 0; i < axis->pitch - 1; i++) {
            const uint32_t color = line_pixel(sheet, axis, corner, i);

            if (runs->count && runs->items[runs->count - 1].color == color)
                runs->items[runs->count - 1].length++;
            else if (!TSL_PUSH(runs, (struct run){ color, 1 }))
                return false;
        }
    }
    return true;
}

/* Green comes first, so that it wins the tie which tiles of two pixels can have. */
static int compare_runs(const void *left, const void *right)
{
    const uint32_t a = ((const struct run *)left)->color, b = ((const struct run *)right)->color;
    const int green = (int)(b & 0xff00) - (int)(a & 0xff00);

    return green ? green : (a > b) - (a < b);
}

static enum teselo_status find_line_color(struct sheet *sheet, struct teselo_error *error)
{
    run_list runs = {};
    uint32_t most = 0, total = 0;

    if (!add_runs(&runs, sheet, &sheet->x) || !add_runs(&runs, sheet, &sheet->y) || !runs.items) {
        free(runs.items);
        return tsl_fail_memory(error);
    }
    qsort(runs.items, runs.count, sizeof(*runs.items), compare_runs);
    TSL_EACH (run, &runs) {
        total = run->length + (run > runs.items && run[-1].color == run->color ? total : 0);
        if (total > most) {
            most = total;
            sheet->line_color = run->color;
        }
    }
    free(runs.items);
    return TESELO_OK;
}

/* Leaves *anchor alone if the segment has no marker. */
static enum teselo_status find_marker(const struct sheet *sheet, const struct axis *axis,
                                      uint32_t tile, int64_t *anchor, struct teselo_error *error)
{
    const struct teselo_point corner = corner_of(sheet, tile);
    const int64_t dx = !axis->vertical, dy = axis->vertical;
    bool found = false;

    if (!is_drawn(sheet, axis, corner))
        return TESELO_OK;
    for (int32_t i = 0; i < axis->pitch - 1; i++) {
        if (line_pixel(sheet, axis, corner, i) == sheet->line_color)
            continue;
        if (found)
            return TSL_FAIL(
                error, TESELO_ERROR_FORMAT,
                "tile %" PRIu32 ": two markers in the line %s it, at pixels %" PRId64 ",%" PRId64
                " and %" PRId64 ",%" PRId64 "; paint one in the lines' colour, #%06" PRIx32,
                tile, axis->side, corner.x + dx * (*anchor + 1), corner.y + dy * (*anchor + 1),
                corner.x + dx * (i + 1), corner.y + dy * (i + 1), sheet->line_color & ~TSL_OPAQUE);
        found = true;
        *anchor = i;
    }
    return TESELO_OK;
}

static enum teselo_status find_anchor(const struct sheet *sheet, uint32_t tile,
                                      struct teselo_point *anchor, struct teselo_error *error)
{
    TSL_TRY(find_marker(sheet, &sheet->x, tile, &anchor->x, error));
    return find_marker(sheet, &sheet->y, tile, &anchor->y, error);
}

static enum teselo_status survey(struct sheet *sheet, struct teselo_error *error)
{
    TSL_TRY(measure(sheet, &sheet->x, error));
    TSL_TRY(measure(sheet, &sheet->y, error));
    sheet->tile_count = (uint32_t)sheet->x.count * (uint32_t)sheet->y.count;
    if (sheet->tile_count > TESELO_MAX_TILES)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "has %" PRIu32 " tiles; the limit is %d",
                        sheet->tile_count, TESELO_MAX_TILES);
    TSL_TRY(find_line_color(sheet, error));
    for (uint32_t tile = 0; tile < sheet->tile_count; tile++)
        TSL_TRY(find_anchor(sheet, tile, &(struct teselo_point){}, error));
    return TESELO_OK;
}

enum teselo_status teselo_tileset_add_gridded_sheet(struct teselo_tileset *tileset,
                                                    const struct teselo_image *image,
                                                    struct teselo_error *error)
{
    const struct teselo_size size = teselo_image_size(image);
    struct sheet sheet = {
        .pixels = teselo_image_pixels(image),
        .x = { .side = "above", .length = size.width, .stride = 1 },
        .y = { .side = "left of",
               .vertical = true,
               .length = size.height,
               .stride = (size_t)size.width },
    };

    TSL_TRY(survey(&sheet, error));

    const uint32_t first = teselo_tileset_count(tileset);
    const struct teselo_sheet cut = {
        .tile = { sheet.x.pitch - 1, sheet.y.pitch - 1 },
        .margin = 1,
        .spacing = 1,
        .key = sheet.pixels[0] >= TSL_OPAQUE ? sheet.pixels[0] : TESELO_KEY_NONE,
    };

    TSL_TRY(teselo_tileset_add_sheet(tileset, image, &cut, error));
    for (uint32_t tile = 0; tile < sheet.tile_count; tile++) {
        struct teselo_tile_info info;

        TSL_TRY(teselo_tile_get_info(tileset, first + tile, &info, error));
        TSL_TRY(find_anchor(&sheet, tile, &info.anchor, error));
        TSL_TRY(teselo_tile_set_info(tileset, first + tile, &info, error));
    }
    return TESELO_OK;
}
