/* Jansson, with the two things that maps need and it lacks: line numbers and cheap cells. */
#ifndef TSL_TILED_JSON_LOAD_H
#define TSL_TILED_JSON_LOAD_H

#include <jansson.h>

#include "formats/tiled/tree.h"

/* Every object that is not empty gains this member, which holds its line. */
#define TSL_JSON_LINE "@line"

/* A list of numbers under the key "data" becomes [start, length], its place in the text. */
json_t *tsl_json_load(struct tsl_reading *reading, const struct tsl_node *document,
                      const char *text, size_t size);

#endif
