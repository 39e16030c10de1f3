/* Two threads, each with a scene of its own, must draw what one thread draws alone. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/support.h"

constexpr int SIDE = 96;
constexpr int FRAMES = 20;

struct job {
    char path[4096];
    uint32_t frames[FRAMES][SIDE * SIDE];
    struct teselo_error error;
};

static void *run(void *user)
{
    const struct teselo_view_style style = { { SIDE, SIDE }, .zoom = 1 };
    struct job *const job = user;
    struct teselo_renderer *renderer = nullptr;
    struct teselo_scene *scene = nullptr;
    struct teselo_view *view = nullptr;
    bool failed = teselo_scene_load(&scene, job->path, nullptr, &job->error) ||
                  teselo_view_create(&view, scene, &job->error) ||
                  teselo_view_set_style(view, &style, &job->error) ||
                  teselo_renderer_create(&renderer, view, &job->error);

    for (int64_t frame = 0; frame < FRAMES && !failed; frame++) {
        const struct teselo_surface surface = { .pixels = job->frames[frame],
                                                .pitch = SIDE * sizeof(uint32_t),
                                                .width = SIDE,
                                                .height = SIDE };

        teselo_view_set_camera(view, (struct teselo_point){ 47 * frame, 29 * frame });
        teselo_scene_set_time(scene, 100 * (uint64_t)frame);
        failed = teselo_renderer_draw(renderer, &surface, 0, nullptr, &job->error);
    }
    teselo_renderer_destroy(renderer);
    teselo_view_destroy(view);
    teselo_scene_destroy(scene);
    return nullptr;
}

START_TEST(two_threads_draw_what_one_does)
{
    static const char *const files[] = { "demo/demo.teselo", "tiled/village.tmx" };
    static struct job jobs[3];
    pthread_t threads[2];

    for (int i = 0; i < 3; i++)
        snprintf(jobs[i].path, sizeof(jobs[i].path), "%s/assets/%s", getenv("TESELO_SOURCE"),
                 files[_i]);
    /* The threads come first, so that they also meet in whatever is done only once. */
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], nullptr, run, &jobs[i]), 0);
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_join(threads[i], nullptr), 0);
    run(&jobs[2]);
    for (int i = 0; i < 3; i++) {
        ck_assert_msg(!jobs[i].error.status, "%s", jobs[i].error.message);
        ck_assert_mem_eq(jobs[i].frames, jobs[2].frames, sizeof(jobs[i].frames));
    }
    ck_assert_mem_ne(jobs[2].frames[0], jobs[2].frames[1], sizeof(jobs[2].frames[0]));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, two_threads_draw_what_one_does, 0, 2);
}
