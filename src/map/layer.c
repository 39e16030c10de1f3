/* Adding layers, and what all kinds of layer have in common. */
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "base/error.h"
#include "base/object.h"
#include "base/serial.h"
#include "map/map.h"

/* Groups multiply their parallax and add their offsets, so the results are held to these too. */
static const double MAX_OFFSET = 1e9;
static const double MAX_PARALLAX = 1e3;

static double limit(double value, double most)
{
    return value < -most ? -most : value > most ? most : value;
}

static struct teselo_layer_style combine(struct teselo_layer_style style,
                                         const struct teselo_layer_style *group)
{
    style.visible &= group->visible;
    style.opacity *= group->opacity;
    style.tint = tsl_color_tint(style.tint, group->tint);
    style.offset.x = limit(style.offset.x + group->offset.x, MAX_OFFSET);
    style.offset.y = limit(style.offset.y + group->offset.y, MAX_OFFSET);
    style.parallax.x = limit(style.parallax.x * group->parallax.x, MAX_PARALLAX);
    style.parallax.y = limit(style.parallax.y * group->parallax.y, MAX_PARALLAX);
    style.pin = style.pin ? style.pin : group->pin;
    style.sorted |= group->sorted;
    return style;
}

static void update_shown(struct teselo_layer *layer)
{
    const struct teselo_layer *const group = layer->info.group;
    const struct teselo_layer_style shown =
        group ? combine(layer->style, &group->shown) : layer->style;
    const uint32_t alpha = tsl_multiply(tsl_opacity_alpha(shown.opacity), shown.tint >> 24);

    layer->shown = shown;
    layer->tint = shown.visible ? tsl_color_scale(shown.tint | TSL_OPAQUE, alpha) : 0;
    layer->offset = (struct teselo_point){ tsl_round(shown.offset.x), tsl_round(shown.offset.y) };
}

static enum teselo_status init_layer(struct teselo_layer *layer, struct teselo_map *map,
                                     const struct teselo_layer_info *info,
                                     struct teselo_error *error)
{
    layer->map = map;
    layer->serial = tsl_serial_next();
    layer->info = *info;
    layer->style = (struct teselo_layer_style){
        .visible = true, .opacity = 1, .tint = TSL_WHITE, .parallax = { 1, 1 }
    };
    update_shown(layer);
    if (info->kind == TESELO_LAYER_TILES) {
        if (info->extent.width <= 0 || info->extent.height <= 0)
            layer->info.extent =
                (struct teselo_rect){ 0, 0, map->layout.columns, map->layout.rows };
        TSL_TRY(tsl_cells_init(&layer->cells, layer->info.extent, error));
    }
    map->arena.failed = false;
    layer->info.name = tsl_arena_string(&map->arena, info->name);
    layer->info.properties = tsl_properties_copy(&map->arena, &info->properties);
    return map->arena.failed || !TSL_PUSH(&map->layers, layer) ? tsl_fail_memory(error) : TESELO_OK;
}

enum teselo_status teselo_map_add_layer(struct teselo_map *map,
                                        const struct teselo_layer_info *info,
                                        struct teselo_layer **layer, struct teselo_error *error)
{
    *layer = nullptr;
    if ((unsigned)info->kind > TESELO_LAYER_GROUP)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "unknown kind of layer");
    if (info->group && (info->group->map != map || info->group->info.kind != TESELO_LAYER_GROUP))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "a layer's group must be one of its map's");
    if (map->layers.count >= TESELO_MAX_LAYERS)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "a map is past the limit of %d layers",
                        TESELO_MAX_LAYERS);

    struct teselo_layer *const made = calloc(1, sizeof(*made));

    if (!made)
        return tsl_fail_memory(error);

    const enum teselo_status status = init_layer(made, map, info, error);

    if (status) {
        tsl_layer_destroy(made);
        return status;
    }
    tsl_changes_add(&map->changes, (struct tsl_box){});
    *layer = made;
    return TESELO_OK;
}

void tsl_layer_destroy(struct teselo_layer *layer)
{
    tsl_cells_clear(&layer->cells);
    tsl_mosaic_clear(&layer->image);
    tsl_arena_clear(&layer->objects.arena);
    free(layer);
}

struct teselo_layer *teselo_map_layer(const struct teselo_map *map, size_t index)
{
    return index < map->layers.count ? map->layers.items[index] : nullptr;
}

struct teselo_layer *teselo_map_find_layer(const struct teselo_map *map, const char *name)
{
    TSL_EACH (layer, &map->layers)
        if ((*layer)->info.name && !strcmp((*layer)->info.name, name))
            return *layer;
    return nullptr;
}

const struct teselo_layer_info *teselo_layer_info(const struct teselo_layer *layer)
{
    return &layer->info;
}

struct teselo_layer_style teselo_layer_style(const struct teselo_layer *layer)
{
    return layer->style;
}

enum teselo_status teselo_layer_set_style(struct teselo_layer *layer,
                                          const struct teselo_layer_style *style,
                                          struct teselo_error *error)
{
    struct teselo_map *const map = layer->map;

    if (!(style->opacity >= 0 && style->opacity <= 1))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "opacity must be from 0 to 1");
    if ((unsigned)style->blend > TESELO_BLEND_EXCLUSION ||
        (unsigned)style->pin > TESELO_ALIGN_BOTTOM_RIGHT)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "unknown blend mode or point of the screen");
    if (!tsl_vector_within(style->offset, MAX_OFFSET) ||
        !tsl_vector_within(style->parallax, MAX_PARALLAX))
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "an offset is past the limit of %.0f, or a parallax past that of %.0f",
                        MAX_OFFSET, MAX_PARALLAX);
    layer->style = *style;
    update_shown(layer);
    /* A group comes before its members. */
    if (layer->info.kind == TESELO_LAYER_GROUP)
        TSL_EACH (member, &map->layers)
            if ((*member)->info.group)
                update_shown(*member);
    tsl_changes_add(&map->changes, TSL_EVERYWHERE);
    return TESELO_OK;
}

struct tsl_box tsl_layer_reach(const struct teselo_layer *layer)
{
    return layer->tint ? tsl_box_move(layer->reach, layer->offset.x, layer->offset.y)
                       : (struct tsl_box){};
}

void tsl_layer_changed(struct teselo_layer *layer, struct tsl_box box)
{
    tsl_changes_add(&layer->map->changes, tsl_box_move(box, layer->offset.x, layer->offset.y));
}

enum teselo_status tsl_layer_check_kind(const struct teselo_layer *layer,
                                        enum teselo_layer_kind kind, struct teselo_error *error)
{
    static const char *const names[] = { "a tile", "an image", "an object", "a group" };

    if (layer->info.kind != kind)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "this is %s layer, not %s layer",
                        names[layer->info.kind], names[kind]);
    return TESELO_OK;
}
