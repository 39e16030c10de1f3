/* Loading scenes from Tiled's files, manifests and classic maps. */
#ifndef TESELO_LOAD_H
#define TESELO_LOAD_H

#include <teselo/scene.h>

TESELO_BEGIN_DECLS

/** Zeros are the defaults. */
struct teselo_load_options {
    struct teselo_reader reader;
    /** Hears each warning once, perhaps on a worker thread. It must outlive the scene. */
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

/** What a check found. Whatever several worlds share is counted once. */
struct teselo_summary {
    uint64_t worlds;
    uint64_t maps;         /**< Those that could be loaded. */
    uint64_t missing_maps; /**< Places in a grid that have no file. */
    uint64_t layers, objects;
    uint64_t tilesets, tiles;
    uint64_t errors, warnings;
};

/**
 * Loads all that a file refers to, including every map of every world, without keeping the maps.
 * It goes on after an error where it can, and tells options->log of each error and warning once.
 * It fails, with the first error, if there was any. options and summary may be NULL.
 */
enum teselo_status teselo_scene_check(const char *path, const struct teselo_load_options *options,
                                      struct teselo_summary *summary, struct teselo_error *error);

TESELO_END_DECLS

#endif
