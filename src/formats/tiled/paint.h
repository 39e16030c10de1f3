/* How a map's text and shapes are painted. */
#ifndef TSL_TILED_PAINT_H
#define TSL_TILED_PAINT_H

#include "formats/tiled/parts.h"

/* An object's own elements, and what it takes from its layer. */
struct tsl_paint_source {
    const struct tsl_node *node, *base; /* base is its template's object, or NULL */
    const struct tsl_node *font;        /* from tsl_inherited_font() */
    bool shown;                         /* its layer is visible */
};

/* The teselo.font property of a layer, or else of the nearest group or map that has one. */
const struct tsl_node *tsl_inherited_font(const struct tsl_node *layer);

/* Reads an object's fill, stroke and font, and warns of what no font can draw. */
void tsl_read_paint(struct tsl_reading *reading, const struct tsl_paint_source *source,
                    struct teselo_object *object);

#endif
