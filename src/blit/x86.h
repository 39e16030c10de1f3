/* What SSE2, AVX2 and AVX-512 do alike. The tier defines `native` and X86(name) first. */
#ifndef TSL_BLIT_X86_H
#define TSL_BLIT_X86_H

#include <immintrin.h>

#include "blit/lanes.h"

/* (x + 128) * 257 >> 16 is x / 255, rounded to nearest. */
ALWAYS_INLINE words divide_255(words product)
{
    return (words)X86(mulhi_epu16)((native)(product + 128), X86(set1_epi16)(257));
}

ALWAYS_INLINE pixels multiply_words(pixels color, words even, words odd)
{
    return (pixels)(divide_255(((words)color & 0xff) * even) | divide_255(((words)color >> 8) * odd)
                                                                   << 8);
}

ALWAYS_INLINE pixels multiply(pixels a, pixels b)
{
    return multiply_words(a, (words)b & 0xff, (words)b >> 8);
}

ALWAYS_INLINE pixels scale_by_inverse_alpha(pixels color, pixels above)
{
    const native alphas = (native)((words)~above >> 8);
    const words factor = (words)X86(shufflehi_epi16)(X86(shufflelo_epi16)(alphas, 0xf5), 0xf5);

    return multiply_words(color, factor, factor);
}

/* Leaves each pixel in the low half of its lane, sign-extended for a saturating pack. */
ALWAYS_INLINE native lanes_565(pixels color)
{
    const native red_blue =
        X86(madd_epi16)((native)(color & 0xf800f8), X86(set1_epi32)(0x20000004));

    return X86(srai_epi32)((native)(((pixels)red_blue | (color & 0xfc00)) << 11), 16);
}

static void fence(void)
{
    _mm_sfence();
}

#endif
