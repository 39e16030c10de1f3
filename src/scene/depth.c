#include "scene/depth.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEW = 48,
    MOST_DIGIT_BITS = 12
};

/*
 * On diamonds, things are ranked by the middle of their footprint, in quarters of a pixel. That is
 * exact for points and squares; settle_footprints() corrects it for oblong ones.
 */
static int64_t depth_of(const struct tsl_stand *stand, const struct teselo_size *diamond)
{
    if (!diamond)
        return stand->y;
    if (!stand->columns)
        return 4 * (int64_t)stand->y + 2;
    return 4 * ((int64_t)stand->y + 1) - (int64_t)(stand->columns + stand->rows) * diamond->height;
}

static void insertion_sort(struct tsl_ranked *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const struct tsl_ranked item = items[i];
        size_t j = i;

        for (; j && items[j - 1].key > item.key; j--)
            items[j] = items[j - 1];
        items[j] = item;
    }
}

/* Returns whichever of the two arrays ends up holding the result. */
static struct tsl_ranked *radix_sort(struct tsl_ranked *items, struct tsl_ranked *spare,
                                     size_t count, uint64_t highest)
{
    const unsigned bits = 64 - (unsigned)__builtin_clzll(highest | 1);
    const unsigned most = count < 1024 ? 8 : MOST_DIGIT_BITS;
    const unsigned rounds = (bits + most - 1) / most, step = (bits + rounds - 1) / rounds;
    const uint64_t mask = (UINT64_C(1) << step) - 1;
    uint32_t starts[1 << MOST_DIGIT_BITS];

    for (unsigned shift = 0; shift < bits; shift += step) {
        struct tsl_ranked *const sorted = spare;

        memset(starts, 0, sizeof(*starts) << step);
        for (size_t i = 0; i < count; i++)
            starts[items[i].key >> shift & mask]++;
        for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
            total += starts[digit];
            starts[digit] = total - starts[digit];
        }
        for (size_t i = 0; i < count; i++)
            sorted[starts[items[i].key >> shift & mask]++] = items[i];
        spare = items;
        items = sorted;
    }
    return items;
}

static struct tsl_ranked *rank(const struct tsl_depth_sorter *sorter,
                               const struct teselo_size *diamond)
{
    const struct tsl_stand *const stands = sorter->stands.items;
    struct tsl_ranked *const ranked = sorter->ranked.items;
    const size_t count = sorter->stands.count;
    struct tsl_box range = { INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN };

    for (size_t i = 0; i < count; i++) {
        const int64_t x = stands[i].x, depth = depth_of(&stands[i], diamond);

        range = (struct tsl_box){ tsl_min(range.x0, x), tsl_min(range.y0, depth),
                                  tsl_max(range.x1, x + 1), tsl_max(range.y1, depth + 1) };
    }

    const int64_t width = range.x1 - range.x0;

    for (size_t i = 0; i < count; i++)
        ranked[i] = (struct tsl_ranked){
            .key = (uint64_t)((depth_of(&stands[i], diamond) - range.y0) * width + stands[i].x -
                              range.x0),
            .index = (uint32_t)i,
        };
    if (count > FEW)
        return radix_sort(ranked, ranked + count, count, (uint64_t)(width * (range.y1 - range.y0)));
    insertion_sort(ranked, count);
    return ranked;
}

/* A footprint along the map's own axes, where a cell is 2 * width * height long. */
static struct tsl_box ground_of(const struct tsl_stand *stand, struct teselo_size diamond)
{
    const int64_t cell = 2 * (int64_t)diamond.width * diamond.height;
    const int64_t x = (2 * (int64_t)stand->x + !stand->columns) * diamond.height;
    const int64_t y = (2 * (int64_t)stand->y + (stand->columns ? 2 : 1)) * diamond.width;

    return (struct tsl_box){ y + x - stand->columns * cell, y - x - stand->rows * cell, y + x,
                             y - x };
}

static bool is_oblong(const struct tsl_stand *stand)
{
    return stand->columns != stand->rows;
}

struct settler {
    const struct tsl_stand *stands;
    const struct tsl_stamp *stamps;
    struct tsl_ranked *ranked;
    size_t count;
    struct teselo_size diamond;
    int64_t slack; /* the furthest that two things can be out of order */
};

#define VISITED UINT32_MAX

/* Whether the thing ranked a must be drawn before the one ranked b. */
static bool goes_before(const struct settler *settler, size_t a, size_t b)
{
    const uint32_t first = settler->ranked[a].index, second = settler->ranked[b].index;
    const struct tsl_stand *const one = &settler->stands[first], *const other =
                                                                     &settler->stands[second];

    if (!is_oblong(one) && !is_oblong(other) && a > b)
        return false;
    if (!tsl_box_meets(tsl_stamp_box(&settler->stamps[first]),
                       tsl_stamp_box(&settler->stamps[second])))
        return false;

    const struct tsl_box near = ground_of(other, settler->diamond);
    const struct tsl_box far = ground_of(one, settler->diamond);
    const bool behind = far.x1 <= near.x0 || far.y1 <= near.y0;
    const bool in_front = near.x1 <= far.x0 || near.y1 <= far.y0;

    return behind != in_front && (is_oblong(one) || is_oblong(other)) ? behind : a < b;
}

/* The next unvisited thing from *resume on that must be drawn before this one, or count. */
static size_t next_blocker(const struct settler *settler, size_t thing, uint32_t *resume)
{
    const struct tsl_ranked *const ranked = settler->ranked;
    const int64_t deepest =
        depth_of(&settler->stands[ranked[thing].index], &settler->diamond) + settler->slack;

    while (*resume < settler->count) {
        const size_t other = (*resume)++;

        if (depth_of(&settler->stands[ranked[other].index], &settler->diamond) > deepest)
            break;
        if (ranked[other].resume != VISITED && goes_before(settler, other, thing))
            return other;
    }
    return settler->count;
}

/* A depth-first topological sort. Footprints that overlap can make a cycle, which is cut anywhere.
 */
static void settle_footprints(const struct settler *settler, struct tsl_ranked *stack,
                              struct tsl_stamp *out)
{
    for (uint32_t first = 0; first < settler->count; first++) {
        size_t height = 0;

        for (size_t next = settler->ranked[first].resume == VISITED ? settler->count : first;;) {
            if (next < settler->count) {
                settler->ranked[next].resume = VISITED;
                stack[height++] = (struct tsl_ranked){ .index = (uint32_t)next, .resume = first };
            } else if (height) {
                *out++ = settler->stamps[settler->ranked[stack[--height].index].index];
            }
            if (!height)
                break;
            next = next_blocker(settler, stack[height - 1].index, &stack[height - 1].resume);
        }
    }
}

bool tsl_depth_sort(struct tsl_depth_sorter *sorter, struct tsl_stamp *stamps,
                    const struct teselo_size *diamond)
{
    const size_t count = sorter->stands.count;
    int64_t most_oblong = 0;

    if (count < 2)
        return true;
    if (!TSL_RESERVE(&sorter->ranked, 2 * count) || !TSL_RESERVE(&sorter->unsorted, count))
        return false;

    struct tsl_ranked *const ranked = rank(sorter, diamond);

    memcpy(sorter->unsorted.items, stamps, count * sizeof(*stamps));
    for (size_t i = 0; diamond && i < count; i++)
        most_oblong = tsl_max(most_oblong,
                              abs(sorter->stands.items[i].columns - sorter->stands.items[i].rows));
    if (most_oblong) {
        const struct settler settler = { sorter->stands.items,
                                         sorter->unsorted.items,
                                         ranked,
                                         count,
                                         *diamond,
                                         2 * most_oblong * diamond->height };

        settle_footprints(&settler, sorter->ranked.items + (ranked == sorter->ranked.items) * count,
                          stamps);
        return true;
    }
    for (size_t i = 0; i < count; i++)
        stamps[i] = sorter->unsorted.items[ranked[i].index];
    return true;
}

void tsl_depth_sorter_clear(struct tsl_depth_sorter *sorter)
{
    free(sorter->stands.items);
    free(sorter->ranked.items);
    free(sorter->unsorted.items);
}
