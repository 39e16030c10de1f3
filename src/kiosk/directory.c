#include "kiosk/directory.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/object.h"
#include "map/map.h"
#include "world/world.h"

struct name {
    const char *text;
    size_t length;
    const struct tsl_entry *entry, *rival;
};

/* The map that is being added. */
struct source {
    struct tsl_map_id site;
    const char *world_name;
    bool by_id; /* every object gets an entry */
};

static bool same_name(const void *item, const void *key)
{
    const struct name *const a = item, *const b = key;

    return a->length == b->length && !memcmp(a->text, b->text, a->length);
}

static struct name *find_name(const struct tsl_directory *directory, const char *text,
                              size_t length)
{
    const struct name key = { .text = text, .length = length };

    return tsl_table_find(&directory->names, tsl_hash_bytes(text, length), same_name, &key);
}

/* text must last. */
static bool add_name(struct tsl_directory *directory, const char *text,
                     const struct tsl_entry *entry)
{
    struct name *name = find_name(directory, text, strlen(text));

    if (name) {
        name->rival = entry;
        return true;
    }
    name = tsl_arena_copy(&directory->arena, &(struct name){ text, strlen(text), entry, nullptr },
                          1, sizeof(*name));
    return name && tsl_table_add(&directory->names, tsl_hash_bytes(text, name->length), name);
}

static struct tsl_area area_in_world(const struct source *source, const struct teselo_layer *layer,
                                     const struct teselo_object *object)
{
    const struct teselo_point origin = tsl_world_origin(source->site.world, source->site.number);
    struct tsl_area area = tsl_object_area(object);

    area.x += (double)(origin.x + layer->offset.x);
    area.y += (double)(origin.y + layer->offset.y);
    return area;
}

static bool add_object(struct tsl_directory *directory, const struct source *source,
                       const struct teselo_layer *layer, const struct teselo_object *object)
{
    const bool named = object->name && *object->name, hot = tsl_is_hotspot(&object->properties);
    struct tsl_arena *const arena = &directory->arena;
    char id_name[TSL_ID_NAME_SIZE];

    if (!named && !hot && !source->by_id)
        return true;

    const struct teselo_property *const zoom =
        teselo_properties_find(&object->properties, "teselo.zoom");
    const struct tsl_entry made = {
        .name = named ? tsl_arena_string(arena, object->name) : nullptr,
        .id = object->id,
        .site = source->site,
        .world_name = source->world_name,
        .area = area_in_world(source, layer, object),
        .zoom = zoom ? zoom->number : 0,
        .properties =
            hot ? tsl_properties_copy(arena, &object->properties) : (struct teselo_properties){},
    };
    const struct tsl_entry *const entry = tsl_arena_copy(arena, &made, 1, sizeof(made));
    const char *const alias =
        source->by_id ? tsl_arena_string(arena, tsl_id_name(id_name, made.site, made.id)) : nullptr;

    return !arena->failed && (!hot || TSL_PUSH(&directory->hotspots, entry)) &&
           (!made.name || add_name(directory, made.name, entry)) &&
           (!alias || add_name(directory, alias, entry));
}

static bool add_layer(struct tsl_directory *directory, const struct source *source,
                      const struct teselo_layer *layer, size_t index)
{
    const struct teselo_object *object, *anchor = nullptr;

    for (size_t i = 0; (object = teselo_layer_object(layer, i)); i++) {
        if (tsl_property_true(&object->properties, "teselo.marker"))
            anchor = object;
        if (!add_object(directory, source, layer, object))
            return false;
    }
    if (anchor) {
        const struct teselo_vector middle = tsl_area_middle(area_in_world(source, layer, anchor));

        return TSL_PUSH(&directory->markers,
                        (struct tsl_marker_entry){ source->site, index, middle });
    }

    const struct tsl_layer_entry entry = { tsl_arena_string(&directory->arena, layer->info.name),
                                           source->site, index, layer->style.visible,
                                           layer->style.visible };

    return !directory->arena.failed && (!entry.name || TSL_PUSH(&directory->layers, entry));
}

static bool has_references(const struct teselo_map *map)
{
    const struct teselo_object *object;

    TSL_EACH (layer, &map->layers)
        for (size_t i = 0; (object = teselo_layer_object(*layer, i)); i++)
            if (tsl_refers_by_id(&object->properties))
                return true;
    return false;
}

bool tsl_directory_add(struct tsl_directory *directory, const struct teselo_map *map,
                       struct tsl_map_id site, const char *world_name)
{
    const struct source source = { site, world_name, has_references(map) };

    for (size_t i = 0; i < map->layers.count; i++)
        if (!add_layer(directory, &source, map->layers.items[i], i))
            return false;
    return true;
}

void tsl_directory_clear(struct tsl_directory *directory)
{
    tsl_table_clear(&directory->names, nullptr);
    free((void *)directory->hotspots.items);
    free(directory->layers.items);
    free(directory->markers.items);
    tsl_arena_clear(&directory->arena);
}

enum teselo_status tsl_directory_find(const struct tsl_directory *directory, const char *name,
                                      size_t length, const struct tsl_entry **entry,
                                      struct teselo_error *error)
{
    const struct name *const found = find_name(directory, name, length);

    if (!found && *name == '\n')
        return TSL_FAIL(error, TESELO_ERROR_NOT_FOUND, "its map has no object %lu",
                        strtoul(name, nullptr, 10));
    if (!found)
        return TSL_FAIL(error, TESELO_ERROR_NOT_FOUND, "no object is named \"%.*s\"", (int)length,
                        name);
    if (found->rival)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                        "\"%s\" is the name of object %u in \"%s\" and of object %u in \"%s\"; "
                        "rename one",
                        found->text, found->entry->id, found->entry->world_name, found->rival->id,
                        found->rival->world_name);
    *entry = found->entry;
    return TESELO_OK;
}

/* Only "*" is special: brackets and question marks are common in the names of layers. */
static bool matches(const char *pattern, size_t length, const char *name)
{
    const char *const end = pattern + length;
    const char *star = nullptr, *resume = nullptr;

    while (*name) {
        if (pattern < end && *pattern == '*') {
            star = ++pattern;
            resume = name;
        } else if (pattern < end && *pattern == *name) {
            pattern++;
            name++;
        } else if (star) {
            pattern = star;
            name = ++resume;
        } else {
            return false;
        }
    }
    while (pattern < end && *pattern == '*')
        pattern++;
    return pattern == end;
}

enum teselo_status tsl_directory_check_layers(const struct tsl_directory *directory,
                                              const char *list, struct teselo_error *error)
{
    const char *item;
    size_t length;

    while (tsl_next_item(&list, &item, &length)) {
        size_t i = 0;

        while (i < directory->layers.count &&
               !matches(item, length, directory->layers.items[i].name))
            i++;
        if (i == directory->layers.count)
            return TSL_FAIL(error, TESELO_ERROR_NOT_FOUND, "no layer is named \"%.*s\"",
                            (int)length, item);
    }
    return TESELO_OK;
}

enum teselo_status tsl_change_layer(struct tsl_map_id site, size_t index, bool visible,
                                    struct teselo_vector step, struct teselo_error *error)
{
    enum teselo_status status = TESELO_OK;
    struct teselo_map *map;

    TSL_TRY(teselo_world_get_map(site.world, site.number, &map, error));

    /* A map beyond the budget is read again, and its file may have been overwritten. */
    struct teselo_layer *const layer = teselo_map_layer(map, index);

    if (layer) {
        struct teselo_layer_style style = teselo_layer_style(layer);

        style.visible = visible;
        style.offset = (struct teselo_vector){ style.offset.x + step.x, style.offset.y + step.y };
        status = teselo_layer_set_style(layer, &style, error);
    }
    teselo_map_destroy(map);
    return status;
}

static bool is_listed(const char *list, const char *name)
{
    const char *item;
    size_t length;

    while (tsl_next_item(&list, &item, &length))
        if (matches(item, length, name))
            return true;
    return false;
}

enum teselo_status tsl_directory_switch(struct tsl_directory *directory, const char *list,
                                        enum tsl_switch how, struct teselo_error *error)
{
    TSL_EACH (layer, &directory->layers) {
        const bool visible = how == TSL_RESTORE  ? layer->at_first
                             : how == TSL_TOGGLE ? !layer->visible
                                                 : how == TSL_SHOW;

        if (visible == layer->visible || !is_listed(list, layer->name))
            continue;
        TSL_TRY(
            tsl_change_layer(layer->site, layer->index, visible, (struct teselo_vector){}, error));
        layer->visible = visible;
    }
    return TESELO_OK;
}
