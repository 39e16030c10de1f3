/* What lies behind a manifest's world. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "formats/manifest.h"

constexpr int MAX_PARALLAX = 1000;

static enum teselo_status add_backdrop_image(const struct tsl_manifest *manifest,
                                             const struct tsl_backdrop_values *values,
                                             struct teselo_map *map, struct teselo_error *error)
{
    const struct teselo_layer_info info = {
        .kind = TESELO_LAYER_IMAGE,
        .name = "backdrop",
        .repeat_x = values->repeat & TSL_ALONG_X,
        .repeat_y = values->repeat & TSL_ALONG_Y,
    };
    struct teselo_layer *layer;

    TSL_TRY(teselo_map_add_layer(map, &info, &layer, error));

    struct teselo_layer_style style = teselo_layer_style(layer);

    style.parallax = values->parallax;
    TSL_TRY(teselo_layer_set_style(layer, &style, error));

    char *const path = tsl_path_resolve(manifest->path, values->image);
    const enum teselo_status status =
        path ? teselo_layer_load_image(layer, &tsl_content_options(manifest->content)->reader, path,
                                       TESELO_KEY_NONE, error)
             : tsl_fail_memory(error);

    free(path);
    return status;
}

static void drop_map(void *map)
{
    teselo_map_destroy(map);
}

static enum teselo_status make_backdrop(const struct tsl_manifest *manifest,
                                        const struct tsl_backdrop_values *values,
                                        struct tsl_note *note, struct teselo_error *error)
{
    struct teselo_map *map;

    TSL_TRY(teselo_map_create(&map, &(struct teselo_layout){ .cell = { 1, 1 } }, error));
    note->value = map;
    note->destroy = drop_map;
    TSL_TRY(
        teselo_map_set_info(map, &(struct teselo_map_info){ .background = values->color }, error));
    return values->image ? add_backdrop_image(manifest, values, map, error) : TESELO_OK;
}

enum teselo_status tsl_manifest_set_backdrop(struct tsl_manifest *manifest,
                                             const struct tsl_ini_section *section,
                                             struct tsl_backdrop_values *values,
                                             struct teselo_world *world, struct teselo_error *error)
{
    if (!values->image && !values->color)
        return TESELO_OK;
    if (!tsl_ini_has(section, &values->parallax))
        values->parallax = (struct teselo_vector){ 1, 1 };

    struct tsl_note *const note = tsl_manifest_note(
        manifest, "backdrop %" PRIx32 " %a %a %" PRId32 " %s", values->color, values->parallax.x,
        values->parallax.y, values->repeat, values->image ? values->image : "");

    if (!note)
        return tsl_fail_memory(error);
    if (!note->value)
        TSL_TRY(tsl_ini_survive(section, &values->image,
                                make_backdrop(manifest, values, note, error), error));
    if (world)
        teselo_world_set_backdrop(world, note->value);
    return TESELO_OK;
}

static bool parse_parallax(const struct tsl_ini_type *, char *text, void *field)
{
    struct teselo_vector *const factor = field;
    const bool decimal_comma = !strpbrk(text, ". ");

    if (!tsl_scan_decimal(&text, -MAX_PARALLAX, MAX_PARALLAX, &factor->x))
        return false;
    factor->y = factor->x;
    if (!tsl_scan_mark(&text, ","))
        return !*text;

    /* "0,5" is a half to many people, and hardly ever a backdrop that races downwards. */
    return tsl_scan_decimal(&text, -MAX_PARALLAX, decimal_comma ? 1 : MAX_PARALLAX, &factor->y) &&
           !*text;
}

const struct tsl_ini_type tsl_ini_parallax = {
    .parse = parse_parallax,
    .size = sizeof(struct teselo_vector),
    .expected = "a factor with a decimal point, such as 0.5, or two, such as 0.5,1",
};
