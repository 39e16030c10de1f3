#include "map/map.h"

#include <stdlib.h>

#include "base/object.h"
#include "map/layout.h"
#include "tileset/tileset.h"

enum teselo_status teselo_map_create(struct teselo_map **map, const struct teselo_layout *layout,
                                     struct teselo_error *error)
{
    *map = nullptr;
    TSL_TRY(tsl_layout_check(layout, error));
    *map = calloc(1, sizeof(**map));
    if (!*map)
        return tsl_fail_memory(error);
    (*map)->layout = *layout;
    (*map)->foot = tsl_layout_foot(layout);
    atomic_init(&(*map)->references, 1);
    return TESELO_OK;
}

struct teselo_map *teselo_map_ref(struct teselo_map *map)
{
    atomic_fetch_add(&map->references, 1);
    return map;
}

void teselo_map_destroy(struct teselo_map *map)
{
    if (!map || atomic_fetch_sub(&map->references, 1) > 1)
        return;
    TSL_EACH (layer, &map->layers)
        tsl_layer_destroy(*layer);
    TSL_EACH (used, &map->tilesets)
        teselo_tileset_destroy(used->tileset);
    free(map->layers.items);
    free(map->tilesets.items);
    free(map->tiles.items);
    tsl_arena_clear(&map->arena);
    free(map);
}

const struct teselo_layout *teselo_map_layout(const struct teselo_map *map)
{
    return &map->layout;
}

struct tsl_box tsl_map_cells(const struct teselo_map *map)
{
    struct tsl_box cells = {};

    if (!map->info.infinite)
        return tsl_box_at(0, 0, map->layout.columns, map->layout.rows);
    TSL_EACH (layer, &map->layers)
        if ((*layer)->cells.chunks_made)
            cells = tsl_box_unite(cells, (*layer)->cells.extent);
    return tsl_box_empty(cells) ? tsl_box_at(0, 0, 1, 1) : cells;
}

/* Widens a box, whether or not it is empty, to hold another at an offset between pixels. */
static void widen(struct tsl_box *box, struct tsl_box part, struct teselo_vector offset,
                  bool across, bool down)
{
    if (across) {
        box->x0 = tsl_min(box->x0, part.x0 + tsl_floor(offset.x));
        box->x1 = tsl_max(box->x1, part.x1 - tsl_floor(-offset.x));
    }
    if (down) {
        box->y0 = tsl_min(box->y0, part.y0 + tsl_floor(offset.y));
        box->y1 = tsl_max(box->y1, part.y1 - tsl_floor(-offset.y));
    }
}

/* Tiled takes in the images, and then adds the tile layers' offsets as margins, hidden or not. */
struct teselo_rect teselo_map_bounds(const struct teselo_map *map)
{
    struct tsl_box bounds = tsl_layout_pixels(&map->layout, tsl_map_cells(map)), margins = {};

    TSL_EACH (entry, &map->layers) {
        const struct teselo_layer *const layer = *entry;

        if (layer->info.kind == TESELO_LAYER_TILES)
            widen(&margins, (struct tsl_box){}, layer->shown.offset, true, true);
        else if (layer->info.kind == TESELO_LAYER_IMAGE)
            widen(&bounds, tsl_box_at(0, 0, layer->image.size.width, layer->image.size.height),
                  layer->shown.offset, !layer->info.repeat_x, !layer->info.repeat_y);
    }
    return tsl_box_to_rect((struct tsl_box){ bounds.x0 + margins.x0, bounds.y0 + margins.y0,
                                             bounds.x1 + margins.x1, bounds.y1 + margins.y1 });
}

struct tsl_box tsl_map_reach(const struct teselo_map *map)
{
    struct tsl_box reach = {};

    TSL_EACH (layer, &map->layers)
        if (!(*layer)->shown.pin)
            reach = tsl_box_unite(reach, tsl_layer_reach(*layer));
    return reach;
}

size_t tsl_map_memory(const struct teselo_map *map)
{
    size_t bytes = sizeof(*map) + map->arena.size + map->tiles.capacity * sizeof(void *);

    TSL_EACH (entry, &map->layers) {
        const struct teselo_layer *const layer = *entry;

        bytes += sizeof(*layer) + layer->cells.chunk_count * sizeof(void *) +
                 layer->cells.chunks_made * TSL_CHUNK_SIDE * TSL_CHUNK_SIDE * sizeof(uint32_t) +
                 tsl_mosaic_memory(&layer->image) + layer->objects.arena.size;
    }
    return bytes;
}

const struct teselo_map_info *teselo_map_info(const struct teselo_map *map)
{
    return &map->info;
}

enum teselo_status teselo_map_set_info(struct teselo_map *map, const struct teselo_map_info *info,
                                       struct teselo_error *error)
{
    struct teselo_map_info copy = *info;

    if (!tsl_vector_within(info->parallax_origin, INT32_MAX))
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "the parallax origin is out of range");
    map->arena.failed = false;
    /* A caller that only changes the background must not make the arena grow. */
    if (info->properties.items != map->info.properties.items ||
        info->properties.class_name != map->info.properties.class_name)
        copy.properties = tsl_properties_copy(&map->arena, &info->properties);
    if (map->arena.failed)
        return tsl_fail_memory(error);
    map->info = copy;
    tsl_changes_add(&map->changes, TSL_EVERYWHERE);
    return TESELO_OK;
}

enum teselo_status teselo_map_add_tileset(struct teselo_map *map, struct teselo_tileset *tileset,
                                          uint32_t *first, struct teselo_error *error)
{
    const size_t start = map->tiles.count ? map->tiles.count : 1;
    const size_t total = start + tileset->tiles.count;

    if (total > TESELO_CELL_NUMBER)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "a map is past the limit of %u tiles",
                        TESELO_CELL_NUMBER);
    if (!TSL_RESERVE(&map->tiles, total) ||
        !TSL_PUSH(&map->tilesets, (struct tsl_map_tileset){ tileset, (uint32_t)start }))
        return tsl_fail_memory(error);
    tsl_tileset_use(tileset);
    map->tiles.items[0] = nullptr;
    for (size_t i = start; i < total; i++)
        map->tiles.items[i] = tileset->tiles.items[i - start];
    map->tiles.count = total;
    if (first)
        *first = (uint32_t)start;
    return TESELO_OK;
}

struct teselo_tileset *teselo_map_cell_tile(const struct teselo_map *map, uint32_t cell,
                                            uint32_t *tile)
{
    const uint32_t number = cell & TESELO_CELL_NUMBER;

    if (!tsl_map_tile(map, cell))
        return nullptr;

    const struct tsl_map_tileset *used = &map->tilesets.items[map->tilesets.count - 1];

    while (used->first > number)
        used--;
    *tile = number - used->first;
    return used->tileset;
}

struct teselo_tileset *teselo_map_tileset(const struct teselo_map *map, size_t index,
                                          uint32_t *first)
{
    if (index >= map->tilesets.count)
        return nullptr;
    *first = map->tilesets.items[index].first;
    return map->tilesets.items[index].tileset;
}
