/* The built-in scenes, and how a seed makes each into a plan. */
#ifndef TESELO_CLI_BENCH_RECIPE_H
#define TESELO_CLI_BENCH_RECIPE_H

#include "cli/bench/plan.h"

enum stratum_kind {
    STRATUM_NONE,
    STRATUM_GROUND,  /* Regions of 8 terrains, each of a plain tile and 15 rarer ones. */
    STRATUM_PATCHES, /* Lakes, roads or cliffs: whole tiles inside, shaped ones along the rim. */
    STRATUM_DECOR,   /* Single blobs, 12 kinds for each terrain. */
    STRATUM_TREES,   /* Structures three cells tall, sorted with the sprites. */
    STRATUM_JUMBLE,  /* Any of 256 tiles, with no pattern. */
};

/* How one layer is made. */
struct stratum {
    enum stratum_kind kind;
    int32_t fill; /* About what percentage of the cells have a tile. */
    bool soft, animated;
    double transparency;
    double distance; /* 1 less the parallax. */
};

struct recipe {
    const char *name, *summary;
    int32_t tile; /* The width of a cell. */
    bool isometric;
    int32_t side; /* Cells each way; 0 for enough to keep the camera on new ground. */
    int32_t grid; /* As in struct plan. It divides side. */
    struct stratum strata[4];
    struct {
        size_t count;
        enum outline outline;
        struct teselo_size size;
    } sprites;
};

/* The scenes in turn; NULL past the last. Results are compared by name, so none may change. */
const struct recipe *recipe_at(size_t index);

/* The scene with this name, or NULL. */
const struct recipe *recipe_named(const char *name);

/* Fills in an empty plan for a view of this many of the map's pixels. Release it on failure too. */
enum teselo_status recipe_follow(const struct recipe *recipe, uint32_t seed,
                                 struct teselo_size view, struct plan *plan,
                                 struct teselo_error *error);

#endif
