/* An edition as a visitor sees it: floor, camera, layers, language and card. */
#ifndef TSL_KIOSK_VISIT_H
#define TSL_KIOSK_VISIT_H

#include "kiosk/camera.h"
#include "kiosk/minimap.h"
#include "kiosk/placard.h"

struct tsl_visit {
    struct tsl_edition edition;
    struct teselo_view *view;
    bool steers;                        /* otherwise the loop does, and every move is a jump */
    struct teselo_walker *walker;       /* the loop's, or NULL */
    bool at_home;                       /* nothing has moved the camera since it went there */
    struct teselo_size size;            /* that all is laid out for */
    struct tsl_optional_vector resumed; /* where the first frame goes, whatever the loop does */
    struct tsl_camera camera;
    struct tsl_placard card;
    struct tsl_minimap minimap;
    struct {
        struct teselo_overlay *veil;
        bool running;
        uint64_t start;
        struct teselo_world *world; /* NULL once it has been reached */
        struct tsl_shot shot;
    } fade;
};

/* What a reload keeps. */
struct tsl_whereabouts {
    bool at_home;
    const char *world;
    struct tsl_shot shot;
    struct teselo_size size;
    char language[TESELO_MAX_LANGUAGE + 1];
    uint64_t time;
};

/* Makes an empty one, or gives NULL if memory ran out. options must last. */
struct tsl_visit *tsl_visit_create(const struct teselo_kiosk_options *options);

void tsl_visit_destroy(struct tsl_visit *visit);

/* Loads its edition and goes home. error must not be NULL. */
enum teselo_status tsl_visit_load(struct tsl_visit *visit, enum tsl_occasion occasion,
                                  struct teselo_error *error);

/* Its world's name lasts as long as the visit. */
struct tsl_whereabouts tsl_visit_whereabouts(const struct tsl_visit *visit);

/* Goes where another visit is, as far as this edition has such a place. */
void tsl_visit_resume(struct tsl_visit *visit, const struct tsl_whereabouts *whereabouts);

const char *tsl_visit_world_name(const struct tsl_visit *visit);

/* card is shown unless it is NULL or the action names another. */
enum teselo_status tsl_visit_act(struct tsl_visit *visit, const struct teselo_action *action,
                                 const struct teselo_properties *card, uint64_t now,
                                 struct teselo_error *error);

/* The loop puts a new view at its world's start, and this takes a resumed one back. */
void tsl_visit_begin_frame(struct tsl_visit *visit);

/* Brings all that moves up to this time. */
void tsl_visit_advance(struct tsl_visit *visit, uint64_t now);

/* A time by which what moves now may have come to rest, or TESELO_NEVER if nothing does. */
uint64_t tsl_visit_moves_until(const struct tsl_visit *visit);

#endif
