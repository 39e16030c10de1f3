/* A text or a shape, made ready to be painted at any zoom. */
#ifndef TSL_TEXT_DRAWING_H
#define TSL_TEXT_DRAWING_H

#include "text/lettering.h"

/* It refers to its object, and so cannot be used once that is gone. */
struct tsl_drawing {
    const struct teselo_object *object;
    uint64_t serial;
    struct tsl_placing placing; /* in its map */
    struct tsl_bounds bounds;   /* before placing */
    struct tsl_lettering lettering;
};

/* Working memory for the outline of one drawing at one zoom. A zeroed one is empty. */
struct tsl_outline {
    uint64_t serial;
    double zoom;
    TSL_ARRAY(struct teselo_vector) points;
};

/* Clear the drawing afterwards, even after a failure. */
enum teselo_status tsl_drawing_init(struct tsl_drawing *drawing, const struct teselo_object *object,
                                    struct teselo_fonts *fonts, const char *language,
                                    struct teselo_error *error);

void tsl_drawing_clear(struct tsl_drawing *drawing);

/* The pixels of the magnified map that it may paint. */
struct tsl_box tsl_drawing_box(const struct tsl_drawing *drawing, double zoom);

/*
 * Paints a box of the magnified map. Where all of it has one colour, the canvas may come back as
 * a single pixel. False if memory ran out.
 */
bool tsl_drawing_paint(const struct tsl_drawing *drawing, double zoom, struct tsl_box box,
                       struct tsl_outline *outline, struct tsl_canvas *canvas);

/* The alpha that a pixel has once the faintest of the drawing's colours covers half of it. */
uint32_t tsl_drawing_half_alpha(const struct tsl_drawing *drawing);

#endif
