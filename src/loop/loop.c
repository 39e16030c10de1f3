/* Events, and when to draw. */
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>

#include "base/array.h"
#include "base/error.h"
#include "base/poller.h"
#include "loop/stage.h"

static const double DEFAULT_REFRESH = 60.0;
constexpr uint64_t MAX_ELAPSED = 250 * TSL_NS_PER_MS;

constexpr int MAX_EVENTS = 16;

struct watch {
    int fd;
    void (*ready)(void *user, struct teselo_loop *loop, int fd);
    void *user;
};

struct teselo_loop {
    struct teselo_loop_options options;
    struct teselo_display *display;
    struct teselo_input *input;
    struct teselo_console *console;
    struct tsl_stage stage;
    struct tsl_poller poller;
    int scene_fd; /* the one that the poller has */
    TSL_ARRAY(struct watch) watches;
    bool quit;
    bool wanted;  /* something may have changed */
    bool running; /* the last frame asked for this one */
    uint64_t frames;
    uint64_t last_frame, next_slot, next_change; /* by tsl_now() */
};

static bool handle_event(void *user, const struct teselo_event *event)
{
    struct teselo_loop *loop = user;
    const struct teselo_loop_options *options = &loop->options;
    const bool consumed = options->event && options->event(options->user, loop, event);

    /* Not before the release, or the key would go on repeating into the shell. */
    if (event->button == TESELO_BUTTON_QUIT && event->value <= 0 && !event->cancelled &&
        !consumed && !options->no_quit)
        loop->quit = true;
    tsl_steering_handle(&loop->stage.steering, event, consumed);
    if (!loop->wanted)
        teselo_loop_wake(loop);
    return consumed;
}

static void handle_switch(void *user, bool active)
{
    struct teselo_loop *loop = user;

    teselo_display_set_suspended(loop->display, !active);
}

static enum teselo_status watch_scene(struct teselo_loop *loop, int fd, struct teselo_error *error)
{
    if (fd == loop->scene_fd)
        return TESELO_OK;
    tsl_poller_remove(&loop->poller, loop->scene_fd);
    loop->scene_fd = fd;
    return tsl_poller_add(&loop->poller, fd, error);
}

static uint64_t frame_period(const struct teselo_loop *loop)
{
    const double refresh = teselo_display_screen(loop->display)->mode.refresh;

    return (uint64_t)((double)TSL_NS_PER_S / (refresh >= 1 ? refresh : DEFAULT_REFRESH));
}

/* Books a frame at this time, and returns how much time it stands for. */
static uint64_t pace(struct teselo_loop *loop, uint64_t now)
{
    const uint64_t period = frame_period(loop);
    const uint64_t elapsed = loop->running ? now - loop->last_frame : period;
    /*
     * Where flips complete at once, the timer sets the pace. Where they wait for the screen, it
     * must not get in their way, so it runs a little fast.
     */
    const uint64_t regular = loop->next_slot + period - period / 128;

    loop->next_slot = regular > now + period / 2 ? regular : now + period / 2;
    loop->last_frame = now;
    return elapsed < MAX_ELAPSED ? elapsed : MAX_ELAPSED;
}

static enum teselo_status update(struct teselo_loop *loop, uint64_t now, struct teselo_error *error)
{
    const struct teselo_loop_options *options = &loop->options;
    const uint64_t elapsed = pace(loop, now);
    /* Whole milliseconds, counted so that their fractions add up over the frames. */
    const uint64_t milliseconds = now / TSL_NS_PER_MS - (now - elapsed) / TSL_NS_PER_MS;

    tsl_stage_set_time(&loop->stage, now);
    if (loop->frames)
        tsl_steering_drift(&loop->stage.steering);
    TSL_TRY(
        tsl_steering_step(&loop->stage.steering, loop->input, milliseconds, &loop->running, error));
    loop->running |= options->frames || options->scroll.x || options->scroll.y;
    if (options->frame)
        loop->running |= options->frame(options->user, loop, (double)elapsed / TSL_NS_PER_S);
    teselo_input_next_frame(loop->input);
    return TESELO_OK;
}

static enum teselo_status run_frame(struct teselo_loop *loop, uint64_t now,
                                    struct teselo_error *error)
{
    const struct teselo_screen *screen = teselo_display_screen(loop->display);
    struct tsl_stage *stage = &loop->stage;

    loop->wanted = false;
    TSL_TRY(tsl_stage_fit(stage, screen, loop->input, error));
    TSL_TRY(update(loop, now, error));
    /* The caller's frame may have brought another view. */
    TSL_TRY(tsl_stage_fit(stage, screen, loop->input, error));
    if (loop->console)
        TSL_TRY(tsl_pointer_update(&stage->pointer, loop->input, teselo_view_world(stage->view),
                                   error));
    TSL_TRY(tsl_stage_show(stage, loop->display, error));
    loop->next_change = tsl_stage_next_change(stage);
    loop->quit |= ++loop->frames == loop->options.frames;
    return watch_scene(loop, teselo_scene_fd(stage->scene), error);
}

/* When the next frame is due. A display that is not ready wakes the loop once it is. */
static uint64_t due(const struct teselo_loop *loop)
{
    struct teselo_buffer buffer;

    if (loop->quit || !teselo_display_acquire(loop->display, &buffer))
        return TESELO_NEVER;
    if (loop->wanted || loop->running || !buffer.age || loop->next_change < loop->next_slot)
        return loop->next_slot;
    return loop->next_change;
}

static void call_watch(struct teselo_loop *loop, int fd)
{
    TSL_EACH (watch, &loop->watches) {
        if (watch->fd == fd) {
            watch->ready(watch->user, loop, fd);
            return;
        }
    }
}

static enum teselo_status handle_ready(struct teselo_loop *loop, int fd, struct teselo_error *error)
{
    if (fd == loop->poller.timer)
        return TESELO_OK;
    if (fd == teselo_display_fd(loop->display))
        return teselo_display_dispatch(loop->display, error);
    if (loop->console && fd == teselo_console_fd(loop->console)) {
        teselo_console_dispatch(loop->console);
        return TESELO_OK;
    }
    loop->wanted = true;
    if (fd == loop->scene_fd)
        teselo_scene_dispatch(loop->stage.scene);
    else
        call_watch(loop, fd);
    return TESELO_OK;
}

enum teselo_status teselo_loop_dispatch(struct teselo_loop *loop, struct teselo_error *error)
{
    struct epoll_event events[MAX_EVENTS];
    const int count = epoll_wait(loop->poller.fd, events, MAX_EVENTS, 0);

    for (int i = 0; i < count; i++)
        TSL_TRY(handle_ready(loop, events[i].data.fd, error));

    const uint64_t now = tsl_now();

    if (due(loop) <= now)
        TSL_TRY(run_frame(loop, now, error));
    tsl_poller_wake_at(&loop->poller, due(loop));
    return TESELO_OK;
}

enum teselo_status teselo_loop_run(struct teselo_loop *loop, struct teselo_error *error)
{
    while (!loop->quit) {
        struct pollfd watched = { .fd = loop->poller.fd, .events = POLLIN };

        if (poll(&watched, 1, -1) < 0 && errno != EINTR)
            return TSL_FAIL(error, TESELO_ERROR_IO, "cannot wait for events: %s", strerror(errno));
        TSL_TRY(teselo_loop_dispatch(loop, error));
    }
    return TESELO_OK;
}

void teselo_loop_wake(struct teselo_loop *loop)
{
    loop->wanted = true;
    tsl_poller_wake_at(&loop->poller, loop->next_slot);
}

enum teselo_status teselo_loop_set_view(struct teselo_loop *loop, struct teselo_view *view,
                                        struct teselo_error *error)
{
    const struct teselo_screen *screen = teselo_display_screen(loop->display);
    struct tsl_stage stage;

    if (view == loop->stage.view)
        return TESELO_OK;
    TSL_TRY(tsl_stage_open(&stage, view, &loop->options, error));

    /* At once, so that where the caller puts the camera next is where it stays. */
    const enum teselo_status status =
        screen->mode.size.width ? tsl_stage_fit(&stage, screen, loop->input, error) : TESELO_OK;

    tsl_stage_close(status ? &stage : &loop->stage);
    TSL_TRY(status);
    loop->stage = stage;
    teselo_loop_wake(loop);
    return watch_scene(loop, -1, error);
}

static enum teselo_status start(struct teselo_loop *loop, struct teselo_view *view,
                                struct teselo_error *error)
{
    const struct teselo_loop_options *options = &loop->options;
    const struct teselo_console_options console = { options->no_vt_switch, handle_switch, loop,
                                                    options->log };

    TSL_TRY(tsl_poller_open(&loop->poller, error));
    TSL_TRY(teselo_input_create(&loop->input, error));
    if (!loop->display)
        TSL_TRY(teselo_display_create_kms(
            &loop->display, &(struct teselo_kms_options){ .log = options->log }, error));
    TSL_TRY(tsl_poller_add(&loop->poller, teselo_display_fd(loop->display), error));
    /* Before the renderer, whose threads inherit the signal that the console blocks. */
    if (!options->no_console) {
        TSL_TRY(teselo_console_create(&loop->console, loop->input, &console, error));
        TSL_TRY(tsl_poller_add(&loop->poller, teselo_console_fd(loop->console), error));
        handle_switch(loop, teselo_console_active(loop->console));
    }
    teselo_input_set_handler(loop->input, handle_event, loop);
    return teselo_loop_set_view(loop, view, error);
}

enum teselo_status teselo_loop_create(struct teselo_loop **loop, struct teselo_view *view,
                                      const struct teselo_loop_options *options,
                                      struct teselo_error *error)
{
    *loop = calloc(1, sizeof(**loop));
    if (!*loop)
        return tsl_fail_memory(error);
    if (options)
        (*loop)->options = *options;
    (*loop)->display = (*loop)->options.display;
    (*loop)->scene_fd = -1;

    const enum teselo_status status = start(*loop, view, error);

    if (status) {
        teselo_loop_destroy(*loop);
        *loop = nullptr;
    }
    return status;
}

void teselo_loop_destroy(struct teselo_loop *loop)
{
    if (!loop)
        return;
    if (loop->input)
        teselo_input_set_handler(loop->input, nullptr, nullptr);
    if (!loop->options.display)
        teselo_display_destroy(loop->display);
    teselo_console_destroy(loop->console);
    tsl_stage_close(&loop->stage);
    teselo_input_destroy(loop->input);
    tsl_poller_close(&loop->poller);
    free(loop->watches.items);
    free(loop);
}

int teselo_loop_fd(const struct teselo_loop *loop)
{
    return loop->poller.fd;
}

void teselo_loop_quit(struct teselo_loop *loop)
{
    loop->quit = true;
}

void teselo_loop_configure(struct teselo_loop *loop, const struct teselo_loop_options *options)
{
    loop->options.no_quit = options->no_quit;
    loop->options.no_steering = options->no_steering;
    loop->options.keep_camera = options->keep_camera;
    loop->options.threads = options->threads;
    loop->options.budget = options->budget;
    if (loop->console)
        teselo_console_set_no_vt_switch(loop->console, options->no_vt_switch);
}

bool teselo_loop_has_quit(const struct teselo_loop *loop)
{
    return loop->quit;
}

struct teselo_view *teselo_loop_view(const struct teselo_loop *loop)
{
    return loop->stage.view;
}

struct teselo_display *teselo_loop_display(const struct teselo_loop *loop)
{
    return loop->display;
}

struct teselo_input *teselo_loop_input(const struct teselo_loop *loop)
{
    return loop->input;
}

struct teselo_walker *teselo_loop_walker(const struct teselo_loop *loop)
{
    return loop->stage.steering.walker;
}

enum teselo_status teselo_loop_watch(struct teselo_loop *loop, int fd,
                                     void (*ready)(void *user, struct teselo_loop *loop, int fd),
                                     void *user, struct teselo_error *error)
{
    if (fd < 0 || !ready)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "a watch needs a descriptor and a function");
    if (!TSL_RESERVE(&loop->watches, loop->watches.count + 1))
        return tsl_fail_memory(error);
    TSL_TRY(tsl_poller_add(&loop->poller, fd, error));
    loop->watches.items[loop->watches.count++] = (struct watch){ fd, ready, user };
    return TESELO_OK;
}

void teselo_loop_unwatch(struct teselo_loop *loop, int fd)
{
    TSL_EACH (watch, &loop->watches) {
        if (watch->fd == fd) {
            tsl_poller_remove(&loop->poller, fd);
            *watch = loop->watches.items[--loop->watches.count];
            return;
        }
    }
}
