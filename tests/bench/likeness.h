/* Whether two libraries drew the same picture. */
#ifndef TESELO_BENCH_LIKENESS_H
#define TESELO_BENCH_LIKENESS_H

#include <teselo/base.h>

/* In every square of `side` pixels, the mean of each channel differs by `steps` at most. */
struct likeness {
    int32_t side;
    unsigned steps;
};

/* Finds the top left of the first square in which two surfaces of one shape are not alike. */
bool find_difference(const struct teselo_surface *a, const struct teselo_surface *b,
                     struct likeness likeness, int32_t *x, int32_t *y);

#endif
