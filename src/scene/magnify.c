#include "scene/magnify.h"

#include "scene/view.h"

/* Keeps an edge that falls on the middle of a pixel to one side, whatever the rounding errors. */
static const double NUDGE = 1.0 / 1024;

struct tsl_magnifier tsl_magnifier_of(const struct tsl_draw_list *list, const struct tsl_pass *pass)
{
    if (pass->kind == TSL_PASS_PINNED)
        return (struct tsl_magnifier){ .zoom = 1 };
    return (struct tsl_magnifier){ list->view->style.zoom, list->fraction };
}

struct tsl_box tsl_magnifier_source(struct tsl_magnifier magnifier, struct tsl_box box)
{
    /* Drawings have a rim of the screen's pixels, and their layers an offset of the world's. */
    const struct teselo_vector low =
        tsl_magnifier_undo(magnifier, (struct teselo_point){ box.x0 - 2, box.y0 - 2 });
    const struct teselo_vector high =
        tsl_magnifier_undo(magnifier, (struct teselo_point){ box.x1 + 1, box.y1 + 1 });

    return (struct tsl_box){ tsl_floor(low.x) - 1, tsl_floor(low.y) - 1, tsl_floor(high.x) + 2,
                             tsl_floor(high.y) + 2 };
}

static struct teselo_point to_screen(struct tsl_magnifier magnifier, double x, double y)
{
    return (struct teselo_point){ tsl_round((x - magnifier.fraction.x) * magnifier.zoom + NUDGE),
                                  tsl_round((y - magnifier.fraction.y) * magnifier.zoom + NUDGE) };
}

/* The same picture, with a target pixel that is `across` by `down` of the former ones. */
static struct tsl_affine stretch(struct tsl_affine affine, double across, double down)
{
    const double xx = (double)affine.xx, xy = (double)affine.xy;
    const double yx = (double)affine.yx, yy = (double)affine.yy;

    return (struct tsl_affine){
        tsl_round(xx * across),
        tsl_round(xy * down),
        affine.x + tsl_round((xx * (across - 1) + xy * (down - 1)) / 2),
        tsl_round(yx * across),
        tsl_round(yy * down),
        affine.y + tsl_round((yx * (across - 1) + yy * (down - 1)) / 2),
    };
}

/* A map's scaled tiles keep their hard pixels, as in Tiled, but an overlay's may be photographs. */
static bool is_smooth(const struct tsl_draw_list *list, const struct tsl_stamp *stamp, double zoom)
{
    return zoom != (double)tsl_floor(zoom) || (stamp->warp && stamp->source != TSL_SOURCE_SPRITE &&
                                               list->layers.items[stamp->source].overlaid);
}

static bool add_tile(const struct tsl_draw_list *list, const struct tsl_stamp *from,
                     struct tsl_magnifier magnifier, struct tsl_box box, struct tsl_stamps *out)
{
    const struct teselo_point low = to_screen(magnifier, from->x, from->y);
    const struct teselo_point high =
        to_screen(magnifier, from->x + from->width, from->y + from->height);
    struct tsl_stamp stamp = *from;

    stamp.x = (int32_t)low.x;
    stamp.y = (int32_t)low.y;
    stamp.width = (int32_t)(high.x - low.x);
    stamp.height = (int32_t)(high.y - low.y);
    if (from->slack)
        stamp.slack = (uint16_t)tsl_min(tsl_floor(from->slack * magnifier.zoom) + 1, UINT16_MAX);
    if (!tsl_box_meets(tsl_box_grow(tsl_stamp_box(&stamp), stamp.slack, stamp.slack), box))
        return true;
    if (tsl_box_empty(tsl_stamp_box(&stamp))) {
        /* It is here only to say when and where its next frame comes. */
        stamp.width = stamp.height = 1;
        stamp.tint = 0;
    }
    if (from->warp || stamp.width != from->width || stamp.height != from->height) {
        if (!TSL_PUSH(&out->warps, stretch(tsl_stamp_affine(&list->unscaled, from),
                                           (double)from->width / stamp.width,
                                           (double)from->height / stamp.height)))
            return false;
        stamp.warp = (uint32_t)out->warps.count;
        stamp.smooth = is_smooth(list, from, magnifier.zoom);
    }
    return TSL_PUSH(&out->list, stamp);
}

static bool add_drawing(struct tsl_draw_list *list, struct tsl_stamp stamp,
                        struct tsl_magnifier magnifier, struct tsl_box box, struct tsl_stamps *out)
{
    const struct tsl_placed_layer *const placed = &list->layers.items[stamp.source];
    const struct tsl_drawing *const drawing = &placed->artwork->works[stamp.row].drawing;
    const struct teselo_vector corner = tsl_placed_origin(placed);
    /* A whole number of pixels, so that the tiles stay the same wherever the layer goes. */
    const struct teselo_point origin = to_screen(magnifier, corner.x, corner.y);
    const struct tsl_box whole = tsl_drawing_box(drawing, magnifier.zoom);
    const struct tsl_box wanted = tsl_box_move(box, -origin.x, -origin.y);
    const struct tsl_box seen = tsl_box_intersect(whole, wanted);
    const struct tsl_box squares =
        tsl_box_divide(tsl_box_move(seen, -whole.x0, -whole.y0), TSL_CANVAS_SIDE, TSL_CANVAS_SIDE);

    for (int64_t y = squares.y0; !tsl_box_empty(seen) && y < squares.y1; y++) {
        for (int64_t x = squares.x0; x < squares.x1; x++) {
            struct tsl_piece piece;

            if (!tsl_gallery_piece(&list->studio.gallery, drawing, magnifier.zoom, whole,
                                   (struct teselo_point){ x, y }, &piece))
                return false;
            if (!piece.tile)
                continue;
            stamp.tile = piece.tile;
            stamp.x = (int32_t)(origin.x + piece.at.x);
            stamp.y = (int32_t)(origin.y + piece.at.y);
            stamp.width = piece.tile->picture.width;
            stamp.height = piece.tile->picture.height;
            if (tsl_box_meets(tsl_stamp_box(&stamp), box) && !TSL_PUSH(&out->list, stamp))
                return false;
        }
    }
    return true;
}

bool tsl_magnify(struct tsl_draw_list *list, struct tsl_magnifier magnifier, struct tsl_box box,
                 struct tsl_stamps *out)
{
    TSL_EACH (stamp, &list->unscaled.list)
        if (stamp->tile ? !add_tile(list, stamp, magnifier, box, out)
                        : !add_drawing(list, *stamp, magnifier, box, out))
            return false;
    return true;
}
