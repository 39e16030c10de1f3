/* A view while a loop shows it, with all that is replaced along with it. */
#ifndef TSL_LOOP_STAGE_H
#define TSL_LOOP_STAGE_H

#include <teselo/render.h>

#include "loop/pointer.h"
#include "loop/steering.h"

struct tsl_stage {
    const struct teselo_loop_options *options;
    struct teselo_view *view;
    struct teselo_scene *scene;
    struct teselo_renderer *renderer;
    struct tsl_steering steering;
    struct tsl_pointer pointer;
    enum teselo_rotation panel; /* what has been added to the view's rotation */
    struct teselo_size size;    /* that the view was last given */
    uint64_t frames;            /* that the renderer counts */
    uint64_t clock_offset;      /* the scene's time less the monotonic time, modulo 2^64 */
};

/* After a failure there is nothing to close. */
enum teselo_status tsl_stage_open(struct tsl_stage *stage, struct teselo_view *view,
                                  const struct teselo_loop_options *options,
                                  struct teselo_error *error);

/* Accepts a zeroed stage. */
void tsl_stage_close(struct tsl_stage *stage);

/* Gives the view, and the input, the screen's size and rotation. */
enum teselo_status tsl_stage_fit(struct tsl_stage *stage, const struct teselo_screen *screen,
                                 struct teselo_input *input, struct teselo_error *error);

/* Sets the scene's clock by tsl_now(). */
void tsl_stage_set_time(const struct tsl_stage *stage, uint64_t now);

/* The tsl_now() at which an animation next changes the picture, or TESELO_NEVER. */
uint64_t tsl_stage_next_change(const struct tsl_stage *stage);

/* Draws and presents a frame, if the display is ready and the frame differs from the last. */
enum teselo_status tsl_stage_show(struct tsl_stage *stage, struct teselo_display *display,
                                  struct teselo_error *error);

#endif
