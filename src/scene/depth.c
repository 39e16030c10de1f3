#include "scene/depth.h"

#include <stdlib.h>
#include <string.h>

constexpr int FEW = 48;
constexpr int MOST_DIGIT_BITS = 12;

/*
 * On diamonds, things are ranked by the middle of their footprint, in quarters of a pixel. That is
 * exact for points and squares.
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

/* The nearest column at which a picture may be cut. */
static int64_t cut_near(const struct tsl_diamonds *diamonds, int64_t x)
{
    const int64_t grain = diamonds->grain;

    return x + grain / 2 - tsl_floor_mod(x + grain / 2 + diamonds->phase, grain);
}

/*
 * No one rank suits an oblong, but it is a row of overlapping squares. Each square takes the strip
 * of the picture above its own middle, and those at the ends take the rest.
 */
static bool cut_oblong(struct tsl_depth_sorter *sorter, struct tsl_stamps *stamps, size_t first,
                       size_t index, const struct tsl_diamonds *diamonds)
{
    const struct tsl_stand stand = sorter->stands.items[index];
    const struct tsl_stamp whole = stamps->list.items[first + index];
    const struct tsl_affine affine = tsl_stamp_affine(stamps, &whole);
    const struct teselo_size cell = diamonds->cell;
    const int32_t side = (int32_t)tsl_min(stand.columns, stand.rows);
    const int64_t last = abs(stand.columns - stand.rows), end = (int64_t)whole.x + whole.width;
    const int64_t leftmost = stand.columns > stand.rows ? -last : 0;

    for (int64_t step = leftmost, left = whole.x; left < end; step++) {
        const int64_t middle = stand.x + step * cell.width / 2;
        const int64_t right = step == leftmost + last
                                  ? end
                                  : tsl_min(cut_near(diamonds, middle + cell.width / 4), end);
        struct tsl_stamp strip = whole;

        if (right <= left)
            continue;
        if (!TSL_PUSH(&stamps->warps, tsl_affine_from(affine, left - whole.x, 0)))
            return false;
        strip.x = (int32_t)left;
        strip.width = (int32_t)(right - left);
        strip.warp = (uint32_t)stamps->warps.count;
        if (!TSL_PUSH(&stamps->list, strip) || !tsl_depth_reserve(sorter, 1))
            return false;
        tsl_depth_add(sorter, middle, stand.y - llabs(step) * cell.height / 2,
                      (struct teselo_size){ side, side });
        /* The first strip takes the place of the whole. */
        if (left == whole.x) {
            stamps->list.items[first + index] = stamps->list.items[--stamps->list.count];
            sorter->stands.items[index] = sorter->stands.items[--sorter->stands.count];
        }
        left = right;
    }
    return true;
}

bool tsl_depth_sort(struct tsl_depth_sorter *sorter, struct tsl_stamps *stamps, size_t first,
                    const struct tsl_diamonds *diamonds)
{
    for (size_t i = 0, uncut = sorter->stands.count; diamonds && i < uncut; i++)
        if (sorter->stands.items[i].columns != sorter->stands.items[i].rows &&
            !cut_oblong(sorter, stamps, first, i, diamonds))
            return false;

    const size_t count = sorter->stands.count;

    if (count < 2)
        return true;
    if (!TSL_RESERVE(&sorter->ranked, 2 * count) || !TSL_RESERVE(&sorter->unsorted, count))
        return false;

    const struct tsl_ranked *const ranked = rank(sorter, diamonds ? &diamonds->cell : nullptr);
    struct tsl_stamp *const list = stamps->list.items + first;

    memcpy(sorter->unsorted.items, list, count * sizeof(*list));
    for (size_t i = 0; i < count; i++)
        list[i] = sorter->unsorted.items[ranked[i].index];
    return true;
}

void tsl_depth_sorter_clear(struct tsl_depth_sorter *sorter)
{
    free(sorter->stands.items);
    free(sorter->ranked.items);
    free(sorter->unsorted.items);
}
