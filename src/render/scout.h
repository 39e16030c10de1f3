/* Fetches a plane's blocks into the cache, a little before their rows are painted. */
#ifndef TSL_RENDER_SCOUT_H
#define TSL_RENDER_SCOUT_H

#include "render/plane.h"

/* A zeroed scout is ready to begin. */
struct tsl_scout {
    const struct tsl_plane *plane;
    int64_t first_column, columns;
    TSL_ARRAY(const uint32_t *) blocks; /* those of the row ahead that are worth fetching */
    int32_t y1;                         /* the canvas's row at which it moves on */
    size_t offset, pixels;              /* the part of each block that it is fetching */
    size_t step, done;                  /* blocks for each row of the canvas, and so far */
};

/* For a box of the canvas. False if memory ran out. */
bool tsl_scout_begin(struct tsl_scout *scout, const struct tsl_plane *plane, struct tsl_box box);

/* Takes each row of the canvas in turn, and fetches a share of the few that follow it. */
void tsl_scout_fetch(struct tsl_scout *scout, int32_t y);

#endif
