/* Sprites: tiles that move freely in a world or on the screen. */
#ifndef TESELO_SPRITE_H
#define TESELO_SPRITE_H

#include <teselo/world.h>

TESELO_BEGIN_DECLS

/**
 * Sprites and structures are drawn from back to front: in a rectangular layout by their anchor's y,
 * then x, then structures before sprites, then in the order made.
 */
struct teselo_sprite;

/** Makes a sprite at (0, 0). It lasts until it or its world is destroyed. */
enum teselo_status teselo_sprite_create(struct teselo_sprite **sprite, struct teselo_world *world,
                                        struct teselo_tileset *tileset, uint32_t tile,
                                        struct teselo_error *error);

void teselo_sprite_destroy(struct teselo_sprite *sprite);

/** Where the anchor is. It is drawn on the pixel that holds this position. */
struct teselo_vector teselo_sprite_position(const struct teselo_sprite *sprite);
void teselo_sprite_set_position(struct teselo_sprite *sprite, struct teselo_vector position);

struct teselo_sprite_style {
    uint32_t tile;  /**< The frame to show. An animated tile plays by the scene's clock. */
    unsigned flips; /**< Of enum teselo_flip. The anchor is mirrored with the picture. */
    int32_t height; /**< Pixels by which the picture is lifted, at the same depth. */
    uint32_t tint;  /**< Multiplies each colour; 0xffffffff changes nothing. */
    bool visible;
    /** Fixes it above the world, with its position counted from this point of the screen. */
    enum teselo_align pin;
};

struct teselo_sprite_style teselo_sprite_style(const struct teselo_sprite *sprite);

enum teselo_status teselo_sprite_set_style(struct teselo_sprite *sprite,
                                           const struct teselo_sprite_style *style,
                                           struct teselo_error *error);

#define TESELO_MAX_SPRITE_SCALE 64

/** Applied after the flips, about the middle of the anchor's pixel: first the scale, then the turn.
 */
struct teselo_sprite_transform {
    struct teselo_vector scale; /**< From 0 to TESELO_MAX_SPRITE_SCALE. It starts as (1, 1). */
    double rotation;            /**< Degrees clockwise. */
};

struct teselo_sprite_transform teselo_sprite_transform(const struct teselo_sprite *sprite);

/** Picking and collision follow the transformed picture. Its depth stays that of its anchor. */
enum teselo_status teselo_sprite_set_transform(struct teselo_sprite *sprite,
                                               const struct teselo_sprite_transform *transform,
                                               struct teselo_error *error);

/** A slot for the caller's own data. */
void *teselo_sprite_user(const struct teselo_sprite *sprite);
void teselo_sprite_set_user(struct teselo_sprite *sprite, void *user);

TESELO_END_DECLS

#endif
