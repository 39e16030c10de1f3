/* Colour arithmetic. Every product is rounded once, to nearest, here and in each kernel. */
#ifndef TSL_BASE_COLOR_H
#define TSL_BASE_COLOR_H

#include <stdint.h>

constexpr uint32_t TSL_OPAQUE = 0xff000000;
constexpr uint32_t TSL_WHITE = 0xffffffff;

/* a * b / 255 */
static inline uint32_t tsl_multiply(uint32_t a, uint32_t b)
{
    const uint32_t product = a * b + 128;

    return (product + (product >> 8)) >> 8;
}

/* Each channel times factor / 255, two channels at a time. */
static inline uint32_t tsl_color_scale(uint32_t color, uint32_t factor)
{
    const uint32_t even = (color & 0xff00ff) * factor + 0x800080;
    const uint32_t odd = (color >> 8 & 0xff00ff) * factor + 0x800080;

    return ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00);
}

/* Each channel times the same channel of tint / 255. */
static inline uint32_t tsl_color_tint(uint32_t color, uint32_t tint)
{
    uint32_t result = 0;

    for (unsigned shift = 0; shift < 32; shift += 8)
        result |= tsl_multiply(color >> shift & 0xff, tint >> shift & 0xff) << shift;
    return result;
}

static inline uint32_t tsl_color_premultiply(uint32_t straight)
{
    return tsl_color_scale(straight | TSL_OPAQUE, straight >> 24);
}

/* Both are premultiplied. */
static inline uint32_t tsl_color_over(uint32_t above, uint32_t below)
{
    return above + tsl_color_scale(below, 255 - (above >> 24));
}

constexpr int TSL_WEIGHT_BITS = 8;
constexpr int TSL_WEIGHT_ONE = 1 << TSL_WEIGHT_BITS;
constexpr int TSL_WEIGHT_MASK = TSL_WEIGHT_ONE - 1;

/* From a at weight 0 to b at TSL_WEIGHT_ONE. */
static inline uint32_t tsl_color_mix(uint32_t a, uint32_t b, uint32_t weight)
{
    const uint32_t rest = TSL_WEIGHT_ONE - weight;
    const uint32_t even = (a & 0xff00ff) * rest + (b & 0xff00ff) * weight + 0x800080;
    const uint32_t odd = (a >> 8 & 0xff00ff) * rest + (b >> 8 & 0xff00ff) * weight + 0x800080;

    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

static inline uint16_t tsl_color_to_565(uint32_t color)
{
    return (uint16_t)((color >> 8 & 0xf800) | (color >> 5 & 0x07e0) | (color >> 3 & 0x001f));
}

/* Repeats each channel's top bits, so that white stays white. */
static inline uint32_t tsl_color_from_565(uint32_t pixel)
{
    const uint32_t red_blue = (pixel & 0xf800) << 8 | (pixel & 0x001f) << 3;
    const uint32_t green = (pixel & 0x07e0) << 5;

    return TSL_OPAQUE | red_blue | (red_blue >> 5 & 0x070007) | green | (green >> 6 & 0x0300);
}

#endif
