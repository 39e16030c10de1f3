/* Fingerprints, by which the caches know a picture from the stamps that made it. */
#ifndef TSL_RENDER_PRINT_H
#define TSL_RENDER_PRINT_H

#include "map/stamp.h"

/* 128 bits, so that no two pictures will share one however long a kiosk runs. */
struct tsl_print {
    uint64_t low, high;
};

/* A permutation, after which a change in any of the four words shows in both halves. */
static inline struct tsl_print tsl_print_add(struct tsl_print print, uint64_t first,
                                             uint64_t second)
{
    uint64_t low = (print.low ^ first) * UINT64_C(0x9e3779b97f4a7c15);

    low ^= low >> 32;

    uint64_t high = ((print.high ^ second) + low) * UINT64_C(0xd1342543de82ef95);

    high ^= high >> 29;
    return (struct tsl_print){ low + (high << 32 | high >> 32), high };
}

static inline uint64_t tsl_print_pair(int64_t x, int64_t y)
{
    return (uint64_t)x << 32 | (uint32_t)y;
}

/* Adds a stamp with its top left at (x, y). Unless it is warped, that must be near (0, 0). */
static inline struct tsl_print tsl_print_stamp(struct tsl_print print,
                                               const struct tsl_stamps *stamps,
                                               const struct tsl_stamp *stamp, int32_t x, int32_t y)
{
    print =
        tsl_print_add(print, stamp->tile->serial << 8 | (unsigned)stamp->blend << 3 | stamp->flips,
                      (uint64_t)stamp->tint << 32 | (uint32_t)x << 16 | (uint16_t)y);
    if (!stamp->warp)
        return print;

    const struct tsl_affine *const warp = &stamps->warps.items[stamp->warp - 1];

    print = tsl_print_add(print, (uint64_t)warp->xx, (uint64_t)warp->yx);
    print = tsl_print_add(print, (uint64_t)warp->xy, (uint64_t)warp->yy);
    print = tsl_print_add(print, (uint64_t)warp->x, (uint64_t)warp->y);
    return tsl_print_add(print, tsl_print_pair(x, y),
                         tsl_print_pair(stamp->width, stamp->height) << 1 | stamp->smooth);
}

static inline bool tsl_print_equal(struct tsl_print a, struct tsl_print b)
{
    return a.low == b.low && a.high == b.high;
}

/* For tables of items that start with their print. */
static inline bool tsl_print_matches(const void *item, const void *print)
{
    return tsl_print_equal(*(const struct tsl_print *)item, *(const struct tsl_print *)print);
}

#endif
