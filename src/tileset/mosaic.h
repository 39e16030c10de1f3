/* An image of any size as a grid of tiles, of which equal ones are stored once. */
#ifndef TSL_TILESET_MOSAIC_H
#define TSL_TILESET_MOSAIC_H

#include "tileset/tile.h"

constexpr int TSL_MOSAIC_TILE = 32;

struct tsl_mosaic {
    struct teselo_size size;
    /* What the tiles cover: the size or, where a tiny image repeats, a multiple of it. */
    struct teselo_size period;
    int32_t columns, rows;
    const struct tsl_tile **tiles;
    struct teselo_tileset *store;
};

struct tsl_mosaic_options {
    uint32_t key;
    bool repeat_x, repeat_y;
};

enum teselo_status tsl_mosaic_from_image(struct tsl_mosaic *mosaic,
                                         const struct teselo_image *image,
                                         struct tsl_mosaic_options options,
                                         struct teselo_error *error);

enum teselo_status tsl_mosaic_load(struct tsl_mosaic *mosaic, const struct teselo_reader *reader,
                                   const char *path, struct tsl_mosaic_options options,
                                   struct teselo_error *error);

size_t tsl_mosaic_memory(const struct tsl_mosaic *mosaic);

void tsl_mosaic_clear(struct tsl_mosaic *mosaic);

#endif
