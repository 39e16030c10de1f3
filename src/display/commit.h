/* The kernel's two interfaces for putting a framebuffer on a screen. */
#ifndef TSL_DISPLAY_COMMIT_H
#define TSL_DISPLAY_COMMIT_H

#include "display/output.h"

struct tsl_commit {
    const struct tsl_card *card;
    const struct tsl_output *output;
    uint32_t framebuffer;
    struct teselo_damage damage;
    /* The plane's properties that each atomic flip needs. Setting the mode looks them up. */
    uint32_t framebuffer_property, damage_property;
};

/* All return 0 or an errno value. Setting the mode waits; a flip sends an event once it is done. */
int tsl_atomic_set_mode(struct tsl_commit *commit);
int tsl_atomic_flip(const struct tsl_commit *commit);
int tsl_legacy_set_mode(const struct tsl_commit *commit);
int tsl_legacy_flip(const struct tsl_commit *commit);

#endif
