/* Sorting stamps from back to front. */
#ifndef TSL_SCENE_DEPTH_H
#define TSL_SCENE_DEPTH_H

#include "map/stamp.h"

/* The footprint of something that stands on a single pixel. */
#define TSL_DEPTH_POINT ((struct teselo_size){ 0, 0 })

/* The pixel that a stamp stands on: with a footprint, the lowest of its lowest cell. */
struct tsl_stand {
    int32_t x, y;
    uint16_t columns, rows;
};

struct tsl_ranked {
    uint64_t key;
    uint32_t index;
};

/* Working memory that is kept from frame to frame. A zeroed sorter is empty. */
struct tsl_depth_sorter {
    TSL_ARRAY(struct tsl_stand) stands;
    TSL_ARRAY(struct tsl_ranked) ranked;
    TSL_ARRAY(struct tsl_stamp) unsorted;
};

/* Makes room for this many more calls of tsl_depth_add(). False if memory ran out. */
static inline bool tsl_depth_reserve(struct tsl_depth_sorter *sorter, size_t more)
{
    return TSL_RESERVE(&sorter->stands, sorter->stands.count + more);
}

static inline bool tsl_depth_begin(struct tsl_depth_sorter *sorter, size_t room)
{
    sorter->stands.count = 0;
    return tsl_depth_reserve(sorter, room);
}

/* Says where the next stamp stands. */
static inline void tsl_depth_add(struct tsl_depth_sorter *sorter, int64_t x, int64_t y,
                                 struct teselo_size footprint)
{
    sorter->stands.items[sorter->stands.count++] =
        (struct tsl_stand){ (int32_t)x, (int32_t)y, (uint16_t)footprint.width,
                            (uint16_t)footprint.height };
}

/* The cells of a layout whose figures stand on diamonds. */
struct tsl_diamonds {
    struct teselo_size cell;
    int64_t grain, phase; /* pictures are cut only where x + phase is a multiple of grain */
};

/*
 * Sorts the stamps from `first` on by y and then x or, given diamonds, by their footprints, for
 * which those of oblongs are cut into strips. Ties keep their order. The order of two stamps never
 * depends on a third, so every part of a view agrees with the whole. False if memory ran out.
 */
bool tsl_depth_sort(struct tsl_depth_sorter *sorter, struct tsl_stamps *stamps, size_t first,
                    const struct tsl_diamonds *diamonds);

void tsl_depth_sorter_clear(struct tsl_depth_sorter *sorter);

#endif
