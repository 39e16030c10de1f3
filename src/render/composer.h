/* Composes the rows of a job's canvas, a strip at a time, within the cache. */
#ifndef TSL_RENDER_COMPOSER_H
#define TSL_RENDER_COMPOSER_H

#include "render/bins.h"
#include "render/lines.h"
#include "render/scout.h"
#include "render/slab.h"

constexpr int TSL_STRIP_SHIFT = 4;
constexpr int TSL_STRIP_ROWS = 1 << TSL_STRIP_SHIFT;

/* A zeroed composer is ready to begin. */
struct tsl_composer {
    const struct tsl_job *job;
    struct tsl_slab slab;
    struct tsl_scout scout;
    struct tsl_bins bins;
    struct tsl_lines lines;
    struct tsl_strip strip;
    int32_t bottom;
};

/* For the rows from top up to bottom. False if memory ran out. */
bool tsl_composer_begin(struct tsl_composer *composer, const struct tsl_job *job, int32_t top,
                        int32_t bottom);

void tsl_composer_advance(struct tsl_composer *composer, int32_t y);

/* A row from the canvas's left edge, which lasts until a later one is asked for. */
static inline const uint32_t *tsl_composer_row(struct tsl_composer *composer, int32_t y)
{
    const struct tsl_strip *const strip = &composer->strip;

    tsl_scout_fetch(&composer->scout, y + TSL_STRIP_ROWS);
    if (y >= strip->y1)
        tsl_composer_advance(composer, y);
    return strip->pixels + (size_t)(y - strip->y0) * strip->stride;
}

void tsl_composer_clear(struct tsl_composer *composer);

#endif
