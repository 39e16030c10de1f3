#include "formats/series.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/geometry.h"
#include "base/path.h"
#include "formats/ini-value.h"
#include "formats/survey.h"
#include "formats/tiled/tiled.h"

constexpr int SOUGHT_MAPS = 256; /* before a world that shows no map is suspected of having none */

struct tsl_series {
    atomic_bool vouched; /* a file has been seen, or the lack of any has been told */
    struct tsl_content *content;
    struct tsl_series_plan plan;
};

static bool is_numbered(const struct tsl_series *series)
{
    return strstr(series->plan.pattern, TSL_SERIES_NUMBER);
}

static uint32_t file_count(const struct tsl_series *series)
{
    const struct teselo_grid *const grid = &series->plan.grid;

    return is_numbered(series) ? (uint32_t)grid->columns * (uint32_t)grid->rows : 1;
}

/* The caller frees it; NULL if memory ran out. The manifest's own folder may have a {n} too. */
static char *map_path(const struct tsl_series *series, uint32_t number)
{
    const size_t mark = strlen(TSL_SERIES_NUMBER);
    char name[TSL_INI_MAX_LINE * sizeof("4294967295") / (sizeof(TSL_SERIES_NUMBER) - 1)];
    size_t used = 0;

    for (const char *c = series->plan.pattern; *c;) {
        if (strncmp(c, TSL_SERIES_NUMBER, mark) != 0) {
            name[used++] = *c++;
        } else {
            used += (size_t)snprintf(name + used, sizeof(name) - used, "%" PRIu32, number);
            c += mark;
        }
    }
    name[used] = '\0';
    return tsl_path_resolve(series->plan.manifest, name);
}

static bool same_shape(const struct teselo_layout *a, const struct teselo_layout *b)
{
    const bool staggered = a->orientation == TESELO_STAGGERED || a->orientation == TESELO_HEXAGONAL;

    return a->orientation == b->orientation && a->columns == b->columns && a->rows == b->rows &&
           a->cell.width == b->cell.width && a->cell.height == b->cell.height &&
           (!staggered || (a->stagger_x == b->stagger_x && a->stagger_even == b->stagger_even));
}

static enum teselo_status read_tiled(const struct tsl_series *series, const char *path,
                                     struct teselo_map **map, struct teselo_layout *layout,
                                     struct teselo_error *error)
{
    TSL_TRY(tsl_tiled_load_map(map, series->content, path, error));
    *layout = *teselo_map_layout(*map);
    if (teselo_map_info(*map)->infinite)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                        "%s: an infinite map cannot lie in a grid or wrap; give it a fixed size",
                        path);
    return TESELO_OK;
}

static enum teselo_status read_file(const struct tsl_series *series, const char *path,
                                    struct teselo_map **map, struct teselo_layout *layout,
                                    struct teselo_error *error)
{
    const struct teselo_layout wanted = *layout;
    struct tsl_classic classic = series->plan.classic;

    classic.layout = wanted;
    TSL_TRY(classic.decode ? tsl_classic_load(map, layout, &classic, series->content, path, error)
                           : read_tiled(series, path, map, layout, error));
    if (!wanted.columns || same_shape(layout, &wanted))
        return TESELO_OK;
    return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                    "%s: has %" PRId32 "x%" PRId32 " cells of %" PRId32 "x%" PRId32
                    " pixels, but its place in the world needs %" PRId32 "x%" PRId32 " of %" PRId32
                    "x%" PRId32 "%s",
                    path, layout->columns, layout->rows, layout->cell.width, layout->cell.height,
                    wanted.columns, wanted.rows, wanted.cell.width, wanted.cell.height,
                    classic.decode ? "" : ", with the same orientation and a stagger that runs on");
}

/* In a check with a broken tileset, it succeeds without a map. */
static enum teselo_status read_map(struct tsl_series *series, uint32_t number,
                                   struct teselo_map **map, struct teselo_layout *layout,
                                   struct teselo_error *error)
{
    char *const path = map_path(series, number);

    *map = nullptr;
    *layout = teselo_grid_map_layout(&series->plan.grid, number);

    const enum teselo_status status =
        path ? read_file(series, path, map, layout, error) : tsl_fail_memory(error);

    free(path);
    if (status) {
        teselo_map_destroy(*map);
        *map = nullptr;
    }
    if (status != TESELO_ERROR_NOT_FOUND)
        series->vouched = true;
    else if (!is_numbered(series)) /* It was asked for by name, so it is no gap in a grid. */
        return error->status = TESELO_ERROR_IO;
    return status;
}

static enum teselo_status fail_no_files(const struct tsl_series *series, uint32_t count,
                                        struct teselo_error *error)
{
    char *const first = map_path(series, 0);

    if (!first)
        return tsl_fail_memory(error);
    teselo_error_set(error, TESELO_ERROR_NOT_FOUND,
                     "%s: no such file, nor is there one up to map %" PRIu32 "; is \"maps\" right?",
                     first, count - 1);
    free(first);
    return TESELO_ERROR_NOT_FOUND;
}

/* The layout of the first map that can be read, as map 0 would have it. */
static enum teselo_status find_layout(struct tsl_series *series, uint32_t count,
                                      struct teselo_layout *layout, struct teselo_error *error)
{
    struct teselo_grid grid = series->plan.grid;
    enum teselo_status first = TESELO_OK;

    for (uint32_t number = 0; number < count && first != TESELO_ERROR_MEMORY; number++) {
        struct teselo_error later;
        struct teselo_map *map;
        const enum teselo_status status =
            read_map(series, number, &map, &grid.layout, first ? &later : error);

        teselo_map_destroy(map);
        if (!status) {
            *layout = teselo_grid_map_layout(&grid, number);
            return TESELO_OK;
        }
        if (!first && status != TESELO_ERROR_NOT_FOUND)
            first = status;
    }
    return first ? first : fail_no_files(series, count, error);
}

static enum teselo_status load_map(void *user, uint32_t number, struct teselo_map **map,
                                   struct teselo_error *error)
{
    struct tsl_series *const series = user;
    struct teselo_layout layout;
    struct teselo_error cause;
    const enum teselo_status status = read_map(series, number, map, &layout, error);

    /* A misspelt pattern would otherwise show an empty world without a word. */
    if (!atomic_exchange(&series->vouched, true) &&
        find_layout(series, (uint32_t)tsl_min(file_count(series), SOUGHT_MAPS), &layout, &cause) ==
            TESELO_ERROR_NOT_FOUND)
        tsl_content_warn(series->content, "%s: %s", series->plan.manifest, cause.message);
    return status;
}

enum teselo_status tsl_series_create(struct tsl_series **series, struct tsl_content *content,
                                     const struct tsl_series_plan *plan, struct teselo_error *error)
{
    struct tsl_arena *const arena = tsl_content_arena(content);
    struct tsl_series *const made = tsl_arena_alloc(arena, 1, sizeof(*made));

    *series = nullptr;
    if (!made)
        return tsl_fail_memory(error);
    made->content = content;
    made->plan = *plan;
    made->plan.pattern = tsl_arena_string(arena, plan->pattern);
    made->plan.classic.tilesets =
        tsl_arena_copy(arena, plan->classic.tilesets, plan->classic.tileset_count,
                       sizeof(struct teselo_tileset *));
    if (arena->failed)
        return tsl_fail_memory(error);
    if (!plan->grid.layout.columns)
        TSL_TRY(find_layout(made, file_count(made), &made->plan.grid.layout, error));
    *series = made;
    return TESELO_OK;
}

static void release(void *user)
{
    tsl_content_destroy(((struct tsl_series *)user)->content);
}

enum teselo_status tsl_series_make_world(struct tsl_series *series, bool wrap_x, bool wrap_y,
                                         struct teselo_world **world, struct teselo_error *error)
{
    const struct teselo_map_source source = { load_map, release, series, series->plan.reach };
    struct teselo_grid grid = series->plan.grid;

    grid.wrap_x = wrap_x;
    grid.wrap_y = wrap_y;
    tsl_content_ref(series->content);
    return teselo_world_create_grid(world, &grid, &source, error);
}

/* Lists the missing maps from `first` up to but not including `end`. */
static enum teselo_status list_gap(const struct tsl_series *series, uint32_t first, uint32_t end,
                                   struct teselo_error *error)
{
    if (first == end)
        return TESELO_OK;
    tsl_content_summary(series->content)->missing_maps += end - first;
    if (end - first == file_count(series))
        return fail_no_files(series, end, error);

    char *const from = map_path(series, first), *const to = map_path(series, end - 1);
    const enum teselo_status status = from && to ? TESELO_OK : tsl_fail_memory(error);

    if (!status && end - first == 1)
        tsl_content_warn(series->content, "%s: no such file, so map %" PRIu32 " is void", from,
                         first);
    else if (!status)
        tsl_content_warn(series->content,
                         "%s to %s: no such files, so maps %" PRIu32 " to %" PRIu32 " are void",
                         from, to, first, end - 1);
    free(from);
    free(to);
    return status;
}

enum teselo_status tsl_series_survey(struct tsl_series *series, struct teselo_error *error)
{
    const uint32_t count = file_count(series);
    uint32_t gap = 0;

    series->vouched = true;
    for (uint32_t number = 0; number < count; number++) {
        struct teselo_layout layout;
        struct teselo_map *map;
        const enum teselo_status status = read_map(series, number, &map, &layout, error);

        if (status == TESELO_ERROR_NOT_FOUND)
            continue;
        if (map)
            tsl_survey_map(series->content, map);
        teselo_map_destroy(map);
        TSL_TRY(list_gap(series, gap, number, error));
        TSL_TRY(tsl_content_survive(series->content, status, error));
        gap = number + 1;
    }
    return list_gap(series, gap, count, error);
}
