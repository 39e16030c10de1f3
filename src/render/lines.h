/* Working rows of pixels, aligned and with room to spare on both sides. */
#ifndef TSL_RENDER_LINES_H
#define TSL_RENDER_LINES_H

#include <stdlib.h>

#include "base/array.h"
#include "render/plane.h"

constexpr int TSL_LINE_PIXELS = TSL_CACHE_LINE / sizeof(uint32_t);
constexpr int TSL_LINE_MARGIN = TSL_MAX_BLOCK + TSL_LINE_PIXELS;

/* A zeroed set of lines is empty. */
struct tsl_lines {
    uint32_t *memory;
    size_t capacity, stride;
};

/* False if memory ran out. */
static inline bool tsl_lines_reserve(struct tsl_lines *lines, size_t width, size_t count)
{
    /* An odd number of cache lines, so that a column does not fall in one set of the cache. */
    lines->stride =
        tsl_round_up(width + 2 * (size_t)TSL_LINE_MARGIN, TSL_LINE_PIXELS) | TSL_LINE_PIXELS;
    if (lines->stride * count > lines->capacity) {
        free(lines->memory);
        lines->memory = aligned_alloc(TSL_CACHE_LINE, lines->stride * count * sizeof(uint32_t));
        lines->capacity = lines->memory ? lines->stride * count : 0;
    }
    return lines->memory;
}

static inline uint32_t *tsl_lines_at(const struct tsl_lines *lines, size_t index)
{
    return lines->memory + index * lines->stride + TSL_LINE_MARGIN;
}

#endif
