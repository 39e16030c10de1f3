/* What the objects that are text or shapes draw, and where. */
#ifndef TSL_BASE_SHAPE_H
#define TSL_BASE_SHAPE_H

#include <math.h>
#include <teselo/object.h>

#include "base/geometry.h"

/* As struct tsl_box, with fractions. */
struct tsl_bounds {
    double x0, y0, x1, y1;
};

/* The smallest bounds round both. `other` may have its corners in any order. */
static inline struct tsl_bounds tsl_bounds_unite(struct tsl_bounds bounds, struct tsl_bounds other)
{
    return (struct tsl_bounds){ fmin(bounds.x0, fmin(other.x0, other.x1)),
                                fmin(bounds.y0, fmin(other.y0, other.y1)),
                                fmax(bounds.x1, fmax(other.x0, other.x1)),
                                fmax(bounds.y1, fmax(other.y0, other.y1)) };
}

#define TSL_NO_BOUNDS ((struct tsl_bounds){ INFINITY, INFINITY, -INFINITY, -INFINITY })

/* Where a clockwise turn takes (1, 0). Quarter turns are exact. */
struct teselo_vector tsl_direction(double degrees);

/* From an object's own pixels to those that it is drawn in. */
struct tsl_placing {
    struct teselo_vector origin;
    struct teselo_vector axis; /* where (1, 0) goes, from the origin */
};

static inline struct teselo_vector tsl_placing_apply(const struct tsl_placing *placing, double x,
                                                     double y)
{
    return (struct teselo_vector){ placing->origin.x + (x * placing->axis.x - y * placing->axis.y),
                                   placing->origin.y +
                                       (x * placing->axis.y + y * placing->axis.x) };
}

/* The pixels that placed bounds meet once they are grown by `margin` of those pixels. */
struct tsl_box tsl_placing_box(const struct tsl_placing *placing, struct tsl_bounds bounds,
                               double margin);

static inline struct tsl_placing tsl_object_placing(const struct teselo_object *object)
{
    return (struct tsl_placing){ object->position, tsl_direction(object->rotation) };
}

static inline bool tsl_object_has_points(const struct teselo_object *object)
{
    return object->shape == TESELO_SHAPE_POLYGON || object->shape == TESELO_SHAPE_POLYLINE;
}

static inline bool tsl_object_filled(const struct teselo_object *object)
{
    return object->fill >> 24 && object->shape != TESELO_SHAPE_POLYLINE &&
           object->shape != TESELO_SHAPE_POINT && object->shape != TESELO_SHAPE_TILE;
}

/* The width of its stroke, or 0 if it has none. */
static inline double tsl_object_pen(const struct teselo_object *object)
{
    return object->stroke >> 24 && object->shape != TESELO_SHAPE_TILE ? object->stroke_width : 0;
}

static inline bool tsl_object_painted(const struct teselo_object *object)
{
    return tsl_object_filled(object) || tsl_object_pen(object) != 0;
}

/* Whether a property, such as "text.fr", translates a text object. */
bool tsl_property_translates(const struct teselo_property *property);

/* Whether it has text in any language. */
bool tsl_object_lettered(const struct teselo_object *object);

/* Round its points, or its rectangle, in its own pixels. */
struct tsl_bounds tsl_object_outline(const struct teselo_object *object);

/* The same with its stroke. */
struct tsl_bounds tsl_object_bounds(const struct teselo_object *object);

/* Checks what drawing an object's text, fill and stroke depends on. */
enum teselo_status tsl_object_check_paint(const struct teselo_object *object,
                                          struct teselo_error *error);

/* text may be NULL. */
enum teselo_status tsl_text_check_limits(const char *text, const struct teselo_text_style *style,
                                         struct teselo_error *error);

#endif
