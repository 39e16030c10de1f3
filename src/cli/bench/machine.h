/* What the kernel tells of this machine and this process. */
#ifndef TESELO_CLI_BENCH_MACHINE_H
#define TESELO_CLI_BENCH_MACHINE_H

#include <stdint.h>

constexpr int MACHINE_TEXT_SIZE = 256;

/* What is not told is "unknown". */
struct machine {
    char cpu[MACHINE_TEXT_SIZE], governor[MACHINE_TEXT_SIZE];
    const char *compiler;
    long cores;
};

struct machine machine_describe(void);

/* These are all in bytes. */
uint64_t machine_last_cache(void);
uint64_t machine_free_memory(void);
uint64_t process_memory(void);
uint64_t process_peak_memory(void);

#endif
