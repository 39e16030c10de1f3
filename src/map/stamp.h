/* Stamps: the single pictures that layers and sprites come down to. */
#ifndef TSL_MAP_STAMP_H
#define TSL_MAP_STAMP_H

#include "blit/sampler.h"
#include "map/map.h"

struct tsl_stamp {
    const struct tsl_tile *tile; /* the frame that is showing */
    int32_t x, y, width, height; /* the pixels that it covers */
    uint32_t tint;               /* premultiplied */
    uint32_t warp;               /* if scaled or rotated, 1 + the index of its transform */
    uint32_t lasts;              /* the time until its next frame, or 0 */
    uint8_t flips;               /* enum teselo_flip, unless it is warped */
    uint8_t blend;               /* enum teselo_blend */
    uint16_t slack;              /* how far its other frames may reach beyond its box */
    bool smooth;                 /* if warped, it is filtered */
    uint32_t source;             /* for the caller, to tell layers apart */
    int32_t column, row;         /* its cell; for an object, column is its index */
};

/* A zeroed list is empty. */
struct tsl_stamps {
    TSL_ARRAY(struct tsl_stamp) list;
    TSL_ARRAY(struct tsl_affine) warps;
};

struct tsl_stamp_query {
    struct tsl_box box;         /* in the map's pixels */
    struct teselo_point origin; /* the map's pixel, near box, that the stamps count from */
    uint64_t time;
    uint32_t source; /* for the stamps */
};

/* Appends in drawing order at least all that a layer may draw in a box. False if memory ran
 * out. */
bool tsl_layer_stamp(const struct teselo_layer *layer, const struct tsl_stamp_query *query,
                     struct tsl_stamps *out);

/* The same for one tile object. Neither call gives text or shapes, which depend on the view. */
bool tsl_object_stamp(const struct teselo_layer *layer, const struct tsl_drawn_object *drawn,
                      const struct tsl_stamp_query *query, struct tsl_stamps *out);

/* An object's stamp, but for its tile and its place. */
struct tsl_stamp tsl_object_blank_stamp(const struct teselo_layer *layer,
                                        const struct teselo_object *object);

static inline struct tsl_box tsl_stamp_box(const struct tsl_stamp *stamp)
{
    return tsl_box_at(stamp->x, stamp->y, stamp->width, stamp->height);
}

/* The slack of a frame's box, given the box round all the frames. */
static inline uint16_t tsl_frame_slack(struct tsl_box frame, struct tsl_box all)
{
    const int64_t across = tsl_max(frame.x0 - all.x0, all.x1 - frame.x1);
    const int64_t down = tsl_max(frame.y0 - all.y0, all.y1 - frame.y1);

    return (uint16_t)tsl_clamp(tsl_max(across, down), 0, UINT16_MAX);
}

/* When a stamp that was made at a time shows its next frame. */
static inline uint64_t tsl_stamp_expiry(const struct tsl_stamp *stamp, uint64_t time)
{
    return stamp->lasts && time < TESELO_NEVER - stamp->lasts ? time + stamp->lasts : TESELO_NEVER;
}

/* From a stamp's own pixels to its tile's. */
struct tsl_affine tsl_stamp_affine(const struct tsl_stamps *stamps, const struct tsl_stamp *stamp);

/* Whether the tile's mask is set where a stamp covers a pixel. */
bool tsl_stamp_opaque(const struct tsl_stamps *stamps, const struct tsl_stamp *stamp, int64_t x,
                      int64_t y);

static inline void tsl_stamps_reset(struct tsl_stamps *stamps)
{
    stamps->list.count = stamps->warps.count = 0;
}

void tsl_stamps_clear(struct tsl_stamps *stamps);

/* Where a picture goes, and how it is laid there. */
struct tsl_pose {
    struct tsl_box box;
    unsigned flips;
    bool warped;
    struct tsl_affine warp;
};

/* The box of a tile that is flipped about its anchor, with the anchor on (0, 0). */
static inline struct tsl_box tsl_tile_anchored_box(const struct tsl_tile *tile, unsigned flips)
{
    const struct tsl_box anchor =
        tsl_box_flip_within(tsl_box_at(tile->anchor_x, tile->anchor_y, 1, 1), tile->picture.width,
                            tile->picture.height, flips);
    const struct tsl_box whole =
        tsl_box_flip_within(tsl_box_at(0, 0, tile->picture.width, tile->picture.height),
                            tile->picture.width, tile->picture.height, flips);

    return tsl_box_move(whole, -anchor.x0, -anchor.y0);
}

/* As tsl_tile_anchored_box(), then scaled and turned about the middle of the anchor's pixel. */
void tsl_pose_anchored(struct tsl_pose *pose, const struct tsl_tile *frame, unsigned flips,
                       struct teselo_vector scale, double degrees);

/* Poses a frame of a cell's tile, from the top left of the cell. */
void tsl_pose_cell(struct tsl_pose *pose, const struct teselo_layer *layer, uint32_t cell,
                   const struct tsl_tile *frame);

/* Poses a frame of a tile object's tile, in the map's pixels. */
void tsl_pose_object(struct tsl_pose *pose, const struct teselo_map *map,
                     const struct teselo_object *object, const struct tsl_tile *frame);

#endif
