/* Blend modes other than the normal one, by the formulas of W3C Compositing. */
#ifndef TSL_BLIT_MODES_H
#define TSL_BLIT_MODES_H

#include <teselo/base.h>

/* The target must be opaque, and stays so. */
void tsl_blend_row(enum teselo_blend mode, uint32_t *target, const uint32_t *source, size_t count);

#endif
