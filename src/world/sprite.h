/* A sprite's storage. */
#ifndef TSL_WORLD_SPRITE_H
#define TSL_WORLD_SPRITE_H

#include "map/stamp.h"
#include "world/query.h"

struct teselo_sprite {
    struct teselo_point home; /* the pixel of its position; in the first lap, unless pinned */
    struct tsl_box extent;    /* round all its frames, from home; empty while it is invisible */
    const struct tsl_tile *tile;
    uint32_t tint; /* premultiplied */
    bool transformed;
    struct teselo_sprite_style style;
    struct teselo_sprite_transform transform;
    struct teselo_vector position;
    uint64_t number; /* rises in the order made */
    struct teselo_world *world;
    struct tsl_cast *cast;
    struct teselo_tileset *tileset;
    void *user;
};

/* NaN comes out as the lowest value. */
static inline double tsl_coordinate_limit(double value)
{
    const double limit = (double)TESELO_MAX_COORDINATE;

    return value > limit ? limit : value > -limit ? value : -limit;
}

/* The nearest position that a sprite or a camera may have. */
static inline struct teselo_vector tsl_world_limit(struct teselo_vector position)
{
    return (struct teselo_vector){ tsl_coordinate_limit(position.x),
                                   tsl_coordinate_limit(position.y) };
}

/* One of a sprite's frames, with its anchor on (0, 0) before the height lifts it. */
void tsl_sprite_pose(struct tsl_pose *pose, const struct teselo_sprite *sprite,
                     const struct tsl_tile *frame);

/*
 * What a sprite shows at a time, with its anchor on (x, y) before the height lifts it. If the
 * stamp's warp is 1, the transform is in *warp.
 */
static inline struct tsl_stamp tsl_sprite_stamp(const struct teselo_sprite *sprite, uint64_t time,
                                                int64_t x, int64_t y, struct tsl_affine *warp)
{
    struct tsl_stamp stamp = { .tint = sprite->tint, .flips = (uint8_t)sprite->style.flips };
    struct tsl_box box = sprite->extent;

    stamp.tile = tsl_tile_frame(sprite->tile, time, &stamp.lasts);
    if (sprite->tile->animation || sprite->transformed) {
        struct tsl_pose pose;

        tsl_sprite_pose(&pose, sprite, stamp.tile);
        box = pose.box;
        stamp.flips = (uint8_t)pose.flips;
        stamp.warp = pose.warped;
        if (pose.warped)
            *warp = pose.warp;
    }
    stamp.slack = tsl_frame_slack(box, sprite->extent);
    stamp.x = (int32_t)(x + box.x0);
    stamp.y = (int32_t)(y + box.y0);
    stamp.width = (int32_t)(box.x1 - box.x0);
    stamp.height = (int32_t)(box.y1 - box.y0);
    return stamp;
}

/* The pixels that a sprite may draw in: in the first lap, or from its point of the screen. */
static inline struct tsl_box tsl_sprite_box(const struct teselo_sprite *sprite)
{
    return tsl_box_move(sprite->extent, sprite->home.x, sprite->home.y);
}

/* Destroys all the sprites. */
void tsl_cast_clear(struct tsl_cast *cast);

#endif
