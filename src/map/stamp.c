#include "map/stamp.h"

#include <stdlib.h>

#include "base/color.h"
#include "map/layout.h"

/* A query, moved by the layer's offset. */
struct stamper {
    const struct teselo_layer *layer;
    struct tsl_stamp_query query;
    struct tsl_stamps *out;
};

/* The list must have room. The stamp comes with its tile, tint, time and source. */
static inline bool add_stamp(const struct stamper *stamper, struct tsl_stamp stamp,
                             const struct tsl_pose *pose, struct teselo_point at)
{
    const struct tsl_box box = tsl_box_move(pose->box, at.x, at.y);
    struct tsl_stamps *const out = stamper->out;

    if (!tsl_box_meets(tsl_box_grow(box, stamp.slack, stamp.slack), stamper->query.box))
        return true;
    if (pose->warped && !TSL_PUSH(&out->warps, pose->warp))
        return false;
    stamp.x = (int32_t)(box.x0 - stamper->query.origin.x);
    stamp.y = (int32_t)(box.y0 - stamper->query.origin.y);
    stamp.width = (int32_t)(box.x1 - box.x0);
    stamp.height = (int32_t)(box.y1 - box.y0);
    stamp.warp = pose->warped ? (uint32_t)out->warps.count : 0;
    stamp.flips = (uint8_t)pose->flips;
    stamp.blend = (uint8_t)stamper->layer->shown.blend;
    out->list.items[out->list.count++] = stamp;
    return true;
}

static bool stamp_run(void *user, const struct tsl_run *run)
{
    const struct stamper *const stamper = user;
    const struct teselo_layer *const layer = stamper->layer;
    const struct tsl_cells *const cells = &layer->cells;
    struct tsl_stamps *const out = stamper->out;

    if (!TSL_RESERVE(&out->list, out->list.count + (size_t)run->count))
        return false;
    for (int64_t i = 0; i < run->count; i++) {
        const int64_t x = run->cell.x + i * run->cell_step.x;
        const int64_t y = run->cell.y + i * run->cell_step.y;
        const uint32_t cell =
            tsl_cells_get(cells, (size_t)(x - cells->extent.x0), (size_t)(y - cells->extent.y0));

        if (!(cell & TESELO_CELL_NUMBER))
            continue;

        struct tsl_stamp stamp = { .tint = layer->tint, .column = (int32_t)x, .row = (int32_t)y };
        struct tsl_pose pose;

        stamp.tile =
            tsl_tile_frame(tsl_map_tile(layer->map, cell), stamper->query.time, &stamp.lasts);
        stamp.slack = stamp.lasts ? cells->slack : 0;
        tsl_pose_cell(&pose, layer, cell, stamp.tile);
        if (!add_stamp(stamper, stamp, &pose,
                       (struct teselo_point){ run->pixel.x + i * run->pixel_step.x,
                                              run->pixel.y + i * run->pixel_step.y }))
            return false;
    }
    return true;
}

static bool stamp_cells(struct stamper *stamper)
{
    const struct tsl_cells *const cells = &stamper->layer->cells;
    const struct tsl_box box = stamper->query.box, overhang = cells->overhang;
    const struct tsl_box corners = { box.x0 - overhang.x1 + 1, box.y0 - overhang.y1 + 1,
                                     box.x1 - overhang.x0, box.y1 - overhang.y0 };

    return tsl_layout_walk(&stamper->layer->map->layout, cells->extent, corners, stamp_run,
                           stamper);
}

static bool stamp_image_at(const struct stamper *stamper, struct teselo_point at)
{
    const struct tsl_mosaic *const image = &stamper->layer->image;
    const struct tsl_box tiles =
        tsl_box_intersect(tsl_box_divide(tsl_box_move(stamper->query.box, -at.x, -at.y),
                                         TSL_MOSAIC_TILE, TSL_MOSAIC_TILE),
                          tsl_box_at(0, 0, image->columns, image->rows));
    struct tsl_stamps *const out = stamper->out;
    struct tsl_pose pose = { 0 };

    for (int64_t y = tiles.y0; y < tiles.y1; y++) {
        for (int64_t x = tiles.x0; x < tiles.x1; x++) {
            const struct tsl_tile *const tile = image->tiles[y * image->columns + x];
            const struct tsl_stamp stamp = { .tile = tile, .tint = stamper->layer->tint };

            pose.box = tsl_box_at(x * TSL_MOSAIC_TILE, y * TSL_MOSAIC_TILE, tile->picture.width,
                                  tile->picture.height);
            if (!TSL_RESERVE(&out->list, out->list.count + 1) ||
                !add_stamp(stamper, stamp, &pose, at))
                return false;
        }
    }
    return true;
}

/* The query lies within the layer's reach, so an axis that does not repeat has only copy 0. */
static bool stamp_image(const struct stamper *stamper)
{
    const struct teselo_size period = stamper->layer->image.period;
    const struct tsl_box copies = tsl_box_divide(stamper->query.box, period.width, period.height);

    for (int64_t y = copies.y0; y < copies.y1; y++)
        for (int64_t x = copies.x0; x < copies.x1; x++)
            if (!stamp_image_at(stamper,
                                (struct teselo_point){ x * period.width, y * period.height }))
                return false;
    return true;
}

struct tsl_stamp tsl_object_blank_stamp(const struct teselo_layer *layer,
                                        const struct teselo_object *object)
{
    return (struct tsl_stamp){
        .tint = tsl_color_scale(layer->tint, tsl_opacity_alpha(1 - object->transparency)),
        .blend = (uint8_t)layer->shown.blend,
        .column = (int32_t)(object - layer->objects.items),
    };
}

static bool stamp_object(const struct stamper *stamper, const struct tsl_drawn_object *drawn)
{
    const struct teselo_object *const object = drawn->object;
    const struct teselo_layer *const layer = stamper->layer;
    struct tsl_stamps *const out = stamper->out;
    struct tsl_stamp stamp = tsl_object_blank_stamp(layer, object);
    struct teselo_object moved = *object;
    struct tsl_pose pose;

    stamp.tile =
        tsl_tile_frame(tsl_map_tile(layer->map, object->cell), stamper->query.time, &stamp.lasts);
    /* The object's and the layer's fractions of a pixel are rounded together. */
    moved.position.x += layer->shown.offset.x - (double)layer->offset.x;
    moved.position.y += layer->shown.offset.y - (double)layer->offset.y;
    tsl_pose_object(&pose, layer->map, &moved, stamp.tile);

    const struct teselo_tileset_info *const shared = stamp.tile->shared;

    /* Otherwise every frame is stretched to the same box. */
    if (stamp.lasts && (shared->keep_aspect || shared->offset.x || shared->offset.y))
        stamp.slack = tsl_frame_slack(pose.box, drawn->box);
    return TSL_RESERVE(&out->list, out->list.count + 1) &&
           add_stamp(stamper, stamp, &pose, (struct teselo_point){ 0, 0 });
}

static bool stamp_objects(const struct stamper *stamper)
{
    const struct tsl_objects *const objects = &stamper->layer->objects;

    for (size_t first = 0; first < objects->drawn_count; first += TSL_OBJECT_BATCH) {
        if (!tsl_box_meets(objects->batches[first / TSL_OBJECT_BATCH], stamper->query.box))
            continue;
        for (size_t i = first; i < first + TSL_OBJECT_BATCH && i < objects->drawn_count; i++)
            if (tsl_box_meets(objects->drawn[i].box, stamper->query.box) &&
                objects->drawn[i].object->shape == TESELO_SHAPE_TILE &&
                !stamp_object(stamper, &objects->drawn[i]))
                return false;
    }
    return true;
}

static struct stamper make_stamper(const struct teselo_layer *layer,
                                   const struct tsl_stamp_query *query, struct tsl_stamps *out)
{
    const struct teselo_point offset = layer->offset;
    const struct tsl_box box = tsl_box_intersect(query->box, tsl_layer_reach(layer));

    return (struct stamper){
        .layer = layer,
        .query = { tsl_box_move(box, -offset.x, -offset.y),
                   { query->origin.x - offset.x, query->origin.y - offset.y },
                   query->time },
        .out = out,
    };
}

bool tsl_object_stamp(const struct teselo_layer *layer, const struct tsl_drawn_object *drawn,
                      const struct tsl_stamp_query *query, struct tsl_stamps *out)
{
    const struct stamper stamper = make_stamper(layer, query, out);

    return stamp_object(&stamper, drawn);
}

bool tsl_layer_stamp(const struct teselo_layer *layer, const struct tsl_stamp_query *query,
                     struct tsl_stamps *out)
{
    struct stamper stamper = make_stamper(layer, query, out);

    if (tsl_box_empty(stamper.query.box))
        return true;
    if (layer->info.kind == TESELO_LAYER_TILES)
        return stamp_cells(&stamper);
    return layer->info.kind == TESELO_LAYER_IMAGE ? stamp_image(&stamper) : stamp_objects(&stamper);
}

struct tsl_affine tsl_stamp_affine(const struct tsl_stamps *stamps, const struct tsl_stamp *stamp)
{
    if (stamp->warp)
        return stamps->warps.items[stamp->warp - 1];
    return tsl_affine_flip(TSL_AFFINE_IDENTITY, stamp->flips, stamp->width, stamp->height);
}

bool tsl_stamp_opaque(const struct tsl_stamps *stamps, const struct tsl_stamp *stamp, int64_t x,
                      int64_t y)
{
    if (!tsl_box_holds(tsl_stamp_box(stamp), x, y))
        return false;

    const struct tsl_affine at =
        tsl_affine_from(tsl_stamp_affine(stamps, stamp), x - stamp->x, y - stamp->y);

    return tsl_tile_opaque(stamp->tile, at.x >> TSL_AFFINE_SHIFT, at.y >> TSL_AFFINE_SHIFT);
}

void tsl_stamps_clear(struct tsl_stamps *stamps)
{
    free(stamps->list.items);
    free(stamps->warps.items);
    *stamps = (struct tsl_stamps){ 0 };
}
