#include <inttypes.h>
#include <string.h>

#include "image/codec.h"

enum teselo_status tsl_image_check_size(int64_t width, int64_t height, struct teselo_error *error)
{
    if (width < 1 || height < 1)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                        "an image of %" PRId64 "x%" PRId64 " has no pixels", width, height);
    if (width > TESELO_MAX_IMAGE_SIDE || height > TESELO_MAX_IMAGE_SIDE ||
        width * height > TESELO_MAX_IMAGE_PIXELS)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "an image of %" PRId64 "x%" PRId64
                        " is past the limit of %d pixels a side and %d in all",
                        width, height, TESELO_MAX_IMAGE_SIDE, TESELO_MAX_IMAGE_PIXELS);
    return TESELO_OK;
}

static bool starts_with(const struct teselo_file *file, const char *magic)
{
    return file->size >= strlen(magic) && memcmp(file->data, magic, strlen(magic)) == 0;
}

static enum teselo_status decode(const struct teselo_file *file, const struct tsl_image_sink *sink,
                                 struct teselo_error *error)
{
    if (!file->size)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT, "the file is empty");
    if (starts_with(file, "\x89PNG"))
        return tsl_png_decode(file, sink, error);
    if (starts_with(file, "BM"))
        return tsl_bmp_decode(file, sink, error);
    if (starts_with(file, "\xff\xd8\xff")) {
#ifdef HAVE_JPEG
        return tsl_jpeg_decode(file, sink, error);
#else
        return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED,
                        "is a JPEG image, but Teselo was built without libjpeg; save it as PNG");
#endif
    }
    return TSL_FAIL(error, TESELO_ERROR_FORMAT, "is not a PNG, BMP or JPEG image; save it as PNG");
}

enum teselo_status tsl_image_decode(const struct teselo_file *file, const char *name,
                                    const struct tsl_image_sink *sink, struct teselo_error *error)
{
    const enum teselo_status status = decode(file, sink, error);

    if (status)
        tsl_error_prefix(error, "%s", name);
    return status;
}
