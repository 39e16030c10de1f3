/* Fingerprints, by which the caches know a picture from the stamps that made it. */
#ifndef TSL_RENDER_PRINT_H
#define TSL_RENDER_PRINT_H

#include "map/stamp.h"

/* 128 bits, so that no two pictures will share one however long a kiosk runs. */
struct tsl_print {
    uint64_t low, high;
};

static inline struct tsl_print tsl_print_add(struct tsl_print print, uint64_t word)
{
    const uint64_t low = (print.low ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t high = (print.high + word) * UINT64_C(0xd1342543de82ef95);

    /* Unlike shifts, so that no change to the next word can make up for one in both halves. */
    return (struct tsl_print){ low ^ low >> 32, high ^ high >> 29 };
}

static inline struct tsl_print tsl_print_add_pair(struct tsl_print print, int64_t x, int64_t y)
{
    return tsl_print_add(print, (uint64_t)x << 32 | (uint32_t)y);
}

static inline bool tsl_print_equal(struct tsl_print a, struct tsl_print b)
{
    return a.low == b.low && a.high == b.high;
}

/* Of all that decides a stamp's pixels, but not of where it is. */
static inline struct tsl_print tsl_print_of(const struct tsl_stamps *stamps,
                                            const struct tsl_stamp *stamp)
{
    struct tsl_print print = tsl_print_add((struct tsl_print){ 0 },
                                           stamp->tile->serial << 8 | (unsigned)stamp->smooth << 7 |
                                               (unsigned)stamp->blend << 3 | stamp->flips);

    print = tsl_print_add(print, stamp->tint);
    if (stamp->warp) {
        const struct tsl_affine *const warp = &stamps->warps.items[stamp->warp - 1];
        const int64_t words[] = { warp->xx, warp->xy, warp->x, warp->yx, warp->yy, warp->y };

        for (size_t i = 0; i < TSL_COUNT(words); i++)
            print = tsl_print_add(print, (uint64_t)words[i]);
        print = tsl_print_add_pair(print, stamp->width, stamp->height);
    }
    return print;
}

/* Adds a picture with its top left at (x, y) above those that a print stands for. */
static inline struct tsl_print tsl_print_stack(struct tsl_print below, struct tsl_print above,
                                               int64_t x, int64_t y)
{
    return tsl_print_add_pair((struct tsl_print){ below.low + above.high, below.high ^ above.low },
                              x, y);
}

/* For tables of items that start with their print. */
static inline bool tsl_print_matches(const void *item, const void *print)
{
    return tsl_print_equal(*(const struct tsl_print *)item, *(const struct tsl_print *)print);
}

#endif
