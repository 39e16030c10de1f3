#include <immintrin.h>

typedef __m256i native;
#define X86(name) _mm256_##name
#include "blit/x86.h"

/* AVX2 has masked stores, but they are slower than this on most AMD processors. */
ALWAYS_INLINE pixels select_keyed(pixels above, pixels below)
{
    return (pixels)_mm256_blendv_ps((__m256)below, (__m256)above, (__m256)above);
}

ALWAYS_INLINE pixels narrow_565(pixels low, pixels high)
{
    return (pixels)_mm256_permute4x64_epi64(_mm256_packs_epi32(lanes_565(low), lanes_565(high)),
                                            _MM_SHUFFLE(3, 1, 2, 0));
}

ALWAYS_INLINE pixels double_low(pixels value)
{
    return (pixels)_mm256_permutevar8x32_epi32((native)value,
                                               (native)(pixels){ 0, 0, 1, 1, 2, 2, 3, 3 });
}

ALWAYS_INLINE pixels double_high(pixels value)
{
    return (pixels)_mm256_permutevar8x32_epi32((native)value,
                                               (native)(pixels){ 4, 4, 5, 5, 6, 6, 7, 7 });
}

ALWAYS_INLINE void stream_store(void *target, pixels value)
{
    _mm256_stream_si256(target, (native)value);
}

#include "blit/vector.h"

DEFINE_TIER(avx2);
