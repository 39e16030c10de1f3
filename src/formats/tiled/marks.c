#include "formats/tiled/marks.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/geometry.h"

constexpr int MAX_LISTED_CELLS = 1 << 20;
constexpr int MAX_SHAPE_WORK = 1 << 22; /* cells round a shape, times its corners */

bool tsl_mark_next(struct tsl_mark *mark)
{
    for (; (mark->layer = teselo_map_layer(mark->map, mark->layer_index)); mark->layer_index++) {
        mark->object = teselo_layer_object(mark->layer, mark->next_object++);
        if (mark->object)
            return true;
        mark->next_object = 0;
    }
    return false;
}

bool tsl_properties_marked(const struct teselo_properties *properties, const char *name)
{
    const struct teselo_property *const mark = teselo_properties_find(properties, name);

    return mark && (mark->number != 0 || (mark->text && !strcmp(mark->text, "true")));
}

bool tsl_object_marked(const struct teselo_object *object, const char *name)
{
    return tsl_properties_marked(&object->properties, name);
}

bool tsl_object_is_start(const struct teselo_object *object)
{
    return tsl_object_marked(object, "teselo.start") || tsl_object_marked(object, "teselo.walker");
}

bool tsl_map_has_start(const struct teselo_map *map)
{
    for (struct tsl_mark mark = { .map = map }; tsl_mark_next(&mark);)
        if (tsl_object_is_start(mark.object))
            return true;
    return false;
}

/* From the object's own pixels to the map's. */
static struct teselo_vector place(const struct tsl_mark *mark, struct teselo_vector point)
{
    const double angle = mark->object->rotation * (M_PI / 180);
    struct teselo_vector at = mark->object->position;

    for (const struct teselo_layer *layer = mark->layer; layer;
         layer = teselo_layer_info(layer)->group) {
        at.x += teselo_layer_style(layer).offset.x;
        at.y += teselo_layer_style(layer).offset.y;
    }
    return (struct teselo_vector){ at.x + point.x * cos(angle) - point.y * sin(angle),
                                   at.y + point.x * sin(angle) + point.y * cos(angle) };
}

static struct teselo_point cell_at(const struct tsl_mark *mark, struct teselo_vector point)
{
    const struct teselo_vector at = place(mark, point);

    return teselo_layout_pixel_to_cell(teselo_map_layout(mark->map),
                                       (struct teselo_point){ tsl_floor(at.x), tsl_floor(at.y) });
}

static size_t corner_count(const struct teselo_object *object)
{
    return object->point_count ? object->point_count : 4;
}

static struct teselo_vector corner(const struct teselo_object *object, size_t index)
{
    if (object->point_count)
        return object->points[index];
    return (struct teselo_vector){ index == 1 || index == 2 ? object->width : 0,
                                   index >= 2 ? object->height : 0 };
}

struct teselo_point tsl_mark_cell(const struct tsl_mark *mark)
{
    const struct teselo_object *const object = mark->object;
    const size_t count = corner_count(object);
    struct teselo_vector middle = { 0, 0 };

    if (object->shape == TESELO_SHAPE_TILE) {
        const struct teselo_vector fraction = tsl_align_fraction(object->align);

        return cell_at(mark, (struct teselo_vector){ (0.5 - fraction.x) * object->width,
                                                     (1 - fraction.y) * object->height - 1 });
    }
    for (size_t i = 0; i < count; i++) {
        middle.x += corner(object, i).x / (double)count;
        middle.y += corner(object, i).y / (double)count;
    }
    return cell_at(mark, middle);
}

static bool covers(const struct tsl_mark *mark, struct teselo_point cell)
{
    const struct teselo_layout *const layout = teselo_map_layout(mark->map);
    const struct teselo_point pixel = teselo_layout_cell_to_pixel(layout, cell);
    const double x = (double)pixel.x + layout->cell.width / 2.0;
    const double y = (double)pixel.y + layout->cell.height / 2.0;
    const size_t count = corner_count(mark->object);
    struct teselo_vector from = place(mark, corner(mark->object, count - 1));
    bool inside = false;

    for (size_t i = 0; i < count; i++) {
        const struct teselo_vector to = place(mark, corner(mark->object, i));

        inside ^= (from.y > y) != (to.y > y) &&
                  x < from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
        from = to;
    }
    return inside;
}

/* The cells that a shape may cover. */
static struct tsl_box cells_round(const struct tsl_mark *mark)
{
    const struct teselo_layout *const layout = teselo_map_layout(mark->map);
    struct tsl_box cells = {};

    for (size_t i = 0; mark->object->shape != TESELO_SHAPE_TILE && i < corner_count(mark->object);
         i++) {
        const struct teselo_point cell = cell_at(mark, corner(mark->object, i));

        cells = tsl_box_unite(cells, tsl_box_at(cell.x - 1, cell.y - 1, 3, 3));
    }
    if (teselo_map_info(mark->map)->infinite)
        return cells;
    return tsl_box_intersect(cells, tsl_box_at(0, 0, layout->columns, layout->rows));
}

enum teselo_status tsl_mark_cells(const struct tsl_mark *mark, struct tsl_cell_list *list,
                                  struct teselo_error *error)
{
    const struct teselo_point middle = tsl_mark_cell(mark);
    const struct tsl_box box = cells_round(mark);
    const size_t before = list->cells.count;

    if (!tsl_box_empty(box) &&
        (double)(box.x1 - box.x0) * (double)(box.y1 - box.y0) * (double)corner_count(mark->object) >
            MAX_SHAPE_WORK)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "the shape is too large; make it smaller");
    for (struct teselo_point cell = { .y = box.y0 }; cell.y < box.y1 && box.x0 < box.x1; cell.y++)
        for (cell.x = box.x0; cell.x < box.x1; cell.x++)
            if (covers(mark, cell) && !TSL_PUSH(&list->cells, cell))
                return tsl_fail_memory(error);
    if (list->cells.count == before && !TSL_PUSH(&list->cells, middle))
        return tsl_fail_memory(error);
    if (list->cells.count > MAX_LISTED_CELLS)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "portals or blocking objects cover more than the limit of %d cells",
                        MAX_LISTED_CELLS);
    return TESELO_OK;
}

/* A number on the walker's object, or else on its tile. */
static enum teselo_status read_number(const struct teselo_object *object,
                                      const struct teselo_tile_info *tile, const char *name,
                                      double *number, struct teselo_error *error)
{
    const struct teselo_property *found = teselo_properties_find(&object->properties, name);

    if (!found && !(found = teselo_properties_find(&tile->properties, name)))
        return TESELO_OK;
    if ((found->type != TESELO_PROPERTY_INT && found->type != TESELO_PROPERTY_FLOAT) ||
        found->number < 0 || found->number > INT32_MAX)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT, "%s must be of type int, and 0 or more", name);
    *number = found->number;
    return TESELO_OK;
}

enum teselo_status tsl_mark_walker(const struct tsl_mark *mark, struct teselo_start *start,
                                   struct teselo_error *error)
{
    static const char *const names[][2] = {
        [TESELO_FACING_DOWN] = { "teselo.stand-down", "teselo.walk-down" },
        [TESELO_FACING_LEFT] = { "teselo.stand-left", "teselo.walk-left" },
        [TESELO_FACING_RIGHT] = { "teselo.stand-right", "teselo.walk-right" },
        [TESELO_FACING_UP] = { "teselo.stand-up", "teselo.walk-up" },
    };
    struct teselo_tile_info info;
    uint32_t tile;

    start->walker = teselo_map_cell_tile(mark->map, mark->object->cell, &tile);
    if (!start->walker)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT, "teselo.walker belongs on a tile object");
    TSL_TRY(teselo_tile_get_info(start->walker, tile, &info, error));
    for (size_t facing = 0; facing < TSL_COUNT(names); facing++) {
        double number = tile;

        TSL_TRY(read_number(mark->object, &info, names[facing][0], &number, error));
        start->standing[facing] = (uint32_t)number;
        TSL_TRY(read_number(mark->object, &info, names[facing][1], &number, error));
        start->walking[facing] = (uint32_t)number;
    }
    return read_number(mark->object, &info, "teselo.speed", &start->speed, error);
}
