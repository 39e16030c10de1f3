#include "bench/side.h"

#include <math.h>

#include "cli/bench/common.h"
#include "cli/bench/settings.h"

static struct recipe vary_recipe(const char *name, const struct variant *variant)
{
    struct recipe recipe = *recipe_named(name);

    if (variant->side)
        recipe.side = variant->side;
    if (variant->sprites)
        recipe.sprites.count = variant->sprites;
    if (variant->unwrapped)
        recipe.grid = 0;
    if (variant->one_sprite) {
        recipe.sprites.count = 1;
        recipe.sprites.outline = OUTLINE_BLOB;
        recipe.sprites.size = (struct teselo_size){ 64, 64 };
    }
    return recipe;
}

/* The camera keeps its speed on the screen, and the map stays in sight. */
static struct course overview_course(const struct options *options, bool sideways)
{
    const struct teselo_size view = settings_view(options);

    return (struct course){
        .step = { llround((double)CAMERA_STEP.x / options->zoom),
                  sideways ? 0 : llround((double)CAMERA_STEP.y / options->zoom) },
        .room = { -view.width / 4, -view.height / 16, view.width / 4 + 1, view.height / 8 },
    };
}

enum teselo_status side_open(struct side *side, const char *scene, const struct variant *variant,
                             struct options options, struct teselo_error *error)
{
    const struct recipe recipe = vary_recipe(scene, variant);

    options.rotation = variant->rotation;
    options.zoom = fmax(variant->zoom, 1);
    if (variant->overview)
        options.zoom = fmin(options.size.width, options.size.height) / (recipe.side * recipe.tile);
    options.redraw = variant->damage ? REDRAW_DAMAGE : REDRAW_FULL;
    if (variant->threads)
        options.threads = variant->threads;
    if (variant->one_sprite)
        options.buffers = 2;
    if (variant->one_sprite || variant->step.x)
        options.scroll = (struct optional_point){ true, variant->step };
    TRY(settings_plan(&options, &recipe, &side->plan, error));
    side->plan.grid = variant->one_map ? 0 : recipe_named(scene)->grid;
    side->plan.delay_ms = variant->delay_ms;
    if (variant->overview)
        side->plan.camera = overview_course(&options, variant->sideways);
    TRY(target_open(&side->target, &options, error));
    return stage_open_plan(&side->stage, &side->plan, &options, error);
}

void side_close(struct side *side)
{
    stage_close(&side->stage);
    target_close(&side->target);
    plan_release(&side->plan);
}

enum teselo_status set_zoom(const struct stage *stage, double zoom, struct teselo_error *error)
{
    struct teselo_view_style style = teselo_view_style(stage->content.view);

    style.zoom = zoom;
    return teselo_view_set_style(stage->content.view, &style, error);
}

enum teselo_status side_draw(void *user, uint64_t frame, double *ms, struct teselo_error *error)
{
    struct side *side = user;
    struct frame_cost cost;

    TRY(stage_draw(&side->stage, &side->target, frame, &cost, error));
    *ms = cost.draw;
    return TESELO_OK;
}
