/* teselo view: the content on a screen or in a window, until the user or a signal ends it. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <teselo/loop.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/content.h"
#include "cli/output.h"
#include "cli/window.h"

struct viewer {
    const struct options *options;
    struct content content;
    int signals;
    struct window *window;
    struct teselo_display *screen; /* Unless there is a window. */
    struct teselo_loop *loop;
};

/* Threads inherit the blocked signals, so this comes before anything that starts one. */
static enum teselo_status catch_signals(struct viewer *viewer, struct teselo_error *error)
{
    static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
    struct sigaction old;
    sigset_t set;

    sigemptyset(&set);
    for (size_t i = 0; i < sizeof(numbers) / sizeof(*numbers); i++)
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaddset(&set, numbers[i]);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    signal(SIGPIPE, SIG_IGN);
    viewer->signals = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
    if (viewer->signals < 0)
        return teselo_error_set(error, TESELO_ERROR_IO, "cannot wait for signals: %s",
                                strerror(errno));
    return TESELO_OK;
}

static void handle_signal(void *user, struct teselo_loop *loop, int fd)
{
    struct signalfd_siginfo info;

    (void)user;
    if (read(fd, &info, sizeof(info)) > 0)
        teselo_loop_quit(loop);
}

static bool on_desktop(const struct options *options)
{
    const char *const x11 = getenv("DISPLAY"), *const wayland = getenv("WAYLAND_DISPLAY");

    return !options->device && !options->connector && ((x11 && *x11) || (wayland && *wayland));
}

static enum teselo_status open_display(struct viewer *viewer, struct teselo_error *error)
{
    const struct options *const options = viewer->options;
    const struct teselo_kms_options kms = {
        .device = options->device,
        .connector = options->connector,
        .mode = { options->mode.size, options->mode.refresh },
        .format = options->format,
        .log = stderr_log,
    };

    if (on_desktop(options)) {
        const enum teselo_status status =
            window_create(&viewer->window, content_name(options), kms.mode, kms.format, error);

        /* A variable may outlive its desktop, as in tmux, and then the console may still do. */
        if (status != TESELO_ERROR_NOT_FOUND)
            return status;
        stderr_log.write(NULL, TESELO_LOG_WARNING, error->message);
    }
    /* A stopped process would keep the screen and the keyboards, and hold up every VT switch. */
    signal(SIGTSTP, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    return teselo_display_create_kms(&viewer->screen, &kms, error);
}

static enum teselo_status start_loop(struct viewer *viewer, struct teselo_error *error)
{
    const struct options *const options = viewer->options;
    const struct teselo_loop_options loop = {
        .display = viewer->window ? window_display(viewer->window) : viewer->screen,
        .no_console = viewer->window != NULL,
        .keep_camera = options->at.given,
        .hold_clock = options->time.given,
        .scroll = options->scroll.value,
        .frames = options->frames,
        .threads = options->threads,
        .log = stderr_log,
    };
    const enum teselo_status status =
        teselo_loop_create(&viewer->loop, viewer->content.view, &loop, error);

    return status ? status
                  : teselo_loop_watch(viewer->loop, viewer->signals, handle_signal, viewer, error);
}

int run_view(const struct options *options)
{
    struct viewer viewer = { .options = options, .signals = -1 };
    struct teselo_error error;
    enum teselo_status status = content_open(&viewer.content, options, &error);

    if (!status)
        status = catch_signals(&viewer, &error);
    if (!status)
        status = open_display(&viewer, &error);
    if (!status)
        status = start_loop(&viewer, &error);
    if (!status)
        status = viewer.window ? window_run(viewer.window, viewer.loop, &error)
                               : teselo_loop_run(viewer.loop, &error);
    teselo_loop_destroy(viewer.loop);
    teselo_display_destroy(viewer.screen);
    window_destroy(viewer.window);
    content_close(&viewer.content);
    if (viewer.signals >= 0)
        close(viewer.signals);
    return status ? report_failure(&error) : EXIT_SUCCESS;
}
