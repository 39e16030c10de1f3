/* From stamps in the world's pixels to stamps in the screen's. */
#ifndef TSL_SCENE_MAGNIFY_H
#define TSL_SCENE_MAGNIFY_H

#include "scene/draw-list.h"

/* A pass's pixel p is at (p - fraction) * zoom on the screen. */
struct tsl_magnifier {
    double zoom;
    struct teselo_vector fraction;
};

struct tsl_magnifier tsl_magnifier_of(const struct tsl_draw_list *list,
                                      const struct tsl_pass *pass);

/* The point of the pass that is in the middle of a pixel of the screen. */
static inline struct teselo_vector tsl_magnifier_undo(struct tsl_magnifier magnifier,
                                                      struct teselo_point pixel)
{
    return (struct teselo_vector){ ((double)pixel.x + 0.5) / magnifier.zoom + magnifier.fraction.x,
                                   ((double)pixel.y + 0.5) / magnifier.zoom +
                                       magnifier.fraction.y };
}

/* All the pixels of the pass that may have a share in a box of the screen. */
struct tsl_box tsl_magnifier_source(struct tsl_magnifier magnifier, struct tsl_box box);

/*
 * Appends what list->unscaled comes to in a box of the screen: tiles are scaled and sketches are
 * drawn. False if memory ran out.
 */
bool tsl_magnify(struct tsl_draw_list *list, struct tsl_magnifier magnifier, struct tsl_box box,
                 struct tsl_stamps *out);

#endif
