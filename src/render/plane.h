/* A plane: layers that scroll together, merged into a grid of blocks. */
#ifndef TSL_RENDER_PLANE_H
#define TSL_RENDER_PLANE_H

#include "render/blocks.h"
#include "render/lens.h"
#include "render/region.h"

constexpr int TSL_MAX_BLOCK = 64;

struct tsl_slot {
    struct tsl_block *block; /* NULL where nothing is drawn */
    uint64_t expires;        /* the time at which an animation changes it */
};

/* A zeroed plane has no shape. Its pixels are those of the canvas, but scroll with its layers. */
struct tsl_plane {
    bool shaped;
    bool inexact;        /* merging would change its pixels, so its stamps are to be painted */
    uint32_t background; /* 0 for all but the lowest */
    unsigned flips, level;
    int32_t width, height;     /* of a block */
    struct teselo_point phase; /* the corner of a block, among the layers */

    struct teselo_point scroll; /* from a view's pixel to one counted from that corner */
    struct teselo_point shift;  /* from a canvas pixel to the plane's */
    struct tsl_box window;      /* the blocks that are in view */
    struct tsl_region stale;    /* those of them that are yet to be merged */
    uint64_t expires;           /* no slot does sooner */

    /* A block's slot is at its coordinates modulo these, so that scrolling moves nothing. */
    int32_t columns, rows;
    TSL_ARRAY(struct tsl_slot) slots;
    struct tsl_blocks blocks;
};

/* What a plane is to show in a frame. */
struct tsl_plane_frame {
    const struct tsl_lens *lens;
    const struct tsl_placed_layer *layers;
    size_t layer_count;
    uint32_t background;
    struct tsl_box canvas;
    struct teselo_size room; /* as large as the canvas is expected to grow */
};

/* Moves the window, and marks the blocks that come into view. False if memory ran out. */
bool tsl_plane_move(struct tsl_plane *plane, const struct tsl_plane_frame *frame);

/* Marks the blocks in a box of the layers' pixels. */
void tsl_plane_spoil(struct tsl_plane *plane, struct tsl_box box);

/* The view's pixels that some blocks show. */
struct tsl_box tsl_plane_to_view(const struct tsl_plane *plane, struct tsl_box blocks);

void tsl_plane_clear(struct tsl_plane *plane);

/* Walks along a row of slots. */
struct tsl_slot_walk {
    struct tsl_slot *slot, *first, *end;
};

static inline struct tsl_slot_walk tsl_plane_walk(const struct tsl_plane *plane, int64_t column,
                                                  int64_t row)
{
    struct tsl_slot *const first =
        plane->slots.items + tsl_floor_mod(row, plane->rows) * plane->columns;

    return (struct tsl_slot_walk){ first + tsl_floor_mod(column, plane->columns), first,
                                   first + plane->columns };
}

static inline struct tsl_slot *tsl_slot_next(struct tsl_slot_walk *walk)
{
    if (walk->slot == walk->end)
        walk->slot = walk->first;
    return walk->slot++;
}

#endif
