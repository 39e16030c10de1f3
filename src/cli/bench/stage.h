/* A scene set up in Teselo, ready to draw any frame of its run. */
#ifndef TESELO_CLI_BENCH_STAGE_H
#define TESELO_CLI_BENCH_STAGE_H

#include <teselo/render.h>
#include <teselo/sprite.h>

#include "cli/bench/plan.h"
#include "cli/bench/target.h"
#include "cli/content.h"

struct player {
    struct teselo_sprite *sprite;
    struct teselo_vector next;
};

/* A zeroed one is closed. Close it after a failure to open it too. It must not be moved. */
struct stage {
    struct content content;
    struct teselo_renderer *renderer;
    struct course camera;
    bool damage;    /* Only what has changed is drawn. */
    uint64_t drawn; /* Frames so far. */

    const struct plan *plan; /* NULL for a file, whose clock stands still. */
    struct teselo_tileset *tileset;
    struct player *players; /* One for each of the plan's actors. */
};

/* Loads FILE. Without --scroll the camera roams about in the world's bounds. */
enum teselo_status stage_open_file(struct stage *stage, const struct options *options,
                                   struct teselo_error *error);

/* The plan must outlive the stage. */
enum teselo_status stage_open_plan(struct stage *stage, const struct plan *plan,
                                   const struct options *options, struct teselo_error *error);

/* Shows a world, which the stage takes over, along a course. */
enum teselo_status stage_open_world(struct stage *stage, struct teselo_world *world,
                                    struct course camera, const struct options *options,
                                    struct teselo_error *error);

void stage_close(struct stage *stage);

/* Draws and presents a frame. The cost includes moving the camera, the clock and the sprites. */
enum teselo_status stage_draw(struct stage *stage, struct target *target, uint64_t frame,
                              struct frame_cost *cost, struct teselo_error *error);

#endif
