#include "world/world.h"

#include <math.h>
#include <stdlib.h>

#include "base/color.h"
#include "base/error.h"
#include "world/page.h"
#include "world/sprite.h"

constexpr int DEFAULT_REACH = 512;

enum teselo_status teselo_world_create(struct teselo_world **world, struct teselo_map *map,
                                       struct teselo_error *error)
{
    *world = calloc(1, sizeof(**world));
    if (!*world)
        return tsl_fail_memory(error);
    (*world)->map_count = 1;
    (*world)->only = teselo_map_ref(map);
    return TESELO_OK;
}

static void release_source(const struct teselo_map_source *source)
{
    if (source->release)
        source->release(source->user);
}

/* Completes a world that has been laid out with this status, or else releases what it was given. */
static enum teselo_status finish(struct teselo_world **world, struct teselo_world *draft,
                                 enum teselo_status status, struct teselo_error *error)
{
    const struct teselo_map_source *const source = &draft->source;

    *world = nullptr;
    if (!status && (!source->load || source->reach < 0))
        status = TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                          "a map source needs a load call and a reach that is not negative");
    if (!status && !(*world = malloc(sizeof(**world))))
        status = tsl_fail_memory(error);
    if (status) {
        if (draft->kind == TSL_WORLD_PLACED)
            free(draft->places);
        release_source(source);
        return status;
    }
    draft->reach = source->reach ? source->reach : DEFAULT_REACH;
    **world = *draft;
    return TESELO_OK;
}

enum teselo_status teselo_world_create_grid(struct teselo_world **world,
                                            const struct teselo_grid *grid,
                                            const struct teselo_map_source *source,
                                            struct teselo_error *error)
{
    struct teselo_world draft = { .kind = TSL_WORLD_GRID, .source = *source };

    return finish(world, &draft, tsl_world_lay_grid(&draft, grid, error), error);
}

enum teselo_status teselo_world_create_placed(struct teselo_world **world,
                                              const struct teselo_rect *places, size_t count,
                                              const struct teselo_map_source *source,
                                              struct teselo_error *error)
{
    struct teselo_world draft = { .kind = TSL_WORLD_PLACED, .places = nullptr, .source = *source };

    return finish(world, &draft, tsl_world_lay_places(&draft, places, count, error), error);
}

void teselo_world_destroy(struct teselo_world *world)
{
    if (!world)
        return;
    tsl_cast_clear(&world->cast);
    tsl_table_clear(&world->pages, tsl_page_free);
    tsl_table_clear(&world->portals_by_place, free);
    free(world->portals.items);
    free(world->distant.items);
    teselo_map_destroy(world->backdrop);
    teselo_tileset_destroy(world->start.walker);
    if (world->kind == TSL_WORLD_SINGLE)
        teselo_map_destroy(world->only);
    else if (world->kind == TSL_WORLD_PLACED)
        free(world->places);
    release_source(&world->source);
    free(world);
}

const struct teselo_grid *teselo_world_grid(const struct teselo_world *world)
{
    return world->kind == TSL_WORLD_GRID ? &world->grid : nullptr;
}

uint32_t teselo_world_map_count(const struct teselo_world *world)
{
    return world->map_count;
}

const struct tsl_distant_layer *tsl_world_distant_layer(const struct teselo_world *world, size_t n)
{
    return n < world->distant.count ? &world->distant.items[n] : nullptr;
}

void teselo_world_set_backdrop(struct teselo_world *world, struct teselo_map *map)
{
    struct teselo_map *const old = world->backdrop;

    world->backdrop = map ? teselo_map_ref(map) : nullptr;
    teselo_map_destroy(old);
}

struct teselo_map *tsl_world_backdrop(const struct teselo_world *world)
{
    return world->backdrop;
}

/* 0 for a map that names no colour, and for none. */
static uint32_t background_of(const struct teselo_map *map)
{
    const uint32_t color = map ? teselo_map_info(map)->background : 0;

    return color ? tsl_color_premultiply(color) | TSL_OPAQUE : 0;
}

enum teselo_status tsl_world_learn_background(struct teselo_world *world,
                                              struct teselo_error *error)
{
    const uint32_t number = world->start.has_place ? world->start.place.map : 0;
    struct teselo_map *map;

    if (world->background || background_of(world->backdrop))
        return TESELO_OK;
    TSL_TRY(tsl_world_fetch(world, number, &map, error));
    world->background = background_of(map) | TSL_OPAQUE;
    return TESELO_OK;
}

uint32_t tsl_world_background(const struct teselo_world *world)
{
    const uint32_t behind = background_of(world->backdrop);

    if (behind)
        return behind;
    return (world->kind == TSL_WORLD_SINGLE ? background_of(world->only) : world->background) |
           TSL_OPAQUE;
}

const struct teselo_start *teselo_world_start(const struct teselo_world *world)
{
    return &world->start;
}

enum teselo_status teselo_world_set_start(struct teselo_world *world,
                                          const struct teselo_start *start,
                                          struct teselo_error *error)
{
    struct teselo_tileset *const old = world->start.walker;
    struct teselo_tile_info tile;

    if (start->has_place)
        TSL_TRY(tsl_world_check_place(world, start->place, error));
    if (!isfinite(start->speed) || start->speed < 0)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "a walker's speed must be 0 or more");
    for (size_t i = 0; start->walker && i < TSL_COUNT(start->standing); i++) {
        TSL_TRY(teselo_tile_get_info(start->walker, start->standing[i], &tile, error));
        TSL_TRY(teselo_tile_get_info(start->walker, start->walking[i], &tile, error));
    }
    world->start = *start;
    if (start->walker)
        teselo_tileset_ref(start->walker);
    teselo_tileset_destroy(old);
    return TESELO_OK;
}

struct tsl_cast *tsl_world_cast(struct teselo_world *world)
{
    return &world->cast;
}

void *teselo_world_user(const struct teselo_world *world)
{
    return world->user;
}

void teselo_world_set_user(struct teselo_world *world, void *user)
{
    world->user = user;
}
