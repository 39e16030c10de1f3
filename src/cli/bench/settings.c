#include "cli/bench/settings.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

#include "cli/bench/common.h"
#include "cli/bench/target.h"

#define WRONG(error, ...) teselo_error_set(error, TESELO_ERROR_ARGUMENT, __VA_ARGS__)

constexpr int MAX_SIDE = 16384;
constexpr int MAX_SCROLL = 1 << 16;

static enum teselo_status check_together(const struct options *options, struct teselo_error *error)
{
    const struct teselo_point scroll = options->scroll.value;

    if (options->file && (options->list || options->scene || options->seed))
        return WRONG(error, "--list, --scene and --seed are for the built-in scenes, not a FILE");
    if (target_is_screen(options) && (options->size.width || options->buffers))
        return WRONG(error, "a screen has its own size and buffers; choose a size with --mode");
    if (options->size.width > MAX_SIDE || options->size.height > MAX_SIDE)
        return WRONG(error, "--size needs sides of up to %d", MAX_SIDE);
    if (llabs(scroll.x) > MAX_SCROLL || llabs(scroll.y) > MAX_SCROLL)
        return WRONG(error, "--scroll needs steps of up to %d pixels", MAX_SCROLL);
    return TESELO_OK;
}

enum teselo_status settings_complete(struct options *options, struct teselo_error *error)
{
    TRY(check_together(options, error));
    if (!options->size.width)
        options->size = (struct teselo_size){ 1920, 1080 };
    if (options->zoom <= 0)
        options->zoom = 1;
    if (!options->threads)
        options->threads = 1;
    if (!options->repeat)
        options->repeat = 1;
    if (!options->seed)
        options->seed = 1;

    const struct teselo_size view = settings_view(options);

    /* A built-in scene grows with its view. */
    if (!options->file && (view.width > MAX_SIDE || view.height > MAX_SIDE))
        return WRONG(error, "a built-in scene shows up to %d of its pixels a side; raise --zoom",
                     MAX_SIDE);
    return TESELO_OK;
}

struct teselo_size settings_view(const struct options *options)
{
    return (struct teselo_size){
        (int32_t)fmin(ceil(options->size.width / options->zoom), INT32_MAX),
        (int32_t)fmin(ceil(options->size.height / options->zoom), INT32_MAX),
    };
}

bool settings_select(const struct options *options, const char *name)
{
    return !options->scene || fnmatch(options->scene, name, 0) == 0;
}

enum teselo_status settings_plan(const struct options *options, const struct recipe *recipe,
                                 struct plan *plan, struct teselo_error *error)
{
    TRY(recipe_follow(recipe, options->seed, settings_view(options), plan, error));
    if (options->scroll.given)
        plan->camera.step = options->scroll.value;
    if (options->at.given)
        plan->camera = (struct course){ options->at.value, .step = plan->camera.step };
    return TESELO_OK;
}
