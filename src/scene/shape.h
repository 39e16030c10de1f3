/* Which pixels a collision shape covers. */
#ifndef TSL_SCENE_SHAPE_H
#define TSL_SCENE_SHAPE_H

#include <teselo/object.h>

/*
 * Whether a point of its tile lies in a shape. Lines, and shapes with no area, are a little over a
 * pixel thick, so that they leave no gap between the middles of pixels.
 */
bool tsl_shape_holds(const struct teselo_object *shape, struct teselo_vector point);

#endif
