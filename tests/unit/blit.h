/* The kernels behind one signature, so that a single harness checks and measures them all. */
#ifndef TEST_BLIT_H
#define TEST_BLIT_H

#include "blit/kernels.h"
#include "support/support.h"

constexpr int MAX_ROWS = 32;

/* A kernel that takes a single run of pixels is given a job of one row. */
struct job {
    uint8_t *target;
    const uint32_t *source, *samples;
    size_t pitch, stride, width, height;
    enum tsl_class class;
    uint32_t color, weight;
    size_t times, left;
    struct tsl_span spans[MAX_ROWS];
    struct tsl_cell cells[MAX_ROWS];
};

struct kernel {
    const char *name;
    void (*call)(const struct tsl_kernels *tier, const struct job *job);
    /* Does the same to one pixel, by plain arithmetic. */
    void (*plain)(const struct job *job, size_t x, size_t y);
    /* How many source pixels it may read. */
    size_t (*reach)(const struct job *job);
    size_t bytes;         /* that it writes for each pixel; 0 for `times` pixels */
    enum tsl_class class; /* of its source */
    bool rows;            /* it takes several */
    bool aligned;         /* its target must be aligned to a pixel */
    bool stepped;         /* its width must be a multiple of TSL_STRETCH_STEP */
};

extern const struct kernel kernels[];
extern const size_t kernel_count;

/* Makes the job's rows its cells too. Its pitch must be whole pixels. */
void job_list_cells(struct job *job);

void add_sampler_tests(TCase *tests);

/* Prints the time that each kernel of each tier takes for a pixel. */
void time_kernels(void);

/* Calls each kernel of the best tier once, for blit-instructions.sh. */
void trace_kernels(void);

#endif
