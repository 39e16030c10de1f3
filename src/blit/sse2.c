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

ALWAYS_INLINE void stream_store(void *target, pixels value)
{
    _mm_stream_si128(target, (native)value);
}

#include "blit/vector.h"

DEFINE_TIER(sse2);
