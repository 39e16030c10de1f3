#include "blit/picture.h"

#include "base/geometry.h"
#include "base/surface.h"

static struct tsl_span measure_row(const struct tsl_kernels *kernels, const uint32_t *row,
                                   int32_t width)
{
    struct tsl_span span = { .end = (uint16_t)width };

    while (span.end && !row[span.end - 1])
        span.end--;
    while (span.start < span.end && !row[span.start])
        span.start++;
    span.solid =
        !tsl_class_has_holes(kernels->classify(row + span.start, (size_t)(span.end - span.start)));
    return span;
}

void tsl_picture_measure(const struct tsl_kernels *kernels, struct tsl_picture *picture,
                         struct tsl_span *spans)
{
    struct tsl_box ink = {};

    if (picture->class == TSL_CLASS_OPAQUE)
        ink = tsl_box_at(0, 0, picture->width, picture->height);
    picture->spans = tsl_class_has_holes(picture->class) ? spans : nullptr;
    for (int32_t y = 0; picture->spans && y < picture->height; y++) {
        spans[y] =
            measure_row(kernels, picture->pixels + (ptrdiff_t)y * picture->width, picture->width);
        ink = tsl_box_unite(ink, (struct tsl_box){ spans[y].start, y, spans[y].end, y + 1 });
    }
    picture->ink.x0 = (uint16_t)ink.x0;
    picture->ink.y0 = (uint16_t)ink.y0;
    picture->ink.x1 = (uint16_t)ink.x1;
    picture->ink.y1 = (uint16_t)ink.y1;
}

void tsl_picture_draw(const struct tsl_kernels *kernels, const struct teselo_surface *surface,
                      const struct tsl_picture *picture, int64_t x, int64_t y)
{
    if (x <= -picture->width || y <= -picture->height || picture->class == TSL_CLASS_EMPTY)
        return;

    const struct tsl_box part =
        tsl_box_intersect((struct tsl_box){ 0, picture->ink.y0, picture->width, picture->ink.y1 },
                          tsl_box_at(-x, -y, surface->width, surface->height));

    if (tsl_box_empty(part))
        return;

    uint8_t *target = tsl_surface_at(surface, x + part.x0, y + part.y0);
    const size_t width = (size_t)(part.x1 - part.x0), height = (size_t)(part.y1 - part.y0);

    if (surface->format == TESELO_FORMAT_XRGB8888)
        tsl_picture_paint(kernels, target, surface->pitch, picture, (size_t)part.x0,
                          (size_t)part.y0, width, height);
    else
        kernels->paint_565[picture->class](target, surface->pitch,
                                           picture->pixels + part.y0 * picture->width + part.x0,
                                           (size_t)picture->width, width, height);
}
