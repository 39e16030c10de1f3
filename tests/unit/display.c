/* The choice of a mode, and the buffers of a display in memory. tests/vm has the real screens. */
#include "base/array.h"
#include "display/mode.h"
#include "support/support.h"

#define MODE(width, height, hertz, ...)                                                            \
    { .clock = (hertz) * 4000,                                                                     \
      .hdisplay = (width),                                                                         \
      .htotal = 2000,                                                                              \
      .vdisplay = (height),                                                                        \
      .vtotal = 2000,                                                                              \
      __VA_ARGS__ }

/* A television that lists an interlaced mode first, and prefers it. */
static drmModeModeInfo modes[] = {
    MODE(1920, 1080, 30, .flags = DRM_MODE_FLAG_INTERLACE, .type = DRM_MODE_TYPE_PREFERRED),
    MODE(1920, 1080, 24, .flags = 0),
    MODE(1280, 720, 50, .flags = 0),
    MODE(1280, 720, 60, .flags = 0),
    MODE(1366, 768, 60, .type = DRM_MODE_TYPE_PREFERRED),
};

static ptrdiff_t choose(struct teselo_mode wish, const drmModeModeInfo *keep)
{
    const drmModeConnector connector = { .count_modes = TSL_COUNT(modes), .modes = modes };
    const drmModeModeInfo *const mode = tsl_mode_choose(&connector, wish, keep);

    return mode ? mode - modes : -1;
}

START_TEST(the_mode_in_use_beats_the_native_one_unless_it_is_interlaced)
{
    ck_assert_int_eq(choose((struct teselo_mode){}, nullptr), 4);
    ck_assert_int_eq(choose((struct teselo_mode){}, &modes[2]), 2);
    ck_assert_int_eq(choose((struct teselo_mode){}, &modes[0]), 4);
}
END_TEST

START_TEST(a_wish_is_met_or_refused)
{
    ck_assert_int_eq(choose((struct teselo_mode){ { 1280, 720 }, 0 }, &modes[4]), 3);
    ck_assert_int_eq(choose((struct teselo_mode){ { 1280, 720 }, 50 }, &modes[3]), 2);
    ck_assert_int_eq(choose((struct teselo_mode){ { 1920, 1080 }, 59.94 }, nullptr), 0);
    ck_assert_int_eq(choose((struct teselo_mode){ { 1280, 720 }, 75 }, nullptr), -1);
}
END_TEST

static unsigned show_frame(struct teselo_display *display)
{
    struct teselo_buffer buffer;

    ck_assert(teselo_display_acquire(display, &buffer));
    ASSERT_OK(teselo_display_present(display, nullptr, &test_error));
    return buffer.age;
}

START_TEST(buffers_have_an_age_until_the_picture_is_lost)
{
    const struct teselo_memory_options options = { .mode.size = { 5, 3 }, .buffers = 3 };
    struct teselo_display *display;
    struct teselo_buffer buffer;

    ASSERT_OK(teselo_display_create_memory(&display, &options, &test_error));
    for (unsigned frame = 0; frame < 7; frame++)
        ck_assert_uint_eq(show_frame(display), frame < 3 ? 0 : 3);
    teselo_display_set_blank(display, true);
    ck_assert(!teselo_display_acquire(display, &buffer));
    ASSERT_FAILS(teselo_display_present(display, nullptr, &test_error), TESELO_ERROR_ARGUMENT,
                 "no buffer");
    teselo_display_set_blank(display, false);
    ck_assert_uint_eq(show_frame(display), 0);
    ASSERT_FAILS(teselo_display_resize(display, (struct teselo_size){ 0, 9 }, &test_error),
                 TESELO_ERROR_ARGUMENT, "needs a size");
    ck_assert_int_eq(teselo_display_screen(display)->mode.size.width, 5);
    teselo_display_destroy(display);
}
END_TEST

START_TEST(a_file_is_no_card)
{
    struct teselo_kms_options options = { .device = scratch_write("card", "text", 4) };
    struct teselo_display *display;
    struct teselo_buffer buffer;

    ASSERT_FAILS(teselo_display_create_kms(&display, &options, &test_error), TESELO_ERROR_NOT_FOUND,
                 "not a card");
    options.wait = true;
    ASSERT_OK(teselo_display_create_kms(&display, &options, &test_error));
    ck_assert(!teselo_display_acquire(display, &buffer));
    teselo_display_destroy(display);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_mode_in_use_beats_the_native_one_unless_it_is_interlaced);
    tcase_add_test(tests, a_wish_is_met_or_refused);
    tcase_add_test(tests, buffers_have_an_age_until_the_picture_is_lost);
    tcase_add_test(tests, a_file_is_no_card);
}
