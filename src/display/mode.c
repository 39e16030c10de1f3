#include "display/mode.h"

#include <math.h>
#include <string.h>

#include "base/array.h"

struct teselo_mode tsl_mode_describe(const drmModeModeInfo *mode)
{
    const double pixels = (double)mode->htotal * mode->vtotal;
    const int fields = mode->flags & DRM_MODE_FLAG_INTERLACE ? 2 : 1;
    const double refresh = pixels > 0 ? mode->clock * 1000.0 * fields / pixels : 0;

    /* Panels on SPI have no timings, and give a clock of 1 kHz. */
    return (struct teselo_mode){ { mode->hdisplay, mode->vdisplay }, refresh >= 10 ? refresh : 0 };
}

bool tsl_mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return memcmp(a, b, offsetof(drmModeModeInfo, vrefresh)) == 0 && a->flags == b->flags;
}

static double refresh_error(struct teselo_mode mode, struct teselo_mode wish)
{
    return wish.refresh > 0 ? fabs(mode.refresh - wish.refresh) : 0;
}

static bool fits(struct teselo_mode mode, struct teselo_mode wish)
{
    return (!wish.size.width ||
            (mode.size.width == wish.size.width && mode.size.height == wish.size.height)) &&
           refresh_error(mode, wish) <= 0.5;
}

/* The most important comes first, and more is better. */
struct merits {
    double values[7];
};

static struct merits judge(const drmModeModeInfo *info, struct teselo_mode wish,
                           const drmModeModeInfo *keep)
{
    const struct teselo_mode mode = tsl_mode_describe(info);

    return (struct merits){ {
        !(info->flags & DRM_MODE_FLAG_INTERLACE),
        -refresh_error(mode, wish),
        keep && tsl_mode_equal(info, keep),
        info->type & DRM_MODE_TYPE_USERDEF,
        info->type & DRM_MODE_TYPE_PREFERRED,
        (double)mode.size.width * mode.size.height,
        mode.refresh,
    } };
}

static bool better(struct merits a, struct merits b)
{
    for (size_t i = 0; i < TSL_COUNT(a.values); i++)
        if (a.values[i] != b.values[i])
            return a.values[i] > b.values[i];
    return false;
}

const drmModeModeInfo *tsl_mode_choose(const drmModeConnector *connector, struct teselo_mode wish,
                                       const drmModeModeInfo *keep)
{
    const drmModeModeInfo *best = nullptr;

    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];

        if (fits(tsl_mode_describe(mode), wish) &&
            (!best || better(judge(mode, wish, keep), judge(best, wish, keep))))
            best = mode;
    }
    return best;
}
