/* What is in the way of a body that takes a step of one pixel. */
#ifndef TSL_SCENE_BARRIER_H
#define TSL_SCENE_BARRIER_H

#include <teselo/motion.h>

#include "map/stamp.h"

/* A tile with collision shapes, as it is laid in the world. */
struct tsl_shaped_tile {
    const struct teselo_tile_info *info;
    struct tsl_box box;
    struct tsl_affine to_tile; /* from the box's own pixels */
    struct teselo_contact contact;
};

/* Begin with the world and the rules and zeros, and end with tsl_barriers_clear(). */
struct tsl_barriers {
    struct teselo_world *world;
    struct teselo_move_rules rules;
    struct tsl_box surveyed; /* every shaped tile that meets this is listed */
    TSL_ARRAY(struct tsl_shaped_tile) shaped;
};

/*
 * Finds what keeps a body that covers these pixels from pushing one side out by a pixel. Sets
 * *blocked, and *contact if it is.
 */
enum teselo_status tsl_barriers_probe(struct tsl_barriers *barriers, struct tsl_box body,
                                      enum teselo_side side, bool *blocked,
                                      struct teselo_contact *contact, struct teselo_error *error);

void tsl_barriers_clear(struct tsl_barriers *barriers);

#endif
