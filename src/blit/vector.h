/*
 * The kernels of every vector tier, written once in terms of lanes.h and of what the tier defines:
 *
 *   NARROWER                        the tier for what is too short for a vector
 *   multiply(a, b)                  a * b / 255 for each byte
 *   scale_by_inverse_alpha(a, b)    a * (255 - b's alpha) / 255
 *   select_keyed(above, below)      above where it is opaque, else below
 *   narrow_565(low, high)           both vectors' pixels, packed
 *   double_low(v), double_high(v)   each pixel of one half twice
 *   deal(a, b)                      the even and the odd pixels of both
 *   pairs_at(source, samples)       the pixel at each sample, and the one after it
 *   stream_store(target, v), fence()
 *
 * A tier with masked loads and stores adds MASKED, load_part(), store_part() and store_keyed().
 */
#ifndef TSL_BLIT_VECTOR_H
#define TSL_BLIT_VECTOR_H

#include "blit/lanes.h"
#include "blit/tier.h"

ALWAYS_INLINE pixels combine(enum tsl_class class, pixels above, pixels below)
{
    if (class == TSL_CLASS_OPAQUE)
        return above;
    if (class == TSL_CLASS_KEYED)
        return select_keyed(above, below);
    return above + scale_by_inverse_alpha(below, above);
}

#ifdef MASKED
ALWAYS_INLINE void paint_row(enum tsl_class class, uint8_t *target, const uint32_t *source,
                             size_t width)
{
    size_t x = 0;

#pragma GCC unroll 4
    for (; x + LANES <= width; x += LANES, target += sizeof(pixels)) {
        if (class == TSL_CLASS_KEYED)
            store_keyed(target, load(source + x));
        else
            store(target, combine(class, load(source + x), load(target)));
    }
    if (x == width)
        return;

    const pixels above = load_part(source + x, width - x);

    if (class == TSL_CLASS_KEYED)
        store_keyed(target, above);
    else
        store_part(target, combine(class, above, load_part(target, width - x)), width - x);
}
#else
ALWAYS_INLINE void paint_row(enum tsl_class class, uint8_t *target, const uint32_t *source,
                             size_t width)
{
    if (width < LANES) {
        NARROWER.paint[class](target, 0, source, 0, width, 1);
        return;
    }

    /* The last vector overlaps the one before, so it is worked out before that is stored. */
    const size_t last = width - LANES;
    uint8_t *const last_target = target + last * sizeof(*source);
    const pixels tail = combine(class, load(source + last), load(last_target));

#pragma GCC unroll 16
    for (size_t x = 0; x < last; x += LANES, target += sizeof(pixels))
        store(target, combine(class, load(source + x), load(target)));
    store(last_target, tail);
}
#endif

ALWAYS_INLINE narrow_pixels half_of(pixels value, size_t which)
{
    narrow_pixels half;

    memcpy(&half, (const uint8_t *)&value + which * sizeof(half), sizeof(half));
    return half;
}

ALWAYS_INLINE pixels widen_565(narrow_pixels narrow)
{
    const pixels value = __builtin_convertvector(narrow, pixels);
    const pixels red_blue = (value & 0xf800) << 8 | (value & 0x001f) << 3;
    const pixels green = (value & 0x07e0) << 5;

    return red_blue | (red_blue >> 5 & 0x070007) | green | (green >> 6 & 0x0300);
}

ALWAYS_INLINE narrow_pixels combine_565(enum tsl_class class, pixels above, const uint8_t *target)
{
    narrow_pixels below;

    memcpy(&below, target, sizeof(below));
    if (class == TSL_CLASS_TRANSLUCENT)
        above = combine(class, above, widen_565(below));

    const pixels packed =
        narrow_565(above, class == TSL_CLASS_KEYED ? (pixels)(above == 0) : above);

    return class == TSL_CLASS_KEYED ? half_of(packed, 0) | (below & half_of(packed, 1))
                                    : half_of(packed, 0);
}

ALWAYS_INLINE void paint_rect_565(enum tsl_class class, uint8_t *target, size_t pitch,
                                  const uint32_t *source, size_t stride, size_t width,
                                  size_t height)
{
    if (width < LANES) {
        NARROWER.paint_565[class](target, pitch, source, stride, width, height);
        return;
    }
    for (size_t y = 0, last = width - LANES; y < height; y++, target += pitch, source += stride) {
        const narrow_pixels tail =
            combine_565(class, load(source + last), target + last * sizeof(uint16_t));

        for (size_t x = 0; x < last; x += LANES) {
            const narrow_pixels value =
                combine_565(class, load(source + x), target + x * sizeof(uint16_t));

            memcpy(target + x * sizeof(uint16_t), &value, sizeof(value));
        }
        memcpy(target + last * sizeof(uint16_t), &tail, sizeof(tail));
    }
}

static void fill(void *target, uint32_t color, size_t count)
{
    uint8_t *next = target;

    for (; count >= LANES; count -= LANES, next += sizeof(pixels))
        store(next, (pixels){} + color);
    if (count)
        NARROWER.fill(next, color, count);
}

static void stream(void *target, const void *source, size_t bytes)
{
    const size_t head = -(uintptr_t)target % TSL_CACHE_LINE;
    const uint8_t *const from = source;
    uint8_t *const to = target;
    size_t done = head < bytes ? head : bytes;

    if (done)
        memcpy(to, from, done);
    for (; done + TSL_CACHE_LINE <= bytes; done += TSL_CACHE_LINE)
#pragma GCC unroll 4
        for (size_t i = 0; i < TSL_CACHE_LINE; i += sizeof(pixels))
            stream_store(to + done + i, load(from + done + i));
    if (done < bytes)
        memcpy(to + done, from + done, bytes - done);
}

static void pack_565(void *target, const uint32_t *source, size_t count)
{
    uint8_t *next = target;

    for (; count >= 2 * LANES; count -= 2 * LANES, source += 2 * LANES, next += sizeof(pixels))
        store(next, narrow_565(load(source), load(source + LANES)));
    if (count)
        NARROWER.pack_565(next, source, count);
}

static void repeat(uint32_t *target, const uint32_t *source, size_t count, size_t times)
{
    size_t i = 0;

    if (times == 2) {
        for (; i + LANES <= count; i += LANES) {
            store(target + 2 * i, double_low(load(source + i)));
            store(target + 2 * i + LANES, double_high(load(source + i)));
        }
    }
    /* Each pixel's stores run on into the next one's place, which then overwrites them. */
    if (2 * times > LANES && count > 2) {
        const size_t last = count - 2;

        if (times <= LANES)
#pragma GCC unroll 4
            for (; i < last; i++)
                store(target + i * times, (pixels){} + source[i]);
        for (; i < last; i++)
            for (size_t x = 0; x < times; x += LANES)
                store(target + i * times + x, (pixels){} + source[i]);
    }
    NARROWER.repeat(target + i * times, source + i, count - i, times);
}

ALWAYS_INLINE pixels average(struct pair upper, struct pair lower)
{
    const words a = (words)upper.left, b = (words)upper.right;
    const words c = (words)lower.left, d = (words)lower.right;
    const words even = (a & 0xff) + (b & 0xff) + (c & 0xff) + (d & 0xff) + 2;
    const words odd = (a >> 8) + (b >> 8) + (c >> 8) + (d >> 8) + 2;

    return (pixels)(even >> 2 | (odd << 6 & 0xff00));
}

static void halve(uint32_t *target, const uint32_t *upper, const uint32_t *lower, size_t count)
{
    for (; count >= LANES; count -= LANES, target += LANES, upper += 2 * LANES, lower += 2 * LANES)
        store(target, average(deal(load(upper), load(upper + LANES)),
                              deal(load(lower), load(lower + LANES))));
    if (count)
        NARROWER.halve(target, upper, lower, count);
}

/* a * 256 + (b - a) * weight, which fits 16 bits even where its parts do not. */
ALWAYS_INLINE pixels mix_pair(struct pair pair, words weight)
{
    const words a = (words)pair.left, b = (words)pair.right;
    const words even = (a << 8 | 128) + ((b & 0xff) - (a & 0xff)) * weight;
    const words odd = ((a & 0xff00) | 128) + ((b >> 8) - (a >> 8)) * weight;

    return (pixels)(even >> 8 | (odd & 0xff00));
}

static void stretch(uint32_t *target, const uint32_t *source, const uint32_t *samples, size_t count)
{
    for (size_t i = 0; i < count; i += LANES) {
        const pixels weight = load(samples + i) & TSL_WEIGHT_MASK;

        store(target + i, mix_pair(pairs_at(source, samples + i), (words)(weight | weight << 16)));
    }
}

static void mix(uint32_t *target, const uint32_t *a, const uint32_t *b, uint32_t weight,
                size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        store(target + i,
              mix_pair((struct pair){ load(a + i), load(b + i) }, (words){} + (uint16_t)weight));
}

static void tint(uint32_t *row, uint32_t color, size_t count)
{
    for (; count >= LANES; count -= LANES, row += LANES)
        store(row, multiply(load(row), (pixels){} + color));
    if (count)
        NARROWER.tint(row, color, count);
}

static enum tsl_class classify(const uint32_t *row, size_t count)
{
    if (count < LANES)
        return NARROWER.classify(row, count);

    pixels all = ~(pixels){}, any = {}, uneven = {};

    for (size_t x = 0; x < count; x += LANES) {
        const pixels value = load(row + (x + LANES <= count ? x : count - LANES));

        all &= value;
        any |= value;
        uneven |= value ^ (pixels)((signed_pixels)value >> 31);
    }

    /* Each question has bits of its own, so that one reduction across the lanes serves. */
    const pixels bits = (all >> 31 ^ 1) | any >> 31 << 1 | (uneven & TSL_OPAQUE);
    uint32_t found = 0;

    for (size_t lane = 0; lane < LANES; lane++)
        found |= bits[lane];
    return tsl_class_from_bits(found & 1 ? 0 : TSL_WHITE, found & 2, found & TSL_OPAQUE);
}

#endif
