#include "map/stamp.h"

#include <stdlib.h>

#include "base/color.h"
#include "map/layout.h"

constexpr int BATCH = 64;

/* A cell that shows a tile, and how far along its run it is. */
struct found {
    uint32_t cell;
    int32_t step;
};

/* A query, moved by the layer's offset. */
struct stamper {
    const struct teselo_layer *layer;
    struct tsl_stamp_query query;
    struct tsl_stamps *out;
};

/* The list must have room. The stamp comes with its tile, tint, time and cell. */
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
    stamp.source = stamper->query.source;
    out->list.items[out->list.count++] = stamp;
    return true;
}

/* Gives a stamp that was made for the layer's overhang the box of its own cell's tile. */
static bool pose_stamp(const struct stamper *stamper, struct tsl_stamp stamp, uint32_t cell)
{
    const struct tsl_cells *const cells = &stamper->layer->cells;
    const struct teselo_point at = { stamper->query.origin.x + stamp.x - cells->overhang.x0,
                                     stamper->query.origin.y + stamp.y - cells->overhang.y0 };
    struct tsl_pose pose;

    stamp.slack = stamp.lasts ? cells->slack : 0;
    tsl_pose_cell(&pose, stamper->layer, cell, stamp.tile);
    return add_stamp(stamper, stamp, &pose, at);
}

/* Notes which of up to BATCH cells of a run show a tile, without a branch to mispredict. */
static size_t find_tiles(const struct tsl_cells *cells, const struct tsl_run *run, int64_t first,
                         struct found *found)
{
    const int64_t end = tsl_min(first + BATCH, run->count);
    size_t x = (size_t)(run->cell.x + first * run->cell_step.x - cells->extent.x0);
    size_t y = (size_t)(run->cell.y + first * run->cell_step.y - cells->extent.y0);
    size_t count = 0;

    for (int64_t i = first; i < end; i++) {
        const uint32_t cell = tsl_cells_get(cells, x, y);

        found[count] = (struct found){ cell, (int32_t)i };
        count += (cell & TESELO_CELL_NUMBER) != 0;
        x += (size_t)run->cell_step.x;
        y += (size_t)run->cell_step.y;
    }
    return count;
}

static bool stamp_run(void *user, const struct tsl_run *run)
{
    const struct stamper *const stamper = user;
    const struct teselo_layer *const layer = stamper->layer;
    const struct tsl_cells cells = layer->cells;
    const struct tsl_tile *const *const tiles = layer->map->tiles.items;
    const struct tsl_run steps = *run;
    struct tsl_stamps *const out = stamper->out;
    const struct tsl_stamp first = {
        .x = (int32_t)(run->pixel.x + cells.overhang.x0 - stamper->query.origin.x),
        .y = (int32_t)(run->pixel.y + cells.overhang.y0 - stamper->query.origin.y),
        .width = (int32_t)(cells.overhang.x1 - cells.overhang.x0),
        .height = (int32_t)(cells.overhang.y1 - cells.overhang.y0),
        .tint = layer->tint,
        .blend = (uint8_t)layer->shown.blend,
        .source = stamper->query.source,
    };
    struct found found[BATCH];

    if (!TSL_RESERVE(&out->list, out->list.count + (size_t)run->count))
        return false;
    for (int64_t done = 0; done < steps.count; done += BATCH) {
        const struct found *const end = found + find_tiles(&cells, &steps, done, found);

        for (const struct found *next = found; next < end; next++) {
            struct tsl_stamp *const stamp = &out->list.items[out->list.count];

            *stamp = first;
            stamp->x = first.x + next->step * (int32_t)steps.pixel_step.x;
            stamp->y = first.y + next->step * (int32_t)steps.pixel_step.y;
            stamp->column = (int32_t)steps.cell.x + next->step * (int32_t)steps.cell_step.x;
            stamp->row = (int32_t)steps.cell.y + next->step * (int32_t)steps.cell_step.y;
            stamp->flips = (uint8_t)(next->cell >> TSL_CELL_FLIP_SHIFT);
            stamp->tile = tsl_tile_frame(tiles[next->cell & TESELO_CELL_NUMBER],
                                         stamper->query.time, &stamp->lasts);
            if (!cells.uneven)
                out->list.count++;
            else if (!pose_stamp(stamper, *stamp, next->cell))
                return false;
        }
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
    struct tsl_pose pose = {};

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
                   query->time,
                   query->source },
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
    *stamps = (struct tsl_stamps){};
}
