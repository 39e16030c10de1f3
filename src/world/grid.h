/* The geometry of grid worlds, behind the calls of world.h. */
#ifndef TSL_WORLD_GRID_H
#define TSL_WORLD_GRID_H

#include "map/layout.h"
#include "world/world.h"

/* The pixels round all of a layout's cells. */
static inline struct tsl_box tsl_grid_pixels(const struct teselo_layout *layout)
{
    return tsl_layout_pixels(layout, tsl_box_at(0, 0, layout->columns, layout->rows));
}

/* In the first lap. */
struct teselo_point tsl_grid_origin(const struct teselo_world *world, uint32_t number);

enum teselo_status tsl_grid_each_spot(const struct teselo_world *world, struct tsl_box box,
                                      tsl_spot_visitor *visit, void *user,
                                      struct teselo_error *error);

struct tsl_site tsl_grid_locate(const struct teselo_world *world, struct teselo_point pixel);

#endif
