/* From input to the camera or the walker. */
#ifndef TSL_LOOP_STEERING_H
#define TSL_LOOP_STEERING_H

#include <teselo/loop.h>

struct tsl_drag {
    bool active, touch;
    unsigned finger;
    struct teselo_vector start, now;
    struct teselo_vector moved; /* since the last frame */
};

struct tsl_steering {
    const struct teselo_loop_options *options;
    struct teselo_view *view;
    struct teselo_walker *walker;
    bool was_moving;
    struct tsl_drag drag;
};

enum teselo_status tsl_steering_start(struct tsl_steering *steering, struct teselo_view *view,
                                      const struct teselo_loop_options *options,
                                      struct teselo_error *error);

void tsl_steering_stop(struct tsl_steering *steering);

/* Puts the camera right after the view has got its first size, or another. */
enum teselo_status tsl_steering_settle(const struct tsl_steering *steering, bool first,
                                       struct teselo_error *error);

void tsl_steering_handle(struct tsl_steering *steering, const struct teselo_event *event,
                         bool consumed);

/* Moves by `elapsed` ms. *moving tells whether input goes on steering. */
enum teselo_status tsl_steering_step(struct tsl_steering *steering,
                                     const struct teselo_input *input, uint64_t elapsed,
                                     bool *moving, struct teselo_error *error);

/* Moves by the options' step for each frame. */
void tsl_steering_drift(const struct tsl_steering *steering);

#endif
