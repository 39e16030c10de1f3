/* All that the painters need to paint one box of the surface. They only read it. */
#ifndef TSL_RENDER_JOB_H
#define TSL_RENDER_JOB_H

#include "render/stack.h"

/* Starts zeroed but for its stack. */
struct tsl_job {
    struct tsl_stack *stack;
    const struct tsl_kernels *kernels;
    const struct teselo_surface *surface;
    struct tsl_box box;    /* counted like the stack's, whose top left is the surface's */
    struct tsl_box canvas; /* what it shows */
    tsl_figures figures;   /* on the canvas */
    tsl_figures late;      /* those that are painted after scaling, in the surface's pixels */
    int64_t work;          /* roughly, in pixels painted beyond a plain copy */
    struct tsl_stamps stamps;
};

enum teselo_status tsl_job_prepare(struct tsl_job *job, struct tsl_box box,
                                   struct teselo_error *error);

void tsl_job_clear(struct tsl_job *job);

#endif
