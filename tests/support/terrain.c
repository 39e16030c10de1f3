#include "support/terrain.h"

#include <math.h>
#include <stdlib.h>

#include "base/geometry.h"

constexpr int MOST_HEIGHT = 6;
constexpr int CELL_MARGIN = 16; /* cells; more than any picture reaches from its own */

static bool one_in(uint64_t *random, uint32_t count)
{
    return random_next(random) % count == 0;
}

static void add_tile(struct teselo_tileset *tileset, uint32_t tile,
                     const struct teselo_tile_info *info, const uint32_t *colors)
{
    const struct teselo_rect whole = { 0, 0, info->size.width, info->size.height };
    struct teselo_image *image;

    ASSERT_OK(teselo_image_create(&image, info->size, colors, &test_error));
    ASSERT_OK(teselo_tileset_add_tile(tileset, tile, image, whole, TESELO_KEY_NONE, &test_error));
    ASSERT_OK(teselo_tile_set_info(tileset, tile, info, &test_error));
    teselo_image_destroy(image);
}

struct teselo_tileset *plain_tileset(const struct teselo_tile_info *tiles, uint32_t count)
{
    static uint32_t colors[256 * 256];
    struct teselo_tileset *tileset;

    ASSERT_OK(teselo_tileset_create(&tileset, &test_error));
    for (uint32_t tile = 0; tile < count; tile++) {
        struct teselo_tile_info info = tiles[tile];

        for (int32_t i = 0; i < info.size.width * info.size.height; i++)
            colors[i] = 0xff000001 + tile;
        if (!info.footprint.width)
            info.footprint = (struct teselo_size){ 1, 1 };
        add_tile(tileset, tile, &info, colors);
    }
    return tileset;
}

/* The first tile fills a cell exactly, as ground mostly does. */
static void draw_art(struct terrain *terrain, uint32_t tile)
{
    uint64_t *const random = &terrain->random;
    struct art *const art = &terrain->art[tile];
    const uint32_t sparseness = tile ? (uint32_t)random_between(random, 1, 6) : 1;

    art->size = terrain->grid.layout.cell;
    art->anchor = (struct teselo_point){ art->size.width / 2, art->size.height - 1 };
    if (tile) {
        art->size.width = random_between(random, 1, ART_SIDE);
        art->size.height = random_between(random, 1, ART_SIDE);
        art->anchor.x = random_between(random, 0, art->size.width - 1);
        art->anchor.y = random_between(random, 0, art->size.height - 1);
    }
    for (size_t i = 0; i < TSL_COUNT(art->colors); i++)
        art->colors[i] = one_in(random, sparseness) ? random_next(random) | 0xff000000 : 0;
    add_tile(terrain->tileset, tile,
             &(struct teselo_tile_info){
                 .size = art->size, .anchor = art->anchor, .footprint = { 1, 1 } },
             art->colors);
}

static struct teselo_grid random_grid(uint64_t *random, enum teselo_orientation orientation)
{
    struct teselo_grid grid = { .layout.orientation = orientation };
    struct teselo_layout *const layout = &grid.layout;

    grid.columns = random_between(random, 1, 3);
    grid.rows = random_between(random, 1, 3);
    grid.wrap_x = !one_in(random, 3);
    grid.wrap_y = !one_in(random, 3);
    layout->columns = random_between(random, 2, 5);
    layout->rows = random_between(random, 2, 5);
    layout->cell.width = 2 * random_between(random, 4, 6);
    layout->cell.height = 2 * random_between(random, 3, 5);
    if (orientation == TESELO_STAGGERED || orientation == TESELO_HEXAGONAL) {
        layout->stagger_x = one_in(random, 2);
        layout->stagger_even = one_in(random, 2);
        layout->hex_side = orientation == TESELO_HEXAGONAL ? 4 : 0;
        grid.columns += grid.columns * layout->columns % 2;
        grid.rows += grid.rows * layout->rows % 2;
    } else if (orientation != TESELO_ISOMETRIC) {
        layout->right_to_left = one_in(random, 3);
        layout->bottom_to_top = one_in(random, 3);
        layout->cell.width += one_in(random, 2);
        layout->cell.height += one_in(random, 2);
    }
    if (orientation == TESELO_OBLIQUE) {
        layout->skew_x = random_between(random, -3, 3);
        layout->skew_y = random_between(random, -3, 3);
    }
    return grid;
}

static enum teselo_status load(void *user, uint32_t number, struct teselo_map **map,
                               struct teselo_error *error)
{
    struct terrain *const terrain = user;
    const struct teselo_layout layout = teselo_grid_map_layout(&terrain->grid, number);
    const int64_t rows = terrain->grid.rows;

    terrain->loads[number]++;
    if (terrain->on_load)
        terrain->on_load();
    if (number == terrain->missing)
        return teselo_error_set(error, TESELO_ERROR_NOT_FOUND, "no such map");
    if (number == terrain->broken)
        return teselo_error_set(error, TESELO_ERROR_FORMAT, "the map is torn");
    *map = terrain_map(
        terrain, &layout,
        (struct teselo_point){ number / rows * layout.columns, number % rows * layout.rows });
    return *map ? TESELO_OK : TESELO_ERROR_MEMORY;
}

struct teselo_view *view_of_world(struct teselo_world *world)
{
    struct teselo_scene *scene;
    struct teselo_view *view;

    ASSERT_OK(teselo_scene_create(&scene, &test_error));
    ASSERT_OK(teselo_scene_add_world(scene, "first", world, &test_error));
    ASSERT_OK(teselo_view_create(&view, scene, &test_error));
    return view;
}

struct teselo_view *view_of_map(struct teselo_map *map)
{
    struct teselo_world *world;

    ASSERT_OK(teselo_world_create(&world, map, &test_error));
    teselo_map_destroy(map);
    return view_of_world(world);
}

void destroy_view_and_scene(struct teselo_view *view)
{
    struct teselo_scene *const scene = teselo_view_scene(view);

    teselo_view_destroy(view);
    teselo_scene_destroy(scene);
}

void aim_view(struct teselo_view *view, struct teselo_rect rect)
{
    struct teselo_view_style style = teselo_view_style(view);

    style.size = (struct teselo_size){ (int32_t)rect.width, (int32_t)rect.height };
    ASSERT_OK(teselo_view_set_style(view, &style, &test_error));
    teselo_view_set_camera(view, (struct teselo_point){ rect.x, rect.y });
}

struct terrain *terrain_create(int seed, const struct teselo_grid *grid)
{
    struct terrain *const terrain = calloc(1, sizeof(*terrain));
    const struct teselo_map_source source = { .load = load,
                                              .user = terrain,
                                              .reach = 2 * ART_SIDE };

    ck_assert_ptr_nonnull(terrain);
    terrain->random = (uint64_t)seed;
    terrain->seed = random_next(&terrain->random);
    terrain->grid =
        grid ? *grid : random_grid(&terrain->random, (unsigned)seed % (TESELO_OBLIQUE + 1));
    terrain->roof_parallax = (struct teselo_vector){ 1, 1 };
    terrain->missing = terrain->broken = TESELO_NO_MAP;
    if (!grid && one_in(&terrain->random, 3))
        terrain->missing = (uint32_t)random_between(&terrain->random, 1, 4);
    ASSERT_OK(teselo_tileset_create(&terrain->tileset, &test_error));
    for (uint32_t tile = 0; tile < ART_TILES; tile++)
        draw_art(terrain, tile);
    ASSERT_OK(teselo_world_create_grid(&terrain->world, &terrain->grid, &source, &test_error));
    terrain->view = view_of_world(terrain->world);
    terrain->scene = teselo_view_scene(terrain->view);
    return terrain;
}

void terrain_destroy(struct terrain *terrain)
{
    destroy_view_and_scene(terrain->view);
    teselo_tileset_destroy(terrain->tileset);
    free(terrain);
}

struct teselo_layout terrain_layout(const struct terrain *terrain)
{
    struct teselo_layout layout = terrain->grid.layout;

    layout.columns *= terrain->grid.columns;
    layout.rows *= terrain->grid.rows;
    return layout;
}

struct teselo_place terrain_place(const struct terrain *terrain, struct teselo_point cell)
{
    const struct teselo_layout whole = terrain_layout(terrain), part = terrain->grid.layout;
    const int64_t x = terrain->grid.wrap_x ? tsl_floor_mod(cell.x, whole.columns) : cell.x;
    const int64_t y = terrain->grid.wrap_y ? tsl_floor_mod(cell.y, whole.rows) : cell.y;

    if (x < 0 || y < 0 || x >= whole.columns || y >= whole.rows)
        return (struct teselo_place){ TESELO_NO_MAP, cell };
    return (struct teselo_place){ (uint32_t)(x / part.columns * terrain->grid.rows + y / part.rows),
                                  { x % part.columns, y % part.rows } };
}

uint32_t terrain_cell(const struct terrain *terrain, size_t layer, struct teselo_point cell)
{
    const struct teselo_place place = terrain_place(terrain, cell);
    uint64_t random = terrain->seed << 32 | place.map << 24 | layer << 20 |
                      (uint64_t)place.cell.x << 10 | (uint64_t)place.cell.y;
    const uint32_t flips = random_next(&random) & 0xe0000000;
    const uint32_t tile = 1 + random_next(&random) % ART_TILES;

    if (place.map == TESELO_NO_MAP || place.map == terrain->missing || place.map == terrain->broken)
        return 0;
    if (layer == GROUND)
        return (one_in(&random, 4) ? tile : 1) | (one_in(&random, 8) ? TESELO_CELL_BLOCKED : 0);
    return one_in(&random, layer == ROOFS ? 12 : 4) ? tile | flips : 0;
}

/* The worker calls this too, so it fails quietly: Check's assertions are not for threads. */
struct teselo_map *terrain_map(const struct terrain *terrain, const struct teselo_layout *layout,
                               struct teselo_point first)
{
    struct teselo_map *map;
    uint32_t first_cell;
    bool failed = teselo_map_create(&map, layout, nullptr) ||
                  teselo_map_add_tileset(map, terrain->tileset, &first_cell, nullptr);

    for (size_t index = 0; !failed && index < TERRAIN_LAYERS; index++) {
        struct teselo_layer *layer;

        if (teselo_map_add_layer(map, &(struct teselo_layer_info){ .anchored = true }, &layer,
                                 nullptr))
            break;

        struct teselo_layer_style style = teselo_layer_style(layer);

        style.sorted = index == STRUCTURES;
        if (index == ROOFS)
            style.parallax = terrain->roof_parallax;
        failed = teselo_layer_set_style(layer, &style, nullptr);
        for (int64_t i = 0; !failed && i < (int64_t)layout->columns * layout->rows; i++) {
            const int64_t x = i % layout->columns, y = i / layout->columns;
            const struct teselo_point cell = { first.x + x, first.y + y };

            failed =
                teselo_layer_set_cell(layer, x, y, terrain_cell(terrain, index, cell), nullptr);
        }
    }
    if (!failed && teselo_map_layer(map, ROOFS))
        return map;
    teselo_map_destroy(map);
    return nullptr;
}

struct teselo_point terrain_lap(const struct terrain *terrain, int64_t x, int64_t y)
{
    const struct teselo_layout whole = terrain_layout(terrain);
    const struct teselo_point cell = { terrain->grid.wrap_x ? x * whole.columns : 0,
                                       terrain->grid.wrap_y ? y * whole.rows : 0 };
    const struct teselo_point from = teselo_layout_cell_to_pixel(&whole, (struct teselo_point){});
    const struct teselo_point to = teselo_layout_cell_to_pixel(&whole, cell);

    return (struct teselo_point){ to.x - from.x, to.y - from.y };
}

struct teselo_point terrain_random_pixel(struct terrain *terrain)
{
    const struct teselo_rect bounds = teselo_world_bounds(terrain->world);
    const int32_t x = random_between(&terrain->random, -4, (int32_t)bounds.width + 4);
    const int32_t y = random_between(&terrain->random, -4, (int32_t)bounds.height + 4);

    return (struct teselo_point){ bounds.x + x, bounds.y + y };
}

void terrain_add_sprites(struct terrain *terrain, size_t count)
{
    uint64_t *const random = &terrain->random;

    while (count--) {
        struct teselo_sprite **const sprite = &terrain->sprites[terrain->sprite_count++];
        const struct teselo_point at = terrain_random_pixel(terrain);
        struct teselo_sprite_style style = { .tint = 0xffffffff };

        style.tile = random_next(random) % ART_TILES;
        style.flips = random_next(random) % 8;
        style.height = one_in(random, 3) ? random_between(random, -MOST_HEIGHT, MOST_HEIGHT) : 0;
        style.visible = !one_in(random, 10);
        style.pin = one_in(random, 10) ? TESELO_ALIGN_TOP_LEFT : TESELO_ALIGN_NONE;
        ASSERT_OK(teselo_sprite_create(sprite, terrain->world, terrain->tileset, 0, &test_error));
        ASSERT_OK(teselo_sprite_set_style(*sprite, &style, &test_error));
        teselo_sprite_set_position(*sprite,
                                   (struct teselo_vector){ (double)at.x + 0.75, (double)at.y });
    }
}

static struct picture stand_art(const struct art *art, unsigned flips, struct teselo_point at)
{
    const bool swapped = flips & TESELO_FLIP_DIAGONAL;
    const int64_t width = swapped ? art->size.height : art->size.width;
    const int64_t height = swapped ? art->size.width : art->size.height;
    const int64_t x = swapped ? art->anchor.y : art->anchor.x;
    const int64_t y = swapped ? art->anchor.x : art->anchor.y;

    return (struct picture){
        .art = art,
        .flips = flips,
        .rect = { at.x - (flips & TESELO_FLIP_HORIZONTAL ? width - 1 - x : x),
                  at.y - (flips & TESELO_FLIP_VERTICAL ? height - 1 - y : y), width, height },
    };
}

uint32_t picture_color(const struct picture *picture, int64_t x, int64_t y)
{
    const struct teselo_rect rect = picture->rect;

    if (!tsl_box_holds(tsl_box_from_rect(rect), x, y))
        return 0;
    x = picture->flips & TESELO_FLIP_HORIZONTAL ? rect.x + rect.width - 1 - x : x - rect.x;
    y = picture->flips & TESELO_FLIP_VERTICAL ? rect.y + rect.height - 1 - y : y - rect.y;
    return picture->flips & TESELO_FLIP_DIAGONAL
               ? picture->art->colors[x * picture->art->size.width + y]
               : picture->art->colors[y * picture->art->size.width + x];
}

/* Depths are in half pixels. */
struct picture sprite_picture(const struct terrain *terrain, struct teselo_sprite *sprite)
{
    const struct teselo_sprite_style style = teselo_sprite_style(sprite);
    const int64_t x = (int64_t)floor(teselo_sprite_position(sprite).x);
    const int64_t y = (int64_t)floor(teselo_sprite_position(sprite).y);
    struct picture picture = stand_art(&terrain->art[style.tile], style.flips,
                                       (struct teselo_point){ x, y - style.height });

    picture.sprite = sprite;
    picture.order[0] = STRUCTURES;
    picture.order[1] = 2 * y + 1;
    picture.order[2] = x;
    return picture;
}

static struct picture cell_picture(const struct terrain *terrain, size_t layer,
                                   struct teselo_point at, uint32_t cell)
{
    const struct teselo_layout whole = terrain_layout(terrain);
    const struct teselo_point corner = teselo_layout_cell_to_pixel(&whole, at);
    const struct teselo_point foot = { corner.x + whole.cell.width / 2,
                                       corner.y + whole.cell.height - 1 };
    struct picture picture =
        stand_art(&terrain->art[(cell & TESELO_CELL_NUMBER) - 1], cell >> 29, foot);

    picture.place = terrain_place(terrain, at);
    picture.layer = layer;
    picture.order[0] = (int64_t)layer;
    picture.order[1] = 2 * foot.y + 1;
    picture.order[2] = foot.x;
    if (whole.orientation == TESELO_ISOMETRIC || whole.orientation == TESELO_STAGGERED) {
        picture.order[1] = 2 * corner.y + whole.cell.height;
    } else if (layer != STRUCTURES && whole.orientation != TESELO_HEXAGONAL) {
        picture.order[1] = whole.bottom_to_top ? -at.y : at.y;
        picture.order[2] = whole.right_to_left ? -at.x : at.x;
    }
    return picture;
}

static void keep(pictures *all, const struct picture *picture, struct teselo_rect rect)
{
    if (tsl_box_meets(tsl_box_from_rect(picture->rect), tsl_box_from_rect(rect)) &&
        !TSL_PUSH(all, *picture))
        ck_abort_msg("out of memory");
}

static void keep_sprite(pictures *all, const struct terrain *terrain, size_t index,
                        struct teselo_point shift, struct teselo_rect rect)
{
    struct picture picture = sprite_picture(terrain, terrain->sprites[index]);
    const bool pinned = teselo_sprite_style(picture.sprite).pin;

    picture.rect.x += shift.x;
    picture.rect.y += shift.y;
    picture.order[0] = pinned ? TERRAIN_LAYERS : STRUCTURES;
    picture.order[1] = pinned ? 0 : picture.order[1] + 2 * shift.y;
    picture.order[2] = pinned ? 0 : picture.order[2] + shift.x;
    picture.order[3] = 1 + (int64_t)index;
    keep(all, &picture, rect);
}

static void keep_sprites(pictures *all, const struct terrain *terrain, struct tsl_box cells,
                         struct teselo_rect rect)
{
    const struct teselo_layout whole = terrain_layout(terrain);
    const struct tsl_box near =
        tsl_box_grow(tsl_box_divide(cells, whole.columns, whole.rows), 3, 3);
    const bool x = terrain->grid.wrap_x, y = terrain->grid.wrap_y;
    const struct tsl_box laps = { x ? near.x0 : 0, y ? near.y0 : 0, x ? near.x1 : 1,
                                  y ? near.y1 : 1 };

    for (size_t i = 0; i < terrain->sprite_count; i++) {
        const struct teselo_sprite_style style = teselo_sprite_style(terrain->sprites[i]);

        if (style.visible && style.pin)
            keep_sprite(all, terrain, i, (struct teselo_point){ rect.x, rect.y }, rect);
        for (int64_t row = laps.y0; style.visible && !style.pin && row < laps.y1; row++)
            for (int64_t column = laps.x0; column < laps.x1; column++)
                keep_sprite(all, terrain, i, terrain_lap(terrain, column, row), rect);
    }
}

static int compare_pictures(const void *one, const void *other)
{
    const struct picture *const a = one, *const b = other;

    for (size_t i = 0; i < TSL_COUNT(a->order); i++)
        if (a->order[i] != b->order[i])
            return a->order[i] < b->order[i] ? -1 : 1;
    return 0;
}

pictures terrain_pictures(const struct terrain *terrain, struct teselo_rect rect)
{
    const struct teselo_layout whole = terrain_layout(terrain);
    struct tsl_box cells = {};
    pictures all = {};

    for (int corner = 0; corner < 4; corner++) {
        const struct teselo_point cell = teselo_layout_pixel_to_cell(
            &whole, (struct teselo_point){ rect.x + corner % 2 * rect.width,
                                           rect.y + corner / 2 * rect.height });

        cells = tsl_box_unite(cells, tsl_box_at(cell.x, cell.y, 1, 1));
    }
    cells = tsl_box_grow(cells, CELL_MARGIN, CELL_MARGIN);
    for (size_t layer = 0; layer < TERRAIN_LAYERS; layer++) {
        for (struct teselo_point at = { 0, cells.y0 }; at.y < cells.y1; at.y++) {
            for (at.x = cells.x0; at.x < cells.x1; at.x++) {
                const uint32_t cell = terrain_cell(terrain, layer, at);

                if (!cell)
                    continue;

                const struct picture picture = cell_picture(terrain, layer, at, cell);

                keep(&all, &picture, rect);
            }
        }
    }
    keep_sprites(&all, terrain, cells, rect);
    if (all.count)
        qsort(all.items, all.count, sizeof(*all.items), compare_pictures);
    return all;
}

const struct picture *top_picture(const pictures *all, int64_t x, int64_t y)
{
    for (size_t i = all->count; i--;)
        if (picture_color(&all->items[i], x, y))
            return &all->items[i];
    return nullptr;
}
