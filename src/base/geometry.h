/* Integer arithmetic and boxes. */
#ifndef TSL_BASE_GEOMETRY_H
#define TSL_BASE_GEOMETRY_H

#include <teselo/base.h>

static inline int64_t tsl_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t tsl_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t tsl_clamp(int64_t value, int64_t low, int64_t high)
{
    return tsl_max(low, tsl_min(value, high));
}

/* These three need a positive divisor. */
static inline int64_t tsl_floor_div(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int64_t tsl_ceil_div(int64_t value, int64_t divisor)
{
    return -tsl_floor_div(-value, divisor);
}

static inline int64_t tsl_floor_mod(int64_t value, int64_t divisor)
{
    return value - tsl_floor_div(value, divisor) * divisor;
}

static inline size_t tsl_round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/* floor() for values that fit, without a call into libm on CPUs that lack the instruction. */
static inline int64_t tsl_floor(double value)
{
    const int64_t whole = (int64_t)value;

    return whole - ((double)whole > value);
}

/* Halves go up, so that rounding commutes with moving by whole pixels. */
static inline int64_t tsl_round(double value)
{
    return tsl_floor(value + 0.5);
}

/* Whether neither coordinate is further than limit from 0. */
static inline bool tsl_point_within(struct teselo_point point, int64_t limit)
{
    return point.x >= -limit && point.x <= limit && point.y >= -limit && point.y <= limit;
}

/* As tsl_point_within(). Not so for NaN. */
static inline bool tsl_vector_within(struct teselo_vector vector, double limit)
{
    return vector.x >= -limit && vector.x <= limit && vector.y >= -limit && vector.y <= limit;
}

/* From (x0, y0) up to but not including (x1, y1). */
struct tsl_box {
    int64_t x0, y0, x1, y1;
};

/* Larger than any world, yet safe to move and to subtract from. */
constexpr int64_t TSL_FAR = INT64_C(1) << 56;
#define TSL_EVERYWHERE ((struct tsl_box){ -TSL_FAR, -TSL_FAR, TSL_FAR, TSL_FAR })

static inline struct tsl_box tsl_box_at(int64_t x, int64_t y, int64_t width, int64_t height)
{
    return (struct tsl_box){ x, y, x + width, y + height };
}

static inline struct tsl_box tsl_box_from_rect(struct teselo_rect rect)
{
    return tsl_box_at(rect.x, rect.y, rect.width, rect.height);
}

static inline struct teselo_rect tsl_box_to_rect(struct tsl_box box)
{
    return (struct teselo_rect){ box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0 };
}

static inline bool tsl_box_empty(struct tsl_box box)
{
    return box.x0 >= box.x1 || box.y0 >= box.y1;
}

static inline struct tsl_box tsl_box_move(struct tsl_box box, int64_t dx, int64_t dy)
{
    return (struct tsl_box){ box.x0 + dx, box.y0 + dy, box.x1 + dx, box.y1 + dy };
}

static inline struct tsl_box tsl_box_grow(struct tsl_box box, int64_t dx, int64_t dy)
{
    return (struct tsl_box){ box.x0 - dx, box.y0 - dy, box.x1 + dx, box.y1 + dy };
}

static inline struct tsl_box tsl_box_intersect(struct tsl_box a, struct tsl_box b)
{
    return (struct tsl_box){ tsl_max(a.x0, b.x0), tsl_max(a.y0, b.y0), tsl_min(a.x1, b.x1),
                             tsl_min(a.y1, b.y1) };
}

static inline bool tsl_box_meets(struct tsl_box a, struct tsl_box b)
{
    return !tsl_box_empty(tsl_box_intersect(a, b));
}

static inline bool tsl_box_contains(struct tsl_box outer, struct tsl_box inner)
{
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && outer.x1 >= inner.x1 &&
           outer.y1 >= inner.y1;
}

static inline bool tsl_box_equal(struct tsl_box a, struct tsl_box b)
{
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline bool tsl_box_holds(struct tsl_box box, int64_t x, int64_t y)
{
    return x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1;
}

/* The smallest box round both. An empty box adds nothing. */
static inline struct tsl_box tsl_box_unite(struct tsl_box a, struct tsl_box b)
{
    if (tsl_box_empty(a) || tsl_box_empty(b))
        return tsl_box_empty(a) ? b : a;
    return (struct tsl_box){ tsl_min(a.x0, b.x0), tsl_min(a.y0, b.y0), tsl_max(a.x1, b.x1),
                             tsl_max(a.y1, b.y1) };
}

/* The squares of a grid with this spacing that a box meets. */
static inline struct tsl_box tsl_box_divide(struct tsl_box box, int64_t width, int64_t height)
{
    return (struct tsl_box){ tsl_floor_div(box.x0, width), tsl_floor_div(box.y0, height),
                             tsl_ceil_div(box.x1, width), tsl_ceil_div(box.y1, height) };
}

static inline struct tsl_box tsl_box_multiply(struct tsl_box box, int64_t width, int64_t height)
{
    return (struct tsl_box){ box.x0 * width, box.y0 * height, box.x1 * width, box.y1 * height };
}

/* Mirrors a box about the origin by a set of enum teselo_flip. */
static inline struct tsl_box tsl_box_flip(struct tsl_box box, unsigned flips)
{
    if (flips & TESELO_FLIP_DIAGONAL)
        box = (struct tsl_box){ box.y0, box.x0, box.y1, box.x1 };
    if (flips & TESELO_FLIP_HORIZONTAL)
        box = (struct tsl_box){ -box.x1, box.y0, -box.x0, box.y1 };
    if (flips & TESELO_FLIP_VERTICAL)
        box = (struct tsl_box){ box.x0, -box.y1, box.x1, -box.y0 };
    return box;
}

/* Where a part of a picture of this size lies once the picture is flipped. */
static inline struct tsl_box tsl_box_flip_within(struct tsl_box part, int64_t width, int64_t height,
                                                 unsigned flips)
{
    const struct tsl_box whole = tsl_box_flip(tsl_box_at(0, 0, width, height), flips);

    return tsl_box_move(tsl_box_flip(part, flips), -whole.x0, -whole.y0);
}

/* The flips that do `first` and then `second`. */
static inline unsigned tsl_flips_then(unsigned first, unsigned second)
{
    const unsigned mirrors = TESELO_FLIP_HORIZONTAL | TESELO_FLIP_VERTICAL;
    const bool one_mirror = (first & mirrors) && (first & mirrors) != mirrors;

    return first ^ second ^ (second & TESELO_FLIP_DIAGONAL && one_mirror ? mirrors : 0);
}

/* The flips that undo these. */
static inline unsigned tsl_flips_undo(unsigned flips)
{
    return tsl_flips_then(flips & ~(unsigned)TESELO_FLIP_DIAGONAL, flips & TESELO_FLIP_DIAGONAL);
}

static inline unsigned tsl_rotation_flips(enum teselo_rotation rotation)
{
    static const uint8_t flips[] = {
        [TESELO_ROTATE_90] = TESELO_FLIP_DIAGONAL | TESELO_FLIP_HORIZONTAL,
        [TESELO_ROTATE_180] = TESELO_FLIP_HORIZONTAL | TESELO_FLIP_VERTICAL,
        [TESELO_ROTATE_270] = TESELO_FLIP_DIAGONAL | TESELO_FLIP_VERTICAL,
    };

    return flips[rotation];
}

/* How far across and down a rectangle a point lies, as 0, 0.5 or 1. align must not be NONE. */
static inline struct teselo_vector tsl_align_fraction(enum teselo_align align)
{
    const int column = ((int)align - TESELO_ALIGN_TOP_LEFT) % 3;
    const int row = ((int)align - TESELO_ALIGN_TOP_LEFT) / 3;

    return (struct teselo_vector){ column / 2.0, row / 2.0 };
}

#endif
