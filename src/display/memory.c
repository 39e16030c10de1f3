/* The display that has no screen behind it. */
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/surface.h"
#include "display/backend.h"

constexpr int CACHE_LINE = 64;

struct memory {
    struct teselo_display display;
    struct teselo_memory_options options;
};

static enum teselo_status present(struct teselo_display *display, unsigned index,
                                  const struct teselo_damage *damage, struct teselo_error *)
{
    const struct teselo_memory_options *options = &((struct memory *)display)->options;

    if (options->present)
        options->present(options->user, &display->surfaces[index], damage);
    return TESELO_OK;
}

static void free_buffers(struct teselo_surface surfaces[TESELO_MAX_BUFFERS])
{
    for (size_t i = 0; i < TESELO_MAX_BUFFERS; i++)
        free(surfaces[i].pixels);
}

static void destroy(struct teselo_display *display)
{
    free_buffers(display->surfaces);
    free(display);
}

static const struct tsl_backend backend = { .present = present, .destroy = destroy };

/* After a failure the old buffers stay. */
static enum teselo_status configure(struct memory *memory,
                                    const struct teselo_memory_options *options,
                                    struct teselo_error *error)
{
    TSL_TRY(tsl_display_check(options->format, options->mode, error));

    const struct teselo_size size = options->mode.size;
    const size_t row = (size_t)size.width * tsl_format_bytes(options->format);
    const size_t pitch = options->pitch ? options->pitch : row;
    const unsigned count = options->buffers ? options->buffers : 1;
    struct teselo_surface surfaces[TESELO_MAX_BUFFERS] = {};
    size_t bytes;

    if (!size.width || !size.height || pitch < row || count > TESELO_MAX_BUFFERS ||
        ckd_mul(&bytes, pitch, (size_t)size.height))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a display needs a size, a pitch that holds a row and up to %d buffers",
                        TESELO_MAX_BUFFERS);
    for (unsigned i = 0; i < count; i++) {
        surfaces[i] =
            (struct teselo_surface){ nullptr,     pitch,           size.width,
                                     size.height, options->format, options->present != nullptr };
        if (posix_memalign(&surfaces[i].pixels, CACHE_LINE, bytes)) {
            free_buffers(surfaces);
            return tsl_fail_memory(error);
        }
    }
    free_buffers(memory->display.surfaces);
    memcpy(memory->display.surfaces, surfaces, sizeof(surfaces));
    memory->display.screen.mode = options->mode;
    memory->display.screen.format = options->format;
    memory->display.buffer_count = count;
    memory->display.filled = 0;
    memory->options = *options;
    return TESELO_OK;
}

enum teselo_status teselo_display_create_memory(struct teselo_display **display,
                                                const struct teselo_memory_options *options,
                                                struct teselo_error *error)
{
    struct memory *memory = malloc(sizeof(*memory));

    *display = nullptr;
    if (!memory)
        return tsl_fail_memory(error);
    memory->display = (struct teselo_display){ .backend = &backend, .fd = -1 };

    const enum teselo_status status = configure(memory, options, error);

    if (status)
        free(memory);
    else
        *display = &memory->display;
    return status;
}

enum teselo_status teselo_display_resize(struct teselo_display *display, struct teselo_size size,
                                         struct teselo_error *error)
{
    if (display->backend != &backend)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "only a display in memory can be resized");

    struct memory *memory = (struct memory *)display;
    struct teselo_memory_options options = memory->options;

    options.mode.size = size;
    options.pitch = 0;
    return configure(memory, &options, error);
}
