#include "scene/shape.h"

#include <math.h>

/* Just over half the diagonal of a pixel. */
static const double LINE_RADIUS = 0.71;

static bool near_segment(struct teselo_vector point, struct teselo_vector from,
                         struct teselo_vector to, double radius)
{
    const struct teselo_vector line = { to.x - from.x, to.y - from.y };
    const struct teselo_vector off = { point.x - from.x, point.y - from.y };
    const double square = line.x * line.x + line.y * line.y;
    const double along =
        square > 0 ? fmax(0, fmin((off.x * line.x + off.y * line.y) / square, 1)) : 0;
    const struct teselo_vector gap = { off.x - along * line.x, off.y - along * line.y };

    return gap.x * gap.x + gap.y * gap.y <= radius * radius;
}

static bool on_polyline(const struct teselo_object *shape, struct teselo_vector point)
{
    for (size_t i = 1; i < shape->point_count; i++)
        if (near_segment(point, shape->points[i - 1], shape->points[i], LINE_RADIUS))
            return true;
    return false;
}

/* A ray to the right crosses the outline an odd number of times. */
static bool in_polygon(const struct teselo_object *shape, struct teselo_vector point)
{
    bool inside = false;

    for (size_t i = 0; i < shape->point_count; i++) {
        const struct teselo_vector a = shape->points[i ? i - 1 : shape->point_count - 1];
        const struct teselo_vector b = shape->points[i];

        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

static bool in_ellipse(const struct teselo_object *shape, struct teselo_vector point)
{
    const double x = 2 * point.x / shape->width - 1, y = 2 * point.y / shape->height - 1;

    return x * x + y * y <= 1;
}

static bool in_capsule(const struct teselo_object *shape, struct teselo_vector point)
{
    const double radius = fmin(shape->width, shape->height) / 2;
    const struct teselo_vector end = { shape->width - radius, shape->height - radius };

    return near_segment(point, (struct teselo_vector){ radius, radius }, end, radius);
}

/* The point as the shape sees it: from its position, before it is rotated. */
static struct teselo_vector to_shape(const struct teselo_object *shape, struct teselo_vector point)
{
    const double x = point.x - shape->position.x, y = point.y - shape->position.y;

    if (shape->rotation == 0)
        return (struct teselo_vector){ x, y };

    const double angle = shape->rotation * (M_PI / 180), cosine = cos(angle), sine = sin(angle);

    return (struct teselo_vector){ x * cosine + y * sine, y * cosine - x * sine };
}

bool tsl_shape_holds(const struct teselo_object *shape, struct teselo_vector point)
{
    const struct teselo_vector own = to_shape(shape, point);

    if (shape->shape == TESELO_SHAPE_POLYGON)
        return in_polygon(shape, own);
    if (shape->shape == TESELO_SHAPE_POLYLINE)
        return on_polyline(shape, own);
    /* A point marks something, such as where a hand is, and is not in the way. */
    if (shape->shape == TESELO_SHAPE_POINT)
        return false;
    if (shape->width < 1 || shape->height < 1)
        return near_segment(own, (struct teselo_vector){},
                            (struct teselo_vector){ shape->width, shape->height }, LINE_RADIUS);
    if (shape->shape == TESELO_SHAPE_ELLIPSE)
        return in_ellipse(shape, own);
    if (shape->shape == TESELO_SHAPE_CAPSULE)
        return in_capsule(shape, own);
    return own.x >= 0 && own.x < shape->width && own.y >= 0 && own.y < shape->height;
}
