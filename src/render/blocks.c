#include "render/blocks.h"

#include <stdlib.h>
#include <sys/mman.h>

constexpr int LINE_PIXELS = TSL_CACHE_LINE / sizeof(uint32_t);
/* Blocks that have left the view are kept up to this, for ground and frames that come again. */
constexpr int IDLE_PIXELS = 1 << 20;
constexpr int HUGE_PAGE = 2 << 20;

/*
 * A row of the view takes a line from each of many blocks, which small pages make slow. Only the
 * first blocks stay in small ones, so that a plane with few does not pay for a huge page.
 */
static bool allocate_pixels(struct tsl_blocks *blocks, size_t count)
{
    const size_t bytes = tsl_round_up(count * sizeof(uint32_t), HUGE_PAGE);

    blocks->memory = aligned_alloc(HUGE_PAGE, HUGE_PAGE + bytes);
    if (!blocks->memory)
        return false;
    madvise(blocks->memory + HUGE_PAGE, bytes, MADV_HUGEPAGE);
    blocks->pixels = (void *)(blocks->memory + HUGE_PAGE / 2);
    return true;
}

bool tsl_blocks_reset(struct tsl_blocks *blocks, size_t used, size_t pixels)
{
    /* An odd number of cache lines, so that the same row of many blocks spreads over the cache. */
    const size_t stride = tsl_round_up(pixels, LINE_PIXELS) | LINE_PIXELS;
    const size_t max_idle = IDLE_PIXELS / stride + 1, capacity = used + max_idle + 1;

    if (capacity > PTRDIFF_MAX / sizeof(uint32_t) / stride)
        return false;
    if (capacity > blocks->capacity || capacity * stride > blocks->room) {
        tsl_blocks_clear(blocks);
        blocks->all = malloc(capacity * sizeof(*blocks->all));
        if (!blocks->all || !allocate_pixels(blocks, capacity * stride) ||
            !tsl_table_reserve(&blocks->table, capacity))
            return false;
        blocks->capacity = capacity;
        blocks->room = capacity * stride;
    }
    tsl_table_reset(&blocks->table);
    blocks->stride = stride;
    blocks->max_idle = max_idle;
    blocks->count = blocks->idle_count = 0;
    blocks->idle.older = blocks->idle.newer = &blocks->idle;
    return true;
}

void tsl_blocks_clear(struct tsl_blocks *blocks)
{
    tsl_table_clear(&blocks->table, nullptr);
    free(blocks->all);
    free(blocks->memory);
    *blocks = (struct tsl_blocks){};
}

/* Memory is only touched as it is needed, so a map that repeats itself takes little. */
static struct tsl_block *free_block(struct tsl_blocks *blocks)
{
    if (blocks->idle_count >= blocks->max_idle) {
        struct tsl_block *const oldest = blocks->idle.newer;

        tsl_blocks_wake(blocks, oldest);
        tsl_table_remove(&blocks->table, oldest->print.low, oldest);
        return oldest;
    }

    struct tsl_block *const block = &blocks->all[blocks->count];

    block->pixels = blocks->pixels + blocks->count++ * blocks->stride;
    return block;
}

struct tsl_block *tsl_blocks_add(struct tsl_blocks *blocks, struct tsl_print print)
{
    struct tsl_block *const block = free_block(blocks);

    block->print = print;
    block->users = 1;
    /* The table has room for every block. */
    tsl_table_add(&blocks->table, print.low, block);
    return block;
}
