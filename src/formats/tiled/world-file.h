/* .world files: which maps there are, and where. */
#ifndef TSL_TILED_WORLD_FILE_H
#define TSL_TILED_WORLD_FILE_H

#include "formats/tiled/tree.h"

/* Makes the world, or fails. *paths names each of its maps, for as long as the world lasts. */
struct teselo_world *tsl_read_world(struct tsl_reading *reading, const char *path,
                                    const char *const **paths);

/* Loads a map that another file needs, so that a missing one is an error. NULL on failure. */
struct teselo_map *tsl_read_map(struct tsl_reading *reading, const struct tsl_node *from,
                                const char *path);

#endif
