/* Pixels with what the kernels need to skip their transparent parts. */
#ifndef TSL_BLIT_PICTURE_H
#define TSL_BLIT_PICTURE_H

#include "blit/kernels.h"

struct tsl_picture {
    const uint32_t *pixels;       /* rows without padding */
    const struct tsl_span *spans; /* for each row; only if keyed or translucent */
    int32_t width, height;
    struct {
        uint16_t x0, y0, x1, y1;
    } ink; /* round all that is not transparent */
    enum tsl_class class;
};

static inline bool tsl_class_has_holes(enum tsl_class class)
{
    return class == TSL_CLASS_KEYED || class == TSL_CLASS_TRANSLUCENT;
}

/* Finds the ink of a picture whose class is known. spans is for its rows, if it has holes. */
void tsl_picture_measure(const struct tsl_kernels *kernels, struct tsl_picture *picture,
                         struct tsl_span *spans);

/* Below this width, a row is painted faster whole than its span can be looked at. */
constexpr int TSL_SPAN_WIDTH = 65;

/* Paints the part of a picture with its top left at (x, y). target is where that pixel goes. */
static inline void tsl_picture_paint(const struct tsl_kernels *kernels, void *target, size_t pitch,
                                     const struct tsl_picture *picture, size_t x, size_t y,
                                     size_t width, size_t height)
{
    const size_t stride = (size_t)picture->width;
    const uint32_t *const source = picture->pixels + y * stride + x;

    if (width >= TSL_SPAN_WIDTH && picture->spans)
        kernels->paint_spans[picture->class](target, pitch, source, stride, width, height,
                                             picture->spans + y, x);
    else
        kernels->paint[picture->class](target, pitch, source, stride, width, height);
}

/* Draws a picture on a surface of any format, clipped. */
void tsl_picture_draw(const struct tsl_kernels *kernels, const struct teselo_surface *surface,
                      const struct tsl_picture *picture, int64_t x, int64_t y);

#endif
