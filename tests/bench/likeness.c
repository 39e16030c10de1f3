#include "bench/likeness.h"

#include <stdlib.h>

#include "cli/bench/common.h"
#include "cli/bench/target.h"

static const uint32_t channels[][3] = {
    [TESELO_FORMAT_XRGB8888] = { 0xff0000, 0xff00, 0xff },
    [TESELO_FORMAT_RGB565] = { 0xf800, 0x07e0, 0x001f },
};

static bool square_differs(const struct teselo_surface *a, const struct teselo_surface *b,
                           struct likeness likeness, int32_t left, int32_t top)
{
    const uint32_t *masks = channels[a->format];
    int64_t sums[COUNT(channels[0])] = {};

    for (int32_t y = top; y < lesser(top + likeness.side, a->height); y++) {
        for (int32_t x = left; x < lesser(left + likeness.side, a->width); x++) {
            const uint32_t one = surface_pixel(a, x, y), other = surface_pixel(b, x, y);

            for (size_t i = 0; i < COUNT(sums); i++)
                sums[i] += (int64_t)(one & masks[i]) - (other & masks[i]);
        }
    }
    for (size_t i = 0; i < COUNT(sums); i++) {
        const int64_t step = masks[i] & -masks[i];

        if (llabs(sums[i]) > step * likeness.steps * likeness.side * likeness.side)
            return true;
    }
    return false;
}

bool find_difference(const struct teselo_surface *a, const struct teselo_surface *b,
                     struct likeness likeness, int32_t *x, int32_t *y)
{
    for (*y = 0; *y < a->height; *y += likeness.side)
        for (*x = 0; *x < a->width; *x += likeness.side)
            if (square_differs(a, b, likeness, *x, *y))
                return true;
    return false;
}
