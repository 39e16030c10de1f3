/* Teselo against the peers, on one scene or kernel. */
#ifndef TESELO_BENCH_RACE_H
#define TESELO_BENCH_RACE_H

#include <jansson.h>

#include "bench/lens.h"
#include "cli/bench/kernel.h"
#include "cli/bench/stage.h"

/* It has a stage or a batch. */
struct event {
    const struct plan *plan;
    struct target *target;
    struct stage *stage;
    const struct batch *batch;
    const struct lens *lens; /* Of a stage, or NULL. The plan's view is that of its least zoom. */
};

/*
 * Adds the times to a JSON object. The peers are the modules that TESELO_PEERS names, with colons
 * between them. It is an error if one of them cannot match Teselo's pixels in any mode.
 */
enum teselo_status race_run(const struct event *event, unsigned frames, json_t *result,
                            struct teselo_error *error);

#endif
