/* A random grid world, with a naive account of what lies where in it. */
#ifndef TEST_TERRAIN_H
#define TEST_TERRAIN_H

#include <stdatomic.h>

#include "base/array.h"
#include "support/support.h"

enum {
    GROUND,
    STRUCTURES, /* the sorted layer */
    ROOFS,
    TERRAIN_LAYERS
};

constexpr int ART_TILES = 8;
constexpr int ART_SIDE = 20;
constexpr int TERRAIN_MAPS = 100;
constexpr int TERRAIN_SPRITES = 200;

/* Each pixel is opaque or 0. */
struct art {
    struct teselo_size size;
    struct teselo_point anchor;
    uint32_t colors[ART_SIDE * ART_SIDE];
};

struct terrain {
    uint64_t random;
    uint64_t seed; /* of the cells */
    struct teselo_grid grid;
    uint32_t missing, broken;           /* the numbers of maps that are void, or TESELO_NO_MAP */
    struct teselo_vector roof_parallax; /* which terrain_pictures() does not know of */
    struct art art[ART_TILES];
    struct teselo_tileset *tileset;
    struct teselo_scene *scene;
    struct teselo_world *world;
    struct teselo_view *view;
    struct teselo_sprite *sprites[TERRAIN_SPRITES];
    size_t sprite_count;
    atomic_uint loads[TERRAIN_MAPS];
    void (*on_load)(void); /* may be NULL */
};

/* With a NULL grid, the seed also chooses a small one of any layout, perhaps with a missing map. */
struct terrain *terrain_create(int seed, const struct teselo_grid *grid);
void terrain_destroy(struct terrain *terrain);

/* All the cells of one lap as one map. */
struct teselo_layout terrain_layout(const struct terrain *terrain);

/* These two take a cell of that layout, in any lap. */
struct teselo_place terrain_place(const struct terrain *terrain, struct teselo_point cell);
uint32_t terrain_cell(const struct terrain *terrain, size_t layer, struct teselo_point cell);

/* A map of the cells from `first` on. */
struct teselo_map *terrain_map(const struct terrain *terrain, const struct teselo_layout *layout,
                               struct teselo_point first);

/* From the first lap to another. It is 0 along an axis that ends. */
struct teselo_point terrain_lap(const struct terrain *terrain, int64_t x, int64_t y);

/* A pixel in or just outside the first lap. */
struct teselo_point terrain_random_pixel(struct terrain *terrain);

/* Sprites of every style, a few of them pinned or invisible. */
void terrain_add_sprites(struct terrain *terrain, size_t count);

/* Gives a view a size and a camera. */
void aim_view(struct teselo_view *view, struct teselo_rect rect);

/* A scene of one world, and a view of it. */
struct teselo_view *view_of_world(struct teselo_world *world);
struct teselo_view *view_of_map(struct teselo_map *map); /* takes the reference */
void destroy_view_and_scene(struct teselo_view *view);

/* A tileset of plain rectangles, each of which has the colour 0xff000001 plus its number. */
struct teselo_tileset *plain_tileset(const struct teselo_tile_info *tiles, uint32_t count);

/* A piece of art as it lies in the world. */
struct picture {
    const struct art *art;
    unsigned flips;
    struct teselo_rect rect;
    struct teselo_sprite *sprite; /* or else it is in this cell: */
    struct teselo_place place;
    size_t layer;
    int64_t order[4];
};

typedef TSL_ARRAY(struct picture) pictures;

/* All that meets a rectangle of the world, from back to front. Free its items. */
pictures terrain_pictures(const struct terrain *terrain, struct teselo_rect rect);

/* With its anchor on the sprite's position, whatever its pin or lap. */
struct picture sprite_picture(const struct terrain *terrain, struct teselo_sprite *sprite);

/* 0 where it is transparent, and outside it. */
uint32_t picture_color(const struct picture *picture, int64_t x, int64_t y);

/* The frontmost one that is opaque at a pixel, or NULL. */
const struct picture *top_picture(const pictures *all, int64_t x, int64_t y);

#endif
