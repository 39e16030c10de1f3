/* How a view's pixels reach the surface: turned, halved and scaled. */
#ifndef TSL_RENDER_LENS_H
#define TSL_RENDER_LENS_H

#include "base/color.h"
#include "scene/view.h"

/*
 * The world is composed on the canvas: the view's world pixels, turned like the surface and halved
 * `level` times. The canvas is then scaled to the surface.
 */
struct tsl_lens {
    unsigned flips, level;
    struct teselo_point remainder; /* from the corner of a canvas pixel to the camera, unturned */
    struct teselo_point corner;    /* the surface's top left among the turned screen pixels */
    double scale;
    int32_t times;               /* the scale, if it is a whole number; else 0 */
    struct teselo_vector origin; /* the point of the canvas at the surface's top left */
    struct teselo_point start;   /* the same in surface pixels, if the scale is a whole number */
};

/* A scale that is not a whole number is never below 1 / TSL_MAX_STEP. */
static const double TSL_MAX_STEP = 1.4143;

struct tsl_lens tsl_lens_of(const struct teselo_view *view);

static inline struct teselo_point tsl_point_flip(struct teselo_point point, unsigned flips)
{
    const struct tsl_box box = tsl_box_flip(tsl_box_at(point.x, point.y, 0, 0), flips);

    return (struct teselo_point){ box.x0, box.y0 };
}

/* The pixels that are left of a box once it has been halved `level` times. */
static inline struct tsl_box tsl_box_halve(struct tsl_box box, unsigned level)
{
    return (struct tsl_box){ box.x0 >> level, box.y0 >> level, -(-box.x1 >> level),
                             -(-box.y1 >> level) };
}

static inline struct tsl_box tsl_box_double(struct tsl_box box, unsigned level)
{
    return tsl_box_multiply(box, INT64_C(1) << level, INT64_C(1) << level);
}

static inline struct tsl_box tsl_lens_screen_to_surface(const struct tsl_lens *lens,
                                                        struct tsl_box box)
{
    return tsl_box_move(tsl_box_flip(box, lens->flips), -lens->corner.x, -lens->corner.y);
}

static inline struct tsl_box tsl_lens_surface_to_screen(const struct tsl_lens *lens,
                                                        struct tsl_box box)
{
    return tsl_box_flip(tsl_box_move(box, lens->corner.x, lens->corner.y),
                        tsl_flips_undo(lens->flips));
}

/* Each gives all the pixels that have a share in the box. */
struct tsl_box tsl_lens_view_to_canvas(const struct tsl_lens *lens, struct tsl_box box);
struct tsl_box tsl_lens_canvas_to_view(const struct tsl_lens *lens, struct tsl_box box);
struct tsl_box tsl_lens_canvas_to_surface(const struct tsl_lens *lens, struct tsl_box box);
struct tsl_box tsl_lens_surface_to_canvas(const struct tsl_lens *lens, struct tsl_box box);

/* In fixed point, where the middle of a surface pixel lies among those of the canvas's pixels. */
static inline int64_t tsl_lens_sample(const struct tsl_lens *lens, double origin, int64_t pixel)
{
    return tsl_round((origin + ((double)pixel + 0.5) / lens->scale - 0.5) * (1 << TSL_WEIGHT_BITS));
}

#endif
