#include "scene/barrier.h"

#include <stdlib.h>

#include "base/error.h"
#include "map/layout.h"
#include "scene/shape.h"
#include "world/world.h"

/* Pixels that a body may go before the shapes round it are listed again. */
constexpr int SURVEY_MARGIN = 16;

/* The line of pixels along a side of a box: inside it at a distance of 0, and outside at 1. */
static struct tsl_box edge(struct tsl_box box, enum teselo_side side, int64_t distance)
{
    const struct teselo_rect rect = tsl_box_to_rect(box);

    if (side == TESELO_SIDE_LEFT || side == TESELO_SIDE_RIGHT)
        return tsl_box_at(side == TESELO_SIDE_LEFT ? box.x0 - distance : box.x1 - 1 + distance,
                          box.y0, 1, rect.height);
    return tsl_box_at(box.x0, side == TESELO_SIDE_TOP ? box.y0 - distance : box.y1 - 1 + distance,
                      rect.width, 1);
}

static bool blocks(const struct tsl_barriers *barriers, const struct teselo_contact *contact)
{
    const struct teselo_move_rules *const rules = &barriers->rules;

    return rules->blocks ? rules->blocks(rules->user, contact)
                         : contact->obstacle != TESELO_OBSTACLE_NONE;
}

static const struct teselo_tile_info *info_of(const struct teselo_map *map, uint32_t cell)
{
    const struct tsl_tile *const tile = tsl_map_tile(map, cell);

    return tile ? tile->info : nullptr;
}

/* The contact comes with its side and place. */
static bool cell_blocks(const struct tsl_barriers *barriers, const struct teselo_map *map,
                        struct teselo_contact *contact)
{
    const struct teselo_point at = contact->place.cell;

    if (!map) {
        contact->obstacle = TESELO_OBSTACLE_VOID;
        return blocks(barriers, contact);
    }
    for (size_t i = 0; i < map->layers.count; i++) {
        const uint32_t cell = teselo_layer_cell(map->layers.items[i], at.x, at.y);
        const struct teselo_tile_info *const info = info_of(map, cell);
        const bool marked = cell & TESELO_CELL_BLOCKED || (info && info->blocked);

        if (!cell || !tsl_layer_is_solid(map->layers.items[i]))
            continue;
        contact->obstacle = marked ? TESELO_OBSTACLE_CELL : TESELO_OBSTACLE_NONE;
        contact->layer = i;
        contact->cell = cell;
        if (blocks(barriers, contact))
            return true;
    }
    return false;
}

static bool same_site(struct tsl_site a, struct tsl_site b)
{
    return tsl_same_place(a.place, b.place) && tsl_same_point(a.origin, b.origin);
}

/* Goes through the cells under a line of pixels. */
struct scan {
    struct teselo_world *world;
    struct tsl_box rest;
    struct tsl_site site;
    bool begun;
    enum teselo_status status;
};

/* The pixels of a line that are left after its first one and, where that is known, its cell. */
static struct tsl_box skip(const struct scan *scan)
{
    const struct teselo_layout *const layout = tsl_world_layout(scan->world);
    struct tsl_box rest = scan->rest, done = tsl_box_at(rest.x0, rest.y0, 1, 1);

    if (layout && layout->orientation == TESELO_ORTHOGONAL) {
        const struct teselo_size cell = layout->cell;

        done = tsl_box_multiply(tsl_box_divide(done, cell.width, cell.height), cell.width,
                                cell.height);
    }
    if (rest.x1 - rest.x0 > 1)
        rest.x0 = done.x1;
    else
        rest.y0 = done.y1;
    return rest;
}

static bool next_site(struct scan *scan, struct teselo_error *error)
{
    while (!scan->status && !tsl_box_empty(scan->rest)) {
        const struct teselo_point pixel = { scan->rest.x0, scan->rest.y0 };
        const struct tsl_site last = scan->site;

        scan->status = tsl_world_locate(scan->world, pixel, &scan->site, error);
        scan->rest = skip(scan);
        if (!scan->status && (!scan->begun || !same_site(last, scan->site))) {
            scan->begun = true;
            return true;
        }
    }
    return false;
}

/* Cells are convex, so one that the body is in already lies under its own edge too. */
static enum teselo_status probe_cells(const struct tsl_barriers *barriers, struct tsl_box body,
                                      enum teselo_side side, bool *blocked,
                                      struct teselo_contact *contact, struct teselo_error *error)
{
    struct scan ahead = { .world = barriers->world, .rest = edge(body, side, 1) };

    while (!*blocked && next_site(&ahead, error)) {
        struct scan under = { .world = barriers->world, .rest = edge(body, side, 0) };
        struct teselo_map *map = nullptr;
        bool entered = false;

        while (!entered && next_site(&under, error))
            entered = same_site(under.site, ahead.site);
        TSL_TRY(under.status);
        if (entered)
            continue;
        if (ahead.site.place.map != TESELO_NO_MAP)
            TSL_TRY(tsl_world_fetch(barriers->world, ahead.site.place.map, &map, error));
        *contact = (struct teselo_contact){ .side = side, .place = ahead.site.place };
        *blocked = cell_blocks(barriers, map, contact);
    }
    return ahead.status;
}

struct survey {
    struct tsl_barriers *barriers;
    const struct teselo_layer *layer;
    struct teselo_point origin; /* the world's pixel of the layer's (0, 0) */
    struct teselo_contact contact;
};

static bool has_shapes(const struct tsl_tile *tile)
{
    return tile && tile->info && tile->info->shape_count;
}

/* The pose counts from `at`, in the layer's pixels. False if memory ran out. */
static bool list_tile(const struct survey *survey, const struct tsl_tile *tile,
                      const struct tsl_pose *pose, struct teselo_point at)
{
    const struct teselo_rect rect = tsl_box_to_rect(pose->box);
    const struct tsl_shaped_tile shaped = {
        tile->info,
        tsl_box_move(pose->box, survey->origin.x + at.x, survey->origin.y + at.y),
        pose->warped ? pose->warp
                     : tsl_affine_flip(TSL_AFFINE_IDENTITY, pose->flips, rect.width, rect.height),
        survey->contact,
    };

    return !tsl_box_meets(shaped.box, survey->barriers->surveyed) ||
           TSL_PUSH(&survey->barriers->shaped, shaped);
}

static bool survey_run(void *user, const struct tsl_run *run)
{
    struct survey *const survey = user;

    for (int64_t i = 0; i < run->count; i++) {
        const struct teselo_point at = { run->cell.x + i * run->cell_step.x,
                                         run->cell.y + i * run->cell_step.y };
        const uint32_t cell = teselo_layer_cell(survey->layer, at.x, at.y);
        const struct tsl_tile *const tile = tsl_map_tile(survey->layer->map, cell);
        struct tsl_pose pose;

        if (!has_shapes(tile))
            continue;
        survey->contact.place.cell = at;
        survey->contact.cell = cell;
        tsl_pose_cell(&pose, survey->layer, cell, tile);
        if (!list_tile(survey, tile, &pose,
                       (struct teselo_point){ run->pixel.x + i * run->pixel_step.x,
                                              run->pixel.y + i * run->pixel_step.y }))
            return false;
    }
    return true;
}

static bool survey_objects(struct survey *survey, struct tsl_box box)
{
    const struct teselo_map *const map = survey->layer->map;
    const struct tsl_objects *const objects = &survey->layer->objects;

    for (size_t i = 0; i < objects->drawn_count; i++) {
        if (!tsl_box_meets(objects->batches[i / TSL_OBJECT_BATCH], box)) {
            i += TSL_OBJECT_BATCH - 1;
            continue;
        }

        const struct teselo_object *const object = objects->drawn[i].object;
        const struct tsl_tile *const tile = tsl_map_tile(map, object->cell);
        struct tsl_pose pose;

        if (!has_shapes(tile) || !tsl_box_meets(objects->drawn[i].box, box))
            continue;
        survey->contact.place.cell = teselo_layout_pixel_to_cell(
            &map->layout,
            (struct teselo_point){ tsl_floor(object->position.x), tsl_floor(object->position.y) });
        survey->contact.cell = object->cell;
        tsl_pose_object(&pose, map, object, tile);
        if (!list_tile(survey, tile, &pose, (struct teselo_point){}))
            return false;
    }
    return true;
}

static bool survey_layer(struct survey *survey)
{
    const struct teselo_layer *const layer = survey->layer;
    const struct tsl_box overhang = layer->cells.overhang;
    const struct tsl_box box =
        tsl_box_move(survey->barriers->surveyed, -survey->origin.x, -survey->origin.y);
    const struct tsl_box corners = { box.x0 - overhang.x1, box.y0 - overhang.y1,
                                     box.x1 - overhang.x0, box.y1 - overhang.y0 };

    if (!tsl_layer_is_solid(layer) || !tsl_box_meets(layer->reach, box))
        return true;
    if (layer->info.kind == TESELO_LAYER_TILES)
        return tsl_layout_walk(&layer->map->layout, layer->cells.extent, corners, survey_run,
                               survey);
    return survey_objects(survey, box);
}

static enum teselo_status survey_spot(void *user, struct tsl_spot spot, struct teselo_error *error)
{
    struct tsl_barriers *const barriers = user;
    struct teselo_map *map;

    TSL_TRY(tsl_world_fetch(barriers->world, spot.number, &map, error));
    for (size_t i = 0; map && i < map->layers.count; i++) {
        const struct teselo_layer *const layer = map->layers.items[i];
        struct survey survey = {
            barriers,
            layer,
            { spot.origin.x + layer->offset.x, spot.origin.y + layer->offset.y },
            { .obstacle = TESELO_OBSTACLE_SHAPE, .place.map = spot.number, .layer = i },
        };

        if (!survey_layer(&survey))
            return tsl_fail_memory(error);
    }
    return TESELO_OK;
}

static bool shape_meets(const struct tsl_shaped_tile *tile, const struct teselo_object *shape,
                        struct tsl_box box)
{
    const struct tsl_box part = tsl_box_intersect(box, tile->box);
    const double unit = 1.0 / (double)TSL_AFFINE_ONE;

    for (int64_t y = part.y0; y < part.y1; y++) {
        for (int64_t x = part.x0; x < part.x1; x++) {
            const struct tsl_affine at =
                tsl_affine_from(tile->to_tile, x - tile->box.x0, y - tile->box.y0);

            if (tsl_shape_holds(shape,
                                (struct teselo_vector){ (double)at.x * unit, (double)at.y * unit }))
                return true;
        }
    }
    return false;
}

static bool shapes_block(const struct tsl_barriers *barriers, struct tsl_box body,
                         enum teselo_side side, struct teselo_contact *contact)
{
    TSL_EACH (tile, &barriers->shaped) {
        for (size_t i = 0; i < tile->info->shape_count; i++) {
            const struct teselo_object *const shape = &tile->info->shapes[i];

            if (!shape_meets(tile, shape, edge(body, side, 1)) || shape_meets(tile, shape, body))
                continue;
            *contact = tile->contact;
            contact->side = side;
            if (blocks(barriers, contact))
                return true;
        }
    }
    return false;
}

enum teselo_status tsl_barriers_probe(struct tsl_barriers *barriers, struct tsl_box body,
                                      enum teselo_side side, bool *blocked,
                                      struct teselo_contact *contact, struct teselo_error *error)
{
    *blocked = false;
    TSL_TRY(probe_cells(barriers, body, side, blocked, contact, error));
    if (*blocked)
        return TESELO_OK;
    if (!tsl_box_contains(barriers->surveyed, edge(body, side, 1))) {
        barriers->surveyed = tsl_box_grow(body, SURVEY_MARGIN, SURVEY_MARGIN);
        barriers->shaped.count = 0;
        TSL_TRY(
            tsl_world_each_near(barriers->world, barriers->surveyed, survey_spot, barriers, error));
    }
    *blocked = shapes_block(barriers, body, side, contact);
    return TESELO_OK;
}

void tsl_barriers_clear(struct tsl_barriers *barriers)
{
    free(barriers->shaped.items);
}
