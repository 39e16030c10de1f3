/* The span kernels. Every tier gives the same pixels as the scalar one. */
#ifndef TSL_BLIT_KERNELS_H
#define TSL_BLIT_KERNELS_H

#include <teselo/base.h>

/* What it takes to draw some pixels. */
enum tsl_class {
    TSL_CLASS_OPAQUE,      /* a copy */
    TSL_CLASS_KEYED,       /* a copy of those whose alpha is 255; the rest are 0 */
    TSL_CLASS_TRANSLUCENT, /* a blend */
    TSL_CLASS_EMPTY,       /* nothing */
};

/* The columns of a row outside which all is transparent. */
struct tsl_span {
    uint16_t start, end;
    bool solid; /* all of them are opaque */
};

/* A row of pixels and the column of a line at which it goes. */
struct tsl_cell {
    const uint32_t *pixels;
    ptrdiff_t x;
};

constexpr int TSL_CACHE_LINE = 64;
constexpr int TSL_STRETCH_STEP = 16;

#define ALWAYS_INLINE [[gnu::always_inline]] static inline

/*
 * Sources are premultiplied ARGB. A void pointer may have any alignment. A pitch counts bytes and
 * a stride pixels. The arrays of kernels are indexed by class.
 */
struct tsl_kernels {
    const char *name;
    void (*paint[TSL_CLASS_EMPTY])(void *target, size_t pitch, const uint32_t *source,
                                   size_t stride, size_t width, size_t height);
    /* As paint, but leaves out what lies outside each row's span. left is source's first column. */
    void (*paint_spans[TSL_CLASS_EMPTY])(void *target, size_t pitch, const uint32_t *source,
                                         size_t stride, size_t width, size_t height,
                                         const struct tsl_span *spans, size_t left);
    /* As paint, on RGB565 pixels. */
    void (*paint_565[TSL_CLASS_EMPTY])(void *target, size_t pitch, const uint32_t *source,
                                       size_t stride, size_t width, size_t height);
    /* Paints `width` pixels of each cell, from `offset` on. */
    void (*paint_cells[TSL_CLASS_EMPTY])(void *line, const struct tsl_cell *cells, size_t count,
                                         size_t offset, size_t width);
    void (*fill)(void *target, uint32_t color, size_t count);
    /* Copies in ascending whole cache lines, around the cache. Call fence after the last. */
    void (*stream)(void *target, const void *source, size_t bytes);
    void (*fence)(void);
    void (*pack_565)(void *target, const uint32_t *source, size_t count);
    /* Writes each of count pixels `times` times. */
    void (*repeat)(uint32_t *target, const uint32_t *source, size_t count, size_t times);
    /* Averages squares of four pixels. target may start at or before upper. */
    void (*halve)(uint32_t *target, const uint32_t *upper, const uint32_t *lower, size_t count);
    /*
     * Mixes the two pixels at each sample, which has TSL_WEIGHT_BITS of fraction. Samples rise by
     * at most 1.5 pixels each. It may read 2 * TSL_STRETCH_STEP pixels past the last one's. Here
     * and for mix, count is a multiple of TSL_STRETCH_STEP.
     */
    void (*stretch)(uint32_t *target, const uint32_t *source, const uint32_t *samples,
                    size_t count);
    void (*mix)(uint32_t *target, const uint32_t *a, const uint32_t *b, uint32_t weight,
                size_t count);
    void (*tint)(uint32_t *pixels, uint32_t tint, size_t count);
    enum tsl_class (*classify)(const uint32_t *pixels, size_t count);
};

/* The tiers of this build from the lowest up, or NULL past the last. */
const struct tsl_kernels *tsl_kernels_tier(size_t index, bool *usable);

/* The best tier that the CPU has and TESELO_CPU allows. */
const struct tsl_kernels *tsl_kernels_best(void);

/* The class of pixels from the AND and the OR of them all, and whether any had partial alpha. */
static inline enum tsl_class tsl_class_from_bits(uint32_t all, uint32_t any, bool partial)
{
    if (partial)
        return TSL_CLASS_TRANSLUCENT;
    return !any ? TSL_CLASS_EMPTY : all >> 31 ? TSL_CLASS_OPAQUE : TSL_CLASS_KEYED;
}

extern const struct tsl_kernels tsl_kernels_scalar, tsl_kernels_sse2, tsl_kernels_avx2,
    tsl_kernels_avx512, tsl_kernels_neon;

#endif
