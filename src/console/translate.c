/* From the kernel's events to Teselo's. */
#include "base/geometry.h"
#include "console/device.h"
#include "console/input.h"

/* How far the pointer goes for a stroke across a whole touchpad. */
constexpr int TOUCHPAD_PIXELS = 1200;

static void feed(const struct tsl_device *device, struct teselo_event event)
{
    event.time = device->time;
    teselo_input_feed(device->input, &event);
}

/* From 0 to 1. Each value stands for the middle of its share of the range. */
static double fraction(const struct tsl_device *device, unsigned code, int value)
{
    const double low = libevdev_get_abs_minimum(device->evdev, code);
    const double span = libevdev_get_abs_maximum(device->evdev, code) - low + 1;

    return span > 0 ? (value - low + 0.5) / span : 0.5;
}

/* From -1 to 1. */
static double deflection(const struct tsl_device *device, unsigned code, int value)
{
    const double low = libevdev_get_abs_minimum(device->evdev, code);
    const double span = libevdev_get_abs_maximum(device->evdev, code) - low;

    return span > 0 ? 2 * (value - low) / span - 1 : 0;
}

static bool has_sticks(const struct tsl_device *device)
{
    return device->kind == TSL_DEVICE_GAMEPAD || device->kind == TSL_DEVICE_OTHER;
}

static int slot_count(const struct tsl_device *device)
{
    return (int)tsl_clamp(libevdev_get_num_slots(device->evdev), 0, TSL_MAX_FINGERS);
}

/* What a device without slots reports. */
static struct tsl_finger only_finger(const struct tsl_device *device)
{
    return (struct tsl_finger){
        .down = libevdev_get_event_value(device->evdev, EV_KEY, BTN_TOUCH) != 0,
        .x = libevdev_get_event_value(device->evdev, EV_ABS, ABS_X),
        .y = libevdev_get_event_value(device->evdev, EV_ABS, ABS_Y),
    };
}

static struct tsl_finger finger_in_slot(const struct tsl_device *device, unsigned slot)
{
    const int tracking = libevdev_get_slot_value(device->evdev, slot, ABS_MT_TRACKING_ID);

    return (struct tsl_finger){
        .down = tracking >= 0,
        .tracking = tracking,
        .x = libevdev_get_slot_value(device->evdev, slot, ABS_MT_POSITION_X),
        .y = libevdev_get_slot_value(device->evdev, slot, ABS_MT_POSITION_Y),
    };
}

static struct teselo_vector locate(const struct tsl_device *device, struct tsl_finger finger)
{
    const bool slots = device->kind == TSL_DEVICE_TOUCHSCREEN && slot_count(device) > 0;
    const struct teselo_vector point = {
        fraction(device, slots ? ABS_MT_POSITION_X : ABS_X, finger.x),
        fraction(device, slots ? ABS_MT_POSITION_Y : ABS_Y, finger.y),
    };

    return tsl_input_locate(device->input, point);
}

static void feed_touch(const struct tsl_device *device, enum teselo_event_type type, unsigned slot,
                       bool cancelled)
{
    feed(device, (struct teselo_event){ .type = type,
                                        .code = (unsigned)device->fd * TSL_MAX_FINGERS + slot,
                                        .position = locate(device, device->fingers[slot]),
                                        .cancelled = cancelled });
}

static void update_finger(struct tsl_device *device, unsigned slot, struct tsl_finger now)
{
    const struct tsl_finger before = device->fingers[slot];
    const bool stays = before.down && now.down && before.tracking == now.tracking;

    if (before.down && !stays)
        feed_touch(device, TESELO_EVENT_TOUCH_UP, slot, false);
    device->fingers[slot] = now;
    if (now.down && !stays)
        feed_touch(device, TESELO_EVENT_TOUCH_DOWN, slot, false);
    else if (stays && (now.x != before.x || now.y != before.y))
        feed_touch(device, TESELO_EVENT_TOUCH_MOVE, slot, false);
}

static void report_fingers(struct tsl_device *device)
{
    const unsigned slots = (unsigned)slot_count(device);

    for (unsigned slot = 0; slot < slots; slot++)
        update_finger(device, slot, finger_in_slot(device, slot));
    if (!slots)
        update_finger(device, 0, only_finger(device));
}

static void follow_touchpad(struct tsl_device *device)
{
    const struct tsl_finger before = device->fingers[0];
    const struct tsl_finger now =
        slot_count(device) ? finger_in_slot(device, 0) : only_finger(device);
    const double scale =
        TOUCHPAD_PIXELS * (fraction(device, ABS_X, 1) - fraction(device, ABS_X, 0));

    device->moved = before.down && now.down && before.tracking == now.tracking;
    if (device->moved)
        device->motion = (struct teselo_vector){ ((double)now.x - before.x) * scale,
                                                 ((double)now.y - before.y) * scale };
    device->fingers[0] = now;
}

/* Only a mouse that moves shows the pointer: some touchscreens bring one that never does. */
static void report_pointer(struct tsl_device *device)
{
    if (!device->moved)
        return;
    feed(device,
         (struct teselo_event){ .type = TESELO_EVENT_POINTER,
                                .position = device->kind == TSL_DEVICE_TABLET
                                                ? locate(device, only_finger(device))
                                                : tsl_input_nudge(device->input, device->motion) });
    device->motion = (struct teselo_vector){};
    device->moved = false;
    device->has_pointed = true;
}

static void translate_key(struct tsl_device *device, const struct input_event *event)
{
    const bool repeat = event->value == 2;

    if (repeat || (event->code >= BTN_DIGI && event->code <= BTN_TOOL_QUADTAP))
        return;
    /* A click belongs where the pointer has just gone. */
    report_pointer(device);
    feed(device, (struct teselo_event){
                     .type = TESELO_EVENT_KEY, .code = event->code, .value = event->value });
}

static void translate_relative(struct tsl_device *device, const struct input_event *event)
{
    if (event->code == REL_WHEEL) {
        feed(device, (struct teselo_event){ .type = TESELO_EVENT_WHEEL, .value = event->value });
    } else if (event->code == REL_X || event->code == REL_Y) {
        *(event->code == REL_X ? &device->motion.x : &device->motion.y) += event->value;
        device->moved = true;
    }
}

static void translate_absolute(struct tsl_device *device, const struct input_event *event)
{
    if (device->kind == TSL_DEVICE_TABLET)
        device->moved = true;
    else if (has_sticks(device))
        feed(device,
             (struct teselo_event){ .type = TESELO_EVENT_AXIS,
                                    .code = event->code,
                                    .value = deflection(device, event->code, event->value) });
}

void tsl_device_translate(struct tsl_device *device, const struct input_event *event)
{
    device->time =
        (uint64_t)event->input_event_sec * 1000 + (uint64_t)event->input_event_usec / 1000;
    if (event->type == EV_KEY) {
        translate_key(device, event);
    } else if (event->type == EV_REL) {
        translate_relative(device, event);
    } else if (event->type == EV_ABS) {
        translate_absolute(device, event);
    } else if (event->type == EV_SYN && event->code == SYN_REPORT) {
        if (device->kind == TSL_DEVICE_TOUCHSCREEN)
            report_fingers(device);
        if (device->kind == TSL_DEVICE_TOUCHPAD)
            follow_touchpad(device);
        report_pointer(device);
    }
}

void tsl_device_let_go(struct tsl_device *device)
{
    struct teselo_event event = { .type = TESELO_EVENT_KEY, .cancelled = true };

    for (event.code = 0; event.code < KEY_CNT; event.code++)
        if (libevdev_get_event_value(device->evdev, EV_KEY, event.code))
            feed(device, event);
    event.type = TESELO_EVENT_AXIS;
    for (event.code = 0; event.code < ABS_CNT && has_sticks(device); event.code++)
        if (libevdev_has_event_code(device->evdev, EV_ABS, event.code))
            feed(device, event);
    for (unsigned slot = 0; slot < TSL_MAX_FINGERS; slot++)
        if (device->kind == TSL_DEVICE_TOUCHSCREEN && device->fingers[slot].down)
            feed_touch(device, TESELO_EVENT_TOUCH_UP, slot, true);
    if (device->has_pointed && teselo_input_pointer(device->input, &event.position))
        feed(device, (struct teselo_event){ .type = TESELO_EVENT_POINTER,
                                            .position = event.position,
                                            .cancelled = true });
}
