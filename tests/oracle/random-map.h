/* Seeded maps, of the features that every tmxrasterizer since 1.8 draws as the editor does. */
#ifndef TEST_ORACLE_RANDOM_MAP_H
#define TEST_ORACLE_RANDOM_MAP_H

#include "oracle/picture.h"

/* Halfway through a frame of every animation is any multiple of this, plus half of it. */
constexpr int RANDOM_MAP_BEAT = 100;

/* Writes a TMX file and, beside it, its images. Returns how closely it can be drawn. */
struct tolerance write_random_map(const char *path, enum teselo_orientation orientation,
                                  uint64_t seed);

#endif
