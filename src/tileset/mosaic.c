#include "tileset/mosaic.h"

#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"
#include "base/table.h"
#include "image/decode.h"
#include "tileset/tileset.h"

struct builder {
    struct tsl_mosaic *mosaic;
    struct tsl_mosaic_options options;
    uint32_t *strip; /* one row of tiles */
    int32_t rows_taken;
    struct tsl_table known;
};

struct candidate {
    struct teselo_size size;
    uint32_t pixels[TSL_MOSAIC_TILE * TSL_MOSAIC_TILE];
};

static size_t candidate_bytes(const struct candidate *candidate)
{
    return (size_t)(candidate->size.width * candidate->size.height) * sizeof(uint32_t);
}

static bool shows(const void *item, const void *key)
{
    const struct tsl_picture *const picture = &((const struct tsl_tile *)item)->picture;
    const struct candidate *const candidate = key;

    return picture->width == candidate->size.width && picture->height == candidate->size.height &&
           !memcmp(picture->pixels, candidate->pixels, candidate_bytes(candidate));
}

static const struct tsl_tile *share_tile(struct builder *builder, const struct candidate *candidate)
{
    const uint64_t hash = tsl_hash_bytes(candidate->pixels, candidate_bytes(candidate));
    struct tsl_tile *tile = tsl_table_find(&builder->known, hash, shows, candidate);

    if (tile)
        return tile;
    tile = tsl_tileset_cut(builder->mosaic->store, candidate->pixels, (size_t)candidate->size.width,
                           candidate->size, TESELO_KEY_NONE);
    return tile && tsl_table_add(&builder->known, hash, tile) ? tile : nullptr;
}

static bool cut_strip(struct builder *builder, int32_t row, int32_t height)
{
    const struct tsl_mosaic *const mosaic = builder->mosaic;
    struct candidate candidate;

    for (int32_t column = 0; column < mosaic->columns; column++) {
        const int32_t left = column * TSL_MOSAIC_TILE;
        const int32_t width = (int32_t)tsl_min(TSL_MOSAIC_TILE, mosaic->period.width - left);

        candidate.size = (struct teselo_size){ width, height };
        for (int32_t y = 0; y < height; y++)
            tsl_key_row(candidate.pixels + y * width,
                        builder->strip + y % mosaic->size.height * mosaic->period.width + left,
                        (size_t)width, builder->options.key);

        const struct tsl_tile *const tile = share_tile(builder, &candidate);

        if (!tile)
            return false;
        mosaic->tiles[row * mosaic->columns + column] = tile;
    }
    return true;
}

static int32_t period_of(int32_t side, bool repeats)
{
    return repeats && side < TSL_MOSAIC_TILE ? TSL_MOSAIC_TILE / side * side : side;
}

static enum teselo_status begin(void *user, struct teselo_size size, struct teselo_error *error)
{
    struct builder *const builder = user;
    struct tsl_mosaic *const mosaic = builder->mosaic;

    mosaic->size = size;
    mosaic->period = (struct teselo_size){ period_of(size.width, builder->options.repeat_x),
                                           period_of(size.height, builder->options.repeat_y) };
    mosaic->columns = (int32_t)tsl_ceil_div(mosaic->period.width, TSL_MOSAIC_TILE);
    mosaic->rows = (int32_t)tsl_ceil_div(mosaic->period.height, TSL_MOSAIC_TILE);
    mosaic->tiles =
        calloc((size_t)mosaic->columns * (size_t)mosaic->rows, sizeof(const struct tsl_tile *));
    builder->strip = calloc((size_t)mosaic->period.width * TSL_MOSAIC_TILE, sizeof(uint32_t));
    if (!mosaic->tiles || !builder->strip)
        return tsl_fail_memory(error);
    return teselo_tileset_create(&mosaic->store, error);
}

static enum teselo_status take_row(void *user, const uint32_t *pixels, struct teselo_error *error)
{
    struct builder *const builder = user;
    const struct tsl_mosaic *const mosaic = builder->mosaic;
    const int32_t y = builder->rows_taken++, row = y / TSL_MOSAIC_TILE;
    uint32_t *const line = builder->strip + y % TSL_MOSAIC_TILE * mosaic->period.width;

    for (int32_t x = 0; x < mosaic->period.width; x += mosaic->size.width)
        memcpy(line + x, pixels, (size_t)mosaic->size.width * sizeof(*pixels));
    if (builder->rows_taken % TSL_MOSAIC_TILE && builder->rows_taken < mosaic->size.height)
        return TESELO_OK;

    const int64_t height = tsl_min(TSL_MOSAIC_TILE, mosaic->period.height - row * TSL_MOSAIC_TILE);

    return cut_strip(builder, row, (int32_t)height) ? TESELO_OK : tsl_fail_memory(error);
}

static enum teselo_status finish(struct builder *builder, enum teselo_status status)
{
    free(builder->strip);
    tsl_table_clear(&builder->known, nullptr);
    if (status)
        tsl_mosaic_clear(builder->mosaic);
    return status;
}

enum teselo_status tsl_mosaic_from_image(struct tsl_mosaic *mosaic,
                                         const struct teselo_image *image,
                                         struct tsl_mosaic_options options,
                                         struct teselo_error *error)
{
    const struct teselo_size size = teselo_image_size(image);
    struct builder builder = { .mosaic = mosaic, .options = options };

    *mosaic = (struct tsl_mosaic){};
    builder.options.key = tsl_key_for_image(options.key, image);

    enum teselo_status status = begin(&builder, size, error);

    for (ptrdiff_t y = 0; !status && y < size.height; y++)
        status = take_row(&builder, teselo_image_pixels(image) + y * size.width, error);
    return finish(&builder, status);
}

enum teselo_status tsl_mosaic_load(struct tsl_mosaic *mosaic, const struct teselo_reader *reader,
                                   const char *path, struct tsl_mosaic_options options,
                                   struct teselo_error *error)
{
    struct builder builder = { .mosaic = mosaic, .options = options };
    const struct tsl_image_sink sink = { begin, take_row, &builder };
    struct teselo_file file;

    *mosaic = (struct tsl_mosaic){};
    if (options.key == TESELO_KEY_DEFAULT)
        builder.options.key = TESELO_KEY_NONE;
    TSL_TRY(teselo_file_read(&file, reader, path, error));

    const enum teselo_status status = tsl_image_decode(&file, path, &sink, error);

    teselo_file_release(&file);
    return finish(&builder, status);
}

size_t tsl_mosaic_memory(const struct tsl_mosaic *mosaic)
{
    if (!mosaic->store)
        return 0;
    return mosaic->store->pixels.size + mosaic->store->records.size +
           (size_t)mosaic->columns * (size_t)mosaic->rows * sizeof(const struct tsl_tile *);
}

void tsl_mosaic_clear(struct tsl_mosaic *mosaic)
{
    teselo_tileset_destroy(mosaic->store);
    free(mosaic->tiles);
    *mosaic = (struct tsl_mosaic){};
}
