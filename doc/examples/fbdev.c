/* Draws a map into /dev/fbN, for a panel whose driver lacks KMS. */
#include <errno.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <teselo/teselo.h>
#include <unistd.h>

static enum teselo_status fail(const char *path, struct teselo_error *error)
{
    return teselo_error_set(error, TESELO_ERROR_IO, "%s: %s", path, strerror(errno));
}

/* The mapping lasts as long as the process. */
static enum teselo_status map_panel(struct teselo_surface *surface, int fd, const char *path,
                                    struct teselo_error *error)
{
    struct fb_fix_screeninfo memory;
    struct fb_var_screeninfo mode;

    if (ioctl(fd, FBIOGET_FSCREENINFO, &memory) || ioctl(fd, FBIOGET_VSCREENINFO, &mode))
        return fail(path, error);

    const bool rgb565 = mode.bits_per_pixel == 16 && mode.red.offset == 11;

    if (!rgb565 && !(mode.bits_per_pixel == 32 && mode.red.offset == 16))
        return teselo_error_set(error, TESELO_ERROR_UNSUPPORTED,
                                "%s: is neither xrgb8888 nor rgb565; try 'fbset -depth 16'", path);

    char *const pixels = mmap(nullptr, memory.smem_len, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

    if (pixels == MAP_FAILED)
        return fail(path, error);
    *surface = (struct teselo_surface){
        .pixels = pixels + (size_t)mode.yoffset * memory.line_length +
                  (size_t)mode.xoffset * mode.bits_per_pixel / 8,
        .pitch = memory.line_length,
        .width = (int32_t)mode.xres,
        .height = (int32_t)mode.yres,
        .format = rgb565 ? TESELO_FORMAT_RGB565 : TESELO_FORMAT_XRGB8888,
    };
    return TESELO_OK;
}

/* To animate, keep the renderer and draw again with an age of 1: only changes are written. */
static bool draw(const char *map, const struct teselo_surface *surface, struct teselo_error *error)
{
    const struct teselo_view_style style = { { surface->width, surface->height }, .zoom = 1 };
    struct teselo_renderer *renderer = nullptr;
    struct teselo_scene *scene = nullptr;
    struct teselo_view *view = nullptr;
    const bool failed = teselo_scene_load(&scene, map, nullptr, error) ||
                        teselo_view_create(&view, scene, error) ||
                        teselo_view_set_style(view, &style, error) ||
                        teselo_renderer_create(&renderer, view, error) ||
                        teselo_renderer_draw(renderer, surface, 0, nullptr, error);

    teselo_renderer_destroy(renderer);
    teselo_view_destroy(view);
    teselo_scene_destroy(scene);
    return !failed;
}

int main(int argc, char **argv)
{
    struct teselo_surface surface = {};
    struct teselo_error error;

    if (argc != 3) {
        fputs("usage: fbdev /dev/fbN MAP\n", stderr);
        return 2;
    }

    const int fd = open(argv[1], O_RDWR);

    if (fd < 0) {
        perror(argv[1]);
        return 1;
    }
    if (map_panel(&surface, fd, argv[1], &error) || !draw(argv[2], &surface, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    /* Drivers for SPI panels send what was written a moment later, or when asked to. */
    fsync(fd);
    close(fd);
    return 0;
}
