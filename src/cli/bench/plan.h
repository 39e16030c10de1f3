/* A scene as plain data, which Teselo or any other library can be given to draw. */
#ifndef TESELO_CLI_BENCH_PLAN_H
#define TESELO_CLI_BENCH_PLAN_H

#include <teselo/map.h>

#include "cli/bench/art.h"

constexpr int PLAN_MAX_LAYERS = 16;
/* How far the clock moves with each frame, and how long each picture of an animation lasts. */
constexpr int PLAN_FRAME_MS = 16;
constexpr int PLAN_ANIMATION_MS = 125;

struct picture {
    struct teselo_size size;
    uint32_t *colors;           /* With straight alpha. */
    struct teselo_point anchor; /* It stands on the middle of a cell's last row, or on a sprite. */
    uint32_t frames;            /* If not 0, it plays that many pictures, starting with itself. */
};

struct plan_layer {
    uint32_t *cells; /* Row by row: 0, or 1 more than a picture's index. */
    double opacity, parallax;
    bool sorted; /* Drawn last, in depth with the sprites. */
};

/* A movement that turns back at the walls of a room. An axis with no walls has a length of 0. */
struct course {
    struct teselo_point start, step;
    struct teselo_rect room;
};

struct teselo_point course_at(const struct course *course, uint64_t frame);

/* The default step of a camera: odd, so that tiles take every alignment. */
#define CAMERA_STEP ((struct teselo_point){ 7, 3 })

/* A sprite. Its course is counted from the camera, so that it stays in view. */
struct actor {
    uint32_t picture;
    struct course course;
};

/* A zeroed one is empty. */
struct plan {
    struct picture *pictures;
    uint32_t picture_count;
    struct teselo_layout layout; /* Of all the cells. */
    int32_t grid; /* If not 0, the cells are cut into this many maps each way, and wrap around. */
    unsigned delay_ms; /* How long each map takes to arrive, as from slow storage. */
    struct plan_layer layers[PLAN_MAX_LAYERS];
    size_t layer_count;
    struct actor *actors;
    size_t actor_count;
    struct teselo_size view; /* In the map's pixels. */
    struct course camera;
};

/* Appends a transparent picture, anchored at the middle of its last row. NULL if memory ran out. */
struct picture *plan_add_picture(struct plan *plan, struct teselo_size size);

/* Appends pictures of a motif, each with its own seed. False if memory ran out. */
bool plan_paint(struct plan *plan, struct motif motif, uint32_t seed, uint32_t count);

/* Appends an empty layer, of which there must be room for one more. NULL if memory ran out. */
struct plan_layer *plan_add_layer(struct plan *plan);

/* Where a sprite's anchor is in the map. */
struct teselo_point plan_actor_at(const struct plan *plan, size_t actor, uint64_t frame);

/* Makes the pictures into tiles with the same numbers. */
enum teselo_status plan_make_tileset(const struct plan *plan, struct teselo_tileset **tileset,
                                     struct teselo_error *error);

/* Makes a map of part of the cells. */
enum teselo_status plan_make_map(const struct plan *plan, struct teselo_tileset *tileset,
                                 struct teselo_rect part, struct teselo_map **map,
                                 struct teselo_error *error);

void plan_release(struct plan *plan);

#endif
