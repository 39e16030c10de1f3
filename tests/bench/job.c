#include "bench/job.h"

#include <math.h>
#include <stdlib.h>

#include "base/color.h"
#include "cli/bench/common.h"

static size_t cell_count(const struct plan *plan)
{
    return area((struct teselo_size){ plan->layout.columns, plan->layout.rows });
}

enum peer_kind kind_of_colors(const uint32_t *colors, size_t count)
{
    enum peer_kind kind = PEER_OPAQUE;

    for (size_t i = 0; i < count && kind != PEER_BLENDED; i++)
        if (colors[i] < TSL_OPAQUE)
            kind = colors[i] >> 24 ? PEER_BLENDED : PEER_KEYED;
    return kind;
}

static void put_native(const struct peer_picture *picture, enum teselo_format format, size_t index,
                       uint32_t color)
{
    const size_t x = index % (size_t)picture->width, y = index / (size_t)picture->width;
    void *row = (char *)picture->native + y * (size_t)picture->native_pitch;

    if (format == TESELO_FORMAT_RGB565)
        ((uint16_t *)row)[x] = (uint16_t)(color >> 24 ? tsl_color_to_565(color) : PEER_KEY(format));
    else
        ((uint32_t *)row)[x] = color >> 24 ? color & ~TSL_OPAQUE : PEER_KEY(format);
}

static bool convert(struct peer_picture *to, const struct picture *from, double opacity,
                    enum teselo_format format)
{
    const size_t count = area(from->size);
    const size_t pitch = ((size_t)from->size.width * teselo_format_bytes(format) + 3) / 4 * 4;

    *to = (struct peer_picture){
        .width = from->size.width,
        .height = from->size.height,
        .straight = calloc(count, sizeof(uint32_t)),
        .premultiplied = calloc(count, sizeof(uint32_t)),
        .native = calloc((size_t)from->size.height, pitch),
        .native_pitch = (int)pitch,
    };
    if (!to->straight || !to->premultiplied || !to->native)
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t alpha = (uint32_t)lround((from->colors[i] >> 24) * opacity);

        to->straight[i] = alpha << 24 | (from->colors[i] & ~TSL_OPAQUE);
        to->premultiplied[i] = tsl_color_premultiply(to->straight[i]);
        put_native(to, format, i, to->straight[i]);
    }
    to->kind = kind_of_colors(to->straight, count);
    return true;
}

/* No picture of a plan is shown at two opacities. */
static bool convert_once(struct peer_job *job, const struct plan *plan, uint32_t first,
                         double opacity)
{
    for (uint32_t i = first; i < first + greater(plan->pictures[first].frames, 1); i++)
        if (!job->pictures[i].width &&
            !convert(&job->pictures[i], &plan->pictures[i], opacity, job->target.format))
            return false;
    return true;
}

bool job_make(struct peer_job *job, const struct plan *plan, const struct teselo_surface *target)
{
    *job = (struct peer_job){ .target = *target };
    job->pictures = calloc(plan->picture_count, sizeof(*job->pictures));
    if (!job->pictures)
        return false;
    job->picture_count = plan->picture_count;
    for (const struct plan_layer *layer = plan->layers; layer < plan->layers + plan->layer_count;
         layer++)
        for (size_t i = 0; i < cell_count(plan); i++)
            if (layer->cells[i] && !convert_once(job, plan, layer->cells[i] - 1, layer->opacity))
                return false;
    for (uint32_t i = 0; i < plan->picture_count; i++)
        if (!convert_once(job, plan, i, 1))
            return false;
    return true;
}

void job_release(struct peer_job *job)
{
    for (size_t i = 0; i < job->picture_count; i++) {
        free(job->pictures[i].straight);
        free(job->pictures[i].premultiplied);
        free(job->pictures[i].native);
    }
    free(job->pictures);
    *job = (struct peer_job){};
}

bool job_has_kind(const struct peer_job *job, enum peer_kind kind)
{
    for (size_t i = 0; i < job->picture_count; i++)
        if (job->pictures[i].kind == kind)
            return true;
    return false;
}

static bool layer_blends(const struct peer_job *job, const struct plan *plan, const uint32_t *cells)
{
    for (size_t i = 0; i < cell_count(plan); i++)
        if (cells[i] && job->pictures[cells[i] - 1].kind == PEER_BLENDED)
            return true;
    return false;
}

unsigned job_blends(const struct peer_job *job, const struct plan *plan)
{
    unsigned blends = 0;

    if (!plan->layer_count)
        return job_has_kind(job, PEER_BLENDED);
    for (size_t i = 0; i < plan->layer_count; i++)
        blends += layer_blends(job, plan, plan->layers[i].cells);
    return blends;
}
