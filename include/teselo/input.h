/*
 * Input: named buttons, axes, a pointer and touches, and the console that supplies them.
 *
 * Codes are those of <linux/input-event-codes.h>. Positions are pixels of the view, before turning.
 */
#ifndef TESELO_INPUT_H
#define TESELO_INPUT_H

#include <teselo/base.h>

TESELO_BEGIN_DECLS

/** doc/devices.md lists what each is bound to at first. */
enum teselo_button {
    TESELO_BUTTON_NONE,
    TESELO_BUTTON_UP,
    TESELO_BUTTON_DOWN,
    TESELO_BUTTON_LEFT,
    TESELO_BUTTON_RIGHT,
    TESELO_BUTTON_A,
    TESELO_BUTTON_B,
    TESELO_BUTTON_X,
    TESELO_BUTTON_Y,
    TESELO_BUTTON_L,
    TESELO_BUTTON_R,
    TESELO_BUTTON_START,
    TESELO_BUTTON_SELECT,
    TESELO_BUTTON_QUIT,
};

enum teselo_axis {
    TESELO_AXIS_NONE,
    TESELO_AXIS_LEFT_X,
    TESELO_AXIS_LEFT_Y,
    TESELO_AXIS_RIGHT_X,
    TESELO_AXIS_RIGHT_Y,
};

enum teselo_event_type {
    TESELO_EVENT_KEY,     /**< A key, or a button of a gamepad or mouse: value is 1 or 0. */
    TESELO_EVENT_AXIS,    /**< A stick or hat: value is from -1 to 1, without a dead zone. */
    TESELO_EVENT_POINTER, /**< The mouse has moved or, if cancelled, is gone. */
    TESELO_EVENT_WHEEL,   /**< value counts clicks away from the user. */
    TESELO_EVENT_TOUCH_DOWN,
    TESELO_EVENT_TOUCH_MOVE,
    TESELO_EVENT_TOUCH_UP,
};

struct teselo_event {
    enum teselo_event_type type;
    unsigned code; /**< Such as KEY_A or ABS_X; for a touch, a number that tells fingers apart. */
    double value;
    struct teselo_vector position; /**< Of the finger, or else of the pointer. */
    uint64_t time;                 /**< On the monotonic clock. */
    enum teselo_button button;     /**< What a key is bound to. */
    /** Marks a release that the user did not make: the device is gone, or the VT was left. */
    bool cancelled;
};

/** Turns events, wherever they come from, into the state that a game asks about. */
struct teselo_input;

enum teselo_status teselo_input_create(struct teselo_input **input, struct teselo_error *error);

void teselo_input_destroy(struct teselo_input *input);

/**
 * Sets who hears each event, just before the state reflects it. Keys do not repeat. If handle
 * returns true, the key presses no button and the axis counts as centred. Releases always count.
 */
void teselo_input_set_handler(struct teselo_input *input,
                              bool (*handle)(void *user, const struct teselo_event *event),
                              void *user);

/** Takes in an event. Its button, and the position of a key, axis or wheel, are filled in. */
void teselo_input_feed(struct teselo_input *input, const struct teselo_event *event);

/** pressed and released stay set until the next frame, so a tap between frames sets both. */
struct teselo_button_state {
    bool held, pressed, released;
};

struct teselo_button_state teselo_input_button(const struct teselo_input *input,
                                               enum teselo_button button);

/** From -1 (left, up) to 1. It is 0 within the dead zone, and rises from there without a jump. */
double teselo_input_axis(const struct teselo_input *input, enum teselo_axis axis);

/** Where the four direction buttons and the left stick point together; no longer than 1. */
struct teselo_vector teselo_input_direction(const struct teselo_input *input);

/** Gives the pointer's position, and whether a mouse has moved since the last touch. */
bool teselo_input_pointer(const struct teselo_input *input, struct teselo_vector *position);

/** Clears pressed and released. A loop calls this after each frame. */
void teselo_input_next_frame(struct teselo_input *input);

/**
 * Binds a key such as "KEY_SPACE" or "BTN_SOUTH", or one direction of an axis such as "ABS_HAT0X-"
 * or "ABS_RZ+". TESELO_BUTTON_NONE unbinds it. Many codes may share a button.
 */
enum teselo_status teselo_input_bind_button(struct teselo_input *input, const char *code,
                                            enum teselo_button button, struct teselo_error *error);

/** Binds an axis such as "ABS_RX", or "ABS_RX-" to reverse it. TESELO_AXIS_NONE unbinds it. */
enum teselo_status teselo_input_bind_axis(struct teselo_input *input, const char *code,
                                          enum teselo_axis axis, struct teselo_error *error);

/** The part of each half of an axis that counts as 0: at least 0 and below 1. It starts as 0.15. */
enum teselo_status teselo_input_set_dead_zone(struct teselo_input *input, double fraction,
                                              struct teselo_error *error);

/** Gives the view's size and how it is turned on the panel. A loop does this itself. */
void teselo_input_set_view(struct teselo_input *input, struct teselo_size size,
                           enum teselo_rotation rotation);

/**
 * Corrects touches as LIBINPUT_CALIBRATION_MATRIX does, before they are turned. With x and y from 0
 * to 1 across the panel, x becomes m[0] x + m[1] y + m[2], and y becomes m[3] x + m[4] y + m[5].
 */
enum teselo_status teselo_input_set_calibration(struct teselo_input *input, const double matrix[6],
                                                struct teselo_error *error);

/** The virtual terminal, if there is one, and all input devices, as they come and go. */
struct teselo_console;

/** Zeros are the defaults. */
struct teselo_console_options {
    bool no_vt_switch; /**< Ignores Ctrl-Alt-Fn. An administrator's chvt still works. */
    /** Hears that the VT is about to be left, when it must let go of the card, or is back. */
    void (*switched)(void *user, bool active);
    void *user;
    struct teselo_log log;
};

/**
 * Takes the keyboards away from the terminal, and feeds input, which must outlive the console.
 * However the process ends, the terminal is usable afterwards. options may be NULL.
 *
 * The kernel announces VT switches with SIGURG, which this blocks in the calling thread. Threads
 * that already run must have it blocked too.
 */
enum teselo_status teselo_console_create(struct teselo_console **console,
                                         struct teselo_input *input,
                                         const struct teselo_console_options *options,
                                         struct teselo_error *error);

void teselo_console_destroy(struct teselo_console *console);

/** Changes the option no_vt_switch. */
void teselo_console_set_no_vt_switch(struct teselo_console *console, bool no_vt_switch);

/** A descriptor that is readable when there is something to dispatch. */
int teselo_console_fd(const struct teselo_console *console);

/** Handles what has happened, without waiting. */
void teselo_console_dispatch(struct teselo_console *console);

/** False while another VT is in front, when no input is taken. */
bool teselo_console_active(const struct teselo_console *console);

struct teselo_device {
    const char *path;
    const char *problem; /**< Why it cannot be read, with the remedy, or NULL. */
    const char *name;    /**< Empty if it cannot be read. */
    /** "keyboard", "gamepad", "mouse", "touchpad", "tablet", "touchscreen" or "other". */
    const char *kind;
};

/** Calls visit for each input device, with data that lasts until it returns. */
void teselo_console_list(void (*visit)(void *user, const struct teselo_device *device), void *user);

TESELO_END_DECLS

#endif
