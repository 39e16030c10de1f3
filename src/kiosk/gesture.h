/* From fingers, and the mouse as one more, to taps, drags and pinches. */
#ifndef TSL_KIOSK_GESTURE_H
#define TSL_KIOSK_GESTURE_H

#include <teselo/input.h>

constexpr int TSL_GESTURE_SAMPLES = 32;

enum tsl_gesture_kind {
    TSL_GESTURE_NONE,
    TSL_GESTURE_GRAB,    /* the first finger is down */
    TSL_GESTURE_MOVE,    /* from, to and scale */
    TSL_GESTURE_RELEASE, /* velocity; the last finger is up */
    TSL_GESTURE_TAP,     /* to; likewise */
};

struct tsl_gesture {
    enum tsl_gesture_kind kind;
    struct teselo_vector from, to;
    double scale;
    struct teselo_vector velocity; /* pixels for each ms */
};

/* A zeroed one has no finger down, and ignores those that went down before. */
struct tsl_hand {
    struct tsl_finger {
        uint64_t id;
        struct teselo_vector at;
    } fingers[2]; /* further ones are ignored */
    size_t count;
    bool moved; /* it can no longer be a tap */
    bool pinched;
    struct tsl_trace {
        struct teselo_vector at;
        uint64_t time;
    } trail[TSL_GESTURE_SAMPLES];
    size_t traces;
};

/* Whether an event is one that a hand makes. */
bool tsl_hand_takes(const struct teselo_event *event);

/* slop is how far a finger may stray and still tap. */
struct tsl_gesture tsl_hand_feed(struct tsl_hand *hand, const struct teselo_event *event,
                                 double slop);

#endif
