/* Tilesets: numbered pictures with anchors, opacity masks and animations. */
#ifndef TESELO_TILESET_H
#define TESELO_TILESET_H

#include <teselo/image.h>
#include <teselo/object.h>

TESELO_BEGIN_DECLS

#define TESELO_MAX_TILES (1 << 20)
#define TESELO_MAX_TILE_SIDE 16384

/**
 * A tileset is built, then used: once a map or a sprite has taken it, calls that would change it
 * fail, and any number of threads may read it.
 */
struct teselo_tileset;

enum teselo_status teselo_tileset_create(struct teselo_tileset **tileset,
                                         struct teselo_error *error);

/** Takes another reference, to be given up with teselo_tileset_destroy(). Returns tileset. */
struct teselo_tileset *teselo_tileset_ref(struct teselo_tileset *tileset);

/** Gives up a reference. Maps and sprites hold their own. */
void teselo_tileset_destroy(struct teselo_tileset *tileset);

/** A key that makes magenta transparent if every pixel of the image is opaque. */
#define TESELO_KEY_DEFAULT UINT32_C(0)
/** A key that makes nothing transparent. Any other key is an opaque colour, 0xffRRGGBB. */
#define TESELO_KEY_NONE UINT32_C(1)

/** How a plain sheet is cut. Partial tiles at the right and bottom are ignored. */
struct teselo_sheet {
    struct teselo_size tile;
    int32_t margin, spacing;
    uint32_t key;
};

/** Appends a plain sheet's tiles, left to right and then downwards. */
enum teselo_status teselo_tileset_add_sheet(struct teselo_tileset *tileset,
                                            const struct teselo_image *image,
                                            const struct teselo_sheet *sheet,
                                            struct teselo_error *error);

/** Appends the tiles of a gridded sheet, which gives its own key, tile size and anchors. */
enum teselo_status teselo_tileset_add_gridded_sheet(struct teselo_tileset *tileset,
                                                    const struct teselo_image *image,
                                                    struct teselo_error *error);

/** Makes part of an image the tile with this number, which must be free. Numbers may have gaps. */
enum teselo_status teselo_tileset_add_tile(struct teselo_tileset *tileset, uint32_t tile,
                                           const struct teselo_image *image,
                                           struct teselo_rect part, uint32_t key,
                                           struct teselo_error *error);

/** One more than the highest tile number. */
uint32_t teselo_tileset_count(const struct teselo_tileset *tileset);

/** What holds for all of a tileset's tiles. It starts as zeros. */
struct teselo_tileset_info {
    const char *name;
    struct teselo_point offset; /**< Shifts the tiles wherever a map draws them. */
    bool fit_cell;              /**< Tile layers scale the tiles to the map's cell. */
    bool keep_aspect;           /**< A scaled tile keeps its proportions and is centred. */
    struct teselo_properties properties;
};

const struct teselo_tileset_info *teselo_tileset_info(const struct teselo_tileset *tileset);

enum teselo_status teselo_tileset_set_info(struct teselo_tileset *tileset,
                                           const struct teselo_tileset_info *info,
                                           struct teselo_error *error);

struct teselo_frame {
    uint32_t tile; /**< In the same tileset. */
    uint32_t duration;
};

/** All there is to a tile beside its pixels. */
struct teselo_tile_info {
    struct teselo_size size;      /**< Cannot be changed. */
    struct teselo_point anchor;   /**< Starts as (width / 2, height - 1). */
    struct teselo_size footprint; /**< Cells, reaching towards smaller x and y. Starts as 1x1. */
    bool blocked;                 /**< The tile blocks the whole of its cell. */
    const struct teselo_frame *frames; /**< An animation, which maps and sprites play in a loop. */
    size_t frame_count;
    const struct teselo_object *shapes; /**< Collision shapes. */
    size_t shape_count;
    struct teselo_properties properties;
};

/** Reads a tile's description. Its pointers last until the tile is changed or destroyed. */
enum teselo_status teselo_tile_get_info(const struct teselo_tileset *tileset, uint32_t tile,
                                        struct teselo_tile_info *info, struct teselo_error *error);

/** Replaces a tile's description with a copy of info. */
enum teselo_status teselo_tile_set_info(struct teselo_tileset *tileset, uint32_t tile,
                                        const struct teselo_tile_info *info,
                                        struct teselo_error *error);

/** The rectangle that a tile covers with its anchor at a position. */
enum teselo_status teselo_tile_rect(const struct teselo_tileset *tileset, uint32_t tile,
                                    struct teselo_point at, struct teselo_rect *rect,
                                    struct teselo_error *error);

/** Whether a pixel is at least half opaque, from the mask. Pixels outside the tile are not. */
enum teselo_status teselo_tile_is_opaque(const struct teselo_tileset *tileset, uint32_t tile,
                                         struct teselo_point pixel, bool *opaque,
                                         struct teselo_error *error);

/** Draws a tile with its top left at (x, y), clipped to the surface, which it may read. */
enum teselo_status teselo_tile_draw(const struct teselo_tileset *tileset, uint32_t tile,
                                    const struct teselo_surface *surface, int64_t x, int64_t y,
                                    struct teselo_error *error);

/** As teselo_tile_draw(), with the tile's anchor at (x, y). */
enum teselo_status teselo_tile_draw_anchored(const struct teselo_tileset *tileset, uint32_t tile,
                                             const struct teselo_surface *surface, int64_t x,
                                             int64_t y, struct teselo_error *error);

TESELO_END_DECLS

#endif
