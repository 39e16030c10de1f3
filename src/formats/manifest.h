/* The .teselo manifest. error must not be NULL. */
#ifndef TSL_FORMATS_MANIFEST_H
#define TSL_FORMATS_MANIFEST_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"
#include "formats/ini.h"

/* Adds a manifest's worlds to an empty scene. A check also reads all of their maps. */
enum teselo_status tsl_manifest_load(struct teselo_scene *scene, struct tsl_content *content,
                                     const char *path, struct teselo_error *error);

/* The rest is for the files that read its sections. */

/* A [tileset] section. Its image is cut when a later section first needs it. */
struct tsl_sheet {
    const char *name, *image;
    struct teselo_sheet cut; /* without a tile size if it is gridded */
    bool has_anchor;
    struct teselo_point anchor;
    unsigned line;

    bool tried;
    struct teselo_tileset *tileset; /* the content's; in a check, NULL if it is broken */
    int32_t reach;                  /* how far a tile can be from its anchor; 0 until it is known */
};

struct tsl_manifest {
    struct tsl_content *content;
    struct teselo_scene *scene;
    const char *path;
    struct tsl_arena arena;
    struct tsl_table notes;
    TSL_ARRAY(struct tsl_sheet *) sheets;
    size_t world_sections;
};

extern const struct tsl_ini_kind tsl_manifest_tileset, tsl_manifest_tile, tsl_manifest_world;

/* What is known of something that a text names, such as "tileset ground". */
struct tsl_note {
    const char *key;
    unsigned line; /* of the section that defines it, or 0 */
    void *value;
    void (*destroy)(void *value); /* may be NULL */
};

/* Finds a note, or adds an empty one. NULL if memory ran out. */
struct tsl_note *tsl_manifest_note(struct tsl_manifest *manifest, const char *format, ...)
    TESELO_PRINTF(2, 3);

/* The note of a section that needs a name of its own. In a check, NULL if the name is bad. */
enum teselo_status tsl_manifest_define(struct tsl_manifest *manifest,
                                       const struct tsl_ini_section *section, const char *name,
                                       struct tsl_note **note, struct teselo_error *error);

/* The sheet that a key names, loaded. In a check, NULL if it is unknown or broken. */
enum teselo_status tsl_manifest_use_sheet(struct tsl_manifest *manifest,
                                          const struct tsl_ini_section *section, const void *field,
                                          const char *name, const struct tsl_sheet **sheet,
                                          struct teselo_error *error);

/* Loads the sheets that no section has needed, to find their faults. */
enum teselo_status tsl_manifest_load_sheets(struct tsl_manifest *manifest,
                                            struct teselo_error *error);

enum tsl_axes {
    TSL_ALONG_X = 1,
    TSL_ALONG_Y = 2,
};

/* Some of the values of a [world] section. */
struct tsl_backdrop_values {
    uint32_t color;
    const char *image;
    struct teselo_vector parallax;
    int32_t repeat; /* a set of enum tsl_axes */
};

extern const struct tsl_ini_type tsl_ini_parallax;

/* Worlds with the same values share one backdrop. In a check, world may be NULL. */
enum teselo_status tsl_manifest_set_backdrop(struct tsl_manifest *manifest,
                                             const struct tsl_ini_section *section,
                                             struct tsl_backdrop_values *values,
                                             struct teselo_world *world,
                                             struct teselo_error *error);

/* Scans "MAP X,Y". */
bool tsl_scan_place(char **text, struct teselo_place *place);

/* Rejects a key whose place is not in the world. A check also looks at what is there. */
enum teselo_status tsl_manifest_check_place(const struct tsl_ini_section *section,
                                            const void *field, struct teselo_world *world,
                                            struct teselo_place place, bool *exists,
                                            struct teselo_error *error);

#endif
