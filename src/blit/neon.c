/* For both 32-bit and 64-bit ARM. */
#include <arm_neon.h>

typedef uint32x4_t native;
#include "blit/lanes.h"

ALWAYS_INLINE uint8x8_t multiply_half(uint8x8_t a, uint8x8_t b)
{
    const uint16x8_t product = vmull_u8(a, b);

    return vraddhn_u16(product, vrshrq_n_u16(product, 8));
}

ALWAYS_INLINE pixels multiply(pixels a, pixels b)
{
    const uint8x16_t x = (uint8x16_t)a, y = (uint8x16_t)b;

    return (pixels)vcombine_u8(multiply_half(vget_low_u8(x), vget_low_u8(y)),
                               multiply_half(vget_high_u8(x), vget_high_u8(y)));
}

ALWAYS_INLINE pixels scale_by_inverse_alpha(pixels color, pixels above)
{
    return multiply(color, (~above >> 24) * 0x01010101);
}

ALWAYS_INLINE pixels select_keyed(pixels above, pixels below)
{
    const uint32x4_t top = (uint32x4_t)above;

    return (pixels)vbslq_u32(vtstq_u32(top, top), top, (uint32x4_t)below);
}

ALWAYS_INLINE pixels narrow_565(pixels low, pixels high)
{
    const uint16x8x2_t halves = vuzpq_u16((uint16x8_t)low, (uint16x8_t)high);
    const uint16x8_t green_blue = halves.val[0], red = vshlq_n_u16(halves.val[1], 8);

    return (pixels)vsriq_n_u16(vsriq_n_u16(red, green_blue, 5), vshlq_n_u16(green_blue, 8), 11);
}

ALWAYS_INLINE pixels double_low(pixels value)
{
    return (pixels)vzipq_u32((uint32x4_t)value, (uint32x4_t)value).val[0];
}

ALWAYS_INLINE pixels double_high(pixels value)
{
    return (pixels)vzipq_u32((uint32x4_t)value, (uint32x4_t)value).val[1];
}

ALWAYS_INLINE struct pair deal(pixels a, pixels b)
{
    const uint32x4x2_t dealt = vuzpq_u32((native)a, (native)b);

    return (struct pair){ (pixels)dealt.val[0], (pixels)dealt.val[1] };
}

ALWAYS_INLINE pixels two_pairs_at(const uint32_t *source, const uint32_t *samples)
{
    return (pixels)vcombine_u32(vld1_u32(pixel_at(source, samples[0])),
                                vld1_u32(pixel_at(source, samples[1])));
}

ALWAYS_INLINE struct pair pairs_at(const uint32_t *source, const uint32_t *samples)
{
    return deal(two_pairs_at(source, samples), two_pairs_at(source, samples + 2));
}

/* ARM cores notice a run of whole cache lines and write around the cache by themselves. */
ALWAYS_INLINE void stream_store(void *target, pixels value)
{
    vst1q_u32(target, (uint32x4_t)value);
}

static void fence(void)
{
}

#define NARROWER tsl_kernels_scalar
#include "blit/vector.h"

DEFINE_TIER(neon);
