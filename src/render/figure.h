/* Figures: pictures that are ready to be painted as they are. */
#ifndef TSL_RENDER_FIGURE_H
#define TSL_RENDER_FIGURE_H

#include "base/array.h"
#include "base/geometry.h"
#include "blit/modes.h"
#include "blit/picture.h"

struct tsl_figure {
    const struct tsl_picture *picture;
    int32_t x, y;           /* of the picture's top left */
    int32_t x0, y0, x1, y1; /* the part that is to be painted */
    enum teselo_blend blend;
};

typedef TSL_ARRAY(struct tsl_figure) tsl_figures;

/* Rows of pixels that stand for part of some larger picture. */
struct tsl_strip {
    uint32_t *pixels; /* that of (x, y0) */
    size_t stride;
    int32_t x, y0, y1;
};

/* The figure must lie within the strip's columns. */
static inline void tsl_figure_paint(const struct tsl_kernels *kernels,
                                    const struct tsl_figure *figure, const struct tsl_strip *strip)
{
    const int32_t y0 = figure->y0 > strip->y0 ? figure->y0 : strip->y0;
    const int32_t y1 = figure->y1 < strip->y1 ? figure->y1 : strip->y1;

    if (y0 >= y1)
        return;

    const struct tsl_picture *const picture = figure->picture;
    uint32_t *const target =
        strip->pixels + (size_t)(y0 - strip->y0) * strip->stride + (figure->x0 - strip->x);
    const size_t left = (size_t)(figure->x0 - figure->x), top = (size_t)(y0 - figure->y);
    const size_t width = (size_t)(figure->x1 - figure->x0), height = (size_t)(y1 - y0);

    if (figure->blend == TESELO_BLEND_NORMAL) {
        tsl_picture_paint(kernels, target, strip->stride * sizeof(*target), picture, left, top,
                          width, height);
        return;
    }
    for (size_t row = 0; row < height; row++)
        tsl_blend_row(figure->blend, target + row * strip->stride,
                      picture->pixels + (top + row) * (size_t)picture->width + left, width);
}

/* Appends what lies within clip of a picture at (x, y). False if memory ran out. */
static inline bool tsl_figures_add(tsl_figures *figures, const struct tsl_picture *picture,
                                   struct teselo_point at, struct tsl_box clip,
                                   enum teselo_blend blend)
{
    /* Margins at the sides are painted: whole rows are a better fit for the vectors. */
    const struct tsl_box box =
        tsl_box_intersect((struct tsl_box){ at.x, at.y + picture->ink.y0, at.x + picture->width,
                                            at.y + picture->ink.y1 },
                          clip);

    return tsl_box_empty(box) ||
           TSL_PUSH(figures, (struct tsl_figure){ picture, (int32_t)at.x, (int32_t)at.y,
                                                  (int32_t)box.x0, (int32_t)box.y0, (int32_t)box.x1,
                                                  (int32_t)box.y1, blend });
}

#endif
