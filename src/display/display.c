#include <errno.h>
#include <poll.h>
#include <string.h>

#include "base/error.h"
#include "display/backend.h"

constexpr int MAX_SIDE = 32768;
constexpr int MAX_REFRESH = 100000;

enum teselo_status tsl_display_check(enum teselo_format format, struct teselo_mode mode,
                                     struct teselo_error *error)
{
    if ((unsigned)format > TESELO_FORMAT_RGB565)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "unknown pixel format %d", (int)format);
    if ((uint32_t)mode.size.width > MAX_SIDE || (uint32_t)mode.size.height > MAX_SIDE ||
        !(mode.refresh >= 0 && mode.refresh <= MAX_REFRESH))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a mode has sides of up to %d pixels and up to %d frames a second",
                        MAX_SIDE, MAX_REFRESH);
    return TESELO_OK;
}

void teselo_display_destroy(struct teselo_display *display)
{
    if (display)
        display->backend->destroy(display);
}

const struct teselo_screen *teselo_display_screen(const struct teselo_display *display)
{
    return &display->screen;
}

static bool ready(const struct teselo_display *display)
{
    return display->buffer_count && !display->busy && !display->suspended && !display->blank;
}

bool teselo_display_acquire(struct teselo_display *display, struct teselo_buffer *buffer)
{
    if (!ready(display))
        return false;
    buffer->surface = display->surfaces[display->next];
    buffer->age = display->filled == display->buffer_count ? display->buffer_count : 0;
    return true;
}

enum teselo_status teselo_display_present(struct teselo_display *display,
                                          const struct teselo_damage *damage,
                                          struct teselo_error *error)
{
    if (!ready(display))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "no buffer has been acquired");

    const struct teselo_size size = display->screen.mode.size;
    const struct teselo_damage whole = { 1, { { 0, 0, size.width, size.height } } };
    const unsigned index = display->next;

    if (!damage || !damage->count || !display->filled)
        damage = &whole;
    display->next = (index + 1) % display->buffer_count;
    if (display->filled < display->buffer_count)
        display->filled++;
    return display->backend->present(display, index, damage, error);
}

int teselo_display_fd(const struct teselo_display *display)
{
    return display->fd;
}

enum teselo_status teselo_display_dispatch(struct teselo_display *display,
                                           struct teselo_error *error)
{
    return display->backend->dispatch ? display->backend->dispatch(display, error) : TESELO_OK;
}

bool teselo_display_busy(const struct teselo_display *display)
{
    return display->busy;
}

enum teselo_status teselo_display_wait(struct teselo_display *display, struct teselo_error *error)
{
    while (display->busy) {
        struct pollfd watched = { .fd = display->fd, .events = POLLIN };

        if (poll(&watched, 1, -1) < 0 && errno != EINTR)
            return TSL_FAIL(error, TESELO_ERROR_IO, "cannot wait for the screen: %s",
                            strerror(errno));
        TSL_TRY(teselo_display_dispatch(display, error));
    }
    return TESELO_OK;
}

static void set_state(struct teselo_display *display, bool *state, bool value)
{
    if (*state == value)
        return;
    *state = value;
    /* The screen has lost the picture, so even a still scene must be drawn and presented again. */
    display->filled = 0;
    if (display->backend->apply_state)
        display->backend->apply_state(display);
}

void teselo_display_set_suspended(struct teselo_display *display, bool suspended)
{
    set_state(display, &display->suspended, suspended);
}

void teselo_display_set_blank(struct teselo_display *display, bool blank)
{
    set_state(display, &display->blank, blank);
}
