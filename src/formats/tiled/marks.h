/* What the properties of a loaded map's objects say about starts, walkers and portals. */
#ifndef TSL_TILED_MARKS_H
#define TSL_TILED_MARKS_H

#include "base/array.h"
#include "formats/tiled/tree.h"

/* An object, and where a search for the next goes on. Start with zeros but for the map. */
struct tsl_mark {
    const struct teselo_map *map;
    const struct teselo_object *object;
    const struct teselo_layer *layer;
    size_t layer_index, next_object;
};

/* Moves to the map's next object. False past the last. */
bool tsl_mark_next(struct tsl_mark *mark);

/* Whether there is this property, and it is true. */
bool tsl_properties_marked(const struct teselo_properties *properties, const char *name);
bool tsl_object_marked(const struct teselo_object *object, const char *name);

bool tsl_object_is_start(const struct teselo_object *object);
bool tsl_map_has_start(const struct teselo_map *map);

/* The cell under a tile object's foot, or under the middle of a shape. */
struct teselo_point tsl_mark_cell(const struct tsl_mark *mark);

struct tsl_cell_list {
    TSL_ARRAY(struct teselo_point) cells;
};

/* Appends the cells whose middles lie within a shape or, failing any, that one. */
enum teselo_status tsl_mark_cells(const struct tsl_mark *mark, struct tsl_cell_list *list,
                                  struct teselo_error *error);

/* Makes a tile object the walker of a start. */
enum teselo_status tsl_mark_walker(const struct tsl_mark *mark, struct teselo_start *start,
                                   struct teselo_error *error);

#endif
