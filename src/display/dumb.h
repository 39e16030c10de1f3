/* Dumb buffers: memory that the CPU writes and the card shows. A zeroed one is empty. */
#ifndef TSL_DISPLAY_DUMB_H
#define TSL_DISPLAY_DUMB_H

#include "display/card.h"

struct tsl_dumb {
    uint32_t handle, framebuffer;
    size_t bytes;
    struct teselo_surface surface;
};

/* Destroy it even after a failure. */
enum teselo_status tsl_dumb_create(struct tsl_dumb *dumb, const struct tsl_card *card,
                                   struct teselo_size size, enum teselo_format format,
                                   struct teselo_error *error);

void tsl_dumb_destroy(struct tsl_dumb *dumb, const struct tsl_card *card);

#endif
