/* One evdev device. */
#ifndef TSL_CONSOLE_DEVICE_H
#define TSL_CONSOLE_DEVICE_H

#include <libevdev/libevdev.h>
#include <teselo/input.h>

#define TSL_DEVICE_FOLDER "/dev/input"
#define TSL_DEVICE_PATTERN TSL_DEVICE_FOLDER "/event[0-9]*"
constexpr int TSL_MAX_FINGERS = 16;

/* What a device's axes mean. Keys mean the same on all. */
enum tsl_device_kind {
    TSL_DEVICE_OTHER,
    TSL_DEVICE_GAMEPAD,
    TSL_DEVICE_MOUSE,
    TSL_DEVICE_TOUCHPAD,
    TSL_DEVICE_TABLET,
    TSL_DEVICE_TOUCHSCREEN,
};

struct tsl_finger {
    bool down;
    int tracking, x, y;
};

struct tsl_device {
    char path[32];
    int fd;
    struct libevdev *evdev;
    enum tsl_device_kind kind;
    bool types;   /* it has keys that the terminal would take */
    bool to_grab; /* and may be kept from doing so, once none is down */

    struct teselo_input *input;
    uint64_t time;
    bool has_pointed, moved;
    struct teselo_vector motion;
    struct tsl_finger fingers[TSL_MAX_FINGERS];
};

enum teselo_status tsl_device_open(struct tsl_device *device, const char *path,
                                   struct teselo_input *input, struct teselo_error *error);

void tsl_device_close(struct tsl_device *device);

/* Whether it has anything but switches and sensors. */
bool tsl_device_useful(const struct tsl_device *device);

/* Feeds all that is waiting. Sets *vt if Ctrl-Alt-Fn was typed. False once the device is gone. */
bool tsl_device_read(struct tsl_device *device, int *vt);

/* Feeds the input what one of the kernel's events means. */
void tsl_device_translate(struct tsl_device *device, const struct input_event *event);

/* Cancels every key, axis and finger that the device holds. */
void tsl_device_let_go(struct tsl_device *device);

#endif
