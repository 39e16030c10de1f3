/* Memory between guard pages, and surfaces in it. */
#ifndef TEST_CANVAS_H
#define TEST_CANVAS_H

#include <teselo/base.h>

/* Whole pages; touching the byte before or after them is a crash. */
struct guarded {
    uint8_t *bytes;
    size_t size;
};

struct guarded guarded_create(size_t least_size);
void guarded_destroy(struct guarded memory);

void random_bytes(uint64_t *state, void *bytes, size_t count);

struct canvas {
    struct teselo_surface surface;
    struct guarded memory;
    uint8_t *remembered;
};

/* Noise, with a random pitch, alignment and `cached` flag, and often flush with a guard page. */
struct canvas canvas_create(uint64_t *state, struct teselo_size size, enum teselo_format format);
void canvas_destroy(struct canvas *canvas);

/* A pixel as plain_stored() gives it. */
uint32_t canvas_pixel(const struct canvas *canvas, int64_t x, int64_t y);

/* Takes a copy of all the memory for the next two calls. A new canvas has one. */
void canvas_remember(struct canvas *canvas);
bool canvas_is_untouched(const struct canvas *canvas);
bool canvas_padding_is_untouched(const struct canvas *canvas);

/* Fails the test at the first pixel that is not the expected colour, or if padding has changed. */
void canvas_expect(const struct canvas *canvas, const uint32_t *colors, size_t stride,
                   const char *context);

#endif
