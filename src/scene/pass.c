/* Turns a pass of the draw list into stamps. */
#include "scene/magnify.h"
#include "scene/view.h"
#include "world/sprite.h"

static bool stamp_layer(const struct tsl_draw_list *list, size_t index, struct tsl_box box,
                        struct tsl_stamps *out)
{
    const struct tsl_placed_layer *const placed = &list->layers.items[index];
    const struct teselo_point at = tsl_placed_position(placed);
    const struct tsl_stamp_query query = {
        tsl_box_move(box, -at.x, -at.y), { -at.x, -at.y }, list->time, (uint32_t)index
    };

    return placed->artwork ? tsl_artwork_stamp(placed->artwork, placed->layer, &query, out)
                           : tsl_layer_stamp(placed->layer, &query, out);
}

/* The top left of a stamp's cell. */
static struct teselo_point cell_corner(const struct tsl_placed_layer *placed,
                                       const struct tsl_stamp *stamp)
{
    const struct teselo_point at = tsl_placed_position(placed);
    const struct teselo_point corner = teselo_layout_cell_to_pixel(
        &placed->layer->map->layout, (struct teselo_point){ stamp->column, stamp->row });

    return (struct teselo_point){ at.x + placed->layer->offset.x + corner.x,
                                  at.y + placed->layer->offset.y + corner.y };
}

static bool tiles_may_overlap(const struct teselo_layer *layer)
{
    const struct teselo_layout *const layout = &layer->map->layout;

    return layer->info.kind == TESELO_LAYER_TILES &&
           (layout->orientation != TESELO_ORTHOGONAL ||
            !tsl_box_contains(tsl_box_at(0, 0, layout->cell.width, layout->cell.height),
                              layer->cells.overhang));
}

/* Where a cell comes in a layout's order of drawing, given its corner's distance from another's. */
static struct teselo_point drawing_order(const struct teselo_layout *layout,
                                         struct teselo_point corner)
{
    if (layout->orientation == TESELO_OBLIQUE)
        corner = teselo_layout_pixel_to_cell(
            layout, (struct teselo_point){ corner.x + (layout->cell.width + layout->skew_x) / 2,
                                           corner.y + (layout->cell.height + layout->skew_y) / 2 });
    else if (layout->orientation != TESELO_ORTHOGONAL)
        return corner;
    return (struct teselo_point){ layout->right_to_left ? -corner.x : corner.x,
                                  layout->bottom_to_top ? -corner.y : corner.y };
}

/* Puts the stamps that several maps gave for one layer in the order that one large map would. */
static bool interleave(struct tsl_draw_list *list, struct tsl_stamps *out, size_t first)
{
    const struct teselo_point base =
        cell_corner(&list->layers.items[out->list.items[first].source], &out->list.items[first]);

    if (!tsl_depth_begin(&list->sorter, out->list.count - first))
        return false;
    for (size_t i = first; i < out->list.count; i++) {
        const struct tsl_placed_layer *const placed =
            &list->layers.items[out->list.items[i].source];
        const struct teselo_point corner = cell_corner(placed, &out->list.items[i]);
        const struct teselo_point order =
            drawing_order(&placed->layer->map->layout,
                          (struct teselo_point){ corner.x - base.x, corner.y - base.y });

        tsl_depth_add(&list->sorter, order.x, order.y, TSL_DEPTH_POINT);
    }
    return tsl_depth_sort(&list->sorter, out, first, nullptr);
}

static bool stamp_layers(struct tsl_draw_list *list, const struct tsl_pass *pass,
                         struct tsl_box box, struct tsl_stamps *out)
{
    const struct tsl_placed_layer *const layers = list->layers.items;

    for (size_t i = pass->first, end = i + pass->count; i < end;) {
        const size_t first = out->list.count;
        const uint32_t rank = layers[i].rank;
        size_t contributors = 0;
        bool overlap = false;

        for (; i < end && layers[i].rank == rank; i++) {
            const size_t before = out->list.count;

            if (!stamp_layer(list, i, box, out))
                return false;
            contributors += out->list.count > before;
            overlap |= tiles_may_overlap(layers[i].layer);
        }
        if (contributors > 1 && overlap && pass->kind == TSL_PASS_LAYERS &&
            !interleave(list, out, first))
            return false;
    }
    return true;
}

/* Fills in and returns diamonds, or NULL if the figures stand on none. */
static const struct tsl_diamonds *find_diamonds(const struct tsl_draw_list *list,
                                                struct tsl_diamonds *diamonds)
{
    const struct teselo_layout *layout = tsl_world_layout(list->view->world);

    if (!layout && list->maps.count)
        layout = &list->maps.items[0].map->layout;
    if (!layout ||
        (layout->orientation != TESELO_ISOMETRIC && layout->orientation != TESELO_STAGGERED))
        return nullptr;
    *diamonds = (struct tsl_diamonds){ layout->cell, 1, list->view->camera.x };
    /* A cut through pixels that are averaged into one would show as a seam. */
    while ((double)diamonds->grain * list->view->style.zoom < 1)
        diamonds->grain *= 2;
    return diamonds;
}

/* Something that stands on no cell of its own is a point, unless it covers several. */
static struct teselo_size free_footprint(const struct tsl_tile *tile)
{
    const struct teselo_size footprint = tsl_tile_footprint(tile);

    return footprint.width * footprint.height > 1 ? footprint : TSL_DEPTH_POINT;
}

static void add_structure_depth(struct tsl_draw_list *list, const struct tsl_stamp *stamp)
{
    const struct tsl_placed_layer *const placed = &list->layers.items[stamp->source];
    const struct teselo_layer *const layer = placed->layer;

    if (layer->info.kind == TESELO_LAYER_TILES) {
        const struct teselo_size cell = layer->map->layout.cell;
        const struct teselo_point corner = cell_corner(placed, stamp);
        const struct tsl_tile *const tile =
            stamp->lasts
                ? tsl_map_tile(layer->map, teselo_layer_cell(layer, stamp->column, stamp->row))
                : stamp->tile;

        tsl_depth_add(&list->sorter, corner.x + cell.width / 2, corner.y + cell.height - 1,
                      tsl_tile_footprint(tile));
    } else {
        tsl_depth_add(&list->sorter, stamp->x + stamp->width / 2, stamp->y + stamp->height - 1,
                      stamp->tile ? free_footprint(stamp->tile) : TSL_DEPTH_POINT);
    }
}

/* Adds the sprites that meet box once they are moved by `at`, and by their pin if they have one. */
static bool stamp_sprites(struct tsl_draw_list *list, bool pinned, struct teselo_point at,
                          struct tsl_box box, struct tsl_stamps *out)
{
    const tsl_sprites *const sprites = &tsl_world_cast(list->view->world)->sprites;
    const struct teselo_size screen = list->view->style.size;

    if (!TSL_RESERVE(&out->list, out->list.count + sprites->count) ||
        !tsl_depth_reserve(&list->sorter, sprites->count))
        return false;
    for (size_t i = 0; i < sprites->count; i++) {
        const struct teselo_sprite *const sprite = sprites->items[i];

        if (!!sprite->style.pin != pinned)
            continue;
        if (pinned)
            at = tsl_pin_point(sprite->style.pin,
                               (struct teselo_rect){ 0, 0, screen.width, screen.height });

        const int64_t x = sprite->home.x + at.x, y = sprite->home.y + at.y;

        if (!tsl_box_meets(tsl_box_move(sprite->extent, x, y), box))
            continue;

        struct tsl_stamp *const stamp = &out->list.items[out->list.count++];
        struct tsl_affine warp = {};

        *stamp = tsl_sprite_stamp(sprite, list->time, x, y, &warp);
        if (stamp->warp) {
            if (!TSL_PUSH(&out->warps, warp))
                return false;
            stamp->warp = (uint32_t)out->warps.count;
        }
        stamp->source = TSL_SOURCE_SPRITE;
        stamp->column = (int32_t)i;
        if (!pinned)
            tsl_depth_add(&list->sorter, x, y, free_footprint(sprite->tile));
    }
    return true;
}

static bool sort_with_sprites(struct tsl_draw_list *list, struct tsl_box box,
                              struct tsl_stamps *out, size_t first)
{
    const struct teselo_view *const view = list->view;
    const int64_t reach = tsl_world_cast(view->world)->reach;

    if (!tsl_depth_begin(&list->sorter, out->list.count - first) ||
        !tsl_world_laps(
            view->world,
            tsl_box_grow(tsl_box_move(box, view->camera.x, view->camera.y), reach, reach),
            &list->laps))
        return false;
    for (size_t i = first; i < out->list.count; i++)
        add_structure_depth(list, &out->list.items[i]);
    TSL_EACH (lap, &list->laps)
        if (!stamp_sprites(
                list, false,
                (struct teselo_point){ lap->x - view->camera.x, lap->y - view->camera.y }, box,
                out))
            return false;

    struct tsl_diamonds diamonds;

    return tsl_depth_sort(&list->sorter, out, first, find_diamonds(list, &diamonds));
}

static bool stamp_unscaled(struct tsl_draw_list *list, const struct tsl_pass *pass,
                           struct tsl_box box, struct tsl_stamps *out)
{
    const size_t first = out->list.count;

    if (!stamp_layers(list, pass, box, out))
        return false;
    if (pass->kind == TSL_PASS_FIGURES)
        return sort_with_sprites(list, box, out, first);
    return pass->kind == TSL_PASS_LAYERS || list->view->style.no_pinned ||
           stamp_sprites(list, true, (struct teselo_point){ 0, 0 }, box, out);
}

bool tsl_pass_stamp(struct tsl_draw_list *list, const struct tsl_pass *pass, struct tsl_box box,
                    struct tsl_stamps *out)
{
    const struct tsl_magnifier magnifier = tsl_magnifier_of(list, pass);

    if (!pass->on_screen)
        return stamp_unscaled(list, pass, box, out);
    tsl_stamps_reset(&list->unscaled);
    return stamp_unscaled(list, pass, tsl_magnifier_source(magnifier, box), &list->unscaled) &&
           tsl_magnify(list, magnifier, box, out);
}
