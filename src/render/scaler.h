/* Scales the canvas's rows to the surface's: by repeating pixels, or else by mixing them. */
#ifndef TSL_RENDER_SCALER_H
#define TSL_RENDER_SCALER_H

#include "render/composer.h"

/* A zeroed scaler is ready to begin. */
struct tsl_scaler {
    struct tsl_composer composer;
    struct tsl_lines lines;
    int32_t rows[2]; /* of the canvas, that the first two lines hold at the surface's width */
};

/* For the surface's rows from top up to bottom. False if memory ran out. */
bool tsl_scaler_begin(struct tsl_scaler *scaler, const struct tsl_job *job, int32_t top,
                      int32_t bottom);

/* A row from the left of the job's box, which lasts until the next is asked for. */
const uint32_t *tsl_scaler_row(struct tsl_scaler *scaler, int32_t y);

void tsl_scaler_clear(struct tsl_scaler *scaler);

#endif
