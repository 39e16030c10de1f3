/* The sampler's smooth filter: bilinear taps, with more of them where a pixel covers several. */
#include <stdlib.h>

#include "base/color.h"
#include "base/geometry.h"
#include "blit/sampler.h"

constexpr int MAX_TAPS = 64;

struct filter {
    const struct tsl_picture *source;
    bool upright; /* its edges lie on those of pixels, so they are not faded */
    int64_t across, down;
};

static uint32_t texel(const struct filter *filter, int64_t x, int64_t y)
{
    const struct tsl_picture *const source = filter->source;
    const int64_t near_x = tsl_clamp(x, 0, source->width - 1);
    const int64_t near_y = tsl_clamp(y, 0, source->height - 1);

    return filter->upright || (x == near_x && y == near_y)
               ? source->pixels[near_y * source->width + near_x]
               : 0;
}

static uint32_t tap(const struct filter *filter, int64_t x, int64_t y)
{
    x = (x - TSL_AFFINE_ONE / 2) >> (TSL_AFFINE_SHIFT - TSL_WEIGHT_BITS);
    y = (y - TSL_AFFINE_ONE / 2) >> (TSL_AFFINE_SHIFT - TSL_WEIGHT_BITS);

    const int64_t left = x >> TSL_WEIGHT_BITS, top = y >> TSL_WEIGHT_BITS;
    const uint32_t weight = (uint32_t)x & TSL_WEIGHT_MASK;

    return tsl_color_mix(
        tsl_color_mix(texel(filter, left, top), texel(filter, left + 1, top), weight),
        tsl_color_mix(texel(filter, left, top + 1), texel(filter, left + 1, top + 1), weight),
        (uint32_t)y & TSL_WEIGHT_MASK);
}

static uint32_t average(const struct filter *filter, const struct tsl_affine *at)
{
    const int64_t across = filter->across, down = filter->down;
    const uint32_t count = (uint32_t)(across * down);
    uint32_t sums[4] = {}, color = 0;

    for (int64_t j = 1 - down; j < down; j += 2) {
        for (int64_t i = 1 - across; i < across; i += 2) {
            const uint32_t value =
                tap(filter, at->x + at->xx * i / (2 * across) + at->xy * j / (2 * down),
                    at->y + at->yx * i / (2 * across) + at->yy * j / (2 * down));

            for (unsigned channel = 0; channel < 4; channel++)
                sums[channel] += value >> 8 * channel & 0xff;
        }
    }
    for (unsigned channel = 0; channel < 4; channel++)
        color |= (sums[channel] + count / 2) / count << 8 * channel;
    return color;
}

static int64_t taps_for(int64_t x, int64_t y)
{
    /* A step a little over one pixel misses nothing with one tap. */
    return tsl_clamp((tsl_max(llabs(x), llabs(y)) + TSL_AFFINE_ONE * 3 / 4) / TSL_AFFINE_ONE, 1,
                     MAX_TAPS);
}

void tsl_sample_smooth(uint32_t *target, size_t width, size_t height,
                       const struct tsl_picture *source, const struct tsl_affine *affine)
{
    const struct filter filter = {
        .source = source,
        .upright = (!affine->xy && !affine->yx) || (!affine->xx && !affine->yy),
        .across = taps_for(affine->xx, affine->yx),
        .down = taps_for(affine->xy, affine->yy),
    };

    for (size_t j = 0; j < height; j++) {
        struct tsl_affine at = tsl_affine_from(*affine, 0, (int64_t)j);

        for (size_t i = 0; i < width; i++, at.x += at.xx, at.y += at.yx)
            *target++ =
                filter.across * filter.down == 1 ? tap(&filter, at.x, at.y) : average(&filter, &at);
    }
}
