#include "formats/tiled/cells.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#ifdef HAVE_ZSTD
#include <zstd.h>
#endif

#include "base/geometry.h"

constexpr int BAND_CELLS = 1 << 16;
constexpr int ZLIB_OR_GZIP = MAX_WBITS + 32;
constexpr int NO_DIGIT = UINT8_MAX;

struct stream {
    struct tsl_reading *reading;
    const struct tsl_node *node;
    /* Fills `cells` and returns the number of bytes, which is less than size only at the end. */
    size_t (*read)(struct stream *stream, uint32_t *cells, size_t size);
    const char *text;
    struct teselo_file bytes;
    size_t used;
    bool ended;
    z_stream zlib;
#ifdef HAVE_ZSTD
    ZSTD_DStream *zstd;
#endif
};

static bool is_space(char c)
{
    return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
}

static void reject_text(struct tsl_reading *reading, const struct tsl_node *node, const char *at,
                        const char *expected)
{
    struct tsl_node place = *node;

    for (const char *c = node->text; c < at; c++)
        place.line += *c == '\n';
    tsl_reject(reading, &place, TESELO_ERROR_FORMAT, "\"%.*s\" is not %s",
               (int)tsl_clamp((int64_t)strcspn(at, ",\r\n"), 1, 20), at, expected);
}

/* Decodes four digits at a time, up to anything else. Returns the number of such groups. */
static size_t decode_groups(const uint8_t *values, const uint8_t *text, size_t length,
                            uint8_t *bytes)
{
    size_t groups = 0;

    for (; groups < length / 4; groups++, text += 4, bytes += 3) {
        const uint32_t a = values[text[0]], b = values[text[1]];
        const uint32_t c = values[text[2]], d = values[text[3]];
        const uint32_t bits = a << 18 | b << 12 | c << 6 | d;

        if ((a | b | c | d) == NO_DIGIT)
            break;
        bytes[0] = (uint8_t)(bits >> 16);
        bytes[1] = (uint8_t)(bits >> 8);
        bytes[2] = (uint8_t)bits;
    }
    return groups;
}

struct teselo_file tsl_base64_decode(struct tsl_reading *reading, const struct tsl_node *node)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *const text = (const uint8_t *)node->text;
    const size_t length = strlen(node->text);
    uint8_t *const bytes = malloc(length / 4 * 3 + 3);
    uint8_t values[UINT8_MAX + 1];
    size_t size = 0;
    uint32_t bits = 0, held = 0;

    tsl_allocated(reading, bytes);
    memset(values, NO_DIGIT, sizeof(values));
    for (uint8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = i;
    for (size_t at = 0; bytes && at < length;) {
        const size_t groups =
            held ? 0 : decode_groups(values, text + at, length - at, bytes + size);

        if (groups) {
            at += 4 * groups;
            size += 3 * groups;
        } else if (values[text[at]] != NO_DIGIT) {
            bits = bits << 6 | values[text[at++]];
            held += 6;
            if (held >= 8)
                bytes[size++] = (uint8_t)(bits >> (held -= 8));
        } else if (text[at] == '=' || is_space(node->text[at])) {
            at++;
        } else {
            reject_text(reading, node, node->text + at, "base64");
            break;
        }
    }
    return (struct teselo_file){ bytes, size, free, bytes };
}

static size_t read_csv(struct stream *stream, uint32_t *cells, size_t size)
{
    const char *at = stream->text;
    size_t count = 0;

    for (; count < size / sizeof(*cells); count++) {
        uint64_t number = 0;

        while (is_space(*at))
            at++;
        if (!*at)
            break;

        const char *const start = at;

        for (; *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++)
            number = number * 10 + (uint64_t)(*at - '0');
        while (is_space(*at))
            at++;
        if (at == start || number > UINT32_MAX || (*at && *at++ != ',')) {
            reject_text(stream->reading, stream->node, start, "a tile's number and a comma");
            break;
        }
        cells[count] = htole32((uint32_t)number);
    }
    stream->text = at;
    return count * sizeof(*cells);
}

static size_t read_plain(struct stream *stream, uint32_t *cells, size_t size)
{
    const size_t left = stream->bytes.size - stream->used, taken = size < left ? size : left;

    memcpy(cells, (const uint8_t *)stream->bytes.data + stream->used, taken);
    stream->used += taken;
    return taken;
}

static void reject_compressed(struct stream *stream, const char *cause)
{
    tsl_reject(stream->reading, stream->node, TESELO_ERROR_FORMAT,
               "the compressed cells are damaged: %s", cause ? cause : "they are cut short");
}

static size_t read_zlib(struct stream *stream, uint32_t *cells, size_t size)
{
    stream->zlib.next_out = (Bytef *)cells;
    stream->zlib.avail_out = (uInt)size;
    while (stream->zlib.avail_out && !stream->ended && !stream->reading->status) {
        const int result = inflate(&stream->zlib, Z_NO_FLUSH);

        stream->ended = result == Z_STREAM_END;
        if (tsl_allocated(stream->reading, result != Z_MEM_ERROR) && result && !stream->ended)
            reject_compressed(stream, stream->zlib.msg);
    }
    return size - stream->zlib.avail_out;
}

#ifdef HAVE_ZSTD
static size_t read_zstd(struct stream *stream, uint32_t *cells, size_t size)
{
    ZSTD_inBuffer in = { stream->bytes.data, stream->bytes.size, stream->used };
    ZSTD_outBuffer out = { .size = size };

    out.dst = cells;
    while (out.pos < size && !stream->ended && !stream->reading->status) {
        const size_t result = ZSTD_decompressStream(stream->zstd, &out, &in);

        stream->ended = !result;
        if (ZSTD_isError(result))
            reject_compressed(stream, ZSTD_getErrorName(result));
        else if (result && in.pos == in.size && out.pos < size)
            reject_compressed(stream, nullptr);
    }
    stream->used = in.pos;
    return out.pos;
}
#endif

static void open_stream(struct stream *stream, const struct tsl_node *data)
{
    enum {
        NONE,
        ZLIB,
        GZIP,
        ZSTD
    };
    struct tsl_reading *const reading = stream->reading;

    stream->read = read_csv;
    if (!tsl_node_choice(reading, data, "encoding", "csv base64"))
        return;
    stream->bytes = tsl_base64_decode(reading, stream->node);
    switch (tsl_node_choice(reading, data, "compression", "none zlib gzip zstd")) {
    case NONE:
        stream->read = read_plain;
        break;
    case ZLIB:
    case GZIP:
        stream->read = read_zlib;
        stream->zlib.next_in = stream->bytes.data;
        stream->zlib.avail_in = (uInt)stream->bytes.size;
        tsl_allocated(reading, inflateInit2(&stream->zlib, ZLIB_OR_GZIP) == Z_OK);
        break;
    default:
#ifdef HAVE_ZSTD
        stream->read = read_zstd;
        stream->zstd = ZSTD_createDStream();
        tsl_allocated(reading, stream->zstd);
#else
        tsl_reject(reading, data, TESELO_ERROR_UNSUPPORTED,
                   "this build of Teselo has no Zstandard; save the map with zlib compression");
#endif
    }
}

static void close_stream(struct stream *stream)
{
    if (stream->read == read_zlib)
        inflateEnd(&stream->zlib);
#ifdef HAVE_ZSTD
    ZSTD_freeDStream(stream->zstd);
#endif
    teselo_file_release(&stream->bytes);
}

void tsl_cells_decode(struct tsl_reading *reading, const struct tsl_node *data,
                      const struct tsl_node *node, struct teselo_rect part,
                      tsl_cells_visitor *visit, void *user)
{
    const int64_t band = tsl_min(tsl_ceil_div(BAND_CELLS, tsl_max(part.width, 1)), part.height);
    uint32_t *const cells = malloc((size_t)(band * part.width + 1) * sizeof(*cells));
    struct stream stream = { .reading = reading, .node = node, .text = node->text };

    tsl_allocated(reading, cells);
    open_stream(&stream, data);
    for (int64_t y = 0; cells && part.width && y < part.height && !reading->status; y += band) {
        const struct teselo_rect rows = { part.x, part.y + y, part.width,
                                          tsl_min(band, part.height - y) };
        const size_t wanted = (size_t)(rows.width * rows.height);
        const size_t count = stream.read(&stream, cells, wanted * sizeof(*cells)) / sizeof(*cells);

        if (count < wanted)
            tsl_reject(
                reading, node, TESELO_ERROR_FORMAT,
                "there are %" PRId64 " cells, but a size of %" PRId64 "x%" PRId64 " needs %" PRId64,
                y * part.width + (int64_t)count, part.width, part.height, part.width * part.height);
        for (size_t i = 0; i < count; i++)
            cells[i] = le32toh(cells[i]);
        if (!reading->status)
            visit(user, rows, cells);
    }
    if (cells && !reading->status && stream.read(&stream, cells, sizeof(*cells)))
        tsl_reject(reading, node, TESELO_ERROR_FORMAT,
                   "there are more cells than a size of %" PRId64 "x%" PRId64 " holds", part.width,
                   part.height);
    close_stream(&stream);
    free(cells);
}
