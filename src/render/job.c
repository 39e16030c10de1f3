#include "render/job.h"

#include <stdlib.h>

/* Beyond this many animated figures, it is quicker to take all of the box for animated. */
constexpr int MAX_ANIMATED = 64;
constexpr int BLEND_COST = 2;
constexpr int MODE_COST = 32;
constexpr int SCALE_COST = 2;

static void note_animations(struct tsl_job *job)
{
    struct tsl_stack *const stack = job->stack;
    size_t count = 0;

    TSL_EACH (stamp, &job->stamps.list) {
        if (!stamp->lasts)
            continue;

        const uint64_t expires = tsl_stamp_expiry(stamp, stack->time);
        const struct tsl_box reach = tsl_box_grow(tsl_stamp_box(stamp), stamp->slack, stamp->slack);

        stack->expires = expires < stack->expires ? expires : stack->expires;
        if (++count <= MAX_ANIMATED)
            tsl_region_add(&stack->animated, tsl_stack_to_surface(stack, reach));
    }
    if (count > MAX_ANIMATED)
        tsl_region_add(&stack->animated, job->box);
}

static enum teselo_status cut_stamps(const struct tsl_job *job, const struct tsl_cut *cut,
                                     size_t first, size_t end, tsl_figures *out,
                                     struct teselo_error *error)
{
    for (size_t i = first; i < end; i++)
        TSL_TRY(tsl_pieces_cut(job->stack->merger.pieces, cut, &cut->stamps->list.items[i], out,
                               error));
    return TESELO_OK;
}

static enum teselo_status cut_pass(struct tsl_job *job, const struct tsl_pass *pass,
                                   struct teselo_error *error)
{
    const struct tsl_lens *const lens = &job->stack->lens;
    const struct tsl_cut cut = {
        .stamps = &job->stamps,
        .flips = lens->flips,
        .level = lens->level,
        .offset = tsl_point_flip(lens->remainder, lens->flips),
        .clip = job->canvas,
        .lasting = true,
    };

    tsl_stamps_reset(&job->stamps);
    if (!tsl_pass_stamp(&job->stack->view->list, pass, tsl_lens_canvas_to_view(lens, job->canvas),
                        &job->stamps))
        return tsl_fail_memory(error);
    note_animations(job);
    return cut_stamps(job, &cut, 0, job->stamps.list.count, &job->figures, error);
}

static enum teselo_status cut_overlay(struct tsl_job *job, size_t first, size_t end,
                                      struct teselo_error *error)
{
    const struct tsl_lens *const lens = &job->stack->lens;
    const bool on_canvas = lens->times == 1;
    const struct teselo_point start = on_canvas ? lens->start : (struct teselo_point){ 0, 0 };
    const struct tsl_cut cut = {
        .stamps = &job->stack->overlay.stamps,
        .flips = lens->flips,
        .offset = { start.x - lens->corner.x, start.y - lens->corner.y },
        .clip = on_canvas ? job->canvas : job->box,
        .lasting = true,
    };

    return cut_stamps(job, &cut, first, end, on_canvas ? &job->figures : &job->late, error);
}

static int64_t work_of(const tsl_figures *figures)
{
    int64_t work = 0;

    TSL_EACH (figure, figures)
        work += (int64_t)(figure->x1 - figure->x0) * (figure->y1 - figure->y0) *
                (figure->blend                                     ? MODE_COST
                 : figure->picture->class == TSL_CLASS_TRANSLUCENT ? BLEND_COST
                                                                   : 1);
    return work;
}

enum teselo_status tsl_job_prepare(struct tsl_job *job, struct tsl_box box,
                                   struct teselo_error *error)
{
    struct tsl_stack *const stack = job->stack;
    const int64_t area = (box.x1 - box.x0) * (box.y1 - box.y0);
    size_t stamps_done = 0;

    job->box = box;
    job->canvas = tsl_lens_surface_to_canvas(&stack->lens, box);
    job->figures.count = job->late.count = 0;
    job->work = stack->lens.times ? 0 : SCALE_COST * area;
    tsl_pieces_trim(stack->merger.pieces);
    TSL_EACH (sheet, &stack->sheets) {
        if (sheet->pass.on_screen)
            TSL_TRY(cut_overlay(job, stamps_done, sheet->stamps_end, error));
        else if (!sheet->plane)
            TSL_TRY(cut_pass(job, &sheet->pass, error));
        else if (sheet != stack->sheets.items)
            job->work += area / 2;
        stamps_done = sheet->stamps_end;
        sheet->figures_end = job->figures.count;
    }
    job->work += work_of(&job->figures) + work_of(&job->late);
    return TESELO_OK;
}

void tsl_job_clear(struct tsl_job *job)
{
    free(job->figures.items);
    free(job->late.items);
    tsl_stamps_clear(&job->stamps);
}
