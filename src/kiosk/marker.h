/* The "you are here" marker. */
#ifndef TSL_KIOSK_MARKER_H
#define TSL_KIOSK_MARKER_H

#include "kiosk/edition.h"

/* Moves the content's own marker to the place that the settings name, or else draws a dot there. */
enum teselo_status tsl_marker_place(const struct tsl_edition *edition, struct teselo_view *view,
                                    struct teselo_error *error);

#endif
