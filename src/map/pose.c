/* Where Tiled draws a tile that stands in a cell or as an object. */
#include <math.h>
#include <stdlib.h>

#include "base/shape.h"
#include "map/stamp.h"

/* Sends a pixel centre that lies exactly on an edge to the side that Tiled does. */
static const double NUDGE = 1.0 / 1024;
/* Anything thinner is not drawn, which also keeps the fixed-point steps in range. */
static const double THINNEST = 1.0 / 16;

/* A tile's centre, the factors by which it is scaled (negative to mirror), and then a turn. */
struct stance {
    struct teselo_vector centre, scale;
    double degrees;
};

static struct teselo_vector turn(struct teselo_vector vector, double degrees)
{
    const struct tsl_placing placing = { .axis = tsl_direction(degrees) };

    return tsl_placing_apply(&placing, vector.x, vector.y);
}

static int64_t to_fixed(double value)
{
    return tsl_round(value * (double)TSL_AFFINE_ONE);
}

/* A transform that only flips is dropped, so that the tile takes the fast path. */
static void simplify(struct tsl_pose *pose)
{
    const struct tsl_affine *const warp = &pose->warp;
    const bool diagonal = !warp->xx && !warp->yy;
    const int64_t across = diagonal ? warp->yx : warp->xx, down = diagonal ? warp->xy : warp->yy;

    if ((!diagonal && (warp->xy || warp->yx)) || llabs(across) != TSL_AFFINE_ONE ||
        llabs(down) != TSL_AFFINE_ONE)
        return;
    pose->warped = false;
    pose->flips = (diagonal ? TESELO_FLIP_DIAGONAL : 0u) |
                  (across < 0 ? TESELO_FLIP_HORIZONTAL : 0u) |
                  (down < 0 ? TESELO_FLIP_VERTICAL : 0u);
}

static void pose_stance(struct tsl_pose *pose, const struct tsl_picture *picture,
                        struct stance stance)
{
    const double width = picture->width * fabs(stance.scale.x);
    const double height = picture->height * fabs(stance.scale.y);

    *pose = (struct tsl_pose){};
    if (width < THINNEST || height < THINNEST)
        return;

    const struct teselo_vector axis = turn((struct teselo_vector){ 1, 0 }, stance.degrees);
    const double reach_x = (width * fabs(axis.x) + height * fabs(axis.y)) / 2;
    const double reach_y = (width * fabs(axis.y) + height * fabs(axis.x)) / 2;
    const double x = stance.centre.x + NUDGE, y = stance.centre.y + NUDGE;
    const int64_t left = tsl_round(x - reach_x), top = tsl_round(y - reach_y);
    const double xx = axis.x / stance.scale.x, xy = axis.y / stance.scale.x;
    const double yx = -axis.y / stance.scale.y, yy = axis.x / stance.scale.y;
    const double dx = (double)left + 0.5 - x, dy = (double)top + 0.5 - y;

    pose->box = (struct tsl_box){ left, top, tsl_round(x + reach_x), tsl_round(y + reach_y) };
    pose->warped = true;
    pose->warp = (struct tsl_affine){
        to_fixed(xx), to_fixed(xy), to_fixed(picture->width / 2.0 + xx * dx + xy * dy),
        to_fixed(yx), to_fixed(yy), to_fixed(picture->height / 2.0 + yx * dx + yy * dy),
    };
    if ((pose->box.x1 - left) * (pose->box.y1 - top) == (int64_t)picture->width * picture->height)
        simplify(pose);
}

/* The stance of a tile that fills a rectangle whose top left is (0, 0). */
static struct stance fill_rectangle(const struct teselo_map *map, uint32_t cell,
                                    const struct tsl_tile *frame, double width, double height)
{
    const struct teselo_point offset = frame->shared->offset;
    struct stance stance = { .scale = { width / frame->picture.width,
                                        height / frame->picture.height } };
    bool mirror_x = cell & TESELO_CELL_FLIP_HORIZONTAL, mirror_y = cell & TESELO_CELL_FLIP_VERTICAL;

    if (frame->shared->keep_aspect)
        stance.scale.x = stance.scale.y = fmin(stance.scale.x, stance.scale.y);
    stance.centre = (struct teselo_vector){ width / 2 + (double)offset.x * stance.scale.x,
                                            height / 2 + (double)offset.y * stance.scale.y };
    if (map->layout.orientation == TESELO_HEXAGONAL) {
        stance.degrees =
            (cell & TESELO_CELL_FLIP_DIAGONAL ? 60 : 0) + (cell & TESELO_CELL_TURN_120 ? 120 : 0);
    } else if (cell & TESELO_CELL_FLIP_DIAGONAL) {
        stance.degrees = 90;
        mirror_x = cell & TESELO_CELL_FLIP_VERTICAL;
        mirror_y = !(cell & TESELO_CELL_FLIP_HORIZONTAL);
        /* The bottom left corner stays where it was. */
        stance.centre.x += (height - width) / 2;
        stance.centre.y += (height - width) / 2;
    }
    stance.scale.x *= mirror_x ? -1 : 1;
    stance.scale.y *= mirror_y ? -1 : 1;
    return stance;
}

void tsl_pose_cell(struct tsl_pose *pose, const struct teselo_layer *layer, uint32_t cell,
                   const struct tsl_tile *frame)
{
    const struct teselo_map *const map = layer->map;
    const struct teselo_size grid = map->layout.cell;
    const struct teselo_point offset = frame->shared->offset;
    const struct tsl_picture *const base = &tsl_map_tile(map, cell)->picture;
    const struct teselo_size size =
        frame->shared->fit_cell ? grid : (struct teselo_size){ base->width, base->height };
    const bool turned = map->layout.orientation == TESELO_HEXAGONAL &&
                        cell & (TESELO_CELL_FLIP_DIAGONAL | TESELO_CELL_TURN_120);

    pose->flips = cell >> TSL_CELL_FLIP_SHIFT;
    pose->warped = false;
    if (layer->info.anchored) {
        pose->box = tsl_box_move(tsl_tile_anchored_box(frame, pose->flips),
                                 offset.x + grid.width / 2, offset.y + grid.height - 1);
    } else if (!turned && size.width == frame->picture.width &&
               size.height == frame->picture.height) {
        const bool swapped = pose->flips & TESELO_FLIP_DIAGONAL;
        const int64_t height = swapped ? size.width : size.height;

        pose->box = tsl_box_at(offset.x + map->foot.x, offset.y + map->foot.y - height,
                               swapped ? size.height : size.width, height);
    } else {
        struct stance stance = fill_rectangle(map, cell, frame, size.width, size.height);

        stance.centre.x += (double)map->foot.x;
        stance.centre.y += (double)(map->foot.y - size.height);
        pose_stance(pose, &frame->picture, stance);
    }
}

void tsl_pose_object(struct tsl_pose *pose, const struct teselo_map *map,
                     const struct teselo_object *object, const struct tsl_tile *frame)
{
    const struct tsl_picture *const base = &tsl_map_tile(map, object->cell)->picture;
    const double width = object->width != 0 ? object->width : base->width;
    const double height = object->height != 0 ? object->height : base->height;
    const struct teselo_vector fraction =
        tsl_align_fraction(object->align ? object->align : TESELO_ALIGN_BOTTOM_LEFT);
    struct stance stance = fill_rectangle(map, object->cell, frame, width, height);
    const struct teselo_vector arm =
        turn((struct teselo_vector){ stance.centre.x - fraction.x * width,
                                     stance.centre.y - fraction.y * height },
             object->rotation);

    stance.centre =
        (struct teselo_vector){ object->position.x + arm.x, object->position.y + arm.y };
    stance.degrees += object->rotation;
    pose_stance(pose, &frame->picture, stance);
}

void tsl_pose_anchored(struct tsl_pose *pose, const struct tsl_tile *frame, unsigned flips,
                       struct teselo_vector scale, double degrees)
{
    const struct tsl_picture *const picture = &frame->picture;
    const double across = flips & TESELO_FLIP_HORIZONTAL ? -scale.x : scale.x;
    const double down = flips & TESELO_FLIP_VERTICAL ? -scale.y : scale.y;
    struct stance stance = { .scale = { across, down }, .degrees = degrees };

    /* Swapping x and y is a mirror and a quarter turn. */
    if (flips & TESELO_FLIP_DIAGONAL)
        stance = (struct stance){ .scale = { down, -across }, .degrees = fmod(degrees, 360) + 90 };

    const struct teselo_vector arm = turn(
        (struct teselo_vector){ ((picture->width - 1) / 2.0 - frame->anchor_x) * stance.scale.x,
                                ((picture->height - 1) / 2.0 - frame->anchor_y) * stance.scale.y },
        stance.degrees);

    stance.centre = (struct teselo_vector){ 0.5 + arm.x, 0.5 + arm.y };
    pose_stance(pose, picture, stance);
}
