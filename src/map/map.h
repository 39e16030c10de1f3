/* A map's storage. */
#ifndef TSL_MAP_MAP_H
#define TSL_MAP_MAP_H

#include <stdatomic.h>
#include <teselo/map.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/changes.h"
#include "tileset/mosaic.h"

/* The first three are enum teselo_flip, shifted. */
constexpr int TSL_CELL_FLIP_SHIFT = 29;

constexpr int TSL_CHUNK_SIDE = 32;

/* Cells in square chunks, which are made when they are first given a tile. */
struct tsl_cells {
    struct tsl_box extent;
    uint32_t **chunks;
    size_t chunk_columns, chunk_count, chunks_made;
    /* Round all that any of the cells draws, from the top left of the cell. */
    struct tsl_box overhang;
    uint16_t slack; /* the most that the stamp of any animated cell needs */
    bool uneven;    /* some cell has drawn in less than the overhang, or more than flipped */
};

constexpr int TSL_OBJECT_BATCH = 32;

struct tsl_objects {
    struct tsl_arena arena;
    const struct teselo_object *items;
    size_t count;
    uint64_t serial;   /* new with each set of objects */
    bool has_drawings; /* some of those that are drawn are text or shapes */
    /* The objects that are drawn, in order, and the box round each batch of them. */
    struct tsl_drawn_object {
        const struct teselo_object *object;
        struct tsl_box box;
        double depth;
    } *drawn;
    size_t drawn_count;
    struct tsl_box *batches;
};

struct teselo_layer {
    struct teselo_map *map;
    uint64_t serial;
    struct teselo_layer_info info;
    struct teselo_layer_style style;
    struct teselo_layer_style shown; /* combined with its groups' */
    uint32_t tint;                   /* the shown tint and opacity, premultiplied */
    struct teselo_point offset;      /* the shown offset, rounded */
    struct tsl_box reach;            /* round all that it draws, before the offset */
    struct tsl_cells cells;
    struct tsl_mosaic image;
    struct tsl_objects objects;
};

struct tsl_map_tileset {
    struct teselo_tileset *tileset;
    uint32_t first;
};

struct teselo_map {
    struct teselo_layout layout;
    struct teselo_point foot; /* tsl_layout_foot() */
    struct teselo_map_info info;
    TSL_ARRAY(struct teselo_layer *) layers;
    TSL_ARRAY(struct tsl_map_tileset) tilesets;
    TSL_ARRAY(const struct tsl_tile *) tiles; /* by cell number; NULL for 0 and in gaps */
    struct tsl_changes changes;               /* in the map's pixels, before parallax */
    struct tsl_arena arena;
    atomic_size_t references;
};

/* NULL if the cell shows nothing. */
static inline const struct tsl_tile *tsl_map_tile(const struct teselo_map *map, uint32_t cell)
{
    const uint32_t number = cell & TESELO_CELL_NUMBER;

    return number < map->tiles.count ? map->tiles.items[number] : nullptr;
}

/* Changes with every edit of any kind. */
static inline uint64_t tsl_map_revision(const struct teselo_map *map)
{
    return map->changes.revision;
}

static inline bool tsl_map_shared(const struct teselo_map *map)
{
    return map->references > 1;
}

/* Whether a layer lies still in the world. Hidden ones count: people keep bare walls in them. */
static inline bool tsl_layer_is_solid(const struct teselo_layer *layer)
{
    return !layer->shown.pin && layer->shown.parallax.x == 1 && layer->shown.parallax.y == 1;
}

/* Rounded down in two steps, as Tiled's painter does. */
static inline uint32_t tsl_opacity_alpha(double opacity)
{
    return (uint32_t)(opacity * 256) * 255 >> 8;
}

/* x and y count from the top left of the extent, and lie within it. */
static inline uint32_t tsl_cells_get(const struct tsl_cells *cells, size_t x, size_t y)
{
    const uint32_t *const chunk =
        cells->chunks[y / TSL_CHUNK_SIDE * cells->chunk_columns + x / TSL_CHUNK_SIDE];

    return chunk ? chunk[y % TSL_CHUNK_SIDE * TSL_CHUNK_SIDE + x % TSL_CHUNK_SIDE] : 0;
}

/* The pixels that a layer may draw in, before parallax; nothing if it is invisible. */
struct tsl_box tsl_layer_reach(const struct teselo_layer *layer);

/* The same for all the layers that are not fixed to the screen. */
struct tsl_box tsl_map_reach(const struct teselo_map *map);

/* Bytes, leaving out the tilesets, which maps share. */
size_t tsl_map_memory(const struct teselo_map *map);

/* The cells that the map's picture shows. */
struct tsl_box tsl_map_cells(const struct teselo_map *map);

enum teselo_status tsl_layer_check_kind(const struct teselo_layer *layer,
                                        enum teselo_layer_kind kind, struct teselo_error *error);

/* Of two objects of a layer, the deeper is drawn later, or if they are level the later one. */
double tsl_object_depth(const struct teselo_layer *layer, const struct teselo_object *object);

/* Notes that what a layer draws in a box, given before its offset, has changed. */
void tsl_layer_changed(struct teselo_layer *layer, struct tsl_box box);

void tsl_layer_destroy(struct teselo_layer *layer);

enum teselo_status tsl_cells_init(struct tsl_cells *cells, struct teselo_rect extent,
                                  struct teselo_error *error);
void tsl_cells_clear(struct tsl_cells *cells);

#endif
