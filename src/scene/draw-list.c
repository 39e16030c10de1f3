/* Puts a view's layers in order and groups them into passes. */
#include "scene/draw-list.h"

#include <stdlib.h>

#include "base/color.h"
#include "base/error.h"
#include "map/layout.h"
#include "scene/view.h"

/* A map's first sorted layer divides its other layers into those below and those above. */
enum level {
    LEVEL_BELOW,
    LEVEL_SORTED,
    LEVEL_ABOVE,
    LEVEL_PINNED,
    LEVEL_COUNT
};

struct builder {
    struct tsl_draw_list *list;
    const struct teselo_view *view;
    uint32_t rank;
    size_t layer_count;   /* the most that any map has */
    size_t distant_count; /* of the list's distant placements */
    bool survey;
    bool on_screen; /* the layers from here on */
    bool overlaid;  /* the layers in hand */
};

static size_t first_sorted_layer(const struct teselo_map *map)
{
    size_t index = 0;

    while (index < map->layers.count &&
           (!map->layers.items[index]->shown.sorted || map->layers.items[index]->shown.pin))
        index++;
    return index;
}

static enum level level_of(const struct teselo_map *map, size_t index, size_t first_sorted)
{
    const struct teselo_layer_style *const shown = &map->layers.items[index]->shown;

    if (shown->pin)
        return LEVEL_PINNED;
    return shown->sorted ? LEVEL_SORTED : index < first_sorted ? LEVEL_BELOW : LEVEL_ABOVE;
}

static int64_t floor_in_range(double value)
{
    const double limit = (double)TSL_FAR / 8;

    return tsl_floor(value < -limit ? -limit : value > limit ? limit : value);
}

/*
 * Parallax shifts a layer by (1 - factor) * (centre + origin). The part that does not depend on the
 * camera goes into *origin and *phase, and the rest into *scroll.
 */
static void drift_axis(double factor, double centre, double from, double fraction, int64_t *origin,
                       int64_t *scroll, double *phase)
{
    if (factor == 1)
        return;

    const double fixed = (1 - factor) * (from - (double)*origin) + fraction;

    *origin += floor_in_range(fixed);
    *phase = fixed - (double)floor_in_range(fixed);
    *scroll -= floor_in_range((1 - factor) * centre + *phase + 0.5);
}

static struct teselo_vector centre_of(const struct teselo_view *view)
{
    return (struct teselo_vector){
        (double)view->camera.x + view->style.size.width / (2 * view->style.zoom),
        (double)view->camera.y + view->style.size.height / (2 * view->style.zoom),
    };
}

static void apply_parallax(struct tsl_placed_layer *placed, const struct teselo_view *view)
{
    const struct teselo_layer *const layer = placed->layer;
    const struct teselo_vector factor = layer->shown.parallax;
    const struct teselo_vector centre = centre_of(view);
    struct teselo_vector from = layer->map->info.parallax_origin;

    /* A grid's maps drift together, from the world's origin. */
    if (teselo_world_grid(view->world)) {
        from.x += (double)placed->origin.x;
        from.y += (double)placed->origin.y;
    }
    placed->drift.parallax = factor;
    drift_axis(factor.x, centre.x, from.x, layer->shown.offset.x - (double)layer->offset.x,
               &placed->origin.x, &placed->scroll.x, &placed->drift.phase.x);
    drift_axis(factor.y, centre.y, from.y, layer->shown.offset.y - (double)layer->offset.y,
               &placed->origin.y, &placed->scroll.y, &placed->drift.phase.y);
}

static void apply_pin(struct tsl_placed_layer *placed, const struct teselo_view *view)
{
    const struct teselo_layout *const layout = &placed->layer->map->layout;
    const enum teselo_align pin = placed->layer->shown.pin;
    const struct teselo_point on_map =
        tsl_pin_point(pin, tsl_box_to_rect(tsl_layout_pixels(
                               layout, tsl_box_at(0, 0, layout->columns, layout->rows))));

    placed->origin = tsl_pin_point(
        pin, (struct teselo_rect){ 0, 0, view->style.size.width, view->style.size.height });
    placed->scroll = on_map;
}

static bool open_pass(const struct builder *builder, enum tsl_pass_kind kind,
                      const struct tsl_drift *drift)
{
    struct tsl_draw_list *const list = builder->list;
    const struct tsl_pass pass = { .kind = kind,
                                   .first = list->layers.count,
                                   .on_screen = builder->on_screen || kind == TSL_PASS_PINNED };

    if (!list->passes.count)
        return TSL_PUSH(&list->passes, pass);

    struct tsl_pass *const last = &list->passes.items[list->passes.count - 1];

    if (last->kind != kind ||
        (kind == TSL_PASS_LAYERS &&
         (last->on_screen != pass.on_screen || last->first == list->layers.count ||
          !tsl_drift_equal(drift, &list->layers.items[last->first].drift))))
        return TSL_PUSH(&list->passes, pass);
    /* Figures are sorted together, so one drawing among them takes them all to the screen. */
    last->on_screen = pass.on_screen;
    return true;
}

static bool shows_drawings(const struct teselo_layer *layer)
{
    return layer->objects.has_drawings && layer->tint;
}

static bool is_wanted(const struct builder *builder, const struct teselo_layer *layer)
{
    return !tsl_box_empty(tsl_layer_reach(layer)) ||
           (builder->survey && layer->shown.visible && layer->objects.count);
}

/* A map that is in view several times shows its pinned layers once. */
static bool is_listed(const struct tsl_draw_list *list, const struct teselo_layer *layer)
{
    for (size_t i = list->layers.count; i-- && list->layers.items[i].layer->shown.pin;)
        if (list->layers.items[i].layer == layer)
            return true;
    return false;
}

static bool add_layer(struct builder *builder, const struct tsl_placement *placement, size_t index,
                      enum level level)
{
    struct tsl_draw_list *const list = builder->list;
    struct tsl_placed_layer placed = {
        .layer = placement->map->layers.items[index],
        .map = placement->number,
        .rank = builder->rank,
        .origin = placement->origin,
        .scroll = builder->view->camera,
        .drift.parallax = { 1, 1 },
        .overlaid = builder->overlaid,
    };
    const enum tsl_pass_kind kind = level == LEVEL_PINNED   ? TSL_PASS_PINNED
                                    : level == LEVEL_SORTED ? TSL_PASS_FIGURES
                                                            : TSL_PASS_LAYERS;

    if (!is_wanted(builder, placed.layer) ||
        (level == LEVEL_PINNED && is_listed(list, placed.layer)))
        return true;
    if (level == LEVEL_PINNED)
        apply_pin(&placed, builder->view);
    else if (!builder->view->style.flat)
        apply_parallax(&placed, builder->view);
    builder->on_screen |= builder->overlaid || shows_drawings(placed.layer);
    if (!open_pass(builder, kind, &placed.drift) || !TSL_PUSH(&list->layers, placed))
        return false;
    list->passes.items[list->passes.count - 1].count++;
    return true;
}

/* A map's layers of one level are in two parts: below its first text or shapes, and the rest. */
enum part {
    PART_PLAIN = 1,
    PART_DRAWN = 2,
    PART_BOTH = PART_PLAIN | PART_DRAWN,
};

static bool add_map(struct builder *builder, const struct tsl_placement *placement,
                    enum level level, enum part wanted)
{
    const struct teselo_map *const map = placement->map;
    const size_t first_sorted = first_sorted_layer(map);
    enum part part = PART_PLAIN;

    for (size_t i = 0; i < map->layers.count; i++, builder->rank++) {
        if (level_of(map, i, first_sorted) != level)
            continue;
        if (map->layers.items[i]->objects.has_drawings)
            part = PART_DRAWN;
        if (part & wanted && !add_layer(builder, placement, i, level))
            return false;
    }
    return true;
}

static const tsl_placements *maps_showing(const struct builder *builder, size_t index)
{
    for (size_t i = 0; i < builder->distant_count; i++)
        if (tsl_world_distant_layer(builder->view->world, i)->index == index)
            return &builder->list->distant[i];
    return &builder->list->maps;
}

/* A grid is drawn as one map: each layer of all its maps, before the next layer of any. */
static bool add_grid(struct builder *builder, enum level level)
{
    for (size_t index = 0; index < builder->layer_count; index++, builder->rank++) {
        const tsl_placements *const maps = maps_showing(builder, index);

        TSL_EACH (placement, maps) {
            const struct teselo_map *const map = placement->map;

            if (index < map->layers.count &&
                level_of(map, index, first_sorted_layer(map)) == level &&
                !add_layer(builder, placement, index, level))
                return false;
        }
    }
    return true;
}

static bool add_placed(struct builder *builder, enum level level, enum part wanted)
{
    TSL_EACH (placement, &builder->list->maps)
        if (!add_map(builder, placement, level, wanted))
            return false;
    return true;
}

static bool add_maps(struct builder *builder, enum level level)
{
    if (teselo_world_grid(builder->view->world))
        return add_grid(builder, level);
    /* Or one map's labels would lie under the next one's ground, and take that to the screen. */
    return add_placed(builder, level, PART_PLAIN) && add_placed(builder, level, PART_DRAWN);
}

static bool add_overlays(struct builder *builder, bool pinned)
{
    builder->overlaid = true;
    TSL_EACH (overlay, &builder->view->overlays) {
        const struct tsl_placement placement = { (*overlay)->map, TESELO_NO_MAP, { 0, 0 } };

        if ((*overlay)->world && (*overlay)->world != builder->view->world)
            continue;
        for (size_t i = 0; i < placement.map->layers.count; i++, builder->rank++)
            if (!!placement.map->layers.items[i]->shown.pin == pinned &&
                !add_layer(builder, &placement, i, pinned ? LEVEL_PINNED : LEVEL_ABOVE))
                return false;
    }
    builder->overlaid = false;
    return true;
}

static bool add_levels(struct builder *builder)
{
    struct teselo_world *const world = builder->view->world;
    const struct tsl_placement backdrop = { tsl_world_backdrop(world), TESELO_NO_MAP, { 0, 0 } };
    const struct tsl_cast *const cast = tsl_world_cast(world);

    for (enum level level = 0; level < LEVEL_COUNT; level++) {
        if (level == LEVEL_PINNED && builder->view->style.no_pinned)
            return add_overlays(builder, true);
        if (backdrop.map && !add_map(builder, &backdrop, level, PART_BOTH))
            return false;
        if (!add_maps(builder, level))
            return false;
        if (level == LEVEL_SORTED && cast->sprites.count > cast->pinned &&
            !open_pass(builder, TSL_PASS_FIGURES, nullptr))
            return false;
        if (level == LEVEL_ABOVE && !add_overlays(builder, false))
            return false;
    }
    return add_overlays(builder, true) &&
           (!cast->pinned || open_pass(builder, TSL_PASS_PINNED, nullptr));
}

static enum teselo_status place_maps(struct builder *builder, struct tsl_box box,
                                     tsl_placements *out, struct teselo_error *error)
{
    TSL_TRY(tsl_world_place_maps(builder->view->world, box, out, error));
    TSL_EACH (placement, out)
        if (placement->map->layers.count > builder->layer_count)
            builder->layer_count = placement->map->layers.count;
    return TESELO_OK;
}

/* Finds the maps in a box of the world, and those whose layers parallax brings into it. */
static enum teselo_status place_all_maps(struct builder *builder, struct tsl_box box,
                                         struct teselo_error *error)
{
    const struct teselo_view *const view = builder->view;
    const struct teselo_vector centre = centre_of(view);
    const struct tsl_distant_layer *layer;

    TSL_TRY(place_maps(builder, box, &builder->list->maps, error));
    while (!view->style.flat &&
           (layer = tsl_world_distant_layer(view->world, builder->distant_count))) {
        const struct tsl_box seen =
            tsl_box_move(box, -floor_in_range((1 - layer->factor.x) * (centre.x + layer->origin.x)),
                         -floor_in_range((1 - layer->factor.y) * (centre.y + layer->origin.y)));

        if (builder->distant_count == TSL_MOST_DISTANT_LAYERS)
            return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                            "the maps of a grid may have at most %d layers with parallax",
                            TSL_MOST_DISTANT_LAYERS);
        /* With a margin for rounding. */
        TSL_TRY(place_maps(builder, tsl_box_grow(seen, 2, 2),
                           &builder->list->distant[builder->distant_count++], error));
    }
    return TESELO_OK;
}

static enum teselo_status build(struct teselo_view *view, struct tsl_box box, bool survey,
                                struct teselo_error *error)
{
    struct tsl_draw_list *const list = &view->list;
    struct builder builder = { .list = list, .view = view, .survey = survey };

    tsl_studio_next_frame(&list->studio);
    list->view = view;
    list->time = teselo_scene_time(view->scene);
    list->fraction = view->fraction;
    list->passes.count = list->layers.count = 0;
    TSL_TRY(place_all_maps(&builder, tsl_box_move(box, view->camera.x, view->camera.y), error));
    list->background = view->style.background ? view->style.background | TSL_OPAQUE
                                              : tsl_world_background(view->world);
    if (!add_levels(&builder))
        return tsl_fail_memory(error);
    TSL_EACH (placed, &list->layers)
        if (shows_drawings(placed->layer))
            TSL_TRY(tsl_studio_prepare(&placed->artwork, &list->studio, placed->layer, view->scene,
                                       error));
    return TESELO_OK;
}

enum teselo_status tsl_draw_list_build(struct teselo_view *view, struct tsl_box box,
                                       struct teselo_error *error)
{
    return build(view, box, false, error);
}

enum teselo_status tsl_draw_list_survey(struct teselo_view *view, struct teselo_error *error)
{
    /* For the whole view, or the pager would think that it had shrunk to a pixel. */
    return build(view, tsl_view_extent(view), true, error);
}

void tsl_draw_list_clear(struct tsl_draw_list *list)
{
    free(list->passes.items);
    free(list->layers.items);
    free(list->maps.items);
    for (size_t i = 0; i < TSL_COUNT(list->distant); i++)
        free(list->distant[i].items);
    free(list->laps.items);
    tsl_depth_sorter_clear(&list->sorter);
    tsl_stamps_clear(&list->unscaled);
    tsl_studio_clear(&list->studio);
}
