/* A tileset's storage. */
#ifndef TSL_TILESET_TILESET_H
#define TSL_TILESET_TILESET_H

#include <stdatomic.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "tileset/tile.h"

struct teselo_tileset {
    TSL_ARRAY(struct tsl_tile *) tiles; /* NULL in the gaps */
    const struct tsl_kernels *kernels;
    struct teselo_tileset_info info;
    struct tsl_arena records, pixels; /* apart, so that the records lie close together */
    atomic_size_t references;
    atomic_bool in_use;
};

/* NULL if there is no such tile. */
static inline const struct tsl_tile *tsl_tileset_tile(const struct teselo_tileset *tileset,
                                                      uint32_t number)
{
    return number < tileset->tiles.count ? tileset->tiles.items[number] : nullptr;
}

static inline enum teselo_status tsl_tileset_find(const struct teselo_tileset *tileset,
                                                  uint32_t number, const struct tsl_tile **tile,
                                                  struct teselo_error *error)
{
    *tile = tsl_tileset_tile(tileset, number);
    if (!*tile)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "no tile %u in a tileset of %zu", number,
                        tileset->tiles.count);
    return TESELO_OK;
}

/* Takes a reference for a map or a sprite, after which the tileset cannot change. */
struct teselo_tileset *tsl_tileset_use(struct teselo_tileset *tileset);

enum teselo_status tsl_tileset_check_unused(const struct teselo_tileset *tileset,
                                            struct teselo_error *error);

/* Makes a tile that has no number yet. key is an opaque colour or TESELO_KEY_NONE. */
struct tsl_tile *tsl_tileset_cut(struct teselo_tileset *tileset, const uint32_t *pixels,
                                 size_t stride, struct teselo_size size, uint32_t key);

/* The colour that a key stands for in this image, or TESELO_KEY_NONE. */
uint32_t tsl_key_for_image(uint32_t key, const struct teselo_image *image);

/* Copies pixels, clearing those of the key colour. */
void tsl_key_row(uint32_t *target, const uint32_t *source, size_t count, uint32_t key);

#endif
