/* Decoding an image in rows, for callers that do not keep all of it. */
#ifndef TSL_IMAGE_DECODE_H
#define TSL_IMAGE_DECODE_H

#include <teselo/image.h>

struct tsl_image_sink {
    enum teselo_status (*begin)(void *user, struct teselo_size size, struct teselo_error *error);
    /* Takes each row once, from the top down, with premultiplied alpha. */
    enum teselo_status (*row)(void *user, const uint32_t *pixels, struct teselo_error *error);
    void *user;
};

/* Every error, a sink's too, is given "NAME: " in front. The size that begin gets is within limits.
 */
enum teselo_status tsl_image_decode(const struct teselo_file *file, const char *name,
                                    const struct tsl_image_sink *sink, struct teselo_error *error);

#endif
