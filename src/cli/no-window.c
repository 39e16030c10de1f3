/* What a build without SDL2 has in place of window.c. */
#include "cli/window.h"

enum teselo_status window_create(struct window **window, const char *, struct teselo_mode,
                                 enum teselo_format, struct teselo_error *error)
{
    *window = nullptr;
    return teselo_error_set(error, TESELO_ERROR_NOT_FOUND,
                            "cannot open a window: install SDL2 (libsdl2-dev) and build again");
}

void window_destroy(struct window *)
{
}

struct teselo_display *window_display(const struct window *)
{
    return nullptr;
}

enum teselo_status window_run(struct window *, struct teselo_loop *loop, struct teselo_error *error)
{
    return teselo_loop_run(loop, error);
}
