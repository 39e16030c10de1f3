/* The numbered map files of a manifest's world. error must not be NULL. */
#ifndef TSL_FORMATS_SERIES_H
#define TSL_FORMATS_SERIES_H

#include "formats/classic.h"

#define TSL_SERIES_NUMBER "{n}"

/* It lasts as long as its content. Worlds that use the same files in the same way share one. */
struct tsl_series;

struct tsl_series_plan {
    const char *manifest;       /* its path, which must last as long as the content */
    const char *pattern;        /* relative to the manifest */
    struct teselo_grid grid;    /* without cells, its layout is that of the first map there is */
    struct tsl_classic classic; /* without decode, the maps are Tiled's; its layout is unused */
    int32_t reach;              /* as in struct teselo_map_source */
};

enum teselo_status tsl_series_create(struct tsl_series **series, struct tsl_content *content,
                                     const struct tsl_series_plan *plan,
                                     struct teselo_error *error);

enum teselo_status tsl_series_make_world(struct tsl_series *series, bool wrap_x, bool wrap_y,
                                         struct teselo_world **world, struct teselo_error *error);

/* For a check: reads and counts every map, and lists the missing ones. Fails if all are missing. */
enum teselo_status tsl_series_survey(struct tsl_series *series, struct teselo_error *error);

#endif
