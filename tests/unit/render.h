/* Random scenes, with a plain record of what went into them, and naive painters for them. */
#ifndef TEST_RENDER_H
#define TEST_RENDER_H

#include <teselo/render.h>
#include <teselo/sprite.h>

#include "support/canvas.h"
#include "support/plain.h"
#include "support/support.h"

constexpr int TILES = 16;
constexpr int GIANT_TILE = TILES - 1; /* for sprites only, since it may be this large: */
constexpr int GIANT_SIDE = 400;
constexpr int MAX_FRAMES = 3;
constexpr int MAX_LAYERS = 20;
constexpr int MAX_MAPS = 6;
constexpr int MAX_SPRITES = 40;
constexpr int WORLDS = 2;

struct model_tile {
    struct teselo_tile_info info;
    uint32_t *colors; /* with straight alpha */
    struct teselo_frame frames[MAX_FRAMES];
};

struct model_layer {
    struct teselo_layer *layer;
    struct teselo_layer_info info;
    struct teselo_layer_style style;
    uint32_t *cells;
    int32_t kinds; /* its cells show the first so many tiles */
    bool flipped;  /* and may be flipped */
};

struct model_map {
    struct teselo_map *map;
    struct model_layer layers[MAX_LAYERS];
    size_t layer_count;
};

struct model_sprite {
    struct teselo_sprite *sprite;
    struct teselo_vector position;
    struct teselo_sprite_style style;
};

struct model_world {
    struct teselo_world *world;
    struct teselo_grid grid; /* a single map is a grid of one */
    bool paged;
    uint32_t background;
    struct model_map maps[MAX_MAPS], backdrop;
    size_t map_count;
    struct model_sprite sprites[MAX_SPRITES]; /* in the order made */
    size_t sprite_count;
};

enum model_kind {
    MODEL_SIMPLE,  /* only orthogonal tile layers and sprites */
    MODEL_GENERAL, /* everything, at a whole zoom */
    MODEL_SMOOTH,  /* everything, at any zoom and position */
    MODEL_KINDS
};

struct model {
    uint64_t random;
    bool simple, smooth; /* by its kind */
    int32_t wildness;    /* the percentage with which each unusual feature is used */
    bool parallax;       /* on most layers */
    struct teselo_size cell;
    struct teselo_tileset *tileset;
    struct teselo_tileset_info tileset_info;
    struct model_tile tiles[TILES];
    struct model_world worlds[WORLDS], *shown;
    struct teselo_scene *scene;
    struct teselo_view *view;
};

/* The generators draw in separate statements, so that every compiler makes the same scenes. */
static inline int32_t roll(struct model *model, int32_t low, int32_t high)
{
    return random_between(&model->random, low, high);
}

static inline bool chance(struct model *model, int32_t percent)
{
    return roll(model, 0, 99) < percent;
}

static inline bool unusual(struct model *model)
{
    return chance(model, model->wildness);
}

/* Each coordinate from -limit to limit. */
struct teselo_point roll_point(struct model *model, int32_t limit);
struct teselo_size roll_size(struct model *model, int32_t widest, int32_t tallest);

struct model *model_create(uint64_t seed, enum model_kind kind);
void model_destroy(struct model *model);

void model_set_image(struct model *model, struct model_layer *layer);

uint32_t model_roll_cell(struct model *model, const struct model_layer *layer);
void model_set_objects(struct model *model, const struct model_world *world,
                       struct model_layer *layer);
struct teselo_layer_style model_roll_style(struct model *model, bool paged);
void model_set_style(struct model_layer *layer, struct teselo_layer_style style);

void model_add_sprite(struct model *model);
void model_restyle_view(struct model *model);
void model_jump(struct model *model);

/* Makes a random change to what is shown, and returns its name. */
const char *model_change(struct model *model);

/* Opaque colours, row by row. Free them. */
struct painting {
    uint32_t *colors;
    struct teselo_size size;
};

/* The turned picture, from the stamps of a draw list for another view that is just like this. */
struct painting paint_stamps(const struct teselo_view *original);

/*
 * As paint_stamps(). A simple model is painted from its own record alone, and a smooth one by a new
 * renderer with the scalar kernels.
 */
struct painting paint(const struct model *model);

struct teselo_renderer *renderer_create(struct teselo_view *view, unsigned threads);

/* Draws every pixel on a random surface and compares. */
void expect_full_draw(struct teselo_renderer *renderer, uint64_t *random,
                      const struct painting *expected, const char *context);

/* As expect_full_draw(), for a random part of the picture. */
void expect_part(struct teselo_renderer *renderer, uint64_t *random,
                 const struct painting *expected, const char *context);

/* Adds a test that runs once for each seed, which it finds in _i. */
void add_seeded_test(TCase *tests, const TTest *test);

/* Makes new tilesets and renderers use a tier that depends on the number. Returns its name. */
const char *choose_tier(size_t number);

/* A scene that is the same every time: opaque ground in squares of STAGE_TILE, with room above. */
constexpr int STAGE_TILE = 16;
constexpr int STAGE_KINDS = 32; /* of opaque tiles, which come first; as many keyed ones follow */
constexpr int STAGE_ANIMATED = 2 * STAGE_KINDS; /* shows the tiles 1 and 2 for 100 and 50 ms */

struct stage {
    struct teselo_tileset *tileset;
    struct teselo_map *map;
    struct teselo_world *world;
    struct teselo_scene *scene;
    struct teselo_view *view;
    struct teselo_renderer *renderer;
    struct canvas canvas;
};

/* The map has random cells on each of its layers. */
struct stage stage_create(struct teselo_size cells, size_t layers, struct teselo_size view);
void stage_destroy(struct stage *stage);

/* Draws on the stage's canvas. */
struct teselo_damage stage_draw(struct stage *stage, unsigned age);

/* The canvas must hold what the naive painter paints. */
void stage_expect(const struct stage *stage, const char *context);

void add_damage_tests(TCase *tests);
void add_memory_tests(TCase *tests);
void add_zoom_tests(TCase *tests);

#endif
