/* teselo bench: times FILE, or the built-in scenes and kernels. */
#include <stdio.h>
#include <teselo/image.h>

#include "cli/bench/common.h"
#include "cli/bench/report.h"
#include "cli/bench/settings.h"
#include "cli/commands.h"
#include "cli/output.h"

/* Something to time: a kernel, or else a built-in scene, or else FILE. */
struct subject {
    const char *name, *summary;
    const struct recipe *recipe;
    const struct kernel *kernel;
};

struct run {
    struct options options;
    struct target target;
    struct report report;
    struct progress progress;
    size_t scenes, kernels, done;
    json_t *list;
};

typedef enum teselo_status visitor(struct run *run, struct subject subject,
                                   struct teselo_error *error);

static enum teselo_status visit_selected(struct run *run, visitor *visit,
                                         struct teselo_error *error)
{
    const struct recipe *recipe;
    struct kernel kernel;

    if (run->options.file)
        return visit(run, (struct subject){ .name = run->options.file }, error);
    for (size_t i = 0; (recipe = recipe_at(i)); i++)
        if (settings_select(&run->options, recipe->name))
            TRY(visit(run, (struct subject){ recipe->name, recipe->summary, recipe, nullptr },
                      error));
    for (size_t i = 0; kernel_at(i, &kernel); i++)
        if (settings_select(&run->options, kernel.name))
            TRY(visit(run, (struct subject){ kernel.name, kernel.summary, nullptr, &kernel },
                      error));
    return TESELO_OK;
}

static enum teselo_status count(struct run *run, struct subject subject, struct teselo_error *)
{
    if (subject.kernel)
        run->kernels++;
    else
        run->scenes++;
    return TESELO_OK;
}

static enum teselo_status check_selection(struct run *run, struct teselo_error *error)
{
    TRY(visit_selected(run, count, error));
    if (!run->scenes && !run->kernels)
        return teselo_error_set(error, TESELO_ERROR_ARGUMENT,
                                "no scene matches '%s'; --list names them", run->options.scene);
    if (run->options.output && run->scenes != 1)
        return teselo_error_set(error, TESELO_ERROR_ARGUMENT,
                                "-o needs a FILE, or a --scene that chooses one scene");
    return TESELO_OK;
}

static enum teselo_status name(struct run *run, struct subject subject, struct teselo_error *error)
{
    if (!run->options.json)
        printf("%-26s%s\n", subject.name, subject.summary);
    else if (json_array_append_new(
                 run->list, json_pack("{ss ss}", "name", subject.name, "summary", subject.summary)))
        return out_of_memory(error);
    return TESELO_OK;
}

static int list(struct run *run)
{
    struct teselo_error error;

    run->list = json_array();
    if (visit_selected(run, name, &error))
        return report_failure(&error);
    return run->options.json ? print_json(json_pack("{sO}", "scenes", run->list)) : EXIT_SUCCESS;
}

static enum teselo_status measure(struct run *run, struct subject subject,
                                  struct teselo_error *error)
{
    const struct options *options = &run->options;
    struct result result = { .name = subject.name };
    enum teselo_status status = TESELO_OK;

    /* A scene's trial shows its own progress. */
    if (subject.kernel)
        progress_show(&run->progress, "blits", run->done++, run->kernels);
    for (unsigned i = 0; !status && i < options->repeat; i++)
        status = subject.kernel
                     ? trial_kernel(&result, subject.kernel, options, error)
                     : trial_scene(&result, subject.recipe, &run->target, options, error);
    progress_clear(&run->progress);
    if (!status && options->output && !subject.kernel)
        status = teselo_surface_save_png(&run->target.surface, options->output, error);
    if (!status)
        status = report_add(&run->report, &result, error);
    result_release(&result);
    return status;
}

static int measure_all(struct run *run)
{
    const struct teselo_surface *surface = &run->target.surface;
    struct teselo_error error;

    if (target_open(&run->target, &run->options, &error))
        return report_failure(&error);
    run->options.size =
        turned((struct teselo_size){ surface->width, surface->height }, run->options.rotation);
    run->report = (struct report){ .options = &run->options, .target = &run->target };
    run->progress = progress_start();
    if (visit_selected(run, measure, &error))
        return report_failure(&error);
    return report_finish(&run->report);
}

int run_bench(const struct options *options)
{
    struct run run = { .options = *options };
    struct teselo_error error;

    if (settings_complete(&run.options, &error) || check_selection(&run, &error))
        return report_usage("bench", &error);

    const int status = options->list ? list(&run) : measure_all(&run);

    json_decref(run.list);
    report_release(&run.report);
    target_close(&run.target);
    return status;
}
