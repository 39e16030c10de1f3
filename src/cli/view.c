/* teselo view: the content on a screen or in a window, until the user or a signal ends it. */
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/content.h"
#include "cli/output.h"
#include "cli/window.h"
#include "demo.h"

struct viewer {
    const struct options *options;
    sigset_t caught;
    int signals;
    struct window *window;
    struct teselo_kiosk *kiosk;
    bool lost_taps; /* The last report could not be written. */
};

/* Threads inherit the blocked signals, so this comes before anything that starts one. */
static void catch_signal(struct viewer *viewer, int number)
{
    struct sigaction old;

    if (sigaction(number, nullptr, &old) == 0 && old.sa_handler != SIG_IGN)
        sigaddset(&viewer->caught, number);
    pthread_sigmask(SIG_BLOCK, &viewer->caught, nullptr);
}

static void handle_signal(void *user, struct teselo_loop *loop, int fd)
{
    const struct viewer *const viewer = user;
    struct signalfd_siginfo info;

    if (read(fd, &info, sizeof(info)) <= 0)
        return;
    if (info.ssi_signo == SIGUSR1)
        teselo_kiosk_reload(viewer->kiosk);
    else
        teselo_loop_quit(loop);
}

static bool on_desktop(const struct teselo_kms_options *wanted)
{
    const char *const x11 = getenv("DISPLAY"), *const wayland = getenv("WAYLAND_DISPLAY");

    return !wanted->device && !wanted->connector && ((x11 && *x11) || (wayland && *wayland));
}

/* Until now there was nothing to restore, so a signal could simply end a long load. */
static enum teselo_status choose_screen(void *user, const struct teselo_kms_options *wanted,
                                        struct teselo_display **display, struct teselo_error *error)
{
    struct viewer *const viewer = user;

    catch_signal(viewer, SIGINT);
    catch_signal(viewer, SIGTERM);
    catch_signal(viewer, SIGHUP);
    if (on_desktop(wanted)) {
        const enum teselo_status status = window_create(
            &viewer->window, content_name(viewer->options), wanted->mode, wanted->format, error);

        if (!status)
            *display = window_display(viewer->window);
        /* A variable may outlive its desktop, as in tmux, and then the console may still do. */
        if (status != TESELO_ERROR_NOT_FOUND)
            return status;
        stderr_log.write(nullptr, TESELO_LOG_WARNING, error->message);
    }
    /* A stopped process would keep the screen and the keyboards, and hold up every VT switch. */
    signal(SIGTSTP, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    return TESELO_OK;
}

/* A pipe that polls as writable takes PIPE_BUF bytes without waiting. */
static bool write_line(const char *line)
{
    struct pollfd out = { .fd = STDOUT_FILENO, .events = POLLOUT };
    char buffer[PIPE_BUF + 1];
    const int length = snprintf(buffer, sizeof(buffer), "%s\n", line);

    return length <= PIPE_BUF && poll(&out, 1, 0) > 0 &&
           write(STDOUT_FILENO, buffer, (size_t)length) == length;
}

static bool report_tap(void *user, struct teselo_kiosk *, const struct teselo_tap *tap)
{
    struct viewer *const viewer = user;
    const bool lost = tap->json && !write_line(tap->json);

    if (lost && !viewer->lost_taps)
        stderr_log.write(nullptr, TESELO_LOG_WARNING,
                         "standard output takes no more, so taps go unreported");
    viewer->lost_taps = lost;
    return false;
}

/* Nobody watches an unattended kiosk, so its log also says what went well. */
static void write_log(void *user, enum teselo_log_level level, const char *message)
{
    const struct viewer *const viewer = user;

    if (level != TESELO_LOG_INFO)
        stderr_log.write(stderr_log.user, level, message);
    else if (viewer->options->config)
        fprintf(stderr, "teselo: %s\n", message);
}

static enum teselo_status run(struct viewer *viewer, struct teselo_error *error)
{
    const struct options *const options = viewer->options;
    const struct teselo_kiosk_options kiosk = {
        .path = options->file ? options->file : DEMO_MANIFEST,
        .load = { .reader = options->file ? (struct teselo_reader){} : demo_reader,
                  .log = { write_log, viewer },
                  .tileset = options->tileset,
                  .tile = options->tile,
                  .no_text = options->no_text },
        .settings = options->settings,
        .setting_count = options->setting_count,
        .loop = { .hold_clock = options->time.given,
                  .scroll = options->scroll.value,
                  .frames = options->frames },
        .time = options->time.value,
        .notify = true,
        .screen = choose_screen,
        .tap = report_tap,
        .user = viewer,
    };
    enum teselo_status status = teselo_kiosk_create(&viewer->kiosk, &kiosk, error);

    if (status)
        return status;

    struct teselo_loop *const loop = teselo_kiosk_loop(viewer->kiosk);

    viewer->signals = signalfd(-1, &viewer->caught, SFD_CLOEXEC | SFD_NONBLOCK);
    if (viewer->signals < 0)
        return teselo_error_set(error, TESELO_ERROR_IO, "cannot wait for signals: %s",
                                strerror(errno));
    status = teselo_loop_watch(loop, viewer->signals, handle_signal, viewer, error);
    if (status)
        return status;
    return viewer->window ? window_run(viewer->window, loop, error) : teselo_loop_run(loop, error);
}

int run_view(const struct options *options)
{
    struct viewer viewer = { .options = options, .signals = -1 };
    struct teselo_error error;

    sigemptyset(&viewer.caught);
    catch_signal(&viewer, SIGUSR1);
    signal(SIGPIPE, SIG_IGN);

    const enum teselo_status status = run(&viewer, &error);

    teselo_kiosk_destroy(viewer.kiosk);
    window_destroy(viewer.window);
    if (viewer.signals >= 0)
        close(viewer.signals);
    return status ? report_failure(&error) : EXIT_SUCCESS;
}
