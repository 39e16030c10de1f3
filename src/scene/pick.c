#include "scene/pick.h"

#include "base/error.h"
#include "scene/magnify.h"
#include "scene/shape.h"
#include "scene/view.h"

struct search {
    struct tsl_draw_list *list;
    struct teselo_point pixel;
    bool (*accept)(void *user, const struct teselo_thing *thing); /* NULL to pick */
    void *user;
    struct tsl_stamps stamps; /* those of the pass in hand that are opaque at the pixel */
    struct teselo_thing *found;
};

struct teselo_thing tsl_thing_from_stamp(struct teselo_layer *layer, uint32_t map,
                                         const struct tsl_stamp *stamp)
{
    struct teselo_thing thing = { .kind = TESELO_THING_IMAGE, .place.map = map, .layer = layer };

    if (layer->info.kind == TESELO_LAYER_TILES) {
        thing.kind = TESELO_THING_TILE;
        thing.place.cell = (struct teselo_point){ stamp->column, stamp->row };
    } else if (layer->info.kind == TESELO_LAYER_OBJECTS) {
        thing.kind = TESELO_THING_OBJECT;
        thing.object = teselo_layer_object(layer, (size_t)stamp->column);
    }
    return thing;
}

static struct teselo_thing identify(const struct tsl_draw_list *list, const struct tsl_stamp *stamp)
{
    if (stamp->source == TSL_SOURCE_SPRITE)
        return (struct teselo_thing){
            .kind = TESELO_THING_SPRITE,
            .sprite = tsl_world_cast(list->view->world)->sprites.items[stamp->column],
            .place.map = TESELO_NO_MAP,
        };

    const struct tsl_placed_layer *const placed = &list->layers.items[stamp->source];

    return tsl_thing_from_stamp(placed->layer, placed->map, stamp);
}

/* False if memory ran out. */
static bool gather(struct search *search, const struct tsl_pass *pass)
{
    const struct teselo_vector point =
        tsl_magnifier_undo(tsl_magnifier_of(search->list, pass), search->pixel);
    const int64_t x = pass->on_screen ? search->pixel.x : tsl_floor(point.x);
    const int64_t y = pass->on_screen ? search->pixel.y : tsl_floor(point.y);
    struct tsl_stamps *const stamps = &search->stamps;
    size_t kept = 0;

    tsl_stamps_reset(stamps);
    if (!tsl_pass_stamp(search->list, pass, tsl_box_at(x, y, 1, 1), stamps))
        return false;
    TSL_EACH (stamp, &stamps->list)
        if (stamp->tint && tsl_stamp_opaque(stamps, stamp, x, y))
            stamps->list.items[kept++] = *stamp;
    stamps->list.count = kept;
    return true;
}

static bool is_drawn_here(const struct search *search, size_t layer, size_t object)
{
    TSL_EACH (stamp, &search->stamps.list)
        if (stamp->source == layer && (size_t)stamp->column == object)
            return true;
    return false;
}

static void search_objects(const struct search *search, const struct tsl_pass *pass, size_t index)
{
    const struct tsl_placed_layer *const placed = &search->list->layers.items[index];
    struct teselo_layer *const layer = placed->layer;
    const struct teselo_vector origin = tsl_placed_origin(placed);
    const struct teselo_vector seen =
        tsl_magnifier_undo(tsl_magnifier_of(search->list, pass), search->pixel);
    const struct teselo_vector point = { seen.x - origin.x, seen.y - origin.y };
    struct teselo_thing *const found = search->found;

    for (size_t i = 0; i < layer->objects.count; i++) {
        const struct teselo_object *const object = &layer->objects.items[i];
        const struct teselo_thing thing =
            tsl_thing_from_stamp(layer, placed->map, &(struct tsl_stamp){ .column = (int32_t)i });
        const bool holds = object->shape != TESELO_SHAPE_TILE && tsl_shape_holds(object, point);

        if (!object->hidden && (holds || is_drawn_here(search, index, i)) &&
            (!found->kind ||
             tsl_object_depth(layer, object) >= tsl_object_depth(layer, found->object)) &&
            search->accept(search->user, &thing))
            *found = thing;
    }
}

/* False if memory ran out. */
static bool search_passes(struct search *search)
{
    for (size_t i = search->list->passes.count; !search->found->kind && i--;) {
        const struct tsl_pass *const pass = &search->list->passes.items[i];

        if (!gather(search, pass))
            return false;
        for (size_t j = pass->count; search->accept && !search->found->kind && j--;)
            search_objects(search, pass, pass->first + j);
        if (!search->accept && search->stamps.list.count)
            *search->found =
                identify(search->list, &search->stamps.list.items[search->stamps.list.count - 1]);
    }
    return true;
}

enum teselo_status
teselo_view_find_object(struct teselo_view *view, struct teselo_point pixel,
                        bool (*accept)(void *user, const struct teselo_thing *thing), void *user,
                        struct teselo_thing *thing, struct teselo_error *error)
{
    const struct teselo_size size = view->style.size;
    struct search search = { &view->list, pixel, accept, user, .found = thing };

    *thing = (struct teselo_thing){ .place.map = TESELO_NO_MAP };
    if (!tsl_box_holds(tsl_box_at(0, 0, size.width, size.height), pixel.x, pixel.y))
        return TESELO_OK;
    TSL_TRY(tsl_draw_list_survey(view, error));

    const bool done = search_passes(&search);

    tsl_stamps_clear(&search.stamps);
    return done ? TESELO_OK : tsl_fail_memory(error);
}

enum teselo_status teselo_view_pick(struct teselo_view *view, struct teselo_point pixel,
                                    struct teselo_thing *thing, struct teselo_error *error)
{
    return teselo_view_find_object(view, pixel, nullptr, nullptr, thing, error);
}
