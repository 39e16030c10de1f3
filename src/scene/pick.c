#include "scene/pick.h"

#include "base/error.h"
#include "scene/view.h"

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

static struct teselo_thing identify(const struct teselo_view *view, const struct tsl_stamp *stamp)
{
    if (stamp->source == TSL_SOURCE_SPRITE)
        return (struct teselo_thing){
            .kind = TESELO_THING_SPRITE,
            .sprite = tsl_world_cast(view->world)->sprites.items[stamp->column],
            .place.map = TESELO_NO_MAP,
        };

    const struct tsl_placed_layer *const placed = &view->list.layers.items[stamp->source];

    return tsl_thing_from_stamp(placed->layer, placed->map, stamp);
}

/* False if memory ran out. */
static bool search(struct teselo_view *view, struct teselo_point pixel, struct tsl_stamps *stamps,
                   struct teselo_thing *thing)
{
    for (size_t i = view->list.passes.count; i--;) {
        const struct tsl_pass *const pass = &view->list.passes.items[i];
        const int64_t zoom = pass->kind == TSL_PASS_PINNED ? 1 : view->zoom;
        const int64_t x = pixel.x / zoom, y = pixel.y / zoom;

        tsl_stamps_reset(stamps);
        if (!tsl_pass_stamp(&view->list, pass, tsl_box_at(x, y, 1, 1), stamps))
            return false;
        for (size_t j = stamps->list.count; j--;) {
            const struct tsl_stamp *const stamp = &stamps->list.items[j];

            if (stamp->tint && tsl_stamp_opaque(stamps, stamp, x, y)) {
                *thing = identify(view, stamp);
                return true;
            }
        }
    }
    return true;
}

enum teselo_status teselo_view_pick(struct teselo_view *view, struct teselo_point pixel,
                                    struct teselo_thing *thing, struct teselo_error *error)
{
    const struct teselo_size size = view->style.size;
    struct tsl_stamps stamps = { 0 };

    *thing = (struct teselo_thing){ .place.map = TESELO_NO_MAP };
    if (!tsl_box_holds(tsl_box_at(0, 0, size.width, size.height), pixel.x, pixel.y))
        return TESELO_OK;
    /* For the whole view, or the pager would think that it had shrunk to this pixel. */
    TSL_TRY(tsl_draw_list_build(view, tsl_view_extent(view), error));

    const bool done = search(view, pixel, &stamps, thing);

    tsl_stamps_clear(&stamps);
    return done ? TESELO_OK : tsl_fail_memory(error);
}
