#include "map/map.h"

#include <stdlib.h>

#include "base/object.h"
#include "map/layout.h"
#include "tileset/tileset.h"

enum teselo_status teselo_map_create(struct teselo_map **map, const struct teselo_layout *layout,
                                     struct teselo_error *error)
{
    *map = NULL;
    TSL_TRY(tsl_layout_check(layout, error));
    *map = calloc(1, sizeof(**map));
    if (!*map)
        return tsl_fail_memory(error);
    (*map)->layout = *layout;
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

static struct tsl_box cell_bounds(const struct teselo_map *map)
{
    struct tsl_box cells = { 0 };

    if (!map->info.infinite)
        return tsl_box_at(0, 0, map->layout.columns, map->layout.rows);
    TSL_EACH (layer, &map->layers)
        cells = tsl_box_unite(cells, (*layer)->cells.extent);
    return tsl_box_empty(cells) ? tsl_box_at(0, 0, 1, 1) : cells;
}

struct teselo_rect teselo_map_bounds(const struct teselo_map *map)
{
    const struct tsl_box cells = tsl_layout_pixels(&map->layout, cell_bounds(map));
    struct tsl_box bounds = cells;

    TSL_EACH (entry, &map->layers) {
        const struct teselo_layer *const layer = *entry;
        const struct teselo_vector offset = layer->shown.offset;
        const struct tsl_box box =
            layer->info.kind == TESELO_LAYER_IMAGE
                ? tsl_box_at(0, 0, layer->image.size.width, layer->image.size.height)
                : cells;

        if (layer->info.kind == TESELO_LAYER_GROUP || tsl_box_empty(box))
            continue;
        bounds = tsl_box_unite(bounds, tsl_box_move(box, tsl_floor(offset.x), tsl_floor(offset.y)));
        bounds =
            tsl_box_unite(bounds, tsl_box_move(box, -tsl_floor(-offset.x), -tsl_floor(-offset.y)));
    }
    return tsl_box_to_rect(bounds);
}

struct tsl_box tsl_map_reach(const struct teselo_map *map)
{
    struct tsl_box reach = { 0 };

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
    map->tiles.items[0] = NULL;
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
        return NULL;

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
        return NULL;
    *first = map->tilesets.items[index].first;
    return map->tilesets.items[index].tileset;
}
