/* Describing, asking about and drawing single tiles. */
#include "base/geometry.h"
#include "base/object.h"
#include "base/surface.h"
#include "tileset/tileset.h"

constexpr int MAX_ANCHOR = 1 << 16;
constexpr int MAX_FOOTPRINT = 256;

const struct tsl_tile *tsl_animation_frame(const struct tsl_animation *animation, uint64_t time,
                                           uint32_t *lasts)
{
    /* As in Tiled, a frame of no duration holds the animation for good. */
    const uint64_t phase = animation->duration == TESELO_NEVER ? time : time % animation->duration;
    size_t low = 0, high = animation->count - 1;

    while (low < high) {
        const size_t middle = (low + high) / 2;

        if (animation->frames[middle].end <= phase)
            low = middle + 1;
        else
            high = middle;
    }

    const struct tsl_frame *const frame = &animation->frames[low];

    *lasts = frame->end == TESELO_NEVER ? 0 : (uint32_t)(frame->end - phase);
    return frame->tile;
}

/* The frames' tiles must exist. */
static const struct tsl_animation *make_animation(struct teselo_tileset *tileset,
                                                  const struct teselo_frame *frames, size_t count)
{
    struct tsl_animation *const animation = tsl_arena_alloc(
        &tileset->records, count > 0, sizeof(*animation) + count * sizeof(*animation->frames));

    for (size_t i = 0; animation && i < count && animation->duration != TESELO_NEVER; i++) {
        const bool holds = !frames[i].duration || count == 1;

        animation->duration = holds ? TESELO_NEVER : animation->duration + frames[i].duration;
        animation->frames[animation->count++] =
            (struct tsl_frame){ tsl_tileset_tile(tileset, frames[i].tile), animation->duration };
    }
    return animation;
}

enum teselo_status teselo_tile_get_info(const struct teselo_tileset *tileset, uint32_t tile,
                                        struct teselo_tile_info *info, struct teselo_error *error)
{
    const struct tsl_tile *found;

    TSL_TRY(tsl_tileset_find(tileset, tile, &found, error));
    *info = found->info ? *found->info : (struct teselo_tile_info){};
    info->size = (struct teselo_size){ found->picture.width, found->picture.height };
    info->anchor = (struct teselo_point){ found->anchor_x, found->anchor_y };
    info->footprint = tsl_tile_footprint(found);
    return TESELO_OK;
}

static enum teselo_status check_info(const struct teselo_tileset *tileset,
                                     const struct teselo_tile_info *info,
                                     struct teselo_error *error)
{
    if (!tsl_point_within(info->anchor, MAX_ANCHOR))
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "an anchor is past the limit of %d pixels",
                        MAX_ANCHOR);
    if (tsl_min(info->footprint.width, info->footprint.height) < 1 ||
        tsl_max(info->footprint.width, info->footprint.height) > MAX_FOOTPRINT)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "a footprint is from 1 to %d cells a side",
                        MAX_FOOTPRINT);
    for (size_t i = 0; i < info->frame_count; i++)
        if (!tsl_tileset_tile(tileset, info->frames[i].tile))
            return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                            "an animation shows tile %u, which the tileset lacks",
                            info->frames[i].tile);
    return TESELO_OK;
}

enum teselo_status teselo_tile_set_info(struct teselo_tileset *tileset, uint32_t tile,
                                        const struct teselo_tile_info *info,
                                        struct teselo_error *error)
{
    const struct tsl_tile *found;

    TSL_TRY(tsl_tileset_check_unused(tileset, error));
    TSL_TRY(tsl_tileset_find(tileset, tile, &found, error));
    TSL_TRY(check_info(tileset, info, error));

    struct tsl_arena *const arena = &tileset->records;
    struct teselo_tile_info copy = *info;

    arena->failed = false;
    copy.frames = tsl_arena_copy(arena, info->frames, info->frame_count, sizeof(*info->frames));
    copy.shapes = tsl_objects_copy(arena, info->shapes, info->shape_count);
    copy.properties = tsl_properties_copy(arena, &info->properties);

    struct tsl_tile changed = *found;

    changed.info = tsl_arena_copy(arena, &copy, 1, sizeof(copy));
    changed.animation = make_animation(tileset, info->frames, info->frame_count);
    changed.anchor_x = (int32_t)info->anchor.x;
    changed.anchor_y = (int32_t)info->anchor.y;
    if (arena->failed)
        return tsl_fail_memory(error);
    *tileset->tiles.items[tile] = changed;
    return TESELO_OK;
}

/* Held within reach of the origin, so that no position makes the arithmetic overflow. */
static struct teselo_point top_left(const struct tsl_tile *tile, int64_t x, int64_t y)
{
    return (struct teselo_point){ tsl_clamp(x, -TSL_FAR, TSL_FAR) - tile->anchor_x,
                                  tsl_clamp(y, -TSL_FAR, TSL_FAR) - tile->anchor_y };
}

enum teselo_status teselo_tile_rect(const struct teselo_tileset *tileset, uint32_t tile,
                                    struct teselo_point at, struct teselo_rect *rect,
                                    struct teselo_error *error)
{
    const struct tsl_tile *found;

    TSL_TRY(tsl_tileset_find(tileset, tile, &found, error));

    const struct teselo_point corner = top_left(found, at.x, at.y);

    *rect = (struct teselo_rect){ corner.x, corner.y, found->picture.width, found->picture.height };
    return TESELO_OK;
}

enum teselo_status teselo_tile_is_opaque(const struct teselo_tileset *tileset, uint32_t tile,
                                         struct teselo_point pixel, bool *opaque,
                                         struct teselo_error *error)
{
    const struct tsl_tile *found;

    TSL_TRY(tsl_tileset_find(tileset, tile, &found, error));
    *opaque = tsl_tile_opaque(found, pixel.x, pixel.y);
    return TESELO_OK;
}

enum teselo_status teselo_tile_draw(const struct teselo_tileset *tileset, uint32_t tile,
                                    const struct teselo_surface *surface, int64_t x, int64_t y,
                                    struct teselo_error *error)
{
    const struct tsl_tile *found;

    TSL_TRY(tsl_tileset_find(tileset, tile, &found, error));
    TSL_TRY(tsl_surface_check(surface, error));
    tsl_picture_draw(tileset->kernels, surface, &found->picture, x, y);
    return TESELO_OK;
}

enum teselo_status teselo_tile_draw_anchored(const struct teselo_tileset *tileset, uint32_t tile,
                                             const struct teselo_surface *surface, int64_t x,
                                             int64_t y, struct teselo_error *error)
{
    const struct tsl_tile *found;

    TSL_TRY(tsl_tileset_find(tileset, tile, &found, error));

    const struct teselo_point corner = top_left(found, x, y);

    return teselo_tile_draw(tileset, tile, surface, corner.x, corner.y, error);
}
