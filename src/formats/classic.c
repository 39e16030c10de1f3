/* Building the map that a classic file describes. */
#include "formats/classic.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/geometry.h"

constexpr int BAND_ROWS = 32;
constexpr int LISTED_FAULTS = 10;

static void count_tiles(struct tsl_classic_job *job)
{
    for (size_t i = 0; i < job->classic->tileset_count; i++) {
        const struct teselo_tileset *const tileset = job->classic->tilesets[i];
        uint32_t *const count = &job->tile_counts[i ? TSL_STRUCTURES : TSL_GROUND];

        if (!tileset) {
            *count = UINT32_MAX;
            job->build = false;
        } else if (*count != UINT32_MAX) {
            *count += teselo_tileset_count(tileset);
        }
    }
}

static enum teselo_status add_layer(struct tsl_classic_job *job, size_t index,
                                    struct teselo_error *error)
{
    const struct teselo_layer_info info = {
        .name = index == TSL_GROUND ? "ground" : "structures",
        .anchored = true,
    };

    TSL_TRY(teselo_map_add_layer(job->map, &info, &job->layers[index], error));

    struct teselo_layer_style style = teselo_layer_style(job->layers[index]);

    style.sorted = index == TSL_STRUCTURES;
    return teselo_layer_set_style(job->layers[index], &style, error);
}

static enum teselo_status create_map(struct tsl_classic_job *job, struct teselo_error *error)
{
    TSL_TRY(teselo_map_create(&job->map, &job->layout, error));
    for (size_t i = 0; i < job->classic->tileset_count; i++) {
        uint32_t first;

        /* A map numbers its tilesets on, just as the structures' numbers run on. */
        TSL_TRY(teselo_map_add_tileset(job->map, job->classic->tilesets[i], &first, error));
        if (i <= TSL_STRUCTURES)
            job->first_cells[i] = first;
    }
    for (size_t i = 0; i < job->layer_count; i++)
        TSL_TRY(add_layer(job, i, error));
    return TESELO_OK;
}

enum teselo_status tsl_classic_begin(struct tsl_classic_job *job, size_t layer_count,
                                     struct teselo_error *error)
{
    job->layer_count = layer_count;

    const enum teselo_status status = job->build ? create_map(job, error) : TESELO_OK;

    if (status) {
        tsl_error_prefix(error, "%s", job->path);
        return status;
    }
    job->band_size = (size_t)job->layout.columns * (size_t)tsl_min(job->layout.rows, BAND_ROWS);
    job->band[TSL_GROUND] = malloc(2 * job->band_size * sizeof(uint32_t));
    if (!job->band[TSL_GROUND])
        return tsl_fail_memory(error);
    job->band[TSL_STRUCTURES] = job->band[TSL_GROUND] + job->band_size;
    return TESELO_OK;
}

enum teselo_status tsl_classic_flush(struct tsl_classic_job *job, struct teselo_error *error)
{
    const int64_t columns = job->layout.columns;
    const struct teselo_rect part = { 0, job->band_top, columns,
                                      (int64_t)job->band_used / columns };

    for (size_t i = 0; job->build && part.height && i < job->layer_count; i++)
        TSL_TRY(teselo_layer_set_cells(job->layers[i], part, job->band[i], error));
    job->band_top += part.height;
    job->band_used = 0;
    return TESELO_OK;
}

enum teselo_status tsl_classic_fault(struct tsl_classic_job *job, struct teselo_error *error,
                                     const char *format, ...)
{
    char message[sizeof(error->message)];
    va_list arguments;

    if (++job->faults > LISTED_FAULTS)
        return TESELO_OK;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    return tsl_content_survive(job->content, TSL_FAIL(error, TESELO_ERROR_FORMAT, "%s", message),
                               error);
}

static enum teselo_status run(struct tsl_classic_job *job, struct teselo_error *error)
{
    count_tiles(job);
    TSL_TRY(job->classic->decode(job, error));
    TSL_TRY(tsl_classic_flush(job, error));
    if (job->faults <= LISTED_FAULTS)
        return TESELO_OK;
    teselo_error_set(error, TESELO_ERROR_FORMAT, "%s: %" PRIu64 " more cells are bad", job->path,
                     job->faults - LISTED_FAULTS);
    return tsl_content_survive(job->content, TESELO_ERROR_FORMAT, error);
}

enum teselo_status tsl_classic_load(struct teselo_map **map, struct teselo_layout *layout,
                                    const struct tsl_classic *classic, struct tsl_content *content,
                                    const char *path, struct teselo_error *error)
{
    struct tsl_classic_job job = {
        .classic = classic,
        .content = content,
        .path = path,
        .layout = classic->layout,
        .build = true,
    };

    TSL_TRY(teselo_file_read(&job.file, &tsl_content_options(content)->reader, path, error));

    const enum teselo_status status = run(&job, error);

    free(job.band[TSL_GROUND]);
    teselo_file_release(&job.file);
    if (status) {
        teselo_map_destroy(job.map);
        return status;
    }
    *map = job.map;
    *layout = job.layout;
    return TESELO_OK;
}
