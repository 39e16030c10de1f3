/* A frame of a plan as a list of blits, culled and sorted. The peers are given it for free. */
#ifndef TESELO_BENCH_SCRIPT_H
#define TESELO_BENCH_SCRIPT_H

#include "base/array.h"
#include "cli/bench/kernel.h"

/* A picture that waits to be sorted by its depth, then by its anchor's x. */
struct standing {
    struct blit blit;
    int32_t depth, x;
    size_t order;
};

/* A zeroed one is empty. */
struct script {
    TSL_ARRAY(struct blit) blits;
    TSL_ARRAY(struct standing) standing;
};

/* Replaces the blits by those of the top left of the plan's view. False if memory ran out. */
bool script_write(struct script *script, const struct plan *plan, struct teselo_size view,
                  uint64_t frame);

void script_release(struct script *script);

#endif
