/* Which evdev code means which button or axis. */
#ifndef TSL_CONSOLE_BINDINGS_H
#define TSL_CONSOLE_BINDINGS_H

#include <linux/input-event-codes.h>
#include <teselo/input.h>

/* A contact is whatever can hold a button: a key, or one direction of an axis. */
#define TSL_AXIS_CONTACT(code, positive) (KEY_CNT + 2 * (code) + (positive))
#define TSL_CONTACTS TSL_AXIS_CONTACT(ABS_CNT, 0)

struct tsl_bindings {
    uint8_t buttons[TSL_CONTACTS];
    struct {
        uint8_t axis;
        bool reversed;
    } axes[ABS_CNT];
};

extern const struct tsl_bindings tsl_default_bindings;

enum teselo_status tsl_bind_button(struct tsl_bindings *bindings, const char *name,
                                   enum teselo_button button, struct teselo_error *error);

enum teselo_status tsl_bind_axis(struct tsl_bindings *bindings, const char *name,
                                 enum teselo_axis axis, struct teselo_error *error);

#endif
