#include "blit/modes.h"

#include <math.h>

#include "base/color.h"

/* Each takes the premultiplied channel s, its alpha a and the channel d below, all from 0 to 1. */
typedef float mix_channel(float s, float a, float d);

static float least(float a, float b)
{
    return a < b ? a : b;
}

static float add(float s, float a, float d)
{
    return s + a * d;
}

static float multiply(float s, float, float d)
{
    return s * d;
}

static float screen(float s, float a, float d)
{
    return s + a * d - s * d;
}

static float overlay(float s, float a, float d)
{
    return 2 * d < 1 ? 2 * s * d : a - 2 * (1 - d) * (a - s);
}

static float darken(float s, float a, float d)
{
    return least(s, a * d);
}

static float lighten(float s, float a, float d)
{
    return s + a * d - darken(s, a, d);
}

static float color_dodge(float s, float a, float d)
{
    return d <= 0 ? 0 : s >= a ? a : a * least(1, d * a / (a - s));
}

static float color_burn(float s, float a, float d)
{
    return d >= 1 ? a : s <= 0 ? 0 : a - a * least(1, (1 - d) * a / s);
}

static float hard_light(float s, float a, float d)
{
    return 2 * s < a ? 2 * s * d : a - 2 * (1 - d) * (a - s);
}

static float soft_light(float s, float a, float d)
{
    const float lifted = 4 * d <= 1 ? ((16 * d - 12) * d + 4) * d : sqrtf(d);

    return a * d + (2 * s - a) * (2 * s <= a ? d * (1 - d) : lifted - d);
}

static float difference(float s, float a, float d)
{
    return fabsf(s - a * d);
}

static float exclusion(float s, float a, float d)
{
    return s + a * d - 2 * s * d;
}

static inline void mix_row(mix_channel *mix, uint32_t *target, const uint32_t *source, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!source[i])
            continue;

        const float a = (float)(source[i] >> 24) / 255;
        uint32_t result = TSL_OPAQUE;

        for (unsigned shift = 0; shift < 24; shift += 8) {
            const float s = (float)(source[i] >> shift & 0xff) / 255;
            const float d = (float)(target[i] >> shift & 0xff) / 255;
            const float half_up = least(mix(s, a, d) + (1 - a) * d, 1) * 255 + 0.5f;

            result |= (uint32_t)half_up << shift;
        }
        target[i] = result;
    }
}

void tsl_blend_row(enum teselo_blend mode, uint32_t *target, const uint32_t *source, size_t count)
{
    static mix_channel *const mixes[] = {
        [TESELO_BLEND_ADD] = add,
        [TESELO_BLEND_MULTIPLY] = multiply,
        [TESELO_BLEND_SCREEN] = screen,
        [TESELO_BLEND_OVERLAY] = overlay,
        [TESELO_BLEND_DARKEN] = darken,
        [TESELO_BLEND_LIGHTEN] = lighten,
        [TESELO_BLEND_COLOR_DODGE] = color_dodge,
        [TESELO_BLEND_COLOR_BURN] = color_burn,
        [TESELO_BLEND_HARD_LIGHT] = hard_light,
        [TESELO_BLEND_SOFT_LIGHT] = soft_light,
        [TESELO_BLEND_DIFFERENCE] = difference,
        [TESELO_BLEND_EXCLUSION] = exclusion,
    };

    mix_row(mixes[mode], target, source, count);
}
