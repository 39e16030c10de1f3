/* A kiosk inside a program's own epoll loop. It prints taps, reloads on SIGHUP, ends on SIGTERM. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/signalfd.h>
#include <teselo/teselo.h>
#include <unistd.h>

static void print_log(void *user, enum teselo_log_level level, const char *message)
{
    fprintf(user, "%s%s\n", level == TESELO_LOG_WARNING ? "warning: " : "", message);
}

static bool print_tap(void *user, struct teselo_kiosk *, const struct teselo_tap *tap)
{
    fprintf(user, "tap at %.0f,%.0f\n", tap->position.x, tap->position.y);
    return false;
}

static enum teselo_status fail(const char *what, struct teselo_error *error)
{
    return teselo_error_set(error, TESELO_ERROR_IO, "%s: %s", what, strerror(errno));
}

static bool watch(int epoll, int fd)
{
    struct epoll_event event = { .events = EPOLLIN, .data.fd = fd };

    return epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event) == 0;
}

static enum teselo_status serve(struct teselo_kiosk *kiosk, int epoll, int signals,
                                struct teselo_error *error)
{
    struct teselo_loop *const loop = teselo_kiosk_loop(kiosk);

    if (!watch(epoll, teselo_loop_fd(loop)) || !watch(epoll, signals))
        return fail("epoll_ctl", error);
    while (!teselo_loop_has_quit(loop)) {
        struct signalfd_siginfo info;
        struct epoll_event event;

        if (epoll_wait(epoll, &event, 1, -1) < 0) {
            if (errno != EINTR)
                return fail("epoll_wait", error);
        } else if (event.data.fd != signals) {
            if (teselo_loop_dispatch(loop, error))
                return error->status;
        } else if (read(signals, &info, sizeof(info)) > 0 && info.ssi_signo == SIGHUP) {
            teselo_kiosk_reload(kiosk);
        } else {
            teselo_loop_quit(loop);
        }
    }
    return TESELO_OK;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: kiosk MAP SETTINGS\n", stderr);
        return 2;
    }

    const struct teselo_setting settings = { .value = argv[2] };
    const struct teselo_kiosk_options options = {
        .path = argv[1],
        .load.log = { print_log, stderr },
        .settings = &settings,
        .setting_count = 1,
        .tap = print_tap,
        .user = stderr,
    };
    struct teselo_kiosk *kiosk = nullptr;
    struct teselo_error error;
    sigset_t set;

    sigemptyset(&set);
    sigaddset(&set, SIGHUP);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    sigprocmask(SIG_BLOCK, &set, nullptr);

    const int signals = signalfd(-1, &set, SFD_CLOEXEC), epoll = epoll_create1(EPOLL_CLOEXEC);
    const bool failed = ((signals < 0 || epoll < 0) && fail("descriptors", &error)) ||
                        teselo_kiosk_create(&kiosk, &options, &error) ||
                        serve(kiosk, epoll, signals, &error);

    teselo_kiosk_destroy(kiosk);
    return failed && fprintf(stderr, "%s\n", error.message);
}
