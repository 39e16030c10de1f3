#include "base/object.h"

#include <string.h>

const struct teselo_property *teselo_properties_find(const struct teselo_properties *properties,
                                                     const char *name)
{
    for (size_t i = 0; i < properties->count; i++)
        if (properties->items[i].name && !strcmp(properties->items[i].name, name))
            return &properties->items[i];
    return nullptr;
}

struct teselo_properties tsl_properties_copy(struct tsl_arena *arena,
                                             const struct teselo_properties *properties)
{
    struct teselo_property *const items =
        tsl_arena_copy(arena, properties->items, properties->count, sizeof(*items));
    const size_t count = items ? properties->count : 0;

    for (size_t i = 0; i < count; i++) {
        items[i].name = tsl_arena_string(arena, items[i].name);
        items[i].text = tsl_arena_string(arena, items[i].text);
        items[i].members = tsl_properties_copy(arena, &items[i].members);
    }
    return (struct teselo_properties){ tsl_arena_string(arena, properties->class_name), items,
                                       count };
}

struct teselo_object *tsl_objects_copy(struct tsl_arena *arena, const struct teselo_object *objects,
                                       size_t count)
{
    struct teselo_object *const copies = tsl_arena_copy(arena, objects, count, sizeof(*copies));

    for (size_t i = 0; copies && i < count; i++) {
        struct teselo_object *const copy = &copies[i];

        copy->name = tsl_arena_string(arena, copy->name);
        copy->text = tsl_arena_string(arena, copy->text);
        copy->text_style.family = tsl_arena_string(arena, copy->text_style.family);
        copy->points =
            tsl_arena_copy(arena, copy->points, copy->point_count, sizeof(*copy->points));
        copy->properties = tsl_properties_copy(arena, &copy->properties);
    }
    return copies;
}
