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

/**
 * Writes an opaque PNG file of any size from strips of rows.
 *
 * The file appears, or replaces an older one, only when it is complete. A symbolic link is
 * followed. A device or a pipe, such as /dev/stdout, is written to as the rows come.
 */
struct teselo_png_writer;

enum teselo_status teselo_png_writer_create(struct teselo_png_writer **writer, const char *path,
                                            struct teselo_size size, struct teselo_error *error);

/** Adds the next rows. The strip has the picture's width and any height and format. */
enum teselo_status teselo_png_writer_add(struct teselo_png_writer *writer,
                                         const struct teselo_surface *strip,
                                         struct teselo_error *error);

/** Puts the file in place, once every row has been added. */
enum teselo_status teselo_png_writer_finish(struct teselo_png_writer *writer,
                                            struct teselo_error *error);

/** Unless the writer has finished, this leaves the folder as it was before. */
void teselo_png_writer_destroy(struct teselo_png_writer *writer);

/** Writes a whole surface through a PNG writer. */
enum teselo_status teselo_surface_save_png(const struct teselo_surface *surface, const char *path,
                                           struct teselo_error *error);

TESELO_END_DECLS

#endif
