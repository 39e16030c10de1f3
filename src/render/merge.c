#include "render/merge.h"

#include <stdlib.h>

enum {
    /* The blocks that are painted at one time stay in the second-level cache. */
    BATCH_PIXELS = 1 << 17,
};

/* The stamps on one block. */
struct tsl_heap {
    struct tsl_print print;
    uint64_t expires;
    struct tsl_block *unpainted;
    uint32_t lowest; /* 1 + the index of a stamp that hides all below it, or 0 */
    bool drawn;
    bool inexact;
    struct {
        uint8_t x0, y0, x1, y1;
    } veiled; /* round its translucent stamps */
};

/* Some blocks, with the stamps placed so that their top left is (0, 0). */
struct batch {
    struct tsl_merger *merger;
    struct tsl_plane *plane;
    struct tsl_cut cut;
    uint64_t time;
    int64_t columns;
    int64_t width, height;          /* of a block, before it is halved */
    uint64_t per_width, per_height; /* 2^32 / each, for a division that is exact within a batch */
    struct tsl_box box;
};

/* The blocks that a box meets. */
static inline struct tsl_box blocks_under(const struct batch *batch, struct tsl_box box)
{
    box = tsl_box_intersect(box, batch->box);
    if (tsl_box_empty(box))
        return (struct tsl_box){ 0 };
    return (struct tsl_box){ (int64_t)((uint64_t)box.x0 * batch->per_width >> 32),
                             (int64_t)((uint64_t)box.y0 * batch->per_height >> 32),
                             (int64_t)((uint64_t)(box.x1 - 1) * batch->per_width >> 32) + 1,
                             (int64_t)((uint64_t)(box.y1 - 1) * batch->per_height >> 32) + 1 };
}

static inline struct tsl_box block_box(const struct batch *batch, int64_t x, int64_t y)
{
    return tsl_box_at(x * batch->width, y * batch->height, batch->width, batch->height);
}

static inline struct tsl_heap *heap_at(const struct batch *batch, int64_t x, int64_t y)
{
    return &batch->merger->heaps.items[y * batch->columns + x];
}

/* With eight bits a channel, "over" is not associative, and the other modes need what is below. */
static void veil(struct tsl_heap *heap, const struct tsl_stamp *stamp, struct tsl_box box)
{
    const struct tsl_box veiled = { heap->veiled.x0, heap->veiled.y0, heap->veiled.x1,
                                    heap->veiled.y1 };

    heap->inexact |= stamp->blend != TESELO_BLEND_NORMAL || tsl_box_meets(veiled, box);
    box = tsl_box_unite(veiled, box);
    heap->veiled = (__typeof__(heap->veiled)){ (uint8_t)box.x0, (uint8_t)box.y0, (uint8_t)box.x1,
                                               (uint8_t)box.y1 };
}

static inline void heap_stamp(const struct batch *batch, const struct tsl_stamp *stamp,
                              uint32_t index)
{
    const enum tsl_class class = stamp->tile->picture.class;
    const bool veils = class == TSL_CLASS_TRANSLUCENT || stamp->tint < TSL_OPAQUE || stamp->blend;
    const bool solid = class == TSL_CLASS_OPAQUE && !veils && !stamp->warp;
    const bool may_be_inexact = veils && !batch->plane->background && !batch->plane->level;
    const struct tsl_box box = tsl_cut_box(&batch->cut, stamp);
    const struct tsl_box under = blocks_under(batch, box);
    const struct tsl_print print = tsl_print_of(batch->cut.stamps, stamp);

    for (int64_t y = under.y0; y < under.y1 && class != TSL_CLASS_EMPTY; y++) {
        for (int64_t x = under.x0; x < under.x1; x++) {
            struct tsl_heap *const heap = heap_at(batch, x, y);
            const struct tsl_box block = block_box(batch, x, y);

            if (solid && tsl_box_contains(box, block))
                *heap = (struct tsl_heap){ .expires = TESELO_NEVER, .lowest = index + 1 };
            else if (may_be_inexact && !heap->lowest)
                veil(heap, stamp,
                     tsl_box_move(tsl_box_intersect(box, block), -block.x0, -block.y0));
            heap->print = tsl_print_stack(heap->print, print, box.x0 - block.x0, box.y0 - block.y0);
            heap->drawn = true;
        }
    }
    if (!stamp->lasts)
        return;

    const struct tsl_box reach = blocks_under(batch, tsl_box_grow(box, stamp->slack, stamp->slack));
    const uint64_t expires = tsl_stamp_expiry(stamp, batch->time);

    for (int64_t y = reach.y0; y < reach.y1; y++)
        for (int64_t x = reach.x0; x < reach.x1; x++)
            if (expires < heap_at(batch, x, y)->expires)
                heap_at(batch, x, y)->expires = expires;
}

/* Returns whether any of the blocks is new. */
static bool assign_blocks(const struct batch *batch, struct tsl_box blocks)
{
    struct tsl_plane *const plane = batch->plane;
    struct tsl_heap *heap = batch->merger->heaps.items;
    bool any_new = false;

    for (int64_t y = blocks.y0; y < blocks.y1; y++) {
        struct tsl_slot_walk walk = tsl_plane_walk(plane, blocks.x0, y);

        for (int64_t x = blocks.x0; x < blocks.x1; x++, heap++) {
            struct tsl_slot *const slot = tsl_slot_next(&walk);
            struct tsl_block *const before = slot->block;
            bool is_new = false;

            slot->block = heap->drawn || plane->background
                              ? tsl_blocks_acquire(&plane->blocks, heap->print, &is_new)
                              : NULL;
            tsl_blocks_release(&plane->blocks, before);
            slot->expires = heap->expires;
            plane->expires = heap->expires < plane->expires ? heap->expires : plane->expires;
            plane->inexact |= heap->inexact;
            heap->unpainted = is_new ? slot->block : NULL;
            any_new |= is_new;
        }
    }
    return any_new;
}

static inline struct tsl_strip strip_of(uint32_t *pixels, struct tsl_box box)
{
    return (struct tsl_strip){ pixels, (size_t)(box.x1 - box.x0), (int32_t)box.x0, (int32_t)box.y0,
                               (int32_t)box.y1 };
}

static enum teselo_status paint_stamp(const struct batch *batch, const struct tsl_stamp *stamp,
                                      struct tsl_strip strip, struct teselo_error *error)
{
    struct tsl_merger *const merger = batch->merger;
    struct tsl_cut cut = batch->cut;

    cut.clip = (struct tsl_box){ strip.x, strip.y0, strip.x + (int64_t)strip.stride, strip.y1 };
    merger->figures.count = 0;
    tsl_pieces_trim(merger->pieces);
    TSL_TRY(tsl_pieces_cut(merger->pieces, &cut, stamp, &merger->figures, error));
    TSL_EACH (figure, &merger->figures)
        tsl_figure_paint(merger->pieces->kernels, figure, &strip);
    return TESELO_OK;
}

static enum teselo_status paint_blocks(const struct batch *batch, struct teselo_error *error)
{
    const struct tsl_merger *const merger = batch->merger;

    TSL_EACH (heap, &merger->heaps)
        if (heap->unpainted && !heap->lowest)
            merger->pieces->kernels->fill(heap->unpainted->pixels, batch->plane->background,
                                          (size_t)(batch->width * batch->height));
    for (uint32_t i = 0; i < merger->stamps.list.count; i++) {
        const struct tsl_stamp *const stamp = &merger->stamps.list.items[i];
        const struct tsl_box under = blocks_under(batch, tsl_cut_box(&batch->cut, stamp));

        for (int64_t y = under.y0; y < under.y1; y++) {
            for (int64_t x = under.x0; x < under.x1; x++) {
                const struct tsl_heap *const heap = heap_at(batch, x, y);

                if (heap->unpainted && i + 1 >= heap->lowest)
                    TSL_TRY(paint_stamp(batch, stamp,
                                        strip_of(heap->unpainted->pixels, block_box(batch, x, y)),
                                        error));
            }
        }
    }
    return TESELO_OK;
}

/* Paints the batch's one block at full size, a square at a time, so that no seam can show. */
static enum teselo_status paint_halved(const struct batch *batch, struct teselo_error *error)
{
    struct tsl_merger *const merger = batch->merger;
    const struct tsl_kernels *const kernels = merger->pieces->kernels;
    const struct tsl_plane *const plane = batch->plane;
    const size_t side = (size_t)tsl_min(batch->width, TSL_SQUARE), small = side >> plane->level;

    if (!TSL_RESERVE(&merger->square, side * side))
        return tsl_fail_memory(error);
    for (int64_t y = 0; y < batch->height; y += TSL_SQUARE) {
        for (int64_t x = 0; x < batch->width; x += TSL_SQUARE) {
            const struct tsl_box square = tsl_box_at(x, y, (int64_t)side, (int64_t)side);
            uint32_t *const target = merger->heaps.items->unpainted->pixels +
                                     (y >> plane->level) * plane->width + (x >> plane->level);

            kernels->fill(merger->square.items, plane->background, side * side);
            TSL_EACH (stamp, &merger->stamps.list)
                if (tsl_box_meets(tsl_cut_box(&batch->cut, stamp), square))
                    TSL_TRY(
                        paint_stamp(batch, stamp, strip_of(merger->square.items, square), error));
            tsl_shrink(kernels, merger->square.items, side, side, plane->level);
            kernels->paint[TSL_CLASS_OPAQUE](target, (size_t)plane->width * sizeof(*target),
                                             merger->square.items, small, small, small);
        }
    }
    return TESELO_OK;
}

static void classify_blocks(const struct batch *batch)
{
    const struct tsl_plane *const plane = batch->plane;

    TSL_EACH (heap, &batch->merger->heaps)
        if (heap->unpainted)
            heap->unpainted->class =
                plane->background || heap->lowest
                    ? TSL_CLASS_OPAQUE
                    : batch->merger->pieces->kernels->classify(
                          heap->unpainted->pixels, (size_t)plane->width * (size_t)plane->height);
}

static struct batch batch_of(struct tsl_merger *merger, struct tsl_plane *plane,
                             struct tsl_box in_view, uint64_t time)
{
    const struct tsl_box turned = tsl_box_flip(in_view, plane->flips);
    const int64_t width = plane->width << plane->level, height = plane->height << plane->level;

    return (struct batch){
        .merger = merger,
        .plane = plane,
        .cut = { .stamps = &merger->stamps,
                 .flips = plane->flips,
                 .offset = { -turned.x0, -turned.y0 } },
        .time = time,
        .columns = (turned.x1 - turned.x0) / width,
        .width = width,
        .height = height,
        .per_width = (UINT64_C(1) << 32) / (uint64_t)width + 1,
        .per_height = (UINT64_C(1) << 32) / (uint64_t)height + 1,
        .box = tsl_box_move(turned, -turned.x0, -turned.y0),
    };
}

static enum teselo_status merge_batch(struct tsl_merger *merger, struct tsl_plane *plane,
                                      struct tsl_draw_list *list, const struct tsl_pass *pass,
                                      struct tsl_box blocks, struct teselo_error *error)
{
    const struct tsl_box in_view = tsl_plane_to_view(plane, blocks);
    const struct batch batch = batch_of(merger, plane, in_view, list->time);
    const size_t count = (size_t)((blocks.x1 - blocks.x0) * (blocks.y1 - blocks.y0));

    tsl_stamps_reset(&merger->stamps);
    if (!TSL_RESERVE(&merger->heaps, count) ||
        !tsl_pass_stamp(list, pass, in_view, &merger->stamps))
        return tsl_fail_memory(error);
    merger->heaps.count = count;
    TSL_EACH (heap, &merger->heaps)
        *heap = (struct tsl_heap){ .expires = TESELO_NEVER };
    for (uint32_t i = 0; i < merger->stamps.list.count; i++)
        heap_stamp(&batch, &merger->stamps.list.items[i], i);
    if (!assign_blocks(&batch, blocks) || plane->inexact)
        return TESELO_OK;
    TSL_TRY(plane->level ? paint_halved(&batch, error) : paint_blocks(&batch, error));
    classify_blocks(&batch);
    return TESELO_OK;
}

enum teselo_status tsl_merge(struct tsl_merger *merger, struct tsl_plane *plane,
                             struct tsl_draw_list *list, const struct tsl_pass *pass,
                             struct tsl_box blocks, struct teselo_error *error)
{
    const int64_t most = plane->level ? 1 : BATCH_PIXELS / (plane->width * plane->height);
    const int64_t columns = tsl_clamp(blocks.x1 - blocks.x0, 1, most), rows = most / columns;

    for (int64_t y = blocks.y0; y < blocks.y1; y += rows)
        for (int64_t x = blocks.x0; x < blocks.x1 && !plane->inexact; x += columns)
            TSL_TRY(merge_batch(merger, plane, list, pass,
                                tsl_box_intersect(tsl_box_at(x, y, columns, rows), blocks), error));
    return TESELO_OK;
}

void tsl_merger_clear(struct tsl_merger *merger)
{
    tsl_stamps_clear(&merger->stamps);
    free(merger->heaps.items);
    free(merger->figures.items);
    free(merger->square.items);
}
