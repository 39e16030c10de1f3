#include "cli/bench/art.h"

#include <stdlib.h>

#include "cli/bench/noise.h"

/* A depth says how far inside an outline a pixel lies: below 0 is outside, and this is the core. */
constexpr int CORE = 128;

static int32_t wobble(const struct motif *motif, int32_t x, int32_t y)
{
    return (noise_smooth(motif->seed, x, y, motif->size.width / 4 + 1) - 128) / 2;
}

static int32_t patch_depth(const struct motif *motif, int32_t x, int32_t y)
{
    int32_t corners[4];

    for (unsigned i = 0; i < 4; i++)
        corners[i] = motif->corners >> i & 1 ? 2 * CORE : -2 * CORE;
    return noise_between(corners, x, y, motif->size.width) + wobble(motif, x, y);
}

/* Of a blob that is as wide as the picture and reaches down to `height`. */
static int32_t blob_depth(const struct motif *motif, int32_t x, int32_t y, int32_t height)
{
    const int32_t across = (2 * x + 1) * 256 / motif->size.width - 256;
    const int32_t down = (2 * y + 1) * 256 / height - 256;

    return 200 - (across * across + down * down) / 256 + wobble(motif, x, y);
}

static int32_t depth(const struct motif *motif, int32_t x, int32_t y)
{
    const int32_t width = motif->size.width, height = motif->size.height;
    const int32_t from_middle = abs(2 * x + 1 - width);

    switch (motif->outline) {
    case OUTLINE_SQUARE:
        break;
    case OUTLINE_DIAMOND:
        return width * height - from_middle * height - abs(2 * y + 1 - height) * width;
    case OUTLINE_PATCH:
        return patch_depth(motif, x, y);
    case OUTLINE_BLOB:
        return blob_depth(motif, x, y, height);
    case OUTLINE_LACE:
        return noise_smooth(~motif->seed, x, y, 2) < 110 ? -1 : blob_depth(motif, x, y, height);
    case OUTLINE_TREE:
        if (y < height / 2 || from_middle > width / 5)
            return blob_depth(motif, x, y, height * 3 / 4);
        break;
    }
    return CORE;
}

static uint32_t alpha(const struct motif *motif, int32_t x, int32_t y)
{
    const int32_t inside = depth(motif, x, y);

    if (inside < 0)
        return 0;
    return motif->soft && inside < CORE ? (uint32_t)inside * 255 / CORE : 255;
}

void art_paint(uint32_t *colors, const struct motif *motif)
{
    const uint32_t base = (noise_bits(motif->palette, 0, 0) & 0x7f7f7f) + 0x202020;

    for (int32_t y = 0; y < motif->size.height; y++) {
        for (int32_t x = 0; x < motif->size.width; x++) {
            const uint32_t grain = (noise_bits(motif->seed, x, y) & 0x3f) * 0x010101;
            const uint32_t opacity = alpha(motif, x, y);

            *colors++ = opacity ? opacity << 24 | (base + grain) : 0;
        }
    }
}
