/* What KMS and plain memory have in common. Each embeds struct teselo_display first. */
#ifndef TSL_DISPLAY_BACKEND_H
#define TSL_DISPLAY_BACKEND_H

#include <teselo/display.h>

struct tsl_backend {
    /* Shows the buffer with this index. damage is never empty. */
    enum teselo_status (*present)(struct teselo_display *display, unsigned index,
                                  const struct teselo_damage *damage, struct teselo_error *error);
    /* These two are NULL where nothing happens between frames. */
    enum teselo_status (*dispatch)(struct teselo_display *display, struct teselo_error *error);
    void (*apply_state)(struct teselo_display *display);
    void (*destroy)(struct teselo_display *display);
};

struct teselo_display {
    const struct tsl_backend *backend;
    struct teselo_screen screen;
    int fd;
    struct teselo_surface surfaces[TESELO_MAX_BUFFERS];
    unsigned buffer_count; /* 0 without a screen */
    unsigned next;         /* the buffer to hand out */
    unsigned filled;       /* how many buffers hold a frame that can be built on */
    bool busy, suspended, blank;
};

enum teselo_status tsl_display_check(enum teselo_format format, struct teselo_mode mode,
                                     struct teselo_error *error);

#endif
