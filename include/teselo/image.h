/* Images: files to pixels and back. */
#ifndef TESELO_IMAGE_H
#define TESELO_IMAGE_H

#include <teselo/base.h>

TESELO_BEGIN_DECLS

#define TESELO_MAX_IMAGE_SIDE 65535
#define TESELO_MAX_IMAGE_PIXELS (1 << 28)

struct teselo_image;

/** Copies width x height colours with straight alpha, row by row. */
enum teselo_status teselo_image_create(struct teselo_image **image, struct teselo_size size,
                                       const uint32_t *colors, struct teselo_error *error);

/** Loads a PNG, BMP or JPEG file, recognised by its content. reader may be NULL. */
enum teselo_status teselo_image_load(struct teselo_image **image,
                                     const struct teselo_reader *reader, const char *path,
                                     struct teselo_error *error);

void teselo_image_destroy(struct teselo_image *image);

struct teselo_size teselo_image_size(const struct teselo_image *image);

/** The pixels, row by row, with premultiplied alpha. */
const uint32_t *teselo_image_pixels(const struct teselo_image *image);

TESELO_END_DECLS

#endif
