/* Objects, their templates and their outlines. */
#include <math.h>
#include <string.h>

#include "base/color.h"
#include "formats/tiled/marks.h"
#include "formats/tiled/paint.h"

constexpr int CORNER_STEPS = 8;
constexpr int DEFAULT_TEXT_SIZE = 16;
constexpr int MAX_COPIED_MIB = 128;

struct prototype {
    const char *path;
    const struct tsl_node *object, *tileset; /* NULL if checking found the file broken */
    struct tsl_tile_range range;             /* read once an object needs it */
};

struct tsl_projection tsl_projection_of(const struct teselo_layout *layout)
{
    const double width = layout->cell.width, height = layout->cell.height;

    if (layout->orientation == TESELO_ISOMETRIC)
        return (struct tsl_projection){ { floor(layout->rows * width / 2), 0 },
                                        { width / height / 2, 0.5 },
                                        { -width / height / 2, 0.5 } };
    if (layout->orientation == TESELO_OBLIQUE)
        return (struct tsl_projection){ .x_axis = { 1, layout->skew_y / width },
                                        .y_axis = { layout->skew_x / height, 1 } };
    return (struct tsl_projection){ .x_axis = { 1, 0 }, .y_axis = { 0, 1 } };
}

static struct teselo_vector slant(const struct tsl_projection *projection, double x, double y)
{
    return (struct teselo_vector){ x * projection->x_axis.x + y * projection->y_axis.x,
                                   x * projection->x_axis.y + y * projection->y_axis.y };
}

static bool has_path(const void *prototype, const void *path)
{
    return !strcmp(((const struct prototype *)prototype)->path, path);
}

static struct prototype *find_prototype(struct tsl_loader *loader, const struct tsl_node *node)
{
    struct tsl_reading *const reading = &loader->reading;
    const char *const path = tsl_node_path(reading, node, "template");

    if (!path)
        return nullptr;

    const uint64_t hash = tsl_hash_bytes(path, strlen(path));
    struct prototype *prototype = tsl_table_find(&loader->templates, hash, has_path, path);

    if (prototype || !(prototype = tsl_arena_alloc(&reading->arena, 1, sizeof(*prototype))))
        return prototype;

    const struct tsl_node *const root = tsl_tree_read(reading, node, path, "template");

    prototype->path = path;
    prototype->object = tsl_node_child(root, "object");
    prototype->tileset = tsl_node_child(root, "tileset");
    if (root && !prototype->object)
        tsl_reject(reading, root, TESELO_ERROR_FORMAT, "this template has no object");
    if (tsl_node_string(prototype->object, "template", nullptr))
        tsl_reject(reading, prototype->object, TESELO_ERROR_FORMAT,
                   "a template cannot refer to another");
    tsl_allocated(reading, tsl_table_add(&loader->templates, hash, prototype));
    return prototype;
}

/* A small map could otherwise make any number of copies of a large template. */
static struct prototype *use_prototype(struct tsl_loader *loader, const struct tsl_node *node)
{
    struct prototype *const prototype = find_prototype(loader, node);

    if (prototype && prototype->object && loader->copied <= MAX_COPIED_MIB << 20) {
        loader->copied += tsl_node_weight(prototype->object);
        if (loader->copied > MAX_COPIED_MIB << 20)
            tsl_reject(&loader->reading, node, TESELO_ERROR_LIMIT,
                       "the objects' copies of their templates take more than the limit of %d MiB; "
                       "split the map into a world",
                       MAX_COPIED_MIB);
    }
    return loader->copied <= MAX_COPIED_MIB << 20 ? prototype : nullptr;
}

/* Of an object and its template's, the one that decides an attribute. */
static const struct tsl_node *giver(const struct tsl_node *node, const struct tsl_node *base,
                                    const char *name)
{
    return base && !tsl_node_string(node, name, nullptr) ? base : node;
}

static double number_of(struct tsl_reading *reading, const struct tsl_node *node,
                        const struct tsl_node *base, const char *name, double fallback)
{
    return tsl_node_number(reading, giver(node, base, name), name, fallback);
}

static const struct tsl_node *find_shape(const struct tsl_node *node, enum teselo_shape *shape)
{
    static const char *const names[] = {
        [TESELO_SHAPE_ELLIPSE] = "ellipse",   [TESELO_SHAPE_CAPSULE] = "capsule",
        [TESELO_SHAPE_POINT] = "point",       [TESELO_SHAPE_POLYGON] = "polygon",
        [TESELO_SHAPE_POLYLINE] = "polyline", [TESELO_SHAPE_TEXT] = "text",
    };

    for (size_t i = TESELO_SHAPE_ELLIPSE; i < TSL_COUNT(names); i++) {
        const struct tsl_node *const child = tsl_node_child(node, names[i]);

        if (child) {
            *shape = (enum teselo_shape)i;
            return child;
        }
    }
    return nullptr;
}

static void read_points(struct tsl_reading *reading, const struct tsl_node *node,
                        const struct tsl_projection *projection, struct teselo_object *object)
{
    const char *text = tsl_node_string(node, "points", "");
    size_t count = 0;

    for (const char *c = text; *c; c++)
        count += *c == ',';

    struct teselo_vector *const points = tsl_arena_alloc(&reading->arena, count, sizeof(*points));
    double x, y;

    object->points = points;
    while (points && object->point_count < count && tsl_scan_number(reading, &text, &x) &&
           *text++ == ',' && tsl_scan_number(reading, &text, &y) &&
           fmax(fabs(x), fabs(y)) <= INT32_MAX)
        points[object->point_count++] = slant(projection, x, y);
    if (object->point_count < count || *text)
        tsl_reject(reading, node, TESELO_ERROR_FORMAT, "point %zu of this %s is not x,y",
                   object->point_count + 1, node->name);
}

/* On slanted ground a rectangle, ellipse or capsule is none any more, so it becomes a polygon. */
static void trace_outline(struct tsl_reading *reading, const struct tsl_projection *projection,
                          struct teselo_object *object)
{
    const double width = object->width, height = object->height;
    const double radius = object->shape == TESELO_SHAPE_CAPSULE ? fmin(width, height) / 2 : 0;
    const double radius_x = object->shape == TESELO_SHAPE_ELLIPSE ? width / 2 : radius;
    const double radius_y = object->shape == TESELO_SHAPE_ELLIPSE ? height / 2 : radius;
    const size_t corner_points = object->shape == TESELO_SHAPE_RECTANGLE ? 1 : CORNER_STEPS + 1;
    struct teselo_vector *const points =
        tsl_arena_alloc(&reading->arena, 4 * corner_points, sizeof(*points));

    for (size_t corner = 0; points && corner < 4; corner++) {
        const double x = corner == 1 || corner == 2 ? width - radius_x : radius_x;
        const double y = corner >= 2 ? height - radius_y : radius_y;

        for (size_t step = 0; step < corner_points; step++) {
            const double angle = M_PI / 2 * ((double)corner + (double)step / CORNER_STEPS);

            points[object->point_count++] =
                slant(projection, x - radius_x * cos(angle), y - radius_y * sin(angle));
        }
    }
    object->points = points;
    object->shape = TESELO_SHAPE_POLYGON;
}

static void read_text(struct tsl_reading *reading, const struct tsl_node *node,
                      struct teselo_object *object)
{
    object->text = node->text;
    object->text_style = (struct teselo_text_style){
        .family = tsl_node_string(node, "fontfamily", nullptr),
        .pixel_size =
            (double)tsl_node_whole(reading, node, "pixelsize", DEFAULT_TEXT_SIZE, 1, INT32_MAX),
        .color = tsl_node_color(reading, node, "color", TSL_OPAQUE),
        .wrap = tsl_node_flag(reading, node, "wrap", false),
        .bold = tsl_node_flag(reading, node, "bold", false),
        .italic = tsl_node_flag(reading, node, "italic", false),
        .underline = tsl_node_flag(reading, node, "underline", false),
        .strikeout = tsl_node_flag(reading, node, "strikeout", false),
        .no_kerning = !tsl_node_flag(reading, node, "kerning", true),
        .halign = (enum teselo_text_halign)tsl_node_choice(reading, node, "halign",
                                                           "left center right justify"),
        .valign =
            (enum teselo_text_valign)tsl_node_choice(reading, node, "valign", "top center bottom"),
    };
}

static void read_shape(struct tsl_reading *reading, const struct tsl_node *node,
                       const struct tsl_node *base, const struct tsl_projection *projection,
                       struct teselo_object *object)
{
    const struct tsl_node *const own = find_shape(node, &object->shape);
    const struct tsl_node *const shape = own ? own : find_shape(base, &object->shape);
    const bool slanted = projection->x_axis.y != 0 || projection->y_axis.x != 0;

    if (shape && object->shape == TESELO_SHAPE_TEXT)
        read_text(reading, shape, object);
    else if (shape && object->shape >= TESELO_SHAPE_POLYGON)
        read_points(reading, shape, projection, object);
    else if (slanted && object->width > 0 && object->height > 0)
        trace_outline(reading, projection, object);
}

static const struct tsl_tile_range *prototype_range(struct tsl_loader *loader,
                                                    struct prototype *prototype)
{
    if (prototype->tileset && !prototype->range.first_number && tsl_sound(&loader->reading))
        prototype->range = tsl_read_tileset(loader, prototype->tileset);
    return prototype->tileset ? &prototype->range : nullptr;
}

/* False if the object is not a tile. */
static bool read_tile(struct tsl_loader *loader, const struct tsl_node *node,
                      struct prototype *prototype, struct teselo_object *object)
{
    const struct tsl_node *const from = giver(node, prototype ? prototype->object : nullptr, "gid");
    const uint32_t number =
        (uint32_t)tsl_node_whole(&loader->reading, from, "gid", 0, 0, UINT32_MAX);

    if (!(number & ~TSL_TILED_FLAGS))
        return false;

    const struct tsl_tile_range *const range =
        prototype && from != node ? prototype_range(loader, prototype)
                                  : tsl_find_range(loader, number & ~TSL_TILED_FLAGS);
    const bool isometric = teselo_map_layout(loader->map)->orientation == TESELO_ISOMETRIC;
    struct teselo_tile_info info;

    object->cell = tsl_range_cell(loader, range, from, number);
    if (!object->cell)
        return false;
    teselo_tile_get_info(range->tileset, (object->cell & TESELO_CELL_NUMBER) - range->first_cell,
                         &info, nullptr);
    object->shape = TESELO_SHAPE_TILE;
    object->align = range->align ? range->align
                    : isometric  ? TESELO_ALIGN_BOTTOM
                                 : TESELO_ALIGN_BOTTOM_LEFT;
    object->width = object->width != 0 ? object->width : info.size.width;
    object->height = object->height != 0 ? object->height : info.size.height;
    /* The scene puts a sprite in its place. */
    object->hidden |= tsl_object_marked(object, "teselo.walker");
    return true;
}

static struct teselo_object read_object(struct tsl_loader *loader, const struct tsl_node *node,
                                        const struct tsl_projection *projection,
                                        enum tsl_object_use use, const struct tsl_node *font)
{
    struct tsl_reading *const reading = &loader->reading;
    struct prototype *const prototype = use_prototype(loader, node);
    const struct tsl_node *const base = prototype ? prototype->object : nullptr;
    const struct teselo_vector at = slant(projection, tsl_node_number(reading, node, "x", 0),
                                          tsl_node_number(reading, node, "y", 0));
    struct teselo_object object = {
        .id = (uint32_t)tsl_node_whole(reading, node, "id", 0, 0, UINT32_MAX),
        .name = tsl_node_string(giver(node, base, "name"), "name", nullptr),
        .position = { projection->origin.x + at.x, projection->origin.y + at.y },
        .width = number_of(reading, node, base, "width", 0),
        .height = number_of(reading, node, base, "height", 0),
        .rotation = number_of(reading, node, base, "rotation", 0),
        .transparency = 1 - fmax(0, fmin(number_of(reading, node, base, "opacity", 1), 1)),
        .hidden = !tsl_node_flag(reading, giver(node, base, "visible"), "visible", true),
        .properties = tsl_read_properties(reading, node, base),
    };

    if (use == TSL_OBJECTS_COLLISION || !read_tile(loader, node, prototype, &object))
        read_shape(reading, node, base, projection, &object);
    if (use != TSL_OBJECTS_COLLISION)
        tsl_read_paint(reading,
                       &(struct tsl_paint_source){ node, base, font, use == TSL_OBJECTS_SHOWN },
                       &object);
    return object;
}

struct teselo_object *tsl_read_objects(struct tsl_loader *loader, const struct tsl_node *group,
                                       const struct tsl_projection *projection,
                                       enum tsl_object_use use, size_t *count)
{
    struct tsl_reading *const reading = &loader->reading;
    const struct tsl_node *const font =
        use == TSL_OBJECTS_COLLISION ? nullptr : tsl_inherited_font(group);
    size_t room = 0;

    TSL_EACH_CHILD (node, group, "object")
        room++;

    struct teselo_object *const objects = tsl_arena_alloc(&reading->arena, room, sizeof(*objects));

    *count = 0;
    TSL_EACH_CHILD (node, objects ? group : nullptr, "object") {
        objects[*count] = read_object(loader, node, projection, use, font);
        *count += tsl_sound(reading);
        if (!tsl_survive(reading))
            break;
    }
    return objects;
}
