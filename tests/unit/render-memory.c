/* What the renderer allocates. */
#include <stdio.h>
#include <stdlib.h>

#include "support/heap.h"
#include "unit/render.h"

/* Scrolls to and fro while the clock runs, and returns how many allocations that took. */
static size_t take_tour(struct model *model, struct teselo_renderer *renderer,
                        const struct canvas *canvas, struct teselo_point start)
{
    const size_t before = allocations;

    for (int frame = 0; frame < 6; frame++) {
        teselo_view_set_camera(
            model->view, (struct teselo_point){ start.x + frame / 2 * 7, start.y - frame / 2 });
        teselo_scene_set_time(model->scene, 40 * (uint64_t)frame);
        ASSERT_OK(
            teselo_renderer_draw(renderer, &canvas->surface, frame > 0, nullptr, &test_error));
    }
    return allocations - before;
}

START_TEST(warm_frames_allocate_nothing)
{
    for (uint64_t scene = 0; scene < 4; scene++) {
        struct model *const model = model_create(4 * (uint64_t)_i + scene, scene % MODEL_KINDS);
        struct teselo_renderer *const renderer = renderer_create(model->view, 1);
        const struct teselo_point start = teselo_view_camera(model->view);
        struct canvas canvas = canvas_create(&model->random, teselo_view_surface_size(model->view),
                                             TESELO_FORMAT_XRGB8888);

        ck_assert_uint_gt(take_tour(model, renderer, &canvas, start), 0);
        take_tour(model, renderer, &canvas, start);

        const size_t count = take_tour(model, renderer, &canvas, start);

        ck_assert_msg(!count, "scene %d: %zu allocations", (int)scene, count);
        canvas_destroy(&canvas);
        teselo_renderer_destroy(renderer);
        model_destroy(model);
    }
}

START_TEST(caches_stay_bounded_where_stacks_never_repeat)
{
    constexpr int VIEW = 32;     /* cells on a side */
    constexpr int SCREENS = 160; /* whose stacks would take 160 MiB */
    constexpr int MOST_BYTES = 48 << 20;
    struct stage stage = stage_create((struct teselo_size){ VIEW * SCREENS, VIEW }, 4,
                                      (struct teselo_size){ VIEW * STAGE_TILE, VIEW * STAGE_TILE });
    const size_t before = bytes_held;
    size_t most[2] = { 0, 0 };

    for (int64_t screen = 0; screen < SCREENS; screen++) {
        size_t *const half = &most[screen >= SCREENS / 2];

        teselo_view_set_camera(stage.view,
                               (struct teselo_point){ screen * VIEW * STAGE_TILE - 1, 0 });
        stage_draw(&stage, 1);
        if (bytes_held - before > *half)
            *half = bytes_held - before;
        if (screen % 53 == 0)
            stage_expect(&stage, "a full cache");
    }
    ck_assert_uint_lt(most[1], MOST_BYTES);
    ck_assert_uint_le(most[1], most[0] + most[0] / 20);
    stage_destroy(&stage);
}

/* Fails the nth allocation of a first frame. Returns false if there were not so many. */
static bool survives_failure(struct model *model, const struct painting *expected, size_t nth)
{
    struct teselo_renderer *const renderer = renderer_create(model->view, 1);
    struct canvas canvas = canvas_create(&model->random, expected->size, TESELO_FORMAT_XRGB8888);
    char context[64];

    doomed = allocations + nth;

    const enum teselo_status status =
        teselo_renderer_draw(renderer, &canvas.surface, 0, nullptr, nullptr);
    const bool failed = allocations >= doomed;

    doomed = 0;
    snprintf(context, sizeof(context), "after allocation %zu failed", nth);
    if (status) {
        ck_assert_int_eq(status, TESELO_ERROR_MEMORY);
        ASSERT_OK(teselo_renderer_draw(renderer, &canvas.surface, 0, nullptr, &test_error));
    }
    canvas_expect(&canvas, expected->colors, (size_t)expected->size.width, context);
    canvas_destroy(&canvas);
    teselo_renderer_destroy(renderer);
    return failed;
}

START_TEST(a_frame_that_ran_out_of_memory_can_be_drawn_again)
{
    struct model *const model = model_create((uint64_t)_i, MODEL_GENERAL);
    const struct painting expected = paint(model);
    size_t nth = 1;

    while (survives_failure(model, &expected, nth))
        nth += 1 + nth / 16;
    ck_assert_uint_gt(nth, 1);
    free(expected.colors);
    model_destroy(model);
}

void add_memory_tests(TCase *tests)
{
    add_seeded_test(tests, warm_frames_allocate_nothing);
    add_seeded_test(tests, a_frame_that_ran_out_of_memory_can_be_drawn_again);
    tcase_add_test(tests, caches_stay_bounded_where_stacks_never_repeat);
}
