/* From stamps back to what they show. */
#ifndef TSL_SCENE_PICK_H
#define TSL_SCENE_PICK_H

#include <teselo/motion.h>

#include "map/stamp.h"

/* The thing that a stamp of a layer of the map with this number stands for. */
struct teselo_thing tsl_thing_from_stamp(struct teselo_layer *layer, uint32_t map,
                                         const struct tsl_stamp *stamp);

#endif
