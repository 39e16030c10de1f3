#include <immintrin.h>

typedef __m256i native;
#define X86(name) _mm256_##name
#include "blit/x86.h"

/* AVX2 has masked stores, but they are slower than this on most AMD processors. */
ALWAYS_INLINE pixels select_keyed(pixels above, pixels below)
{
    return (pixels)_mm256_blendv_ps((__m256)below, (__m256)above, (__m256)above);
}

/* After an instruction that works on each half of two vectors. */
ALWAYS_INLINE pixels in_order(__m256 shuffled)
{
    return (pixels)_mm256_permute4x64_epi64((native)shuffled, _MM_SHUFFLE(3, 1, 2, 0));
}

/* Two multiply-adds shift the three channels into the middle bytes of each lane. */
ALWAYS_INLINE native unsigned_565(pixels color)
{
    const native halves =
        _mm256_maddubs_epi16((native)(color & 0xf8fcf8), _mm256_set1_epi32(0x00044001));

    return (native)((pixels)_mm256_madd_epi16(halves, _mm256_set1_epi32(0x40000020)) >> 8);
}

ALWAYS_INLINE pixels narrow_565(pixels low, pixels high)
{
    return in_order((__m256)_mm256_packus_epi32(unsigned_565(low), unsigned_565(high)));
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

ALWAYS_INLINE struct pair deal(pixels a, pixels b)
{
    return (struct pair){
        in_order(_mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(2, 0, 2, 0))),
        in_order(_mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(3, 1, 3, 1))),
    };
}

ALWAYS_INLINE pixels fours_at(const uint32_t *source, const uint32_t *samples)
{
    return (pixels)_mm256_loadu2_m128i((const __m128i *)pixel_at(source, samples[4]),
                                       (const __m128i *)pixel_at(source, samples[0]));
}

/* Two samples are at most two pixels apart, so four pixels hold the pairs of both. */
ALWAYS_INLINE struct pair pairs_at(const uint32_t *source, const uint32_t *samples)
{
    const pixels columns = load(samples) >> TSL_WEIGHT_BITS;
    const pixels steps =
        columns - (pixels)_mm256_shuffle_epi32((native)columns, _MM_SHUFFLE(2, 2, 0, 0));
    const __m256 first = (__m256)fours_at(source, samples);
    const __m256 second = (__m256)fours_at(source, samples + 2);

    return (struct pair){
        (pixels)_mm256_blend_ps(_mm256_permutevar_ps(first, (native)steps),
                                _mm256_permutevar_ps(second, (native)steps), 0xcc),
        (pixels)_mm256_blend_ps(_mm256_permutevar_ps(first, (native)(steps + 1)),
                                _mm256_permutevar_ps(second, (native)(steps + 1)), 0xcc),
    };
}

ALWAYS_INLINE void stream_store(void *target, pixels value)
{
    _mm256_stream_si256(target, (native)value);
}

#define NARROWER tsl_kernels_sse2
#include "blit/vector.h"

DEFINE_TIER(avx2);
