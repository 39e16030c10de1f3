/* The sampler and the blend modes, against floating point. */
#include <math.h>
#include <stdlib.h>

#include "blit/modes.h"
#include "blit/sampler.h"
#include "support/canvas.h"
#include "support/plain.h"
#include "unit/blit.h"

constexpr int SIDE = 24;
constexpr int RAMP = 64;
constexpr int ROUNDS = 600;

/* Each pixel holds its index plus one. The picture ends at a guard page. */
static struct tsl_picture numbered_picture(uint64_t *random, struct guarded memory)
{
    const int32_t width = random_between(random, 1, SIDE), height = random_between(random, 1, SIDE);
    uint32_t *const pixels = (uint32_t *)(void *)(memory.bytes + memory.size) - width * height;

    for (int32_t i = 0; i < width * height; i++)
        pixels[i] = (uint32_t)i + 1;
    return (struct tsl_picture){ .pixels = pixels, .width = width, .height = height };
}

/* Whole steps take a faster path, so half of the transforms have them. */
static struct tsl_affine random_affine(uint64_t *random)
{
    const int32_t one = (int32_t)TSL_AFFINE_ONE, unit = random_next(random) % 2 ? one : 1;
    int64_t steps[4];

    for (size_t i = 0; i < 4; i++)
        steps[i] = random_between(random, -2 * one / unit, 2 * one / unit) * unit;

    const int64_t x = random_between(random, -2 * one, SIDE * one);
    const int64_t y = random_between(random, -2 * one, SIDE * one);

    return (struct tsl_affine){ steps[0], steps[1], x, steps[2], steps[3], y };
}

static uint32_t nearest(const struct tsl_picture *picture, const struct tsl_affine *map, double i,
                        double j)
{
    const double one = (double)TSL_AFFINE_ONE;
    const double x = floor(((double)map->x + (double)map->xx * i + (double)map->xy * j) / one);
    const double y = floor(((double)map->y + (double)map->yx * i + (double)map->yy * j) / one);

    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return 0;
    return picture->pixels[(size_t)(y * picture->width + x)];
}

START_TEST(the_sampler_takes_the_nearest_pixel_under_each_flip)
{
    const unsigned flips = (unsigned)_i;
    const struct guarded memory = guarded_create(SIDE * SIDE * sizeof(uint32_t));
    uint64_t random = flips;
    uint32_t got[SIDE * SIDE];

    for (int round = 0; round < ROUNDS; round++) {
        const struct tsl_picture picture = numbered_picture(&random, memory);
        const bool whole = round % 8 == 0;
        const struct tsl_affine affine = whole ? TSL_AFFINE_IDENTITY : random_affine(&random);
        const struct teselo_size size = whole
                                            ? (struct teselo_size){ picture.width, picture.height }
                                            : (struct teselo_size){ 1 + round % 11, 1 + round % 7 };
        const struct teselo_size after = plain_flip_size(size, flips);
        const struct tsl_affine flipped = tsl_affine_flip(affine, flips, after.width, after.height);

        tsl_sample(got, (size_t)after.width, (size_t)after.height, &picture, &flipped);
        for (int32_t j = 0; j < size.height; j++) {
            for (int32_t i = 0; i < size.width; i++) {
                const struct teselo_point at =
                    plain_flip((struct teselo_point){ i, j }, size, flips);
                const uint32_t expected = nearest(&picture, &affine, i, j);

                if (got[at.y * after.width + at.x] != expected)
                    ck_abort_msg("round %d: (%d, %d) shows pixel %u, expected %u", round, i, j,
                                 got[at.y * after.width + at.x], expected);
            }
        }
    }
    guarded_destroy(memory);
}

/* A ramp of red to the right and of green downwards, with a chessboard of blue. */
static struct tsl_picture ramp_picture(uint32_t pixels[RAMP * RAMP])
{
    for (uint32_t y = 0; y < RAMP; y++)
        for (uint32_t x = 0; x < RAMP; x++)
            pixels[y * RAMP + x] = 0xff000000 | 4 * x << 16 | 4 * y << 8 | (x + y) % 2 * 255;
    return (struct tsl_picture){ .pixels = pixels, .width = RAMP, .height = RAMP };
}

START_TEST(the_smooth_sampler_keeps_ramps)
{
    const double one = (double)TSL_AFFINE_ONE;
    uint32_t pixels[RAMP * RAMP], got[3 * 3];
    const struct tsl_picture picture = ramp_picture(pixels);
    uint64_t random = 1;

    for (int round = 0; round < ROUNDS; round++) {
        struct tsl_affine affine = random_affine(&random);

        affine.x += RAMP / 4 * TSL_AFFINE_ONE;
        affine.y += RAMP / 4 * TSL_AFFINE_ONE;
        tsl_sample_smooth(got, 3, 3, &picture, &affine);
        for (int64_t k = 0; k < 3 * 3; k++) {
            const int64_t x = affine.x + k % 3 * affine.xx + k / 3 * affine.xy;
            const int64_t y = affine.y + k % 3 * affine.yx + k / 3 * affine.yy;

            if (got[k] >> 24 != 255 ||
                fabs((got[k] >> 16 & 0xff) - 4 * ((double)x / one - 0.5)) > 1.05 ||
                fabs((got[k] >> 8 & 0xff) - 4 * ((double)y / one - 0.5)) > 1.05)
                ck_abort_msg("round %d: %08x at (%.2f, %.2f)", round, got[k], (double)x / one,
                             (double)y / one);
        }
    }
}

START_TEST(the_smooth_sampler_averages_and_fades_only_slanted_edges)
{
    const int64_t one = TSL_AFFINE_ONE;
    const struct tsl_affine shrink = { 4 * one, 0, 2 * one, 0, 4 * one, 2 * one };
    const struct tsl_affine enlarge = { one / 8, 0, one / 16, 0, one / 8, one / 16 };
    const struct tsl_affine slant = { one, one / 2, 0, -one / 2, one, 9 * one };
    uint32_t pixels[RAMP * RAMP], got;
    const struct tsl_picture picture = ramp_picture(pixels);

    tsl_sample_smooth(&got, 1, 1, &picture, &shrink);
    ck_assert_uint_eq(got, 0xff060680);
    tsl_sample_smooth(&got, 1, 1, &picture, &enlarge);
    ck_assert_uint_eq(got, pixels[0]);
    tsl_sample_smooth(&got, 1, 1, &picture, &slant);
    ck_assert_uint_eq(got >> 24, 128);
}

static double screen(double below, double above)
{
    return below + above - below * above;
}

static double hard_light(double below, double above)
{
    return above <= 0.5 ? below * 2 * above : screen(below, 2 * above - 1);
}

static double soft_light(double below, double above)
{
    const double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);

    if (above <= 0.5)
        return below - (1 - 2 * above) * below * (1 - below);
    return below + (2 * above - 1) * (lifted - below);
}

/* The blend functions of W3C Compositing, which take straight colours. */
static double mix(enum teselo_blend mode, double below, double above)
{
    const double results[] = {
        [TESELO_BLEND_ADD] = below + above,
        [TESELO_BLEND_MULTIPLY] = below * above,
        [TESELO_BLEND_SCREEN] = screen(below, above),
        [TESELO_BLEND_OVERLAY] = hard_light(above, below),
        [TESELO_BLEND_DARKEN] = fmin(below, above),
        [TESELO_BLEND_LIGHTEN] = fmax(below, above),
        [TESELO_BLEND_COLOR_DODGE] = below == 0 ? 0 : fmin(1, below / (1 - above)),
        [TESELO_BLEND_COLOR_BURN] = below == 1 ? 1 : 1 - fmin(1, (1 - below) / above),
        [TESELO_BLEND_HARD_LIGHT] = hard_light(below, above),
        [TESELO_BLEND_SOFT_LIGHT] = soft_light(below, above),
        [TESELO_BLEND_DIFFERENCE] = fabs(below - above),
        [TESELO_BLEND_EXCLUSION] = below + above - 2 * below * above,
    };

    return results[mode];
}

/* The formulas have their special cases at the ends of the range, so those come up often. */
static uint32_t with_extremes(uint64_t *random, uint32_t color)
{
    const uint32_t channel = 0xffu << 8 * (random_next(random) % 3);

    return random_next(random) % 2 ? color | channel : color & ~channel;
}

START_TEST(blend_modes_round_the_exact_result)
{
    const enum teselo_blend mode = (enum teselo_blend)_i;
    uint64_t random = mode;

    for (int round = 0; round < 10 * ROUNDS; round++) {
        const uint32_t above =
            plain_premultiply(with_extremes(&random, random_color(&random, TSL_CLASS_TRANSLUCENT)));
        const uint32_t below = with_extremes(&random, random_color(&random, TSL_CLASS_OPAQUE));
        const double alpha = above >> 24;
        uint32_t got = below;

        tsl_blend_row(mode, &got, &above, 1);
        for (unsigned shift = 0; shift < 24; shift += 8) {
            const double under = (below >> shift & 0xff) / 255.0;
            const double mixed = above ? mix(mode, under, (above >> shift & 0xff) / alpha) : 0;
            const double exact = fmin(255, (255 - alpha) * under + alpha * mixed);

            if (got >> 24 != 255 || fabs((got >> shift & 0xff) - exact) > 0.501)
                ck_abort_msg("%08x on %08x gives %08x, but byte %u is %.3f", above, below, got,
                             shift / 8, exact);
        }
    }
}

void add_sampler_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_sampler_takes_the_nearest_pixel_under_each_flip, 0, 8);
    tcase_add_test(tests, the_smooth_sampler_keeps_ramps);
    tcase_add_test(tests, the_smooth_sampler_averages_and_fades_only_slanted_edges);
    tcase_add_loop_test(tests, blend_modes_round_the_exact_result, TESELO_BLEND_ADD,
                        TESELO_BLEND_EXCLUSION + 1);
}
