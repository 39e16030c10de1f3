/* A map and its layers. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "base/geometry.h"
#include "formats/tiled/parts.h"
#include "formats/tiled/tiled.h"

constexpr int MAX_TILESETS = 4096;

/* What a layer takes from the groups round it. */
struct nesting {
    struct teselo_layer *group;
    unsigned depth;
    bool shown;
};

static void read_layers(struct tsl_loader *loader, const struct tsl_node *parent,
                        struct nesting nesting);

static struct teselo_layout read_layout(struct tsl_reading *reading, const struct tsl_node *root)
{
    const unsigned order =
        tsl_node_choice(reading, root, "renderorder", "right-down left-down right-up left-up");
    /* An infinite map's size means little, and may be 0. */
    const int32_t least = !tsl_node_flag(reading, root, "infinite", false);
    struct teselo_layout layout = {
        .orientation = (enum teselo_orientation)tsl_node_choice(
            reading, root, "orientation", "orthogonal isometric staggered hexagonal oblique"),
        .right_to_left = order & 1,
        .bottom_to_top = order & 2,
        .stagger_x = tsl_node_choice(reading, root, "staggeraxis", "y x"),
        .stagger_even = tsl_node_choice(reading, root, "staggerindex", "odd even"),
    };

    layout.columns =
        (int32_t)tsl_max(1, tsl_node_size(reading, root, "width", least, TESELO_MAX_MAP_SIDE));
    layout.rows =
        (int32_t)tsl_max(1, tsl_node_size(reading, root, "height", least, TESELO_MAX_MAP_SIDE));
    layout.cell.width = tsl_node_size(reading, root, "tilewidth", 1, TESELO_MAX_TILE_SIDE);
    layout.cell.height = tsl_node_size(reading, root, "tileheight", 1, TESELO_MAX_TILE_SIDE);
    if (layout.orientation == TESELO_HEXAGONAL)
        layout.hex_side = tsl_node_int(reading, root, "hexsidelength", 0);
    if (layout.orientation == TESELO_OBLIQUE) {
        layout.skew_x = tsl_node_int(reading, root, "skewx", 0);
        layout.skew_y = tsl_node_int(reading, root, "skewy", 0);
    }
    return layout;
}

static struct teselo_vector read_vector(struct tsl_reading *reading, const struct tsl_node *node,
                                        const char *x, const char *y, double fallback)
{
    return (struct teselo_vector){ tsl_node_number(reading, node, x, fallback),
                                   tsl_node_number(reading, node, y, fallback) };
}

static uint32_t read_color(struct tsl_reading *reading, const struct tsl_node *node,
                           const char *name, uint32_t fallback)
{
    const uint32_t color = tsl_node_color(reading, node, name, fallback);

    if (reading->status || *tsl_node_string(node, name, "#") == '#')
        return color;
    tsl_content_warn(reading->content, "%s:%u: the %s has no #, so it is ignored, as in Tiled",
                     node->path, node->line, name);
    return fallback;
}

static void describe_map(struct tsl_loader *loader, const struct tsl_node *root)
{
    struct tsl_reading *const reading = &loader->reading;
    const struct teselo_map_info info = {
        .background = read_color(reading, root, "backgroundcolor", 0),
        .parallax_origin = read_vector(reading, root, "parallaxoriginx", "parallaxoriginy", 0),
        .infinite = loader->infinite,
        .properties = tsl_read_properties(reading, root, nullptr),
    };

    if (tsl_sound(reading))
        tsl_accept(reading, root, teselo_map_set_info(loader->map, &info, &reading->cause));
}

static int compare_ranges(const void *a, const void *b)
{
    const uint32_t first = ((const struct tsl_tile_range *)a)->first_number;
    const uint32_t second = ((const struct tsl_tile_range *)b)->first_number;

    return (first > second) - (first < second);
}

static void read_tilesets(struct tsl_loader *loader, const struct tsl_node *root)
{
    struct tsl_reading *const reading = &loader->reading;

    TSL_EACH_CHILD (node, root, "tileset") {
        if (loader->ranges.count == MAX_TILESETS)
            tsl_reject(reading, node, TESELO_ERROR_LIMIT,
                       "the map has more than the limit of %d tilesets", MAX_TILESETS);
        if (reading->status)
            return;

        const struct tsl_tile_range range = tsl_read_tileset(loader, node);

        /* Tiled gives an empty tileset's number to the next one too. */
        if (range.end_number != range.first_number) {
            TSL_EACH (other, &loader->ranges)
                if (other->first_number == range.first_number)
                    tsl_reject(reading, node, TESELO_ERROR_FORMAT,
                               "two tilesets have the firstgid %u", range.first_number);
            tsl_allocated(reading, TSL_PUSH(&loader->ranges, range));
        }
        tsl_survive(reading);
    }

    struct tsl_tile_range *const ranges = loader->ranges.items;

    if (ranges)
        qsort(ranges, loader->ranges.count, sizeof(*ranges), compare_ranges);
    /* A sheet that has grown since the map was saved does not take the next one's numbers. */
    for (size_t i = 1; ranges && i < loader->ranges.count; i++)
        ranges[i - 1].end_number =
            (uint32_t)tsl_min(ranges[i - 1].end_number, ranges[i].first_number);
}

static struct teselo_layer_style
read_style(struct tsl_reading *reading, const struct tsl_node *node, enum teselo_layer_kind kind)
{
    /* Before Tiled 0.15, an image layer's offset was its position. */
    const bool old_offset = kind == TESELO_LAYER_IMAGE &&
                            !tsl_node_string(node, "offsetx", nullptr) &&
                            !tsl_node_string(node, "offsety", nullptr);

    return (struct teselo_layer_style){
        .visible = tsl_node_flag(reading, node, "visible", true),
        .opacity = fmax(0, fmin(tsl_node_number(reading, node, "opacity", 1), 1)),
        .tint = read_color(reading, node, "tintcolor", TSL_WHITE),
        .blend = (enum teselo_blend)tsl_node_choice(
            reading, node, "mode",
            "normal add multiply screen overlay darken lighten color-dodge color-burn hard-light "
            "soft-light difference exclusion"),
        .offset = old_offset ? read_vector(reading, node, "x", "y", 0)
                             : read_vector(reading, node, "offsetx", "offsety", 0),
        .parallax = read_vector(reading, node, "parallaxx", "parallaxy", 1),
        .pin = (enum teselo_align)tsl_node_choice(reading, tsl_node_property(node, "teselo.pin"),
                                                  "value", TSL_ALIGN_WORDS),
        .sorted = tsl_node_marked(reading, node, "teselo.sorted"),
    };
}

static struct teselo_layer *add_layer(struct tsl_loader *loader, const struct tsl_node *node,
                                      enum teselo_layer_kind kind, struct teselo_layer *group)
{
    struct tsl_reading *const reading = &loader->reading;
    const struct teselo_layer_style style = read_style(reading, node, kind);
    struct teselo_layer_info info = {
        .kind = kind,
        .name = tsl_node_string(node, "name", ""),
        .group = group,
        .repeat_x = tsl_node_flag(reading, node, "repeatx", false),
        .repeat_y = tsl_node_flag(reading, node, "repeaty", false),
        .keep_order = tsl_node_choice(reading, node, "draworder", "topdown index"),
        .properties = tsl_read_properties(reading, node, nullptr),
    };
    struct teselo_layer *layer = nullptr;

    if (kind == TESELO_LAYER_TILES)
        info.extent = tsl_read_extent(loader, node);
    if (tsl_sound(reading) &&
        tsl_accept(reading, node,
                   teselo_map_add_layer(loader->map, &info, &layer, &reading->cause)))
        tsl_accept(reading, node, teselo_layer_set_style(layer, &style, &reading->cause));
    return reading->status ? nullptr : layer;
}

static void read_image(struct tsl_reading *reading, const struct tsl_node *node,
                       struct teselo_layer *layer)
{
    const struct tsl_image_source source = tsl_read_image_source(reading, node);

    if (source.path && tsl_sound(reading))
        tsl_accept(reading, node,
                   teselo_layer_load_image(layer, &source.reader, source.path, source.key,
                                           &reading->cause));
}

static void read_objects(struct tsl_loader *loader, const struct tsl_node *node,
                         struct teselo_layer *layer, bool shown)
{
    struct tsl_reading *const reading = &loader->reading;
    const struct tsl_projection projection = tsl_projection_of(teselo_map_layout(loader->map));
    size_t count;
    const struct teselo_object *const objects = tsl_read_objects(
        loader, node, &projection, shown ? TSL_OBJECTS_SHOWN : TSL_OBJECTS_HIDDEN, &count);

    if (tsl_sound(reading))
        tsl_accept(reading, node, teselo_layer_set_objects(layer, objects, count, &reading->cause));
}

static void read_layer(struct tsl_loader *loader, const struct tsl_node *node,
                       enum teselo_layer_kind kind, struct nesting nesting)
{
    if (kind == TESELO_LAYER_GROUP && nesting.depth == TSL_MAX_GROUP_DEPTH)
        tsl_reject_depth(&loader->reading, node);

    struct teselo_layer *const layer = add_layer(loader, node, kind, nesting.group);

    if (!layer)
        return;

    const bool shown = nesting.shown && teselo_layer_style(layer).visible;

    switch (kind) {
    case TESELO_LAYER_TILES:
        tsl_read_cells(loader, node, layer);
        break;
    case TESELO_LAYER_IMAGE:
        read_image(&loader->reading, tsl_node_child(node, "image"), layer);
        break;
    case TESELO_LAYER_OBJECTS:
        read_objects(loader, node, layer, shown);
        break;
    case TESELO_LAYER_GROUP:
        read_layers(loader, node, (struct nesting){ layer, nesting.depth + 1, shown });
        break;
    }
}

static void read_layers(struct tsl_loader *loader, const struct tsl_node *parent,
                        struct nesting nesting)
{
    static const char *const names[] = {
        [TESELO_LAYER_TILES] = "layer",
        [TESELO_LAYER_IMAGE] = "imagelayer",
        [TESELO_LAYER_OBJECTS] = "objectgroup",
        [TESELO_LAYER_GROUP] = "group",
    };

    for (const struct tsl_node *node = parent->children; node && !loader->reading.status;
         node = node->next) {
        for (size_t kind = 0; kind < TSL_COUNT(names); kind++)
            if (!strcmp(node->name, names[kind]))
                read_layer(loader, node, (enum teselo_layer_kind)kind, nesting);
        /* Past a limit, every later layer would be a problem too. */
        if (loader->reading.status != TESELO_ERROR_LIMIT)
            tsl_survive(&loader->reading);
    }
}

static void read_map(struct tsl_loader *loader, const struct tsl_node *root)
{
    struct tsl_reading *const reading = &loader->reading;
    const struct teselo_layout layout = read_layout(reading, root);

    loader->infinite = tsl_node_flag(reading, root, "infinite", false);
    tsl_limit_cells(loader, root);
    if (!tsl_sound(reading) ||
        !tsl_accept(reading, root, teselo_map_create(&loader->map, &layout, &reading->cause)))
        return;
    describe_map(loader, root);
    if (tsl_survive(reading))
        read_tilesets(loader, root);
    read_layers(loader, root, (struct nesting){ .shown = true });
    tsl_add_walls(loader, root);
}

enum teselo_status tsl_tiled_load_map(struct teselo_map **map, struct tsl_content *content,
                                      const char *path, struct teselo_error *error)
{
    struct tsl_loader loader = {};

    tsl_reading_begin(&loader.reading, content, error);

    const struct tsl_node *const root = tsl_tree_read(&loader.reading, nullptr, path, "map");

    if (root)
        read_map(&loader, root);
    free(loader.ranges.items);
    tsl_table_clear(&loader.templates, nullptr);

    const enum teselo_status status = tsl_reading_end(&loader.reading);

    if (status)
        teselo_map_destroy(loader.map);
    *map = status ? nullptr : loader.map;
    return status;
}
