/* What devices need to know of the view. */
#ifndef TSL_CONSOLE_INPUT_H
#define TSL_CONSOLE_INPUT_H

#include <teselo/input.h>

/* The view's pixel under a point of the panel, whose sides go from 0 to 1. */
struct teselo_vector tsl_input_locate(const struct teselo_input *input, struct teselo_vector point);

/* Where the pointer would be after moving by some pixels. */
struct teselo_vector tsl_input_nudge(const struct teselo_input *input, struct teselo_vector step);

#endif
