/* PNG straight through zlib, since libpng has no way to tune the search for matches. */
#define ZLIB_CONST
#include <endian.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <teselo/image.h>
#include <zlib.h>

#include "base/color.h"
#include "base/surface.h"
#include "image/output-file.h"

constexpr int MAX_WIDTH = 1 << 24;
constexpr int CHUNK_HEAD = 8;
constexpr int CHUNK_DATA = 1 << 16;
constexpr int CHUNK_TAIL = 4;
constexpr int CHANNELS = 3;
constexpr int BLOCK = 4; /* Pixels that are filtered at once. */

/*
 * Greedy matching that indexes every byte of a match and looks at few candidates. With each row
 * taken from the one above, pictures of tiles come out about as small as with libpng's defaults,
 * in less than a third of the time.
 */
constexpr int GREEDY_LEVEL = 3;
constexpr int GOOD_MATCH = 4;
constexpr int LONGEST_MATCH = 258;
constexpr int CANDIDATES = 32;

struct teselo_png_writer {
    struct teselo_size size;
    int32_t rows_left;
    bool failed;
    uint32_t *above, *row; /* Padded to whole blocks. */
    uint8_t *filtered;
    z_stream zlib;
    struct tsl_output_file file;
    uint8_t chunk[CHUNK_HEAD + CHUNK_DATA + CHUNK_TAIL];
};

/* Frames and writes the data that lies in writer->chunk, and makes room for more. */
static enum teselo_status write_chunk(struct teselo_png_writer *writer, const char type[4],
                                      uint32_t size, struct teselo_error *error)
{
    uint8_t *const chunk = writer->chunk;

    png_save_uint_32(chunk, size);
    memcpy(chunk + 4, type, 4);
    png_save_uint_32(chunk + CHUNK_HEAD + size, (uint32_t)crc32(0, chunk + 4, 4 + size));
    writer->zlib.next_out = chunk + CHUNK_HEAD;
    writer->zlib.avail_out = CHUNK_DATA;
    return tsl_output_file_write(&writer->file, chunk, CHUNK_HEAD + size + CHUNK_TAIL, error);
}

static enum teselo_status write_header(struct teselo_png_writer *writer, struct teselo_error *error)
{
    static const uint8_t signature[] = { 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n' };
    uint8_t header[13] = { [8] = 8, [9] = PNG_COLOR_TYPE_RGB };

    png_save_int_32(header, writer->size.width);
    png_save_int_32(header + 4, writer->size.height);
    memcpy(writer->chunk + CHUNK_HEAD, header, sizeof(header));
    TSL_TRY(tsl_output_file_write(&writer->file, signature, sizeof(signature), error));
    return write_chunk(writer, "IHDR", sizeof(header), error);
}

static enum teselo_status start(struct teselo_png_writer *writer, const char *path,
                                struct teselo_error *error)
{
    const size_t padded = (size_t)writer->size.width + BLOCK;

    writer->above = calloc(padded, sizeof(*writer->above));
    writer->row = calloc(padded, sizeof(*writer->row));
    writer->filtered = malloc(1 + padded * CHANNELS);
    if (!writer->above || !writer->row || !writer->filtered ||
        deflateInit(&writer->zlib, GREEDY_LEVEL) != Z_OK)
        return tsl_fail_memory(error);
    deflateTune(&writer->zlib, GOOD_MATCH, LONGEST_MATCH, LONGEST_MATCH, CANDIDATES);
    TSL_TRY(tsl_output_file_open(&writer->file, path, error));
    return write_header(writer, error);
}

enum teselo_status teselo_png_writer_create(struct teselo_png_writer **writer, const char *path,
                                            struct teselo_size size, struct teselo_error *error)
{
    *writer = nullptr;
    if (size.width < 1 || size.height < 1 || size.width > MAX_WIDTH)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "%s: a picture needs at least one row, of 1 to %d pixels", path, MAX_WIDTH);

    struct teselo_png_writer *const made = calloc(1, sizeof(*made));

    if (!made)
        return tsl_fail_memory(error);
    made->size = size;
    made->rows_left = size.height;

    const enum teselo_status status = start(made, path, error);

    if (status)
        teselo_png_writer_destroy(made);
    else
        *writer = made;
    return status;
}

static void read_row(uint32_t *row, const struct teselo_surface *strip, int32_t y)
{
    const uint8_t *const in = tsl_surface_at(strip, 0, y);

    if (strip->format == TESELO_FORMAT_XRGB8888) {
        memcpy(row, in, (size_t)strip->width * sizeof(*row));
        return;
    }
    for (size_t x = 0; x < (size_t)strip->width; x++) {
        uint16_t pixel;

        memcpy(&pixel, in + x * sizeof(pixel), sizeof(pixel));
        row[x] = tsl_color_from_565(pixel);
    }
}

static void filter_row(uint8_t *restrict out, const uint32_t *row, const uint32_t *above,
                       size_t width)
{
    typedef uint32_t pixel_block [[gnu::vector_size(BLOCK * 4)]];
    typedef uint8_t byte_block [[gnu::vector_size(BLOCK * 4)]];

    *out++ = PNG_FILTER_VALUE_UP;
    for (size_t x = 0; x < width; x += BLOCK) {
        byte_block now, before;

        memcpy(&now, row + x, sizeof(now));
        memcpy(&before, above + x, sizeof(before));

        const pixel_block change = (pixel_block)(now - before);

#pragma GCC unroll 4
        for (int i = 0; i < BLOCK; i++, out += CHANNELS) {
            /* The fourth byte is overwritten by the next pixel. */
            const uint32_t rgb = htobe32(change[i] << 8);

            memcpy(out, &rgb, sizeof(rgb));
        }
    }
}

static enum teselo_status compress_row(struct teselo_png_writer *writer, struct teselo_error *error)
{
    z_stream *const zlib = &writer->zlib;
    const int flush = writer->rows_left ? Z_NO_FLUSH : Z_FINISH;

    zlib->next_in = writer->filtered;
    zlib->avail_in = 1 + (uInt)writer->size.width * CHANNELS;
    while (deflate(zlib, flush) != Z_STREAM_END) {
        if (zlib->avail_out)
            return TESELO_OK;
        TSL_TRY(write_chunk(writer, "IDAT", CHUNK_DATA, error));
    }
    TSL_TRY(write_chunk(writer, "IDAT", CHUNK_DATA - zlib->avail_out, error));
    return write_chunk(writer, "IEND", 0, error);
}

enum teselo_status teselo_png_writer_add(struct teselo_png_writer *writer,
                                         const struct teselo_surface *strip,
                                         struct teselo_error *error)
{
    enum teselo_status status = TESELO_OK;

    TSL_TRY(tsl_surface_check(strip, error));
    if (writer->failed || strip->width != writer->size.width || strip->height > writer->rows_left)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "%s: %s", writer->file.name,
                        writer->failed ? "writing has failed" : "a strip does not fit the picture");
    for (int32_t y = 0; y < strip->height && !status; y++) {
        uint32_t *const row = writer->row;

        read_row(row, strip, y);
        filter_row(writer->filtered, row, writer->above, (size_t)strip->width);
        writer->row = writer->above;
        writer->above = row;
        writer->rows_left--;
        status = compress_row(writer, error);
    }
    writer->failed = status != TESELO_OK;
    return status;
}

enum teselo_status teselo_png_writer_finish(struct teselo_png_writer *writer,
                                            struct teselo_error *error)
{
    if (writer->failed || writer->rows_left || !writer->file.stream)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "%s: can be finished only once, after every row has been written",
                        writer->file.name);

    const enum teselo_status status = tsl_output_file_commit(&writer->file, error);

    writer->failed = status != TESELO_OK;
    return status;
}

void teselo_png_writer_destroy(struct teselo_png_writer *writer)
{
    if (!writer)
        return;
    tsl_output_file_close(&writer->file);
    deflateEnd(&writer->zlib);
    free(writer->above);
    free(writer->row);
    free(writer->filtered);
    free(writer);
}

enum teselo_status teselo_surface_save_png(const struct teselo_surface *surface, const char *path,
                                           struct teselo_error *error)
{
    const struct teselo_size size = { surface->width, surface->height };
    struct teselo_png_writer *writer;

    TSL_TRY(teselo_png_writer_create(&writer, path, size, error));

    enum teselo_status status = teselo_png_writer_add(writer, surface, error);

    if (!status)
        status = teselo_png_writer_finish(writer, error);
    teselo_png_writer_destroy(writer);
    return status;
}
