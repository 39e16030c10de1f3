/*
 * gadget CODE...: makes an input device, prints its node, and sends the events on standard input.
 *
 * A code is such as KEY_A, INPUT_PROP_DIRECT, or ABS_X=0:255 with a range. An event is "KEY_A 1".
 */
#include <err.h>
#include <libevdev/libevdev-uinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct code {
    unsigned type, number;
};

static struct code look_up(const char *name)
{
    const int type = libevdev_event_type_from_code_name(name);

    if (type < 0)
        errx(EXIT_FAILURE, "%s: no such code", name);
    return (struct code){ (unsigned)type, (unsigned)libevdev_event_code_from_code_name(name) };
}

static void enable(struct libevdev *device, char *word)
{
    const char *const name = strsep(&word, "=");
    const int property = libevdev_property_from_name(name);
    struct input_absinfo range = {};

    if (property >= 0) {
        libevdev_enable_property(device, (unsigned)property);
        return;
    }
    if (word) {
        range.minimum = (int)strtol(word, &word, 10);
        range.maximum = (int)strtol(word + 1, nullptr, 10);
    }

    const struct code code = look_up(name);

    libevdev_enable_event_code(device, code.type, code.number, word ? &range : nullptr);
}

int main(int argc, char **argv)
{
    struct libevdev *const device = libevdev_new();
    struct libevdev_uinput *uinput;
    char name[64], value[16];

    libevdev_set_name(device, "gadget");
    for (int i = 1; i < argc; i++)
        enable(device, argv[i]);
    if (libevdev_uinput_create_from_device(device, LIBEVDEV_UINPUT_OPEN_MANAGED, &uinput))
        err(EXIT_FAILURE, "/dev/uinput");
    puts(libevdev_uinput_get_devnode(uinput));
    fflush(stdout);
    while (scanf("%63s %15s", name, value) == 2) {
        const struct code code = look_up(name);

        libevdev_uinput_write_event(uinput, code.type, code.number,
                                    (int)strtol(value, nullptr, 10));
    }
    libevdev_uinput_destroy(uinput);
    libevdev_free(device);
    return EXIT_SUCCESS;
}
