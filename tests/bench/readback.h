/* A loaded map read back into a plan, so that the peers can draw it too. */
#ifndef TESELO_BENCH_READBACK_H
#define TESELO_BENCH_READBACK_H

#include "cli/bench/plan.h"

/*
 * Fills in an empty plan from a map's tile layers as they are at time 0, and hides its other
 * layers. A map that plain blits cannot draw, or that is mostly empty, is TESELO_ERROR_UNSUPPORTED.
 */
enum teselo_status readback(struct plan *plan, struct teselo_map *map, struct teselo_error *error);

#endif
