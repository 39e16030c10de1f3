/* The card that a visitor reads: a title, text and a picture at one side of the screen. */
#ifndef TSL_KIOSK_PLACARD_H
#define TSL_KIOSK_PLACARD_H

#include <teselo/overlay.h>

#include "kiosk/edition.h"

constexpr int TSL_PLACARD_APPEAR_TIME = 140;

/* A zeroed one is closed. */
struct tsl_placard {
    struct tsl_arena arena;
    struct teselo_properties properties;
    struct teselo_overlay *overlay;
    struct tsl_area area; /* on the screen */
    struct tsl_area free; /* what it leaves of the screen */
    uint64_t opened;
    bool appearing;
};

/*
 * Shows these properties, which may be the card's own, in the scene's language and for the view's
 * size. After a failure the card is as it was.
 */
enum teselo_status tsl_placard_open(struct tsl_placard *card, struct tsl_edition *edition,
                                    struct teselo_view *view,
                                    const struct teselo_properties *properties, uint64_t now,
                                    struct teselo_error *error);

void tsl_placard_close(struct tsl_placard *card);

/* Lets it appear. */
void tsl_placard_advance(struct tsl_placard *card, uint64_t now);

/* Fixes an overlay to the top left of the screen; with no opacity it is hidden. */
void tsl_pin_overlay(const struct teselo_overlay *overlay, double opacity);

static inline struct teselo_object tsl_panel(struct tsl_area area, uint32_t fill, double radius)
{
    return (struct teselo_object){ .position = { area.x, area.y },
                                   .width = area.width,
                                   .height = area.height,
                                   .fill = fill,
                                   .corner_radius = radius };
}

#endif
