/* Pixel arithmetic in the most obvious way, sharing no code with the library's. */
#ifndef TEST_PLAIN_H
#define TEST_PLAIN_H

#include "blit/kernels.h"

/* Each channel times the same one of tint / 255, rounded to nearest. */
uint32_t plain_tint(uint32_t color, uint32_t tint);
uint32_t plain_premultiply(uint32_t straight);
uint32_t plain_over(uint32_t above, uint32_t below);

/* A colour as a surface of this format holds it, without the unused byte. */
uint32_t plain_stored(uint32_t color, enum teselo_format format);

/* The colour that such a pixel stands for. */
uint32_t plain_color(uint32_t stored, enum teselo_format format);

enum tsl_class plain_class(const uint32_t *pixels, size_t count);

struct teselo_size plain_flip_size(struct teselo_size size, unsigned flips);

/* Where a pixel of a picture of this size goes when the picture is flipped. */
struct teselo_point plain_flip(struct teselo_point pixel, struct teselo_size size, unsigned flips);

/* A colour with straight alpha that a picture of this class may hold. */
uint32_t random_color(uint64_t *state, enum tsl_class class);

/* Fills a picture with such colours, in rows of which many have transparent ends. */
void random_picture(uint64_t *state, uint32_t *colors, struct teselo_size size,
                    enum tsl_class class);

#endif
