/* Pixel-exact collision, from the tiles' masks. */
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "scene/barrier.h"
#include "scene/pick.h"
#include "world/sprite.h"
#include "world/world.h"

/* A tile's mask as it lies in the world. */
struct silhouette {
    const struct tsl_tile *tile;
    struct tsl_box box;
    struct tsl_affine to_tile; /* from the box's own pixels */
};

static struct silhouette silhouette_of(const struct tsl_stamps *stamps,
                                       const struct tsl_stamp *stamp, struct teselo_point origin)
{
    return (struct silhouette){ stamp->tile, tsl_box_move(tsl_stamp_box(stamp), origin.x, origin.y),
                                tsl_stamp_affine(stamps, stamp) };
}

/* Its box is empty if the sprite touches nothing. */
static struct silhouette sprite_silhouette(const struct teselo_sprite *sprite, uint64_t time)
{
    if (!sprite->style.visible || sprite->style.pin)
        return (struct silhouette){};

    struct tsl_affine warp;
    const struct tsl_stamp stamp = tsl_sprite_stamp(sprite, time, 0, 0, &warp);

    return silhouette_of(&(struct tsl_stamps){ .warps.items = &warp }, &stamp, sprite->home);
}

static bool is_set(const struct silhouette *shape, int64_t x, int64_t y)
{
    const struct tsl_affine at =
        tsl_affine_from(shape->to_tile, x - shape->box.x0, y - shape->box.y0);

    return tsl_tile_opaque(shape->tile, at.x >> TSL_AFFINE_SHIFT, at.y >> TSL_AFFINE_SHIFT);
}

static bool overlap(const struct silhouette *a, const struct silhouette *b)
{
    const struct tsl_box both = tsl_box_intersect(a->box, b->box);

    for (int64_t y = both.y0; y < both.y1; y++)
        for (int64_t x = both.x0; x < both.x1; x++)
            if (is_set(a, x, y) && is_set(b, x, y))
                return true;
    return false;
}

struct scenery_search {
    struct silhouette sprite;
    uint64_t time;
    bool (*visit)(void *user, const struct teselo_thing *thing);
    void *user;
    bool stopped;
    struct tsl_stamps stamps;
};

/* False if memory ran out. */
static bool touch_layer(struct scenery_search *search, const struct tsl_placement *placement,
                        struct teselo_layer *layer)
{
    const struct tsl_box box =
        tsl_box_move(search->sprite.box, -placement->origin.x, -placement->origin.y);
    const struct tsl_stamp_query query = { box, { box.x0, box.y0 }, search->time, 0 };
    const struct teselo_point origin = { search->sprite.box.x0, search->sprite.box.y0 };

    if (layer->info.kind == TESELO_LAYER_IMAGE || !tsl_layer_is_solid(layer))
        return true;
    tsl_stamps_reset(&search->stamps);
    if (!tsl_layer_stamp(layer, &query, &search->stamps))
        return false;
    for (size_t i = 0; i < search->stamps.list.count && !search->stopped; i++) {
        const struct tsl_stamp *const stamp = &search->stamps.list.items[i];
        const struct silhouette scenery = silhouette_of(&search->stamps, stamp, origin);

        if (overlap(&search->sprite, &scenery)) {
            const struct teselo_thing thing = tsl_thing_from_stamp(layer, placement->number, stamp);

            search->stopped = !search->visit(search->user, &thing);
        }
    }
    return true;
}

static bool touch_maps(struct scenery_search *search, const tsl_placements *maps)
{
    TSL_EACH (placement, maps)
        TSL_EACH (layer, &placement->map->layers)
            if (!search->stopped && !touch_layer(search, placement, *layer))
                return false;
    return true;
}

enum teselo_status
teselo_scene_touch_scenery(const struct teselo_scene *scene, struct teselo_sprite *sprite,
                           bool (*visit)(void *user, const struct teselo_thing *thing), void *user,
                           struct teselo_error *error)
{
    const uint64_t time = teselo_scene_time(scene);
    struct scenery_search search = {
        .sprite = sprite_silhouette(sprite, time), .time = time, .visit = visit, .user = user
    };
    tsl_placements maps = {};

    if (tsl_box_empty(search.sprite.box))
        return TESELO_OK;
    tsl_world_trim(sprite->world);
    tsl_world_hold(sprite->world, true);

    enum teselo_status status =
        tsl_world_fetch_maps(sprite->world, search.sprite.box, &maps, error);

    if (!status && !touch_maps(&search, &maps))
        status = tsl_fail_memory(error);
    tsl_world_hold(sprite->world, false);
    free(maps.items);
    tsl_stamps_clear(&search.stamps);
    return status;
}

struct member {
    struct silhouette shape;
    size_t partner; /* 1 + the last sprite that was found to touch this one */
};

/* A world's sprites, each filed under every square of a grid that it meets. */
struct crowd {
    const tsl_sprites *sprites;
    struct member *members;
    unsigned shift; /* a square's side is 2 to this power */
    size_t buckets; /* a power of 2; squares share them by a hash */
    size_t *starts; /* of each bucket in `filed`, and one for the end */
    size_t *filed;  /* indexes of sprites, falling within each bucket */
    bool (*visit)(void *user, struct teselo_sprite *a, struct teselo_sprite *b);
    void *user;
};

static struct tsl_box squares_of(const struct crowd *crowd, struct tsl_box box)
{
    const unsigned shift = crowd->shift;

    if (tsl_box_empty(box))
        return (struct tsl_box){};
    return (struct tsl_box){ box.x0 >> shift, box.y0 >> shift, ((box.x1 - 1) >> shift) + 1,
                             ((box.y1 - 1) >> shift) + 1 };
}

static size_t bucket_of(const struct crowd *crowd, int64_t x, int64_t y)
{
    /* Neighbours in a row stay neighbours in memory. */
    return (size_t)(tsl_hash_word(0, (uint64_t)y) + (uint64_t)x) & (crowd->buckets - 1);
}

/* Squares a little larger than the typical sprite make for a few entries for each, on average. */
static void measure(struct crowd *crowd, uint64_t time)
{
    const size_t count = crowd->sprites->count;
    double area = 0, sides = 0;

    for (size_t i = 0; i < count; i++) {
        crowd->members[i].shape = sprite_silhouette(crowd->sprites->items[i], time);

        const struct teselo_rect rect = tsl_box_to_rect(crowd->members[i].shape.box);

        area += (double)(rect.width * rect.height);
        sides += (double)(rect.width + rect.height);
    }

    const double typical = fmax(sqrt(area / (double)count), sides / (double)(2 * count));

    while ((double)(INT64_C(1) << crowd->shift) <= typical)
        crowd->shift++;
    for (crowd->buckets = 1; crowd->buckets < 4 * count;)
        crowd->buckets *= 2;
}

/* Counts the entries of each bucket or, once there is room for them, fills each from its end. */
static void file_members(struct crowd *crowd)
{
    for (size_t i = 0; i < crowd->sprites->count; i++) {
        const struct tsl_box squares = squares_of(crowd, crowd->members[i].shape.box);

        for (int64_t y = squares.y0; y < squares.y1; y++) {
            for (int64_t x = squares.x0; x < squares.x1; x++) {
                size_t *const start = &crowd->starts[bucket_of(crowd, x, y)];

                if (crowd->filed)
                    crowd->filed[--*start] = i;
                else
                    ++*start;
            }
        }
    }
}

/* False if memory ran out. */
static bool gather(struct crowd *crowd, uint64_t time)
{
    crowd->members = calloc(crowd->sprites->count, sizeof(*crowd->members));
    if (!crowd->members)
        return false;
    measure(crowd, time);
    crowd->starts = calloc(crowd->buckets + 1, sizeof(*crowd->starts));
    if (!crowd->starts)
        return false;
    file_members(crowd);
    for (size_t i = 1; i <= crowd->buckets; i++)
        crowd->starts[i] += crowd->starts[i - 1];
    crowd->filed = calloc(crowd->starts[crowd->buckets] + 1, sizeof(*crowd->filed));
    if (!crowd->filed)
        return false;
    file_members(crowd);
    return true;
}

/* Visits the later sprites that touch this one, of those that meet it first in this square. */
static bool meet_in_square(const struct crowd *crowd, size_t index, const struct silhouette *shape,
                           int64_t x, int64_t y)
{
    const size_t bucket = bucket_of(crowd, x, y);

    for (size_t i = crowd->starts[bucket]; i < crowd->starts[bucket + 1] && crowd->filed[i] > index;
         i++) {
        struct member *const other = &crowd->members[crowd->filed[i]];
        const struct tsl_box both = tsl_box_intersect(shape->box, other->shape.box);

        if (tsl_box_empty(both) || both.x0 >> crowd->shift != x || both.y0 >> crowd->shift != y ||
            other->partner == index + 1 || !overlap(shape, &other->shape))
            continue;
        other->partner = index + 1;
        if (!crowd->visit(crowd->user, crowd->sprites->items[index],
                          crowd->sprites->items[crowd->filed[i]]))
            return false;
    }
    return true;
}

/* The same for the others as they stand in each of these laps. False if a visit stopped it. */
static bool meet(const struct crowd *crowd, size_t index, const tsl_points *laps)
{
    TSL_EACH (lap, laps) {
        struct silhouette shape = crowd->members[index].shape;

        shape.box = tsl_box_move(shape.box, -lap->x, -lap->y);

        const struct tsl_box squares = squares_of(crowd, shape.box);

        for (int64_t y = squares.y0; y < squares.y1; y++)
            for (int64_t x = squares.x0; x < squares.x1; x++)
                if (!meet_in_square(crowd, index, &shape, x, y))
                    return false;
    }
    return true;
}

enum teselo_status teselo_scene_touch_sprites(const struct teselo_scene *scene,
                                              struct teselo_world *world,
                                              bool (*visit)(void *user, struct teselo_sprite *a,
                                                            struct teselo_sprite *b),
                                              void *user, struct teselo_error *error)
{
    const struct tsl_cast *const cast = tsl_world_cast(world);
    struct crowd crowd = { .sprites = &cast->sprites, .visit = visit, .user = user };
    tsl_points laps = {};
    bool enough_memory = !cast->sprites.count || gather(&crowd, teselo_scene_time(scene));

    for (size_t i = 0; enough_memory && i < cast->sprites.count; i++) {
        const struct tsl_box box = crowd.members[i].shape.box;

        enough_memory = tsl_world_laps(world, tsl_box_grow(box, cast->reach, cast->reach), &laps);
        if (enough_memory && !meet(&crowd, i, &laps))
            break;
    }
    free(laps.items);
    free(crowd.members);
    free(crowd.starts);
    free(crowd.filed);
    return enough_memory ? TESELO_OK : tsl_fail_memory(error);
}
