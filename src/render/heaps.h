/* Sorts stamps into heaps, one for each block of a small grid. */
#ifndef TSL_RENDER_HEAPS_H
#define TSL_RENDER_HEAPS_H

#include "render/print.h"

/* A stamp that meets a block, with its top left counted from the block's. */
struct tsl_touch {
    uint32_t stamp;
    uint32_t next; /* the touch above it, or 0 */
    int32_t x, y;
};

struct tsl_heap {
    struct tsl_print print;
    uint64_t expires;
    uint32_t lowest, highest; /* touches, or 0 */
    bool solid;               /* the lowest covers the block, and is opaque */
    bool inexact;             /* merging its stamps gives other pixels than painting them */
    struct {
        uint8_t x0, y0, x1, y1;
    } veiled; /* round its translucent stamps */
};

/* Zeroed heaps are empty. */
struct tsl_heaps {
    TSL_ARRAY(struct tsl_heap) heaps; /* row by row */
    TSL_ARRAY(struct tsl_touch) touches;
};

struct tsl_heap_grid {
    int32_t columns, rows;
    int32_t width, height;      /* of a block; no more than 2^16 in all, either way */
    unsigned flips;             /* stamps are flipped about (0, 0)... */
    struct teselo_point offset; /* ...and then moved, to count from the grid's top left */
    bool clear;                 /* what lies below shows through, so that merging may be inexact */
    uint64_t time;
};

/* False if memory ran out. */
bool tsl_heaps_fill(struct tsl_heaps *heaps, const struct tsl_heap_grid *grid,
                    const struct tsl_stamps *stamps);

void tsl_heaps_clear(struct tsl_heaps *heaps);

#endif
