#include "support/plain.h"

#include "support/support.h"

uint32_t plain_tint(uint32_t color, uint32_t tint)
{
    uint32_t result = 0;

    for (unsigned shift = 0; shift < 32; shift += 8)
        result |= (2 * (color >> shift & 0xff) * (tint >> shift & 0xff) + 255) / 510 << shift;
    return result;
}

uint32_t plain_premultiply(uint32_t straight)
{
    return plain_tint(straight, 0xff000000 | (straight >> 24) * 0x010101);
}

uint32_t plain_over(uint32_t above, uint32_t below)
{
    return above + plain_tint(below, (255 - (above >> 24)) * 0x01010101);
}

uint32_t plain_stored(uint32_t color, enum teselo_format format)
{
    const uint32_t red = color >> 16 & 0xff, green = color >> 8 & 0xff, blue = color & 0xff;

    if (format == TESELO_FORMAT_RGB565)
        return red / 8 << 11 | green / 4 << 5 | blue / 8;
    return color & 0xffffff;
}

uint32_t plain_color(uint32_t stored, enum teselo_format format)
{
    const uint32_t red = stored >> 11, green = stored >> 5 & 63, blue = stored & 31;

    if (format == TESELO_FORMAT_XRGB8888)
        return stored;
    return (red * 8 + red / 4) << 16 | (green * 4 + green / 16) << 8 | (blue * 8 + blue / 4);
}

enum tsl_class plain_class(const uint32_t *pixels, size_t count)
{
    size_t clear = 0, opaque = 0;

    for (size_t i = 0; i < count; i++) {
        clear += pixels[i] >> 24 == 0;
        opaque += pixels[i] >> 24 == 255;
    }
    if (clear == count)
        return TSL_CLASS_EMPTY;
    if (opaque == count)
        return TSL_CLASS_OPAQUE;
    return clear + opaque == count ? TSL_CLASS_KEYED : TSL_CLASS_TRANSLUCENT;
}

struct teselo_size plain_flip_size(struct teselo_size size, unsigned flips)
{
    return flips & TESELO_FLIP_DIAGONAL ? (struct teselo_size){ size.height, size.width } : size;
}

struct teselo_point plain_flip(struct teselo_point pixel, struct teselo_size size, unsigned flips)
{
    const struct teselo_size flipped = plain_flip_size(size, flips);

    if (flips & TESELO_FLIP_DIAGONAL)
        pixel = (struct teselo_point){ pixel.y, pixel.x };
    if (flips & TESELO_FLIP_HORIZONTAL)
        pixel.x = flipped.width - 1 - pixel.x;
    if (flips & TESELO_FLIP_VERTICAL)
        pixel.y = flipped.height - 1 - pixel.y;
    return pixel;
}

uint32_t random_color(uint64_t *state, enum tsl_class class)
{
    const uint32_t color = random_next(state), choice = random_next(state) % 4;

    if (class == TSL_CLASS_OPAQUE || (class != TSL_CLASS_EMPTY && choice == 0))
        return color | 0xff000000;
    if (class == TSL_CLASS_EMPTY || choice == 1)
        return color & 0xffffff;
    return class == TSL_CLASS_KEYED ? color | 0xff000000 : color;
}

void random_picture(uint64_t *state, uint32_t *colors, struct teselo_size size,
                    enum tsl_class class)
{
    const bool ragged = class != TSL_CLASS_OPAQUE && random_next(state) % 3;
    const int32_t top = ragged ? random_between(state, 0, size.height / 3) : 0;
    const int32_t bottom = size.height - (ragged ? random_between(state, 0, size.height / 3) : 0);

    for (int32_t y = 0; y < size.height; y++) {
        const int32_t start = ragged ? random_between(state, 0, size.width / 2) : 0;
        const int32_t end = size.width - (ragged ? random_between(state, 0, size.width / 2) : 0);

        for (int32_t x = 0; x < size.width; x++) {
            const bool inked = y >= top && y < bottom && x >= start && x < end;

            *colors++ = random_color(state, inked ? class : TSL_CLASS_EMPTY);
        }
    }
}
