/* Fails each of the library's own allocations in turn, while it loads and reloads. */
#include <stdio.h>
#include <stdlib.h>

#include "support/heap.h"
#include "unit/booth.h"

constexpr int SIDE = 48;

/* Small files of every format, which tests/fuzz/seeds.py describes. */
static const char *const seeds[] = { "mappy.teselo", "triad.teselo", "all.teselo", "map.tmx",
                                     "map.tmj" };

static const char *write_seeds(const char *name)
{
    ck_assert_int_eq(setenv("SEEDS", scratch_path(""), 1), 0);
    ck_assert_int_eq(system("python3 -B \"$TESELO_SOURCE/tests/fuzz/seeds.py\" \"$SEEDS\""), 0);
    return scratch_path(name);
}

static enum teselo_status show(const char *path, void *pixels)
{
    const struct teselo_surface surface = {
        .pixels = pixels, .pitch = SIDE * sizeof(uint32_t), .width = SIDE, .height = SIDE
    };
    const struct teselo_load_options options = { .no_text = true };
    const struct teselo_view_style style = { { SIDE, SIDE }, .zoom = 1 };
    struct teselo_renderer *renderer = nullptr;
    struct teselo_scene *scene = nullptr;
    struct teselo_view *view = nullptr;
    const bool failed = teselo_scene_load(&scene, path, &options, &test_error) ||
                        teselo_scene_preload(scene, &test_error) ||
                        teselo_view_create(&view, scene, &test_error) ||
                        teselo_view_set_style(view, &style, &test_error) ||
                        teselo_renderer_create(&renderer, view, &test_error) ||
                        teselo_renderer_draw(renderer, &surface, 0, nullptr, &test_error);

    teselo_renderer_destroy(renderer);
    teselo_view_destroy(view);
    teselo_scene_destroy(scene);
    return failed ? test_error.status : TESELO_OK;
}

START_TEST(a_load_gives_the_right_picture_or_says_that_memory_ran_out)
{
    const char *const path = write_seeds(seeds[_i]);
    static uint32_t expected[SIDE * SIDE], pixels[SIDE * SIDE];
    const size_t first = allocations;

    ASSERT_OK(show(path, expected));

    const size_t count = allocations - first;

    ck_assert_uint_gt(count, 10);
    for (size_t nth = 1; nth <= count; nth++) {
        const size_t held = bytes_held;

        doomed = allocations + nth;

        const enum teselo_status status = show(path, pixels);

        doomed = 0;
        ck_assert_msg(status ? status == TESELO_ERROR_MEMORY
                             : memcmp(pixels, expected, sizeof(pixels)) == 0,
                      "allocation %zu: %s", nth, status ? test_error.message : "a wrong picture");
        ck_assert_msg((ptrdiff_t)(bytes_held - held) <= 0, "allocation %zu: a leak", nth);
    }
}

START_TEST(a_reload_without_memory_leaves_the_old_content)
{
    size_t failures = 0;
    bool reached = true;
    const char *const path = write_seeds("all.teselo");
    struct teselo_kiosk_options options = booth_options("[minimap]\ncorner = topright\n");

    options.path = path;
    options.load.no_text = true;
    booth_start(&options);

    const uint32_t color = booth_pixel(160, 120);
    const size_t shown = booth_count(color);

    for (size_t nth = 1; reached; nth++) {
        booth.lacks_memory = true;
        doomed = allocations + nth;
        booth_reload();
        reached = allocations >= doomed;
        doomed = 0;
        booth.lacks_memory = false;
        teselo_loop_wake(teselo_kiosk_loop(booth.kiosk));
        booth_run(34);

        const char *const failure = booth_status().reload_error;

        if (failure)
            ASSERT_HAS(failure, "memory");
        failures += failure != nullptr;
        ck_assert_msg(booth_count(color) == shown, "allocation %zu: another picture", nth);
    }
    ck_assert_uint_gt(failures, 10);
    ck_assert_pstr_eq(booth_status().reload_error, nullptr);
    booth_close();
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_load_gives_the_right_picture_or_says_that_memory_ran_out, 0,
                        sizeof(seeds) / sizeof(*seeds));
    tcase_add_test(tests, a_reload_without_memory_leaves_the_old_content);
}
