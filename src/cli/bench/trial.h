/* Timing one scene, file or kernel. */
#ifndef TESELO_CLI_BENCH_TRIAL_H
#define TESELO_CLI_BENCH_TRIAL_H

#include "cli/bench/kernel.h"
#include "cli/bench/recipe.h"
#include "cli/bench/samples.h"

/* What all the repeats of a trial found. It starts as zeros, but for the name. */
struct result {
    const char *name;
    struct samples load, first_frame, draw, present, flip;
    double limit_ms;
    uint64_t pixels;   /* In a frame. */
    size_t blits;      /* In a kernel's frame; otherwise 0. */
    uint64_t checksum; /* Of the first frame, which does not depend on the machine's speed. */
};

/* Adds one run of a built-in scene to a result, or of FILE if recipe is NULL. */
enum teselo_status trial_scene(struct result *result, const struct recipe *recipe,
                               struct target *target, const struct options *options,
                               struct teselo_error *error);

enum teselo_status trial_kernel(struct result *result, const struct kernel *kernel,
                                const struct options *options, struct teselo_error *error);

void result_release(struct result *result);

#endif
