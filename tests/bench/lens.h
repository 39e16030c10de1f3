/* Scenes seen at a fractional zoom. A peer draws the view at its own size and then scales it. */
#ifndef TESELO_BENCH_LENS_H
#define TESELO_BENCH_LENS_H

#include <teselo/base.h>

struct lens {
    const char *name, *summary;
    const char *scene;
    double least, most; /* The zoom goes to and fro between them. */
};

/* The lenses in turn; NULL past the last. */
const struct lens *lens_at(size_t index);

double lens_zoom(const struct lens *lens, uint64_t frame);

#endif
