#include <immintrin.h>

typedef __m128i native;
#define X86(name) _mm_##name
#include "blit/x86.h"

ALWAYS_INLINE pixels select_keyed(pixels above, pixels below)
{
    return above | (below & (pixels)(above == 0));
}

ALWAYS_INLINE pixels narrow_565(pixels low, pixels high)
{
    return (pixels)_mm_packs_epi32(lanes_565(low), lanes_565(high));
}

ALWAYS_INLINE pixels double_low(pixels value)
{
    return (pixels)_mm_unpacklo_epi32((native)value, (native)value);
}

ALWAYS_INLINE pixels double_high(pixels value)
{
    return (pixels)_mm_unpackhi_epi32((native)value, (native)value);
}

ALWAYS_INLINE struct pair deal(pixels a, pixels b)
{
    return (struct pair){ (pixels)_mm_shuffle_ps((__m128)a, (__m128)b, _MM_SHUFFLE(2, 0, 2, 0)),
                          (pixels)_mm_shuffle_ps((__m128)a, (__m128)b, _MM_SHUFFLE(3, 1, 3, 1)) };
}

ALWAYS_INLINE pixels two_pairs_at(const uint32_t *source, const uint32_t *samples)
{
    return (pixels)_mm_unpacklo_epi64(
        _mm_loadl_epi64((const native *)pixel_at(source, samples[0])),
        _mm_loadl_epi64((const native *)pixel_at(source, samples[1])));
}

ALWAYS_INLINE struct pair pairs_at(const uint32_t *source, const uint32_t *samples)
{
    return deal(two_pairs_at(source, samples), two_pairs_at(source, samples + 2));
}

ALWAYS_INLINE void stream_store(void *target, pixels value)
{
    _mm_stream_si128(target, (native)value);
}

#define NARROWER tsl_kernels_scalar
#include "blit/vector.h"

DEFINE_TIER(sse2);
