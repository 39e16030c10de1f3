/* How each kernel is called, and what it must do. */
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "support/plain.h"
#include "unit/blit.h"

static uint32_t get(const struct job *job, size_t x, size_t y)
{
    uint32_t pixel;

    memcpy(&pixel, job->target + y * job->pitch + x * sizeof(pixel), sizeof(pixel));
    return pixel;
}

static void put(const struct job *job, size_t x, size_t y, uint32_t pixel)
{
    memcpy(job->target + y * job->pitch + x * sizeof(pixel), &pixel, sizeof(pixel));
}

void job_list_cells(struct job *job)
{
    for (size_t y = 0; y < job->height; y++)
        job->cells[y] = (struct tsl_cell){ job->source + y * job->stride - job->left,
                                           (ptrdiff_t)(y * job->pitch / sizeof(uint32_t)) };
}

static void call_paint(const struct tsl_kernels *tier, const struct job *job)
{
    tier->paint[job->class](job->target, job->pitch, job->source, job->stride, job->width,
                            job->height);
}

static void call_565(const struct tsl_kernels *tier, const struct job *job)
{
    tier->paint_565[job->class](job->target, job->pitch, job->source, job->stride, job->width,
                                job->height);
}

static void call_spans(const struct tsl_kernels *tier, const struct job *job)
{
    tier->paint_spans[job->class](job->target, job->pitch, job->source, job->stride, job->width,
                                  job->height, job->spans, job->left);
}

static void call_cells(const struct tsl_kernels *tier, const struct job *job)
{
    tier->paint_cells[job->class](job->target, job->cells, job->height, job->left, job->width);
}

static void call_fill(const struct tsl_kernels *tier, const struct job *job)
{
    tier->fill(job->target, job->color, job->width);
}

static void call_stream(const struct tsl_kernels *tier, const struct job *job)
{
    tier->stream(job->target, job->source, job->width * sizeof(*job->source));
    tier->fence();
}

static void call_stream_bytes(const struct tsl_kernels *tier, const struct job *job)
{
    tier->stream(job->target, job->source, job->width);
    tier->fence();
}

static void call_pack(const struct tsl_kernels *tier, const struct job *job)
{
    tier->pack_565(job->target, job->source, job->width);
}

static void call_repeat(const struct tsl_kernels *tier, const struct job *job)
{
    tier->repeat((void *)job->target, job->source, job->width, job->times);
}

static void call_halve(const struct tsl_kernels *tier, const struct job *job)
{
    tier->halve((void *)job->target, job->source, job->source + 2 * job->width, job->width);
}

static void call_stretch(const struct tsl_kernels *tier, const struct job *job)
{
    tier->stretch((void *)job->target, job->source, job->samples, job->width);
}

static void call_mix(const struct tsl_kernels *tier, const struct job *job)
{
    tier->mix((void *)job->target, job->source, job->source + job->width, job->weight, job->width);
}

static void call_tint(const struct tsl_kernels *tier, const struct job *job)
{
    tier->tint((void *)job->target, job->color, job->width);
}

static void plain_paint(const struct job *job, size_t x, size_t y)
{
    put(job, x, y, plain_over(job->source[y * job->stride + x], get(job, x, y)));
}

static void plain_565(const struct job *job, size_t x, size_t y)
{
    uint16_t pixel;
    uint8_t *const place = job->target + y * job->pitch + x * sizeof(pixel);

    memcpy(&pixel, place, sizeof(pixel));

    const uint32_t below = plain_color(pixel, TESELO_FORMAT_RGB565);

    pixel = (uint16_t)plain_stored(plain_over(job->source[y * job->stride + x], below),
                                   TESELO_FORMAT_RGB565);
    memcpy(place, &pixel, sizeof(pixel));
}

static void plain_spans(const struct job *job, size_t x, size_t y)
{
    if (job->left + x < job->spans[y].start || job->left + x >= job->spans[y].end)
        return;
    if (job->spans[y].solid)
        put(job, x, y, job->source[y * job->stride + x]);
    else
        plain_paint(job, x, y);
}

static void plain_fill(const struct job *job, size_t x, size_t y)
{
    put(job, x, y, job->color);
}

static void plain_byte(const struct job *job, size_t x, size_t)
{
    job->target[x] = ((const uint8_t *)job->source)[x];
}

static void plain_pack(const struct job *job, size_t x, size_t)
{
    const uint16_t pixel = (uint16_t)plain_stored(job->source[x], TESELO_FORMAT_RGB565);

    memcpy(job->target + x * sizeof(pixel), &pixel, sizeof(pixel));
}

static void plain_repeat(const struct job *job, size_t x, size_t y)
{
    for (size_t i = 0; i < job->times; i++)
        put(job, x * job->times + i, y, job->source[x]);
}

static void plain_tint_pixel(const struct job *job, size_t x, size_t y)
{
    put(job, x, y, plain_tint(get(job, x, y), job->color));
}

/* The mean of two runs of pixels, of which the second has a weight in 256ths. */
static uint32_t weighted(const uint32_t *first, const uint32_t *second, size_t each,
                         uint32_t weight)
{
    uint32_t result = 0;

    for (unsigned shift = 0; shift < 32; shift += 8) {
        double sum = 0;

        for (size_t i = 0; i < each; i++)
            sum +=
                (first[i] >> shift & 0xff) * (256 - weight) + (second[i] >> shift & 0xff) * weight;
        result |= (uint32_t)lround(sum / 256 / (double)each) << shift;
    }
    return result;
}

static void plain_halve(const struct job *job, size_t x, size_t y)
{
    put(job, x, y, weighted(job->source + 2 * x, job->source + 2 * (job->width + x), 2, 128));
}

static void plain_stretch(const struct job *job, size_t x, size_t y)
{
    const uint32_t *const left = job->source + job->samples[x] / 256;

    put(job, x, y, weighted(left, left + 1, 1, job->samples[x] % 256));
}

static void plain_mix(const struct job *job, size_t x, size_t y)
{
    put(job, x, y, weighted(job->source + x, job->source + job->width + x, 1, job->weight));
}

static size_t reach_rows(const struct job *job)
{
    return (job->height - 1) * job->stride + job->width;
}

static size_t reach_pairs(const struct job *job)
{
    return 2 * job->width;
}

static size_t reach_squares(const struct job *job)
{
    return 4 * job->width;
}

static size_t reach_samples(const struct job *job)
{
    return job->width ? job->samples[job->width - 1] / 256 + 1 + 2 * TSL_STRETCH_STEP : 0;
}

const struct kernel kernels[] = {
    { "copy", call_paint, plain_paint, reach_rows, 4, TSL_CLASS_OPAQUE, true, false, false },
    { "key", call_paint, plain_paint, reach_rows, 4, TSL_CLASS_KEYED, true, false, false },
    { "blend", call_paint, plain_paint, reach_rows, 4, TSL_CLASS_TRANSLUCENT, true, false, false },
    { "copy_565", call_565, plain_565, reach_rows, 2, TSL_CLASS_OPAQUE, true, false, false },
    { "key_565", call_565, plain_565, reach_rows, 2, TSL_CLASS_KEYED, true, false, false },
    { "blend_565", call_565, plain_565, reach_rows, 2, TSL_CLASS_TRANSLUCENT, true, false, false },
    { "copy_spans", call_spans, plain_spans, reach_rows, 4, TSL_CLASS_OPAQUE, true, false, false },
    { "key_spans", call_spans, plain_spans, reach_rows, 4, TSL_CLASS_KEYED, true, false, false },
    { "blend_spans", call_spans, plain_spans, reach_rows, 4, TSL_CLASS_TRANSLUCENT, true, false,
      false },
    { "copy_cells", call_cells, plain_paint, reach_rows, 4, TSL_CLASS_OPAQUE, true, false, false },
    { "key_cells", call_cells, plain_paint, reach_rows, 4, TSL_CLASS_KEYED, true, false, false },
    { "blend_cells", call_cells, plain_paint, reach_rows, 4, TSL_CLASS_TRANSLUCENT, true, false,
      false },
    { "fill", call_fill, plain_fill, reach_rows, 4, TSL_CLASS_OPAQUE, false, false, false },
    { "stream", call_stream, plain_paint, reach_rows, 4, TSL_CLASS_OPAQUE, false, false, false },
    { "stream_bytes", call_stream_bytes, plain_byte, reach_rows, 1, TSL_CLASS_OPAQUE, false, false,
      false },
    { "pack_565", call_pack, plain_pack, reach_rows, 2, TSL_CLASS_TRANSLUCENT, false, false,
      false },
    { "repeat", call_repeat, plain_repeat, reach_rows, 0, TSL_CLASS_TRANSLUCENT, false, true,
      false },
    { "halve", call_halve, plain_halve, reach_squares, 4, TSL_CLASS_TRANSLUCENT, false, true,
      false },
    { "stretch", call_stretch, plain_stretch, reach_samples, 4, TSL_CLASS_TRANSLUCENT, false, true,
      true },
    { "mix", call_mix, plain_mix, reach_pairs, 4, TSL_CLASS_TRANSLUCENT, false, true, true },
    { "tint", call_tint, plain_tint_pixel, reach_rows, 4, TSL_CLASS_OPAQUE, false, true, false },
};

const size_t kernel_count = TSL_COUNT(kernels);
