#include "cli/bench/samples.h"

#include <stdlib.h>
#include <time.h>

#include "cli/bench/common.h"

double clock_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

enum teselo_status samples_add(struct samples *samples, double ms, struct teselo_error *error)
{
    if (samples->count == samples->capacity) {
        const size_t capacity = 2 * samples->capacity + 256;
        double *grown = reallocarray(samples->ms, capacity, sizeof(*grown));

        if (!grown)
            return out_of_memory(error);
        samples->ms = grown;
        samples->capacity = capacity;
    }
    samples->ms[samples->count++] = ms;
    return TESELO_OK;
}

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;

    return (a > b) - (a < b);
}

double samples_percentile(struct samples *samples, unsigned percent)
{
    if (!samples->count)
        return 0;

    const uint64_t rank = ((uint64_t)samples->count * percent + 99) / 100;

    qsort(samples->ms, samples->count, sizeof(*samples->ms), compare_times);
    return samples->ms[rank ? rank - 1 : 0];
}

void samples_release(struct samples *samples)
{
    free(samples->ms);
    *samples = (struct samples){};
}
