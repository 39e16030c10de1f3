/* Counting what a check finds. error must not be NULL. */
#ifndef TSL_FORMATS_SURVEY_H
#define TSL_FORMATS_SURVEY_H

#include "formats/content.h"

void tsl_survey_map(struct tsl_content *content, const struct teselo_map *map);

/* Loads and counts each map of a world in turn. */
enum teselo_status tsl_survey_world(struct tsl_content *content, struct teselo_world *world,
                                    struct teselo_error *error);

#endif
