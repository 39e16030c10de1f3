/* Objects that block the way become the cells of a hidden layer, which is what collision knows. */
#include <stdlib.h>

#include "base/error.h"
#include "formats/tiled/marks.h"
#include "formats/tiled/parts.h"
#include "map/map.h"

#define BLOCKED "teselo.blocked"

bool tsl_layer_blocks(const struct teselo_layer *layer)
{
    for (; layer; layer = teselo_layer_info(layer)->group)
        if (tsl_properties_marked(&teselo_layer_info(layer)->properties, BLOCKED))
            return true;
    return false;
}

static bool is_wall(const struct tsl_mark *mark)
{
    struct teselo_tile_info info = {};
    uint32_t tile;
    const struct teselo_tileset *const tileset =
        teselo_map_cell_tile(mark->map, mark->object->cell, &tile);

    if (tileset)
        teselo_tile_get_info(tileset, tile, &info, nullptr);
    return (info.blocked || tsl_object_marked(mark->object, BLOCKED) ||
            tsl_layer_blocks(mark->layer)) &&
           tsl_layer_is_solid(mark->layer) && !tsl_object_is_start(mark->object);
}

static enum teselo_status add_layer(struct teselo_map *map, const struct tsl_cell_list *walls,
                                    struct teselo_error *error)
{
    /* No further, so that walls do not widen the map's picture. */
    const struct tsl_box extent = tsl_map_cells(map);
    const struct teselo_layer_info info = { .name = BLOCKED, .extent = tsl_box_to_rect(extent) };
    struct teselo_layer *layer;

    TSL_TRY(teselo_map_add_layer(map, &info, &layer, error));

    struct teselo_layer_style style = teselo_layer_style(layer);

    TSL_EACH (cell, &walls->cells)
        if (tsl_box_holds(extent, cell->x, cell->y))
            TSL_TRY(teselo_layer_set_cell(layer, cell->x, cell->y, TESELO_CELL_BLOCKED, error));
    style.visible = false;
    return teselo_layer_set_style(layer, &style, error);
}

void tsl_add_walls(struct tsl_loader *loader, const struct tsl_node *root)
{
    struct tsl_reading *const reading = &loader->reading;
    struct tsl_cell_list walls = {};

    for (struct tsl_mark mark = { .map = loader->map };
         tsl_sound(reading) && tsl_mark_next(&mark);) {
        const enum teselo_status status =
            is_wall(&mark) ? tsl_mark_cells(&mark, &walls, &reading->cause) : TESELO_OK;

        if (status)
            tsl_reject(reading, nullptr, status, "%s: object %u: %s", root->path, mark.object->id,
                       reading->cause.message);
    }
    if (walls.cells.count && tsl_sound(reading))
        tsl_accept(reading, root, add_layer(loader->map, &walls, &reading->cause));
    free(walls.cells.items);
}
