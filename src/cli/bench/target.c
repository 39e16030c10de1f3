#include "cli/bench/target.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <teselo/blit.h>

#include "cli/bench/common.h"
#include "cli/bench/machine.h"
#include "cli/bench/samples.h"
#include "cli/output.h"

/* As a dumb buffer is laid out. */
constexpr int BUFFER_ALIGNMENT = 4096;
constexpr int PITCH_ALIGNMENT = 64;
constexpr int FILLS = 15;

enum fill {
    FILL_MEMSET,
    FILL_PLAIN,
    FILL_STREAMING,
    FILL_COUNT,
};

struct teselo_size turned(struct teselo_size size, enum teselo_rotation rotation)
{
    const bool quarter = rotation == TESELO_ROTATE_90 || rotation == TESELO_ROTATE_270;

    return quarter ? (struct teselo_size){ size.height, size.width } : size;
}

bool target_is_screen(const struct options *options)
{
    return options->device || options->connector || options->mode.size.width;
}

static enum teselo_status open_screen(struct target *target, const struct options *options,
                                      struct teselo_error *error)
{
    const struct teselo_kms_options kms = {
        .device = options->device,
        .connector = options->connector,
        .mode = { options->mode.size, options->mode.refresh },
        .format = options->format,
        .log = stderr_log,
    };
    struct teselo_buffer buffer;

    TRY(teselo_display_create_kms(&target->display, &kms, error));
    TRY(target_acquire(target, &buffer, error));
    target->surface = buffer.surface;
    return TESELO_OK;
}

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

/* Enough that each has left the cache before its next turn. */
static size_t cold_count(size_t stride)
{
    const int64_t wanted = greater((int64_t)(4 * machine_last_cache() / stride) + 1, 3);

    return (size_t)greater(lesser(wanted, (int64_t)(machine_free_memory() / 4 / stride)), 1);
}

static enum teselo_status open_memory(struct target *target, const struct options *options,
                                      struct teselo_error *error)
{
    const struct teselo_size size = turned(options->size, options->rotation);
    const size_t pitch =
        round_up((size_t)size.width * teselo_format_bytes(options->format), PITCH_ALIGNMENT);

    target->stride = round_up(pitch * (size_t)size.height, BUFFER_ALIGNMENT);
    target->count = options->buffers ? options->buffers : cold_count(target->stride);

    const uint64_t bytes = (uint64_t)target->count * target->stride;

    if (bytes <= machine_free_memory() && bytes <= SIZE_MAX / 2)
        target->memory = aligned_alloc(BUFFER_ALIGNMENT, (size_t)bytes);
    if (!target->memory)
        return teselo_error_set(error, TESELO_ERROR_MEMORY,
                                "the buffers need %" PRIu64
                                " MiB, more than is free; lower --buffers or --size",
                                bytes >> 20);
    /* So that no frame pays for page faults. */
    memset(target->memory, 0xff, (size_t)bytes);
    target->surface = (struct teselo_surface){
        target->memory, pitch,           size.width,
        size.height,    options->format, .cached = bytes <= machine_last_cache(),
    };
    return TESELO_OK;
}

enum teselo_status target_open(struct target *target, const struct options *options,
                               struct teselo_error *error)
{
    *target = (struct target){};
    return target_is_screen(options) ? open_screen(target, options, error)
                                     : open_memory(target, options, error);
}

void target_close(struct target *target)
{
    teselo_display_destroy(target->display);
    free(target->memory);
    *target = (struct target){};
}

enum teselo_status target_acquire(struct target *target, struct teselo_buffer *buffer,
                                  struct teselo_error *error)
{
    *buffer = (struct teselo_buffer){ target->surface, (unsigned)target->count };
    if (!target->display)
        buffer->surface.pixels = target->memory + target->next * target->stride;
    else if (!teselo_display_acquire(target->display, buffer))
        return teselo_error_set(error, TESELO_ERROR_IO, "the screen was lost during the run");
    return TESELO_OK;
}

enum teselo_status target_present(struct target *target, const struct teselo_buffer *buffer,
                                  const struct teselo_damage *damage, struct frame_cost *cost,
                                  struct teselo_error *error)
{
    target->surface = buffer->surface;
    if (!target->display) {
        target->next = (target->next + 1) % target->count;
        return TESELO_OK;
    }

    const double start = clock_ms();

    TRY(teselo_display_present(target->display, damage, error));
    cost->present = clock_ms() - start;
    TRY(teselo_display_wait(target->display, error));
    cost->flip = clock_ms() - start - cost->present;
    return TESELO_OK;
}

static enum teselo_status time_fill(struct target *target, enum fill fill, struct samples *samples,
                                    struct teselo_error *error)
{
    struct teselo_buffer buffer;
    struct frame_cost cost;

    TRY(target_acquire(target, &buffer, error));

    struct teselo_surface surface = buffer.surface;
    const double start = clock_ms();

    /* Not with zeros, for which some CPUs have a short cut. */
    surface.cached = fill == FILL_PLAIN;
    if (fill == FILL_MEMSET)
        memset(surface.pixels, 0x20, surface.pitch * (size_t)surface.height);
    else
        TRY(teselo_surface_fill(&surface, 0xff202020, error));
    TRY(samples_add(samples, clock_ms() - start, error));
    return target_present(target, &buffer, nullptr, &cost, error);
}

enum teselo_status target_limit(struct target *target, double *ms, struct teselo_error *error)
{
    enum teselo_status status = TESELO_OK;

    for (enum fill fill = FILL_MEMSET; !status && fill < FILL_COUNT; fill++) {
        struct samples samples = {};

        for (int i = 0; !status && i < FILLS; i++)
            status = time_fill(target, fill, &samples, error);
        if (fill == FILL_MEMSET || samples_median(&samples) < *ms)
            *ms = samples_median(&samples);
        samples_release(&samples);
    }
    return status;
}

uint32_t surface_pixel(const struct teselo_surface *surface, int32_t x, int32_t y)
{
    const void *row = (const uint8_t *)surface->pixels + (size_t)y * surface->pitch;

    return surface->format == TESELO_FORMAT_RGB565 ? ((const uint16_t *)row)[x]
                                                   : ((const uint32_t *)row)[x] & 0xffffff;
}

/* FNV-1a, a pixel at a time. */
uint64_t surface_checksum(const struct teselo_surface *surface)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);

    for (int32_t y = 0; y < surface->height; y++)
        for (int32_t x = 0; x < surface->width; x++)
            hash = (hash ^ surface_pixel(surface, x, y)) * UINT64_C(0x100000001b3);
    return hash;
}
