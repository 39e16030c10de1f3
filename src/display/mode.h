/* Choosing among a connector's modes. */
#ifndef TSL_DISPLAY_MODE_H
#define TSL_DISPLAY_MODE_H

#include <teselo/display.h>
#include <xf86drmMode.h>

struct teselo_mode tsl_mode_describe(const drmModeModeInfo *mode);

/* Whether two modes have the same timings. */
bool tsl_mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b);

/*
 * The best mode that has the size and the refresh rate in `wish`, where those are not 0, or NULL.
 * Progressive beats interlaced; then come `keep`, which may be NULL, the one on the kernel's
 * command line, the screen's own, the largest and the fastest.
 */
const drmModeModeInfo *tsl_mode_choose(const drmModeConnector *connector, struct teselo_mode wish,
                                       const drmModeModeInfo *keep);

#endif
