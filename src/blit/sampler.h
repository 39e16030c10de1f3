/* The one transform and the one sampler, for flips, turns, scaling and rotation. */
#ifndef TSL_BLIT_SAMPLER_H
#define TSL_BLIT_SAMPLER_H

#include "blit/picture.h"

constexpr int TSL_AFFINE_SHIFT = 24;
constexpr int64_t TSL_AFFINE_ONE = INT64_C(1) << TSL_AFFINE_SHIFT;

/* Target pixel (i, j) shows the source at (x + xx * i + xy * j, y + yx * i + yy * j). */
struct tsl_affine {
    int64_t xx, xy, x;
    int64_t yx, yy, y;
};

#define TSL_AFFINE_IDENTITY                                                                        \
    ((struct tsl_affine){ TSL_AFFINE_ONE, 0, TSL_AFFINE_ONE / 2, 0, TSL_AFFINE_ONE,                \
                          TSL_AFFINE_ONE / 2 })

/* The same picture, counted from its pixel (i, j). Like tsl_affine_flip(), this is exact. */
static inline struct tsl_affine tsl_affine_from(struct tsl_affine affine, int64_t i, int64_t j)
{
    affine.x += affine.xx * i + affine.xy * j;
    affine.y += affine.yx * i + affine.yy * j;
    return affine;
}

/* The same picture, flipped. Its size is the one after flipping. */
struct tsl_affine tsl_affine_flip(struct tsl_affine affine, unsigned flips, int64_t width,
                                  int64_t height);

/* Fills rows without padding from the nearest source pixels, and with 0 outside the source. */
void tsl_sample(uint32_t *target, size_t width, size_t height, const struct tsl_picture *source,
                const struct tsl_affine *affine);

/* As tsl_sample(), but mixes the pixels near each point, or all those that a pixel covers. */
void tsl_sample_smooth(uint32_t *target, size_t width, size_t height,
                       const struct tsl_picture *source, const struct tsl_affine *affine);

#endif
