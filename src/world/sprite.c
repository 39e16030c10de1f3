#include "world/sprite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "tileset/tileset.h"

constexpr int MAX_HEIGHT = 1 << 16;

/* The renderer compares what is pinned from frame to frame, so that needs no record. */
static void note_change(const struct teselo_sprite *sprite)
{
    if (!sprite->style.pin)
        tsl_changes_add(sprite->cast->changes, tsl_sprite_box(sprite));
}

static struct teselo_point home_of(const struct teselo_sprite *sprite)
{
    const struct teselo_point pixel = { tsl_floor(sprite->position.x),
                                        tsl_floor(sprite->position.y) };

    return sprite->style.pin ? pixel : tsl_world_wrap(sprite->world, pixel);
}

void tsl_sprite_pose(struct tsl_pose *pose, const struct teselo_sprite *sprite,
                     const struct tsl_tile *frame)
{
    const unsigned flips = sprite->style.flips;

    if (sprite->transformed) {
        tsl_pose_anchored(pose, frame, flips, sprite->transform.scale, sprite->transform.rotation);
    } else {
        pose->box = tsl_tile_anchored_box(frame, flips);
        pose->flips = flips;
        pose->warped = false;
    }
    pose->box = tsl_box_move(pose->box, 0, -sprite->style.height);
}

static void apply_style(struct teselo_sprite *sprite, const struct teselo_sprite_style *style,
                        const struct tsl_tile *tile)
{
    struct tsl_cast *const cast = sprite->cast;
    const struct tsl_tile *frame;
    struct tsl_box extent = {};

    cast->pinned = cast->pinned - !!sprite->style.pin + !!style->pin;
    sprite->style = *style;
    for (size_t i = 0; style->visible && (frame = tsl_tile_nth_frame(tile, i)); i++) {
        struct tsl_pose pose;

        tsl_sprite_pose(&pose, sprite, frame);
        extent = tsl_box_unite(extent, pose.box);
    }
    cast->reach = tsl_max(cast->reach,
                          tsl_max(tsl_max(-extent.x0, -extent.y0), tsl_max(extent.x1, extent.y1)));
    sprite->tile = tile;
    sprite->tint = tsl_color_premultiply(style->tint);
    sprite->extent = extent;
    sprite->home = home_of(sprite);
    note_change(sprite);
}

enum teselo_status teselo_sprite_create(struct teselo_sprite **sprite, struct teselo_world *world,
                                        struct teselo_tileset *tileset, uint32_t tile,
                                        struct teselo_error *error)
{
    const struct teselo_sprite_style style = { .tile = tile, .tint = TSL_WHITE, .visible = true };
    struct tsl_cast *const cast = tsl_world_cast(world);
    const struct tsl_tile *found;

    *sprite = nullptr;
    TSL_TRY(tsl_tileset_find(tileset, tile, &found, error));
    if (!cast->changes)
        cast->changes = calloc(1, sizeof(*cast->changes));

    struct teselo_sprite *const made = cast->changes ? malloc(sizeof(*made)) : nullptr;

    if (!made || !TSL_PUSH(&cast->sprites, made)) {
        free(made);
        return tsl_fail_memory(error);
    }
    *made = (struct teselo_sprite){
        .number = cast->made++,
        .world = world,
        .cast = cast,
        .tileset = tsl_tileset_use(tileset),
        .transform.scale = { 1, 1 },
    };
    apply_style(made, &style, found);
    *sprite = made;
    return TESELO_OK;
}

static void free_sprite(struct teselo_sprite *sprite)
{
    teselo_tileset_destroy(sprite->tileset);
    free(sprite);
}

static int compare_numbers(const void *key, const void *item)
{
    const uint64_t a = *(const uint64_t *)key, b = (*(struct teselo_sprite *const *)item)->number;

    return (a > b) - (a < b);
}

void teselo_sprite_destroy(struct teselo_sprite *sprite)
{
    if (!sprite)
        return;

    tsl_sprites *const all = &sprite->cast->sprites;
    struct teselo_sprite **const place =
        bsearch(&sprite->number, all->items, all->count, sizeof(void *), compare_numbers);

    all->count--;
    memmove(place, place + 1, (size_t)(all->items + all->count - place) * sizeof(void *));
    sprite->cast->pinned -= !!sprite->style.pin;
    note_change(sprite);
    free_sprite(sprite);
}

void tsl_cast_clear(struct tsl_cast *cast)
{
    TSL_EACH (sprite, &cast->sprites)
        free_sprite(*sprite);
    free(cast->sprites.items);
    free(cast->changes);
    *cast = (struct tsl_cast){};
}

struct teselo_vector teselo_sprite_position(const struct teselo_sprite *sprite)
{
    return sprite->position;
}

void teselo_sprite_set_position(struct teselo_sprite *sprite, struct teselo_vector position)
{
    sprite->position = tsl_world_limit(position);

    const struct teselo_point home = home_of(sprite);

    if (home.x == sprite->home.x && home.y == sprite->home.y)
        return;
    note_change(sprite);
    sprite->home = home;
    note_change(sprite);
}

struct teselo_sprite_style teselo_sprite_style(const struct teselo_sprite *sprite)
{
    return sprite->style;
}

static bool same_style(const struct teselo_sprite_style *a, const struct teselo_sprite_style *b)
{
    return a->tile == b->tile && a->flips == b->flips && a->height == b->height &&
           a->tint == b->tint && a->visible == b->visible && a->pin == b->pin;
}

enum teselo_status teselo_sprite_set_style(struct teselo_sprite *sprite,
                                           const struct teselo_sprite_style *style,
                                           struct teselo_error *error)
{
    const unsigned all_flips = TESELO_FLIP_DIAGONAL | TESELO_FLIP_VERTICAL | TESELO_FLIP_HORIZONTAL;
    const struct tsl_tile *tile;

    if (same_style(style, &sprite->style))
        return TESELO_OK;
    TSL_TRY(tsl_tileset_find(sprite->tileset, style->tile, &tile, error));
    if (style->flips & ~all_flips || (unsigned)style->pin > TESELO_ALIGN_BOTTOM_RIGHT ||
        style->height < -MAX_HEIGHT || style->height > MAX_HEIGHT)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a sprite's flips or pin are unknown, or its height is past %d",
                        MAX_HEIGHT);
    note_change(sprite);
    apply_style(sprite, style, tile);
    return TESELO_OK;
}

struct teselo_sprite_transform teselo_sprite_transform(const struct teselo_sprite *sprite)
{
    return sprite->transform;
}

enum teselo_status teselo_sprite_set_transform(struct teselo_sprite *sprite,
                                               const struct teselo_sprite_transform *transform,
                                               struct teselo_error *error)
{
    const struct teselo_vector scale = transform->scale, before = sprite->transform.scale;

    if (!tsl_vector_within(scale, TESELO_MAX_SPRITE_SCALE) || scale.x < 0 || scale.y < 0 ||
        !isfinite(transform->rotation))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a sprite's scale must be from 0 to %d, and its rotation finite",
                        TESELO_MAX_SPRITE_SCALE);
    if (scale.x == before.x && scale.y == before.y &&
        transform->rotation == sprite->transform.rotation)
        return TESELO_OK;
    note_change(sprite);
    sprite->transform = *transform;
    sprite->transformed = scale.x != 1 || scale.y != 1 || transform->rotation != 0;
    apply_style(sprite, &sprite->style, sprite->tile);
    return TESELO_OK;
}

void *teselo_sprite_user(const struct teselo_sprite *sprite)
{
    return sprite->user;
}

void teselo_sprite_set_user(struct teselo_sprite *sprite, void *user)
{
    sprite->user = user;
}
