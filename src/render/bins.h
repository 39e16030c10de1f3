/* Figures sorted into bins by the rows that they meet. */
#ifndef TSL_RENDER_BINS_H
#define TSL_RENDER_BINS_H

#include "render/figure.h"

/* A zeroed set of bins is empty. */
struct tsl_bins {
    int32_t top;    /* the first row of the first bin */
    unsigned shift; /* a bin has 2^shift rows */
    TSL_ARRAY(uint32_t) ends;
    TSL_ARRAY(uint32_t) indexes;
};

/* The indexes of figures, in their order. */
struct tsl_bin {
    const uint32_t *next, *end;
};

/* Sorts the figures that meet the rows from top up to bottom. False if memory ran out. */
bool tsl_bins_fill(struct tsl_bins *bins, const tsl_figures *figures, int32_t top, int32_t bottom,
                   unsigned shift);

static inline struct tsl_bin tsl_bins_at(const struct tsl_bins *bins, int32_t y)
{
    const uint32_t *const ends = bins->ends.items + ((y - bins->top) >> bins->shift);

    return (struct tsl_bin){ bins->indexes.items + ends[0], bins->indexes.items + ends[1] };
}

/* The first row of the bin after that of a row. */
static inline int32_t tsl_bins_end(const struct tsl_bins *bins, int32_t y)
{
    return bins->top + ((((y - bins->top) >> bins->shift) + 1) << bins->shift);
}

void tsl_bins_clear(struct tsl_bins *bins);

#endif
