/* Single blits through teselo_tile_draw(), in batches of about a million pixels. */
#ifndef TESELO_CLI_BENCH_KERNEL_H
#define TESELO_CLI_BENCH_KERNEL_H

#include "cli/bench/plan.h"
#include "cli/bench/target.h"

struct kernel {
    char name[32], summary[64];
    struct motif motif;
    bool clipped; /* Every blit crosses an edge of the surface. */
};

/* Gives the kernels in turn; false past the last. */
bool kernel_at(size_t index, struct kernel *kernel);

/* A picture with its top left at a pixel of the target. */
struct blit {
    uint32_t picture;
    int32_t x, y;
};

/* A zeroed one is closed. Close it after a failure to open it too. */
struct batch {
    struct plan plan; /* Only its pictures. */
    struct teselo_tileset *tileset;
    struct blit *blits;
    size_t count;
    uint64_t pixels;      /* Of the tiles' rectangles, after clipping. */
    struct target target; /* One small buffer, which stays in the cache. */
    double limit_ms;      /* For filling as many pixels of it. */
};

/* Takes --seed and --format from the options. */
enum teselo_status batch_open(struct batch *batch, const struct kernel *kernel,
                              const struct options *options, struct teselo_error *error);

void batch_close(struct batch *batch);

/* Draws blits over what the batch's buffer holds. */
enum teselo_status batch_draw(const struct batch *batch, const struct blit *blits, size_t count,
                              double *ms, struct teselo_error *error);

#endif
