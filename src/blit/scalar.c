/* The reference kernels, in plain C. */
#include <string.h>

#include "base/color.h"
#include "blit/tier.h"

ALWAYS_INLINE void paint_row(enum tsl_class class, uint8_t *target, const uint32_t *source,
                             size_t width)
{
    if (class == TSL_CLASS_OPAQUE) {
        memcpy(target, source, width * sizeof(*source));
        return;
    }
    for (size_t x = 0; x < width; x++, target += sizeof(*source)) {
        uint32_t pixel;

        memcpy(&pixel, target, sizeof(pixel));
        if (class == TSL_CLASS_KEYED)
            pixel = source[x] ? source[x] : pixel;
        else
            pixel = tsl_color_over(source[x], pixel);
        memcpy(target, &pixel, sizeof(pixel));
    }
}

ALWAYS_INLINE void paint_rect_565(enum tsl_class class, uint8_t *target, size_t pitch,
                                  const uint32_t *source, size_t stride, size_t width,
                                  size_t height)
{
    for (size_t y = 0; y < height; y++, target += pitch, source += stride) {
        for (size_t x = 0; x < width; x++) {
            uint16_t pixel;

            memcpy(&pixel, target + x * sizeof(pixel), sizeof(pixel));
            pixel = tsl_color_to_565(class == TSL_CLASS_OPAQUE
                                         ? source[x]
                                         : tsl_color_over(source[x], tsl_color_from_565(pixel)));
            memcpy(target + x * sizeof(pixel), &pixel, sizeof(pixel));
        }
    }
}

static void fill(void *target, uint32_t color, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy((uint8_t *)target + i * sizeof(color), &color, sizeof(color));
}

static void stream(void *target, const void *source, size_t bytes)
{
    memcpy(target, source, bytes);
}

static void fence(void)
{
}

static void pack_565(void *target, const uint32_t *source, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint16_t pixel = tsl_color_to_565(source[i]);

        memcpy((uint8_t *)target + i * sizeof(pixel), &pixel, sizeof(pixel));
    }
}

static void repeat(uint32_t *target, const uint32_t *source, size_t count, size_t times)
{
    for (size_t i = 0; i < count; i++)
        fill(target + i * times, source[i], times);
}

static void halve(uint32_t *target, const uint32_t *upper, const uint32_t *lower, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t square[] = { upper[2 * i], upper[2 * i + 1], lower[2 * i],
                                    lower[2 * i + 1] };
        uint32_t even = 0x020002, odd = 0x020002;

        for (size_t corner = 0; corner < 4; corner++) {
            even += square[corner] & 0xff00ff;
            odd += square[corner] >> 8 & 0xff00ff;
        }
        target[i] = (even >> 2 & 0xff00ff) | (odd << 6 & 0xff00ff00);
    }
}

static void stretch(uint32_t *target, const uint32_t *source, const uint32_t *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t *const pair = source + (samples[i] >> TSL_WEIGHT_BITS);

        target[i] = tsl_color_mix(pair[0], pair[1], samples[i] & TSL_WEIGHT_MASK);
    }
}

static void mix(uint32_t *target, const uint32_t *a, const uint32_t *b, uint32_t weight,
                size_t count)
{
    for (size_t i = 0; i < count; i++)
        target[i] = tsl_color_mix(a[i], b[i], weight);
}

static void tint(uint32_t *pixels, uint32_t color, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pixels[i] = tsl_color_tint(pixels[i], color);
}

static enum tsl_class classify(const uint32_t *pixels, size_t count)
{
    uint32_t all = TSL_WHITE, any = 0;
    bool partial = false;

    for (size_t i = 0; i < count; i++) {
        all &= pixels[i];
        any |= pixels[i];
        partial |= pixels[i] && pixels[i] < TSL_OPAQUE;
    }
    return tsl_class_from_bits(all, any, partial);
}

DEFINE_TIER(scalar);
