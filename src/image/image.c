#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "image/codec.h"

struct teselo_image {
    struct teselo_size size;
    uint32_t pixels[];
};

static size_t area(struct teselo_size size)
{
    return (size_t)size.width * (size_t)size.height;
}

static enum teselo_status allocate(struct teselo_image **image, struct teselo_size size,
                                   struct teselo_error *error)
{
    *image = malloc(sizeof(**image) + area(size) * sizeof(uint32_t));
    if (!*image)
        return tsl_fail_memory(error);
    (*image)->size = size;
    return TESELO_OK;
}

enum teselo_status teselo_image_create(struct teselo_image **image, struct teselo_size size,
                                       const uint32_t *colors, struct teselo_error *error)
{
    *image = nullptr;
    if (size.width < 1 || size.height < 1 || !colors)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "an image needs at least one pixel");
    TSL_TRY(tsl_image_check_size(size.width, size.height, error));
    TSL_TRY(allocate(image, size, error));
    for (size_t i = 0; i < area(size); i++)
        (*image)->pixels[i] = tsl_color_premultiply(colors[i]);
    return TESELO_OK;
}

struct collector {
    struct teselo_image *image;
    size_t filled;
};

static enum teselo_status begin(void *user, struct teselo_size size, struct teselo_error *error)
{
    struct collector *const collector = user;

    return allocate(&collector->image, size, error);
}

static enum teselo_status collect(void *user, const uint32_t *pixels, struct teselo_error *)
{
    struct collector *const collector = user;
    const size_t width = (size_t)collector->image->size.width;

    memcpy(collector->image->pixels + collector->filled, pixels, width * sizeof(*pixels));
    collector->filled += width;
    return TESELO_OK;
}

enum teselo_status teselo_image_load(struct teselo_image **image,
                                     const struct teselo_reader *reader, const char *path,
                                     struct teselo_error *error)
{
    struct collector collector = {};
    const struct tsl_image_sink sink = { .begin = begin, .row = collect, .user = &collector };
    struct teselo_file file;

    *image = nullptr;
    TSL_TRY(teselo_file_read(&file, reader, path, error));

    const enum teselo_status status = tsl_image_decode(&file, path, &sink, error);

    teselo_file_release(&file);
    if (status)
        teselo_image_destroy(collector.image);
    else
        *image = collector.image;
    return status;
}

void teselo_image_destroy(struct teselo_image *image)
{
    free(image);
}

struct teselo_size teselo_image_size(const struct teselo_image *image)
{
    return image->size;
}

const uint32_t *teselo_image_pixels(const struct teselo_image *image)
{
    return image->pixels;
}
