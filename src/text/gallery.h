/* The cache of drawings as tiles, each of which is a square of one drawing at one zoom. */
#ifndef TSL_TEXT_GALLERY_H
#define TSL_TEXT_GALLERY_H

#include "base/table.h"
#include "text/drawing.h"
#include "tileset/tile.h"

/* Past this many bytes, all is dropped that the last frames did not show. */
constexpr int TSL_GALLERY_BUDGET = 24 << 20;

/* A zeroed gallery is empty. */
struct tsl_gallery {
    struct tsl_table table;
    struct tsl_exhibit *exhibits;
    size_t bytes;
    uint64_t frame;
    struct tsl_outline outline;
    struct tsl_canvas *canvas;
};

/* Part of a drawing. Its mask is set where a pixel is at least half covered. */
struct tsl_piece {
    const struct tsl_tile *tile; /* NULL if nothing is painted there */
    struct teselo_point at;
};

/* Tiles last through the frame after the one that last asked for them. */
void tsl_gallery_next_frame(struct tsl_gallery *gallery);

/*
 * The piece in one square of TSL_CANVAS_SIDE pixels, counted from the top left of `whole`, which is
 * tsl_drawing_box(). False if memory ran out.
 */
bool tsl_gallery_piece(struct tsl_gallery *gallery, const struct tsl_drawing *drawing, double zoom,
                       struct tsl_box whole, struct teselo_point square, struct tsl_piece *piece);

void tsl_gallery_clear(struct tsl_gallery *gallery);

#endif
