/* A tile, as maps and the renderer see it. */
#ifndef TSL_TILESET_TILE_H
#define TSL_TILESET_TILE_H

#include <teselo/tileset.h>

#include "blit/picture.h"

struct tsl_animation {
    uint64_t duration;
    size_t count;
    struct tsl_frame {
        const struct tsl_tile *tile;
        uint64_t end;
    } frames[];
};

struct tsl_tile {
    struct tsl_picture picture;
    uint64_t serial;
    const struct tsl_animation *animation; /* NULL for a still tile */
    const struct teselo_tileset_info *shared;
    int32_t anchor_x, anchor_y;
    const uint8_t *mask;                 /* a bit for each pixel; only if the picture has holes */
    const struct teselo_tile_info *info; /* NULL while all is as it started */
};

static inline bool tsl_tile_opaque(const struct tsl_tile *tile, int64_t x, int64_t y)
{
    const struct tsl_picture *const picture = &tile->picture;

    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return false;
    if (!tile->mask)
        return picture->class == TSL_CLASS_OPAQUE;

    const int64_t bit = y * picture->width + x;

    return tile->mask[bit / 8] >> bit % 8 & 1;
}

static inline struct teselo_size tsl_tile_footprint(const struct tsl_tile *tile)
{
    return tile->info ? tile->info->footprint : (struct teselo_size){ 1, 1 };
}

/* The frame that an animated tile shows at a time, and in *lasts for how much longer. */
const struct tsl_tile *tsl_animation_frame(const struct tsl_animation *animation, uint64_t time,
                                           uint32_t *lasts);

/* As tsl_animation_frame(), for any tile. *lasts is 0 if the picture never changes. */
static inline const struct tsl_tile *tsl_tile_frame(const struct tsl_tile *tile, uint64_t time,
                                                    uint32_t *lasts)
{
    *lasts = 0;
    return tile->animation ? tsl_animation_frame(tile->animation, time, lasts) : tile;
}

/* Every picture that a tile may show, or NULL past the last. */
static inline const struct tsl_tile *tsl_tile_nth_frame(const struct tsl_tile *tile, size_t index)
{
    if (!tile->animation)
        return index ? nullptr : tile;
    return index < tile->animation->count ? tile->animation->frames[index].tile : nullptr;
}

#endif
