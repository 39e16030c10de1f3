/* A slab: rows in which each plane shows one row of its blocks. */
#ifndef TSL_RENDER_SLAB_H
#define TSL_RENDER_SLAB_H

#include "render/job.h"

/* Columns that are opaque. */
struct tsl_cover {
    int32_t x0, x1;
};

/* A plane's blocks in a slab, without those that planes above it hide. */
struct tsl_shelf {
    const struct tsl_plane *plane;
    int32_t y0, y1; /* the rows of the canvas that the blocks lie in */
    TSL_ARRAY(struct tsl_cell) cells[TSL_CLASS_EMPTY];
    TSL_ARRAY(struct tsl_cover) cover; /* of this plane and those above */
};

/* A zeroed slab is empty. */
struct tsl_slab {
    struct tsl_shelf shelves[TSL_MAX_PLANES];
    size_t count;
    int32_t x0, x1;
    int32_t y1;
};

/* False if memory ran out. */
bool tsl_slab_begin(struct tsl_slab *slab, const struct tsl_job *job);

/* Moves down to the slab that holds a row. Cells count from the left of the job's canvas. */
void tsl_slab_advance(struct tsl_slab *slab, int32_t y);

/* Paints up to a block's width beyond each side of the canvas. */
static inline void tsl_shelf_paint(const struct tsl_kernels *kernels, const struct tsl_shelf *shelf,
                                   uint32_t *line, int32_t y)
{
    const size_t width = (size_t)shelf->plane->width;

    for (size_t class = 0; class < TSL_CLASS_EMPTY; class ++)
        if (shelf->cells[class].count)
            kernels->paint_cells[class](line, shelf->cells[class].items, shelf->cells[class].count,
                                        (size_t)(y - shelf->y0) * width, width);
}

void tsl_slab_clear(struct tsl_slab *slab);

#endif
