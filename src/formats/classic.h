/* Mappy's binary exports and triad maps. error must not be NULL. */
#ifndef TSL_FORMATS_CLASSIC_H
#define TSL_FORMATS_CLASSIC_H

#include "formats/content.h"

struct tsl_classic_job;

/* What the files do not say of themselves. */
struct tsl_classic {
    enum teselo_status (*decode)(struct tsl_classic_job *job, struct teselo_error *error);
    struct teselo_layout layout; /* a Mappy map gives its own columns and rows */
    uint32_t first;              /* the number by which a Mappy map calls tile 0 */
    /* The ground and then the structures. In a check, a broken one is NULL. */
    struct teselo_tileset *const *tilesets;
    size_t tileset_count;
};

/* Reads a map and gives its layout. If a tileset is broken, *map becomes NULL. */
enum teselo_status tsl_classic_load(struct teselo_map **map, struct teselo_layout *layout,
                                    const struct tsl_classic *classic, struct tsl_content *content,
                                    const char *path, struct teselo_error *error);

enum teselo_status tsl_mappy_decode(struct tsl_classic_job *job, struct teselo_error *error);
enum teselo_status tsl_triad_decode(struct tsl_classic_job *job, struct teselo_error *error);

/* The rest is for those two. */

enum tsl_classic_layer {
    TSL_GROUND,
    TSL_STRUCTURES,
};

struct tsl_classic_job {
    const struct tsl_classic *classic;
    struct tsl_content *content;
    const char *path;
    struct teselo_file file;
    struct teselo_layout layout;
    /* How many tiles each layer can use; UINT32_MAX if a broken tileset leaves that open. */
    uint32_t tile_counts[2];
    bool build;

    size_t layer_count;
    struct teselo_map *map;
    struct teselo_layer *layers[2];
    uint32_t first_cells[2]; /* the cell that shows each layer's tile 0 */
    uint32_t *band[2];       /* rows that wait to be put in the layers */
    size_t band_size, band_used;
    int64_t band_top;
    uint64_t faults;
};

/* Starts a map of job->layout. */
enum teselo_status tsl_classic_begin(struct tsl_classic_job *job, size_t layer_count,
                                     struct teselo_error *error);

enum teselo_status tsl_classic_flush(struct tsl_classic_job *job, struct teselo_error *error);

/* Appends a cell, row by row. */
static inline enum teselo_status tsl_classic_put(struct tsl_classic_job *job, uint32_t ground,
                                                 uint32_t structure, struct teselo_error *error)
{
    job->band[TSL_GROUND][job->band_used] = ground;
    job->band[TSL_STRUCTURES][job->band_used] = structure;
    return ++job->band_used == job->band_size ? tsl_classic_flush(job, error) : TESELO_OK;
}

/* As tsl_content_survive() for a bad cell, but a check lists only a file's first few. */
enum teselo_status tsl_classic_fault(struct tsl_classic_job *job, struct teselo_error *error,
                                     const char *format, ...) TESELO_PRINTF(3, 4);

#endif
