/* Random changes to a model's scene and view. */
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/geometry.h"
#include "unit/render.h"

static struct teselo_point point_in_view(struct model *model)
{
    const struct teselo_size size = teselo_view_style(model->view).size;
    const struct teselo_size at = roll_size(model, size.width + 20, size.height + 20);

    return teselo_view_to_world(model->view,
                                (struct teselo_point){ at.width - 10, at.height - 10 });
}

static void place_sprite(struct model *model, struct model_sprite *sprite)
{
    const struct teselo_point at = sprite->style.pin ? roll_point(model, 40) : point_in_view(model);

    sprite->position = (struct teselo_vector){ (double)at.x + 0.75, (double)at.y };
    teselo_sprite_set_position(sprite->sprite, sprite->position);
}

static void transform_sprite(struct model *model, struct model_sprite *sprite)
{
    const struct teselo_size eighths = roll_size(model, 20, 20);
    const struct teselo_sprite_transform transform = {
        .scale = { eighths.width / 8.0, eighths.height / 8.0 },
        .rotation = chance(model, 50) ? roll(model, -360, 360) : 0,
    };

    ASSERT_OK(teselo_sprite_set_transform(sprite->sprite, &transform, &test_error));
}

static void style_sprite(struct model *model, struct model_sprite *sprite)
{
    struct teselo_sprite_style *const style = &sprite->style;

    style->tile = (uint32_t)roll(model, 0, TILES - 1);
    style->flips = chance(model, 30) ? (unsigned)roll(model, 0, 7) : 0;
    style->height = unusual(model) ? roll(model, -30, 30) : 0;
    style->tint = unusual(model) ? random_color(&model->random, TSL_CLASS_TRANSLUCENT) : 0xffffffff;
    style->visible = chance(model, 95);
    ASSERT_OK(teselo_sprite_set_style(sprite->sprite, style, &test_error));
    if (!model->simple && unusual(model))
        transform_sprite(model, sprite);
}

void model_add_sprite(struct model *model)
{
    struct model_world *const world = model->shown;

    if (world->sprite_count == MAX_SPRITES)
        return;

    struct model_sprite *const sprite = &world->sprites[world->sprite_count++];

    ASSERT_OK(teselo_sprite_create(&sprite->sprite, world->world, model->tileset, 0, &test_error));
    sprite->style.pin = unusual(model)
                            ? (enum teselo_align)roll(model, 1, TESELO_ALIGN_BOTTOM_RIGHT)
                            : TESELO_ALIGN_NONE;
    style_sprite(model, sprite);
    place_sprite(model, sprite);
}

static struct model_sprite *some_sprite(struct model *model)
{
    if (!model->shown->sprite_count)
        model_add_sprite(model);
    return &model->shown->sprites[random_next(&model->random) % model->shown->sprite_count];
}

static void move_sprite(struct model *model)
{
    place_sprite(model, some_sprite(model));
}

static void nudge_sprites(struct model *model)
{
    for (int32_t left = chance(model, 10) ? 300 : roll(model, 1, 20); left; left--) {
        struct model_sprite *const sprite = some_sprite(model);
        const struct teselo_point step = roll_point(model, 4);

        sprite->position.x += (double)step.x / 2;
        sprite->position.y += (double)step.y / 2;
        teselo_sprite_set_position(sprite->sprite, sprite->position);
    }
}

static void restyle_sprite(struct model *model)
{
    style_sprite(model, some_sprite(model));
}

static void remove_sprite(struct model *model)
{
    struct model_sprite *const sprite = some_sprite(model);
    const struct model_sprite *const last = &model->shown->sprites[--model->shown->sprite_count];

    teselo_sprite_destroy(sprite->sprite);
    memmove(sprite, sprite + 1, (size_t)(last - sprite) * sizeof(*sprite));
}

static size_t some_layer(struct model *model)
{
    return random_next(&model->random) % model->shown->maps->layer_count;
}

static void edit_cell(struct model *model, struct teselo_place place, size_t index)
{
    struct model_world *const world = model->shown;
    struct model_layer *const layer = &world->maps[place.map].layers[index];
    const uint32_t cell = chance(model, 30) ? 0 : model_roll_cell(model, layer);

    layer->cells[place.cell.y * world->grid.layout.columns + place.cell.x] = cell;
    if (chance(model, 50))
        ASSERT_OK(teselo_world_set_cell(world->world, place, index, cell, &test_error));
    else
        ASSERT_OK(
            teselo_layer_set_cell(layer->layer, place.cell.x, place.cell.y, cell, &test_error));
}

/* Where it can, this picks a cell that is in view. */
static struct teselo_place some_place(struct model *model)
{
    const struct model_world *const world = model->shown;
    const struct teselo_layout *const layout = &world->grid.layout;
    const struct teselo_place seen =
        teselo_world_pixel_to_place(world->world, point_in_view(model));
    const struct teselo_size any = roll_size(model, layout->columns, layout->rows);

    if (seen.map != TESELO_NO_MAP &&
        tsl_box_holds(tsl_box_at(0, 0, layout->columns, layout->rows), seen.cell.x, seen.cell.y))
        return seen;
    return (struct teselo_place){ random_next(&model->random) % (uint32_t)world->map_count,
                                  { any.width - 1, any.height - 1 } };
}

static void edit_layers(struct model *model)
{
    for (int32_t left = chance(model, 10) ? 200 : roll(model, 1, 3); left; left--) {
        const struct teselo_place place = some_place(model);
        const size_t index = some_layer(model);
        struct model_layer *const layer = &model->shown->maps[place.map].layers[index];

        if (layer->info.kind == TESELO_LAYER_TILES)
            edit_cell(model, place, index);
        else if (layer->info.kind == TESELO_LAYER_OBJECTS)
            model_set_objects(model, model->shown, layer);
        else if (left == 1)
            model_set_image(model, layer);
    }
}

static void restyle_layer(struct model *model)
{
    struct model_world *const world = model->shown;
    const size_t index = some_layer(model);
    const int32_t wildness = model->wildness;

    model->wildness = 25;

    const struct teselo_layer_style style = model_roll_style(model, world->paged);

    model->wildness = wildness;
    for (size_t i = 0; i < world->map_count; i++)
        if (model->simple || chance(model, 80))
            model_set_style(&world->maps[i].layers[index], style);
}

static void toggle_backdrop(struct model *model)
{
    teselo_world_set_backdrop(model->shown->world,
                              chance(model, 50) ? model->shown->backdrop.map : nullptr);
}

static double roll_fractional_zoom(struct model *model, struct teselo_size size)
{
    constexpr int MOST_PIXELS =
        500000; /* of the world that are in view, for the test to be quick */
    constexpr int MOST_CELLS = 20000;
    const int64_t most = tsl_min(MOST_PIXELS, MOST_CELLS * model->cell.width * model->cell.height);
    double zoom =
        chance(model, 20) ? 1.0 / (1 << roll(model, 1, 4)) : exp2(roll(model, -40, 25) / 10.0);

    while (zoom < 1 && size.width * size.height > (double)most * zoom * zoom)
        zoom *= 2;
    return zoom;
}

void model_restyle_view(struct model *model)
{
    struct teselo_view_style style = teselo_view_style(model->view);

    if (!style.size.width || chance(model, 30))
        style.size = chance(model, 6) ? roll_size(model, 900, 400) : roll_size(model, 220, 160);
    style.zoom = chance(model, 30) ? roll(model, 2, chance(model, 80) ? 4 : TESELO_MAX_ZOOM) : 1;
    if (model->smooth && chance(model, 80))
        style.zoom = roll_fractional_zoom(model, style.size);
    style.rotation = chance(model, 40) ? (enum teselo_rotation)roll(model, 1, 3) : TESELO_ROTATE_0;
    style.background = chance(model, 20) ? random_color(&model->random, TSL_CLASS_OPAQUE) : 0;
    style.flat = chance(model, 10);
    ASSERT_OK(teselo_view_set_style(model->view, &style, &test_error));
}

static int64_t jump_axis(struct model *model, int64_t start, int64_t length, int64_t seen,
                         bool wraps)
{
    const int64_t near = start + roll(model, 0, (int32_t)length) / 2 + length / 4 - seen / 2;

    if (!chance(model, wraps ? 50 : 2))
        return near;

    const int64_t laps = INT64_C(1) << roll(model, 0, 36);

    return near + (chance(model, 50) ? laps : -laps) * length;
}

void model_jump(struct model *model)
{
    const struct model_world *const world = model->shown;
    const struct teselo_rect bounds = teselo_world_bounds(world->world);
    const struct teselo_view_style style = teselo_view_style(model->view);
    const struct teselo_point seen = { (int64_t)(style.size.width / style.zoom),
                                       (int64_t)(style.size.height / style.zoom) };
    struct teselo_point camera;

    camera.x = jump_axis(model, bounds.x, bounds.width, seen.x, world->grid.wrap_x);
    camera.y = jump_axis(model, bounds.y, bounds.height, seen.y, world->grid.wrap_y);
    teselo_view_set_camera(model->view, camera);
}

static void scroll(struct model *model)
{
    const struct teselo_vector from = teselo_view_position(model->view);
    const struct teselo_point step = roll_point(model, chance(model, 70) ? 3 : 50);
    const double unit = model->smooth ? 0.375 : 1;

    teselo_view_set_position(model->view, (struct teselo_vector){ from.x + (double)step.x * unit,
                                                                  from.y + (double)step.y * unit });
}

static void advance_clock(struct model *model)
{
    const uint64_t step = (uint64_t)roll(model, 1, chance(model, 70) ? 30 : 1000);

    teselo_scene_set_time(model->scene, teselo_scene_time(model->scene) + step);
}

static void rewind_clock(struct model *model)
{
    const uint64_t now = teselo_scene_time(model->scene), step = (uint64_t)roll(model, 1, 300);

    teselo_scene_set_time(model->scene, now > step ? now - step : 0);
}

static void change_world(struct model *model)
{
    model->shown = &model->worlds[model->shown == model->worlds];
    teselo_view_set_world(model->view, model->shown->world);
    if (chance(model, 60))
        model_jump(model);
}

const char *model_change(struct model *model)
{
    static const struct {
        const char *name;
        void (*make)(struct model *model);
        int32_t percent;
    } changes[] = {
        { "scroll", scroll, 15 },
        { "jump", model_jump, 3 },
        { "advance", advance_clock, 17 },
        { "rewind", rewind_clock, 6 },
        { "edit", edit_layers, 19 },
        { "layer-style", restyle_layer, 6 },
        { "view-style", model_restyle_view, 4 },
        { "world", change_world, 3 },
        { "backdrop", toggle_backdrop, 2 },
        { "add-sprite", model_add_sprite, 5 },
        { "move-sprite", move_sprite, 6 },
        { "nudge-sprites", nudge_sprites, 6 },
        { "sprite-style", restyle_sprite, 4 },
        { "remove-sprite", remove_sprite, 4 },
    };
    int32_t left = roll(model, 0, 99);
    size_t i = 0;

    while (i + 1 < TSL_COUNT(changes) && left >= changes[i].percent)
        left -= changes[i++].percent;
    changes[i].make(model);
    return changes[i].name;
}
