/* The readers of a map's parts. What they return lasts as long as the reading. */
#ifndef TSL_TILED_PARTS_H
#define TSL_TILED_PARTS_H

#include "base/array.h"
#include "base/table.h"
#include "formats/tiled/tree.h"

/* In the order of enum teselo_align. */
#define TSL_ALIGN_WORDS                                                                            \
    "unspecified topleft top topright left center right bottomleft bottom bottomright"

/* A tileset in a map, and the numbers by which a file refers to it. */
struct tsl_tile_range {
    uint32_t first_number, end_number;
    uint32_t first_cell;
    struct teselo_tileset *tileset; /* the map's; NULL if checking found it broken */
    enum teselo_align align;
};

struct tsl_loader {
    struct tsl_reading reading;
    struct teselo_map *map;
    bool infinite;
    TSL_ARRAY(struct tsl_tile_range) ranges; /* by first_number */
    struct tsl_table templates;
    size_t copied; /* the weight of the templates that objects have taken */
};

/* Where the plane in which Tiled keeps objects is drawn. */
struct tsl_projection {
    struct teselo_vector origin, x_axis, y_axis;
};

struct tsl_projection tsl_projection_of(const struct teselo_layout *layout);

/* A node's class and properties, over those of `inherited`, which may be NULL. */
struct teselo_properties tsl_read_properties(struct tsl_reading *reading,
                                             const struct tsl_node *node,
                                             const struct tsl_node *inherited);

/* The <property> of a node with this name, or NULL. */
const struct tsl_node *tsl_node_property(const struct tsl_node *node, const char *name);

/* Whether a node has this property, and it is true. */
bool tsl_node_marked(struct tsl_reading *reading, const struct tsl_node *node, const char *name);

/* What teselo_image_load() needs for an <image>, in a file or embedded. */
struct tsl_image_source {
    const char *path; /* NULL if there is no image */
    struct teselo_reader reader;
    uint32_t key;
};

struct tsl_image_source tsl_read_image_source(struct tsl_reading *reading,
                                              const struct tsl_node *node);

/* Loads the <tileset> of a map or a template, and adds it to the map unless it is there. */
struct tsl_tile_range tsl_read_tileset(struct tsl_loader *loader, const struct tsl_node *node);

/* The range that holds a number without flags, or NULL. */
const struct tsl_tile_range *tsl_find_range(const struct tsl_loader *loader, uint32_t number);

/* The cell for one of Tiled's numbers; range may be NULL. Fails if there is no such tile. */
uint32_t tsl_range_cell(struct tsl_loader *loader, const struct tsl_tile_range *range,
                        const struct tsl_node *node, uint32_t number);

constexpr uint32_t TSL_TILED_FLAGS = 0xf0000000;

enum tsl_object_use {
    TSL_OBJECTS_SHOWN,
    TSL_OBJECTS_HIDDEN,
    TSL_OBJECTS_COLLISION,
};

struct teselo_object *tsl_read_objects(struct tsl_loader *loader, const struct tsl_node *group,
                                       const struct tsl_projection *projection,
                                       enum tsl_object_use use, size_t *count);

/* Refuses a map whose layers claim too many cells, before any is decoded. */
void tsl_limit_cells(struct tsl_loader *loader, const struct tsl_node *map);

/* The cells that a <layer> spans, and their content. */
struct teselo_rect tsl_read_extent(struct tsl_loader *loader, const struct tsl_node *node);
void tsl_read_cells(struct tsl_loader *loader, const struct tsl_node *node,
                    struct teselo_layer *layer);

/* Whether a layer, or a group round it, has the property teselo.blocked. */
bool tsl_layer_blocks(const struct teselo_layer *layer);

/* Blocks the cells under objects that have that property, or whose tile or layer has it. */
void tsl_add_walls(struct tsl_loader *loader, const struct tsl_node *root);

#endif
