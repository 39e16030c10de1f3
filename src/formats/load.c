/* Choosing the loader for a file. */
#include <teselo/load.h>

#include "base/error.h"
#include "formats/survey.h"
#include "formats/tiled/tiled.h"

static enum teselo_status add_worlds(struct teselo_scene *scene, struct tsl_content *content,
                                     const char *path, struct teselo_error *error)
{
    struct teselo_world *world;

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
    *scene = NULL;
    TSL_TRY(tsl_content_create(&content, options, error));

    enum teselo_status status = teselo_scene_create(scene, error);

    if (!status)
        status = add_worlds(*scene, content, path, error);
    if (status) {
        teselo_scene_destroy(*scene);
        *scene = NULL;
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
        *summary = (struct teselo_summary){ 0 };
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
