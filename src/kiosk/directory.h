/* What can be named in a scene, wherever its map is paged: places and layers. */
#ifndef TSL_KIOSK_DIRECTORY_H
#define TSL_KIOSK_DIRECTORY_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"
#include "kiosk/hotspot.h"

/* An object that has a name or is a hotspot, or that a hotspot may refer to. */
struct tsl_entry {
    const char *name; /* may be NULL */
    uint32_t id;
    struct tsl_map_id site;
    const char *world_name;
    struct tsl_area area;                /* in the world's pixels */
    double zoom;                         /* 0 unless it asks for one */
    struct teselo_properties properties; /* only of a hotspot */
};

struct tsl_layer_entry {
    const char *name;
    struct tsl_map_id site;
    size_t index;
    bool at_first, visible;
};

/* A layer that says "you are here". */
struct tsl_marker_entry {
    struct tsl_map_id site;
    size_t index;
    struct teselo_vector anchor; /* in the world's pixels */
};

/* A zeroed one is empty. */
struct tsl_directory {
    struct tsl_arena arena;
    struct tsl_table names;
    TSL_ARRAY(const struct tsl_entry *) hotspots;
    TSL_ARRAY(struct tsl_layer_entry) layers;
    TSL_ARRAY(struct tsl_marker_entry) markers;
};

enum tsl_switch {
    TSL_HIDE,
    TSL_SHOW,
    TSL_TOGGLE,
    TSL_RESTORE, /* to what the content says */
};

/* False if memory ran out. world_name must last. */
bool tsl_directory_add(struct tsl_directory *directory, const struct teselo_map *map,
                       struct tsl_map_id site, const char *world_name);

void tsl_directory_clear(struct tsl_directory *directory);

/* Fails unless exactly one object has the name. */
enum teselo_status tsl_directory_find(const struct tsl_directory *directory, const char *name,
                                      size_t length, const struct tsl_entry **entry,
                                      struct teselo_error *error);

/* Fails unless each item of the list, which may be NULL, matches a layer. */
enum teselo_status tsl_directory_check_layers(const struct tsl_directory *directory,
                                              const char *list, struct teselo_error *error);

enum teselo_status tsl_directory_switch(struct tsl_directory *directory, const char *list,
                                        enum tsl_switch how, struct teselo_error *error);

/* Shows or hides a layer and moves it. Its map stays in memory from then on. */
enum teselo_status tsl_change_layer(struct tsl_map_id site, size_t index, bool visible,
                                    struct teselo_vector step, struct teselo_error *error);

#endif
