#include "console/device.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"

static bool has_keys(const struct libevdev *evdev, unsigned first, unsigned last)
{
    for (unsigned code = first; code <= last; code++)
        if (libevdev_has_event_code(evdev, EV_KEY, code))
            return true;
    return false;
}

static bool has_key(const struct libevdev *evdev, unsigned code)
{
    return has_keys(evdev, code, code);
}

static enum tsl_device_kind classify(const struct libevdev *evdev)
{
    const bool multi_touch = libevdev_has_event_code(evdev, EV_ABS, ABS_MT_POSITION_X) &&
                             libevdev_has_event_code(evdev, EV_ABS, ABS_MT_POSITION_Y);
    const bool absolute = libevdev_has_event_code(evdev, EV_ABS, ABS_X) &&
                          libevdev_has_event_code(evdev, EV_ABS, ABS_Y);

    if (has_keys(evdev, BTN_JOYSTICK, BTN_THUMBR))
        return TSL_DEVICE_GAMEPAD;
    if ((absolute || multi_touch) && libevdev_has_property(evdev, INPUT_PROP_DIRECT))
        return TSL_DEVICE_TOUCHSCREEN;
    if (absolute && has_key(evdev, BTN_TOOL_FINGER))
        return TSL_DEVICE_TOUCHPAD;
    if (absolute && has_key(evdev, BTN_LEFT))
        return TSL_DEVICE_TABLET;
    if (multi_touch || (absolute && has_key(evdev, BTN_TOUCH)))
        return TSL_DEVICE_TOUCHSCREEN;
    return libevdev_has_event_code(evdev, EV_REL, REL_X) ? TSL_DEVICE_MOUSE : TSL_DEVICE_OTHER;
}

/* Whole keyboards list a power key whether they have one or not; a few buttons with one mean it. */
static bool controls_power(const struct libevdev *evdev)
{
    return libevdev_has_event_code(evdev, EV_SW, SW_LID) ||
           (!has_key(evdev, KEY_Q) && (has_key(evdev, KEY_POWER) || has_key(evdev, KEY_SLEEP)));
}

enum teselo_status tsl_device_open(struct tsl_device *device, const char *path,
                                   struct teselo_input *input, struct teselo_error *error)
{
    *device = (struct tsl_device){
        .fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK),
        .input = input,
    };

    const int number = device->fd < 0 ? errno : -libevdev_new_from_fd(device->fd, &device->evdev);

    if (number) {
        const enum teselo_status status = tsl_errno_status(number);

        tsl_device_close(device);
        return TSL_FAIL(error, status, "%s: %s%s", path, strerror(number),
                        status == TESELO_ERROR_PERMISSION
                            ? "; join the group 'input' (sudo usermod -aG input $USER) and log in "
                              "again"
                            : "");
    }
    snprintf(device->path, sizeof(device->path), "%s", path);
    libevdev_set_clock_id(device->evdev, CLOCK_MONOTONIC);
    device->kind = classify(device->evdev);
    device->types = has_keys(device->evdev, KEY_ESC, KEY_DELETE);
    device->to_grab = device->types && !controls_power(device->evdev);
    return TESELO_OK;
}

void tsl_device_close(struct tsl_device *device)
{
    libevdev_free(device->evdev);
    if (device->fd >= 0)
        close(device->fd);
}

bool tsl_device_useful(const struct tsl_device *device)
{
    return !libevdev_has_property(device->evdev, INPUT_PROP_ACCELEROMETER) &&
           (device->kind != TSL_DEVICE_OTHER || libevdev_has_event_type(device->evdev, EV_KEY));
}

static bool is_down(const struct tsl_device *device, unsigned code)
{
    return libevdev_get_event_value(device->evdev, EV_KEY, code) != 0;
}

/* The terminal must see the release of each key that it saw pressed, or takes it to be stuck. */
static void grab_if_idle(struct tsl_device *device)
{
    for (unsigned code = 0; code < KEY_CNT; code++)
        if (is_down(device, code))
            return;
    device->to_grab = libevdev_grab(device->evdev, LIBEVDEV_GRAB) != 0;
}

/* The VT that an event asks for, or 0. */
static int wanted_vt(const struct tsl_device *device, const struct input_event *event)
{
    if (event->type != EV_KEY || event->value != 1 ||
        !(is_down(device, KEY_LEFTCTRL) || is_down(device, KEY_RIGHTCTRL)) ||
        !(is_down(device, KEY_LEFTALT) || is_down(device, KEY_RIGHTALT)))
        return 0;
    if (event->code >= KEY_F1 && event->code <= KEY_F10)
        return event->code - KEY_F1 + 1;
    return event->code == KEY_F11 ? 11 : event->code == KEY_F12 ? 12 : 0;
}

bool tsl_device_read(struct tsl_device *device, int *vt)
{
    unsigned flag = LIBEVDEV_READ_FLAG_NORMAL;

    for (;;) {
        struct input_event event;
        const int result = libevdev_next_event(device->evdev, flag, &event);

        if (result < 0 && result != -EAGAIN)
            return false;
        if (result < 0 && flag == LIBEVDEV_READ_FLAG_NORMAL)
            break;
        /* After SYN_DROPPED, libevdev makes up the events that lead to the true state. */
        flag = result == LIBEVDEV_READ_STATUS_SYNC ? LIBEVDEV_READ_FLAG_SYNC
                                                   : LIBEVDEV_READ_FLAG_NORMAL;
        if (result >= 0) {
            *vt = *vt ? *vt : wanted_vt(device, &event);
            tsl_device_translate(device, &event);
        }
    }
    if (device->to_grab)
        grab_if_idle(device);
    return true;
}

static const char *kind_name(const struct tsl_device *device)
{
    static const char *const names[] = {
        [TSL_DEVICE_OTHER] = "other",   [TSL_DEVICE_GAMEPAD] = "gamepad",
        [TSL_DEVICE_MOUSE] = "mouse",   [TSL_DEVICE_TOUCHPAD] = "touchpad",
        [TSL_DEVICE_TABLET] = "tablet", [TSL_DEVICE_TOUCHSCREEN] = "touchscreen",
    };

    return device->kind == TSL_DEVICE_OTHER && device->types ? "keyboard" : names[device->kind];
}

void teselo_console_list(void (*visit)(void *user, const struct teselo_device *device), void *user)
{
    glob_t paths;

    if (glob(TSL_DEVICE_PATTERN, 0, nullptr, &paths))
        return;
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        const char *path = paths.gl_pathv[i];
        struct teselo_error problem;
        struct tsl_device device;

        if (tsl_device_open(&device, path, nullptr, &problem)) {
            visit(user, &(struct teselo_device){ path, problem.message, "", "other" });
        } else {
            visit(user, &(struct teselo_device){ path, nullptr, libevdev_get_name(device.evdev),
                                                 kind_name(&device) });
            tsl_device_close(&device);
        }
    }
    globfree(&paths);
}
