/* Results as a table, row by row, or as one JSON object at the end. */
#ifndef TESELO_CLI_BENCH_REPORT_H
#define TESELO_CLI_BENCH_REPORT_H

#include <jansson.h>

#include "cli/bench/trial.h"

/* The machine and the settings of a run; NULL if memory ran out. */
json_t *report_describe(const struct options *options, const struct target *target);

/* It starts as zeros, but for the first two. */
struct report {
    const struct options *options;
    const struct target *target;
    json_t *results; /* The rows so far. */
};

enum teselo_status report_add(struct report *report, struct result *result,
                              struct teselo_error *error);

/* Prints the rest, and returns the exit status. */
int report_finish(const struct report *report);

void report_release(struct report *report);

#endif
