/*
 * The renderer against naive painters, on random scenes.
 *
 * TESELO_SEED is the first seed and TESELO_ROUNDS their number. Check names the seed that failed
 * after the test's name.
 */
#include "unit/render.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

constexpr int DEFAULT_ROUNDS = 12;
constexpr int SCENES = 16; /* for each seed */

struct teselo_renderer *renderer_create(struct teselo_view *view, unsigned threads)
{
    struct teselo_renderer *renderer;

    ASSERT_OK(teselo_renderer_create(&renderer, view, &test_error));
    ASSERT_OK(teselo_renderer_set_threads(renderer, threads, &test_error));
    return renderer;
}

static enum teselo_format random_format(uint64_t *random)
{
    return random_next(random) % 4 ? TESELO_FORMAT_XRGB8888 : TESELO_FORMAT_RGB565;
}

void expect_full_draw(struct teselo_renderer *renderer, uint64_t *random,
                      const struct painting *expected, const char *context)
{
    struct canvas canvas = canvas_create(random, expected->size, random_format(random));

    ASSERT_OK(teselo_renderer_draw(renderer, &canvas.surface, 0, nullptr, &test_error));
    canvas_expect(&canvas, expected->colors, (size_t)expected->size.width, context);
    canvas_destroy(&canvas);
}

void expect_part(struct teselo_renderer *renderer, uint64_t *random,
                 const struct painting *expected, const char *context)
{
    const struct teselo_size whole = expected->size;
    const int32_t width = random_between(random, 1, whole.width);
    const int32_t height = random_between(random, 1, whole.height);
    const int32_t x = random_between(random, 0, whole.width - width);
    const int32_t y = random_between(random, 0, whole.height - height);
    struct canvas canvas =
        canvas_create(random, (struct teselo_size){ width, height }, random_format(random));
    char place[256];

    snprintf(place, sizeof(place), "%s, part at (%d, %d)", context, x, y);
    ASSERT_OK(teselo_renderer_draw_part(renderer, &canvas.surface, (struct teselo_point){ x, y },
                                        &test_error));
    canvas_expect(&canvas, expected->colors + y * whole.width + x, (size_t)whole.width, place);
    canvas_destroy(&canvas);
}

const char *choose_tier(size_t number)
{
    size_t count = 1;
    bool usable;

    while (tsl_kernels_tier(count, &usable) && usable)
        count++;
    setenv("TESELO_CPU", tsl_kernels_tier(number % count, &usable)->name, true);
    return teselo_cpu_tier();
}

static void check_scene(int seed, size_t scene, enum model_kind kind)
{
    static const unsigned thread_counts[] = { 1, 1, 1, 0, 2, 3, 7 };
    const char *const tier = choose_tier(scene);
    struct model *const model = model_create((uint64_t)seed * SCENES + scene, kind);
    const unsigned threads = thread_counts[roll(model, 0, TSL_COUNT(thread_counts) - 1)];
    struct teselo_renderer *const renderer = renderer_create(model->view, threads);
    const struct painting expected = paint(model);
    uint64_t random = model->random;
    char context[128];

    for (int warm = 0; warm < 2; warm++) {
        snprintf(context, sizeof(context), "scene %zu, %s, %u threads, %s", scene, tier, threads,
                 warm ? "warm" : "cold");
        expect_full_draw(renderer, &random, &expected, context);
        expect_part(renderer, &random, &expected, context);
    }
    free(expected.colors);
    teselo_renderer_destroy(renderer);
    model_destroy(model);
}

START_TEST(orthogonal_scenes_equal_an_independent_painter)
{
    for (size_t scene = 0; scene < SCENES; scene++)
        check_scene(_i, scene, MODEL_SIMPLE);
}

START_TEST(all_scenes_equal_their_painted_stamps)
{
    for (size_t scene = 0; scene < SCENES; scene++)
        check_scene(_i, scene, MODEL_GENERAL);
}

START_TEST(fractional_zooms_depend_on_no_tier_part_or_thread)
{
    for (size_t scene = 0; scene < SCENES / 2; scene++)
        check_scene(_i, scene, MODEL_SMOOTH);
}

/* Check's assertions are for one thread only, so the others just report a status. */
struct errand {
    struct model *model;
    struct canvas canvas;
    enum teselo_status status;
};

static void *draw_often(void *user)
{
    struct errand *const errand = user;
    struct teselo_renderer *renderer;

    errand->status = teselo_renderer_create(&renderer, errand->model->view, nullptr);
    for (int i = 0; !errand->status && i < 4; i++) {
        teselo_renderer_flush(renderer);
        errand->status =
            teselo_renderer_draw(renderer, &errand->canvas.surface, 0, nullptr, nullptr);
    }
    teselo_renderer_destroy(renderer);
    return nullptr;
}

START_TEST(two_scenes_draw_on_two_threads)
{
    struct errand errands[2];
    pthread_t threads[2];

    for (size_t i = 0; i < 2; i++) {
        struct model *const model = model_create(2 * (uint64_t)_i + i, MODEL_GENERAL);

        errands[i].model = model;
        errands[i].canvas = canvas_create(&model->random, teselo_view_surface_size(model->view),
                                          TESELO_FORMAT_XRGB8888);
    }
    /* Tilesets may be shared between threads. */
    for (size_t i = 0; i < 2; i++) {
        const struct teselo_point camera = teselo_view_camera(errands[i].model->view);
        struct teselo_sprite *sprite;

        ASSERT_OK(teselo_sprite_create(&sprite, errands[i].model->shown->world,
                                       errands[0].model->tileset, TILES / 4, &test_error));
        teselo_sprite_set_position(sprite,
                                   (struct teselo_vector){ (double)camera.x, (double)camera.y });
    }
    for (size_t i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], nullptr, draw_often, &errands[i]), 0);
    for (size_t i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_join(threads[i], nullptr), 0);
    for (struct errand *errand = errands; errand < errands + 2; errand++) {
        const struct painting expected = paint(errand->model);

        ck_assert_int_eq(errand->status, TESELO_OK);
        canvas_expect(&errand->canvas, expected.colors, (size_t)expected.size.width, "threads");
        free(expected.colors);
        canvas_destroy(&errand->canvas);
        model_destroy(errand->model);
    }
}

START_TEST(wide_and_tall_views_are_drawn_whole)
{
    const struct teselo_size cells =
        _i % 2 ? (struct teselo_size){ 2, 4200 } : (struct teselo_size){ 4200, 2 };
    const struct teselo_size size = { cells.width * STAGE_TILE - 9, cells.height * STAGE_TILE - 9 };
    struct stage stage = stage_create(cells, 2, size);

    ASSERT_OK(
        teselo_renderer_set_threads(stage.renderer, _i % 2 ? TESELO_MAX_THREADS : 0, &test_error));
    teselo_view_set_camera(stage.view, (struct teselo_point){ -3, 5 });
    stage_draw(&stage, 0);
    stage_expect(&stage, "a long view");
    stage_destroy(&stage);
}

START_TEST(bad_arguments_are_refused_and_write_nothing)
{
    struct stage stage =
        stage_create((struct teselo_size){ 4, 4 }, 1, (struct teselo_size){ 40, 30 });
    struct teselo_surface bad[] = { stage.canvas.surface, stage.canvas.surface,
                                    stage.canvas.surface, stage.canvas.surface };

    bad[0].width--;
    bad[1].height--;
    bad[2].pitch = 4;
    bad[3].pixels = nullptr;
    for (size_t i = 0; i < TSL_COUNT(bad); i++)
        ASSERT_FAILS(teselo_renderer_draw(stage.renderer, &bad[i], 0, nullptr, &test_error),
                     TESELO_ERROR_ARGUMENT, "surface");
    ck_assert_int_ne(teselo_renderer_set_threads(stage.renderer, TESELO_MAX_THREADS + 1, nullptr),
                     TESELO_OK);
    ck_assert(canvas_is_untouched(&stage.canvas));
    stage_destroy(&stage);
}

START_TEST(an_empty_view_draws_nothing)
{
    const struct teselo_size size = { _i & 1 ? 9 : 0, _i & 2 ? 9 : 0 };
    struct stage stage = stage_create((struct teselo_size){ 4, 4 }, 1, size);

    ck_assert_uint_eq(stage_draw(&stage, 0).count, 0);
    ck_assert(canvas_is_untouched(&stage.canvas));
    stage_destroy(&stage);
}

static int number_from_environment(const char *name, int otherwise)
{
    const char *const text = getenv(name);

    return text ? (int)strtol(text, nullptr, 10) : otherwise;
}

void add_seeded_test(TCase *tests, const TTest *test)
{
    const int first = number_from_environment("TESELO_SEED", 0);

    tcase_add_loop_test(tests, test, first,
                        first + number_from_environment("TESELO_ROUNDS", DEFAULT_ROUNDS));
}

void add_tests(TCase *tests)
{
    add_seeded_test(tests, orthogonal_scenes_equal_an_independent_painter);
    add_seeded_test(tests, all_scenes_equal_their_painted_stamps);
    add_seeded_test(tests, fractional_zooms_depend_on_no_tier_part_or_thread);
    add_seeded_test(tests, two_scenes_draw_on_two_threads);
    tcase_add_loop_test(tests, wide_and_tall_views_are_drawn_whole, 0, 2);
    tcase_add_test(tests, bad_arguments_are_refused_and_write_nothing);
    tcase_add_loop_test(tests, an_empty_view_draws_nothing, 0, 3);
    add_damage_tests(tests);
    add_memory_tests(tests);
    add_zoom_tests(tests);
}
