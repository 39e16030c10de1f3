/*
 * Takes one measurement and prints it as JSON; run.py puts them together. It has the options of
 * `teselo bench`, where --scene is the whole name of a scene, a lens, a kernel or a study.
 */
#include <string.h>

#include "base/error.h"
#include "bench/race.h"
#include "bench/readback.h"
#include "bench/study.h"
#include "cli/bench/common.h"
#include "cli/bench/report.h"
#include "cli/bench/settings.h"
#include "cli/output.h"

/* It starts as zeros. */
struct work {
    const char *name;
    struct options options;
    struct plan plan;
    struct target target;
    struct stage stage;
    struct batch batch;
    json_t *result;
};

static enum teselo_status add_name(json_t *names, const char *group, const char *name,
                                   const char *summary, struct teselo_error *error)
{
    return json_object_set_new(names, name, json_pack("[ss]", group, summary))
               ? out_of_memory(error)
               : TESELO_OK;
}

static enum teselo_status list(json_t *names, struct teselo_error *error)
{
    const struct recipe *recipe;
    const struct study *study;
    const struct lens *lens;
    struct kernel kernel;

    for (size_t i = 0; (recipe = recipe_at(i)); i++)
        TRY(add_name(names, "scenes", recipe->name, recipe->summary, error));
    for (size_t i = 0; (lens = lens_at(i)); i++)
        TRY(add_name(names, "zooms", lens->name, lens->summary, error));
    for (size_t i = 0; kernel_at(i, &kernel); i++)
        TRY(add_name(names, "blits", kernel.name, kernel.summary, error));
    for (size_t i = 0; (study = study_at(i)); i++)
        if (!study->needs_file)
            TRY(add_name(names, "studies", study->name, study->summary, error));
    return TESELO_OK;
}

static enum teselo_status race(struct work *work, struct event event, struct teselo_error *error)
{
    if (json_object_update_new(work->result, report_describe(&work->options, event.target)))
        return out_of_memory(error);
    return race_run(&event, work->options.frames, work->result, error);
}

static enum teselo_status race_stage(struct work *work, const struct lens *lens,
                                     struct teselo_error *error)
{
    TRY(target_open(&work->target, &work->options, error));
    return race(work, (struct event){ &work->plan, &work->target, &work->stage, .lens = lens },
                error);
}

static enum teselo_status race_scene(struct work *work, const struct recipe *recipe,
                                     const struct lens *lens, struct teselo_error *error)
{
    TRY(settings_plan(&work->options, recipe, &work->plan, error));
    TRY(stage_open_plan(&work->stage, &work->plan, &work->options, error));
    return race_stage(work, lens, error);
}

static enum teselo_status skip(struct work *work, const char *reason, struct teselo_error *error)
{
    return json_object_set_new(work->result, "skipped", json_string(reason)) ? out_of_memory(error)
                                                                             : TESELO_OK;
}

static enum teselo_status race_lens(struct work *work, const struct lens *lens,
                                    struct teselo_error *error)
{
    if (work->options.format != TESELO_FORMAT_XRGB8888)
        return skip(work, "the peers' filters need 32-bit pixels", error);
    work->options.zoom = lens->least;
    return race_scene(work, recipe_named(lens->scene), lens, error);
}

static enum teselo_status race_kernel(struct work *work, const struct kernel *kernel,
                                      struct teselo_error *error)
{
    struct batch *batch = &work->batch;

    TRY(batch_open(batch, kernel, &work->options, error));
    return race(work, (struct event){ &batch->plan, &batch->target, .batch = batch }, error);
}

static enum teselo_status lend_map(void *user, uint32_t, struct teselo_map **map,
                                   struct teselo_error *)
{
    *map = teselo_map_ref(user);
    return TESELO_OK;
}

static void drop_map(void *user)
{
    teselo_map_destroy(user);
}

/* Replaces the stage by one in which the map wraps around, so that it covers any view. */
static enum teselo_status repeat_map(struct work *work, struct teselo_map *map,
                                     struct teselo_error *error)
{
    const struct teselo_grid grid = { 1, 1, work->plan.layout, true, true };
    const struct teselo_map_source source = { .load = lend_map,
                                              .release = drop_map,
                                              .user = teselo_map_ref(map) };
    const struct course camera = { work->stage.camera.start, .step = work->stage.camera.step };
    struct teselo_world *world;

    TRY(teselo_world_create_grid(&world, &grid, &source, error));
    stage_close(&work->stage);
    work->plan.grid = 1;
    return stage_open_world(&work->stage, world, camera, &work->options, error);
}

static enum teselo_status race_map(struct work *work, struct teselo_map *map,
                                   struct teselo_error *error)
{
    const struct teselo_rect bounds = teselo_map_bounds(map);
    const struct teselo_size view = work->options.size;
    const enum teselo_status status = readback(&work->plan, map, error);

    if (status == TESELO_ERROR_UNSUPPORTED)
        return skip(work, error->message, error);
    TRY(status);
    if (bounds.width <= view.width || bounds.height <= view.height)
        TRY(repeat_map(work, map, error));
    work->plan.view = view;
    work->plan.camera = work->stage.camera;
    if (json_object_set_new(work->result, "repeated", json_boolean(work->plan.grid)))
        return out_of_memory(error);
    return race_stage(work, nullptr, error);
}

static enum teselo_status race_file(struct work *work, struct teselo_error *error)
{
    struct teselo_map *map;

    work->options.no_text = true; /* Only tile layers are raced. */
    TRY(stage_open_file(&work->stage, &work->options, error));
    TRY(teselo_world_get_map(teselo_view_world(work->stage.content.view), 0, &map, error));

    const enum teselo_status status = race_map(work, map, error);

    teselo_map_destroy(map);
    return status;
}

static enum teselo_status run_study(struct work *work, const struct study *study,
                                    struct teselo_error *error)
{
    if (json_object_set_new(work->result, "findings", json_array()))
        return out_of_memory(error);
    return study_run(study, &work->options, json_object_get(work->result, "findings"), error);
}

static enum teselo_status measure(struct work *work, struct teselo_error *error)
{
    const struct study *study;
    const struct lens *lens;
    struct kernel kernel;

    if (work->options.list)
        return list(work->result, error);
    for (size_t i = 0; (study = study_at(i)); i++)
        if (strcmp(work->name, study->name) == 0)
            return run_study(work, study, error);
    if (work->options.file)
        return race_file(work, error);
    if (recipe_named(work->name))
        return race_scene(work, recipe_named(work->name), nullptr, error);
    for (size_t i = 0; (lens = lens_at(i)); i++)
        if (strcmp(work->name, lens->name) == 0)
            return race_lens(work, lens, error);
    for (size_t i = 0; kernel_at(i, &kernel); i++)
        if (strcmp(work->name, kernel.name) == 0)
            return race_kernel(work, &kernel, error);
    return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "nothing is named '%s'; see --list", work->name);
}

static enum teselo_status parse(struct work *work, int argc, char **argv,
                                struct teselo_error *error)
{
    static const struct command command = { .name = "measure", .id = COMMAND_BENCH };

    TRY(options_parse(&work->options, &command, argc, argv, error));
    work->name = work->options.scene ? work->options.scene : "";
    /* Unlike `teselo bench`, this takes them beside a FILE. */
    work->options.scene = nullptr;
    if (work->options.file)
        work->options.seed = 0;
    return settings_complete(&work->options, error);
}

int main(int argc, char **argv)
{
    struct work work = {};
    struct teselo_error error;

    if (parse(&work, argc, argv, &error))
        return report_failure(&error);
    work.result = json_object();

    const int status =
        measure(&work, &error) ? report_failure(&error) : print_json(json_incref(work.result));

    json_decref(work.result);
    batch_close(&work.batch);
    stage_close(&work.stage);
    target_close(&work.target);
    plan_release(&work.plan);
    return status;
}
