#include <string.h>
#include <teselo/blit.h>

#include "base/color.h"
#include "base/surface.h"
#include "blit/kernels.h"

constexpr int STEP = 2048;

enum teselo_status teselo_surface_fill(const struct teselo_surface *surface, uint32_t color,
                                       struct teselo_error *error)
{
    TSL_TRY(tsl_surface_check(surface, error));

    const struct tsl_kernels *const kernels = tsl_kernels_best();
    const size_t row_bytes = (size_t)surface->width * tsl_format_bytes(surface->format);
    const uint32_t pattern = surface->format == TESELO_FORMAT_RGB565
                                 ? tsl_color_to_565(color) * UINT32_C(0x10001)
                                 : color | TSL_OPAQUE;
    alignas(TSL_CACHE_LINE) uint32_t line[STEP];

    kernels->fill(line, pattern, STEP);
    for (int32_t y = 0; y < surface->height; y++) {
        uint8_t *const row = tsl_surface_at(surface, 0, y);

        for (size_t done = 0; done < row_bytes; done += sizeof(line)) {
            const size_t bytes = row_bytes - done < sizeof(line) ? row_bytes - done : sizeof(line);

            if (!surface->cached)
                kernels->stream(row + done, line, bytes);
            else if (bytes % sizeof(pattern))
                memcpy(row + done, line, bytes);
            else
                kernels->fill(row + done, pattern, bytes / sizeof(pattern));
        }
    }
    kernels->fence();
    return TESELO_OK;
}
