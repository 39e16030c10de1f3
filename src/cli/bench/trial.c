#include "cli/bench/trial.h"

#include "cli/bench/common.h"
#include "cli/bench/settings.h"
#include "cli/bench/stage.h"
#include "cli/output.h"

/* Without --frames a run ends at whichever comes first, so that a slow board is not kept long. */
struct budget {
    unsigned frames;
    double ms;
};

static const struct budget file_budget = { 500, 5000 };
static const struct budget scene_budget = { 300, 800 };
static const struct budget kernel_budget = { 100, 80 };

constexpr int MIN_FRAMES = 4;

static bool goes_on(const struct options *options, struct budget budget, unsigned frame,
                    double start)
{
    if (options->frames)
        return frame < options->frames;
    return frame < MIN_FRAMES || (frame < budget.frames && clock_ms() - start < budget.ms);
}

/* The first frame fills the caches, so it is kept apart unless it is the only one. */
static enum teselo_status record(struct result *result, const struct options *options,
                                 unsigned frame, struct frame_cost cost,
                                 const struct teselo_surface *surface, struct teselo_error *error)
{
    if (frame == 0) {
        result->checksum = surface_checksum(surface);
        TRY(samples_add(&result->first_frame, cost.draw, error));
        if (options->frames != 1)
            return TESELO_OK;
    }
    TRY(samples_add(&result->present, cost.present, error));
    TRY(samples_add(&result->flip, cost.flip, error));
    return samples_add(&result->draw, cost.draw, error);
}

static enum teselo_status run_stage(struct result *result, struct stage *stage,
                                    struct target *target, const struct options *options,
                                    struct teselo_error *error)
{
    const struct budget budget = stage->plan ? scene_budget : file_budget;
    const double start = clock_ms();
    struct progress progress = progress_start();
    enum teselo_status status = TESELO_OK;

    for (unsigned frame = 0; !status && goes_on(options, budget, frame, start); frame++) {
        struct frame_cost cost;

        progress_show(&progress, stage->plan ? result->name : "drawing", frame,
                      options->frames ? options->frames : budget.frames);
        status = stage_draw(stage, target, frame, &cost, error);
        if (!status)
            status = record(result, options, frame, cost, &target->surface, error);
    }
    progress_clear(&progress);
    return status;
}

static enum teselo_status load_and_run(struct result *result, struct stage *stage,
                                       const struct plan *plan, struct target *target,
                                       const struct options *options, struct teselo_error *error)
{
    const double start = clock_ms();

    TRY(plan ? stage_open_plan(stage, plan, options, error)
             : stage_open_file(stage, options, error));
    TRY(samples_add(&result->load, clock_ms() - start, error));
    TRY(target_limit(target, &result->limit_ms, error));
    result->pixels = area(options->size);
    return run_stage(result, stage, target, options, error);
}

enum teselo_status trial_scene(struct result *result, const struct recipe *recipe,
                               struct target *target, const struct options *options,
                               struct teselo_error *error)
{
    struct plan plan = {};
    struct stage stage = {};
    enum teselo_status status = recipe ? settings_plan(options, recipe, &plan, error) : TESELO_OK;

    if (!status)
        status = load_and_run(result, &stage, recipe ? &plan : nullptr, target, options, error);
    stage_close(&stage);
    plan_release(&plan);
    return status;
}

static enum teselo_status run_batch(struct result *result, const struct batch *batch,
                                    const struct options *options, struct teselo_error *error)
{
    const double start = clock_ms();

    result->limit_ms = batch->limit_ms;
    result->pixels = batch->pixels;
    result->blits = batch->count;
    for (unsigned frame = 0; goes_on(options, kernel_budget, frame, start); frame++) {
        struct frame_cost cost = {};

        TRY(batch_draw(batch, batch->blits, batch->count, &cost.draw, error));
        TRY(record(result, options, frame, cost, &batch->target.surface, error));
    }
    return TESELO_OK;
}

enum teselo_status trial_kernel(struct result *result, const struct kernel *kernel,
                                const struct options *options, struct teselo_error *error)
{
    struct batch batch;
    enum teselo_status status = batch_open(&batch, kernel, options, error);

    if (!status)
        status = run_batch(result, &batch, options, error);
    batch_close(&batch);
    return status;
}

void result_release(struct result *result)
{
    samples_release(&result->load);
    samples_release(&result->first_frame);
    samples_release(&result->draw);
    samples_release(&result->present);
    samples_release(&result->flip);
}
