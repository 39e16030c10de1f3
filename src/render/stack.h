/* A view's passes as sheets, kept up to date from frame to frame. */
#ifndef TSL_RENDER_STACK_H
#define TSL_RENDER_STACK_H

#include "render/merge.h"
#include "render/overlay.h"
#include "render/watch.h"

/* Further layers with drifts of their own are painted as figures. */
constexpr int TSL_MAX_PLANES = 8;

/* A pass, as a plane or else as figures. The lowest sheet is always a plane, and opaque. */
struct tsl_sheet {
    struct tsl_pass pass;
    struct tsl_plane *plane;
    size_t stamps_end;  /* in the overlay */
    size_t figures_end; /* in the job */
};

/* Starts zeroed but for its view and its merger's pieces. */
struct tsl_stack {
    struct teselo_view *view;
    TSL_ARRAY(struct tsl_sheet) sheets;
    struct tsl_plane planes[TSL_MAX_PLANES];
    struct tsl_merger merger;
    struct tsl_watch watch;
    struct tsl_overlay overlay;

    /* Of the latest frame, if it is known. */
    bool known, figures_on_screen;
    struct teselo_world *world;
    struct tsl_lens lens;
    struct teselo_point camera;
    struct tsl_box box; /* of the surface */
    uint32_t background;
    uint64_t time, cast_revision;
    struct tsl_region damage; /* in the surface, since the frame before */

    /* Where figures are animated, in the surface, and when the first of them changes. */
    struct tsl_region animated;
    uint64_t expires;
};

/* Makes a frame of what the view shows in a box of the surface. */
enum teselo_status tsl_stack_update(struct tsl_stack *stack, struct tsl_box box,
                                    struct teselo_error *error);

/* The part of the frame that a box of the view's world pixels has a share in. */
struct tsl_box tsl_stack_to_surface(const struct tsl_stack *stack, struct tsl_box box);

uint64_t tsl_stack_next_change(const struct tsl_stack *stack);

/* The next frame is made afresh. */
void tsl_stack_forget(struct tsl_stack *stack);

void tsl_stack_clear(struct tsl_stack *stack);

#endif
