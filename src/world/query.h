/* What drawing needs to know of a world. */
#ifndef TSL_WORLD_QUERY_H
#define TSL_WORLD_QUERY_H

#include <teselo/sprite.h>

#include "base/array.h"
#include "base/changes.h"

/* A map that is in memory, and the world's pixel at which the map's (0, 0) lies. */
struct tsl_placement {
    struct teselo_map *map;
    uint32_t number;
    struct teselo_point origin;
};

typedef TSL_ARRAY(struct tsl_placement) tsl_placements;
typedef TSL_ARRAY(struct teselo_point) tsl_points;
typedef TSL_ARRAY(struct teselo_sprite *) tsl_sprites;

/*
 * Replaces `out` with the maps that may draw inside box, once for each time round the world, in
 * drawing order. The only map of a world is always among them. Without a worker thread it waits
 * for the maps; with one it waits only after a jump, and else leaves out those that have not
 * arrived. They stay in memory until the next call for any world of the scene. Once they are there
 * it allocates nothing. `out` stands for the view: what it asked for last tells where it is going.
 */
enum teselo_status tsl_world_place_maps(struct teselo_world *world, struct tsl_box box,
                                        tsl_placements *out, struct teselo_error *error);

/*
 * Replaces `out` with the offsets of the world's repeats whose cells may meet box. A world that
 * does not wrap has the one offset (0, 0), wherever box is. False if memory ran out.
 */
bool tsl_world_laps(const struct teselo_world *world, struct tsl_box box, tsl_points *out);

/* The layout of all the world's cells taken as one map, or NULL for maps placed freely. */
const struct teselo_layout *tsl_world_layout(const struct teselo_world *world);

/* A layer of a grid's maps that has parallax, and so is seen from elsewhere than where it lies. */
struct tsl_distant_layer {
    size_t index;
    struct teselo_vector factor, origin;
};

constexpr int TSL_MOST_DISTANT_LAYERS = 24;

/* Those of the maps that have been loaded so far; NULL past the last. */
const struct tsl_distant_layer *tsl_world_distant_layer(const struct teselo_world *world, size_t n);

/* May be NULL. */
struct teselo_map *tsl_world_backdrop(const struct teselo_world *world);

/* Opaque, and the same whichever maps are in memory. Ask after tsl_world_place_maps(). */
uint32_t tsl_world_background(const struct teselo_world *world);

/* A world's sprites, which src/world/sprite.c keeps. */
struct tsl_cast {
    tsl_sprites sprites;
    size_t pinned;               /* how many are fixed to the screen */
    uint64_t made;               /* how many there have been */
    int64_t reach;               /* no picture lies further than this from its sprite's position */
    struct tsl_changes *changes; /* in the first lap; NULL until there is a sprite */
};

struct tsl_cast *tsl_world_cast(struct teselo_world *world);

/* The same pixel in the first lap of the world. */
struct teselo_point tsl_world_wrap(const struct teselo_world *world, struct teselo_point pixel);

#endif
