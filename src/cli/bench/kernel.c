#include "cli/bench/kernel.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/bench/common.h"
#include "cli/bench/noise.h"
#include "cli/bench/samples.h"

constexpr int SMALLEST = 8;
constexpr int SIZES = 6;
constexpr int PICTURES = 8;
constexpr int BATCH_PIXELS = 1 << 20;
constexpr int WIDTH = 640;
constexpr int HEIGHT = 400;

static const struct kind {
    const char *name;
    enum outline outline;
    bool soft;
} kinds[] = {
    { "opaque", OUTLINE_SQUARE, false },
    { "keyed", OUTLINE_BLOB, false },
    { "alpha", OUTLINE_BLOB, true },
};

bool kernel_at(size_t index, struct kernel *kernel)
{
    if (index >= COUNT(kinds) * 2 * SIZES)
        return false;

    const struct kind *kind = &kinds[index / SIZES / 2];
    const int32_t side = SMALLEST << index % SIZES;

    *kernel = (struct kernel){
        .motif = { .outline = kind->outline, .size = { side, side }, .soft = kind->soft },
        .clipped = index / SIZES % 2,
    };
    snprintf(kernel->name, sizeof(kernel->name), "blit-%s-%d%s", kind->name, side,
             kernel->clipped ? "-clipped" : "");
    snprintf(kernel->summary, sizeof(kernel->summary), "%s tiles of %d px, %s", kind->name, side,
             kernel->clipped ? "across the edges" : "at any alignment");
    return true;
}

static struct blit place(const struct kernel *kernel, uint32_t seed, int32_t index)
{
    const int32_t side = kernel->motif.size.width;
    const int32_t outside = 1 + noise_below(seed, index, 0, side - 1);
    struct blit blit = {
        .picture = (uint32_t)noise_below(seed, index, 1, PICTURES),
        .x = noise_below(seed, index, 2, WIDTH - side + 1),
        .y = noise_below(seed, index, 3, HEIGHT - side + 1),
    };

    if (kernel->clipped && index & 1)
        blit.x = index & 2 ? -outside : WIDTH - side + outside;
    else if (kernel->clipped)
        blit.y = index & 2 ? -outside : HEIGHT - side + outside;
    return blit;
}

static uint64_t inside(int32_t start, int32_t length, int32_t room)
{
    return (uint64_t)(lesser(start + length, room) - greater(start, 0));
}

static bool plan_batch(struct batch *batch, const struct kernel *kernel, uint32_t seed)
{
    const struct teselo_size size = kernel->motif.size;

    batch->count = BATCH_PIXELS / area(size);
    batch->blits = calloc(batch->count, sizeof(*batch->blits));
    if (!batch->blits)
        return false;
    for (size_t i = 0; i < batch->count; i++) {
        const struct blit blit = place(kernel, seed, (int32_t)i);

        batch->blits[i] = blit;
        batch->pixels += inside(blit.x, size.width, WIDTH) * inside(blit.y, size.height, HEIGHT);
    }
    return plan_paint(&batch->plan, kernel->motif, seed, PICTURES);
}

enum teselo_status batch_open(struct batch *batch, const struct kernel *kernel,
                              const struct options *options, struct teselo_error *error)
{
    const struct options buffer = {
        .size = { WIDTH, HEIGHT },
        .format = options->format,
        .buffers = 1,
    };

    *batch = (struct batch){};
    if (!plan_batch(batch, kernel, options->seed))
        return out_of_memory(error);
    TRY(plan_make_tileset(&batch->plan, &batch->tileset, error));
    TRY(target_open(&batch->target, &buffer, error));
    batch->target.surface.cached = true;
    TRY(target_limit(&batch->target, &batch->limit_ms, error));
    batch->limit_ms *= (double)batch->pixels / (WIDTH * HEIGHT);
    return TESELO_OK;
}

void batch_close(struct batch *batch)
{
    target_close(&batch->target);
    teselo_tileset_destroy(batch->tileset);
    plan_release(&batch->plan);
    free(batch->blits);
    *batch = (struct batch){};
}

enum teselo_status batch_draw(const struct batch *batch, const struct blit *blits, size_t count,
                              double *ms, struct teselo_error *error)
{
    const double start = clock_ms();

    for (const struct blit *blit = blits; blit < blits + count; blit++)
        TRY(teselo_tile_draw(batch->tileset, blit->picture, &batch->target.surface, blit->x,
                             blit->y, error));
    *ms = clock_ms() - start;
    return TESELO_OK;
}
