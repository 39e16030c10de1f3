/* Choosing the loader for a file. */
#include <string.h>
#include <teselo/load.h>

#include "base/error.h"
#include "formats/classic.h"
#include "formats/manifest.h"
#include "formats/sheet.h"
#include "formats/survey.h"
#include "formats/text.h"
#include "formats/tiled/tiled.h"

static enum teselo_status load_mappy(struct teselo_map **map, struct tsl_content *content,
                                     const char *path, struct teselo_error *error)
{
    const struct teselo_load_options *const options = tsl_content_options(content);
    const struct teselo_sheet cut = {
        .tile = options->tile.width ? options->tile : (struct teselo_size){ 32, 32 },
    };
    struct teselo_tileset *tileset;
    struct teselo_layout layout;
    const struct tsl_classic classic = {
        .decode = tsl_mappy_decode,
        .layout.cell = cut.tile,
        .first = 1,
        .tilesets = &tileset,
        .tileset_count = 1,
    };

    TSL_TRY(tsl_content_survive(
        content, tsl_sheet_load(&tileset, content, options->tileset, &cut, "", error), error));
    return tsl_classic_load(map, &layout, &classic, content, path, error);
}

static enum teselo_status add_mappy_world(struct teselo_scene *scene, struct tsl_content *content,
                                          const char *path, struct teselo_error *error)
{
    struct teselo_world *world;
    struct teselo_map *map;

    TSL_TRY(load_mappy(&map, content, path, error));
    if (!map)
        return TESELO_OK;

    const enum teselo_status status = teselo_world_create(&world, map, error);

    teselo_map_destroy(map);
    return status ? status : teselo_scene_add_world(scene, "map", world, error);
}

static bool has_extension(const char *path, const char *extension)
{
    const char *const dot = strrchr(path, '.');

    return dot && tsl_same_word(dot + 1, extension);
}

static enum teselo_status add_worlds(struct teselo_scene *scene, struct tsl_content *content,
                                     const char *path, struct teselo_error *error)
{
    struct teselo_world *world;

    tsl_content_set_fonts(content, teselo_scene_fonts(scene));
    if (tsl_content_options(content)->tileset)
        TSL_TRY(add_mappy_world(scene, content, path, error));
    else if (has_extension(path, "teselo"))
        return tsl_manifest_load(scene, content, path, error);
    else if (has_extension(path, "map"))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "%s: a .map file does not name its tiles; give a Mappy map its sheet with "
                        "--tileset, or open a .teselo manifest",
                        path);
    else
        TSL_TRY(tsl_tiled_load_scene(scene, content, path, error));
    for (size_t i = 0; tsl_content_checking(content) && (world = teselo_scene_world(scene, i)); i++)
        TSL_TRY(tsl_survey_world(content, world, error));
    return TESELO_OK;
}

enum teselo_status teselo_scene_load(struct teselo_scene **scene, const char *path,
                                     const struct teselo_load_options *options,
                                     struct teselo_error *error)
{
    struct teselo_error unwanted;
    struct tsl_content *content;

    error = error ? error : &unwanted;
    *scene = nullptr;
    TSL_TRY(tsl_content_create(&content, options, error));

    enum teselo_status status = teselo_scene_create(scene, error);

    if (!status)
        status = add_worlds(*scene, content, path, error);
    if (status) {
        teselo_scene_destroy(*scene);
        *scene = nullptr;
    }
    tsl_content_destroy(content);
    return status;
}

static enum teselo_status check(struct tsl_content *content, const char *path,
                                struct teselo_error *error)
{
    const struct teselo_paging keep_nothing = { .budget = 1 };
    struct teselo_scene *scene;
    enum teselo_status status = teselo_scene_create(&scene, error);

    if (!status)
        status = teselo_scene_set_paging(scene, &keep_nothing, error);
    if (!status)
        status = add_worlds(scene, content, path, error);
    while (scene && teselo_scene_world(scene, (size_t)tsl_content_summary(content)->worlds))
        tsl_content_summary(content)->worlds++;
    teselo_scene_destroy(scene);
    return status;
}

enum teselo_status teselo_scene_check(const char *path, const struct teselo_load_options *options,
                                      struct teselo_summary *summary, struct teselo_error *error)
{
    struct teselo_error last;
    struct tsl_content *content;

    if (summary)
        *summary = (struct teselo_summary){};
    TSL_TRY(tsl_content_create(&content, options, error));
    tsl_content_begin_check(content);
    tsl_content_survive(content, check(content, path, &last), &last);

    const struct teselo_error first = *tsl_content_first_error(content);

    if (summary)
        *summary = *tsl_content_summary(content);
    if (error && first.status)
        *error = first;
    tsl_content_destroy(content);
    return first.status;
}
