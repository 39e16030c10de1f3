/* Finding the card that has a screen. */
#ifndef TSL_DISPLAY_PROBE_H
#define TSL_DISPLAY_PROBE_H

#include "display/output.h"

/* Opens and takes the first card that suits the options, apart from the one with the path `skip`.
 */
enum teselo_status tsl_probe(struct tsl_card *card, struct tsl_output *output,
                             const struct teselo_kms_options *options, const char *skip,
                             struct teselo_error *error);

#endif
