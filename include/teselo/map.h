/* Maps: layers of cells, images and objects, and where their cells lie. */
#ifndef TESELO_MAP_H
#define TESELO_MAP_H

#include <teselo/tileset.h>

TESELO_BEGIN_DECLS

#define TESELO_MAX_LAYERS 4096
#define TESELO_MAX_MAP_SIDE (1 << 20)
/** Of the rectangle round a layer's cells. Only the parts that hold tiles take memory. */
#define TESELO_MAX_LAYER_CELLS (INT64_C(1) << 31)

/*
 * A cell is 0 if it is empty, or else a tileset's first number plus a tile, with flags as in Tiled.
 * On a hexagonal map the diagonal flag turns the tile by 60 degrees instead.
 */
#define TESELO_CELL_FLIP_HORIZONTAL UINT32_C(0x80000000)
#define TESELO_CELL_FLIP_VERTICAL UINT32_C(0x40000000)
#define TESELO_CELL_FLIP_DIAGONAL UINT32_C(0x20000000)
#define TESELO_CELL_TURN_120 UINT32_C(0x10000000)
/** Blocks the way, whatever the cell shows. */
#define TESELO_CELL_BLOCKED UINT32_C(0x08000000)
#define TESELO_CELL_NUMBER UINT32_C(0x07ffffff)

enum teselo_orientation {
    TESELO_ORTHOGONAL,
    TESELO_ISOMETRIC,
    TESELO_STAGGERED,
    TESELO_HEXAGONAL,
    TESELO_OBLIQUE,
};

/** Where cells lie, by Tiled's rules. Zeros are Tiled's defaults. */
struct teselo_layout {
    enum teselo_orientation orientation;
    int32_t columns, rows;
    struct teselo_size cell;
    bool right_to_left, bottom_to_top; /**< The order of drawing, if orthogonal or oblique. */
    bool stagger_x;                    /**< Columns are shifted, not rows. */
    bool stagger_even;                 /**< The even ones are shifted, not the odd ones. */
    int32_t hex_side;
    int32_t skew_x, skew_y; /**< If oblique: pixels right for each row, and down for each column. */
};

/** The top left of a box of the cell's size, centred on a cell, which may lie outside the map. */
struct teselo_point teselo_layout_cell_to_pixel(const struct teselo_layout *layout,
                                                struct teselo_point cell);

/** The cell that holds a pixel, which may lie outside the map. */
struct teselo_point teselo_layout_pixel_to_cell(const struct teselo_layout *layout,
                                                struct teselo_point pixel);

struct teselo_map;
struct teselo_layer;

enum teselo_status teselo_map_create(struct teselo_map **map, const struct teselo_layout *layout,
                                     struct teselo_error *error);

/** Takes another reference, to be given up with teselo_map_destroy(). Returns map. */
struct teselo_map *teselo_map_ref(struct teselo_map *map);

/** Gives up a reference. Worlds hold their own. */
void teselo_map_destroy(struct teselo_map *map);

const struct teselo_layout *teselo_map_layout(const struct teselo_map *map);

/** The pixels of the whole map's picture: the canvas of Tiled's image export. */
struct teselo_rect teselo_map_bounds(const struct teselo_map *map);

/** What holds for a whole map. It starts as zeros. */
struct teselo_map_info {
    uint32_t background; /**< With straight alpha, over black. */
    struct teselo_vector parallax_origin;
    bool infinite; /**< The layers' extents give the map's bounds, not the layout. */
    struct teselo_properties properties;
};

const struct teselo_map_info *teselo_map_info(const struct teselo_map *map);

enum teselo_status teselo_map_set_info(struct teselo_map *map, const struct teselo_map_info *info,
                                       struct teselo_error *error);

/** Lets cells use a tileset. Its tile n is the cell *first + n; the first tileset starts at 1. */
enum teselo_status teselo_map_add_tileset(struct teselo_map *map, struct teselo_tileset *tileset,
                                          uint32_t *first, struct teselo_error *error);

/** The tileset that a cell refers to, with its tile in *tile, or NULL if it shows nothing. */
struct teselo_tileset *teselo_map_cell_tile(const struct teselo_map *map, uint32_t cell,
                                            uint32_t *tile);

/** The tilesets in the order added, with their first cell in *first; NULL past the last. */
struct teselo_tileset *teselo_map_tileset(const struct teselo_map *map, size_t index,
                                          uint32_t *first);

enum teselo_layer_kind {
    TESELO_LAYER_TILES,
    TESELO_LAYER_IMAGE,
    TESELO_LAYER_OBJECTS,
    TESELO_LAYER_GROUP,
};

/** What is fixed when a layer is made. Zeros give a tile layer of the map's size. */
struct teselo_layer_info {
    enum teselo_layer_kind kind;
    const char *name;
    struct teselo_layer *group; /**< The group layer that it belongs to, or NULL. */
    struct teselo_rect extent;  /**< A tile layer's cells; if empty, those of the layout. */
    bool anchored; /**< Anchors stand on (width / 2, height - 1) of their cells. Otherwise a tile's
                        bottom left is that of its cell, as in Tiled. */
    bool repeat_x, repeat_y; /**< For an image. */
    bool keep_order;         /**< Objects are drawn in the order added, not by their y. */
    struct teselo_properties properties;
};

/** Adds a layer above the others. The map owns it. */
enum teselo_status teselo_map_add_layer(struct teselo_map *map,
                                        const struct teselo_layer_info *info,
                                        struct teselo_layer **layer, struct teselo_error *error);

/** The layers from the bottom up, groups included; NULL past the last. */
struct teselo_layer *teselo_map_layer(const struct teselo_map *map, size_t index);

/** The lowest layer with this name, or NULL. */
struct teselo_layer *teselo_map_find_layer(const struct teselo_map *map, const char *name);

const struct teselo_layer_info *teselo_layer_info(const struct teselo_layer *layer);

/** How a layer is drawn. A group's style combines with those of its layers. */
struct teselo_layer_style {
    bool visible;
    double opacity;
    uint32_t tint; /**< Multiplies each colour; 0xffffffff changes nothing. */
    enum teselo_blend blend;
    struct teselo_vector offset;
    struct teselo_vector parallax; /**< 1 moves with the map; 0 stands still. */
    /** Fixes the layer above the world, with this point of the map on that of the screen. */
    enum teselo_align pin;
    /** Its tiles or objects are structures, which are sorted in depth with the sprites. */
    bool sorted;
};

/** A layer's own style. It starts visible, opaque and untinted, with a parallax of 1. */
struct teselo_layer_style teselo_layer_style(const struct teselo_layer *layer);

enum teselo_status teselo_layer_set_style(struct teselo_layer *layer,
                                          const struct teselo_layer_style *style,
                                          struct teselo_error *error);

/** A cell of a tile layer; 0 outside its extent. */
uint32_t teselo_layer_cell(const struct teselo_layer *layer, int64_t x, int64_t y);

/** Fails, and changes nothing, outside the layer's extent or for a tile that the map lacks. */
enum teselo_status teselo_layer_set_cell(struct teselo_layer *layer, int64_t x, int64_t y,
                                         uint32_t cell, struct teselo_error *error);

/** As teselo_layer_set_cell(), for a rectangle of cells given row by row. */
enum teselo_status teselo_layer_set_cells(struct teselo_layer *layer, struct teselo_rect part,
                                          const uint32_t *cells, struct teselo_error *error);

/** Gives an image layer its picture. key is as in struct teselo_sheet. */
enum teselo_status teselo_layer_set_image(struct teselo_layer *layer,
                                          const struct teselo_image *image, uint32_t key,
                                          struct teselo_error *error);

/**
 * As teselo_layer_set_image(), from a file, which is decoded in strips: only its distinct parts
 * take memory. Here TESELO_KEY_DEFAULT means no key.
 */
enum teselo_status teselo_layer_load_image(struct teselo_layer *layer,
                                           const struct teselo_reader *reader, const char *path,
                                           uint32_t key, struct teselo_error *error);

/** The size of an image layer's picture. */
struct teselo_size teselo_layer_image_size(const struct teselo_layer *layer);

/** Replaces the objects of an object layer with copies of these. */
enum teselo_status teselo_layer_set_objects(struct teselo_layer *layer,
                                            const struct teselo_object *objects, size_t count,
                                            struct teselo_error *error);

/** The objects in the order given, which last until they are replaced; NULL past the last. */
const struct teselo_object *teselo_layer_object(const struct teselo_layer *layer, size_t index);

TESELO_END_DECLS

#endif
