#include <immintrin.h>

typedef __m512i native;
#define X86(name) _mm512_##name
#include "blit/x86.h"

#define MASKED

static const pixels lane_numbers = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };

ALWAYS_INLINE __mmask16 first_lanes(size_t count)
{
    return (__mmask16)((1u << count) - 1);
}

ALWAYS_INLINE __mmask16 opaque_lanes(pixels value)
{
    return _mm512_test_epi32_mask((native)value, (native)value);
}

ALWAYS_INLINE pixels load_part(const void *source, size_t count)
{
    return (pixels)_mm512_maskz_loadu_epi32(first_lanes(count), source);
}

ALWAYS_INLINE void store_part(void *target, pixels value, size_t count)
{
    _mm512_mask_storeu_epi32(target, first_lanes(count), (native)value);
}

ALWAYS_INLINE void store_keyed(void *target, pixels value)
{
    _mm512_mask_storeu_epi32(target, opaque_lanes(value), (native)value);
}

ALWAYS_INLINE pixels select_keyed(pixels above, pixels below)
{
    return (pixels)_mm512_mask_mov_epi32((native)below, opaque_lanes(above), (native)above);
}

ALWAYS_INLINE pixels narrow_565(pixels low, pixels high)
{
    return (pixels)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                            _mm512_packs_epi32(lanes_565(low), lanes_565(high)));
}

ALWAYS_INLINE pixels double_low(pixels value)
{
    return (pixels)_mm512_permutexvar_epi32((native)(lane_numbers / 2), (native)value);
}

ALWAYS_INLINE pixels double_high(pixels value)
{
    return (pixels)_mm512_permutexvar_epi32((native)(lane_numbers / 2 + (uint32_t)LANES / 2),
                                            (native)value);
}

ALWAYS_INLINE struct pair pairs_in(pixels a, pixels b, pixels lanes)
{
    return (struct pair){ (pixels)_mm512_permutex2var_epi32((native)a, (native)lanes, (native)b),
                          (pixels)_mm512_permutex2var_epi32((native)a, (native)(lanes + 1),
                                                            (native)b) };
}

ALWAYS_INLINE struct pair deal(pixels a, pixels b)
{
    return pairs_in(a, b, lane_numbers * 2);
}

ALWAYS_INLINE struct pair pairs_at(const uint32_t *source, const uint32_t *samples)
{
    const uint32_t *const first = pixel_at(source, samples[0]);

    return pairs_in(load(first), load(first + LANES),
                    (load(samples) >> TSL_WEIGHT_BITS) - (samples[0] >> TSL_WEIGHT_BITS));
}

ALWAYS_INLINE void stream_store(void *target, pixels value)
{
    _mm512_stream_si512(target, (native)value);
}

#define NARROWER tsl_kernels_avx2
#include "blit/vector.h"

DEFINE_TIER(avx512);
