#include <math.h>
#include <stdlib.h>
#include <teselo/motion.h>

#include "base/error.h"
#include "world/world.h"

constexpr int LONGEST_STEP = 250; /* ms; after a stall the walker goes on from where it was seen */
constexpr int CELLS_A_SECOND = 4; /* the default speed */
constexpr int LEAST_DEFAULT_SPEED = 60; /* pixels a second */

struct teselo_walker {
    struct teselo_view *view;
    struct teselo_world *world;
    struct teselo_sprite *sprite;
    struct teselo_start looks; /* its tileset is the sprite's */
    struct teselo_body feet;   /* centred on the sprite's anchor */
    double speed;
    enum teselo_facing facing;
    struct teselo_place place;
};

void teselo_view_look_at(struct teselo_view *view, struct teselo_point pixel)
{
    const struct teselo_size size = teselo_view_style(view).size;
    const struct teselo_point camera = teselo_view_camera(view);
    const struct teselo_point middle =
        teselo_view_to_world(view, (struct teselo_point){ size.width / 2, size.height / 2 });
    const int64_t far = TESELO_MAX_COORDINATE;
    const struct teselo_point wanted = { tsl_clamp(pixel.x, -far, far) - (middle.x - camera.x),
                                         tsl_clamp(pixel.y, -far, far) - (middle.y - camera.y) };

    teselo_view_set_camera(view, teselo_view_clamp_camera(view, wanted));
}

static struct teselo_vector anchor_position(const struct teselo_walker *walker)
{
    const struct teselo_body *const feet = &walker->feet;

    return (struct teselo_vector){ feet->position.x + feet->width / 2,
                                   feet->position.y + feet->height / 2 };
}

static struct teselo_point anchor_pixel(const struct teselo_walker *walker)
{
    const struct teselo_vector position = anchor_position(walker);

    return (struct teselo_point){ tsl_floor(position.x), tsl_floor(position.y) };
}

/* Brings the sprite and the view up to date. */
static enum teselo_status show(struct teselo_walker *walker, bool walking,
                               struct teselo_error *error)
{
    struct teselo_sprite_style style = teselo_sprite_style(walker->sprite);
    const uint32_t tile =
        (walking ? walker->looks.walking : walker->looks.standing)[walker->facing];

    teselo_sprite_set_position(walker->sprite, anchor_position(walker));
    if (teselo_view_world(walker->view) != walker->world)
        teselo_view_set_world(walker->view, walker->world);
    teselo_view_look_at(walker->view, anchor_pixel(walker));
    if (style.tile == tile)
        return TESELO_OK;
    style.tile = tile;
    return teselo_sprite_set_style(walker->sprite, &style, error);
}

/* Feet that fit through a gap of one cell in any layout, with room to spare. */
static struct teselo_body feet_at(struct teselo_point pixel, struct teselo_size tile,
                                  struct teselo_size cell)
{
    const int64_t half_width = tsl_clamp(tsl_min(tile.width, cell.width) / 4, 1, 256);
    const int64_t half_height = tsl_clamp(tsl_min(tile.height, cell.height) / 8, 1, 32);

    return (
        struct teselo_body){ { (double)(pixel.x - half_width), (double)(pixel.y - half_height) },
                             (double)(2 * half_width),
                             (double)(2 * half_height) };
}

enum teselo_status teselo_walker_go(struct teselo_walker *walker, struct teselo_world *world,
                                    struct teselo_place place, struct teselo_error *error)
{
    const struct teselo_start *const start = teselo_world_start(world);
    const bool changes = world != walker->world;
    const struct teselo_start looks = changes && start->walker ? *start : walker->looks;
    const uint32_t standing = looks.standing[walker->facing];
    struct teselo_layout layout;
    struct teselo_tile_info tile;
    struct teselo_point pixel;

    TSL_TRY(tsl_world_place_layout(world, place, &layout, error));
    TSL_TRY(teselo_world_place_to_pixel(world, place, &pixel, error));
    TSL_TRY(teselo_tile_get_info(looks.walker, looks.standing[TESELO_FACING_DOWN], &tile, error));
    if (changes) {
        struct teselo_sprite *sprite;

        TSL_TRY(teselo_sprite_create(&sprite, world, looks.walker, standing, error));
        teselo_sprite_destroy(walker->sprite);
        walker->sprite = sprite;
    }
    walker->world = world;
    walker->looks = looks;
    walker->place = place;
    walker->feet = feet_at(pixel, tile.size, layout.cell);
    walker->speed = looks.speed > 0
                        ? looks.speed
                        : (double)tsl_max(CELLS_A_SECOND * layout.cell.height, LEAST_DEFAULT_SPEED);
    return show(walker, false, error);
}

/* Without a place of its own, a world begins in the middle of its first map. */
static enum teselo_status find_start(struct teselo_world *world, struct teselo_place *place,
                                     struct teselo_error *error)
{
    struct teselo_map *map;

    *place = teselo_world_start(world)->place;
    if (teselo_world_start(world)->has_place)
        return TESELO_OK;
    TSL_TRY(teselo_world_get_map(world, 0, &map, error));

    const struct teselo_rect bounds = teselo_map_bounds(map);
    const struct teselo_point middle = { bounds.x + bounds.width / 2,
                                         bounds.y + bounds.height / 2 };

    *place =
        (struct teselo_place){ 0, teselo_layout_pixel_to_cell(teselo_map_layout(map), middle) };
    teselo_map_destroy(map);
    return TESELO_OK;
}

enum teselo_status teselo_walker_enter(struct teselo_walker *walker, struct teselo_world *world,
                                       struct teselo_error *error)
{
    struct teselo_place place;

    TSL_TRY(find_start(world, &place, error));
    return teselo_walker_go(walker, world, place, error);
}

enum teselo_status teselo_walker_create(struct teselo_walker **walker, struct teselo_view *view,
                                        struct teselo_error *error)
{
    struct teselo_world *const world = teselo_view_world(view);

    *walker = nullptr;
    if (!teselo_world_start(world)->walker)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "the view's world names no walker");

    struct teselo_walker *const made = calloc(1, sizeof(*made));

    if (!made)
        return tsl_fail_memory(error);
    made->view = view;

    const enum teselo_status status = teselo_walker_enter(made, world, error);

    if (status)
        teselo_walker_destroy(made);
    else
        *walker = made;
    return status;
}

void teselo_walker_destroy(struct teselo_walker *walker)
{
    if (!walker)
        return;
    teselo_sprite_destroy(walker->sprite);
    free(walker);
}

/* On a diagonal it keeps facing the way that it did, if that is one of the two. */
static enum teselo_facing turn(enum teselo_facing facing, struct teselo_vector direction)
{
    const enum teselo_facing across = direction.x < 0 ? TESELO_FACING_LEFT : TESELO_FACING_RIGHT;
    const enum teselo_facing along = direction.y < 0 ? TESELO_FACING_UP : TESELO_FACING_DOWN;

    if (fabs(direction.x) == fabs(direction.y))
        return facing == along ? along : across;
    return fabs(direction.x) > fabs(direction.y) ? across : along;
}

/* Notes the cell that the walker is in, and sends it on if it has just stepped on a portal. */
static enum teselo_status arrive(struct teselo_walker *walker, bool *sent,
                                 struct teselo_error *error)
{
    const struct teselo_place place =
        teselo_world_pixel_to_place(walker->world, anchor_pixel(walker));

    if (tsl_same_place(place, walker->place))
        return TESELO_OK;
    walker->place = place;

    const struct teselo_portal *const portal = teselo_world_find_portal(walker->world, place);

    if (!portal)
        return TESELO_OK;

    struct teselo_world *const world =
        portal->world ? teselo_scene_find_world(teselo_view_scene(walker->view), portal->world)
                      : walker->world;
    struct teselo_map *map = nullptr;

    if (!world)
        return TESELO_OK;

    /* A walker that was sent into the void could never leave it. */
    enum teselo_status status = teselo_world_get_map(world, portal->to.map, &map, nullptr);

    teselo_map_destroy(map);
    if (!status)
        status = teselo_walker_go(walker, world, portal->to, nullptr);
    *sent = !status;
    return status == TESELO_ERROR_MEMORY ? tsl_fail_memory(error) : TESELO_OK;
}

enum teselo_status teselo_walker_step(struct teselo_walker *walker, struct teselo_vector direction,
                                      uint64_t elapsed, struct teselo_error *error)
{
    const double length = hypot(direction.x, direction.y);

    if (!isfinite(length))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "a walker's direction must be finite");
    if (length == 0)
        return show(walker, false, error);

    const double seconds = (double)(elapsed < LONGEST_STEP ? elapsed : LONGEST_STEP) / 1000;
    const double distance = fmin(walker->speed * seconds * fmin(length, 1), TESELO_MAX_STEP);
    /* In strides no longer than its feet, so that it steps over no portal. */
    const int64_t strides = (int64_t)ceil(distance / walker->feet.height);
    const struct teselo_move_rules rules = { .slip = (int32_t)walker->feet.height };
    bool sent = false;

    walker->facing = turn(walker->facing, direction);
    for (int64_t i = 0; i < strides && !sent; i++) {
        const double stride = distance / (double)strides;
        const struct teselo_vector step = { direction.x / length * stride,
                                            direction.y / length * stride };

        TSL_TRY(teselo_world_move(walker->world, &walker->feet, step, &rules, nullptr, error));
        TSL_TRY(arrive(walker, &sent, error));
    }
    return show(walker, true, error);
}

struct teselo_place teselo_walker_place(const struct teselo_walker *walker)
{
    return walker->place;
}

struct teselo_sprite *teselo_walker_sprite(const struct teselo_walker *walker)
{
    return walker->sprite;
}
