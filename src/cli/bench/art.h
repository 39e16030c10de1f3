/* Generated pictures, with the outlines that the art of tile games has. */
#ifndef TESELO_CLI_BENCH_ART_H
#define TESELO_CLI_BENCH_ART_H

#include <teselo/base.h>

enum outline {
    OUTLINE_SQUARE,
    OUTLINE_DIAMOND, /* Isometric ground, which fits together with no gap or overlap. */
    OUTLINE_PATCH,   /* Part of a lake, a road or a cliff, reaching some of the corners. */
    OUTLINE_BLOB,    /* A bush or a character: one long run in most rows. */
    OUTLINE_LACE,    /* A blob full of holes, with runs of a few pixels. */
    OUTLINE_TREE,    /* A blob on a trunk. */
};

constexpr int ALL_CORNERS = 15;

struct motif {
    enum outline outline;
    struct teselo_size size;
    bool soft;        /* It fades out over a wide rim. Otherwise pixels are opaque or absent. */
    unsigned corners; /* Of a patch: a bit for each, the top two first. */
    uint32_t palette, seed;
};

/* Fills in a picture row by row, with straight alpha and never with magenta. */
void art_paint(uint32_t *colors, const struct motif *motif);

#endif
