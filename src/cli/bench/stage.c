#include "cli/bench/stage.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/bench/common.h"
#include "cli/bench/samples.h"
#include "cli/bench/settings.h"

static enum teselo_status add_renderer(struct stage *stage, const struct options *options,
                                       struct teselo_error *error)
{
    stage->damage = options->redraw == REDRAW_DAMAGE;
    TRY(teselo_renderer_create(&stage->renderer, stage->content.view, error));
    return teselo_renderer_set_threads(stage->renderer, options->threads, error);
}

/* The cameras that show nothing but the world, stretched to take in the first one. */
static struct teselo_rect room_in(struct teselo_rect bounds, struct teselo_size view,
                                  struct teselo_point start)
{
    if (bounds.width < view.width)
        bounds = (struct teselo_rect){ start.x, bounds.y, view.width, bounds.height };
    if (bounds.height < view.height)
        bounds = (struct teselo_rect){ bounds.x, start.y, bounds.width, view.height };

    const struct teselo_point low = { lesser(bounds.x, start.x), lesser(bounds.y, start.y) };

    return (struct teselo_rect){
        low.x,
        low.y,
        greater(bounds.x + bounds.width - view.width, start.x) - low.x + 1,
        greater(bounds.y + bounds.height - view.height, start.y) - low.y + 1,
    };
}

enum teselo_status stage_open_file(struct stage *stage, const struct options *options,
                                   struct teselo_error *error)
{
    *stage = (struct stage){};
    TRY(content_open(&stage->content, options, error));
    TRY(content_begin(&stage->content, options, error));

    const struct teselo_view *view = stage->content.view;

    stage->camera = (struct course){ teselo_view_camera(view), .step = options->scroll.value };
    if (!options->scroll.given) {
        stage->camera.step = CAMERA_STEP;
        stage->camera.room = room_in(teselo_world_bounds(teselo_view_world(view)),
                                     settings_view(options), stage->camera.start);
    }
    return add_renderer(stage, options, error);
}

enum teselo_status stage_open_world(struct stage *stage, struct teselo_world *world,
                                    struct course camera, const struct options *options,
                                    struct teselo_error *error)
{
    const struct teselo_view_style style = {
        .size = options->size,
        .zoom = options->zoom,
        .rotation = options->rotation,
    };
    struct content *content = &stage->content;
    const enum teselo_status status = teselo_scene_create(&content->scene, error);

    if (status) {
        teselo_world_destroy(world);
        return status;
    }
    stage->camera = camera;
    TRY(teselo_scene_add_world(content->scene, "bench", world, error));
    TRY(teselo_view_create(&content->view, content->scene, error));
    TRY(teselo_view_set_style(content->view, &style, error));
    return add_renderer(stage, options, error);
}

static struct teselo_layout part_layout(const struct plan *plan)
{
    struct teselo_layout layout = plan->layout;

    if (plan->grid) {
        layout.columns /= plan->grid;
        layout.rows /= plan->grid;
    }
    return layout;
}

static enum teselo_status load_part(void *user, uint32_t number, struct teselo_map **map,
                                    struct teselo_error *error)
{
    const struct stage *stage = user;
    const struct plan *plan = stage->plan;
    const struct teselo_layout layout = part_layout(plan);
    const int64_t grid = greater(plan->grid, 1);
    const struct teselo_rect part = { number / grid * layout.columns, number % grid * layout.rows,
                                      layout.columns, layout.rows };

    if (plan->delay_ms)
        usleep(plan->delay_ms * 1000);
    return plan_make_map(plan, stage->tileset, part, map, error);
}

static enum teselo_status make_world(struct stage *stage, struct teselo_world **world,
                                     struct teselo_error *error)
{
    const struct plan *plan = stage->plan;
    const struct teselo_grid grid = { plan->grid, plan->grid, part_layout(plan), true, true };
    const struct teselo_map_source source = { .load = load_part,
                                              .user = stage,
                                              .reach = plan->layout.cell.width };
    struct teselo_map *map;

    if (plan->grid)
        return teselo_world_create_grid(world, &grid, &source, error);
    TRY(load_part(stage, 0, &map, error));

    const enum teselo_status status = teselo_world_create(world, map, error);

    teselo_map_destroy(map);
    return status;
}

enum teselo_status stage_open_plan(struct stage *stage, const struct plan *plan,
                                   const struct options *options, struct teselo_error *error)
{
    struct teselo_world *world;

    *stage = (struct stage){ .plan = plan };
    stage->players = calloc(plan->actor_count + 1, sizeof(*stage->players));
    if (!stage->players)
        return out_of_memory(error);
    TRY(plan_make_tileset(plan, &stage->tileset, error));
    TRY(make_world(stage, &world, error));
    TRY(stage_open_world(stage, world, plan->camera, options, error));
    for (size_t i = 0; i < plan->actor_count; i++)
        TRY(teselo_sprite_create(&stage->players[i].sprite, world, stage->tileset,
                                 plan->actors[i].picture, error));
    return TESELO_OK;
}

void stage_close(struct stage *stage)
{
    teselo_renderer_destroy(stage->renderer);
    content_close(&stage->content);
    teselo_tileset_destroy(stage->tileset);
    free(stage->players);
    *stage = (struct stage){};
}

static size_t player_count(const struct stage *stage)
{
    return stage->plan ? stage->plan->actor_count : 0;
}

/* A game's own work, which is not timed. */
static void direct_players(struct stage *stage, uint64_t frame)
{
    for (size_t i = 0; i < player_count(stage); i++) {
        const struct teselo_point at = plan_actor_at(stage->plan, i, frame);

        stage->players[i].next = (struct teselo_vector){ (double)at.x, (double)at.y };
    }
}

static void move_to(struct stage *stage, uint64_t frame)
{
    teselo_view_set_camera(stage->content.view, course_at(&stage->camera, frame));
    if (stage->plan)
        teselo_scene_set_time(stage->content.scene, frame * PLAN_FRAME_MS);
    for (size_t i = 0; i < player_count(stage); i++)
        teselo_sprite_set_position(stage->players[i].sprite, stage->players[i].next);
}

enum teselo_status stage_draw(struct stage *stage, struct target *target, uint64_t frame,
                              struct frame_cost *cost, struct teselo_error *error)
{
    struct teselo_buffer buffer;
    struct teselo_damage damage;

    TRY(target_acquire(target, &buffer, error));
    direct_players(stage, frame);

    /* A buffer that is older than this stage holds someone else's picture. */
    const unsigned age = stage->damage && buffer.age <= stage->drawn ? buffer.age : 0;
    const double start = clock_ms();

    move_to(stage, frame);
    TRY(teselo_renderer_draw(stage->renderer, &buffer.surface, age, &damage, error));
    *cost = (struct frame_cost){ .draw = clock_ms() - start };
    if (age && !damage.count)
        return TESELO_OK;
    stage->drawn++;
    return target_present(target, &buffer, age ? &damage : nullptr, cost, error);
}
