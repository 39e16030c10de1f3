#include "base/poller.h"

#include <errno.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"

uint64_t tsl_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * TSL_NS_PER_S + (uint64_t)now.tv_nsec;
}

static enum teselo_status fail(struct teselo_error *error)
{
    return TSL_FAIL(error, TESELO_ERROR_IO, "cannot wait for events: %s", strerror(errno));
}

enum teselo_status tsl_poller_open(struct tsl_poller *poller, struct teselo_error *error)
{
    poller->fd = epoll_create1(EPOLL_CLOEXEC);
    poller->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    if (poller->fd < 0 || poller->timer < 0)
        return fail(error);
    return tsl_poller_add(poller, poller->timer, error);
}

void tsl_poller_close(const struct tsl_poller *poller)
{
    if (poller->fd >= 0)
        close(poller->fd);
    if (poller->timer >= 0)
        close(poller->timer);
}

enum teselo_status tsl_poller_add(const struct tsl_poller *poller, int fd,
                                  struct teselo_error *error)
{
    struct epoll_event event = { .events = EPOLLIN, .data.fd = fd };

    return fd >= 0 && epoll_ctl(poller->fd, EPOLL_CTL_ADD, fd, &event) ? fail(error) : TESELO_OK;
}

void tsl_poller_remove(const struct tsl_poller *poller, int fd)
{
    epoll_ctl(poller->fd, EPOLL_CTL_DEL, fd, nullptr);
}

void tsl_poller_wake_at(const struct tsl_poller *poller, uint64_t time)
{
    struct itimerspec setting = {};

    /* A time of zero stops the timer, so the lowest bit is always set. */
    if (time != TESELO_NEVER)
        setting.it_value = (struct timespec){ .tv_sec = (time_t)(time / TSL_NS_PER_S),
                                              .tv_nsec = (long)(time % TSL_NS_PER_S) | 1 };
    timerfd_settime(poller->timer, TFD_TIMER_ABSTIME, &setting, nullptr);
}

bool tsl_poller_expired(const struct tsl_poller *poller)
{
    uint64_t count;

    return read(poller->timer, &count, sizeof(count)) > 0;
}
