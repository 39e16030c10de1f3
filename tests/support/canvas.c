#include "support/canvas.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/geometry.h"
#include "support/plain.h"
#include "support/support.h"

struct guarded guarded_create(size_t least_size)
{
    const size_t page = (size_t)getpagesize(), size = tsl_round_up(least_size, page);
    uint8_t *const all =
        mmap(nullptr, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (all == MAP_FAILED || mprotect(all + page, size, PROT_READ | PROT_WRITE))
        ck_abort_msg("cannot map %zu bytes", size);
    return (struct guarded){ all + page, size };
}

void guarded_destroy(struct guarded memory)
{
    const size_t page = (size_t)getpagesize();

    munmap(memory.bytes - page, memory.size + 2 * page);
}

void random_bytes(uint64_t *state, void *bytes, size_t count)
{
    for (size_t done = 0; done < count; done += sizeof(uint32_t)) {
        const uint32_t noise = random_next(state);

        if (count - done >= sizeof(noise))
            memcpy((uint8_t *)bytes + done, &noise, sizeof(noise));
        else
            memcpy((uint8_t *)bytes + done, &noise, count - done);
    }
}

static size_t random_slack(uint64_t *state)
{
    return random_next(state) % 2 ? random_next(state) % TSL_CACHE_LINE : 0;
}

struct canvas canvas_create(uint64_t *state, struct teselo_size size, enum teselo_format format)
{
    const size_t row = (size_t)size.width * teselo_format_bytes(format);
    const size_t pitch = row + random_slack(state), slack = random_slack(state);
    const size_t used = size.height ? pitch * (size_t)(size.height - 1) + row : 0;
    const struct guarded memory = guarded_create(used + TSL_CACHE_LINE);
    const size_t start = random_next(state) % 2 ? slack : memory.size - used - slack;
    struct canvas canvas = {
        { memory.bytes + start, pitch, size.width, size.height, format, random_next(state) % 2 },
        memory,
        malloc(memory.size),
    };

    random_bytes(state, memory.bytes, memory.size);
    canvas_remember(&canvas);
    return canvas;
}

void canvas_destroy(struct canvas *canvas)
{
    if (canvas->remembered)
        guarded_destroy(canvas->memory);
    free(canvas->remembered);
    *canvas = (struct canvas){};
}

uint32_t canvas_pixel(const struct canvas *canvas, int64_t x, int64_t y)
{
    const struct teselo_surface *const surface = &canvas->surface;
    const uint8_t *const row = (const uint8_t *)surface->pixels + (size_t)y * surface->pitch;
    uint16_t narrow;
    uint32_t wide;

    if (surface->format == TESELO_FORMAT_RGB565) {
        memcpy(&narrow, row + (size_t)x * sizeof(narrow), sizeof(narrow));
        return narrow;
    }
    memcpy(&wide, row + (size_t)x * sizeof(wide), sizeof(wide));
    return wide & 0xffffff;
}

void canvas_remember(struct canvas *canvas)
{
    memcpy(canvas->remembered, canvas->memory.bytes, canvas->memory.size);
}

static bool is_untouched(const struct canvas *canvas, size_t start, size_t end)
{
    return !memcmp(canvas->remembered + start, canvas->memory.bytes + start, end - start);
}

bool canvas_is_untouched(const struct canvas *canvas)
{
    return is_untouched(canvas, 0, canvas->memory.size);
}

bool canvas_padding_is_untouched(const struct canvas *canvas)
{
    const struct teselo_surface *const surface = &canvas->surface;
    size_t padding = 0, row = (size_t)((uint8_t *)surface->pixels - canvas->memory.bytes);

    for (int32_t y = 0; y < surface->height; y++, row += surface->pitch) {
        if (!is_untouched(canvas, padding, row))
            return false;
        padding = row + (size_t)surface->width * teselo_format_bytes(surface->format);
    }
    return is_untouched(canvas, padding, canvas->memory.size);
}

void canvas_expect(const struct canvas *canvas, const uint32_t *colors, size_t stride,
                   const char *context)
{
    const struct teselo_surface *const surface = &canvas->surface;

    for (int32_t y = 0; y < surface->height; y++, colors += stride) {
        for (int32_t x = 0; x < surface->width; x++) {
            const uint32_t expected = plain_stored(colors[x], surface->format);

            if (canvas_pixel(canvas, x, y) != expected)
                ck_abort_msg("%s: (%d, %d) of %dx%d %s is %06x, expected %06x", context, x, y,
                             surface->width, surface->height,
                             surface->format == TESELO_FORMAT_RGB565 ? "RGB565" : "XRGB8888",
                             canvas_pixel(canvas, x, y), expected);
        }
    }
    if (!canvas_padding_is_untouched(canvas))
        ck_abort_msg("%s: bytes outside the rows were written", context);
}
