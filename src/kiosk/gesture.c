#include "kiosk/gesture.h"

#include <linux/input-event-codes.h>
#include <math.h>

constexpr uint64_t MOUSE_ID = UINT64_MAX;
/* Closer fingers are one to many panels, and their distance is mostly noise. */
static const double LEAST_SPREAD = 16.0;

constexpr int FLICK_WINDOW = 100; /* the last ms of a drag, which give its velocity */

bool tsl_hand_takes(const struct teselo_event *event)
{
    return event->type >= TESELO_EVENT_TOUCH_DOWN || event->type == TESELO_EVENT_POINTER ||
           (event->type == TESELO_EVENT_KEY && event->code == BTN_LEFT);
}

static struct teselo_vector middle(const struct tsl_hand *hand)
{
    const struct teselo_vector a = hand->fingers[0].at, b = hand->fingers[hand->count - 1].at;

    return (struct teselo_vector){ (a.x + b.x) / 2, (a.y + b.y) / 2 };
}

static double spread(const struct tsl_hand *hand)
{
    const struct teselo_vector a = hand->fingers[0].at, b = hand->fingers[hand->count - 1].at;

    return fmax(hypot(a.x - b.x, a.y - b.y), LEAST_SPREAD);
}

static void trace(struct tsl_hand *hand, uint64_t time)
{
    hand->trail[hand->traces++ % TSL_GESTURE_SAMPLES] = (struct tsl_trace){ middle(hand), time };
}

/* Up to the release, so that a finger that rests before it lifts throws nothing. */
static struct teselo_vector velocity(const struct tsl_hand *hand, uint64_t time)
{
    const struct tsl_trace *const last = &hand->trail[(hand->traces - 1) % TSL_GESTURE_SAMPLES];
    const struct tsl_trace *first = last;

    for (size_t back = 2; back <= hand->traces && back <= TSL_GESTURE_SAMPLES; back++) {
        const struct tsl_trace *const older =
            &hand->trail[(hand->traces - back) % TSL_GESTURE_SAMPLES];

        if (older->time + FLICK_WINDOW < time)
            break;
        first = older;
    }
    if (time <= first->time)
        return (struct teselo_vector){};

    const double span = (double)(time - first->time);

    return (struct teselo_vector){ (last->at.x - first->at.x) / span,
                                   (last->at.y - first->at.y) / span };
}

static struct tsl_gesture press(struct tsl_hand *hand, uint64_t id,
                                const struct teselo_event *event)
{
    if (!hand->count)
        *hand = (struct tsl_hand){};
    else
        hand->moved = hand->pinched = true;
    hand->fingers[hand->count++] = (struct tsl_finger){ id, event->position };
    trace(hand, event->time);
    return (struct tsl_gesture){ .kind = hand->count == 1 ? TSL_GESTURE_GRAB : TSL_GESTURE_NONE };
}

static struct tsl_gesture move(struct tsl_hand *hand, struct tsl_finger *finger,
                               const struct teselo_event *event, double slop)
{
    const struct teselo_vector to = event->position, from = middle(hand);
    const double before = spread(hand);

    if (!hand->moved && hypot(to.x - finger->at.x, to.y - finger->at.y) <= slop)
        return (struct tsl_gesture){};
    hand->moved = true;
    finger->at = to;
    trace(hand, event->time);
    return (struct tsl_gesture){
        .kind = TSL_GESTURE_MOVE, .from = from, .to = middle(hand), .scale = spread(hand) / before
    };
}

static struct tsl_gesture lift(struct tsl_hand *hand, struct tsl_finger *finger,
                               const struct teselo_event *event)
{
    struct tsl_gesture gesture = { .kind = TSL_GESTURE_RELEASE, .to = finger->at };

    *finger = hand->fingers[--hand->count];
    if (hand->count)
        return (struct tsl_gesture){};
    if (!event->cancelled && !hand->moved)
        gesture.kind = TSL_GESTURE_TAP;
    else if (!event->cancelled && !hand->pinched)
        gesture.velocity = velocity(hand, event->time);
    return gesture;
}

struct tsl_gesture tsl_hand_feed(struct tsl_hand *hand, const struct teselo_event *event,
                                 double slop)
{
    const uint64_t id = event->type >= TESELO_EVENT_TOUCH_DOWN ? event->code : MOUSE_ID;
    const bool key = event->type == TESELO_EVENT_KEY;
    const bool down = event->type == TESELO_EVENT_TOUCH_DOWN || (key && event->value > 0);

    for (struct tsl_finger *finger = hand->fingers; finger < hand->fingers + hand->count; finger++)
        if (finger->id == id)
            return !down && (key || event->type == TESELO_EVENT_TOUCH_UP)
                       ? lift(hand, finger, event)
                       : move(hand, finger, event, slop);
    return down && hand->count < 2 ? press(hand, id, event) : (struct tsl_gesture){};
}
