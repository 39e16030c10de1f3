#include "render/merge.h"

#include <stdlib.h>

/* The stamps and heaps of so many blocks stay in the first-level cache. */
constexpr int BATCH_BLOCKS = 256;

/* Some blocks, whose stamps have been heaped. */
struct batch {
    struct tsl_merger *merger;
    const struct tsl_kernels *kernels;
    struct tsl_plane *plane;
    struct tsl_heap_grid grid;
};

/* Paints a stamp whose top left is at (x, y) on a box of pixels whose own is at (0, 0). */
static enum teselo_status paint_any(const struct batch *batch, const struct tsl_stamp *stamp,
                                    struct teselo_point at, const struct tsl_strip *strip,
                                    struct teselo_error *error)
{
    struct tsl_merger *const merger = batch->merger;
    const struct tsl_box turned = tsl_box_flip(tsl_stamp_box(stamp), batch->grid.flips);
    const struct tsl_cut cut = {
        .stamps = &merger->stamps,
        .flips = batch->grid.flips,
        .offset = { at.x - turned.x0, at.y - turned.y0 },
        .clip = { 0, 0, (int64_t)strip->stride, strip->y1 },
    };

    merger->figures.count = 0;
    tsl_pieces_trim(merger->pieces);
    TSL_TRY(tsl_pieces_cut(merger->pieces, &cut, stamp, &merger->figures, error));
    TSL_EACH (figure, &merger->figures)
        tsl_figure_paint(batch->kernels, figure, strip);
    return TESELO_OK;
}

/* Paints a part of a heap's block, from its pixel `corner`, on a strip without padding. */
static inline enum teselo_status paint_heap(const struct batch *batch, const struct tsl_heap *heap,
                                            struct teselo_point corner,
                                            const struct tsl_strip *strip,
                                            struct teselo_error *error)
{
    const struct tsl_merger *const merger = batch->merger;
    const size_t count = strip->stride * (size_t)strip->y1;

    if (!heap->solid)
        batch->kernels->fill(strip->pixels, batch->plane->background, count);
    for (uint32_t i = heap->lowest; i; i = merger->heaps.touches.items[i].next) {
        const struct tsl_touch *const touch = &merger->heaps.touches.items[i];
        const struct tsl_stamp *const stamp = &merger->stamps.list.items[touch->stamp];
        const struct tsl_picture *const picture = &stamp->tile->picture;
        const struct teselo_point at = { touch->x - corner.x, touch->y - corner.y };

        if (picture->class == TSL_CLASS_EMPTY)
            continue;
        /* A tile that is the block exactly is one long row. */
        if (!(at.x | at.y) && tsl_stamp_is_plain(stamp) && !(stamp->blend | batch->grid.flips) &&
            picture->width == (int32_t)strip->stride && picture->height == strip->y1)
            batch->kernels->paint[picture->class](strip->pixels, 0, picture->pixels, 0, count, 1);
        else
            TSL_TRY(paint_any(batch, stamp, at, strip, error));
    }
    return TESELO_OK;
}

/* Paints at full size, a square at a time, so that no seam can show. */
static enum teselo_status paint_halved(const struct batch *batch, const struct tsl_heap *heap,
                                       const struct tsl_block *block, struct teselo_error *error)
{
    const struct tsl_plane *const plane = batch->plane;
    const size_t side = (size_t)tsl_min(batch->grid.width, TSL_SQUARE),
                 small = side >> plane->level;

    if (!TSL_RESERVE(&batch->merger->square, side * side))
        return tsl_fail_memory(error);

    const struct tsl_strip square = { batch->merger->square.items, side, 0, 0, (int32_t)side };

    for (int64_t y = 0; y < batch->grid.height; y += TSL_SQUARE) {
        for (int64_t x = 0; x < batch->grid.width; x += TSL_SQUARE) {
            TSL_TRY(paint_heap(batch, heap, (struct teselo_point){ x, y }, &square, error));
            tsl_shrink(batch->kernels, square.pixels, side, side, plane->level);
            batch->kernels->paint[TSL_CLASS_OPAQUE](
                block->pixels + (y >> plane->level) * plane->width + (x >> plane->level),
                (size_t)plane->width * sizeof(uint32_t), square.pixels, small, small, small);
        }
    }
    return TESELO_OK;
}

static enum teselo_status paint_block(const struct batch *batch, const struct tsl_heap *heap,
                                      struct tsl_block *block, struct teselo_error *error)
{
    const struct tsl_plane *const plane = batch->plane;
    const struct tsl_strip whole = { block->pixels, (size_t)plane->width, 0, 0, plane->height };

    TSL_TRY(plane->level ? paint_halved(batch, heap, block, error)
                         : paint_heap(batch, heap, (struct teselo_point){ 0, 0 }, &whole, error));
    block->class = plane->background || heap->solid
                       ? TSL_CLASS_OPAQUE
                       : batch->kernels->classify(block->pixels, whole.stride * (size_t)whole.y1);
    return TESELO_OK;
}

static enum teselo_status fill_slots(const struct batch *batch, struct tsl_box blocks,
                                     struct teselo_error *error)
{
    struct tsl_plane *const plane = batch->plane;
    const struct tsl_heap *heap = batch->merger->heaps.heaps.items;

    for (int64_t y = blocks.y0; y < blocks.y1; y++) {
        struct tsl_slot_walk walk = tsl_plane_walk(plane, blocks.x0, y);

        for (int64_t x = blocks.x0; x < blocks.x1; x++, heap++) {
            struct tsl_slot *const slot = tsl_slot_next(&walk);
            const bool drawn = heap->lowest || plane->background;
            struct tsl_block *block =
                drawn ? tsl_blocks_find(&plane->blocks, heap->print) : nullptr;

            if (drawn && !block) {
                plane->inexact = heap->inexact;
                if (plane->inexact)
                    return TESELO_OK;
                block = tsl_blocks_add(&plane->blocks, heap->print);
                TSL_TRY(paint_block(batch, heap, block, error));
            }
            tsl_blocks_release(&plane->blocks, slot->block);
            *slot = (struct tsl_slot){ block, heap->expires };
            plane->expires = heap->expires < plane->expires ? heap->expires : plane->expires;
        }
    }
    return TESELO_OK;
}

static enum teselo_status merge_batch(struct tsl_merger *merger, struct tsl_plane *plane,
                                      struct tsl_draw_list *list, const struct tsl_pass *pass,
                                      struct tsl_box blocks, struct teselo_error *error)
{
    const struct tsl_box in_view = tsl_plane_to_view(plane, blocks);
    const struct tsl_box turned = tsl_box_flip(in_view, plane->flips);
    const struct batch batch = {
        .merger = merger,
        .kernels = merger->pieces->kernels,
        .plane = plane,
        .grid = {
            .columns = (int32_t)(blocks.x1 - blocks.x0),
            .rows = (int32_t)(blocks.y1 - blocks.y0),
            .width = plane->width << plane->level,
            .height = plane->height << plane->level,
            .flips = plane->flips,
            .offset = { -turned.x0, -turned.y0 },
            .clear = !plane->background && !plane->level,
            .time = list->time,
        },
    };

    tsl_stamps_reset(&merger->stamps);
    if (!tsl_pass_stamp(list, pass, in_view, &merger->stamps) ||
        !tsl_heaps_fill(&merger->heaps, &batch.grid, &merger->stamps))
        return tsl_fail_memory(error);
    return fill_slots(&batch, blocks, error);
}

enum teselo_status tsl_merge(struct tsl_merger *merger, struct tsl_plane *plane,
                             struct tsl_draw_list *list, const struct tsl_pass *pass,
                             struct tsl_box blocks, struct teselo_error *error)
{
    const int64_t most = tsl_max(BATCH_BLOCKS >> 4 * tsl_min(plane->level, 2), 1);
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
    tsl_heaps_clear(&merger->heaps);
    free(merger->figures.items);
    free(merger->square.items);
}
