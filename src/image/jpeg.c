/* JPEG through libjpeg-turbo. Exif's orientation and colour profiles are ignored. */
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

#include "base/color.h"
#include "image/codec.h"

constexpr int MAX_SCANS = 100; /* Each one goes over the whole image; encoders write about ten. */
/* A Huffman-coded block takes at least one bit. */
constexpr int MAX_PIXELS_PER_BYTE = DCTSIZE2 * 8;

struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    enum teselo_status status;
    struct teselo_error *error;
};

[[noreturn]] static void give_up(struct decoder *decoder, enum teselo_status status)
{
    decoder->status = status;
    longjmp(decoder->escape, 1);
}

static void on_error(j_common_ptr jpeg)
{
    struct decoder *const decoder = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];

    jpeg->err->format_message(jpeg, message);
    switch (jpeg->err->msg_code) {
    case JERR_OUT_OF_MEMORY:
        give_up(decoder, tsl_fail_memory(decoder->error));
    case JWRN_JPEG_EOF:
        give_up(decoder, tsl_image_fail_truncated(decoder->error));
    case JERR_BAD_PRECISION:
    case JERR_SOF_UNSUPPORTED:
    case JERR_IMAGE_TOO_BIG:
        give_up(decoder,
                TSL_FAIL(decoder->error, TESELO_ERROR_UNSUPPORTED, "%s; save it as PNG", message));
    default:
        give_up(decoder, tsl_image_fail_damaged(decoder->error, message));
    }
}

/* libjpeg only warns of damage, and paints grey. Oddities before the first scan do no harm. */
static void on_message(j_common_ptr jpeg, int level)
{
    const struct decoder *const decoder = jpeg->client_data;
    const int code = jpeg->err->msg_code;

    if (level < 0 && code != JWRN_NOT_SEQUENTIAL &&
        (decoder->jpeg.output_width || code == JWRN_JPEG_EOF))
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    struct decoder *const decoder = jpeg->client_data;

    if (decoder->jpeg.input_scan_number > MAX_SCANS)
        give_up(decoder, TSL_FAIL(decoder->error, TESELO_ERROR_LIMIT,
                                  "has more than the limit of %d scans", MAX_SCANS));
}

/* Inks are stored inverted, as Adobe's programs began to. */
static void convert_inks(uint32_t *pixels, size_t width)
{
    for (size_t x = 0; x < width; x++) {
        const uint8_t *const inks = (const uint8_t *)&pixels[x];

        pixels[x] = tsl_color_scale(tsl_image_rgb(inks[0], inks[1], inks[2]), inks[3]) | TSL_OPAQUE;
    }
}

static enum teselo_status read_header(j_decompress_ptr jpeg, struct teselo_error *error)
{
    jpeg_read_header(jpeg, TRUE);
    TSL_TRY(tsl_image_check_size(jpeg->image_width, jpeg->image_height, error));

    const size_t left = jpeg->src->bytes_in_buffer;

    if (!memmem(jpeg->src->next_input_byte, left, (uint8_t[]){ 0xff, JPEG_EOI }, 2))
        return tsl_image_fail_truncated(error);
    if (!jpeg->arith_code && jpeg->image_width * jpeg->image_height / MAX_PIXELS_PER_BYTE > left)
        return tsl_image_fail_damaged(error, "too little data for its size");
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space =
            __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? JCS_EXT_BGRA : JCS_EXT_ARGB;
    return TESELO_OK;
}

static enum teselo_status read_rows(j_decompress_ptr jpeg, const struct tsl_image_sink *sink,
                                    struct teselo_error *error)
{
    const struct teselo_size size = { (int32_t)jpeg->image_width, (int32_t)jpeg->image_height };
    uint32_t *const pixels = jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE,
                                                    jpeg->image_width * sizeof(*pixels));

    TSL_TRY(sink->begin(sink->user, size, error));
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        jpeg_read_scanlines(jpeg, &(JSAMPROW){ (JSAMPROW)pixels }, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            convert_inks(pixels, jpeg->output_width);
        TSL_TRY(sink->row(sink->user, pixels, error));
    }
    jpeg_finish_decompress(jpeg);
    return TESELO_OK;
}

static enum teselo_status try_read(struct decoder *decoder, const struct teselo_file *file,
                                   const struct tsl_image_sink *sink)
{
    if (setjmp(decoder->escape))
        return decoder->status;
    jpeg_create_decompress(&decoder->jpeg);
    decoder->jpeg.progress = &decoder->progress;
    jpeg_mem_src(&decoder->jpeg, file->data, file->size);
    TSL_TRY(read_header(&decoder->jpeg, decoder->error));
    return read_rows(&decoder->jpeg, sink, decoder->error);
}

enum teselo_status tsl_jpeg_decode(const struct teselo_file *file,
                                   const struct tsl_image_sink *sink, struct teselo_error *error)
{
    struct decoder decoder = { .progress.progress_monitor = on_progress, .error = error };

    decoder.jpeg.client_data = &decoder;
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;

    const enum teselo_status status = try_read(&decoder, file, sink);

    jpeg_destroy_decompress(&decoder.jpeg);
    return status;
}
