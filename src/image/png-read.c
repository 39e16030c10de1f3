/* PNG through libpng. Gamma and colour profiles are ignored, as Tiled ignores them. */
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "image/codec.h"

constexpr int SIGNATURE_SIZE = 8;
constexpr int CHUNK_OVERHEAD = 12;
constexpr int MAX_DEFLATE_RATIO = 1032;

struct decoder {
    png_structp png;
    png_infop info;
    const uint8_t *next, *end;
    bool out_of_memory;
    enum teselo_status status;
    struct teselo_error *error;
    uint32_t palette[256];
    uint8_t *samples; /* One row, or all of an interlaced image. */
    uint32_t *pixels;
};

static void on_error(png_structp png, const char *message)
{
    struct decoder *const decoder = png_get_error_ptr(png);

    decoder->status = decoder->out_of_memory ? tsl_fail_memory(decoder->error)
                                             : tsl_image_fail_damaged(decoder->error, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message)
{
    const struct decoder *const decoder = png_get_error_ptr(png);

    /* libpng would go on without the transparency. */
    if (decoder->out_of_memory || strstr(message, "tRNS: CRC"))
        on_error(png, message);
}

static void *allocate(png_structp png, png_alloc_size_t size)
{
    struct decoder *const decoder = png_get_mem_ptr(png);
    void *const memory = malloc(size);

    decoder->out_of_memory |= !memory;
    return memory;
}

static void read_bytes(png_structp png, png_bytep out, size_t size)
{
    struct decoder *const decoder = png_get_io_ptr(png);

    if (size > (size_t)(decoder->end - decoder->next))
        png_error(png, "a chunk runs past the end");
    memcpy(out, decoder->next, size);
    decoder->next += size;
}

/* Hops from chunk to chunk, so that a truncated file is refused before any of it is inflated. */
static bool is_complete(const struct teselo_file *file)
{
    const uint8_t *const data = file->data;

    for (uint64_t at = SIGNATURE_SIZE; at + CHUNK_OVERHEAD <= file->size;
         at += CHUNK_OVERHEAD + (uint64_t)png_get_uint_32(data + at))
        if (memcmp(data + at + 4, "IEND", 4) == 0)
            return true;
    return false;
}

static void read_palette(struct decoder *decoder)
{
    png_colorp colors = nullptr;
    png_bytep alphas = nullptr;
    int color_count = 0, alpha_count = 0;

    png_get_PLTE(decoder->png, decoder->info, &colors, &color_count);
    png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, nullptr);
    for (int i = 0; i < 256; i++) {
        const png_color color = i < color_count ? colors[i] : (png_color){};

        decoder->palette[i] = tsl_color_scale(tsl_image_rgb(color.red, color.green, color.blue),
                                              i < alpha_count ? alphas[i] : 255);
    }
}

/* Leaves one of three forms, for which the loops below are faster than libpng's own. */
static void choose_transforms(struct decoder *decoder)
{
    if (png_get_color_type(decoder->png, decoder->info) == PNG_COLOR_TYPE_PALETTE) {
        read_palette(decoder);
        png_set_packing(decoder->png);
        return;
    }
    png_set_expand(decoder->png);
    png_set_scale_16(decoder->png);
    png_set_gray_to_rgb(decoder->png);
}

static void convert_row(const struct decoder *decoder, const uint8_t *restrict in, size_t width)
{
    uint32_t *restrict const out = decoder->pixels;

    switch (png_get_channels(decoder->png, decoder->info)) {
    case 1:
        for (size_t x = 0; x < width; x++)
            out[x] = decoder->palette[in[x]];
        break;
    case 3:
        for (size_t x = 0; x < width; x++, in += 3)
            out[x] = tsl_image_rgb(in[0], in[1], in[2]);
        break;
    default:
        for (size_t x = 0; x < width; x++, in += 4) {
            const uint32_t rgba =
                (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
            const uint32_t argb = rgba >> 8 | rgba << 24;

            out[x] = argb >= TSL_OPAQUE ? argb : argb >> 24 ? tsl_color_premultiply(argb) : 0;
        }
    }
}

static enum teselo_status read_rows(struct decoder *decoder, size_t width, size_t height,
                                    const struct tsl_image_sink *sink)
{
    const int passes = png_set_interlace_handling(decoder->png);

    png_read_update_info(decoder->png, decoder->info);

    /* The last of Adam7's passes holds the odd rows whole, so only the even ones need be kept. */
    const size_t pitch = png_get_rowbytes(decoder->png, decoder->info);
    const size_t kept = passes > 1 ? (height + 1) / 2 : 0;

    decoder->samples = calloc(1 + kept, pitch);
    decoder->pixels = malloc(width * sizeof(*decoder->pixels));
    if (!decoder->samples || !decoder->pixels)
        return tsl_fail_memory(decoder->error);
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t y = 0; y < height; y++) {
            uint8_t *const row = decoder->samples + (kept && y % 2 == 0 ? 1 + y / 2 : 0) * pitch;

            png_read_row(decoder->png, row, nullptr);
            if (pass == passes) {
                convert_row(decoder, row, width);
                TSL_TRY(sink->row(sink->user, decoder->pixels, decoder->error));
            }
        }
    }
    png_read_end(decoder->png, nullptr);
    return TESELO_OK;
}

static enum teselo_status read_image(struct decoder *decoder, const struct tsl_image_sink *sink)
{
    png_set_read_fn(decoder->png, decoder, read_bytes);
    png_set_user_limits(decoder->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(decoder->png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
#ifdef PNG_IGNORE_ADLER32
    /* The chunks' own checksums cover the same data. */
    png_set_option(decoder->png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(decoder->png, decoder->info);

    const uint32_t width = png_get_image_width(decoder->png, decoder->info);
    const uint32_t height = png_get_image_height(decoder->png, decoder->info);
    const struct teselo_size size = { (int32_t)width, (int32_t)height };

    TSL_TRY(tsl_image_check_size(width, height, decoder->error));
    if ((uint64_t)png_get_rowbytes(decoder->png, decoder->info) * height / MAX_DEFLATE_RATIO >
        (uint64_t)(decoder->end - decoder->next))
        return tsl_image_fail_damaged(decoder->error, "too little data for its size");
    TSL_TRY(sink->begin(sink->user, size, decoder->error));
    choose_transforms(decoder);
    return read_rows(decoder, width, height, sink);
}

static enum teselo_status try_read(struct decoder *decoder, const struct tsl_image_sink *sink)
{
    if (setjmp(png_jmpbuf(decoder->png)))
        return decoder->status;
    return read_image(decoder, sink);
}

enum teselo_status tsl_png_decode(const struct teselo_file *file, const struct tsl_image_sink *sink,
                                  struct teselo_error *error)
{
    struct decoder decoder = {
        .next = file->data,
        .end = (const uint8_t *)file->data + file->size,
        .error = error,
    };

    if (file->size >= SIGNATURE_SIZE && png_sig_cmp(file->data, 0, SIGNATURE_SIZE) != 0)
        return tsl_image_fail_damaged(error, "its line ends were converted as if it were text");
    if (!is_complete(file))
        return tsl_image_fail_truncated(error);
    decoder.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning,
                                           &decoder, allocate, nullptr);
    decoder.info = png_create_info_struct(decoder.png);

    const enum teselo_status status =
        decoder.info ? try_read(&decoder, sink) : tsl_fail_memory(error);

    png_destroy_read_struct(&decoder.png, &decoder.info, nullptr);
    free(decoder.samples);
    free(decoder.pixels);
    return status;
}
