/* Classes and custom properties. */
#include <string.h>

#include "formats/tiled/parts.h"

/* The names that mean something to Teselo, between spaces. A language may follow a dot. */
#define PREFIX "teselo."
static const char known_names[] =
    " anchor arrive blocked footprint pin portal sorted speed start walker"
    " stand-down stand-left stand-right stand-up walk-down walk-left walk-right walk-up"
    " fill font radius stroke stroke-width"
    " card go hide home hotspot language marker show toggle world zoom"
    " picture picture. text text. title title. ";

static struct teselo_properties read_list(struct tsl_reading *reading, const struct tsl_node *list,
                                          const char *item, const struct tsl_node *inherited);

static void warn_if_unknown(struct tsl_reading *reading, const struct tsl_node *node,
                            const char *name)
{
    if (!name || strncmp(name, PREFIX, strlen(PREFIX)) != 0)
        return;

    const char *const word = name + strlen(PREFIX);
    const size_t stem = strcspn(word, "."), length = stem + (word[stem] == '.');

    for (const char *at = known_names + 1; *at; at += strcspn(at, " ") + 1)
        if (!strncmp(at, word, length) && strcspn(at, " ") == length)
            return;
    tsl_content_warn(reading->content, "%s:%u: the property \"%s\" means nothing to Teselo",
                     node->path, node->line, name);
}

static struct teselo_property read_property(struct tsl_reading *reading,
                                            const struct tsl_node *node)
{
    struct teselo_property property = {
        .name = tsl_node_string(node, "name", strcmp(node->name, "item") ? "" : nullptr),
        .type = (enum teselo_property_type)tsl_node_choice(
            reading, node, "type", "string int float bool color file object class list"),
        .text = tsl_node_string(node, "value", node->text),
    };

    warn_if_unknown(reading, node, property.name);
    switch (property.type) {
    case TESELO_PROPERTY_STRING:
        break;
    case TESELO_PROPERTY_INT:
    case TESELO_PROPERTY_FLOAT:
    case TESELO_PROPERTY_OBJECT:
        property.number = tsl_node_number(reading, node, "value", 0);
        break;
    case TESELO_PROPERTY_BOOL:
        property.number = tsl_node_flag(reading, node, "value", false);
        break;
    case TESELO_PROPERTY_COLOR:
        property.number = tsl_node_color(reading, node, "value", 0);
        break;
    case TESELO_PROPERTY_FILE:
        if (tsl_node_string(node, "value", nullptr) && !strstr(property.text, "://"))
            property.text = tsl_node_path(reading, node, "value");
        break;
    case TESELO_PROPERTY_CLASS:
        property.text = nullptr;
        property.members =
            read_list(reading, tsl_node_child(node, "properties"), "property", nullptr);
        break;
    case TESELO_PROPERTY_LIST:
        property.text = nullptr;
        property.members = read_list(reading, node, "item", nullptr);
        break;
    }
    property.members.class_name = tsl_node_string(node, "propertytype", nullptr);
    return property;
}

static bool has_name(const void *property, const void *name)
{
    return !strcmp(((const struct teselo_property *)property)->name, name);
}

static struct teselo_properties read_list(struct tsl_reading *reading, const struct tsl_node *list,
                                          const char *item, const struct tsl_node *inherited)
{
    const struct tsl_node *const sources[] = { inherited, list };
    struct tsl_table by_name = {};
    size_t room = 0, count = 0;

    for (size_t i = 0; i < TSL_COUNT(sources); i++)
        TSL_EACH_CHILD (node, sources[i], item)
            room++;

    struct teselo_property *const items = tsl_arena_alloc(&reading->arena, room, sizeof(*items));

    for (size_t i = 0; items && i < TSL_COUNT(sources); i++) {
        TSL_EACH_CHILD (node, sources[i], item) {
            const struct teselo_property property = read_property(reading, node);
            const char *const name = inherited ? property.name : nullptr;
            const uint64_t hash = name ? tsl_hash_bytes(name, strlen(name)) : 0;
            struct teselo_property *const replaced =
                name ? tsl_table_find(&by_name, hash, has_name, name) : nullptr;
            struct teselo_property *const slot = replaced ? replaced : &items[count++];

            *slot = property;
            if (name && !replaced)
                tsl_allocated(reading, tsl_table_add(&by_name, hash, slot));
        }
    }
    tsl_table_clear(&by_name, nullptr);
    return (struct teselo_properties){ .items = items, .count = count };
}

/* Tiles and objects call their class "type" in every version but 1.9. */
static const char *class_of(const struct tsl_node *node, const char *fallback)
{
    if (node && (!strcmp(node->name, "tile") || !strcmp(node->name, "object")))
        fallback = tsl_node_string(node, "type", fallback);
    return tsl_node_string(node, "class", fallback);
}

struct teselo_properties tsl_read_properties(struct tsl_reading *reading,
                                             const struct tsl_node *node,
                                             const struct tsl_node *inherited)
{
    struct teselo_properties properties =
        read_list(reading, tsl_node_child(node, "properties"), "property",
                  tsl_node_child(inherited, "properties"));

    properties.class_name = class_of(node, class_of(inherited, nullptr));
    return properties;
}

const struct tsl_node *tsl_node_property(const struct tsl_node *node, const char *name)
{
    TSL_EACH_CHILD (property, tsl_node_child(node, "properties"), "property")
        if (!strcmp(tsl_node_string(property, "name", ""), name))
            return property;
    return nullptr;
}

bool tsl_node_marked(struct tsl_reading *reading, const struct tsl_node *node, const char *name)
{
    return tsl_node_flag(reading, tsl_node_property(node, name), "value", false);
}
