/* Measurements of Teselo against itself, or against a fixed goal. */
#ifndef TESELO_BENCH_STUDY_H
#define TESELO_BENCH_STUDY_H

#include <jansson.h>

#include "cli/options.h"

struct bench;

struct study {
    const char *name, *summary;
    enum teselo_status (*measure)(struct bench *bench, struct teselo_error *error);
    const struct pairing *pairings;
    bool needs_file; /* run.py writes it. */
};

/* The studies in turn; NULL past the last. */
const struct study *study_at(size_t index);

/* Appends what it finds to a JSON array. */
enum teselo_status study_run(const struct study *study, const struct options *options,
                             json_t *findings, struct teselo_error *error);

#endif
