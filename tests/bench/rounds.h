/* Taking turns, so that whatever else the machine does falls on everyone alike. */
#ifndef TESELO_BENCH_ROUNDS_H
#define TESELO_BENCH_ROUNDS_H

#include "cli/bench/samples.h"

struct runner {
    enum teselo_status (*draw)(void *user, uint64_t frame, double *ms, struct teselo_error *error);
    void *user;
    struct samples times;
};

/*
 * Has every runner draw the same frames, from frame 1 on, until each has `frames` times; 0 is the
 * default. Gives the first frame that nobody has drawn.
 */
enum teselo_status run_rounds(struct runner *runners, size_t count, unsigned frames,
                              uint64_t *next_frame, struct teselo_error *error);

#endif
