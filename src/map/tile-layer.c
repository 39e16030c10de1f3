#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "map/layout.h"
#include "map/stamp.h"

enum teselo_status tsl_cells_init(struct tsl_cells *cells, struct teselo_rect extent,
                                  struct teselo_error *error)
{
    if (extent.width > TESELO_MAX_MAP_SIDE || extent.height > TESELO_MAX_MAP_SIDE ||
        !tsl_point_within((struct teselo_point){ extent.x, extent.y }, TESELO_MAX_MAP_SIDE) ||
        extent.width * extent.height > TESELO_MAX_LAYER_CELLS)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "a layer is past the limit of %d cells a side, or %" PRId64 " in all",
                        TESELO_MAX_MAP_SIDE, TESELO_MAX_LAYER_CELLS);

    const size_t columns = (size_t)tsl_ceil_div(extent.width, TSL_CHUNK_SIDE);
    const size_t count = columns * (size_t)tsl_ceil_div(extent.height, TSL_CHUNK_SIDE);
    uint32_t **const chunks = calloc(count + 1, sizeof(*chunks));

    if (!chunks)
        return tsl_fail_memory(error);
    *cells = (struct tsl_cells){ .extent = tsl_box_from_rect(extent),
                                 .chunks = chunks,
                                 .chunk_columns = columns,
                                 .chunk_count = count };
    return TESELO_OK;
}

void tsl_cells_clear(struct tsl_cells *cells)
{
    for (size_t i = 0; cells->chunks_made; i++) {
        cells->chunks_made -= cells->chunks[i] != nullptr;
        free(cells->chunks[i]);
    }
    free(cells->chunks);
}

uint32_t teselo_layer_cell(const struct teselo_layer *layer, int64_t x, int64_t y)
{
    const struct tsl_cells *const cells = &layer->cells;

    if (!tsl_box_holds(cells->extent, x, y))
        return 0;
    return tsl_cells_get(cells, (size_t)(x - cells->extent.x0), (size_t)(y - cells->extent.y0));
}

/* Checks that a cell has a tile, and widens the overhang to what it draws. */
static bool admit_cell(struct teselo_layer *layer, uint32_t cell)
{
    const struct tsl_tile *const tile = tsl_map_tile(layer->map, cell), *frame;
    struct tsl_cells *const cells = &layer->cells;
    struct tsl_box all = {};

    if (!tile)
        return !(cell & TESELO_CELL_NUMBER);
    for (size_t i = 0; (frame = tsl_tile_nth_frame(tile, i)); i++) {
        struct tsl_pose pose;

        tsl_pose_cell(&pose, layer, cell, frame);
        cells->uneven |=
            pose.warped || pose.flips != cell >> TSL_CELL_FLIP_SHIFT || tsl_box_empty(pose.box) ||
            !(tsl_box_empty(cells->overhang) || tsl_box_equal(pose.box, cells->overhang));
        cells->overhang = tsl_box_unite(cells->overhang, pose.box);
        all = tsl_box_unite(all, pose.box);
    }
    for (size_t i = 0; tile->animation && (frame = tsl_tile_nth_frame(tile, i)); i++) {
        struct tsl_pose pose;

        tsl_pose_cell(&pose, layer, cell, frame);
        cells->slack = (uint16_t)tsl_max(cells->slack, tsl_frame_slack(pose.box, all));
    }
    return true;
}

static enum teselo_status admit_cells(struct teselo_layer *layer, struct teselo_rect part,
                                      const uint32_t *cells, struct teselo_error *error)
{
    uint32_t admitted[1024] = {};

    for (int64_t i = 0; i < part.width * part.height; i++) {
        uint32_t *const known = &admitted[(cells[i] ^ cells[i] >> 22) % TSL_COUNT(admitted)];

        if (*known != cells[i] && !admit_cell(layer, cells[i]))
            return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                            "cell %" PRId64 ",%" PRId64 " shows tile %u, which no tileset has",
                            part.x + i % part.width, part.y + i / part.width,
                            cells[i] & TESELO_CELL_NUMBER);
        *known = cells[i];
    }
    return TESELO_OK;
}

static bool any_set(const uint32_t *cells, size_t count)
{
    return cells[0] || memcmp(cells, cells + 1, (count - 1) * sizeof(*cells)) != 0;
}

/* Makes the chunks that the new cells need or, once that has succeeded, copies the cells in. */
static bool transfer(struct tsl_cells *cells, struct teselo_rect part, const uint32_t *source,
                     bool copy)
{
    const size_t left = (size_t)(part.x - cells->extent.x0), right = left + (size_t)part.width;
    const size_t top = (size_t)(part.y - cells->extent.y0);

    for (size_t y = top; y < top + (size_t)part.height; y++) {
        for (size_t x = left, count; x < right; x += count, source += count) {
            uint32_t **const chunk =
                &cells->chunks[y / TSL_CHUNK_SIDE * cells->chunk_columns + x / TSL_CHUNK_SIDE];
            const size_t column = x % TSL_CHUNK_SIDE;

            count = right - x < TSL_CHUNK_SIDE - column ? right - x : TSL_CHUNK_SIDE - column;
            if (copy && *chunk) {
                memcpy(*chunk + y % TSL_CHUNK_SIDE * TSL_CHUNK_SIDE + column, source,
                       count * sizeof(*source));
            } else if (!copy && !*chunk && any_set(source, count)) {
                *chunk = calloc((size_t)TSL_CHUNK_SIDE * TSL_CHUNK_SIDE, sizeof(*source));
                if (!*chunk)
                    return false;
                cells->chunks_made++;
            }
        }
    }
    return true;
}

/* The pixels that some cells may draw in. */
static struct tsl_box reach_of(const struct teselo_layer *layer, struct tsl_box cells)
{
    const struct tsl_box overhang = layer->cells.overhang;
    /* The corners, and neighbours of theirs, which are staggered if they are not. */
    const struct teselo_point extremes[] = {
        { cells.x0, cells.y0 },
        { cells.x1 - 1, cells.y0 },
        { cells.x0, cells.y1 - 1 },
        { cells.x1 - 1, cells.y1 - 1 },
        { tsl_min(cells.x0 + 1, cells.x1 - 1), cells.y0 },
        { cells.x0, tsl_min(cells.y0 + 1, cells.y1 - 1) },
        { tsl_max(cells.x1 - 2, cells.x0), cells.y1 - 1 },
        { cells.x1 - 1, tsl_max(cells.y1 - 2, cells.y0) },
    };
    struct tsl_box reach = {};

    for (size_t i = 0; i < TSL_COUNT(extremes); i++) {
        const struct teselo_point at =
            teselo_layout_cell_to_pixel(&layer->map->layout, extremes[i]);

        reach = tsl_box_unite(reach, tsl_box_move(overhang, at.x, at.y));
    }
    return reach;
}

enum teselo_status teselo_layer_set_cells(struct teselo_layer *layer, struct teselo_rect part,
                                          const uint32_t *cells, struct teselo_error *error)
{
    const struct tsl_box extent = layer->cells.extent;

    TSL_TRY(tsl_layer_check_kind(layer, TESELO_LAYER_TILES, error));
    if (!part.width || !part.height)
        return TESELO_OK;
    if (!tsl_box_holds(extent, part.x, part.y) || part.width < 0 || part.height < 0 ||
        part.width > extent.x1 - part.x || part.height > extent.y1 - part.y)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "the cells from %" PRId64 ",%" PRId64 " reach outside the layer", part.x,
                        part.y);
    TSL_TRY(admit_cells(layer, part, cells, error));
    if (!transfer(&layer->cells, part, cells, false))
        return tsl_fail_memory(error);
    transfer(&layer->cells, part, cells, true);
    layer->reach = reach_of(layer, extent);
    tsl_layer_changed(layer, reach_of(layer, tsl_box_from_rect(part)));
    return TESELO_OK;
}

enum teselo_status teselo_layer_set_cell(struct teselo_layer *layer, int64_t x, int64_t y,
                                         uint32_t cell, struct teselo_error *error)
{
    return teselo_layer_set_cells(layer, (struct teselo_rect){ x, y, 1, 1 }, &cell, error);
}
