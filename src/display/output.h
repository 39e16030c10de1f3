/* The way from a buffer to a screen: plane, CRTC, connector and mode. */
#ifndef TSL_DISPLAY_OUTPUT_H
#define TSL_DISPLAY_OUTPUT_H

#include "display/card.h"

#define TSL_CONNECTOR_NAME_SIZE sizeof(((struct teselo_screen *)nullptr)->connector)

struct tsl_output {
    uint32_t connector, crtc, plane;
    drmModeModeInfo mode;
    drmModeModeInfo native; /* when this changes, another screen has been plugged in */
    enum teselo_rotation rotation;
    bool link_bad;
    char name[TSL_CONNECTOR_NAME_SIZE];
};

/*
 * Probes the card's connectors, which is slow, and chooses as the options say. `last`, unless NULL,
 * is kept as far as possible. TESELO_ERROR_NOT_FOUND means that the card has no screen to offer.
 */
enum teselo_status tsl_output_find(struct tsl_output *output, const struct tsl_card *card,
                                   const struct teselo_kms_options *options,
                                   const struct tsl_output *last, struct teselo_error *error);

void tsl_connector_name(char name[TSL_CONNECTOR_NAME_SIZE], const drmModeConnector *connector);

uint32_t tsl_format_fourcc(enum teselo_format format);

#endif
