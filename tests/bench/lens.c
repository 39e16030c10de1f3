#include "bench/lens.h"

#include <math.h>

#include "cli/bench/common.h"

/* Frames from one end of a pinch to the other. It is not whole, so that no zoom comes again. */
static const double PINCH_FRAMES = 47.3;

static const struct lens lenses[] = {
    { "pan-in", "panning over map-32 at a zoom of 1.37", "map-32", 1.37, 1.37 },
    { "pan-out", "panning over map-32 at a zoom of 0.61", "map-32", 0.61, 0.61 },
    { "pinch", "map-32 at a new zoom from 0.5 to 2 in every frame", "map-32", 0.5, 2 },
};

const struct lens *lens_at(size_t index)
{
    return index < COUNT(lenses) ? &lenses[index] : nullptr;
}

double lens_zoom(const struct lens *lens, uint64_t frame)
{
    const double share = fabs(fmod(((double)frame + 0.5) / PINCH_FRAMES, 2) - 1);

    return lens->least * pow(lens->most / lens->least, share);
}
