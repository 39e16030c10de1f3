#include "oracle/picture.h"

#include <fcntl.h>
#include <png.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/color.h"
#include "base/geometry.h"

constexpr int WINDOWS = 6;
constexpr int LARGEST_WINDOW = 301;

static struct picture allocate(int64_t width, int64_t height)
{
    uint32_t *const pixels = malloc((size_t)(width * height) * sizeof(*pixels));

    ck_assert_ptr_nonnull(pixels);
    return (struct picture){ pixels, (int32_t)width, (int32_t)height };
}

struct picture picture_load(const char *path)
{
    struct teselo_image *image;

    ASSERT_OK(teselo_image_load(&image, nullptr, path, &test_error));

    const struct teselo_size size = teselo_image_size(image);
    const struct picture picture = allocate(size.width, size.height);
    const uint32_t *const pixels = teselo_image_pixels(image);

    for (size_t i = 0; i < (size_t)size.width * (size_t)size.height; i++)
        picture.pixels[i] = tsl_color_over(pixels[i], PICTURE_BACKGROUND);
    teselo_image_destroy(image);
    return picture;
}

struct teselo_scene *scene_of(const char *path)
{
    const struct teselo_load_options options = { .no_text = true };
    struct teselo_scene *scene;

    ASSERT_OK(teselo_scene_load(&scene, path, &options, &test_error));
    return scene;
}

struct picture picture_of_window(struct teselo_scene *scene, struct teselo_rect window, bool flat)
{
    const struct picture picture = allocate(window.width, window.height);
    const struct teselo_rect bounds = teselo_world_bounds(teselo_scene_world(scene, 0));
    const struct teselo_view_style style = {
        .size = { picture.width, picture.height },
        .zoom = 1,
        .background = PICTURE_BACKGROUND,
        .flat = flat,
    };
    const struct teselo_surface surface = {
        .pixels = picture.pixels,
        .pitch = (size_t)picture.width * sizeof(uint32_t),
        .width = picture.width,
        .height = picture.height,
    };
    struct teselo_view *view;
    struct teselo_renderer *renderer;

    ASSERT_OK(teselo_view_create(&view, scene, &test_error));
    ASSERT_OK(teselo_view_set_style(view, &style, &test_error));
    teselo_view_set_camera(view, (struct teselo_point){ bounds.x + window.x, bounds.y + window.y });
    ASSERT_OK(teselo_renderer_create(&renderer, view, &test_error));
    ASSERT_OK(teselo_renderer_draw(renderer, &surface, 0, nullptr, &test_error));
    teselo_renderer_destroy(renderer);
    teselo_view_destroy(view);
    return picture;
}

struct picture picture_of_scene(struct teselo_scene *scene)
{
    const struct teselo_rect bounds = teselo_world_bounds(teselo_scene_world(scene, 0));

    return picture_of_window(scene, (struct teselo_rect){ 0, 0, bounds.width, bounds.height },
                             true);
}

struct picture picture_of_file(const char *path)
{
    struct teselo_scene *const scene = scene_of(path);
    const struct picture picture = picture_of_scene(scene);

    teselo_scene_destroy(scene);
    return picture;
}

struct picture picture_from_program(const char *path, const struct teselo_rect *window)
{
    const char *const output = scratch_path("rendered.png");
    char background[sizeof("#RRGGBB")], at[64] = "", size[64] = "";

    snprintf(background, sizeof(background), "#%06x", PICTURE_BACKGROUND & ~TSL_OPAQUE);
    if (window) {
        snprintf(at, sizeof(at), "--at=%d,%d", (int)window->x, (int)window->y);
        snprintf(size, sizeof(size), "--size=%dx%d", (int)window->width, (int)window->height);
    }

    const char *const words[] = { program_path(), "render",   path,
                                  "--no-text",    "-o",       output,
                                  "--background", background, window ? at : nullptr,
                                  size,           nullptr };

    ck_assert_int_eq(run_program(words), 0);
    return picture_load(output);
}

static uint32_t pixel_at(struct picture picture, int64_t x, int64_t y)
{
    return picture.pixels[y * picture.width + x] & ~TSL_OPAQUE;
}

static bool is_close(uint32_t a, uint32_t b, int channel)
{
    for (; a != b; a >>= 8, b >>= 8)
        if (abs((int)(a & 0xff) - (int)(b & 0xff)) > channel)
            return false;
    return true;
}

static bool is_near(struct picture expected, int64_t x, int64_t y, uint32_t color, int channel)
{
    const struct tsl_box round = tsl_box_intersect(
        tsl_box_at(x - 1, y - 1, 3, 3), tsl_box_at(0, 0, expected.width, expected.height));

    for (y = round.y0; y < round.y1; y++)
        for (x = round.x0; x < round.x1; x++)
            if (is_close(color, pixel_at(expected, x, y), channel))
                return true;
    return false;
}

void assert_similar(struct picture got, struct picture expected, struct tolerance tolerance,
                    const char *name)
{
    int32_t last_x = 0, last_y = 0;
    size_t wrong = 0;

    ck_assert_msg(got.width == expected.width && got.height == expected.height,
                  "%s: %dx%d, expected %dx%d", name, got.width, got.height, expected.width,
                  expected.height);
    for (int32_t y = 0; y < got.height; y++) {
        for (int32_t x = 0; x < got.width; x++) {
            const uint32_t color = pixel_at(got, x, y);

            if (is_close(color, pixel_at(expected, x, y), tolerance.channel) ||
                (tolerance.neighbours && is_near(expected, x, y, color, tolerance.channel)))
                continue;
            wrong++;
            last_x = x;
            last_y = y;
        }
    }
    ck_assert_msg((double)wrong <= tolerance.outliers * got.width * got.height,
                  "%s: %zu of %dx%d pixels differ; %d,%d is %06x, expected %06x", name, wrong,
                  got.width, got.height, last_x, last_y, pixel_at(got, last_x, last_y),
                  pixel_at(expected, last_x, last_y));
}

void assert_crop(struct picture part, struct teselo_rect window, struct picture whole,
                 const char *name)
{
    const struct tsl_box both =
        tsl_box_intersect(tsl_box_from_rect(window), tsl_box_at(0, 0, whole.width, whole.height));

    ck_assert(part.width == window.width && part.height == window.height);
    for (int64_t y = both.y0; y < both.y1; y++)
        for (int64_t x = both.x0; x < both.x1; x++)
            if (pixel_at(part, x - window.x, y - window.y) != pixel_at(whole, x, y))
                ck_abort_msg("%s: the window at %d,%d differs at %d,%d", name, (int)window.x,
                             (int)window.y, (int)x, (int)y);
}

void assert_windows_agree(struct teselo_scene *scene, struct picture whole, uint64_t seed,
                          const char *name)
{
    for (int i = 0; i < WINDOWS; i++) {
        struct teselo_rect window = { .width = random_between(&seed, 24, LARGEST_WINDOW) };

        window.height = random_between(&seed, 24, LARGEST_WINDOW);
        window.x = i ? random_between(&seed, -20, whole.width - 1) : -13;
        window.y = i ? random_between(&seed, -20, whole.height - 1) : -7;

        const struct picture part = picture_of_window(scene, window, true);

        assert_crop(part, window, whole, name);
        free(part.pixels);
    }
}

void write_png(const char *path, const uint32_t *colors, int32_t width, int32_t height)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)width,
        .height = (png_uint_32)height,
        .format = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
    };

    ck_assert(png_image_write_to_file(&image, path, 0, colors, 0, nullptr));
}

int run_program(const char *const *arguments)
{
    char *const *words;
    posix_spawn_file_actions_t quiet;
    pid_t child;
    int status = 0;

    /* posix_spawnp() leaves them alone, whatever its type says. */
    memcpy(&words, &arguments, sizeof(words));
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    setenv("QT_LOGGING_RULES", "default.warning=false", 1);
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

    const bool ran = !posix_spawnp(&child, arguments[0], &quiet, nullptr, words, environ) &&
                     waitpid(child, &status, 0) == child;

    posix_spawn_file_actions_destroy(&quiet);
    return ran && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const char *program_path(void)
{
    const char *const path = getenv("TESELO");

    ck_assert_msg(path != nullptr, "TESELO must name the program");
    return path;
}
