#include "cli/window.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/window-input.h"

constexpr int DEFAULT_WIDTH = 1280;
constexpr int DEFAULT_HEIGHT = 720;
constexpr int MAX_TITLE = 256;

struct window {
    SDL_Window *handle;
    struct teselo_display *display;
    struct teselo_surface picture; /* The last frame, for when the desktop wants it again. */
    int loop_fd;
    SDL_sem *dispatched;
    atomic_bool closing;
};

static enum teselo_status fail(struct teselo_error *error, enum teselo_status status)
{
    return teselo_error_set(error, status, "cannot open a window: %s", sdl.GetError());
}

/* While the window and the picture differ in size, a new frame is on its way. */
static void paint(const struct window *window, const struct teselo_damage *damage)
{
    const struct teselo_surface *const from = &window->picture;
    const Uint32 format =
        from->format == TESELO_FORMAT_RGB565 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGB888;
    SDL_Surface *const to = sdl.GetWindowSurface(window->handle);
    SDL_Rect rects[TESELO_MAX_DAMAGE];

    if (!to || to->w != from->width || to->h != from->height)
        return;
    for (size_t i = 0; i < damage->count; i++) {
        const struct teselo_rect rect = damage->rects[i];
        const size_t x = (size_t)rect.x, y = (size_t)rect.y;

        rects[i] = (SDL_Rect){ (int)x, (int)y, (int)rect.width, (int)rect.height };
        sdl.ConvertPixels(
            rects[i].w, rects[i].h, format,
            (char *)from->pixels + y * from->pitch + x * teselo_format_bytes(from->format),
            (int)from->pitch, to->format->format,
            (char *)to->pixels + y * (size_t)to->pitch + x * to->format->BytesPerPixel, to->pitch);
    }
    sdl.UpdateWindowSurfaceRects(window->handle, rects, (int)damage->count);
}

static void present(void *user, const struct teselo_surface *surface,
                    const struct teselo_damage *damage)
{
    struct window *const window = user;

    window->picture = *surface;
    paint(window, damage);
}

static enum teselo_status start_video(struct teselo_error *error)
{
    const char *const x11 = getenv("DISPLAY");

    /* Left to itself, SDL would go on to take the console, or to draw into nothing. */
    setenv("SDL_VIDEODRIVER", x11 && *x11 ? "x11" : "wayland", false);
    sdl.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl.SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    sdl.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (sdl.Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER))
        return fail(error, TESELO_ERROR_NOT_FOUND);
    /* X takes pixels as they are, which spares loading OpenGL. */
    if (strcmp(sdl.GetCurrentVideoDriver(), "x11") == 0)
        sdl.SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    /* Or a held key would bring up an input method. */
    sdl.StopTextInput();
    return TESELO_OK;
}

static enum teselo_status open_window(struct window *window, const char *title,
                                      struct teselo_memory_options memory,
                                      struct teselo_error *error)
{
    struct teselo_size *const size = &memory.mode.size;
    char escaped[MAX_TITLE];
    SDL_DisplayMode desktop;
    enum teselo_status status = start_video(error);

    if (status)
        return status;
    if (!size->width)
        *size = (struct teselo_size){ DEFAULT_WIDTH, DEFAULT_HEIGHT };
    if (memory.mode.refresh <= 0 && sdl.GetDesktopDisplayMode(0, &desktop) == 0)
        memory.mode.refresh = desktop.refresh_rate;
    status = teselo_display_create_memory(&window->display, &memory, error);
    if (status)
        return status;
    window->handle = sdl.CreateWindow(teselo_text_escape(escaped, sizeof(escaped), title),
                                      SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size->width,
                                      size->height, SDL_WINDOW_RESIZABLE);
    window->dispatched = sdl.CreateSemaphore(0);
    if (!window->handle || !window->dispatched || !sdl.GetWindowSurface(window->handle))
        return fail(error, TESELO_ERROR_IO);
    return TESELO_OK;
}

enum teselo_status window_create(struct window **window, const char *title, struct teselo_mode mode,
                                 enum teselo_format format, struct teselo_error *error)
{
    *window = nullptr;
    if (sdl_load(error))
        return TESELO_ERROR_NOT_FOUND;
    *window = calloc(1, sizeof(**window));
    if (!*window)
        return teselo_error_set(error, TESELO_ERROR_MEMORY, "out of memory");

    const struct teselo_memory_options memory = {
        .mode = mode, .format = format, .present = present, .user = *window
    };
    const enum teselo_status status = open_window(*window, title, memory, error);

    if (status) {
        window_destroy(*window);
        *window = nullptr;
    }
    return status;
}

void window_destroy(struct window *window)
{
    if (!window)
        return;
    sdl.DestroySemaphore(window->dispatched);
    if (window->handle)
        sdl.DestroyWindow(window->handle);
    sdl.Quit();
    teselo_display_destroy(window->display);
    free(window);
}

struct teselo_display *window_display(const struct window *window)
{
    return window->display;
}

/* SDL has no descriptor to poll, so a thread turns the loop's descriptor into SDL's events. */
static int relay(void *user)
{
    struct window *const window = user;
    struct pollfd watched = { .fd = window->loop_fd, .events = POLLIN };

    while (!window->closing) {
        poll(&watched, 1, -1);
        sdl.PushEvent(&(SDL_Event){ .type = SDL_USEREVENT });
        sdl.SemWait(window->dispatched);
    }
    return 0;
}

static enum teselo_status handle_change(struct window *window, struct teselo_loop *loop,
                                        const SDL_WindowEvent *event, struct teselo_error *error)
{
    const struct teselo_surface *const picture = &window->picture;

    if (event->event == SDL_WINDOWEVENT_EXPOSED && picture->pixels)
        paint(window, &(struct teselo_damage){ 1, { { 0, 0, picture->width, picture->height } } });
    if (event->event != SDL_WINDOWEVENT_SIZE_CHANGED)
        return TESELO_OK;
    window->picture = (struct teselo_surface){};
    teselo_loop_wake(loop);
    return teselo_display_resize(window->display,
                                 (struct teselo_size){ event->data1, event->data2 }, error);
}

static enum teselo_status handle_event(struct window *window, struct teselo_loop *loop,
                                       const SDL_Event *event, struct teselo_error *error)
{
    enum teselo_status status = TESELO_OK;

    if (event->type == SDL_USEREVENT) {
        status = teselo_loop_dispatch(loop, error);
        sdl.SemPost(window->dispatched);
    } else if (event->type == SDL_WINDOWEVENT) {
        status = handle_change(window, loop, &event->window, error);
    } else if (event->type == SDL_QUIT) {
        teselo_loop_quit(loop);
    } else {
        window_feed(loop, event);
    }
    return status;
}

enum teselo_status window_run(struct window *window, struct teselo_loop *loop,
                              struct teselo_error *error)
{
    enum teselo_status status = TESELO_OK;
    SDL_Event event;

    window->loop_fd = teselo_loop_fd(loop);

    SDL_Thread *const thread = sdl.CreateThread(relay, "relay", window);

    if (!thread)
        return fail(error, TESELO_ERROR_IO);
    while (!status && !teselo_loop_has_quit(loop))
        status = sdl.WaitEvent(&event) ? handle_event(window, loop, &event, error)
                                       : fail(error, TESELO_ERROR_IO);
    window->closing = true;
    teselo_loop_wake(loop);
    sdl.SemPost(window->dispatched);
    sdl.WaitThread(thread, nullptr);
    return status;
}
