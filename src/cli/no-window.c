/* What a build without SDL2 has in place of window.c. */
#include "cli/window.h"

enum teselo_status window_create(struct window **window, const char *title, struct teselo_mode mode,
                                 enum teselo_format format, struct teselo_error *error)
{
    (void)title, (void)mode, (void)format;
    *window = NULL;
    return teselo_error_set(error, TESELO_ERROR_NOT_FOUND,
                            "cannot open a window: install SDL2 (libsdl2-dev) and build again");
}

void window_destroy(struct window *window)
{
    (void)window;
}

struct teselo_display *window_display(const struct window *window)
{
    (void)window;
    return NULL;
}

enum teselo_status window_run(struct window *window, struct teselo_loop *loop,
                              struct teselo_error *error)
{
    (void)window;
    return teselo_loop_run(loop, error);
}
