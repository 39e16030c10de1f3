/* The display that has no screen behind it. */
#include <stdlib.h>

#include "base/surface.h"
#include "display/backend.h"

enum {
    CACHE_LINE = 64
};

struct memory {
    struct teselo_display display;
    struct teselo_memory_options options;
};

static enum teselo_status present(struct teselo_display *display, unsigned index,
                                  const struct teselo_damage *damage, struct teselo_error *error)
{
    const struct teselo_memory_options *options = &((struct memory *)display)->options;

    (void)error;
    if (options->present)
        options->present(options->user, &display->surfaces[index], damage);
    return TESELO_OK;
}

static void destroy(struct teselo_display *display)
{
    for (unsigned i = 0; i < display->buffer_count; i++)
        free(display->surfaces[i].pixels);
    free(display);
}

static const struct tsl_backend backend = { .present = present, .destroy = destroy };

enum teselo_status teselo_display_create_memory(struct teselo_display **display,
                                                const struct teselo_memory_options *options,
                                                struct teselo_error *error)
{
    *display = NULL;
    TSL_TRY(tsl_display_check(options->format, options->mode, error));

    const struct teselo_size size = options->mode.size;
    const size_t row = (size_t)size.width * tsl_format_bytes(options->format);
    const size_t pitch = options->pitch ? options->pitch : row;
    size_t bytes;

    if (!size.width || !size.height || pitch < row || options->buffers > TESELO_MAX_BUFFERS ||
        __builtin_mul_overflow(pitch, (size_t)size.height, &bytes))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a display needs a size, a pitch that holds a row and up to %d buffers",
                        TESELO_MAX_BUFFERS);

    struct memory *memory = calloc(1, sizeof(*memory));

    if (!memory)
        return tsl_fail_memory(error);
    memory->options = *options;
    memory->display = (struct teselo_display){
        .backend = &backend,
        .screen = { .mode = options->mode, .format = options->format },
        .fd = -1,
        .buffer_count = options->buffers ? options->buffers : 1,
    };
    for (unsigned i = 0; i < memory->display.buffer_count; i++) {
        void *pixels;

        if (posix_memalign(&pixels, CACHE_LINE, bytes)) {
            destroy(&memory->display);
            return tsl_fail_memory(error);
        }
        memory->display.surfaces[i] = (struct teselo_surface){
            pixels, pitch, size.width, size.height, options->format, options->present != NULL
        };
    }
    *display = &memory->display;
    return TESELO_OK;
}
