/* What a view shows, from the bottom up. The renderer paints it and picking walks it back. */
#ifndef TSL_SCENE_DRAW_LIST_H
#define TSL_SCENE_DRAW_LIST_H

#include <teselo/scene.h>

#include "scene/artwork.h"
#include "scene/depth.h"
#include "world/query.h"

/*
 * Boxes and stamps here count from the view's top left, before turning: in the world's pixels, or
 * for a pass that is on_screen in the screen's. Passes are so from the first with text or shapes
 * upwards, which keeps those sharp and in their order at any zoom.
 */

/* Layers with equal drifts keep their places among each other wherever the camera goes. */
struct tsl_drift {
    struct teselo_vector parallax;
    struct teselo_vector phase; /* the fraction of a pixel that decides when they step */
};

struct tsl_placed_layer {
    struct teselo_layer *layer;
    uint32_t map;               /* its number in the world; TESELO_NO_MAP for the backdrop */
    uint32_t rank;              /* equal for the parts of a layer that spans a grid of maps */
    struct teselo_point origin; /* of its map, among the layers that have its drift */
    struct teselo_point scroll; /* the point among them that is at the view's top left */
    struct tsl_drift drift;
    const struct tsl_artwork *artwork; /* NULL if it shows no text or shapes */
    bool overlaid;                     /* it is an overlay's */
};

enum tsl_pass_kind {
    TSL_PASS_LAYERS,  /* layers with one drift */
    TSL_PASS_FIGURES, /* sorted layers and sprites, in order of depth */
    TSL_PASS_PINNED,  /* layers and then sprites that are fixed to the screen */
};

struct tsl_pass {
    enum tsl_pass_kind kind;
    size_t first, count; /* of the list's layers */
    bool on_screen;      /* its stamps are in the screen's pixels, as are those of all above it */
};

/* A zeroed list is empty. */
struct tsl_draw_list {
    const struct teselo_view *view;
    uint64_t time;
    uint32_t background;
    struct teselo_vector fraction; /* from the camera to the view's top left, in world pixels */
    TSL_ARRAY(struct tsl_pass) passes;
    TSL_ARRAY(struct tsl_placed_layer) layers;
    tsl_placements maps;
    tsl_placements distant[TSL_MOST_DISTANT_LAYERS]; /* the maps that show each such layer */
    tsl_points laps;
    struct tsl_depth_sorter sorter;
    struct tsl_stamps unscaled; /* working memory for a pass that is on the screen */
    struct tsl_studio studio;
};

/* Builds view->list for a box. It lasts until the scene changes or is next asked for maps. */
enum teselo_status tsl_draw_list_build(struct teselo_view *view, struct tsl_box box,
                                       struct teselo_error *error);

/* The same for picking: for the whole view, and with the object layers that draw nothing. */
enum teselo_status tsl_draw_list_survey(struct teselo_view *view, struct teselo_error *error);

void tsl_draw_list_clear(struct tsl_draw_list *list);

/* The source of a sprite's stamp, whose column is then its index in the world's cast. */
constexpr uint32_t TSL_SOURCE_SPRITE = UINT32_MAX;

/*
 * Appends in drawing order the stamps of a pass that meet a box. Their sources are indexes of the
 * list's layers. False if memory ran out.
 */
bool tsl_pass_stamp(struct tsl_draw_list *list, const struct tsl_pass *pass, struct tsl_box box,
                    struct tsl_stamps *out);

static inline bool tsl_drift_equal(const struct tsl_drift *a, const struct tsl_drift *b)
{
    return a->parallax.x == b->parallax.x && a->parallax.y == b->parallax.y &&
           a->phase.x == b->phase.x && a->phase.y == b->phase.y;
}

/* Where a layer's map has its (0, 0) in the view. */
static inline struct teselo_point tsl_placed_position(const struct tsl_placed_layer *placed)
{
    return (struct teselo_point){ placed->origin.x - placed->scroll.x,
                                  placed->origin.y - placed->scroll.y };
}

/* The same with the layer's offset, fractions included. */
static inline struct teselo_vector tsl_placed_origin(const struct tsl_placed_layer *placed)
{
    const struct teselo_point at = tsl_placed_position(placed);

    return (struct teselo_vector){ (double)at.x + placed->layer->shown.offset.x,
                                   (double)at.y + placed->layer->shown.offset.y };
}

/* The point of a rectangle that something is pinned to. */
static inline struct teselo_point tsl_pin_point(enum teselo_align pin, struct teselo_rect rect)
{
    const struct teselo_vector fraction = tsl_align_fraction(pin);

    return (struct teselo_point){ rect.x + (int64_t)(fraction.x * (double)rect.width),
                                  rect.y + (int64_t)(fraction.y * (double)rect.height) };
}

#endif
