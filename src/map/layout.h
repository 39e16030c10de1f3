/* Finding the cells of a layout that lie in a box, in drawing order. */
#ifndef TSL_MAP_LAYOUT_H
#define TSL_MAP_LAYOUT_H

#include <teselo/map.h>

#include "base/geometry.h"

/* Cells in a straight line, with the top left of each one's box. */
struct tsl_run {
    struct teselo_point cell, cell_step;
    struct teselo_point pixel, pixel_step;
    int64_t count;
};

/* Returns false to stop. */
typedef bool tsl_visit_run(void *user, const struct tsl_run *run);

/*
 * Visits at least those of `cells` whose box has its top left within `corners`. False if a visit
 * stopped it.
 */
bool tsl_layout_walk(const struct teselo_layout *layout, struct tsl_box cells,
                     struct tsl_box corners, tsl_visit_run *visit, void *user);

/* Where a tile's bottom left corner stands, from the top left of its cell's box. */
struct teselo_point tsl_layout_foot(const struct teselo_layout *layout);

/* Grows with the y of the plane in which Tiled keeps objects, and by which it sorts them. */
double tsl_layout_depth(const struct teselo_layout *layout, struct teselo_vector pixel);

/* The canvas that Tiled gives these cells. */
struct tsl_box tsl_layout_pixels(const struct teselo_layout *layout, struct tsl_box cells);

/* The spacing of the finest grid on which all cells start. */
struct teselo_size tsl_layout_grain(const struct teselo_layout *layout);

enum teselo_status tsl_layout_check(const struct teselo_layout *layout, struct teselo_error *error);

#endif
