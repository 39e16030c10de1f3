/* The clock, and series of times. */
#ifndef TESELO_CLI_BENCH_SAMPLES_H
#define TESELO_CLI_BENCH_SAMPLES_H

#include <teselo/base.h>

/* Milliseconds since some fixed moment. */
double clock_ms(void);

/* A zeroed series is empty. */
struct samples {
    double *ms;
    size_t count, capacity;
};

enum teselo_status samples_add(struct samples *samples, double ms, struct teselo_error *error);

/* The least time that this percentage of the samples do not exceed, or 0. It sorts them. */
double samples_percentile(struct samples *samples, unsigned percent);

static inline double samples_median(struct samples *samples)
{
    return samples_percentile(samples, 50);
}

void samples_release(struct samples *samples);

#endif
