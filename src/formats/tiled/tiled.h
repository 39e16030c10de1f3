/* Tiled's maps and worlds, in XML or JSON. error must not be NULL. */
#ifndef TSL_TILED_TILED_H
#define TSL_TILED_TILED_H

#include "formats/content.h"

enum teselo_status tsl_tiled_load_map(struct teselo_map **map, struct tsl_content *content,
                                      const char *path, struct teselo_error *error);

/* Adds the world of a map or a .world file, and those that its portals lead to. */
enum teselo_status tsl_tiled_load_scene(struct teselo_scene *scene, struct tsl_content *content,
                                        const char *path, struct teselo_error *error);

#endif
