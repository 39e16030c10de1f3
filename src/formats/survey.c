#include "formats/survey.h"

#include "base/error.h"

void tsl_survey_map(struct tsl_content *content, const struct teselo_map *map)
{
    struct teselo_summary *const summary = tsl_content_summary(content);
    const struct teselo_layer *layer;

    summary->maps++;
    for (size_t i = 0; (layer = teselo_map_layer(map, i)); i++) {
        summary->layers++;
        for (size_t j = 0; teselo_layer_object(layer, j); j++)
            summary->objects++;
    }
}

enum teselo_status tsl_survey_world(struct tsl_content *content, struct teselo_world *world,
                                    struct teselo_error *error)
{
    for (uint32_t number = 0; number < teselo_world_map_count(world); number++) {
        struct teselo_map *map;

        TSL_TRY(
            tsl_content_survive(content, teselo_world_get_map(world, number, &map, error), error));
        if (map)
            tsl_survey_map(content, map);
        teselo_map_destroy(map);
    }
    return TESELO_OK;
}
