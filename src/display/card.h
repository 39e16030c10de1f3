/* Graphics cards: finding and opening them, and the properties of their objects. */
#ifndef TSL_DISPLAY_CARD_H
#define TSL_DISPLAY_CARD_H

#include <glob.h>
#include <teselo/display.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

struct tsl_card {
    int fd; /* -1 if closed */
    bool atomic;
    char path[sizeof(((struct teselo_screen *)nullptr)->device)];
};

/* Finds at least one card or fails. After success, call globfree(). */
enum teselo_status tsl_card_find_all(glob_t *paths, struct teselo_error *error);

enum teselo_status tsl_card_open(struct tsl_card *card, const char *path, bool legacy,
                                 struct teselo_error *error);

void tsl_card_close(struct tsl_card *card);

/* Becomes the one program that may drive the card. */
enum teselo_status tsl_card_take(const struct tsl_card *card, struct teselo_error *error);

/* Reports "PATH: cannot ACTION: errno". */
enum teselo_status tsl_card_fail(const struct tsl_card *card, const char *action, int number,
                                 struct teselo_error *error);

struct tsl_property {
    uint32_t id; /* 0 if the object lacks it */
    uint64_t value;
    char label[DRM_PROP_NAME_LEN]; /* of an enumeration's value */
};

struct tsl_property tsl_card_property(const struct tsl_card *card, uint32_t object,
                                      const char *name);

/* Says that there is no screen at all, and whether a panel without KMS is there instead. */
enum teselo_status tsl_fail_no_screen(bool has_cards, struct teselo_error *error);

#endif
