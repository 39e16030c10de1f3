#include "render/scaler.h"

enum line {
    LINE_EVEN,
    LINE_ODD,
    LINE_MIXED,
    LINE_SAMPLES,
    LINE_COUNT
};

static size_t width_of(struct tsl_box box)
{
    return (size_t)(box.x1 - box.x0);
}

static void place_samples(const struct tsl_scaler *scaler, const struct tsl_job *job)
{
    const struct tsl_lens *const lens = &job->stack->lens;
    uint32_t *const samples = tsl_lines_at(&scaler->lines, LINE_SAMPLES);
    const size_t count = tsl_round_up(width_of(job->box), TSL_STRETCH_STEP);

    for (size_t i = 0; i < count; i++)
        samples[i] = (uint32_t)(tsl_lens_sample(lens, lens->origin.x, job->box.x0 + (int64_t)i) -
                                job->canvas.x0 * (1 << TSL_WEIGHT_BITS));
}

bool tsl_scaler_begin(struct tsl_scaler *scaler, const struct tsl_job *job, int32_t top,
                      int32_t bottom)
{
    const struct tsl_lens *const lens = &job->stack->lens;
    const struct tsl_box canvas =
        tsl_lens_surface_to_canvas(lens, (struct tsl_box){ job->box.x0, top, job->box.x1, bottom });

    if (!tsl_composer_begin(&scaler->composer, job, (int32_t)canvas.y0, (int32_t)canvas.y1))
        return false;
    if (lens->times == 1)
        return true;
    if (!tsl_lines_reserve(&scaler->lines, width_of(job->box), LINE_COUNT))
        return false;
    scaler->rows[LINE_EVEN] = scaler->rows[LINE_ODD] = INT32_MIN;
    if (!lens->times)
        place_samples(scaler, job);
    return true;
}

static const uint32_t *repeated_row(struct tsl_scaler *scaler, int32_t row)
{
    const struct tsl_job *const job = scaler->composer.job;
    const struct tsl_lens *const lens = &job->stack->lens;
    uint32_t *const line = tsl_lines_at(&scaler->lines, LINE_EVEN);

    if (scaler->rows[LINE_EVEN] != row)
        job->kernels->repeat(line - tsl_floor_mod(job->box.x0 + lens->start.x, lens->times),
                             tsl_composer_row(&scaler->composer, row), width_of(job->canvas),
                             (size_t)lens->times);
    scaler->rows[LINE_EVEN] = row;
    return line;
}

static const uint32_t *stretched_row(struct tsl_scaler *scaler, int32_t row)
{
    const struct tsl_job *const job = scaler->composer.job;
    const enum line index = row & 1 ? LINE_ODD : LINE_EVEN;
    uint32_t *const line = tsl_lines_at(&scaler->lines, index);

    if (scaler->rows[index] != row)
        job->kernels->stretch(line, tsl_composer_row(&scaler->composer, row),
                              tsl_lines_at(&scaler->lines, LINE_SAMPLES),
                              tsl_round_up(width_of(job->box), TSL_STRETCH_STEP));
    scaler->rows[index] = row;
    return line;
}

const uint32_t *tsl_scaler_row(struct tsl_scaler *scaler, int32_t y)
{
    const struct tsl_job *const job = scaler->composer.job;
    const struct tsl_lens *const lens = &job->stack->lens;

    if (lens->times == 1)
        return tsl_composer_row(&scaler->composer, (int32_t)(y + lens->start.y));
    if (lens->times)
        return repeated_row(scaler, (int32_t)tsl_floor_div(y + lens->start.y, lens->times));

    const int64_t sample = tsl_lens_sample(lens, lens->origin.y, y);
    const uint32_t *const above = stretched_row(scaler, (int32_t)(sample >> TSL_WEIGHT_BITS));
    const uint32_t *const below = stretched_row(scaler, (int32_t)(sample >> TSL_WEIGHT_BITS) + 1);
    uint32_t *const line = tsl_lines_at(&scaler->lines, LINE_MIXED);

    job->kernels->mix(line, above, below, (uint32_t)sample & TSL_WEIGHT_MASK,
                      tsl_round_up(width_of(job->box), TSL_STRETCH_STEP));
    return line;
}

void tsl_scaler_clear(struct tsl_scaler *scaler)
{
    tsl_composer_clear(&scaler->composer);
    free(scaler->lines.memory);
}
