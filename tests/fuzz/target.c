/*
 * Loads a set of files in which the input has replaced one, and draws a few frames.
 *
 * FUZZ_FILES is the set's folder, FUZZ_INPUT the name of the file that is replaced, and FUZZ_OPEN
 * that of the file to load. run.py has the table of targets.
 */
#include "fuzz/target.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <teselo/teselo.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof(*(array)))

constexpr int WIDTH = 48;
constexpr int HEIGHT = 40;

static bool drew_frame;

static const char *setting(const char *name)
{
    const char *const value = getenv(name);

    if (!value) {
        fprintf(stderr, "%s is not set; run this through tests/fuzz/run.py\n", name);
        abort();
    }
    return value;
}

/* Folders are dropped from the path, so that no input reaches a file outside the set. */
static enum teselo_status read_file(void *input, const char *path, struct teselo_file *file,
                                    struct teselo_error *error)
{
    const char *const slash = strrchr(path, '/');
    const char *const name = slash ? slash + 1 : path;
    char real[PATH_MAX];

    if (strcmp(name, setting("FUZZ_INPUT")) == 0) {
        *file = *(const struct teselo_file *)input;
        return TESELO_OK;
    }
    snprintf(real, sizeof(real), "%s/%s", setting("FUZZ_FILES"), name);
    return teselo_file_read(file, nullptr, real, error);
}

/* A refusal must come with one line that is safe to print. */
static bool succeeds(enum teselo_status status, const struct teselo_error *error)
{
    if (!status)
        return true;
    if (error->status != status || !error->message[0])
        abort();
    for (const char *letter = error->message; *letter; letter++)
        if ((unsigned char)*letter < ' ')
            abort();
    if (getenv("FUZZ_VERBOSE"))
        fprintf(stderr, "%s\n", error->message);
    return false;
}

static enum teselo_status draw_frames(struct teselo_view *view, struct teselo_renderer *renderer,
                                      struct teselo_error *error)
{
    static const double zooms[] = { 1, 1, 0.75 };
    static uint32_t pixels[WIDTH * HEIGHT];
    const struct teselo_surface surface = {
        .pixels = pixels, .pitch = WIDTH * sizeof(*pixels), .width = WIDTH, .height = HEIGHT
    };
    const struct teselo_point start = teselo_view_camera(view);
    enum teselo_status status = teselo_renderer_set_threads(renderer, 1, error);

    for (unsigned frame = 0; frame < COUNT(zooms) && !status; frame++) {
        const struct teselo_view_style style = { { WIDTH, HEIGHT }, .zoom = zooms[frame] };
        struct teselo_thing thing;

        teselo_view_set_camera(view, (struct teselo_point){ start.x + frame, start.y - frame });
        teselo_scene_set_time(teselo_view_scene(view), UINT64_C(150) * frame);
        if (teselo_view_set_style(view, &style, error) ||
            teselo_renderer_draw(renderer, &surface, frame > 0, nullptr, error) ||
            teselo_view_pick(view, (struct teselo_point){ 9, 9 }, &thing, error))
            status = error->status;
    }
    return status;
}

static bool show_scene(const struct teselo_load_options *options)
{
    struct teselo_renderer *renderer = nullptr;
    struct teselo_scene *scene = nullptr;
    struct teselo_view *view = nullptr;
    struct teselo_error error = {};
    const bool shown =
        succeeds(teselo_scene_load(&scene, setting("FUZZ_OPEN"), options, &error), &error) &&
        succeeds(teselo_view_create(&view, scene, &error), &error) &&
        succeeds(teselo_renderer_create(&renderer, view, &error), &error) &&
        succeeds(draw_frames(view, renderer, &error), &error);

    teselo_renderer_destroy(renderer);
    teselo_view_destroy(view);
    teselo_scene_destroy(scene);
    return shown;
}

static bool show_kiosk(const struct teselo_load_options *load, const struct teselo_file *input)
{
    /* Settings are read from the file system, not through the reader. */
    const int fd = memfd_create("settings", 0);
    char path[32];

    if (write(fd, input->data, input->size) < 0)
        abort();
    snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);

    /* The screen is in memory, and the input has no say in where a socket is made. */
    const struct teselo_setting settings[] = { { nullptr, path }, { "control.socket", "none" } };
    const struct teselo_memory_options screen = { .mode = { { 4 * WIDTH, 4 * HEIGHT }, 1000 } };
    struct teselo_kiosk_options options = {
        .path = setting("FUZZ_OPEN"),
        .load = *load,
        .settings = settings,
        .setting_count = COUNT(settings),
        .loop = { .no_console = true },
    };
    struct teselo_kiosk *kiosk = nullptr;
    struct teselo_error error = {};
    const bool shown =
        succeeds(teselo_display_create_memory(&options.loop.display, &screen, &error), &error) &&
        succeeds(teselo_kiosk_create(&kiosk, &options, &error), &error) &&
        succeeds(teselo_kiosk_show_card(kiosk, nullptr, nullptr, "sheet.bmp", &error), &error) &&
        succeeds(teselo_loop_dispatch(teselo_kiosk_loop(kiosk), &error), &error) &&
        teselo_kiosk_status(kiosk).frames > 0;

    teselo_kiosk_destroy(kiosk);
    teselo_display_destroy(options.loop.display);
    close(fd);
    return shown;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct teselo_file input = { .data = data, .size = size };
    /* Finding the system's fonts would take most of each run. */
    const struct teselo_load_options options = { .reader = { read_file, &input }, .no_text = true };

    drew_frame =
        strstr(setting("FUZZ_INPUT"), ".ini") ? show_kiosk(&options, &input) : show_scene(&options);
    return 0;
}

bool fuzz_drew_frame(void)
{
    return drew_frame;
}
