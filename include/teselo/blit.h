/* The CPU tier, and filling a surface. */
#ifndef TESELO_BLIT_H
#define TESELO_BLIT_H

#include <teselo/base.h>

TESELO_BEGIN_DECLS

/**
 * The kernels that new tilesets and renderers use: "scalar", "sse2", "avx2", "avx512" or "neon".
 * It is the best that the CPU has, or less if the environment variable TESELO_CPU names a lower
 * one.
 */
const char *teselo_cpu_tier(void);

/** Sets every pixel of a surface to a colour, with the stores that its `cached` flag asks for. */
enum teselo_status teselo_surface_fill(const struct teselo_surface *surface, uint32_t color,
                                       struct teselo_error *error);

TESELO_END_DECLS

#endif
