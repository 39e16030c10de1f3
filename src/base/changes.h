/* A revision and the boxes that the latest changes touched. A zeroed log is empty. */
#ifndef TSL_BASE_CHANGES_H
#define TSL_BASE_CHANGES_H

#include "base/geometry.h"

constexpr int TSL_CHANGES_KEPT = 32;

struct tsl_changes {
    uint64_t revision;
    struct tsl_box boxes[TSL_CHANGES_KEPT];
};

static inline void tsl_changes_add(struct tsl_changes *changes, struct tsl_box box)
{
    changes->boxes[changes->revision++ % TSL_CHANGES_KEPT] = box;
}

/* The box of the change after *revision, which it advances; everywhere if some were forgotten. */
static inline struct tsl_box tsl_changes_next(const struct tsl_changes *changes, uint64_t *revision)
{
    if (changes->revision - *revision <= TSL_CHANGES_KEPT)
        return changes->boxes[(*revision)++ % TSL_CHANGES_KEPT];
    *revision = changes->revision;
    return TSL_EVERYWHERE;
}

#endif
