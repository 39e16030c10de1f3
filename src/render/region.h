/* A few boxes that do not overlap and cover at least all that was added. */
#ifndef TSL_RENDER_REGION_H
#define TSL_RENDER_REGION_H

#include "base/geometry.h"

/* A zeroed region is empty. */
struct tsl_region {
    size_t count;
    struct tsl_box boxes[TESELO_MAX_DAMAGE];
};

/* The box must be small enough for its area to be worked out. */
void tsl_region_add(struct tsl_region *region, struct tsl_box box);

void tsl_region_add_all(struct tsl_region *region, const struct tsl_region *more);

/* Adds the parts of box that lie outside hole. */
void tsl_region_add_outside(struct tsl_region *region, struct tsl_box box, struct tsl_box hole);

static inline void tsl_region_set(struct tsl_region *region, struct tsl_box box)
{
    region->count = !tsl_box_empty(box);
    region->boxes[0] = box;
}

#endif
