#include "render/heaps.h"

#include <stdlib.h>

#include "base/color.h"

struct sorter {
    struct tsl_heap_grid grid;
    const struct tsl_stamps *stamps;
    struct tsl_heap *heaps;
    struct tsl_touch *touches;
    uint32_t touch_count;
    uint64_t per_width, per_height; /* 2^32 / each, for a division that is exact within the grid */
};

static inline int64_t column_of(const struct sorter *sorter, int64_t x)
{
    return (int64_t)((uint64_t)x * sorter->per_width >> 32);
}

static inline int64_t row_of(const struct sorter *sorter, int64_t y)
{
    return (int64_t)((uint64_t)y * sorter->per_height >> 32);
}

static inline struct tsl_box pixels_of(const struct tsl_heap_grid *grid)
{
    return tsl_box_at(0, 0, (int64_t)grid->columns * grid->width,
                      (int64_t)grid->rows * grid->height);
}

static struct tsl_box blocks_under(const struct sorter *sorter, struct tsl_box box)
{
    box = tsl_box_intersect(box, pixels_of(&sorter->grid));
    if (tsl_box_empty(box))
        return (struct tsl_box){};
    return (struct tsl_box){ column_of(sorter, box.x0), row_of(sorter, box.y0),
                             column_of(sorter, box.x1 - 1) + 1, row_of(sorter, box.y1 - 1) + 1 };
}

/* With eight bits a channel, "over" is not associative, and the other modes need what is below. */
static void veil(struct tsl_heap *heap, const struct tsl_stamp *stamp, struct tsl_box box)
{
    const struct tsl_box veiled = { heap->veiled.x0, heap->veiled.y0, heap->veiled.x1,
                                    heap->veiled.y1 };

    heap->inexact |= stamp->blend != TESELO_BLEND_NORMAL || tsl_box_meets(veiled, box);
    box = tsl_box_unite(veiled, box);
    heap->veiled = (typeof(heap->veiled)){ (uint8_t)box.x0, (uint8_t)box.y0, (uint8_t)box.x1,
                                           (uint8_t)box.y1 };
}

/* box counts from the block's top left. There must be room for a touch. */
ALWAYS_INLINE void lay(struct sorter *sorter, struct tsl_heap *heap, uint32_t index,
                       struct tsl_box box, bool covers)
{
    const struct tsl_stamp *const stamp = &sorter->stamps->list.items[index];
    const enum tsl_class class = stamp->tile->picture.class;
    const bool plain = stamp->tint >= TSL_OPAQUE && !stamp->blend;
    const uint32_t touch = sorter->touch_count++;

    if (covers && class == TSL_CLASS_OPAQUE && plain && !stamp->warp)
        *heap = (struct tsl_heap){ .expires = TESELO_NEVER, .solid = true };
    else if (sorter->grid.clear && !heap->solid && (class == TSL_CLASS_TRANSLUCENT || !plain))
        veil(heap, stamp,
             tsl_box_intersect(box, tsl_box_at(0, 0, sorter->grid.width, sorter->grid.height)));
    heap->print =
        tsl_print_stamp(heap->print, sorter->stamps, stamp, (int32_t)box.x0, (int32_t)box.y0);
    sorter->touches[touch] = (struct tsl_touch){ index, 0, (int32_t)box.x0, (int32_t)box.y0 };
    sorter->touches[heap->highest].next = touch;
    heap->lowest = heap->lowest ? heap->lowest : touch;
    heap->highest = touch;
}

static inline void expire(const struct sorter *sorter, struct tsl_heap *heap,
                          const struct tsl_stamp *stamp)
{
    const uint64_t expires = tsl_stamp_expiry(stamp, sorter->grid.time);

    heap->expires = expires < heap->expires ? expires : heap->expires;
}

/* The usual case: a tile that is one block exactly. False for any other. */
ALWAYS_INLINE bool lay_aligned(struct sorter *sorter, uint32_t index, struct tsl_box box)
{
    const struct tsl_heap_grid *const grid = &sorter->grid;
    const struct tsl_stamp *const stamp = &sorter->stamps->list.items[index];
    const int64_t column = column_of(sorter, box.x0), row = row_of(sorter, box.y0);

    if (column >= grid->columns || row >= grid->rows || box.x0 != column * grid->width ||
        box.y0 != row * grid->height || box.x1 - box.x0 != grid->width ||
        box.y1 - box.y0 != grid->height || stamp->slack)
        return false;

    struct tsl_heap *const heap = &sorter->heaps[row * grid->columns + column];

    lay(sorter, heap, index, (struct tsl_box){ 0, 0, grid->width, grid->height }, true);
    if (stamp->lasts)
        expire(sorter, heap, stamp);
    return true;
}

static void lay_across(struct sorter *sorter, uint32_t index, struct tsl_box box,
                       struct tsl_box under)
{
    const struct tsl_heap_grid *const grid = &sorter->grid;
    const struct tsl_stamp *const stamp = &sorter->stamps->list.items[index];
    const struct tsl_box block = { 0, 0, grid->width, grid->height };

    for (int64_t y = under.y0; y < under.y1; y++) {
        for (int64_t x = under.x0; x < under.x1; x++) {
            const struct tsl_box moved = tsl_box_move(box, -x * grid->width, -y * grid->height);

            lay(sorter, &sorter->heaps[y * grid->columns + x], index, moved,
                tsl_box_contains(moved, block));
        }
    }
    if (!stamp->lasts)
        return;
    under = blocks_under(sorter, tsl_box_grow(box, stamp->slack, stamp->slack));
    for (int64_t y = under.y0; y < under.y1; y++)
        for (int64_t x = under.x0; x < under.x1; x++)
            expire(sorter, &sorter->heaps[y * grid->columns + x], stamp);
}

/* Lays stamps until one is not aligned. Returns its index, and its box in *box. */
static uint32_t lay_while_aligned(struct sorter *shared, uint32_t index, struct tsl_box *box)
{
    /* A copy, which the compiler can keep in registers. */
    struct sorter sorter = *shared;

    for (; index < sorter.stamps->list.count; index++) {
        struct tsl_box placed = tsl_stamp_box(&sorter.stamps->list.items[index]);

        if (sorter.grid.flips)
            placed = tsl_box_flip(placed, sorter.grid.flips);
        placed = tsl_box_move(placed, sorter.grid.offset.x, sorter.grid.offset.y);
        if (!lay_aligned(&sorter, index, placed)) {
            *box = placed;
            break;
        }
    }
    shared->touch_count = sorter.touch_count;
    return index;
}

bool tsl_heaps_fill(struct tsl_heaps *heaps, const struct tsl_heap_grid *grid,
                    const struct tsl_stamps *stamps)
{
    const size_t count = (size_t)grid->columns * (size_t)grid->rows;

    if (!TSL_RESERVE(&heaps->heaps, count) || !TSL_RESERVE(&heaps->touches, stamps->list.count + 1))
        return false;
    heaps->heaps.count = count;
    for (size_t i = 0; i < count; i++)
        heaps->heaps.items[i] = (struct tsl_heap){ .expires = TESELO_NEVER };

    struct sorter sorter = {
        .grid = *grid,
        .stamps = stamps,
        .heaps = heaps->heaps.items,
        .touches = heaps->touches.items,
        .touch_count = 1,
        .per_width = (UINT64_C(1) << 32) / (uint64_t)grid->width + 1,
        .per_height = (UINT64_C(1) << 32) / (uint64_t)grid->height + 1,
    };
    struct tsl_box box = {};

    for (uint32_t i = 0; (i = lay_while_aligned(&sorter, i, &box)) < stamps->list.count; i++) {
        const struct tsl_box under = blocks_under(&sorter, box);
        const uint64_t most = (uint64_t)((under.x1 - under.x0) * (under.y1 - under.y0)) +
                              sorter.touch_count + stamps->list.count - i;

        if (most > INT32_MAX || !TSL_RESERVE(&heaps->touches, (size_t)most))
            return false;
        sorter.touches = heaps->touches.items;
        lay_across(&sorter, i, box, under);
    }
    return true;
}

void tsl_heaps_clear(struct tsl_heaps *heaps)
{
    free(heaps->heaps.items);
    free(heaps->touches.items);
}
