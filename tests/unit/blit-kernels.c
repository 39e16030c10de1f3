/* How each kernel is called, and what it must do. */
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

static void call_tint(const struct tsl_kernels *tier, const struct job *job)
{
    tier->tint((void *)job->target, job->color, job->width);
}

static void plain_paint(const struct job *job, size_t x, size_t y)
{
    put(job, x, y, plain_over(job->source[y * job->stride + x], get(job, x, y)));
}

static void plain_spans(const struct job *job, size_t x, size_t y)
{
    if (job->left + x >= job->spans[y].start && job->left + x < job->spans[y].end)
        plain_paint(job, x, y);
}

static void plain_fill(const struct job *job, size_t x, size_t y)
{
    put(job, x, y, job->color);
}

static void plain_byte(const struct job *job, size_t x, size_t y)
{
    (void)y;
    job->target[x] = ((const uint8_t *)job->source)[x];
}

static void plain_pack(const struct job *job, size_t x, size_t y)
{
    const uint16_t pixel = (uint16_t)plain_stored(job->source[x], TESELO_FORMAT_RGB565);

    (void)y;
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

const struct kernel kernels[] = {
    { "copy", call_paint, plain_paint, 4, TSL_CLASS_OPAQUE, true, false },
    { "key", call_paint, plain_paint, 4, TSL_CLASS_KEYED, true, false },
    { "blend", call_paint, plain_paint, 4, TSL_CLASS_TRANSLUCENT, true, false },
    { "copy_spans", call_spans, plain_spans, 4, TSL_CLASS_OPAQUE, true, false },
    { "key_spans", call_spans, plain_spans, 4, TSL_CLASS_KEYED, true, false },
    { "blend_spans", call_spans, plain_spans, 4, TSL_CLASS_TRANSLUCENT, true, false },
    { "copy_cells", call_cells, plain_paint, 4, TSL_CLASS_OPAQUE, true, false },
    { "key_cells", call_cells, plain_paint, 4, TSL_CLASS_KEYED, true, false },
    { "blend_cells", call_cells, plain_paint, 4, TSL_CLASS_TRANSLUCENT, true, false },
    { "fill", call_fill, plain_fill, 4, TSL_CLASS_OPAQUE, false, false },
    { "stream", call_stream, plain_paint, 4, TSL_CLASS_OPAQUE, false, false },
    { "stream_bytes", call_stream_bytes, plain_byte, 1, TSL_CLASS_OPAQUE, false, false },
    { "pack_565", call_pack, plain_pack, 2, TSL_CLASS_TRANSLUCENT, false, false },
    { "repeat", call_repeat, plain_repeat, 0, TSL_CLASS_TRANSLUCENT, false, true },
    { "tint", call_tint, plain_tint_pixel, 4, TSL_CLASS_OPAQUE, false, true },
};

const size_t kernel_count = TSL_COUNT(kernels);
