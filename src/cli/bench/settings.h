/* The benchmark's defaults, and its reading of the options. */
#ifndef TESELO_CLI_BENCH_SETTINGS_H
#define TESELO_CLI_BENCH_SETTINGS_H

#include "cli/bench/recipe.h"
#include "cli/options.h"

/* Fills in what was not given, but for the frames. A failure is wrong usage. */
enum teselo_status settings_complete(struct options *options, struct teselo_error *error);

/* How many of the map's pixels the view shows. */
struct teselo_size settings_view(const struct options *options);

/* Whether --scene selects a name. */
bool settings_select(const struct options *options, const char *name);

/* As recipe_follow(), with the view, --seed, --at and --scroll. */
enum teselo_status settings_plan(const struct options *options, const struct recipe *recipe,
                                 struct plan *plan, struct teselo_error *error);

#endif
