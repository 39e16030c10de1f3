/* Windows and OS/2 bitmaps: palettes, bit fields and run lengths. */
#include <stdlib.h>

#include "base/color.h"
#include "image/codec.h"

/* Offsets in the file. */
constexpr int AT_PIXEL_OFFSET = 10;
constexpr int AT_HEADER = 14;
constexpr int AT_WIDTH = 18;
constexpr int AT_CORE_HEIGHT = 20;
constexpr int AT_CORE_DEPTH = 24;
constexpr int AT_HEIGHT = 22;
constexpr int AT_DEPTH = 28;
constexpr int AT_COMPRESSION = 30;
constexpr int AT_COLOR_COUNT = 46;
constexpr int AT_MASKS = 54;

/* The versions of the header, which are told by their size. */
constexpr int CORE_HEADER = 12;
constexpr int SHORT_OS2_HEADER = 16;
constexpr int INFO_HEADER = 40;
constexpr int ALPHA_HEADER = 56;
constexpr int OS2_HEADER = 64;
constexpr int V5_HEADER = 124;

enum compression {
    PLAIN = 0,
    RLE8 = 1,
    RLE4 = 2,
    BIT_FIELDS = 3,
    ALPHA_BIT_FIELDS = 6,
};

enum escape {
    END_OF_ROW,
    END_OF_IMAGE,
    MOVE,
};

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA,
    CHANNELS,
};

struct channel {
    uint32_t mask;
    unsigned shift;
    uint8_t levels[256];
};

struct bitmap {
    const uint8_t *data;
    size_t size;
    uint32_t header_size, pixel_offset, depth, compression, color_count;
    size_t width, height, pitch;
    bool top_down;
    uint32_t palette[256];
    struct channel channels[CHANNELS];
};

/* Where a row of run lengths begins. */
struct cursor {
    size_t at, x, blank_rows;
};

static uint32_t read16(const uint8_t *in)
{
    return in[0] | (uint32_t)in[1] << 8;
}

static uint32_t read32(const uint8_t *in)
{
    return read16(in) | read16(in + 2) << 16;
}

static bool has_runs(const struct bitmap *bitmap)
{
    return bitmap->compression == RLE8 || bitmap->compression == RLE4;
}

static bool is_known_kind(uint32_t compression, uint32_t depth)
{
    switch (compression) {
    case PLAIN:
        return depth == 1 || depth == 2 || depth == 4 || (depth && depth <= 32 && depth % 8 == 0);
    case RLE8:
        return depth == 8;
    case RLE4:
        return depth == 4;
    case BIT_FIELDS:
    case ALPHA_BIT_FIELDS:
        return depth == 16 || depth == 32;
    default:
        return false;
    }
}

static enum teselo_status read_header(struct bitmap *bitmap, struct teselo_error *error)
{
    const uint8_t *const data = bitmap->data;

    if (bitmap->size < AT_HEADER + CORE_HEADER)
        return tsl_image_fail_truncated(error);

    const uint32_t size = bitmap->header_size = read32(data + AT_HEADER);
    const bool core = size == CORE_HEADER;

    bitmap->pixel_offset = read32(data + AT_PIXEL_OFFSET);
    if ((!core && size < SHORT_OS2_HEADER) || size > V5_HEADER ||
        bitmap->pixel_offset < AT_HEADER + size)
        return tsl_image_fail_damaged(error, "its BMP header has an impossible size");
    if (bitmap->pixel_offset > bitmap->size)
        return tsl_image_fail_truncated(error);

    const int64_t width = (int32_t)(core ? read16(data + AT_WIDTH) : read32(data + AT_WIDTH));
    const int64_t height =
        (int32_t)(core ? read16(data + AT_CORE_HEIGHT) : read32(data + AT_HEIGHT));

    bitmap->depth = read16(data + (core ? AT_CORE_DEPTH : AT_DEPTH));
    bitmap->compression = size >= INFO_HEADER ? read32(data + AT_COMPRESSION) : PLAIN;
    bitmap->color_count = size >= INFO_HEADER ? read32(data + AT_COLOR_COUNT) : 0;
    if (!is_known_kind(bitmap->compression, bitmap->depth))
        return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED,
                        "a BMP of %u bits with compression %u is not supported; save it as PNG",
                        bitmap->depth, bitmap->compression);
    TSL_TRY(tsl_image_check_size(width, llabs(height), error));
    bitmap->width = (size_t)width;
    bitmap->height = (size_t)llabs(height);
    bitmap->top_down = height < 0;
    bitmap->pitch = (bitmap->width * bitmap->depth + 31) / 32 * 4;

    /* Some programs leave out the last row's padding. */
    const uint64_t needed =
        (uint64_t)bitmap->pitch * (bitmap->height - 1) + (bitmap->width * bitmap->depth + 7) / 8;

    if (!has_runs(bitmap) && needed > bitmap->size - bitmap->pixel_offset)
        return tsl_image_fail_truncated(error);
    return TESELO_OK;
}

static enum teselo_status read_palette(struct bitmap *bitmap, struct teselo_error *error)
{
    const size_t start = AT_HEADER + bitmap->header_size;
    const size_t entry_size = bitmap->header_size == CORE_HEADER ? 3 : 4;
    size_t count = (bitmap->pixel_offset - start) / entry_size;

    if (bitmap->color_count && bitmap->color_count < count)
        count = bitmap->color_count;
    if (!count)
        return tsl_image_fail_damaged(error, "its palette is missing");
    for (size_t i = 0; i < 256; i++) {
        const uint8_t *const entry = i < count ? bitmap->data + start + i * entry_size : nullptr;

        bitmap->palette[i] = entry ? tsl_image_rgb(entry[2], entry[1], entry[0]) : TSL_OPAQUE;
    }
    return TESELO_OK;
}

/* Keeps the top eight bits of a wider mask. With no mask, the channel is always `absent`. */
static void set_channel(struct channel *channel, uint32_t mask, uint8_t absent)
{
    channel->mask = mask;
    channel->levels[0] = mask ? 0 : absent;
    while (mask && (mask % 2 == 0 || mask > 255)) {
        mask >>= 1;
        channel->shift++;
    }
    for (uint32_t level = 1; level <= mask; level++)
        channel->levels[level] = (uint8_t)((level * 255 + mask / 2) / mask);
}

/* The fourth byte of a plain pixel is padding by the book, but paint programs keep alpha there. */
static bool uses_fourth_byte(const struct bitmap *bitmap)
{
    const uint8_t *const pixels = bitmap->data + bitmap->pixel_offset;

    for (size_t i = 0; i < bitmap->width * bitmap->height; i++)
        if (pixels[4 * i + 3])
            return true;
    return false;
}

static enum teselo_status read_masks(struct bitmap *bitmap, struct teselo_error *error)
{
    uint32_t masks[CHANNELS] = { 0x7c00, 0x03e0, 0x001f };

    if (bitmap->compression != PLAIN) {
        const bool alpha =
            bitmap->compression == ALPHA_BIT_FIELDS || bitmap->header_size >= ALPHA_HEADER;
        const size_t count = alpha ? CHANNELS : ALPHA;

        if (AT_MASKS + 4 * count > bitmap->pixel_offset || bitmap->header_size == OS2_HEADER)
            return tsl_image_fail_damaged(error, "its colour masks are missing");
        for (size_t i = 0; i < count; i++)
            masks[i] = read32(bitmap->data + AT_MASKS + 4 * i);
    } else if (bitmap->depth == 32) {
        masks[RED] = 0xff0000;
        masks[GREEN] = 0x00ff00;
        masks[BLUE] = 0x0000ff;
        masks[ALPHA] = uses_fourth_byte(bitmap) ? TSL_OPAQUE : 0;
    }
    for (int i = 0; i < CHANNELS; i++)
        set_channel(&bitmap->channels[i], masks[i], i == ALPHA ? 255 : 0);
    return TESELO_OK;
}

static uint32_t level_of(const struct channel *channel, uint32_t pixel)
{
    return channel->levels[(pixel & channel->mask) >> channel->shift];
}

static uint32_t masked_color(const struct channel *channels, uint32_t pixel)
{
    const uint32_t alpha = level_of(&channels[ALPHA], pixel);
    const uint32_t color =
        tsl_image_rgb(level_of(&channels[RED], pixel), level_of(&channels[GREEN], pixel),
                      level_of(&channels[BLUE], pixel));

    return alpha == 255 ? color : tsl_color_scale(color, alpha);
}

static uint32_t indexed_color(const struct bitmap *bitmap, const uint8_t *in, size_t x)
{
    const size_t bit = x * bitmap->depth;

    return bitmap->palette[(uint8_t)(in[bit / 8] << bit % 8) >> (8 - bitmap->depth)];
}

static void decode_plain_row(const struct bitmap *bitmap, const uint8_t *in, uint32_t *restrict out)
{
    const size_t width = bitmap->width;

    switch (bitmap->depth) {
    case 32:
        for (size_t x = 0; x < width; x++)
            out[x] = masked_color(bitmap->channels, read32(in + 4 * x));
        break;
    case 24:
        for (size_t x = 0; x < width; x++, in += 3)
            out[x] = tsl_image_rgb(in[2], in[1], in[0]);
        break;
    case 16:
        for (size_t x = 0; x < width; x++)
            out[x] = masked_color(bitmap->channels, read16(in + 2 * x));
        break;
    case 8:
        for (size_t x = 0; x < width; x++)
            out[x] = bitmap->palette[in[x]];
        break;
    default:
        for (size_t x = 0; x < width; x++)
            out[x] = indexed_color(bitmap, in, x);
    }
}

/* The next `size` bytes, or NULL past the end. */
static const uint8_t *take(const struct bitmap *bitmap, struct cursor *cursor, size_t size)
{
    if (size > bitmap->size - cursor->at)
        return nullptr;
    cursor->at += size;
    return bitmap->data + cursor->at - size;
}

/* Runs may reach into the row's padding, and no further than its end counts. */
static void put_run(const struct bitmap *bitmap, struct cursor *cursor, const uint8_t *in,
                    size_t count, size_t index_mask, uint32_t *out)
{
    const size_t room = bitmap->width - cursor->x;

    count = count < room ? count : room;
    for (size_t i = 0; out && i < count; i++)
        out[cursor->x + i] = indexed_color(bitmap, in, i & index_mask);
    cursor->x += count;
}

/* Moves the cursor to the next row, painting this one unless out is NULL. False if data ends. */
static bool walk_runs(const struct bitmap *bitmap, struct cursor *cursor, uint32_t *out)
{
    const uint8_t *code, *more;

    if (cursor->blank_rows) {
        cursor->blank_rows--;
        return true;
    }
    while ((code = take(bitmap, cursor, 2))) {
        if (code[0]) {
            put_run(bitmap, cursor, code + 1, code[0], bitmap->compression == RLE4, out);
        } else if (code[1] == END_OF_ROW || code[1] == END_OF_IMAGE) {
            cursor->x = 0;
            cursor->blank_rows = code[1] == END_OF_IMAGE ? bitmap->height : 0;
            return true;
        } else if (code[1] == MOVE) {
            if (!(more = take(bitmap, cursor, 2)))
                return false;
            put_run(bitmap, cursor, nullptr, more[0], 0, nullptr);
            if (more[1]) {
                cursor->blank_rows = more[1] - 1u;
                return true;
            }
        } else {
            if (!(more = take(bitmap, cursor, (size_t)(code[1] * bitmap->depth + 15) / 16 * 2)))
                return false;
            put_run(bitmap, cursor, more, code[1], SIZE_MAX, out);
        }
    }

    const bool complete = cursor->x == bitmap->width;

    cursor->x = 0;
    return complete;
}

/* Rows are stored from the bottom up, so each one's start is found before any is decoded. */
static enum teselo_status find_rows(const struct bitmap *bitmap, struct cursor *rows,
                                    struct teselo_error *error)
{
    struct cursor cursor = { .at = bitmap->pixel_offset };

    for (size_t y = 0; y < bitmap->height; y++) {
        rows[y] = cursor;
        if (!walk_runs(bitmap, &cursor, nullptr))
            return tsl_image_fail_truncated(error);
    }
    return TESELO_OK;
}

static enum teselo_status emit_rows(const struct bitmap *bitmap, struct cursor *rows, uint32_t *out,
                                    const struct tsl_image_sink *sink, struct teselo_error *error)
{
    const struct teselo_size size = { (int32_t)bitmap->width, (int32_t)bitmap->height };

    if (rows)
        TSL_TRY(find_rows(bitmap, rows, error));
    TSL_TRY(sink->begin(sink->user, size, error));
    for (size_t y = 0; y < bitmap->height; y++) {
        const size_t row = bitmap->top_down ? y : bitmap->height - 1 - y;

        if (rows) {
            for (size_t x = 0; x < bitmap->width; x++)
                out[x] = bitmap->palette[0];
            walk_runs(bitmap, &rows[row], out);
        } else {
            decode_plain_row(bitmap, bitmap->data + bitmap->pixel_offset + row * bitmap->pitch,
                             out);
        }
        TSL_TRY(sink->row(sink->user, out, error));
    }
    return TESELO_OK;
}

enum teselo_status tsl_bmp_decode(const struct teselo_file *file, const struct tsl_image_sink *sink,
                                  struct teselo_error *error)
{
    struct bitmap bitmap = { .data = file->data, .size = file->size };

    TSL_TRY(read_header(&bitmap, error));
    TSL_TRY(bitmap.depth <= 8 ? read_palette(&bitmap, error) : read_masks(&bitmap, error));

    uint32_t *const out = malloc(bitmap.width * sizeof(*out));
    struct cursor *const rows = has_runs(&bitmap) ? malloc(bitmap.height * sizeof(*rows)) : nullptr;
    const enum teselo_status status = !out || (has_runs(&bitmap) && !rows)
                                          ? tsl_fail_memory(error)
                                          : emit_rows(&bitmap, rows, out, sink, error);

    free(rows);
    free(out);
    return status;
}
