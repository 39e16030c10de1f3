/* A manifest's [world] sections. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/geometry.h"
#include "base/path.h"
#include "formats/manifest.h"
#include "formats/series.h"
#include "formats/survey.h"
#include "formats/tiled/tiled.h"

constexpr int MAX_GRID_SIDE = 4096;
constexpr int MAX_SPEED = 100000;

enum format {
    TRIAD,
    MAPPY,
    TILED,
};

struct walker_value {
    const char *tileset;
    int32_t tile;
};

struct world_values {
    int32_t format;
    const char *maps;
    struct teselo_size grid, cells, cell;
    int32_t layout, wrap, first;
    struct tsl_ini_names ground, structures;

    struct teselo_place start;
    struct walker_value walker;
    struct tsl_ini_numbers standing, walking;
    double speed;

    struct tsl_backdrop_values backdrop;
};

static void warn_if_given(const struct tsl_ini_section *section, const void *field,
                          const char *message)
{
    if (tsl_ini_has(section, field))
        tsl_ini_warn(section, field, message);
}

static void warn_of_oddities(const struct tsl_ini_section *section)
{
    const struct world_values *const values = section->values;
    const bool numbered = strstr(values->maps, TSL_SERIES_NUMBER);

    if (numbered && !values->grid.width)
        tsl_ini_warn(section, &values->maps, "without \"grid\" only map 0 is used");
    if (!numbered && (values->grid.width > 1 || values->grid.height > 1))
        tsl_ini_warn(section, &values->maps, "without {n} the grid shows one map everywhere");
    if (values->format != TRIAD)
        warn_if_given(section, &values->structures, "only triad maps use \"structures\"");
    if (values->format != MAPPY)
        warn_if_given(section, &values->first, "only Mappy maps use \"first\"");
    else if (!values->first && tsl_content_checking(section->content))
        warn_if_given(section, &values->first,
                      "an export with first = 0 has lost the first tile: its cells read as empty");
    if (values->format == TILED) {
        warn_if_given(section, &values->ground, "a Tiled map names its own tilesets");
        warn_if_given(section, &values->cells, "a Tiled map gives its own size");
        warn_if_given(section, &values->cell, "a Tiled map gives its own cell size");
        warn_if_given(section, &values->layout, "a Tiled map gives its own layout");
    }
    if (!values->backdrop.image) {
        warn_if_given(section, &values->backdrop.parallax, "there is no \"backdrop\" to move");
        warn_if_given(section, &values->backdrop.repeat, "there is no \"backdrop\" to repeat");
    }
}

/* Appends the tilesets that a key names. */
static enum teselo_status add_tilesets(struct tsl_manifest *manifest,
                                       const struct tsl_ini_section *section,
                                       const struct tsl_ini_names *names,
                                       struct teselo_tileset **tilesets,
                                       struct tsl_series_plan *plan, struct teselo_error *error)
{
    for (size_t i = 0; i < names->count; i++) {
        const struct tsl_sheet *sheet;

        TSL_TRY(tsl_manifest_use_sheet(manifest, section, names, names->items[i], &sheet, error));
        tilesets[plan->classic.tileset_count++] = sheet ? sheet->tileset : nullptr;
        if (sheet)
            plan->reach = (int32_t)tsl_max(plan->reach, sheet->reach);
    }
    return TESELO_OK;
}

static struct teselo_layout classic_layout(const struct world_values *values,
                                           const struct teselo_tileset *ground)
{
    const bool triad = values->format == TRIAD;
    const struct teselo_size cells =
        triad && !values->cells.width ? (struct teselo_size){ 30, 60 } : values->cells;
    struct teselo_tile_info tile = { .size = { 64, 32 } };

    if (!triad && ground)
        teselo_tile_get_info(ground, 0, &tile, nullptr);
    return (struct teselo_layout){
        .orientation = (enum teselo_orientation)values->layout,
        .columns = cells.width,
        .rows = cells.height,
        .cell = values->cell.width ? values->cell : tile.size,
    };
}

static enum teselo_status plan_classic(struct tsl_manifest *manifest,
                                       const struct tsl_ini_section *section,
                                       struct teselo_tileset **tilesets,
                                       struct tsl_series_plan *plan, struct teselo_error *error)
{
    const struct world_values *const values = section->values;

    plan->classic = (struct tsl_classic){
        .decode = values->format == TRIAD ? tsl_triad_decode : tsl_mappy_decode,
        .first = tsl_ini_has(section, &values->first) ? (uint32_t)values->first : 1,
        .tilesets = tilesets,
    };
    if (values->ground.count == 1) {
        TSL_TRY(add_tilesets(manifest, section, &values->ground, tilesets, plan, error));
    } else {
        tilesets[plan->classic.tileset_count++] = nullptr;
        TSL_TRY(tsl_ini_reject(section, &values->ground, error,
                               "the world needs \"ground\", with the name of one [tileset]"));
    }
    if (values->format == TRIAD)
        TSL_TRY(add_tilesets(manifest, section, &values->structures, tilesets, plan, error));
    plan->grid.layout = classic_layout(values, tilesets[0]);
    return TESELO_OK;
}

static struct tsl_note *series_note(struct tsl_manifest *manifest,
                                    const struct world_values *values,
                                    const struct tsl_series_plan *plan)
{
    const struct teselo_layout *const layout = &plan->grid.layout;
    const int32_t numbers[] = {
        values->format,     plan->grid.columns,  plan->grid.rows,
        values->layout,     layout->columns,     layout->rows,
        layout->cell.width, layout->cell.height, (int32_t)plan->classic.first,
    };
    char text[TSL_COUNT(numbers) * sizeof("2147483647") +
              (1 + TSL_INI_MAX_LIST) * sizeof("0x0123456789abcdef")];
    size_t used = 0;

    for (size_t i = 0; i < TSL_COUNT(numbers); i++)
        used += (size_t)snprintf(text + used, sizeof(text) - used, "%" PRId32 " ", numbers[i]);
    for (size_t i = 0; i < plan->classic.tileset_count; i++)
        used += (size_t)snprintf(text + used, sizeof(text) - used, "%p ",
                                 (void *)plan->classic.tilesets[i]);
    return tsl_manifest_note(manifest, "maps %s\n%s", text, plan->pattern);
}

/* A check reads each series once, however many worlds show it. */
static enum teselo_status make_grid(struct tsl_manifest *manifest,
                                    const struct tsl_ini_section *section,
                                    const struct tsl_series_plan *plan, struct teselo_world **world,
                                    struct teselo_error *error)
{
    const struct world_values *const values = section->values;
    struct tsl_note *const note = series_note(manifest, values, plan);

    if (!note)
        return tsl_fail_memory(error);
    if (!note->line) {
        struct tsl_series *series;
        enum teselo_status status = tsl_series_create(&series, manifest->content, plan, error);

        note->value = series;
        note->line = section->line;
        if (!status && tsl_content_checking(manifest->content))
            status = tsl_series_survey(series, error);
        TSL_TRY(tsl_ini_survive(section, &values->maps, status, error));
    }
    if (!note->value)
        return TESELO_OK;
    return tsl_ini_survive(section, &values->wrap,
                           tsl_series_make_world(note->value, values->wrap & TSL_ALONG_X,
                                                 values->wrap & TSL_ALONG_Y, world, error),
                           error);
}

/* Such a map may be infinite, and keeps the bounds that it has on its own. */
static enum teselo_status make_lone_tiled(struct tsl_manifest *manifest, const char *name,
                                          struct teselo_world **world, struct teselo_error *error)
{
    char *const path = tsl_path_resolve(manifest->path, name);
    struct teselo_map *map = nullptr;
    enum teselo_status status =
        path ? tsl_tiled_load_map(&map, manifest->content, path, error) : tsl_fail_memory(error);

    if (!status) {
        tsl_survey_map(manifest->content, map);
        status = teselo_world_create(world, map, error);
    }
    teselo_map_destroy(map);
    free(path);
    return status;
}

/* In a check, leaves *world NULL if it cannot be made. */
static enum teselo_status make_world(struct tsl_manifest *manifest,
                                     const struct tsl_ini_section *section,
                                     struct teselo_world **world, struct teselo_error *error)
{
    const struct world_values *const values = section->values;
    struct teselo_tileset *tilesets[1 + TSL_INI_MAX_LIST] = {};
    struct tsl_series_plan plan = {
        .manifest = manifest->path,
        .pattern = values->maps,
        .grid = { .columns = values->grid.width ? values->grid.width : 1,
                  .rows = values->grid.height ? values->grid.height : 1 },
    };

    if (values->format != TILED)
        TSL_TRY(plan_classic(manifest, section, tilesets, &plan, error));
    else if (!values->grid.width && !values->wrap && !strstr(values->maps, TSL_SERIES_NUMBER))
        return tsl_ini_survive(section, &values->maps,
                               make_lone_tiled(manifest, values->maps, world, error), error);
    return make_grid(manifest, section, &plan, world, error);
}

/* Fills in the four tiles of a pose, if its key gives one for all or one for each. */
static enum teselo_status read_pose(const struct tsl_ini_section *section, const void *field,
                                    const int32_t *items, size_t count,
                                    struct teselo_tileset *tileset, uint32_t *tiles,
                                    struct teselo_error *error)
{
    struct teselo_tile_info info;

    if (count > 1 && count != 4)
        return tsl_ini_reject(section, field, error,
                              "give one tile, or four: facing down, left, right and up");
    for (size_t i = 0; count && i < 4; i++) {
        if (teselo_tile_get_info(tileset, (uint32_t)items[i % count], &info, error))
            return tsl_ini_survive(section, field, error->status, error);
        tiles[i] = (uint32_t)items[i % count];
    }
    return TESELO_OK;
}

static enum teselo_status read_walker(struct tsl_manifest *manifest,
                                      const struct tsl_ini_section *section,
                                      struct teselo_start *start, struct teselo_error *error)
{
    const struct world_values *const values = section->values;
    const struct tsl_ini_numbers *const standing = &values->standing;
    const struct tsl_ini_numbers *const walking = &values->walking;
    const struct tsl_sheet *sheet;

    if (!values->walker.tileset) {
        const void *const fields[] = { standing, walking, &values->speed };

        for (size_t i = 0; i < TSL_COUNT(fields); i++)
            warn_if_given(section, fields[i], "without \"walker\" nobody walks");
        return TESELO_OK;
    }
    TSL_TRY(tsl_manifest_use_sheet(manifest, section, &values->walker, values->walker.tileset,
                                   &sheet, error));
    if (!sheet)
        return TESELO_OK;
    start->walker = sheet->tileset;
    start->speed = values->speed;
    TSL_TRY(read_pose(section, &values->walker, &values->walker.tile, 1, start->walker,
                      start->standing, error));
    TSL_TRY(read_pose(section, standing, standing->items, standing->count, start->walker,
                      start->standing, error));
    memcpy(start->walking, start->standing, sizeof(start->walking));
    return read_pose(section, walking, walking->items, walking->count, start->walker,
                     start->walking, error);
}

static enum teselo_status set_start(struct tsl_manifest *manifest,
                                    const struct tsl_ini_section *section,
                                    struct teselo_world *world, struct teselo_error *error)
{
    const struct world_values *const values = section->values;
    struct teselo_start start = { .place = values->start };

    TSL_TRY(read_walker(manifest, section, &start, error));
    if (!world)
        return TESELO_OK;
    TSL_TRY(teselo_world_set_start(world, &start, error));
    if (!tsl_ini_has(section, &values->start))
        return TESELO_OK;
    TSL_TRY(tsl_manifest_check_place(section, &values->start, world, start.place, &start.has_place,
                                     error));
    return teselo_world_set_start(world, &start, error);
}

/* Where a scene would have nothing else to show, a broken map is a failure to open it. */
static enum teselo_status try_only_map(struct teselo_world *world, struct teselo_error *error)
{
    struct teselo_map *map;

    if (teselo_world_map_count(world) > 1)
        return TESELO_OK;

    const enum teselo_status status = teselo_world_get_map(world, 0, &map, error);

    teselo_map_destroy(map);
    return status;
}

static enum teselo_status add_world(void *user, struct tsl_ini_section *section,
                                    struct teselo_error *error)
{
    struct tsl_manifest *const manifest = user;
    struct world_values *const values = section->values;
    struct teselo_world *world = nullptr;
    struct tsl_note *note;

    manifest->world_sections++;
    TSL_TRY(tsl_manifest_define(manifest, section, section->name, &note, error));
    if (note && !section->broken) {
        warn_of_oddities(section);
        TSL_TRY(make_world(manifest, section, &world, error));
        note->value = world;
    }
    if (world)
        TSL_TRY(teselo_scene_add_world(manifest->scene, section->name, world, error));
    TSL_TRY(set_start(manifest, section, world, error));
    TSL_TRY(tsl_manifest_set_backdrop(manifest, section, &values->backdrop, world, error));
    if (manifest->world_sections == 1 && !tsl_content_checking(manifest->content))
        return try_only_map(world, error);
    return TESELO_OK;
}

static bool parse_start(const struct tsl_ini_type *, char *text, void *field)
{
    return tsl_scan_place(&text, field) && !*text;
}

static bool parse_walker(const struct tsl_ini_type *, char *text, void *field)
{
    struct walker_value *const walker = field;

    walker->tileset = tsl_scan_word(&text);
    return tsl_scan_integer(&text, 0, INT32_MAX, &walker->tile) && !*text;
}

#define WORLD(field) offsetof(struct world_values, field)
#define AXES TSL_INI_CHOICE("x, y, xy or none", "none", "x", "y", "xy")
#define POSE TSL_INI_NUMBERS("one tile, or four with commas", 0, INT32_MAX)

static const struct tsl_ini_key keys[] = {
    { "format", TSL_INI_CHOICE("triad, mappy or tiled", "triad", "mappy", "tiled"), WORLD(format),
      TSL_INI_REQUIRED },
    { "maps", TSL_INI_TEXT("a path such as earth/{n}.map"), WORLD(maps), TSL_INI_REQUIRED },
    { "grid", TSL_INI_SIZE("columns and rows such as 10x10, up to 4096 a side", MAX_GRID_SIDE),
      WORLD(grid), TSL_INI_VITAL },
    { "cells", TSL_INI_SIZE("columns and rows such as 30x60", TESELO_MAX_MAP_SIDE), WORLD(cells),
      TSL_INI_VITAL },
    { "cell", TSL_INI_SIZE("a size such as 64x32, of up to 16384 a side", TESELO_MAX_TILE_SIDE),
      WORLD(cell), TSL_INI_OPTIONAL },
    { "layout",
      TSL_INI_CHOICE("orthogonal, isometric or staggered", [TESELO_ORTHOGONAL] = "orthogonal",
                     [TESELO_ISOMETRIC] = "isometric", [TESELO_STAGGERED] = "staggered"),
      WORLD(layout), TSL_INI_OPTIONAL },
    { "wrap", AXES, WORLD(wrap), TSL_INI_OPTIONAL },
    { "first", TSL_INI_INTEGER("0 or 1", 0, 1), WORLD(first), TSL_INI_OPTIONAL },
    { "ground", TSL_INI_NAMES("the name of a [tileset]"), WORLD(ground), TSL_INI_VITAL },
    { "structures", TSL_INI_NAMES("names of tilesets, with commas"), WORLD(structures),
      TSL_INI_VITAL },
    { "start", TSL_INI_TYPE(parse_start, struct teselo_place, "a map and a cell, such as 11 15,30"),
      WORLD(start), TSL_INI_OPTIONAL },
    { "walker",
      TSL_INI_TYPE(parse_walker, struct walker_value, "a tileset and a tile, such as things 9"),
      WORLD(walker), TSL_INI_OPTIONAL },
    { "walker-standing", POSE, WORLD(standing), TSL_INI_OPTIONAL },
    { "walker-walking", POSE, WORLD(walking), TSL_INI_OPTIONAL },
    { "walker-speed", TSL_INI_DECIMAL("pixels a second, from 1 to 100000", 1, MAX_SPEED),
      WORLD(speed), TSL_INI_OPTIONAL },
    { "background", &tsl_ini_color, WORLD(backdrop.color), TSL_INI_OPTIONAL },
    { "backdrop", TSL_INI_TEXT("the path of an image"), WORLD(backdrop.image), TSL_INI_OPTIONAL },
    { "backdrop-parallax", &tsl_ini_parallax, WORLD(backdrop.parallax), TSL_INI_OPTIONAL },
    { "backdrop-repeat", AXES, WORLD(backdrop.repeat), TSL_INI_OPTIONAL },
};

const struct tsl_ini_kind tsl_manifest_world = { "world", keys, TSL_COUNT(keys),
                                                 sizeof(struct world_values), add_world };
