/* One side of a comparison: a built-in scene with changes, and buffers of its own. */
#ifndef TESELO_BENCH_SIDE_H
#define TESELO_BENCH_SIDE_H

#include "cli/bench/stage.h"

/* Changes to a built-in scene and to the options. Zeros change nothing. */
struct variant {
    int32_t side;
    enum teselo_rotation rotation;
    double zoom;
    bool overview; /* Zoomed out until the whole map shows. It needs `side`. */
    bool sideways; /* In an overview, no edge of the map leaves the view. */
    unsigned threads;
    bool one_sprite; /* With a still camera, and two buffers as a screen has. */
    bool damage;
    bool unwrapped; /* The camera keeps inside one lap of the world. */
    bool one_map;
    unsigned delay_ms;
    struct teselo_point step;
    size_t sprites;
};

/* A variant, ready to draw. A zeroed one is closed. */
struct side {
    struct plan plan;
    struct target target;
    struct stage stage;
};

/* scene names a built-in one. Close the side after a failure too. */
enum teselo_status side_open(struct side *side, const char *scene, const struct variant *variant,
                             struct options options, struct teselo_error *error);

void side_close(struct side *side);

enum teselo_status set_zoom(const struct stage *stage, double zoom, struct teselo_error *error);

/* A runner's draw, for a side. */
enum teselo_status side_draw(void *user, uint64_t frame, double *ms, struct teselo_error *error);

#endif
