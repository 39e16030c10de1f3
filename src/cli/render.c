/* teselo render: a view, or the whole map, to a PNG file. */
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <sys/stat.h>
#include <teselo/image.h>
#include <teselo/render.h>

#include "cli/commands.h"
#include "cli/content.h"
#include "cli/output.h"

constexpr int64_t MAX_PICTURE_PIXELS = INT64_C(1) << 32;

/* So that the encoder finds a strip still in the CPU's cache. */
constexpr int STRIP_PIXELS = 1 << 18;
constexpr int MIN_STRIP_ROWS = 32; /* Fewer would look up the same tiles too often. */

struct job {
    struct content content;
    struct teselo_renderer *renderer;
    struct teselo_png_writer *writer;
    struct teselo_surface strip;
};

static volatile sig_atomic_t stop_signal;

static void note_signal(int number)
{
    stop_signal = number;
}

/* Puts off the end until the unfinished file is removed. A pipe has none, and may block. */
static void defer_signals(const char *output)
{
    static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
    struct sigaction old;
    struct stat info;

    if (stat(output, &info) == 0 && !S_ISREG(info.st_mode))
        return;
    for (size_t i = 0; i < sizeof(numbers) / sizeof(*numbers); i++)
        if (sigaction(numbers[i], nullptr, &old) == 0 && old.sa_handler != SIG_IGN)
            signal(numbers[i], note_signal);
    signal(SIGXFSZ, SIG_IGN);
}

static enum teselo_status size_view(struct teselo_view *view, const struct options *options,
                                    struct teselo_error *error)
{
    const struct teselo_rect bounds = teselo_world_bounds(teselo_view_world(view));
    struct teselo_view_style style = teselo_view_style(view);
    const bool whole = !options->size.width;
    const double width = whole ? ceil((double)bounds.width * style.zoom) : style.size.width;
    const double height = whole ? ceil((double)bounds.height * style.zoom) : style.size.height;

    if (width < 1 || height < 1)
        return teselo_error_set(error, TESELO_ERROR_FORMAT,
                                "%s: covers no pixels; give the picture a size with --size",
                                content_name(options));
    if (width > TESELO_MAX_VIEW_SIDE || height > TESELO_MAX_VIEW_SIDE ||
        width * height > (double)MAX_PICTURE_PIXELS)
        return teselo_error_set(error, TESELO_ERROR_LIMIT,
                                "%s: a picture of %.0fx%.0f is past the limit of %d pixels a side "
                                "and %" PRId64 " in all; choose a part with --at and --size",
                                content_name(options), width, height, TESELO_MAX_VIEW_SIDE,
                                MAX_PICTURE_PIXELS);
    style.size = (struct teselo_size){ (int32_t)width, (int32_t)height };
    style.flat = whole;
    return teselo_view_set_style(view, &style, error);
}

static enum teselo_status allocate_strip(struct teselo_surface *strip, int32_t width,
                                         struct teselo_error *error)
{
    const int32_t rows = STRIP_PIXELS / width;

    *strip = (struct teselo_surface){
        .pitch = (size_t)width * teselo_format_bytes(TESELO_FORMAT_XRGB8888),
        .width = width,
        .height = rows > MIN_STRIP_ROWS ? rows : MIN_STRIP_ROWS,
        .format = TESELO_FORMAT_XRGB8888,
        .cached = true,
    };
    strip->pixels = malloc(strip->pitch * (size_t)strip->height);
    return strip->pixels ? TESELO_OK
                         : teselo_error_set(error, TESELO_ERROR_MEMORY, "out of memory");
}

static enum teselo_status write_strip(struct job *job, int32_t top, struct teselo_error *error)
{
    const enum teselo_status status = teselo_renderer_draw_part(
        job->renderer, &job->strip, (struct teselo_point){ 0, top }, error);

    return status ? status : teselo_png_writer_add(job->writer, &job->strip, error);
}

static enum teselo_status write_picture(struct job *job, const char *path,
                                        struct teselo_error *error)
{
    const struct teselo_size size = teselo_view_surface_size(job->content.view);
    struct progress progress = progress_start();
    enum teselo_status status = allocate_strip(&job->strip, size.width, error);

    defer_signals(path);
    if (!status)
        status = teselo_png_writer_create(&job->writer, path, size, error);
    for (int32_t top = 0; top < size.height && !status && !stop_signal; top += job->strip.height) {
        if (job->strip.height > size.height - top)
            job->strip.height = size.height - top;
        progress_show(&progress, "Rendering", (uint64_t)top, (uint64_t)size.height);
        status = write_strip(job, top, error);
    }
    progress_clear(&progress);
    return status || stop_signal ? status : teselo_png_writer_finish(job->writer, error);
}

int run_render(const struct options *options)
{
    struct job job = {};
    struct teselo_error error;
    enum teselo_status status = content_open(&job.content, options, &error);

    if (!status)
        status = size_view(job.content.view, options, &error);
    if (!status && options->size.width)
        status = content_begin(&job.content, options, &error);
    if (!status)
        status = teselo_renderer_create(&job.renderer, job.content.view, &error);
    if (!status)
        status = write_picture(&job, options->output, &error);
    free(job.strip.pixels);
    teselo_png_writer_destroy(job.writer);
    teselo_renderer_destroy(job.renderer);
    content_close(&job.content);
    if (stop_signal) {
        signal(stop_signal, SIG_DFL);
        raise(stop_signal);
        return EXIT_FAILURE; /* Process 1 outlives its own signal. */
    }
    return status ? report_failure(&error) : EXIT_SUCCESS;
}
