/* A tier's vectors, as GCC vector types. The tier defines `native` first. */
#ifndef TSL_BLIT_LANES_H
#define TSL_BLIT_LANES_H

#include <string.h>

#include "base/color.h"
#include "blit/kernels.h"

typedef uint32_t pixels [[gnu::vector_size(sizeof(native))]];
typedef int32_t signed_pixels [[gnu::vector_size(sizeof(native))]];
typedef uint16_t words [[gnu::vector_size(sizeof(native))]];
typedef uint16_t narrow_pixels [[gnu::vector_size(sizeof(native) / 2)]];

#define LANES (sizeof(pixels) / sizeof(uint32_t))

struct pair {
    pixels left, right;
};

ALWAYS_INLINE pixels load(const void *source)
{
    pixels value;

    memcpy(&value, source, sizeof(value));
    return value;
}

ALWAYS_INLINE void store(void *target, pixels value)
{
    memcpy(target, &value, sizeof(value));
}

ALWAYS_INLINE const uint32_t *pixel_at(const uint32_t *source, uint32_t sample)
{
    return source + (sample >> TSL_WEIGHT_BITS);
}

#endif
