/* Settings and content as they were at one load, which a reload replaces together. */
#ifndef TSL_KIOSK_EDITION_H
#define TSL_KIOSK_EDITION_H

#include "kiosk/directory.h"
#include "kiosk/folders.h"
#include "kiosk/settings.h"

enum tsl_occasion {
    TSL_AT_START,  /* what is wrong beyond the settings and the first file is only logged */
    TSL_AT_RELOAD, /* anything wrong fails it */
};

struct tsl_edition {
    const struct teselo_kiosk_options *options;
    struct tsl_folders folders;
    struct teselo_reader files;  /* for settings */
    struct teselo_reader reader; /* for content */
    struct tsl_settings settings;
    struct teselo_scene *scene;
    struct tsl_directory directory;
    struct tsl_table pictures; /* the files that cards show, by path */
    size_t bytes;              /* of the maps and pictures met so far */
};

/* options must last. */
void tsl_edition_init(struct tsl_edition *edition, const struct teselo_kiosk_options *options);
void tsl_edition_clear(struct tsl_edition *edition);

/* error must not be NULL. */
enum teselo_status tsl_edition_load(struct tsl_edition *edition, enum tsl_occasion occasion,
                                    struct teselo_error *error);

/* Fails if the action names something that the edition lacks. */
enum teselo_status tsl_edition_check_action(const struct tsl_edition *edition,
                                            const struct teselo_action *action,
                                            struct teselo_error *error);

/* The place with this name; NULL if the name is, or if it does not name exactly one. */
const struct tsl_entry *tsl_edition_place(const struct tsl_edition *edition, const char *name);

/* Decodes a card's picture, from memory if the budget had room for its file. */
enum teselo_status tsl_edition_picture(struct tsl_edition *edition, const char *path,
                                       struct teselo_image **image, struct teselo_error *error);

#endif
