/* A kiosk's storage, and what its parts ask of each other. */
#ifndef TSL_KIOSK_KIOSK_H
#define TSL_KIOSK_KIOSK_H

#include <jansson.h>

#include "kiosk/clock.h"
#include "kiosk/errand.h"
#include "kiosk/gesture.h"
#include "kiosk/notify.h"
#include "kiosk/server.h"
#include "kiosk/throttle.h"
#include "kiosk/visit.h"

struct tsl_reload {
    struct tsl_errand errand;
    struct tsl_visit *visit; /* that the errand loads or destroys */
    bool loading, wanted;
    struct tsl_whereabouts whereabouts;
    struct teselo_error result; /* the errand's */
    struct teselo_error last;
    uint64_t begun, failed, ended;
};

struct tsl_idle {
    uint64_t since;
    bool reset; /* since then */
    bool blank, touring;
    size_t stop; /* how many of the tour's places it has been to in this round */
    uint64_t next_stop;
};

struct tsl_touch {
    struct tsl_hand hand;
    bool caught;     /* the finger came down on a moving plan, so it does not tap */
    bool muted;      /* it came down to wake the kiosk */
    bool keys_moved; /* in the last frame */
    /* A tap on the plan waits to see whether it is the first of two. */
    bool pending;
    struct teselo_vector point;
    uint64_t due;
};

struct teselo_kiosk {
    struct teselo_kiosk_options options; /* with the throttled log */
    struct tsl_throttle throttle;
    struct tsl_visit *visit;
    struct teselo_display *own_display;
    struct teselo_loop *loop;
    struct tsl_poller poller;
    struct tsl_server server;
    struct tsl_notifier notifier;
    struct tsl_reload reload;
    struct tsl_idle idle;
    struct tsl_touch touch;
    uint64_t started, frames;
    bool ready;
};

/* kiosk.c */

struct teselo_loop_options tsl_kiosk_loop_options(struct teselo_kiosk *kiosk,
                                                  const struct tsl_visit *visit);

/* Takes up the visit that the loop now shows. */
void tsl_kiosk_adopt(struct teselo_kiosk *kiosk, struct tsl_visit *visit);

/* As tsl_visit_act(), and tells the loop and the caller. It does not count as input. */
enum teselo_status tsl_kiosk_act(struct teselo_kiosk *kiosk, const struct teselo_action *action,
                                 const struct teselo_properties *card, struct teselo_error *error);

/* The same for when nobody waits for the result, so that a failure is logged. */
void tsl_kiosk_try(struct teselo_kiosk *kiosk, const struct teselo_action *action,
                   const struct teselo_properties *card);

/* Draws a view into new memory. */
enum teselo_status tsl_capture(struct teselo_view *view, struct teselo_surface *picture,
                               struct teselo_error *error);

/* reload.c */

void tsl_reload_dispatch(struct teselo_kiosk *kiosk);
void tsl_reload_close(struct tsl_reload *reload);

/* idle.c */

/* Notes input, which wakes the screen and ends the tour. */
void tsl_idle_interrupt(struct teselo_kiosk *kiosk);

/* The same for a visitor's, who is taken home. Returns whether that has used the input up. */
bool tsl_idle_greet(struct teselo_kiosk *kiosk);

/* Does what is due, and returns when to call again. */
uint64_t tsl_idle_dispatch(struct teselo_kiosk *kiosk, uint64_t now);

/* touch.c */

/* Returns whether the event was one for it. */
bool tsl_touch_handle(struct teselo_kiosk *kiosk, const struct teselo_event *event);

/* Lets the gesture that this event begins, if any, do nothing. */
void tsl_touch_mute(struct teselo_kiosk *kiosk, const struct teselo_event *event);

/* Steers by keys and sticks for a frame. Returns whether they are held. */
bool tsl_touch_steer(struct teselo_kiosk *kiosk, double seconds);

/* Does what is due, and returns when to call again. */
uint64_t tsl_touch_dispatch(struct teselo_kiosk *kiosk, uint64_t now);

/* commands.c */

void tsl_commands_hear(void *user, struct tsl_client *client, char *line);

/* Answers the clients whose reload has ended, or whose move has. */
void tsl_commands_dispatch(struct teselo_kiosk *kiosk);

/* A JSON string of any bytes, escaped by teselo_text_escape(); JSON's null for NULL. */
json_t *tsl_json_text(const char *text);

/* Releases a value and gives it as a line to be freed, or NULL if memory ran out. */
char *tsl_json_line(json_t *value);

#endif
