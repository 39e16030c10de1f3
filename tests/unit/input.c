/* Buttons, axes and bindings, and where a touch lands. */
#include <linux/input-event-codes.h>
#include <math.h>

#include "console/input.h"
#include "support/support.h"

#define ASSERT_BUTTON(button, is_held, is_pressed, is_released)                                    \
    do {                                                                                           \
        const struct teselo_button_state state = teselo_input_button(input, button);               \
        ck_assert_int_eq(state.held, is_held);                                                     \
        ck_assert_int_eq(state.pressed, is_pressed);                                               \
        ck_assert_int_eq(state.released, is_released);                                             \
    } while (0)

static struct teselo_input *input;

static void set_up(void)
{
    ASSERT_OK(teselo_input_create(&input, &test_error));
}

static void tear_down(void)
{
    teselo_input_destroy(input);
}

static void key(unsigned code, int value)
{
    teselo_input_feed(input, &(struct teselo_event){ TESELO_EVENT_KEY, code, .value = value });
}

static void axis(unsigned code, double value)
{
    teselo_input_feed(input, &(struct teselo_event){ TESELO_EVENT_AXIS, code, .value = value });
}

START_TEST(a_tap_between_frames_is_not_lost)
{
    key(KEY_LEFT, 1);
    key(KEY_LEFT, 0);
    ASSERT_BUTTON(TESELO_BUTTON_LEFT, false, true, true);
    ck_assert_double_eq(teselo_input_direction(input).x, -1);
    teselo_input_next_frame(input);
    ASSERT_BUTTON(TESELO_BUTTON_LEFT, false, false, false);
    ck_assert_double_eq(teselo_input_direction(input).x, 0);
}
END_TEST

START_TEST(a_button_is_held_until_its_last_key_lets_go)
{
    key(KEY_SPACE, 1);
    teselo_input_next_frame(input);
    key(KEY_SPACE, 1);
    key(BTN_SOUTH, 1);
    key(KEY_SPACE, 0);
    ASSERT_BUTTON(TESELO_BUTTON_A, true, false, false);
    key(BTN_SOUTH, 0);
    ASSERT_BUTTON(TESELO_BUTTON_A, false, false, true);
}
END_TEST

START_TEST(rebinding_a_held_key_leaves_nothing_stuck)
{
    key(KEY_UP, 1);
    ASSERT_OK(teselo_input_bind_button(input, "KEY_UP", TESELO_BUTTON_B, &test_error));
    key(KEY_UP, 0);
    ASSERT_BUTTON(TESELO_BUTTON_UP, false, true, true);
    key(KEY_UP, 1);
    ASSERT_BUTTON(TESELO_BUTTON_B, true, true, false);
}
END_TEST

START_TEST(an_axis_presses_a_button_without_chatter)
{
    ASSERT_OK(teselo_input_bind_button(input, "ABS_RZ+", TESELO_BUTTON_R, &test_error));
    axis(ABS_RZ, -1);
    axis(ABS_RZ, 0.45);
    ASSERT_BUTTON(TESELO_BUTTON_R, false, false, false);
    axis(ABS_RZ, 0.55);
    axis(ABS_RZ, 0.45);
    ASSERT_BUTTON(TESELO_BUTTON_R, true, true, false);
    axis(ABS_RZ, 0.35);
    ASSERT_BUTTON(TESELO_BUTTON_R, false, true, true);
}
END_TEST

START_TEST(axes_have_a_dead_zone_and_can_be_reversed)
{
    ASSERT_OK(teselo_input_set_dead_zone(input, 0.5, &test_error));
    ASSERT_OK(teselo_input_bind_axis(input, "ABS_WHEEL-", TESELO_AXIS_RIGHT_X, &test_error));
    axis(ABS_WHEEL, 0.49);
    ck_assert_double_eq(teselo_input_axis(input, TESELO_AXIS_RIGHT_X), 0);
    axis(ABS_WHEEL, 0.75);
    ck_assert_double_eq(teselo_input_axis(input, TESELO_AXIS_RIGHT_X), -0.5);
    axis(ABS_X, 7);
    key(KEY_DOWN, 1);
    ck_assert_double_eq_tol(teselo_input_direction(input).x, sqrt(0.5), 1e-9);
    ck_assert_double_eq_tol(teselo_input_direction(input).y, sqrt(0.5), 1e-9);
}
END_TEST

START_TEST(bad_settings_are_refused)
{
    const enum teselo_status bad = TESELO_ERROR_ARGUMENT;

    ASSERT_FAILS(teselo_input_bind_button(input, "KEY_NO_SUCH", TESELO_BUTTON_A, &test_error), bad,
                 "KEY_NO_SUCH");
    ASSERT_FAILS(teselo_input_bind_button(input, "ABS_X", TESELO_BUTTON_A, &test_error), bad,
                 "ABS_HAT0X-");
    ASSERT_FAILS(teselo_input_bind_axis(input, "KEY_A", TESELO_AXIS_LEFT_X, &test_error), bad,
                 "not an axis");
    ASSERT_FAILS(teselo_input_set_dead_zone(input, NAN, &test_error), bad, "dead zone");
    ASSERT_FAILS(teselo_input_set_calibration(input, (double[6]){ 1, 1, 0, 1, 1, 0 }, &test_error),
                 bad, "matrix");
}
END_TEST

/* A quarter of the way along the panel's top, in a view of 400x200 that is turned _i times. */
START_TEST(a_touch_is_calibrated_and_then_turned)
{
    static const struct teselo_vector expected[] = {
        { 100, 25 }, { 50, 150 }, { 300, 175 }, { 350, 50 }
    };
    static const double swap_and_mirror[] = { 0, -1, 1, 1, 0, 0 };

    teselo_input_set_view(input, (struct teselo_size){ 400, 200 }, (enum teselo_rotation)_i);
    ASSERT_OK(teselo_input_set_calibration(input, swap_and_mirror, &test_error));

    const struct teselo_vector at = tsl_input_locate(input, (struct teselo_vector){ 0.125, 0.75 });

    ck_assert_double_eq(at.x, expected[_i].x);
    ck_assert_double_eq(at.y, expected[_i].y);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_tap_between_frames_is_not_lost);
    tcase_add_test(tests, a_button_is_held_until_its_last_key_lets_go);
    tcase_add_test(tests, rebinding_a_held_key_leaves_nothing_stuck);
    tcase_add_test(tests, an_axis_presses_a_button_without_chatter);
    tcase_add_test(tests, axes_have_a_dead_zone_and_can_be_reversed);
    tcase_add_test(tests, bad_settings_are_refused);
    tcase_add_loop_test(tests, a_touch_is_calibrated_and_then_turned, 0, 4);
}
