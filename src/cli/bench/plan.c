#include "cli/bench/plan.h"

#include <stdlib.h>

#include "cli/bench/common.h"
#include "cli/bench/noise.h"

constexpr int MAX_ANIMATION_FRAMES = 8;

static int64_t bounce(int64_t position, int64_t wall, int64_t length)
{
    if (length <= 1)
        return length ? wall : position;

    const int64_t reach = length - 1;

    return wall + reach - llabs(llabs(position - wall) % (2 * reach) - reach);
}

struct teselo_point course_at(const struct course *course, uint64_t frame)
{
    const struct teselo_rect room = course->room;

    return (struct teselo_point){
        bounce(course->start.x + course->step.x * (int64_t)frame, room.x, room.width),
        bounce(course->start.y + course->step.y * (int64_t)frame, room.y, room.height),
    };
}

struct picture *plan_add_picture(struct plan *plan, struct teselo_size size)
{
    struct picture *pictures =
        reallocarray(plan->pictures, plan->picture_count + 1, sizeof(*pictures));

    if (!pictures)
        return nullptr;
    plan->pictures = pictures;

    struct picture *picture = &pictures[plan->picture_count++];

    *picture = (struct picture){
        .size = size,
        .colors = calloc(area(size), sizeof(uint32_t)),
        .anchor = { size.width / 2, size.height - 1 },
    };
    return picture->colors ? picture : nullptr;
}

bool plan_paint(struct plan *plan, struct motif motif, uint32_t seed, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct picture *picture = plan_add_picture(plan, motif.size);

        if (!picture)
            return false;
        motif.seed = noise_bits(seed, (int32_t)i, -1);
        art_paint(picture->colors, &motif);
    }
    return true;
}

struct plan_layer *plan_add_layer(struct plan *plan)
{
    struct plan_layer *layer = &plan->layers[plan->layer_count++];

    *layer = (struct plan_layer){
        .cells = calloc((size_t)plan->layout.rows, (size_t)plan->layout.columns * sizeof(uint32_t)),
        .opacity = 1,
        .parallax = 1,
    };
    return layer->cells ? layer : nullptr;
}

struct teselo_point plan_actor_at(const struct plan *plan, size_t actor, uint64_t frame)
{
    const struct teselo_point camera = course_at(&plan->camera, frame);
    const struct teselo_point in_view = course_at(&plan->actors[actor].course, frame);

    return (struct teselo_point){ camera.x + in_view.x, camera.y + in_view.y };
}

static enum teselo_status add_tile(struct teselo_tileset *tileset, uint32_t tile,
                                   const struct picture *picture, struct teselo_error *error)
{
    const struct teselo_rect all = { 0, 0, picture->size.width, picture->size.height };
    struct teselo_image *image;

    TRY(teselo_image_create(&image, picture->size, picture->colors, error));

    const enum teselo_status status =
        teselo_tileset_add_tile(tileset, tile, image, all, TESELO_KEY_NONE, error);

    teselo_image_destroy(image);
    return status;
}

static enum teselo_status describe_tile(struct teselo_tileset *tileset, uint32_t tile,
                                        const struct picture *picture, struct teselo_error *error)
{
    struct teselo_frame frames[MAX_ANIMATION_FRAMES];
    struct teselo_tile_info info;

    TRY(teselo_tile_get_info(tileset, tile, &info, error));
    info.anchor = picture->anchor;
    info.frames = frames;
    for (uint32_t i = 0; i < picture->frames && i < COUNT(frames); i++)
        frames[info.frame_count++] = (struct teselo_frame){ tile + i, PLAN_ANIMATION_MS };
    return teselo_tile_set_info(tileset, tile, &info, error);
}

enum teselo_status plan_make_tileset(const struct plan *plan, struct teselo_tileset **tileset,
                                     struct teselo_error *error)
{
    enum teselo_status status = teselo_tileset_create(tileset, error);

    for (uint32_t tile = 0; !status && tile < plan->picture_count; tile++)
        status = add_tile(*tileset, tile, &plan->pictures[tile], error);
    for (uint32_t tile = 0; !status && tile < plan->picture_count; tile++)
        status = describe_tile(*tileset, tile, &plan->pictures[tile], error);
    if (status) {
        teselo_tileset_destroy(*tileset);
        *tileset = nullptr;
    }
    return status;
}

static enum teselo_status make_layer(struct teselo_map *map, const struct plan *plan,
                                     const struct plan_layer *from, struct teselo_rect part,
                                     struct teselo_error *error)
{
    const struct teselo_layer_info info = { .anchored = from->sorted };
    struct teselo_layer *layer;

    TRY(teselo_map_add_layer(map, &info, &layer, error));
    for (int64_t y = 0; y < part.height; y++) {
        const uint32_t *row = &from->cells[(part.y + y) * plan->layout.columns + part.x];

        TRY(teselo_layer_set_cells(layer, (struct teselo_rect){ 0, y, part.width, 1 }, row, error));
    }

    struct teselo_layer_style style = teselo_layer_style(layer);

    style.opacity = from->opacity;
    style.parallax = (struct teselo_vector){ from->parallax, from->parallax };
    style.sorted = from->sorted;
    return teselo_layer_set_style(layer, &style, error);
}

static enum teselo_status fill_map(struct teselo_map *map, const struct plan *plan,
                                   struct teselo_tileset *tileset, struct teselo_rect part,
                                   struct teselo_error *error)
{
    /* With this origin all layers line up when the camera is at (0, 0). */
    const struct teselo_map_info info = {
        .parallax_origin = { plan->view.width / -2.0, plan->view.height / -2.0 },
    };
    uint32_t first;

    TRY(teselo_map_set_info(map, &info, error));
    TRY(teselo_map_add_tileset(map, tileset, &first, error));
    for (size_t i = 0; i < plan->layer_count; i++)
        TRY(make_layer(map, plan, &plan->layers[i], part, error));
    return TESELO_OK;
}

enum teselo_status plan_make_map(const struct plan *plan, struct teselo_tileset *tileset,
                                 struct teselo_rect part, struct teselo_map **map,
                                 struct teselo_error *error)
{
    struct teselo_layout layout = plan->layout;

    layout.columns = (int32_t)part.width;
    layout.rows = (int32_t)part.height;
    TRY(teselo_map_create(map, &layout, error));

    const enum teselo_status status = fill_map(*map, plan, tileset, part, error);

    if (status) {
        teselo_map_destroy(*map);
        *map = nullptr;
    }
    return status;
}

void plan_release(struct plan *plan)
{
    for (uint32_t i = 0; i < plan->picture_count; i++)
        free(plan->pictures[i].colors);
    for (size_t i = 0; i < plan->layer_count; i++)
        free(plan->layers[i].cells);
    free(plan->pictures);
    free(plan->actors);
    *plan = (struct plan){};
}
