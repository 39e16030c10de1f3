/* A window on the desktop that stands in for the screen and the console. */
#ifndef TESELO_CLI_WINDOW_H
#define TESELO_CLI_WINDOW_H

#include <teselo/loop.h>

struct window;

/* The mode may be zero. TESELO_ERROR_NOT_FOUND means that no desktop can be reached. */
enum teselo_status window_create(struct window **window, const char *title, struct teselo_mode mode,
                                 enum teselo_format format, struct teselo_error *error);

void window_destroy(struct window *window);

/* For a loop with the option no_console. */
struct teselo_display *window_display(const struct window *window);

/* As teselo_loop_run(), with the window's input. */
enum teselo_status window_run(struct window *window, struct teselo_loop *loop,
                              struct teselo_error *error);

#endif
