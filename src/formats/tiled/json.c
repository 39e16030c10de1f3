/* JSON to the tree that the same file has as XML. */
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "formats/tiled/json-load.h"

constexpr int NUMBER_SIZE = 32;

struct converter {
    struct tsl_reading *reading;
    const char *text;
    size_t size;
};

static void fill(struct converter *converter, struct tsl_node *node, json_t *object);

static bool is(const char *key, const char *name)
{
    return !strcmp(key, name);
}

/* A string, number or boolean as XML would spell it, or NULL. */
static const char *spell(json_t *value, char number[NUMBER_SIZE])
{
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    if (!json_is_number(value))
        return json_string_value(value);

    /* Tiled writes up to 15 digits, which so come back as they were written. */
    const size_t length =
        json_dumpb(value, number, NUMBER_SIZE - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));

    number[length < NUMBER_SIZE ? length : 0] = '\0';
    return number;
}

static void set(struct converter *converter, struct tsl_node *node, const char *name, json_t *value)
{
    char number[NUMBER_SIZE];
    const char *const text = spell(value, number);

    /* Spelling a number allocates. */
    tsl_allocated(converter->reading, text != number || *number);
    tsl_node_set(converter->reading, node, name, text);
}

static void set_text(struct converter *converter, struct tsl_node *node, json_t *string)
{
    tsl_node_set_text(converter->reading, node, json_string_value(string),
                      json_string_length(string));
}

/* Adds a node at the line of `object`, or else at its parent's. */
static struct tsl_node *add(struct converter *converter, struct tsl_node *parent, const char *name,
                            json_t *object)
{
    struct tsl_node *const node = tsl_node_add(converter->reading, parent, name);
    const json_t *const line = json_object_get(object, TSL_JSON_LINE);

    if (node && line)
        node->line = (uint32_t)json_integer_value(line);
    return node;
}

static void add_properties(struct converter *converter, struct tsl_node *parent, json_t *list,
                           json_t *types);
static void add_typed(struct converter *converter, struct tsl_node *parent, const char *name,
                      json_t *list);

static void set_value(struct converter *converter, struct tsl_node *node, json_t *value,
                      json_t *type)
{
    static const char *const implied[] = {
        [JSON_OBJECT] = "class", [JSON_ARRAY] = "list",  [JSON_STRING] = "string",
        [JSON_INTEGER] = "int",  [JSON_REAL] = "float",  [JSON_TRUE] = "bool",
        [JSON_FALSE] = "bool",   [JSON_NULL] = "string",
    };

    if (!node)
        return;
    if (type)
        set(converter, node, "type", type);
    else if (value)
        tsl_node_set(converter->reading, node, "type", implied[json_typeof(value)]);
    if (json_is_object(value))
        add_properties(converter, node, value, nullptr);
    else if (json_is_array(value))
        add_typed(converter, node, "item", value);
    else
        set(converter, node, "value", value);
}

static void add_typed(struct converter *converter, struct tsl_node *parent, const char *name,
                      json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *const item = json_array_get(list, i);
        struct tsl_node *const node = add(converter, parent, name, item);

        set(converter, node, "name", json_object_get(item, "name"));
        set(converter, node, "propertytype", json_object_get(item, "propertytype"));
        set_value(converter, node, json_is_object(item) ? json_object_get(item, "value") : item,
                  json_object_get(item, "type"));
    }
}

/* The members of a class, and all properties before Tiled 1.2, are an object and not a list. */
static void add_properties(struct converter *converter, struct tsl_node *parent, json_t *list,
                           json_t *types)
{
    struct tsl_node *const properties = add(converter, parent, "properties", list);
    const char *name;
    json_t *value;

    add_typed(converter, properties, "property", list);
    json_object_foreach (list, name, value) {
        if (is(name, TSL_JSON_LINE))
            continue;

        struct tsl_node *const node = add(converter, properties, "property", nullptr);

        tsl_node_set(converter->reading, node, "name", name);
        set_value(converter, node, value, json_object_get(types, name));
    }
}

static void add_children(struct converter *converter, struct tsl_node *parent, const char *name,
                         json_t *list)
{
    if (parent && !json_is_array(list))
        tsl_reject(converter->reading, parent, TESELO_ERROR_FORMAT, "its %ss are not a list",
                   name ? name : "layer");
    for (size_t i = 0; parent && i < json_array_size(list); i++) {
        json_t *const item = json_array_get(list, i);
        const char *const type = json_string_value(json_object_get(item, "type"));
        const char *const kind = name ? name : type && is(type, "tilelayer") ? "layer" : type;

        if (kind && json_is_object(item))
            fill(converter, add(converter, parent, kind, item), item);
        else
            tsl_reject(converter->reading, parent, TESELO_ERROR_FORMAT, "%s %zu is not %s",
                       name ? name : "layer", i + 1, name ? "an object" : "of any type");
    }
}

/* Before Tiled 1.2, tiles and their properties were two objects with the tiles' ids as keys. */
static void add_old_tiles(struct converter *converter, struct tsl_node *node, json_t *tileset)
{
    json_t *const tiles = json_object_get(tileset, "tiles");
    json_t *const properties = json_object_get(tileset, "tileproperties");
    json_t *const types = json_object_get(tileset, "tilepropertytypes");
    json_t *const lists[] = { tiles, properties };
    const char *id;
    json_t *value;

    for (size_t i = 0; i < TSL_COUNT(lists); i++) {
        json_object_foreach (lists[i], id, value) {
            if (is(id, TSL_JSON_LINE) || (i && json_object_get(tiles, id)))
                continue;

            struct tsl_node *const tile = add(converter, node, "tile", value);

            fill(converter, tile, json_object_get(tiles, id));
            tsl_node_set(converter->reading, tile, "id", id);
            add_properties(converter, tile, json_object_get(properties, id),
                           json_object_get(types, id));
        }
    }
}

static void set_cells(struct converter *converter, struct tsl_node *node, json_t *cells)
{
    const uint64_t start = (uint64_t)json_integer_value(json_array_get(cells, 0));
    const uint64_t length = (uint64_t)json_integer_value(json_array_get(cells, 1));

    if (json_is_string(cells))
        set_text(converter, node, cells);
    else if (start <= converter->size && length <= converter->size - start)
        tsl_node_set_text(converter->reading, node, converter->text + start, (size_t)length);
}

static void add_data(struct converter *converter, struct tsl_node *node, json_t *layer)
{
    struct tsl_node *const data = add(converter, node, "data", nullptr);
    json_t *const chunks = json_object_get(layer, "chunks");

    set(converter, data, "encoding", json_object_get(layer, "encoding"));
    set(converter, data, "compression", json_object_get(layer, "compression"));
    set_cells(converter, data, json_object_get(layer, "data"));
    if (chunks)
        add_children(converter, data, "chunk", chunks);
}

static void add_image(struct converter *converter, struct tsl_node *node, json_t *owner)
{
    struct tsl_node *const image = add(converter, node, "image", nullptr);

    set(converter, image, "source", json_object_get(owner, "image"));
    set(converter, image, "trans", json_object_get(owner, "transparentcolor"));
}

static void add_points(struct converter *converter, struct tsl_node *node, const char *name,
                       json_t *points)
{
    const size_t size = json_array_size(points) * 2 * NUMBER_SIZE + 1;
    char *const text = tsl_arena_alloc(&converter->reading->arena, size, 1);
    char *end = text;

    for (size_t i = 0; text && i < 2 * json_array_size(points); i++) {
        json_t *const value = json_object_get(json_array_get(points, i / 2), i % 2 ? "y" : "x");
        char number[NUMBER_SIZE];

        end = stpcpy(end, json_is_number(value) ? spell(value, number) : "?");
        *end++ = i % 2 ? ' ' : ',';
    }
    tsl_node_set(converter->reading, add(converter, node, name, nullptr), "points", text);
}

static void add_member(struct converter *converter, struct tsl_node *node, json_t *object,
                       const char *key, json_t *value)
{
    static const struct {
        const char *key, *item;
    } lists[] = { { "layers", nullptr }, { "tilesets", "tileset" }, { "objects", "object" },
                  { "maps", "map" },     { "patterns", "pattern" }, { "tiles", "tile" } };

    if (is(key, "tileproperties") || (is(key, "tiles") && json_is_object(value)) ||
        is(key, "tilepropertytypes") || is(key, "propertytypes") || is(key, TSL_JSON_LINE))
        return;
    for (size_t i = 0; i < TSL_COUNT(lists); i++) {
        if (is(key, lists[i].key)) {
            add_children(converter, node, lists[i].item, value);
            return;
        }
    }
    if (is(key, "properties")) {
        add_properties(converter, node, value, json_object_get(object, "propertytypes"));
    } else if (is(key, "data") && is(node->name, "chunk")) {
        set_cells(converter, node, value);
    } else if (is(key, "data") || is(key, "chunks")) {
        add_data(converter, node, object);
    } else if (is(key, "image")) {
        add_image(converter, node, object);
    } else if (is(key, "animation")) {
        add_children(converter, add(converter, node, key, nullptr), "frame", value);
    } else if (is(key, "polygon") || is(key, "polyline")) {
        add_points(converter, node, key, value);
    } else if (is(key, "text") && json_is_string(value)) {
        set_text(converter, node, value);
    } else if (json_is_object(value) ||
               (json_is_true(value) &&
                (is(key, "ellipse") || is(key, "capsule") || is(key, "point")))) {
        fill(converter, add(converter, node, key, value), value);
    } else {
        set(converter, node, key, value);
    }
}

static void fill(struct converter *converter, struct tsl_node *node, json_t *object)
{
    const char *key;
    json_t *value;

    if (!node)
        return;
    json_object_foreach (object, key, value)
        add_member(converter, node, object, key, value);
    if (is(node->name, "tileset"))
        add_old_tiles(converter, node, object);
}

void tsl_tree_parse_json(struct tsl_reading *reading, struct tsl_node *document, const char *text,
                         size_t size, const char *kind)
{
    struct converter converter = { reading, text, size };
    json_t *const root = tsl_json_load(reading, document, text, size);
    const char *const type = json_string_value(json_object_get(root, "type"));

    if (root)
        fill(&converter, add(&converter, document, type ? type : kind, root), root);
    json_decref(root);
}
