#include "console/input.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "console/bindings.h"

static const double DEFAULT_DEAD_ZONE = 0.15;
/* An axis presses a button further out than it lets go, so that noise does not chatter. */
static const double PRESS_AT = 0.5;
static const double RELEASE_AT = 0.4;

struct teselo_input {
    struct tsl_bindings bindings;
    struct {
        bool closed;
        uint8_t button; /* as it was bound when it closed */
    } contacts[TSL_CONTACTS];
    struct {
        unsigned holders;
        bool pressed, released;
    } buttons[TESELO_BUTTON_QUIT + 1];
    double axes[ABS_CNT];
    double dead_zone;
    struct teselo_vector pointer;
    bool pointer_in_use;
    struct teselo_size size;
    enum teselo_rotation rotation;
    double calibration[6];
    bool (*handle)(void *user, const struct teselo_event *event);
    void *user;
};

enum teselo_status teselo_input_create(struct teselo_input **input, struct teselo_error *error)
{
    *input = malloc(sizeof(**input));
    if (!*input)
        return tsl_fail_memory(error);
    **input = (struct teselo_input){
        .bindings = tsl_default_bindings,
        .dead_zone = DEFAULT_DEAD_ZONE,
        .calibration = { 1, 0, 0, 0, 1, 0 },
    };
    return TESELO_OK;
}

void teselo_input_destroy(struct teselo_input *input)
{
    free(input);
}

void teselo_input_set_handler(struct teselo_input *input,
                              bool (*handle)(void *user, const struct teselo_event *event),
                              void *user)
{
    input->handle = handle;
    input->user = user;
}

static uint8_t bound_button(const struct teselo_input *input, unsigned contact)
{
    const bool control =
        input->contacts[KEY_LEFTCTRL].closed || input->contacts[KEY_RIGHTCTRL].closed;

    return contact == KEY_C && control ? TESELO_BUTTON_QUIT : input->bindings.buttons[contact];
}

static void close_contact(struct teselo_input *input, unsigned contact, uint8_t button)
{
    input->contacts[contact].closed = true;
    input->contacts[contact].button = button;
    input->buttons[button].pressed |= input->buttons[button].holders++ == 0;
}

static void open_contact(struct teselo_input *input, unsigned contact)
{
    const uint8_t button = input->contacts[contact].button;

    input->contacts[contact].closed = false;
    input->buttons[button].released |= --input->buttons[button].holders == 0;
}

static void set_axis(struct teselo_input *input, unsigned code, double value)
{
    input->axes[code] = value;
    for (unsigned positive = 0; positive < 2; positive++) {
        const unsigned contact = TSL_AXIS_CONTACT(code, positive);
        const bool closed = input->contacts[contact].closed;
        const double reach = positive ? value : -value;

        if (!closed && reach > PRESS_AT)
            close_contact(input, contact, bound_button(input, contact));
        else if (closed && reach <= RELEASE_AT)
            open_contact(input, contact);
    }
}

static double clamp(double value, double low, double high)
{
    return fmax(low, fmin(value, high));
}

/* Returns whether the event is news. */
static bool complete(const struct teselo_input *input, struct teselo_event *event)
{
    event->button = TESELO_BUTTON_NONE;
    switch (event->type) {
    case TESELO_EVENT_KEY:
        if (event->code >= KEY_CNT || input->contacts[event->code].closed == (event->value > 0))
            return false;
        event->button = event->value > 0 ? bound_button(input, event->code)
                                         : input->contacts[event->code].button;
        event->position = input->pointer;
        return true;
    case TESELO_EVENT_AXIS:
        event->position = input->pointer;
        return event->code < ABS_CNT;
    case TESELO_EVENT_WHEEL:
        event->position = input->pointer;
        return true;
    default:
        return true;
    }
}

static void absorb(struct teselo_input *input, const struct teselo_event *event, bool consumed)
{
    switch (event->type) {
    case TESELO_EVENT_KEY:
        if (event->value > 0)
            close_contact(input, event->code, consumed ? 0 : (uint8_t)event->button);
        else
            open_contact(input, event->code);
        break;
    case TESELO_EVENT_AXIS:
        set_axis(input, event->code, consumed ? 0 : clamp(event->value, -1, 1));
        break;
    case TESELO_EVENT_POINTER:
        input->pointer = event->position;
        input->pointer_in_use = !event->cancelled;
        break;
    case TESELO_EVENT_WHEEL:
        break;
    default:
        input->pointer_in_use = false;
    }
}

void teselo_input_feed(struct teselo_input *input, const struct teselo_event *event)
{
    struct teselo_event completed = *event;

    if (complete(input, &completed))
        absorb(input, &completed, input->handle && input->handle(input->user, &completed));
}

struct teselo_button_state teselo_input_button(const struct teselo_input *input,
                                               enum teselo_button button)
{
    if (!button || (unsigned)button >= TSL_COUNT(input->buttons))
        return (struct teselo_button_state){};
    return (struct teselo_button_state){ input->buttons[button].holders > 0,
                                         input->buttons[button].pressed,
                                         input->buttons[button].released };
}

double teselo_input_axis(const struct teselo_input *input, enum teselo_axis axis)
{
    double furthest = 0;

    for (size_t code = 0; axis && code < ABS_CNT; code++)
        if (input->bindings.axes[code].axis == axis && fabs(input->axes[code]) > fabs(furthest))
            furthest = input->bindings.axes[code].reversed ? -input->axes[code] : input->axes[code];
    return copysign(fmax(0, fabs(furthest) - input->dead_zone) / (1 - input->dead_zone), furthest);
}

static double push(const struct teselo_input *input, enum teselo_button button)
{
    return input->buttons[button].holders || input->buttons[button].pressed;
}

struct teselo_vector teselo_input_direction(const struct teselo_input *input)
{
    const double x = push(input, TESELO_BUTTON_RIGHT) - push(input, TESELO_BUTTON_LEFT) +
                     teselo_input_axis(input, TESELO_AXIS_LEFT_X);
    const double y = push(input, TESELO_BUTTON_DOWN) - push(input, TESELO_BUTTON_UP) +
                     teselo_input_axis(input, TESELO_AXIS_LEFT_Y);
    const double length = fmax(1, hypot(x, y));

    return (struct teselo_vector){ x / length, y / length };
}

bool teselo_input_pointer(const struct teselo_input *input, struct teselo_vector *position)
{
    *position = input->pointer;
    return input->pointer_in_use;
}

void teselo_input_next_frame(struct teselo_input *input)
{
    for (size_t i = 0; i < TSL_COUNT(input->buttons); i++)
        input->buttons[i].pressed = input->buttons[i].released = false;
}

enum teselo_status teselo_input_bind_button(struct teselo_input *input, const char *code,
                                            enum teselo_button button, struct teselo_error *error)
{
    return tsl_bind_button(&input->bindings, code, button, error);
}

enum teselo_status teselo_input_bind_axis(struct teselo_input *input, const char *code,
                                          enum teselo_axis axis, struct teselo_error *error)
{
    return tsl_bind_axis(&input->bindings, code, axis, error);
}

enum teselo_status teselo_input_set_dead_zone(struct teselo_input *input, double fraction,
                                              struct teselo_error *error)
{
    if (!(fraction >= 0 && fraction < 1))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "a dead zone is at least 0 and below 1");
    input->dead_zone = fraction;
    return TESELO_OK;
}

void teselo_input_set_view(struct teselo_input *input, struct teselo_size size,
                           enum teselo_rotation rotation)
{
    if (size.width != input->size.width || size.height != input->size.height)
        input->pointer = (struct teselo_vector){ size.width / 2.0, size.height / 2.0 };
    input->size = size;
    input->rotation = rotation & TESELO_ROTATE_270;
}

enum teselo_status teselo_input_set_calibration(struct teselo_input *input, const double matrix[6],
                                                struct teselo_error *error)
{
    if (!isnormal(matrix[0] * matrix[4] - matrix[1] * matrix[3]) ||
        !isfinite(matrix[2] + matrix[5]))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "the calibration matrix does not spread touches over the screen");
    memcpy(input->calibration, matrix, sizeof(input->calibration));
    return TESELO_OK;
}

static struct teselo_vector within_view(const struct teselo_input *input, double x, double y)
{
    return (struct teselo_vector){ clamp(x, 0, nextafter(input->size.width, 0)),
                                   clamp(y, 0, nextafter(input->size.height, 0)) };
}

struct teselo_vector tsl_input_locate(const struct teselo_input *input, struct teselo_vector point)
{
    const double *m = input->calibration;

    point = (struct teselo_vector){ m[0] * point.x + m[1] * point.y + m[2],
                                    m[3] * point.x + m[4] * point.y + m[5] };
    for (unsigned turns = input->rotation; turns > 0; turns--)
        point = (struct teselo_vector){ point.y, 1 - point.x };
    return within_view(input, point.x * input->size.width, point.y * input->size.height);
}

struct teselo_vector tsl_input_nudge(const struct teselo_input *input, struct teselo_vector step)
{
    return within_view(input, input->pointer.x + step.x, input->pointer.y + step.y);
}
