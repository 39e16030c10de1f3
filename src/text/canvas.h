/* A small picture that is painted one colour at a time: first its coverage, then the colour. */
#ifndef TSL_TEXT_CANVAS_H
#define TSL_TEXT_CANVAS_H

#include "base/shape.h"

constexpr int TSL_CANVAS_SIDE = 128;

/* The pixel (x, y) spans from (x, y) to (x + 1, y + 1). A closed path ends on its first point. */
struct tsl_path {
    const struct teselo_vector *points;
    size_t count;
};

/* The arrays hold rows of the box's width. */
struct tsl_canvas {
    struct tsl_box box;
    int32_t width, height;
    uint32_t pixels[TSL_CANVAS_SIDE * TSL_CANVAS_SIDE];
    uint8_t coverage[TSL_CANVAS_SIDE * TSL_CANVAS_SIDE];
    float work[TSL_CANVAS_SIDE * TSL_CANVAS_SIDE];
};

/* Makes the canvas a transparent picture of a box of up to TSL_CANVAS_SIDE pixels a side. */
void tsl_canvas_begin(struct tsl_canvas *canvas, struct tsl_box box);

/* Covers the inside of a closed path, by the even-odd rule. */
void tsl_canvas_fill(struct tsl_canvas *canvas, struct tsl_path path);

/* Covers all that lies within half a width of a path. */
void tsl_canvas_stroke(struct tsl_canvas *canvas, struct tsl_path path, double width);

/* Paints what is covered with a premultiplied colour, and forgets the coverage. */
void tsl_canvas_paint(struct tsl_canvas *canvas, uint32_t color);

/* False only if no part of a path comes this near to a box. */
bool tsl_path_nears(struct tsl_path path, double reach, struct tsl_box box);

static inline void tsl_canvas_cover(struct tsl_canvas *canvas, size_t index, unsigned amount)
{
    canvas->coverage[index] = (uint8_t)tsl_min(canvas->coverage[index] + amount, 255);
}

#endif
