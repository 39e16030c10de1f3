#include "cli/window-input.h"

#include <linux/input-event-codes.h>
#include <time.h>

#define KEY(scancode, key) [SDL_SCANCODE_##scancode] = KEY_##key
#define SAME(name) [SDL_SCANCODE_##name] = KEY_##name

/* Both kinds of code name a place on the keyboard, whatever its layout. */
/* clang-format off */
static const uint16_t keys[SDL_NUM_SCANCODES] = {
    SAME(A), SAME(B), SAME(C), SAME(D), SAME(E), SAME(F), SAME(G), SAME(H), SAME(I), SAME(J),
    SAME(K), SAME(L), SAME(M), SAME(N), SAME(O), SAME(P), SAME(Q), SAME(R), SAME(S), SAME(T),
    SAME(U), SAME(V), SAME(W), SAME(X), SAME(Y), SAME(Z), SAME(1), SAME(2), SAME(3), SAME(4),
    SAME(5), SAME(6), SAME(7), SAME(8), SAME(9), SAME(0), SAME(F1), SAME(F2), SAME(F3), SAME(F4),
    SAME(F5), SAME(F6), SAME(F7), SAME(F8), SAME(F9), SAME(F10), SAME(F11), SAME(F12),
    SAME(BACKSPACE), SAME(TAB), SAME(SPACE), SAME(MINUS), SAME(BACKSLASH), SAME(SEMICOLON),
    SAME(APOSTROPHE), SAME(GRAVE), SAME(COMMA), SAME(SLASH), SAME(INSERT), SAME(HOME), SAME(PAGEUP),
    SAME(DELETE), SAME(END), SAME(PAGEDOWN), SAME(RIGHT), SAME(LEFT), SAME(DOWN), SAME(UP),
    KEY(RETURN, ENTER), KEY(ESCAPE, ESC), KEY(EQUALS, EQUAL), KEY(LEFTBRACKET, LEFTBRACE),
    KEY(RIGHTBRACKET, RIGHTBRACE), KEY(PERIOD, DOT), KEY(LCTRL, LEFTCTRL), KEY(LSHIFT, LEFTSHIFT),
    KEY(LALT, LEFTALT), KEY(RCTRL, RIGHTCTRL), KEY(RSHIFT, RIGHTSHIFT), KEY(RALT, RIGHTALT),
    KEY(KP_DIVIDE, KPSLASH), KEY(KP_MULTIPLY, KPASTERISK), KEY(KP_MINUS, KPMINUS),
    KEY(KP_PLUS, KPPLUS), KEY(KP_ENTER, KPENTER), KEY(KP_PERIOD, KPDOT), KEY(KP_0, KP0),
    KEY(KP_1, KP1), KEY(KP_2, KP2), KEY(KP_3, KP3), KEY(KP_4, KP4), KEY(KP_5, KP5), KEY(KP_6, KP6),
    KEY(KP_7, KP7), KEY(KP_8, KP8), KEY(KP_9, KP9),
};
/* clang-format on */

static const uint16_t mouse_buttons[UINT8_MAX + 1] = {
    [SDL_BUTTON_LEFT] = BTN_LEFT, [SDL_BUTTON_MIDDLE] = BTN_MIDDLE, [SDL_BUTTON_RIGHT] = BTN_RIGHT,
    [SDL_BUTTON_X1] = BTN_SIDE,   [SDL_BUTTON_X2] = BTN_EXTRA,
};

static const uint16_t pad_buttons[UINT8_MAX + 1] = {
    [SDL_CONTROLLER_BUTTON_A] = BTN_A,
    [SDL_CONTROLLER_BUTTON_B] = BTN_B,
    [SDL_CONTROLLER_BUTTON_X] = BTN_X,
    [SDL_CONTROLLER_BUTTON_Y] = BTN_Y,
    [SDL_CONTROLLER_BUTTON_BACK] = BTN_SELECT,
    [SDL_CONTROLLER_BUTTON_GUIDE] = BTN_MODE,
    [SDL_CONTROLLER_BUTTON_START] = BTN_START,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = BTN_THUMBL,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = BTN_THUMBR,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = BTN_TL,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = BTN_TR,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = BTN_DPAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = BTN_DPAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = BTN_DPAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = BTN_DPAD_RIGHT,
};

static const uint16_t pad_axes[SDL_CONTROLLER_AXIS_MAX] = {
    [SDL_CONTROLLER_AXIS_LEFTX] = ABS_X,       [SDL_CONTROLLER_AXIS_LEFTY] = ABS_Y,
    [SDL_CONTROLLER_AXIS_RIGHTX] = ABS_RX,     [SDL_CONTROLLER_AXIS_RIGHTY] = ABS_RY,
    [SDL_CONTROLLER_AXIS_TRIGGERLEFT] = ABS_Z, [SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = ABS_RZ,
};

static void feed(struct teselo_loop *loop, struct teselo_event event)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    event.time = (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
    teselo_input_feed(teselo_loop_input(loop), &event);
}

static void feed_key(struct teselo_loop *loop, unsigned code, Uint8 state)
{
    if (code)
        feed(loop, (struct teselo_event){
                       .type = TESELO_EVENT_KEY, .code = code, .value = state == SDL_PRESSED });
}

static void feed_position(struct teselo_loop *loop, enum teselo_event_type type, unsigned finger,
                          struct teselo_point turned)
{
    const struct teselo_point pixel = teselo_view_unturn(teselo_loop_view(loop), turned);

    feed(loop, (struct teselo_event){ .type = type,
                                      .code = finger,
                                      .position = { (double)pixel.x, (double)pixel.y } });
}

static void feed_finger(struct teselo_loop *loop, const SDL_TouchFingerEvent *event)
{
    const struct teselo_size size = teselo_view_surface_size(teselo_loop_view(loop));

    feed_position(loop,
                  event->type == SDL_FINGERDOWN ? TESELO_EVENT_TOUCH_DOWN
                  : event->type == SDL_FINGERUP ? TESELO_EVENT_TOUCH_UP
                                                : TESELO_EVENT_TOUCH_MOVE,
                  (unsigned)event->fingerId,
                  (struct teselo_point){ (int64_t)(event->x * (float)(size.width - 1)),
                                         (int64_t)(event->y * (float)(size.height - 1)) });
}

static void feed_axis(struct teselo_loop *loop, const SDL_ControllerAxisEvent *event)
{
    if (event->axis < SDL_CONTROLLER_AXIS_MAX)
        feed(loop, (struct teselo_event){ .type = TESELO_EVENT_AXIS,
                                          .code = pad_axes[event->axis],
                                          .value = (double)event->value / SDL_JOYSTICK_AXIS_MAX });
}

void window_feed(struct teselo_loop *loop, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        feed_key(loop, keys[event->key.keysym.scancode], event->key.state);
        break;
    case SDL_MOUSEMOTION:
        feed_position(loop, TESELO_EVENT_POINTER, 0,
                      (struct teselo_point){ event->motion.x, event->motion.y });
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        feed_key(loop, mouse_buttons[event->button.button], event->button.state);
        break;
    case SDL_MOUSEWHEEL:
        feed(loop, (struct teselo_event){ .type = TESELO_EVENT_WHEEL, .value = event->wheel.y });
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        feed_finger(loop, &event->tfinger);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        sdl.GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        sdl.GameControllerClose(sdl.GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        feed_key(loop, pad_buttons[event->cbutton.button], event->cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        feed_axis(loop, &event->caxis);
        break;
    default:
        break;
    }
}
