#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/object.h"
#include "base/serial.h"
#include "base/shape.h"
#include "map/layout.h"
#include "map/stamp.h"

static const double MAX_POSITION = 1e9;
constexpr int MAX_DRAWN_SIDE = 1 << 20;
/* In a pixel: coarse enough that equal depths stay so when projected. */
constexpr int DEPTH_STEPS = 1 << 16;

static bool is_drawing(const struct teselo_object *object)
{
    return !object->hidden && (tsl_object_painted(object) || tsl_object_lettered(object));
}

static enum teselo_status check_object(const struct teselo_map *map,
                                       const struct teselo_object *object,
                                       struct teselo_error *error)
{
    const bool is_tile = object->shape == TESELO_SHAPE_TILE;
    const struct teselo_vector size = { object->width, object->height };

    if (!tsl_vector_within(object->position, MAX_POSITION) || !isfinite(object->rotation) ||
        !tsl_vector_within(size, is_tile ? MAX_DRAWN_SIDE : MAX_POSITION))
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "object %u lies further than %.0f pixels away, or is larger than %d",
                        object->id, MAX_POSITION, MAX_DRAWN_SIDE);
    if (!(object->transparency >= 0 && object->transparency <= 1) ||
        (unsigned)object->align > TESELO_ALIGN_BOTTOM_RIGHT)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "object %u has an opacity or an alignment that is out of range",
                        object->id);
    if (is_tile && !tsl_map_tile(map, object->cell))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "object %u shows tile %u, which no tileset has", object->id,
                        object->cell & TESELO_CELL_NUMBER);

    const enum teselo_status status =
        is_drawing(object) ? tsl_object_check_paint(object, error) : TESELO_OK;

    if (status)
        tsl_error_prefix(error, "object %u", object->id);
    return status;
}

/* Text may run over this box, by how much only setting it can tell. */
static struct tsl_box drawing_box(const struct teselo_object *object)
{
    const struct tsl_placing placing = tsl_object_placing(object);

    return tsl_placing_box(&placing, tsl_object_bounds(object), 1);
}

static struct tsl_box tile_box(const struct teselo_map *map, const struct teselo_object *object)
{
    const struct tsl_tile *const tile = tsl_map_tile(map, object->cell), *frame;
    struct tsl_box box = {};

    for (size_t i = 0; (frame = tsl_tile_nth_frame(tile, i)); i++) {
        struct tsl_pose pose;

        tsl_pose_object(&pose, map, object, frame);
        box = tsl_box_unite(box, pose.box);
    }
    /* The layer's offset may add a fraction of a pixel. */
    return tsl_box_grow(box, 1, 1);
}

double tsl_object_depth(const struct teselo_layer *layer, const struct teselo_object *object)
{
    if (layer->info.keep_order)
        return 0;
    return round(tsl_layout_depth(&layer->map->layout, object->position) * DEPTH_STEPS);
}

static int compare_top_down(const void *left, const void *right)
{
    const struct tsl_drawn_object *const a = left, *const b = right;

    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->object > b->object) - (a->object < b->object);
}

/* Returns the box round them all. */
static struct tsl_box arrange(struct tsl_objects *objects, const struct teselo_layer *layer)
{
    struct tsl_box reach = {};

    for (size_t i = 0; i < objects->count; i++) {
        const struct teselo_object *const object = &objects->items[i];
        const bool drawing = is_drawing(object);

        objects->has_drawings |= drawing;
        if (drawing || (object->shape == TESELO_SHAPE_TILE && !object->hidden))
            objects->drawn[objects->drawn_count++] = (struct tsl_drawn_object){
                object, drawing ? drawing_box(object) : tile_box(layer->map, object),
                tsl_object_depth(layer, object)
            };
    }
    if (!layer->info.keep_order && objects->drawn_count)
        qsort(objects->drawn, objects->drawn_count, sizeof(*objects->drawn), compare_top_down);
    for (size_t i = 0; i < objects->drawn_count; i++) {
        struct tsl_box *const batch = &objects->batches[i / TSL_OBJECT_BATCH];

        *batch = tsl_box_unite(*batch, objects->drawn[i].box);
        reach = tsl_box_unite(reach, *batch);
    }
    return reach;
}

enum teselo_status teselo_layer_set_objects(struct teselo_layer *layer,
                                            const struct teselo_object *objects, size_t count,
                                            struct teselo_error *error)
{
    struct tsl_objects made = { .count = count, .serial = tsl_serial_next() };

    TSL_TRY(tsl_layer_check_kind(layer, TESELO_LAYER_OBJECTS, error));
    for (size_t i = 0; i < count; i++)
        TSL_TRY(check_object(layer->map, &objects[i], error));
    made.items = tsl_objects_copy(&made.arena, objects, count);
    made.drawn = tsl_arena_alloc(&made.arena, count, sizeof(*made.drawn));
    made.batches =
        tsl_arena_alloc(&made.arena, count / TSL_OBJECT_BATCH + 1, sizeof(*made.batches));
    if (made.arena.failed) {
        tsl_arena_clear(&made.arena);
        return tsl_fail_memory(error);
    }
    tsl_layer_changed(layer, layer->reach);
    tsl_arena_clear(&layer->objects.arena);
    layer->reach = arrange(&made, layer);
    layer->objects = made;
    tsl_layer_changed(layer, layer->reach);
    return TESELO_OK;
}

const struct teselo_object *teselo_layer_object(const struct teselo_layer *layer, size_t index)
{
    return index < layer->objects.count ? &layer->objects.items[index] : nullptr;
}
