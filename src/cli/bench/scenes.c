#include "cli/bench/recipe.h"

#include <string.h>

#include "cli/bench/common.h"

/* clang-format off */
#define GROUND { .kind = STRATUM_GROUND, .fill = 100 }
#define PATCHES(...) { .kind = STRATUM_PATCHES, __VA_ARGS__ }
#define DECOR(...) { .kind = STRATUM_DECOR, __VA_ARGS__ }
#define JUMBLE(percent) { .kind = STRATUM_JUMBLE, .fill = (percent) }
#define LANDSCAPE { GROUND, PATCHES(.fill = 35), DECOR(.fill = 15) }

static const struct recipe recipes[] = {
    { "map-8", "three layers of 8 px tiles", .tile = 8, .strata = LANDSCAPE },
    { "map-16", "three layers of 16 px tiles", .tile = 16, .strata = LANDSCAPE },
    { "map-32", "three layers of 32 px tiles", .tile = 32, .strata = LANDSCAPE },
    { "map-64", "three layers of 64 px tiles", .tile = 64, .strata = LANDSCAPE },
    { "jumble-16", "three layers of 16 px tiles whose stacks rarely repeat", .tile = 16,
      .strata = { JUMBLE(100), JUMBLE(60), JUMBLE(30) } },
    { "jumble-32", "three layers of 32 px tiles whose stacks rarely repeat", .tile = 32,
      .strata = { JUMBLE(100), JUMBLE(60), JUMBLE(30) } },
    { "parallax", "four layers of 32 px tiles, each at its own speed", .tile = 32,
      .strata = { { .kind = STRATUM_GROUND, .fill = 100, .distance = 0.75 },
                  PATCHES(.fill = 60, .distance = 0.5),
                  PATCHES(.fill = 50, .distance = 0.25),
                  PATCHES(.fill = 40) } },
    { "isometric", "64x32 isometric ground with trees and 200 sprites", .tile = 64,
      .isometric = true, .strata = { GROUND, { .kind = STRATUM_TREES, .fill = 15 } },
      .sprites = { 200, OUTLINE_BLOB, { 48, 64 } } },
    { "sprites-64", "2,000 sprites of 64 px over a ground", .tile = 32, .strata = { GROUND },
      .sprites = { 2000, OUTLINE_BLOB, { 64, 64 } } },
    { "lace-32", "5,000 lacy sprites of 32 px over a ground", .tile = 32, .strata = { GROUND },
      .sprites = { 5000, OUTLINE_LACE, { 32, 32 } } },
    { "translucent", "32 px tiles under clear water and soft shadows", .tile = 32,
      .strata = { GROUND, DECOR(.fill = 15), PATCHES(.fill = 40, .transparency = 0.4),
                  PATCHES(.fill = 35, .soft = true, .transparency = 0.6) } },
    { "animated", "three layers of 32 px tiles, the upper two animated", .tile = 32,
      .strata = { GROUND, PATCHES(.fill = 35, .animated = true),
                  DECOR(.fill = 15, .animated = true) } },
    { "world", "10x10 maps of 32 px tiles that wrap around", .tile = 32, .side = 300, .grid = 10,
      .strata = LANDSCAPE },
};
/* clang-format on */

const struct recipe *recipe_at(size_t index)
{
    return index < COUNT(recipes) ? &recipes[index] : nullptr;
}

const struct recipe *recipe_named(const char *name)
{
    for (size_t i = 0; i < COUNT(recipes); i++)
        if (strcmp(recipes[i].name, name) == 0)
            return &recipes[i];
    return nullptr;
}
