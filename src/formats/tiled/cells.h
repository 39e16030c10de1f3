/* The numbers in a <data> or <chunk>, in any encoding, a few at a time. */
#ifndef TSL_TILED_CELLS_H
#define TSL_TILED_CELLS_H

#include "formats/tiled/tree.h"

/* Hears of whole rows, with Tiled's numbers. */
typedef void tsl_cells_visitor(void *user, struct teselo_rect rows, const uint32_t *cells);

/* Decodes the text of `node`, which must fill `part` exactly. `data` names the encoding. */
void tsl_cells_decode(struct tsl_reading *reading, const struct tsl_node *data,
                      const struct tsl_node *node, struct teselo_rect part,
                      tsl_cells_visitor *visit, void *user);

/* Decodes a node's text into a file, to be released whether or not that fails. */
struct teselo_file tsl_base64_decode(struct tsl_reading *reading, const struct tsl_node *node);

#endif
