/* A bounded cache of merged pictures that all have one size. */
#ifndef TSL_RENDER_BLOCKS_H
#define TSL_RENDER_BLOCKS_H

#include "base/table.h"
#include "render/print.h"

struct tsl_block {
    struct tsl_print print;
    uint32_t *pixels;
    enum tsl_class class;
    uint32_t users;
    struct tsl_block *older, *newer; /* among those without users */
};

/* A zeroed cache has no room. Once it has some, it must not be moved. */
struct tsl_blocks {
    struct tsl_table table;
    struct tsl_block *all;
    uint8_t *memory;
    uint32_t *pixels;
    size_t capacity, room; /* in blocks and in pixels */
    size_t count, stride;
    size_t idle_count, max_idle;
    struct tsl_block idle; /* the ends of the list meet here */
};

/* Empties the cache and makes room for `used` blocks at once. False if memory ran out. */
bool tsl_blocks_reset(struct tsl_blocks *blocks, size_t used, size_t pixels);

void tsl_blocks_clear(struct tsl_blocks *blocks);

/* Takes a block off the list of those without users. */
static inline void tsl_blocks_wake(struct tsl_blocks *blocks, struct tsl_block *block)
{
    block->older->newer = block->newer;
    block->newer->older = block->older;
    blocks->idle_count--;
}

/* Becomes a user of the block with this print, or returns NULL if there is none. */
static inline struct tsl_block *tsl_blocks_find(struct tsl_blocks *blocks, struct tsl_print print)
{
    struct tsl_block *const block =
        tsl_table_find(&blocks->table, print.low, tsl_print_matches, &print);

    if (block && !block->users++)
        tsl_blocks_wake(blocks, block);
    return block;
}

/* Becomes the user of a new block, whose pixels and class are yet to be set. */
struct tsl_block *tsl_blocks_add(struct tsl_blocks *blocks, struct tsl_print print);

/* block may be NULL. */
static inline void tsl_blocks_release(struct tsl_blocks *blocks, struct tsl_block *block)
{
    if (!block || --block->users)
        return;
    block->older = blocks->idle.older;
    block->newer = &blocks->idle;
    block->older->newer = blocks->idle.older = block;
    blocks->idle_count++;
}

#endif
