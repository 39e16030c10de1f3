#include "render/painter.h"

#include <string.h>

#include "base/surface.h"

enum line {
    LINE_OVERLAID,
    LINE_PACKED,
    LINE_COUNT
};

constexpr int LATE_SHIFT = 3;

static const uint32_t *overlay_row(struct tsl_painter *painter, const struct tsl_job *job,
                                   const uint32_t *row, int32_t y)
{
    struct tsl_bin bin = tsl_bins_at(&painter->late, y);

    if (bin.next == bin.end)
        return row;

    const struct tsl_strip strip = { tsl_lines_at(&painter->lines, LINE_OVERLAID), 0,
                                     (int32_t)job->box.x0, y, y + 1 };

    memcpy(strip.pixels, row, (size_t)(job->box.x1 - job->box.x0) * sizeof(*row));
    for (; bin.next != bin.end; bin.next++)
        tsl_figure_paint(job->kernels, &job->late.items[*bin.next], &strip);
    return strip.pixels;
}

static void write_row(struct tsl_painter *painter, const struct tsl_job *job, const uint32_t *row,
                      int32_t y)
{
    const struct teselo_surface *const surface = job->surface;
    const struct tsl_kernels *const kernels = job->kernels;
    const size_t width = (size_t)(job->box.x1 - job->box.x0);
    uint8_t *const target =
        tsl_surface_at(surface, job->box.x0 - job->stack->box.x0, y - job->stack->box.y0);

    if (surface->format == TESELO_FORMAT_XRGB8888) {
        if (surface->cached)
            memcpy(target, row, width * sizeof(*row));
        else
            kernels->stream(target, row, width * sizeof(*row));
    } else if (surface->cached) {
        kernels->pack_565(target, row, width);
    } else {
        uint32_t *const packed = tsl_lines_at(&painter->lines, LINE_PACKED);

        kernels->pack_565(packed, row, width);
        kernels->stream(target, packed, width * sizeof(uint16_t));
    }
}

bool tsl_painter_paint(struct tsl_painter *painter, const struct tsl_job *job, int32_t top,
                       int32_t bottom)
{
    if (!tsl_scaler_begin(&painter->scaler, job, top, bottom) ||
        !tsl_bins_fill(&painter->late, &job->late, top, bottom, LATE_SHIFT) ||
        !tsl_lines_reserve(&painter->lines, (size_t)(job->box.x1 - job->box.x0), LINE_COUNT))
        return false;
    for (int32_t y = top; y < bottom; y++)
        write_row(painter, job, overlay_row(painter, job, tsl_scaler_row(&painter->scaler, y), y),
                  y);
    job->kernels->fence();
    return true;
}

void tsl_painter_clear(struct tsl_painter *painter)
{
    tsl_scaler_clear(&painter->scaler);
    tsl_bins_clear(&painter->late);
    free(painter->lines.memory);
}
