/* The stamps that are in the screen's pixels, and how they differ from the last frame's. */
#ifndef TSL_RENDER_OVERLAY_H
#define TSL_RENDER_OVERLAY_H

#include "render/lens.h"
#include "render/print.h"
#include "render/region.h"

typedef TSL_ARRAY(struct tsl_mark) tsl_marks;

/* A zeroed overlay is empty. */
struct tsl_overlay {
    struct tsl_stamps stamps;
    tsl_marks before, now;
    uint64_t expires;
};

void tsl_overlay_begin(struct tsl_overlay *overlay);

/* Appends a pass's stamps in a box of the surface. False if memory ran out. */
bool tsl_overlay_add(struct tsl_overlay *overlay, struct tsl_draw_list *list, size_t pass,
                     const struct tsl_lens *lens, struct tsl_box box);

/* Adds the parts of the surface in which the overlay has changed. */
void tsl_overlay_end(const struct tsl_overlay *overlay, struct tsl_region *damage);

void tsl_overlay_clear(struct tsl_overlay *overlay);

#endif
