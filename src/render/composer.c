#include "render/composer.h"

bool tsl_composer_begin(struct tsl_composer *composer, const struct tsl_job *job, int32_t top,
                        int32_t bottom)
{
    const struct tsl_plane *const ground = job->stack->sheets.items->plane;
    /* Strips and cache lines both start where the lowest plane's blocks do. */
    const int64_t indent = tsl_floor_mod(job->canvas.x0 + ground->shift.x, ground->width);
    const int64_t rise = tsl_floor_mod(top + ground->shift.y, TSL_STRIP_ROWS);

    if (!tsl_slab_begin(&composer->slab, job) ||
        !tsl_scout_begin(&composer->scout, ground, job->canvas) ||
        !tsl_bins_fill(&composer->bins, &job->figures, (int32_t)(top - rise), bottom,
                       TSL_STRIP_SHIFT) ||
        !tsl_lines_reserve(&composer->lines, (size_t)(job->canvas.x1 - job->canvas.x0),
                           TSL_STRIP_ROWS))
        return false;
    composer->job = job;
    composer->bottom = bottom;
    composer->strip = (struct tsl_strip){
        .pixels = tsl_lines_at(&composer->lines, 0) + indent % TSL_LINE_PIXELS,
        .stride = composer->lines.stride,
        .x = (int32_t)job->canvas.x0,
        .y1 = INT32_MIN,
    };
    return true;
}

void tsl_composer_advance(struct tsl_composer *composer, int32_t y)
{
    const struct tsl_job *const job = composer->job;
    const struct tsl_kernels *const kernels = job->kernels;
    const struct tsl_shelf *shelf = composer->slab.shelves;
    struct tsl_bin bin = tsl_bins_at(&composer->bins, y);
    struct tsl_strip strip = composer->strip;

    if (y >= composer->slab.y1)
        tsl_slab_advance(&composer->slab, y);
    /* Without figures a single row is best: memory takes it while the next is composed. */
    strip.y0 = y;
    strip.y1 = bin.next == bin.end
                   ? y + 1
                   : (int32_t)tsl_min(tsl_min(tsl_bins_end(&composer->bins, y), composer->slab.y1),
                                      composer->bottom);
    TSL_EACH (sheet, &job->stack->sheets) {
        if (sheet->plane) {
            for (int32_t row = y; row < strip.y1; row++)
                tsl_shelf_paint(kernels, shelf, strip.pixels + (size_t)(row - y) * strip.stride,
                                row);
            shelf++;
        }
        for (; bin.next != bin.end && *bin.next < sheet->figures_end; bin.next++)
            tsl_figure_paint(kernels, &job->figures.items[*bin.next], &strip);
    }
    composer->strip = strip;
}

void tsl_composer_clear(struct tsl_composer *composer)
{
    tsl_slab_clear(&composer->slab);
    free(composer->scout.blocks.items);
    tsl_bins_clear(&composer->bins);
    free(composer->lines.memory);
}
