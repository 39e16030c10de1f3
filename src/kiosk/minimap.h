/* The minimap: a second view of the whole floor, laid over the first. */
#ifndef TSL_KIOSK_MINIMAP_H
#define TSL_KIOSK_MINIMAP_H

#include <teselo/overlay.h>
#include <teselo/render.h>

#include "kiosk/hotspot.h"
#include "kiosk/settings.h"

/* A zeroed one is not shown. */
struct tsl_minimap {
    struct teselo_view *view;
    struct teselo_renderer *renderer;
    struct teselo_surface surface;
    unsigned age;
    struct teselo_overlay *picture, *frame;
    struct teselo_layer *image;
    struct tsl_area area;   /* on the screen; empty while it is hidden */
    struct tsl_area framed; /* what the frame is round */
};

/* Shows, updates or hides it, after the main view has moved. `free` is what a card leaves. */
enum teselo_status tsl_minimap_update(struct tsl_minimap *minimap, struct teselo_view *main_view,
                                      const struct tsl_settings *settings, struct tsl_area free,
                                      struct teselo_error *error);

void tsl_minimap_close(struct tsl_minimap *minimap);

/* The world's pixel that it shows at a point of the screen. */
struct teselo_vector tsl_minimap_to_world(const struct tsl_minimap *minimap,
                                          struct teselo_vector point);

#endif
