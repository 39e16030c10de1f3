#include "render/plane.h"

#include <stdlib.h>
#include <string.h>

#include "map/layout.h"
#include "render/pieces.h"

constexpr int MIN_BLOCK = 8;
constexpr int USUAL_BLOCK = TSL_MOSAIC_TILE;

/* Blocks that are in step with the cells repeat as often as the cells do. */
static int32_t block_side(int32_t grain)
{
    if (grain < MIN_BLOCK)
        return grain * (2 * MIN_BLOCK / grain);
    for (int32_t side = TSL_MAX_BLOCK; side >= MIN_BLOCK; side--)
        if (grain % side == 0 && (side == grain || side >= 2 * MIN_BLOCK))
            return side;
    return USUAL_BLOCK;
}

static const struct tsl_placed_layer *leading_layer(const struct tsl_plane_frame *frame)
{
    for (size_t i = 0; i < frame->layer_count; i++)
        if (frame->layers[i].layer->info.kind == TESELO_LAYER_TILES)
            return &frame->layers[i];
    return frame->layer_count ? frame->layers : nullptr;
}

/* Unturned. */
static struct teselo_size block_size(const struct tsl_plane_frame *frame)
{
    const struct tsl_placed_layer *const leader = leading_layer(frame);
    const int32_t halved =
        (int32_t)tsl_clamp(TSL_SQUARE >> frame->lens->level, MIN_BLOCK, TSL_MAX_BLOCK);

    if (frame->lens->level || !leader)
        return (struct teselo_size){ halved, halved };
    if (leader->layer->info.kind != TESELO_LAYER_TILES)
        return (struct teselo_size){ USUAL_BLOCK, USUAL_BLOCK };

    const struct teselo_size grain = tsl_layout_grain(&leader->layer->map->layout);

    return (struct teselo_size){ block_side(grain.width), block_side(grain.height) };
}

static struct teselo_size turned(struct teselo_size size, unsigned flips)
{
    return flips & TESELO_FLIP_DIAGONAL ? (struct teselo_size){ size.height, size.width } : size;
}

static void choose_blocks(struct tsl_plane *plane, const struct tsl_plane_frame *frame)
{
    const struct tsl_placed_layer *const leader = leading_layer(frame);
    const struct teselo_size size = block_size(frame);

    plane->width = turned(size, plane->flips).width;
    plane->height = turned(size, plane->flips).height;
    plane->phase = (struct teselo_point){ 0, 0 };
    if (leader && !plane->level)
        plane->phase = (struct teselo_point){ leader->origin.x + leader->layer->offset.x,
                                              leader->origin.y + leader->layer->offset.y };
}

static bool reshape(struct tsl_plane *plane, const struct tsl_plane_frame *frame)
{
    plane->shaped = plane->inexact = false;
    plane->background = frame->background;
    plane->flips = frame->lens->flips;
    plane->level = frame->lens->level;
    choose_blocks(plane, frame);
    plane->columns = (int32_t)tsl_ceil_div(frame->room.width, plane->width) + 1;
    plane->rows = (int32_t)tsl_ceil_div(frame->room.height, plane->height) + 1;
    plane->window = (struct tsl_box){};
    if ((int64_t)plane->columns * plane->rows > INT32_MAX)
        return false;

    const size_t count = (size_t)plane->columns * (size_t)plane->rows;

    if (!TSL_RESERVE(&plane->slots, count) ||
        !tsl_blocks_reset(&plane->blocks, count, (size_t)plane->width * (size_t)plane->height))
        return false;
    memset(plane->slots.items, 0, count * sizeof(*plane->slots.items));
    plane->shaped = true;
    return true;
}

static bool fits(const struct tsl_plane *plane, const struct tsl_plane_frame *frame)
{
    const struct teselo_size size = turned(block_size(frame), frame->lens->flips);

    return plane->shaped && plane->width == size.width && plane->height == size.height &&
           plane->background == frame->background && plane->flips == frame->lens->flips &&
           plane->level == frame->lens->level &&
           frame->room.width <= (plane->columns - 1) * plane->width &&
           frame->room.height <= (plane->rows - 1) * plane->height;
}

bool tsl_plane_move(struct tsl_plane *plane, const struct tsl_plane_frame *frame)
{
    if (!fits(plane, frame) && !reshape(plane, frame))
        return false;

    const struct teselo_point remainder = frame->lens->remainder;
    const struct teselo_point scroll = frame->layer_count ? frame->layers->scroll : remainder;
    const struct tsl_box before = plane->window;

    plane->scroll = (struct teselo_point){ scroll.x - plane->phase.x, scroll.y - plane->phase.y };
    plane->shift =
        tsl_point_flip((struct teselo_point){ (plane->scroll.x - remainder.x) >> plane->level,
                                              (plane->scroll.y - remainder.y) >> plane->level },
                       plane->flips);
    plane->window = tsl_box_divide(tsl_box_move(frame->canvas, plane->shift.x, plane->shift.y),
                                   plane->width, plane->height);
    if (!tsl_box_meets(plane->window, before))
        plane->expires = TESELO_NEVER;
    plane->stale.count = 0;
    tsl_region_add_outside(&plane->stale, plane->window, before);
    return true;
}

void tsl_plane_spoil(struct tsl_plane *plane, struct tsl_box box)
{
    if (tsl_box_empty(box))
        return;
    box = tsl_box_flip(tsl_box_move(box, -plane->phase.x, -plane->phase.y), plane->flips);
    box = tsl_box_divide(tsl_box_halve(box, plane->level), plane->width, plane->height);
    tsl_region_add(&plane->stale, tsl_box_intersect(box, plane->window));
}

struct tsl_box tsl_plane_to_view(const struct tsl_plane *plane, struct tsl_box blocks)
{
    const struct tsl_box box =
        tsl_box_double(tsl_box_multiply(blocks, plane->width, plane->height), plane->level);

    return tsl_box_move(tsl_box_flip(box, tsl_flips_undo(plane->flips)), -plane->scroll.x,
                        -plane->scroll.y);
}

void tsl_plane_clear(struct tsl_plane *plane)
{
    free(plane->slots.items);
    tsl_blocks_clear(&plane->blocks);
}
