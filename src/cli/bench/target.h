/* The buffers that are drawn into: a ring in plain memory, or those of a screen. */
#ifndef TESELO_CLI_BENCH_TARGET_H
#define TESELO_CLI_BENCH_TARGET_H

#include <teselo/display.h>

#include "cli/options.h"

/* A zeroed one is closed. */
struct target {
    struct teselo_display *display; /* NULL for memory. */
    struct teselo_surface surface;  /* The buffer last presented; before that, only its shape. */
    uint8_t *memory;
    size_t count, stride, next; /* Buffers in memory, bytes between them, and whose turn it is. */
};

/* What one frame cost, in milliseconds. Only a screen has the last two. */
struct frame_cost {
    double draw;
    double present; /* The call that hands the buffer over. */
    double flip;    /* From then until it is shown. */
};

/* Exchanges width and height for a quarter turn. */
struct teselo_size turned(struct teselo_size size, enum teselo_rotation rotation);

/* Whether --device, --connector or --mode asks for a screen. */
bool target_is_screen(const struct options *options);

/* Opens what the options ask for. Close it after a failure too. */
enum teselo_status target_open(struct target *target, const struct options *options,
                               struct teselo_error *error);

void target_close(struct target *target);

enum teselo_status target_acquire(struct target *target, struct teselo_buffer *buffer,
                                  struct teselo_error *error);

/* Ends the acquired buffer's turn, and waits until a screen shows it. damage may be NULL. */
enum teselo_status target_present(struct target *target, const struct teselo_buffer *buffer,
                                  const struct teselo_damage *damage, struct frame_cost *cost,
                                  struct teselo_error *error);

/* The median time of the fastest way to fill a buffer: memset, plain or streaming stores. */
enum teselo_status target_limit(struct target *target, double *ms, struct teselo_error *error);

/* A hash of the colours, which leaves out padding and the unused byte. */
uint64_t surface_checksum(const struct teselo_surface *surface);

/* A pixel in the surface's own format, without the unused byte. */
uint32_t surface_pixel(const struct teselo_surface *surface, int32_t x, int32_t y);

#endif
