/* What the decoders of each file format share. Their errors leave out the file's name. */
#ifndef TSL_IMAGE_CODEC_H
#define TSL_IMAGE_CODEC_H

#include "base/error.h"
#include "image/decode.h"

/* Refuses a size that is empty or past the limits. */
enum teselo_status tsl_image_check_size(int64_t width, int64_t height, struct teselo_error *error);

static inline enum teselo_status tsl_image_fail_truncated(struct teselo_error *error)
{
    return TSL_FAIL(error, TESELO_ERROR_FORMAT, "the image is cut short; copy or save it again");
}

static inline enum teselo_status tsl_image_fail_damaged(struct teselo_error *error,
                                                        const char *cause)
{
    return TSL_FAIL(error, TESELO_ERROR_FORMAT, "the image is damaged (%s); copy or save it again",
                    cause);
}

static inline uint32_t tsl_image_rgb(uint32_t red, uint32_t green, uint32_t blue)
{
    return UINT32_C(0xff000000) | red << 16 | green << 8 | blue;
}

enum teselo_status tsl_png_decode(const struct teselo_file *file, const struct tsl_image_sink *sink,
                                  struct teselo_error *error);
enum teselo_status tsl_bmp_decode(const struct teselo_file *file, const struct tsl_image_sink *sink,
                                  struct teselo_error *error);
enum teselo_status tsl_jpeg_decode(const struct teselo_file *file,
                                   const struct tsl_image_sink *sink, struct teselo_error *error);

#endif
