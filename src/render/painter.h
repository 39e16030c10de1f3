/* Writes a band of a job's rows to the surface: each pixel once, and in order. */
#ifndef TSL_RENDER_PAINTER_H
#define TSL_RENDER_PAINTER_H

#include "render/scaler.h"

/* One thread's working memory. A zeroed painter is ready. */
struct tsl_painter {
    struct tsl_scaler scaler;
    struct tsl_bins late;
    struct tsl_lines lines;
};

/* False if memory ran out. */
bool tsl_painter_paint(struct tsl_painter *painter, const struct tsl_job *job, int32_t top,
                       int32_t bottom);

void tsl_painter_clear(struct tsl_painter *painter);

#endif
