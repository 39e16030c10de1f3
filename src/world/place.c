/* Where maps and cells lie, in every kind of world. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "map/layout.h"
#include "world/grid.h"

constexpr int GROUP = 64;
constexpr int MOST_PLACES = 1 << 24;

static bool within_limits(struct teselo_rect rect)
{
    return tsl_point_within((struct teselo_point){ rect.x, rect.y }, TESELO_MAX_COORDINATE) &&
           rect.width >= 0 && rect.width <= INT32_MAX && rect.height >= 0 &&
           rect.height <= INT32_MAX;
}

enum teselo_status tsl_world_lay_places(struct teselo_world *world,
                                        const struct teselo_rect *places, size_t count,
                                        struct teselo_error *error)
{
    if (!count)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "a world needs at least one map");
    if (count > MOST_PLACES)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "a world may place at most %d maps",
                        MOST_PLACES);
    world->places = calloc(count + (count + GROUP - 1) / GROUP, sizeof(*world->places));
    if (!world->places)
        return tsl_fail_memory(error);
    world->groups = world->places + count;
    world->bounds = (struct tsl_box){};
    world->map_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const struct teselo_rect rect = places[i];

        if (!within_limits(rect))
            return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                            "map %zu has a size or position that is out of range", i);
        /* A map of unknown size must still be found. */
        world->places[i] =
            tsl_box_at(rect.x, rect.y, tsl_max(rect.width, 1), tsl_max(rect.height, 1));
        world->groups[i / GROUP] = tsl_box_unite(world->groups[i / GROUP], world->places[i]);
        world->bounds = tsl_box_unite(world->bounds, world->places[i]);
    }
    return TESELO_OK;
}

struct teselo_point tsl_world_origin(const struct teselo_world *world, uint32_t number)
{
    if (world->kind == TSL_WORLD_PLACED)
        return (struct teselo_point){ world->places[number].x0, world->places[number].y0 };
    return world->kind == TSL_WORLD_GRID ? tsl_grid_origin(world, number) : (struct teselo_point){};
}

enum teselo_status tsl_world_each_spot(const struct teselo_world *world, struct tsl_box box,
                                       tsl_spot_visitor *visit, void *user,
                                       struct teselo_error *error)
{
    if (world->kind == TSL_WORLD_GRID)
        return tsl_grid_each_spot(world, box, visit, user, error);
    for (uint32_t first = 0; first < world->map_count; first += GROUP) {
        if (!tsl_box_meets(world->groups[first / GROUP], box))
            continue;
        for (uint32_t i = first; i < first + GROUP && i < world->map_count; i++)
            if (tsl_box_meets(world->places[i], box))
                TSL_TRY(visit(user, (struct tsl_spot){ i, tsl_world_origin(world, i) }, error));
    }
    return TESELO_OK;
}

enum teselo_status tsl_world_each_near(const struct teselo_world *world, struct tsl_box box,
                                       tsl_spot_visitor *visit, void *user,
                                       struct teselo_error *error)
{
    if (world->kind == TSL_WORLD_SINGLE)
        return visit(user, (struct tsl_spot){}, error);
    return tsl_world_each_spot(world, tsl_box_grow(box, world->reach, world->reach), visit, user,
                               error);
}

struct tsl_box tsl_world_map_box(const struct teselo_world *world, uint32_t number)
{
    if (world->kind == TSL_WORLD_GRID)
        return tsl_grid_pixels(&world->grid.layout);

    const struct tsl_box place = world->places[number];

    return tsl_box_move(place, -place.x0, -place.y0);
}

struct teselo_rect teselo_world_bounds(const struct teselo_world *world)
{
    if (world->kind == TSL_WORLD_SINGLE)
        return teselo_map_bounds(world->only);
    return tsl_box_to_rect(world->kind == TSL_WORLD_GRID ? tsl_grid_pixels(&world->whole)
                                                         : world->bounds);
}

const struct teselo_layout *tsl_world_layout(const struct teselo_world *world)
{
    if (world->kind == TSL_WORLD_SINGLE)
        return teselo_map_layout(world->only);
    return world->kind == TSL_WORLD_GRID ? &world->whole : nullptr;
}

static bool layout_has_cell(const struct teselo_layout *layout, struct teselo_point cell)
{
    return tsl_box_holds(tsl_box_at(0, 0, layout->columns, layout->rows), cell.x, cell.y);
}

static bool map_has_cell(const struct teselo_map *map, struct teselo_point cell)
{
    const struct teselo_layer *layer;
    struct tsl_box cells = {};

    if (!teselo_map_info(map)->infinite)
        return layout_has_cell(teselo_map_layout(map), cell);
    for (size_t i = 0; (layer = teselo_map_layer(map, i)); i++)
        if (teselo_layer_info(layer)->kind == TESELO_LAYER_TILES)
            cells = tsl_box_unite(cells, tsl_box_from_rect(teselo_layer_info(layer)->extent));
    return tsl_box_holds(cells, cell.x, cell.y);
}

static struct tsl_site site_in_map(const struct teselo_map *map, struct tsl_spot spot,
                                   struct teselo_point pixel)
{
    const struct teselo_point cell = teselo_layout_pixel_to_cell(
        teselo_map_layout(map),
        (struct teselo_point){ pixel.x - spot.origin.x, pixel.y - spot.origin.y });

    return (struct tsl_site){ { map_has_cell(map, cell) ? spot.number : TESELO_NO_MAP, cell },
                              spot.origin };
}

struct search {
    struct teselo_world *world;
    struct teselo_point pixel;
    struct tsl_site *site;
};

/* The last spot to have a cell at the pixel is the topmost. */
static enum teselo_status search_spot(void *user, struct tsl_spot spot, struct teselo_error *error)
{
    const struct search *const search = user;
    struct teselo_map *map;

    TSL_TRY(tsl_world_fetch(search->world, spot.number, &map, error));
    if (map) {
        const struct tsl_site site = site_in_map(map, spot, search->pixel);

        if (site.place.map != TESELO_NO_MAP)
            *search->site = site;
    }
    return TESELO_OK;
}

enum teselo_status tsl_world_locate(struct teselo_world *world, struct teselo_point pixel,
                                    struct tsl_site *site, struct teselo_error *error)
{
    struct search search = { world, pixel, site };

    if (world->kind != TSL_WORLD_PLACED) {
        *site = world->kind == TSL_WORLD_GRID
                    ? tsl_grid_locate(world, pixel)
                    : site_in_map(world->only, (struct tsl_spot){}, pixel);
        return TESELO_OK;
    }
    *site = (struct tsl_site){ .place.map = TESELO_NO_MAP };
    /* An infinite map may have cells outside its place. */
    return tsl_world_each_near(world, tsl_box_at(pixel.x, pixel.y, 1, 1), search_spot, &search,
                               error);
}

struct teselo_place teselo_world_pixel_to_place(struct teselo_world *world,
                                                struct teselo_point pixel)
{
    const int64_t far = TESELO_MAX_COORDINATE;
    const struct teselo_point near = { tsl_clamp(pixel.x, -far, far),
                                       tsl_clamp(pixel.y, -far, far) };
    struct tsl_site site;

    tsl_world_trim(world);
    if (tsl_world_locate(world, near, &site, nullptr))
        return (struct teselo_place){ .map = TESELO_NO_MAP };
    return site.place;
}

enum teselo_status tsl_world_check_number(const struct teselo_world *world, uint32_t number,
                                          struct teselo_error *error)
{
    if (number >= world->map_count)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "there is no map %" PRIu32 "; the world's last is %" PRIu32, number,
                        world->map_count - 1);
    return TESELO_OK;
}

static enum teselo_status fail_cell(struct teselo_place place, struct teselo_error *error)
{
    return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                    "map %" PRIu32 " has no cell %" PRId64 ",%" PRId64, place.map, place.cell.x,
                    place.cell.y);
}

enum teselo_status tsl_world_check_place(const struct teselo_world *world,
                                         struct teselo_place place, struct teselo_error *error)
{
    TSL_TRY(tsl_world_check_number(world, place.map, error));
    if ((world->kind == TSL_WORLD_GRID && !layout_has_cell(&world->grid.layout, place.cell)) ||
        (world->kind == TSL_WORLD_SINGLE && !map_has_cell(world->only, place.cell)))
        return fail_cell(place, error);
    return TESELO_OK;
}

enum teselo_status tsl_world_place_layout(struct teselo_world *world, struct teselo_place place,
                                          struct teselo_layout *layout, struct teselo_error *error)
{
    struct teselo_map *map;

    TSL_TRY(tsl_world_check_place(world, place, error));
    if (world->kind == TSL_WORLD_GRID) {
        *layout = teselo_grid_map_layout(&world->grid, place.map);
        return TESELO_OK;
    }
    TSL_TRY(teselo_world_get_map(world, place.map, &map, error));

    const bool found = map_has_cell(map, place.cell);

    *layout = *teselo_map_layout(map);
    teselo_map_destroy(map);
    return found ? TESELO_OK : fail_cell(place, error);
}

enum teselo_status teselo_world_place_to_pixel(struct teselo_world *world,
                                               struct teselo_place place,
                                               struct teselo_point *pixel,
                                               struct teselo_error *error)
{
    struct teselo_layout layout;

    TSL_TRY(tsl_world_place_layout(world, place, &layout, error));

    const struct teselo_point origin = tsl_world_origin(world, place.map);
    const struct teselo_point corner = teselo_layout_cell_to_pixel(&layout, place.cell);
    const bool oblique = layout.orientation == TESELO_OBLIQUE;

    pixel->x = origin.x + corner.x + (layout.cell.width + (oblique ? layout.skew_x : 0)) / 2;
    pixel->y = origin.y + corner.y + (layout.cell.height + (oblique ? layout.skew_y : 0)) / 2;
    return TESELO_OK;
}
