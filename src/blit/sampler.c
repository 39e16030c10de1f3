#include "blit/sampler.h"

struct tsl_affine tsl_affine_flip(struct tsl_affine affine, unsigned flips, int64_t width,
                                  int64_t height)
{
    if (flips & TESELO_FLIP_DIAGONAL)
        affine =
            (struct tsl_affine){ affine.xy, affine.xx, affine.x, affine.yy, affine.yx, affine.y };
    if (flips & TESELO_FLIP_HORIZONTAL) {
        affine = tsl_affine_from(affine, width - 1, 0);
        affine.xx = -affine.xx;
        affine.yx = -affine.yx;
    }
    if (flips & TESELO_FLIP_VERTICAL) {
        affine = tsl_affine_from(affine, 0, height - 1);
        affine.xy = -affine.xy;
        affine.yy = -affine.yy;
    }
    return affine;
}

static bool is_inside(const struct tsl_picture *source, int64_t x, int64_t y)
{
    return (uint64_t)x < (uint64_t)source->width << TSL_AFFINE_SHIFT &&
           (uint64_t)y < (uint64_t)source->height << TSL_AFFINE_SHIFT;
}

static const uint32_t *pixel_at(const struct tsl_picture *source, int64_t x, int64_t y)
{
    return source->pixels + (y >> TSL_AFFINE_SHIFT) * source->width + (x >> TSL_AFFINE_SHIFT);
}

static void sample_row(uint32_t *target, size_t width, const struct tsl_picture *source,
                       struct tsl_affine row)
{
    const struct tsl_affine last = tsl_affine_from(row, (int64_t)width - 1, 0);

    if (!((row.xx | row.yx) % TSL_AFFINE_ONE) && is_inside(source, row.x, row.y) &&
        is_inside(source, last.x, last.y)) {
        const uint32_t *const first = pixel_at(source, row.x, row.y);
        const ptrdiff_t step = (ptrdiff_t)((row.yx * source->width + row.xx) / TSL_AFFINE_ONE);

        for (size_t i = 0; i < width; i++)
            target[i] = first[(ptrdiff_t)i * step];
        return;
    }
    for (size_t i = 0; i < width; i++, row.x += row.xx, row.y += row.yx)
        target[i] = is_inside(source, row.x, row.y) ? *pixel_at(source, row.x, row.y) : 0;
}

void tsl_sample(uint32_t *target, size_t width, size_t height, const struct tsl_picture *source,
                const struct tsl_affine *affine)
{
    for (size_t j = 0; j < height; j++)
        sample_row(target + j * width, width, source, tsl_affine_from(*affine, 0, (int64_t)j));
}
