/* Small things that every part of the benchmark uses. */
#ifndef TESELO_CLI_BENCH_COMMON_H
#define TESELO_CLI_BENCH_COMMON_H

#include <teselo/base.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the calling function if a call fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const enum teselo_status failure = (call);                                                 \
        if (failure)                                                                               \
            return failure;                                                                        \
    } while (0)

static inline enum teselo_status out_of_memory(struct teselo_error *error)
{
    teselo_error_set(error, TESELO_ERROR_MEMORY, "out of memory");
    return TESELO_ERROR_MEMORY;
}

static inline size_t area(struct teselo_size size)
{
    return (size_t)size.width * (size_t)size.height;
}

static inline int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

#endif
