/* Checking and addressing a caller's surface. */
#ifndef TSL_BASE_SURFACE_H
#define TSL_BASE_SURFACE_H

#include "base/error.h"

static inline size_t tsl_format_bytes(enum teselo_format format)
{
    return format == TESELO_FORMAT_RGB565 ? 2 : 4;
}

static inline enum teselo_status tsl_surface_check(const struct teselo_surface *surface,
                                                   struct teselo_error *error)
{
    if (!surface->pixels || surface->width < 0 || surface->height < 0 ||
        (unsigned)surface->format > TESELO_FORMAT_RGB565 ||
        surface->pitch < (uint64_t)surface->width * tsl_format_bytes(surface->format))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a surface needs pixels, a known format and a pitch that holds a row");
    return TESELO_OK;
}

static inline uint8_t *tsl_surface_at(const struct teselo_surface *surface, int64_t x, int64_t y)
{
    return (uint8_t *)surface->pixels + (size_t)y * surface->pitch +
           (size_t)x * tsl_format_bytes(surface->format);
}

#endif
