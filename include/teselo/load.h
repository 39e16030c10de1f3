/* Loading scenes from Tiled's files, manifests and classic maps. */
#ifndef TESELO_LOAD_H
#define TESELO_LOAD_H

#include <teselo/scene.h>

TESELO_BEGIN_DECLS

/** Zeros are the defaults. */
struct teselo_load_options {
    struct teselo_reader reader;
    struct teselo_log log;
    /** A plain sheet, which marks the file as a Mappy map. */
    const char *tileset;
    /** That sheet's tile size; 32x32 if zero. */
    struct teselo_size tile;
    /** Leaves out text objects. */
    bool no_text;
};

/** Loads a Tiled map or world, a manifest or a Mappy map. options may be NULL. */
enum teselo_status teselo_scene_load(struct teselo_scene **scene, const char *path,
                                     const struct teselo_load_options *options,
                                     struct teselo_error *error);

TESELO_END_DECLS

#endif
