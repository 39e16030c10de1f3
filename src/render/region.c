#include "render/region.h"

#include "base/array.h"

constexpr int SIDES = 4;

static int64_t area(struct tsl_box box)
{
    return (box.x1 - box.x0) * (box.y1 - box.y0);
}

/* What it costs to draw the box round both instead of each in turn. */
static int64_t waste(struct tsl_box a, struct tsl_box b)
{
    return area(tsl_box_unite(a, b)) - area(a) - area(b);
}

static struct tsl_box take(struct tsl_region *region, size_t index)
{
    const struct tsl_box box = region->boxes[index];

    region->boxes[index] = region->boxes[--region->count];
    return box;
}

/* The part of a box above, below, left or right of a hole that meets it. */
static struct tsl_box part_outside(struct tsl_box box, struct tsl_box hole, size_t side)
{
    const struct tsl_box cut = tsl_box_intersect(box, hole);
    const struct tsl_box parts[SIDES] = {
        { box.x0, box.y0, box.x1, cut.y0 },
        { box.x0, cut.y1, box.x1, box.y1 },
        { box.x0, cut.y0, cut.x0, cut.y1 },
        { cut.x1, cut.y0, box.x1, cut.y1 },
    };

    return parts[side];
}

/* Makes room, if there is none, by joining the nearest box, and swallows all that it meets. */
static void insert(struct tsl_region *region, struct tsl_box box)
{
    if (tsl_box_empty(box))
        return;
    if (region->count == TSL_COUNT(region->boxes)) {
        size_t nearest = 0;

        for (size_t i = 1; i < region->count; i++)
            if (waste(box, region->boxes[i]) < waste(box, region->boxes[nearest]))
                nearest = i;
        box = tsl_box_unite(box, take(region, nearest));
    }
    for (size_t i = 0; i < region->count;) {
        if (tsl_box_meets(box, region->boxes[i])) {
            box = tsl_box_unite(box, take(region, i));
            i = 0;
        } else {
            i++;
        }
    }
    region->boxes[region->count++] = box;
}

void tsl_region_add(struct tsl_region *region, struct tsl_box box)
{
    if (tsl_box_empty(box))
        return;
    for (size_t i = region->count; i--;) {
        if (tsl_box_contains(region->boxes[i], box))
            return;
        if (waste(box, region->boxes[i]) <= 0)
            box = tsl_box_unite(box, take(region, i));
    }
    /* Strips that cross are kept apart: the box round them would be mostly waste. */
    for (size_t i = 0; i < region->count; i++) {
        const struct tsl_box other = region->boxes[i];

        if (tsl_box_meets(box, other)) {
            for (size_t side = 0; side < SIDES; side++)
                insert(region, part_outside(box, other, side));
            return;
        }
    }
    insert(region, box);
}

void tsl_region_add_all(struct tsl_region *region, const struct tsl_region *more)
{
    for (size_t i = 0; i < more->count; i++)
        tsl_region_add(region, more->boxes[i]);
}

void tsl_region_add_outside(struct tsl_region *region, struct tsl_box box, struct tsl_box hole)
{
    if (!tsl_box_meets(box, hole)) {
        tsl_region_add(region, box);
        return;
    }
    for (size_t side = 0; side < SIDES; side++)
        tsl_region_add(region, part_outside(box, hole, side));
}
