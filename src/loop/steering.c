#include "loop/steering.h"

#include <linux/input-event-codes.h>
#include <math.h>

#include "base/error.h"

/* Pixels of the screen. */
static const double SCROLL_PER_MS = 0.6;
static const double DRAG_FOR_FULL_SPEED = 48.0;

enum teselo_status tsl_steering_start(struct tsl_steering *steering, struct teselo_view *view,
                                      const struct teselo_loop_options *options,
                                      struct teselo_error *error)
{
    const struct teselo_vector position = teselo_view_position(view);

    *steering = (struct tsl_steering){ .options = options, .view = view };
    if (!options->no_steering && teselo_world_start(teselo_view_world(view))->walker)
        TSL_TRY(teselo_walker_create(&steering->walker, view, error));
    if (options->keep_camera)
        teselo_view_set_position(view, position);
    return TESELO_OK;
}

void tsl_steering_stop(struct tsl_steering *steering)
{
    teselo_walker_destroy(steering->walker);
}

enum teselo_status tsl_steering_settle(const struct tsl_steering *steering, bool first,
                                       struct teselo_error *error)
{
    struct teselo_view *view = steering->view;
    struct teselo_world *world = teselo_view_world(view);
    const struct teselo_start *start = teselo_world_start(world);
    struct teselo_point pixel;

    if (steering->options->keep_camera || steering->options->no_steering)
        return TESELO_OK;
    if (steering->walker)
        return teselo_walker_step(steering->walker, (struct teselo_vector){}, 0, error);
    if (first && start->has_place) {
        TSL_TRY(teselo_world_place_to_pixel(world, start->place, &pixel, error));
        teselo_view_look_at(view, pixel);
    } else {
        teselo_view_set_camera(view, teselo_view_clamp_camera(view, teselo_view_camera(view)));
    }
    return TESELO_OK;
}

/* The first finger, or the mouse's left button, drags until it lets go. */
void tsl_steering_handle(struct tsl_steering *steering, const struct teselo_event *event,
                         bool consumed)
{
    const bool touch = event->type >= TESELO_EVENT_TOUCH_DOWN;
    const bool click = event->type == TESELO_EVENT_KEY && event->code == BTN_LEFT;
    const bool down = event->type == TESELO_EVENT_TOUCH_DOWN || (click && event->value > 0);
    const bool own = touch || click || event->type == TESELO_EVENT_POINTER;
    struct tsl_drag *drag = &steering->drag;

    if (!drag->active) {
        drag->active = down && !consumed;
        drag->touch = touch;
        drag->finger = event->code;
        drag->start = drag->now = event->position;
    } else if (own && drag->touch == touch && (!touch || drag->finger == event->code)) {
        if (!consumed) {
            drag->moved.x += event->position.x - drag->now.x;
            drag->moved.y += event->position.y - drag->now.y;
        }
        drag->now = event->position;
        drag->active = !consumed && !click && event->type != TESELO_EVENT_TOUCH_UP;
    }
}

static double between(double value, double a, double b)
{
    return fmax(fmin(a, b), fmin(value, fmax(a, b)));
}

/* Stops at the world's edge. A camera that is outside already may only come closer. */
static void scroll(const struct tsl_steering *steering, struct teselo_vector direction,
                   uint64_t elapsed)
{
    const double zoom = teselo_view_style(steering->view).zoom;
    const double distance = SCROLL_PER_MS * (double)elapsed;
    const struct teselo_vector from = teselo_view_position(steering->view);
    const struct teselo_vector to = {
        from.x + (direction.x * distance - steering->drag.moved.x) / zoom,
        from.y + (direction.y * distance - steering->drag.moved.y) / zoom,
    };
    const struct teselo_vector inside = teselo_view_clamp_position(steering->view, to);

    teselo_view_set_position(
        steering->view,
        (struct teselo_vector){ between(to.x, from.x, inside.x), between(to.y, from.y, inside.y) });
}

enum teselo_status tsl_steering_step(struct tsl_steering *steering,
                                     const struct teselo_input *input, uint64_t elapsed,
                                     bool *moving, struct teselo_error *error)
{
    struct teselo_vector direction = teselo_input_direction(input);

    *moving = false;
    if (steering->options->no_steering)
        return TESELO_OK;
    /* For a walker, a drag is a joystick whose middle is where it began. */
    if (steering->walker && steering->drag.active) {
        direction.x += (steering->drag.now.x - steering->drag.start.x) / DRAG_FOR_FULL_SPEED;
        direction.y += (steering->drag.now.y - steering->drag.start.y) / DRAG_FOR_FULL_SPEED;
    }
    *moving = hypot(direction.x, direction.y) > 0;
    /* One more step makes a walker stand. After that the camera is free to be put elsewhere. */
    if (!steering->walker)
        scroll(steering, direction, elapsed);
    else if (*moving || steering->was_moving)
        TSL_TRY(teselo_walker_step(steering->walker, direction, elapsed, error));
    steering->was_moving = *moving;
    steering->drag.moved = (struct teselo_vector){};
    return TESELO_OK;
}

void tsl_steering_drift(const struct tsl_steering *steering)
{
    struct teselo_vector position = teselo_view_position(steering->view);

    position.x += (double)steering->options->scroll.x;
    position.y += (double)steering->options->scroll.y;
    teselo_view_set_position(steering->view, position);
}
