/* Builds random scenes. */
#include <stdlib.h>

#include "base/array.h"
#include "base/geometry.h"
#include "unit/render.h"

#ifdef HAVE_TEXT
#define CAN_DRAW_SHAPES true
#else
#define CAN_DRAW_SHAPES false
#endif

constexpr int MAX_OFFSET = 20;
constexpr int MAX_OBJECTS = 8;
constexpr int MAX_OBJECT_SIDE = 90;
constexpr int MAX_IMAGE_SIDE = 100;
constexpr int MAX_MAP_SIDE = 48; /* in cells */

struct teselo_point roll_point(struct model *model, int32_t limit)
{
    const int32_t x = roll(model, -limit, limit);

    return (struct teselo_point){ x, roll(model, -limit, limit) };
}

struct teselo_size roll_size(struct model *model, int32_t widest, int32_t tallest)
{
    const int32_t width = roll(model, 1, widest);

    return (struct teselo_size){ width, roll(model, 1, tallest) };
}

static struct teselo_size roll_cell_size(struct model *model)
{
    const int32_t side = 8 << roll(model, 0, 3), limit = chance(model, 30) ? 4 : 40;

    return chance(model, 50) ? (struct teselo_size){ side, side } : roll_size(model, limit, limit);
}

/* The caller frees *colors. */
static struct teselo_image *roll_image(struct model *model, struct teselo_size size,
                                       enum tsl_class class, uint32_t **colors)
{
    struct teselo_image *image;

    *colors = calloc((size_t)size.width * (size_t)size.height, sizeof(**colors));
    random_picture(&model->random, *colors, size, class);
    ASSERT_OK(teselo_image_create(&image, size, *colors, &test_error));
    return image;
}

static struct teselo_size roll_tile_size(struct model *model, uint32_t number)
{
    if (number == GIANT_TILE && chance(model, 15))
        return roll_size(model, GIANT_SIDE, GIANT_SIDE);
    if (unusual(model))
        return roll_size(model, 2 * model->cell.width + 9, 2 * model->cell.height + 9);
    return model->cell;
}

static void make_tile(struct model *model, uint32_t number)
{
    struct model_tile *const tile = &model->tiles[number];
    const struct teselo_size size = roll_tile_size(model, number);
    /* The first few are opaque, so that a layer of only those hides what is below. */
    const enum tsl_class class = number < TILES / 4 ? TSL_CLASS_OPAQUE
                                 : number < TILES / 2
                                     ? TSL_CLASS_KEYED
                                     : (enum tsl_class)roll(model, 0, TSL_CLASS_EMPTY);
    struct teselo_image *const image = roll_image(model, size, class, &tile->colors);

    ASSERT_OK(teselo_tileset_add_tile(model->tileset, number, image,
                                      (struct teselo_rect){ 0, 0, size.width, size.height },
                                      TESELO_KEY_NONE, &test_error));
    teselo_image_destroy(image);
    tile->info = (struct teselo_tile_info){ .size = size,
                                            .anchor = { size.width / 2, size.height - 1 },
                                            .footprint = { 1, 1 },
                                            .frames = tile->frames };
    if (unusual(model))
        tile->info.anchor = roll_point(model, MAX_OFFSET);
    if (!model->simple && unusual(model))
        tile->info.footprint = roll_size(model, 3, 3);
}

static void animate_tile(struct model *model, struct model_tile *tile)
{
    for (int32_t tries = roll(model, 2, MAX_FRAMES); tries; tries--) {
        const uint32_t other = (uint32_t)roll(model, 0, GIANT_TILE - 1);
        const struct teselo_size size = model->tiles[other].info.size;

        /* A frame of another size would be scaled. */
        if (!model->simple ||
            (size.width == tile->info.size.width && size.height == tile->info.size.height))
            tile->frames[tile->info.frame_count++] =
                (struct teselo_frame){ other, (uint32_t)roll(model, 1, 200) };
    }
}

static void make_tileset(struct model *model)
{
    const int32_t animated_percent = chance(model, 60) ? 25 : 0;

    ASSERT_OK(teselo_tileset_create(&model->tileset, &test_error));
    for (uint32_t i = 0; i < TILES; i++)
        make_tile(model, i);
    for (uint32_t i = 0; i < TILES; i++) {
        if (chance(model, animated_percent))
            animate_tile(model, &model->tiles[i]);
        ASSERT_OK(teselo_tile_set_info(model->tileset, i, &model->tiles[i].info, &test_error));
    }
    if (unusual(model))
        model->tileset_info.offset = roll_point(model, MAX_OFFSET / 2);
    model->tileset_info.fit_cell =
        !model->simple && unusual(model) && !model->tileset_info.offset.x;
    model->tileset_info.keep_aspect = !model->simple && unusual(model);
    ASSERT_OK(teselo_tileset_set_info(model->tileset, &model->tileset_info, &test_error));
}

void model_set_image(struct model *model, struct model_layer *layer)
{
    const int32_t limit = chance(model, 25) ? 5 : MAX_IMAGE_SIDE;
    const struct teselo_size size = roll_size(model, limit, limit);
    uint32_t *colors;
    struct teselo_image *const image =
        roll_image(model, size, (enum tsl_class)roll(model, 0, TSL_CLASS_TRANSLUCENT), &colors);

    ASSERT_OK(teselo_layer_set_image(layer->layer, image, TESELO_KEY_NONE, &test_error));
    teselo_image_destroy(image);
    free(colors);
}

uint32_t model_roll_cell(struct model *model, const struct model_layer *layer)
{
    const uint32_t flags = TESELO_CELL_FLIP_HORIZONTAL | TESELO_CELL_FLIP_VERTICAL |
                           TESELO_CELL_FLIP_DIAGONAL | TESELO_CELL_TURN_120 | TESELO_CELL_BLOCKED;
    const uint32_t number = (uint32_t)roll(model, 1, layer->kinds);

    return layer->flipped ? number | (random_next(&model->random) & flags) : number;
}

static void make_shape(struct model *model, struct teselo_object *object)
{
    object->shape = (enum teselo_shape)roll(model, TESELO_SHAPE_RECTANGLE, TESELO_SHAPE_CAPSULE);
    object->cell = 0;
    object->fill = random_color(&model->random, TSL_CLASS_TRANSLUCENT);
    object->stroke = random_color(&model->random, TSL_CLASS_TRANSLUCENT);
    object->stroke_width = roll(model, 0, 8) / 2.0;
}

static struct teselo_object roll_object(struct model *model, const struct model_layer *layer,
                                        struct teselo_size area, bool paged)
{
    const struct teselo_size quarters = roll_size(model, 4 * area.width, 4 * area.height);
    struct teselo_object object = { .shape = TESELO_SHAPE_TILE,
                                    .position = { quarters.width / 4.0, quarters.height / 4.0 } };

    object.cell = model_roll_cell(model, layer);
    object.align = (enum teselo_align)roll(model, 0, TESELO_ALIGN_BOTTOM_RIGHT);
    object.transparency = unusual(model) ? roll(model, 0, 10) / 10.0 : 0;
    if (chance(model, 50))
        object.rotation = chance(model, 30) ? 90 * roll(model, 1, 3) : roll(model, -360, 360);
    if (chance(model, 50)) {
        const int32_t limit = !paged && chance(model, 10) ? GIANT_SIDE : MAX_OBJECT_SIDE;

        object.width = roll(model, 1, 2 * limit) / 2.0;
        object.height = roll(model, 1, 2 * limit) / 2.0;
    }
    /* A shape changes how the layers above it are filtered, if its map is among those drawn. */
    if (CAN_DRAW_SHAPES && !(model->smooth && paged) && chance(model, 20))
        make_shape(model, &object);
    return object;
}

void model_set_objects(struct model *model, const struct model_world *world,
                       struct model_layer *layer)
{
    const struct teselo_size area = { world->grid.layout.columns * model->cell.width,
                                      world->grid.layout.rows * model->cell.height };
    const size_t count = (size_t)roll(model, 0, MAX_OBJECTS);
    struct teselo_object objects[MAX_OBJECTS];

    for (size_t i = 0; i < count; i++)
        objects[i] = roll_object(model, layer, area, world->paged);
    ASSERT_OK(teselo_layer_set_objects(layer->layer, objects, count, &test_error));
}

static void set_cells(struct model *model, const struct teselo_layout *layout,
                      struct model_layer *layer, int32_t percent_filled)
{
    const size_t count = (size_t)layout->columns * (size_t)layout->rows;

    layer->cells = calloc(count, sizeof(*layer->cells));
    for (size_t i = 0; i < count; i++)
        layer->cells[i] = chance(model, percent_filled) ? model_roll_cell(model, layer) : 0;
    ASSERT_OK(teselo_layer_set_cells(layer->layer,
                                     (struct teselo_rect){ 0, 0, layout->columns, layout->rows },
                                     layer->cells, &test_error));
}

struct teselo_layer_style model_roll_style(struct model *model, bool paged)
{
    struct teselo_layer_style style = { .opacity = 1, .tint = 0xffffffff, .parallax = { 1, 1 } };

    style.visible = chance(model, 95);
    if (unusual(model))
        style.opacity = roll(model, 0, 16) / 16.0;
    if (unusual(model))
        style.tint = random_color(&model->random, TSL_CLASS_TRANSLUCENT);
    if (unusual(model) && chance(model, 50))
        style.blend = (enum teselo_blend)roll(model, 0, TESELO_BLEND_EXCLUSION);
    if (unusual(model)) {
        const struct teselo_point offset = roll_point(model, MAX_OFFSET);
        const double fraction = model->simple ? 0 : roll(model, 0, 3) / 4.0;

        style.offset = (struct teselo_vector){ (double)offset.x + fraction, (double)offset.y };
    }
    /* A map that is paged has a bounded reach, which parallax would break. */
    if (!paged && (unusual(model) || model->parallax)) {
        style.parallax.x = roll(model, 0, 6) / 4.0;
        style.parallax.y = chance(model, 50) ? style.parallax.x : roll(model, -1, 6) / 4.0;
    }
    style.sorted = !model->simple && unusual(model);
    if (!model->simple && !paged && unusual(model) && chance(model, 50))
        style.pin = (enum teselo_align)roll(model, 1, TESELO_ALIGN_BOTTOM_RIGHT);
    return style;
}

void model_set_style(struct model_layer *layer, struct teselo_layer_style style)
{
    layer->style = style;
    ASSERT_OK(teselo_layer_set_style(layer->layer, &style, &test_error));
}

static struct model_layer roll_recipe(struct model *model, bool paged, bool lowest)
{
    struct model_layer recipe = { .style = model_roll_style(model, paged) };

    if (!model->simple && chance(model, 30))
        recipe.info.kind = (enum teselo_layer_kind)roll(model, 1, TESELO_LAYER_OBJECTS);
    recipe.info.anchored = unusual(model);
    recipe.info.repeat_x = !paged && chance(model, 60);
    recipe.info.repeat_y = !paged && chance(model, 60);
    recipe.flipped = chance(model, 40);
    recipe.kinds = lowest && chance(model, 70) ? TILES / 4 : GIANT_TILE / roll(model, 1, 2);
    return recipe;
}

/* Adds a like layer to each of the maps. */
static void add_layer(struct model *model, const struct model_world *world, struct model_map *maps,
                      size_t count, bool paged)
{
    const bool lowest = !maps->layer_count;
    const struct model_layer recipe = roll_recipe(model, paged, lowest);
    const int32_t percent_filled = chance(model, lowest ? 70 : 15) ? 100 : roll(model, 0, 70);

    for (struct model_map *map = maps; map < maps + count; map++) {
        struct model_layer *const layer = &map->layers[map->layer_count++];

        *layer = recipe;
        ASSERT_OK(teselo_map_add_layer(map->map, &layer->info, &layer->layer, &test_error));
        model_set_style(layer, recipe.style);
        if (recipe.info.kind == TESELO_LAYER_TILES)
            set_cells(model, &world->grid.layout, layer, percent_filled);
        else if (recipe.info.kind == TESELO_LAYER_IMAGE)
            model_set_image(model, layer);
        else
            model_set_objects(model, world, layer);
    }
}

static void make_maps(struct model *model, const struct model_world *world, struct model_map *maps,
                      size_t count, bool paged)
{
    const struct teselo_map_info info = { .background = world->background };

    for (uint32_t i = 0; i < count; i++) {
        const struct teselo_layout layout = teselo_grid_map_layout(&world->grid, i);
        uint32_t first;

        ASSERT_OK(teselo_map_create(&maps[i].map, &layout, &test_error));
        ASSERT_OK(teselo_map_set_info(maps[i].map, &info, &test_error));
        ASSERT_OK(teselo_map_add_tileset(maps[i].map, model->tileset, &first, &test_error));
    }
    for (int32_t left = roll(model, 1, chance(model, 12) ? MAX_LAYERS : 4); left; left--)
        add_layer(model, world, maps, count, paged);
}

static int32_t roll_map_side(struct model *model, int32_t cell_side)
{
    const int32_t cells = roll(model, 60, 400) / cell_side + 1;

    /* Even, so that a staggered axis can wrap. */
    return (int32_t)tsl_min(MAX_MAP_SIDE, cells + cells % 2);
}

static struct teselo_layout roll_layout(struct model *model)
{
    const int32_t least_side = (int32_t)tsl_min(model->cell.width, model->cell.height);
    struct teselo_layout layout = { .cell = model->cell };

    layout.columns = roll_map_side(model, model->cell.width);
    layout.rows = roll_map_side(model, model->cell.height);
    layout.right_to_left = chance(model, 25);
    layout.bottom_to_top = chance(model, 25);
    if (model->simple || least_side < 2 || chance(model, 40))
        return layout;
    layout.orientation = (enum teselo_orientation)roll(model, 1, TESELO_OBLIQUE);
    layout.stagger_x = chance(model, 50);
    layout.stagger_even = chance(model, 50);
    layout.hex_side = roll(model, 0, least_side / 2);
    layout.skew_x = roll(model, -least_side / 2, least_side / 2);
    layout.skew_y = roll(model, -least_side / 2, least_side / 2);
    return layout;
}

static enum teselo_status give_map(void *user, uint32_t number, struct teselo_map **map,
                                   struct teselo_error *)
{
    const struct model_world *const world = user;

    *map = teselo_map_ref(world->maps[number].map);
    return TESELO_OK;
}

static void make_paged_world(struct model *model, struct model_world *world)
{
    const int32_t longest = (int32_t)tsl_max(model->cell.width, model->cell.height);
    const struct teselo_map_source source = { give_map, nullptr, world,
                                              4 * longest + 3 * MAX_OFFSET };
    struct teselo_rect places[MAX_MAPS];

    if (model->simple || chance(model, 75)) {
        world->grid.wrap_x = chance(model, 60);
        world->grid.wrap_y = chance(model, 60);
        ASSERT_OK(teselo_world_create_grid(&world->world, &world->grid, &source, &test_error));
        return;
    }
    for (size_t i = 0; i < world->map_count; i++) {
        const struct teselo_point at = roll_point(model, 150);

        places[i] = teselo_map_bounds(world->maps[i].map);
        places[i].x = at.x;
        places[i].y = at.y;
    }
    ASSERT_OK(
        teselo_world_create_placed(&world->world, places, world->map_count, &source, &test_error));
}

/* A paged world learns its background and reach from the maps that it has met. */
static void meet_maps(const struct model_world *world)
{
    for (uint32_t i = 0; i < world->map_count; i++) {
        struct teselo_map *map;

        ASSERT_OK(teselo_world_get_map(world->world, i, &map, &test_error));
        teselo_map_destroy(map);
    }
}

static void make_world(struct model *model, struct model_world *world, const char *name)
{
    world->paged = chance(model, 35);
    world->background = random_color(&model->random, TSL_CLASS_OPAQUE);
    world->grid.layout = roll_layout(model);
    world->grid.columns = world->paged ? roll(model, 1, MAX_MAPS / 2) : 1;
    world->grid.rows = world->paged ? roll(model, 1, 2) : 1;
    world->map_count = (size_t)world->grid.columns * (size_t)world->grid.rows;
    make_maps(model, world, world->maps, world->map_count, world->paged);
    if (world->paged)
        make_paged_world(model, world);
    else
        ASSERT_OK(teselo_world_create(&world->world, world->maps->map, &test_error));
    if (!model->simple && chance(model, 15)) {
        make_maps(model, world, &world->backdrop, 1, false);
        teselo_world_set_backdrop(world->world, world->backdrop.map);
    }
    ASSERT_OK(teselo_scene_add_world(model->scene, name, world->world, &test_error));
    meet_maps(world);
}

struct model *model_create(uint64_t seed, enum model_kind kind)
{
    static const int32_t wildnesses[] = { 0, 0, 4, 12, 35 };
    struct model *const model = calloc(1, sizeof(*model));

    model->random = seed;
    model->simple = kind == MODEL_SIMPLE;
    model->smooth = kind == MODEL_SMOOTH;
    model->wildness = wildnesses[roll(model, 0, TSL_COUNT(wildnesses) - 1)];
    model->parallax = chance(model, 20);
    model->cell = roll_cell_size(model);
    make_tileset(model);
    ASSERT_OK(teselo_scene_create(&model->scene, &test_error));
    make_world(model, &model->worlds[0], "first");
    make_world(model, &model->worlds[1], "second");
    model->shown = model->worlds;
    ASSERT_OK(teselo_view_create(&model->view, model->scene, &test_error));
    teselo_scene_set_time(model->scene, random_next(&model->random));
    model_restyle_view(model);
    model_jump(model);
    for (int32_t left = chance(model, 60) ? roll(model, 1, MAX_SPRITES) : 0; left; left--)
        model_add_sprite(model);
    return model;
}

static void clear_map(struct model_map *map)
{
    for (size_t i = 0; i < map->layer_count; i++)
        free(map->layers[i].cells);
    teselo_map_destroy(map->map);
}

void model_destroy(struct model *model)
{
    teselo_view_destroy(model->view);
    teselo_scene_destroy(model->scene);
    for (struct model_world *world = model->worlds; world < model->worlds + WORLDS; world++) {
        for (size_t i = 0; i < world->map_count; i++)
            clear_map(&world->maps[i]);
        clear_map(&world->backdrop);
    }
    for (size_t i = 0; i < TILES; i++)
        free(model->tiles[i].colors);
    teselo_tileset_destroy(model->tileset);
    free(model);
}
