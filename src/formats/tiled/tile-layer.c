/* From Tiled's numbers to the cells of a layer. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/geometry.h"
#include "formats/tiled/cells.h"
#include "formats/tiled/parts.h"
#include "map/map.h"

constexpr int MAX_MAP_CELLS = 1 << 27;
constexpr int CHUNK_SIDE = 16; /* Tiled's own, whatever the file's chunks measure */

struct filler {
    struct tsl_loader *loader;
    const struct tsl_node *node;
    struct teselo_layer *layer;
    uint32_t added_flags;
    uint32_t plain_end; /* numbers below this are their own cells, as in most maps all are */
    TSL_ARRAY(uint32_t) cells;
};

const struct tsl_tile_range *tsl_find_range(const struct tsl_loader *loader, uint32_t number)
{
    size_t low = 0, high = loader->ranges.count;

    while (low < high) {
        const size_t middle = (low + high) / 2;

        if (loader->ranges.items[middle].first_number <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &loader->ranges.items[low - 1] : nullptr;
}

static uint32_t flags_in_use(const struct tsl_loader *loader)
{
    return teselo_map_layout(loader->map)->orientation == TESELO_HEXAGONAL
               ? TSL_TILED_FLAGS
               : TSL_TILED_FLAGS & ~TESELO_CELL_TURN_120;
}

uint32_t tsl_range_cell(struct tsl_loader *loader, const struct tsl_tile_range *range,
                        const struct tsl_node *node, uint32_t number)
{
    const uint32_t bare = number & ~TSL_TILED_FLAGS;
    struct teselo_tile_info info;

    if (!range || bare < range->first_number) {
        tsl_reject(&loader->reading, node, TESELO_ERROR_FORMAT, "no tileset has the tile number %u",
                   bare);
    } else if (range->tileset) {
        const uint32_t tile = bare - range->first_number;

        if (!teselo_tile_get_info(range->tileset, tile, &info, nullptr))
            return (range->first_cell + tile) | (number & flags_in_use(loader));
        tsl_reject(&loader->reading, node, TESELO_ERROR_FORMAT,
                   "the tile number %u is tile %u of the tileset \"%s\", which has no such tile",
                   bare, tile, teselo_tileset_info(range->tileset)->name);
    }
    return 0;
}

static struct teselo_rect read_part(struct tsl_reading *reading, const struct tsl_node *node)
{
    return (struct teselo_rect){
        tsl_node_int(reading, node, "x", 0),
        tsl_node_int(reading, node, "y", 0),
        tsl_node_size(reading, node, "width", 0, TESELO_MAX_MAP_SIDE),
        tsl_node_size(reading, node, "height", 0, TESELO_MAX_MAP_SIDE),
    };
}

/* The first of the nodes that hold a layer's cells: its chunks, or else its data. */
static const struct tsl_node *first_block(const struct tsl_loader *loader,
                                          const struct tsl_node *layer)
{
    const struct tsl_node *const data = tsl_node_child(layer, "data");
    const struct tsl_node *const chunk = tsl_node_child(data, "chunk");

    if (chunk || !data)
        return chunk;
    return loader->infinite && !data->text[strspn(data->text, TSL_SPACES)] ? nullptr : data;
}

#define TSL_EACH_BLOCK(block, loader, layer)                                                       \
    for (const struct tsl_node *(block) = first_block(loader, layer);                              \
         (block) && !(loader)->reading.status; (block) = tsl_node_find((block)->next, "chunk"))

static struct teselo_rect block_part(struct tsl_reading *reading, const struct tsl_node *block)
{
    return read_part(reading, strcmp(block->name, "data") ? block : block->parent);
}

static struct tsl_box whole_chunks(struct tsl_box cells)
{
    return tsl_box_multiply(tsl_box_divide(cells, CHUNK_SIDE, CHUNK_SIDE), CHUNK_SIDE, CHUNK_SIDE);
}

/* The most chunks of the map's that a row of cells can meet, given that theirs begin with Tiled's.
 */
static double chunks_met(int64_t start, int64_t end)
{
    const int64_t length = tsl_ceil_div(end, CHUNK_SIDE) - tsl_floor_div(start, CHUNK_SIDE);

    return (double)(tsl_ceil_div((length - 1) * CHUNK_SIDE, TSL_CHUNK_SIDE) + 1);
}

/* What a layer may cost, in cells: those to decode or, if they are thinly spread, their storage. */
static double layer_cost(struct tsl_loader *loader, const struct tsl_node *layer)
{
    struct tsl_box bounds = {};
    double cells = 0, chunks = 0;

    TSL_EACH_BLOCK (block, loader, layer) {
        const struct teselo_rect part = block_part(&loader->reading, block);
        const struct tsl_box box = tsl_box_from_rect(part);

        bounds = tsl_box_unite(bounds, box);
        cells += (double)(part.width * part.height);
        chunks += chunks_met(box.x0, box.x1) * chunks_met(box.y0, box.y1);
    }

    const double slots = chunks_met(bounds.x0, bounds.x1) * chunks_met(bounds.y0, bounds.y1);
    /* A slot is a pointer, as large as two cells. */
    return fmax(cells, fmin(chunks, slots) * TSL_CHUNK_SIDE * TSL_CHUNK_SIDE + 2 * slots);
}

static void count_cells(struct tsl_loader *loader, const struct tsl_node *group, double *total)
{
    TSL_EACH_CHILD (child, group, "group")
        count_cells(loader, child, total);
    TSL_EACH_CHILD (layer, group, "layer") {
        *total += layer_cost(loader, layer);
        if (*total > MAX_MAP_CELLS)
            tsl_reject(&loader->reading, layer, TESELO_ERROR_LIMIT,
                       "the layers need room for more than the limit of %d cells in all; split "
                       "the map into a world",
                       MAX_MAP_CELLS);
    }
}

void tsl_limit_cells(struct tsl_loader *loader, const struct tsl_node *map)
{
    double total = 0;

    count_cells(loader, map, &total);
}

static void measure_rows(void *user, struct teselo_rect rows, const uint32_t *cells)
{
    struct tsl_box *const used = user;

    for (int64_t y = rows.y; y < rows.y + rows.height; y++)
        for (int64_t x = rows.x; x < rows.x + rows.width; x++)
            if (*cells++ & ~TSL_TILED_FLAGS && !tsl_box_holds(*used, x, y))
                *used = tsl_box_unite(*used, whole_chunks(tsl_box_at(x, y, 1, 1)));
}

struct teselo_rect tsl_read_extent(struct tsl_loader *loader, const struct tsl_node *node)
{
    struct tsl_reading *const reading = &loader->reading;
    struct tsl_box used = {};

    if (!loader->infinite)
        return read_part(reading, node);
    /* Only a chunk that could widen the extent has to be decoded twice. */
    TSL_EACH_BLOCK (block, loader, node) {
        const struct teselo_rect part = block_part(reading, block);

        if (!tsl_box_holds(used, part.x, part.y) ||
            !tsl_box_holds(used, part.x + part.width - 1, part.y + part.height - 1))
            tsl_cells_decode(reading, tsl_node_child(node, "data"), block, part, measure_rows,
                             &used);
    }
    return tsl_box_to_rect(used);
}

/* Finds the cell for which the map refused some rows, to say so in the file's terms. */
static void explain_refusal(struct filler *filler, struct teselo_rect rows, const uint32_t *numbers)
{
    struct tsl_loader *const loader = filler->loader;

    for (int64_t i = 0; i < rows.width * rows.height && !loader->reading.status; i++) {
        const uint32_t bare = numbers[i] & ~TSL_TILED_FLAGS;

        if (bare)
            tsl_range_cell(loader, tsl_find_range(loader, bare), nullptr, bare);
        if (loader->reading.status)
            tsl_error_prefix(loader->reading.error,
                             "%s:%u: layer \"%s\", cell %" PRId64 ",%" PRId64, filler->node->path,
                             filler->node->line, tsl_node_string(filler->node, "name", ""),
                             rows.x + i % rows.width, rows.y + i / rows.width);
    }
}

/* False if a number lies in no tileset. Gaps within one are for the map to find. */
static bool translate(const struct filler *filler, const uint32_t *numbers, uint32_t *cells,
                      size_t count)
{
    const uint32_t kept_flags = flags_in_use(filler->loader);
    const uint32_t plain_end = filler->plain_end, added_flags = filler->added_flags;
    struct tsl_tile_range range = {};

    for (size_t i = 0; i < count; i++) {
        const uint32_t bare = numbers[i] & ~TSL_TILED_FLAGS;
        /* A mask, since empty cells come at random and a branch would guess wrong. */
        const uint32_t flags = ((numbers[i] & kept_flags) | added_flags) & -(uint32_t)(bare != 0);

        if (bare < plain_end) {
            cells[i] = bare | flags;
            continue;
        }
        if (bare < range.first_number || bare >= range.end_number) {
            const struct tsl_tile_range *const found = tsl_find_range(filler->loader, bare);

            if (!found || bare >= found->end_number)
                return false;
            range = *found;
        }
        cells[i] = range.tileset ? (bare - range.first_number + range.first_cell) | flags : 0;
    }
    return true;
}

static void store_rows(void *user, struct teselo_rect rows, const uint32_t *numbers)
{
    struct filler *const filler = user;
    struct tsl_reading *const reading = &filler->loader->reading;
    const struct tsl_box extent = tsl_box_from_rect(teselo_layer_info(filler->layer)->extent);
    const struct tsl_box kept = tsl_box_intersect(tsl_box_from_rect(rows), extent);
    const struct teselo_rect part = tsl_box_to_rect(kept);

    if (tsl_box_empty(kept) ||
        !tsl_allocated(reading, TSL_RESERVE(&filler->cells, (size_t)(part.width * part.height))))
        return;

    bool translated = true;

    for (int64_t y = 0; y < part.height && translated; y++)
        translated =
            translate(filler, numbers + (part.y - rows.y + y) * rows.width + part.x - rows.x,
                      filler->cells.items + y * part.width, (size_t)part.width);

    const enum teselo_status status =
        translated
            ? teselo_layer_set_cells(filler->layer, part, filler->cells.items, &reading->cause)
            : TESELO_ERROR_FORMAT;

    if (status)
        explain_refusal(filler, rows, numbers);
    tsl_accept(reading, filler->node, status);
}

void tsl_read_cells(struct tsl_loader *loader, const struct tsl_node *node,
                    struct teselo_layer *layer)
{
    const bool blocks = tsl_layer_blocks(layer);
    struct filler filler = { loader, node, layer, .added_flags = blocks ? TESELO_CELL_BLOCKED : 0,
                             .plain_end = 1 };

    TSL_EACH (range, &loader->ranges)
        if (range->tileset && range->first_number == filler.plain_end &&
            range->first_cell == filler.plain_end)
            filler.plain_end = range->end_number;
    TSL_EACH_BLOCK (block, loader, node)
        tsl_cells_decode(&loader->reading, tsl_node_child(node, "data"), block,
                         block_part(&loader->reading, block), store_rows, &filler);
    free(filler.cells.items);
}
