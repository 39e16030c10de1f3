#include "base/shape.h"

#include <string.h>

#include "base/error.h"

#define TRANSLATION "text."

struct teselo_vector tsl_direction(double degrees)
{
    const double radians = fmod(degrees, 360) * (M_PI / 180);

    if (fmod(degrees, 90) == 0)
        return (struct teselo_vector){ round(cos(radians)), round(sin(radians)) };
    return (struct teselo_vector){ cos(radians), sin(radians) };
}

struct tsl_box tsl_placing_box(const struct tsl_placing *placing, struct tsl_bounds bounds,
                               double margin)
{
    if (bounds.x0 > bounds.x1)
        return (struct tsl_box){};

    const struct teselo_vector middle =
        tsl_placing_apply(placing, (bounds.x0 + bounds.x1) / 2, (bounds.y0 + bounds.y1) / 2);
    const double width = bounds.x1 - bounds.x0, height = bounds.y1 - bounds.y0;
    const double along = fabs(placing->axis.x), across = fabs(placing->axis.y);
    const double x = (width * along + height * across) / 2 + margin;
    const double y = (width * across + height * along) / 2 + margin;

    return (struct tsl_box){ tsl_floor(middle.x - x), tsl_floor(middle.y - y),
                             -tsl_floor(-middle.x - x), -tsl_floor(-middle.y - y) };
}

bool tsl_property_translates(const struct teselo_property *property)
{
    return property->name && !strncmp(property->name, TRANSLATION, strlen(TRANSLATION)) &&
           property->text && *property->text;
}

bool tsl_object_lettered(const struct teselo_object *object)
{
    if (object->shape != TESELO_SHAPE_TEXT)
        return false;
    for (size_t i = 0; i < object->properties.count; i++)
        if (tsl_property_translates(&object->properties.items[i]))
            return true;
    return object->text && *object->text;
}

struct tsl_bounds tsl_object_outline(const struct teselo_object *object)
{
    struct tsl_bounds bounds = TSL_NO_BOUNDS;

    if (!tsl_object_has_points(object))
        return tsl_bounds_unite(bounds, (struct tsl_bounds){ 0, 0, object->width, object->height });
    for (size_t i = 0; i < object->point_count; i++) {
        const struct teselo_vector point = object->points[i];

        bounds =
            tsl_bounds_unite(bounds, (struct tsl_bounds){ point.x, point.y, point.x, point.y });
    }
    return bounds;
}

struct tsl_bounds tsl_object_bounds(const struct teselo_object *object)
{
    const struct tsl_bounds outline = tsl_object_outline(object);
    const double rim = tsl_object_pen(object) / 2;

    return (struct tsl_bounds){ outline.x0 - rim, outline.y0 - rim, outline.x1 + rim,
                                outline.y1 + rim };
}

enum teselo_status tsl_text_check_limits(const char *text, const struct teselo_text_style *style,
                                         struct teselo_error *error)
{
    if (!(style->pixel_size > 0) || (unsigned)style->halign > TESELO_TEXT_NATURAL ||
        (unsigned)style->valign > TESELO_TEXT_BOTTOM)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "text needs a pixel size above 0 and known alignments");
    if (style->pixel_size > TESELO_MAX_PEN_SIZE ||
        (text && strnlen(text, TESELO_MAX_TEXT_BYTES + 1) > TESELO_MAX_TEXT_BYTES))
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "text is past the limit of %d bytes, or its pixel size past that of %d",
                        TESELO_MAX_TEXT_BYTES, TESELO_MAX_PEN_SIZE);
    return TESELO_OK;
}

enum teselo_status tsl_object_check_paint(const struct teselo_object *object,
                                          struct teselo_error *error)
{
    const struct teselo_properties *const properties = &object->properties;
    bool near = tsl_vector_within((struct teselo_vector){ object->width, object->height },
                                  TESELO_MAX_SHAPE_SIZE);

    for (size_t i = 0; i < object->point_count; i++)
        near &= tsl_vector_within(object->points[i], TESELO_MAX_SHAPE_SIZE);
    if (!(object->stroke_width >= 0 && object->corner_radius >= 0))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a stroke's width and a corner's radius cannot be negative");
    if (!near || object->stroke_width > TESELO_MAX_PEN_SIZE)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "a shape is past the limit of %d pixels, or its stroke past that of %d",
                        TESELO_MAX_SHAPE_SIZE, TESELO_MAX_PEN_SIZE);
    if (!tsl_object_lettered(object))
        return TESELO_OK;
    for (size_t i = 0; i < properties->count; i++)
        if (tsl_property_translates(&properties->items[i]))
            TSL_TRY(tsl_text_check_limits(properties->items[i].text, &object->text_style, error));
    return tsl_text_check_limits(object->text, &object->text_style, error);
}
