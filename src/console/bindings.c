#include "console/bindings.h"

#include <libevdev/libevdev.h>
#include <string.h>

#include "base/error.h"

const struct tsl_bindings tsl_default_bindings = {
    .buttons = {
        [KEY_UP] = TESELO_BUTTON_UP,
        [KEY_W] = TESELO_BUTTON_UP,
        [BTN_DPAD_UP] = TESELO_BUTTON_UP,
        [TSL_AXIS_CONTACT(ABS_HAT0Y, false)] = TESELO_BUTTON_UP,
        [KEY_DOWN] = TESELO_BUTTON_DOWN,
        [KEY_S] = TESELO_BUTTON_DOWN,
        [BTN_DPAD_DOWN] = TESELO_BUTTON_DOWN,
        [TSL_AXIS_CONTACT(ABS_HAT0Y, true)] = TESELO_BUTTON_DOWN,
        [KEY_LEFT] = TESELO_BUTTON_LEFT,
        [KEY_A] = TESELO_BUTTON_LEFT,
        [BTN_DPAD_LEFT] = TESELO_BUTTON_LEFT,
        [TSL_AXIS_CONTACT(ABS_HAT0X, false)] = TESELO_BUTTON_LEFT,
        [KEY_RIGHT] = TESELO_BUTTON_RIGHT,
        [KEY_D] = TESELO_BUTTON_RIGHT,
        [BTN_DPAD_RIGHT] = TESELO_BUTTON_RIGHT,
        [TSL_AXIS_CONTACT(ABS_HAT0X, true)] = TESELO_BUTTON_RIGHT,
        [KEY_SPACE] = TESELO_BUTTON_A,
        [KEY_Z] = TESELO_BUTTON_A,
        [BTN_A] = TESELO_BUTTON_A,
        [KEY_X] = TESELO_BUTTON_B,
        [BTN_B] = TESELO_BUTTON_B,
        [KEY_C] = TESELO_BUTTON_X,
        [BTN_X] = TESELO_BUTTON_X,
        [KEY_V] = TESELO_BUTTON_Y,
        [BTN_Y] = TESELO_BUTTON_Y,
        [KEY_PAGEUP] = TESELO_BUTTON_L,
        [BTN_TL] = TESELO_BUTTON_L,
        [KEY_PAGEDOWN] = TESELO_BUTTON_R,
        [BTN_TR] = TESELO_BUTTON_R,
        [KEY_ENTER] = TESELO_BUTTON_START,
        [BTN_START] = TESELO_BUTTON_START,
        [KEY_TAB] = TESELO_BUTTON_SELECT,
        [BTN_SELECT] = TESELO_BUTTON_SELECT,
        [KEY_ESC] = TESELO_BUTTON_QUIT,
        [KEY_Q] = TESELO_BUTTON_QUIT,
    },
    .axes = {
        [ABS_X] = { .axis = TESELO_AXIS_LEFT_X },
        [ABS_Y] = { .axis = TESELO_AXIS_LEFT_Y },
        [ABS_RX] = { .axis = TESELO_AXIS_RIGHT_X },
        [ABS_RY] = { .axis = TESELO_AXIS_RIGHT_Y },
    },
};

/* The code of an axis, or -1. *sign is what follows its name: '+', '-' or nothing. */
static int parse_axis(const char *name, char *sign)
{
    const size_t length = strcspn(name, "+-");
    const int code = libevdev_event_code_from_name_n(EV_ABS, name, length);

    *sign = name[length];
    return code >= ABS_CNT || (*sign && name[length + 1]) ? -1 : code;
}

enum teselo_status tsl_bind_button(struct tsl_bindings *bindings, const char *name,
                                   enum teselo_button button, struct teselo_error *error)
{
    char sign;
    const int axis = parse_axis(name, &sign);
    const int key = libevdev_event_code_from_name(EV_KEY, name);

    if ((unsigned)button > TESELO_BUTTON_QUIT)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "there is no button %d", (int)button);
    if (key >= 0 && key < KEY_CNT)
        bindings->buttons[key] = (uint8_t)button;
    else if (axis >= 0 && sign)
        bindings->buttons[TSL_AXIS_CONTACT(axis, sign == '+')] = (uint8_t)button;
    else
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "'%s' is neither a key, such as KEY_SPACE or BTN_SOUTH, nor a direction of "
                        "an axis, such as ABS_HAT0X-",
                        name);
    return TESELO_OK;
}

enum teselo_status tsl_bind_axis(struct tsl_bindings *bindings, const char *name,
                                 enum teselo_axis axis, struct teselo_error *error)
{
    char sign;
    const int code = parse_axis(name, &sign);

    if ((unsigned)axis > TESELO_AXIS_RIGHT_Y)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "there is no axis %d", (int)axis);
    if (code < 0)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "'%s' is not an axis, such as ABS_RX", name);
    bindings->axes[code].axis = (uint8_t)axis;
    bindings->axes[code].reversed = sign == '-';
    return TESELO_OK;
}
