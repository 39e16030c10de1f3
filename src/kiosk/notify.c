#include "kiosk/notify.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"
#include "kiosk/server.h"

constexpr int FEEDS_PER_TIMEOUT = 3;
constexpr int MAX_MESSAGE = 1200;

static uint64_t watchdog_interval(void)
{
    const char *const timeout = getenv("WATCHDOG_USEC"), *const pid = getenv("WATCHDOG_PID");

    if (!timeout || (pid && strtol(pid, nullptr, 10) != getpid()))
        return 0;
    return strtoull(timeout, nullptr, 10) / 1000 / FEEDS_PER_TIMEOUT;
}

enum teselo_status tsl_notifier_open(struct tsl_notifier *notifier, struct teselo_error *error)
{
    const char *const path = getenv("NOTIFY_SOCKET");

    *notifier = (struct tsl_notifier){ .fd = -1 };
    if (!path || (*path != '/' && *path != '@'))
        return TESELO_OK;
    TSL_TRY(tsl_socket_address(&notifier->address, path, error));
    if (*path == '@')
        notifier->address.sun_path[0] = '\0';
    notifier->address_size = (unsigned)(offsetof(struct sockaddr_un, sun_path) + strlen(path));
    notifier->interval = watchdog_interval();
    notifier->fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (notifier->fd < 0)
        return TSL_FAIL(error, TESELO_ERROR_IO, "%s: %s", path, strerror(errno));
    return TESELO_OK;
}

void tsl_notifier_close(const struct tsl_notifier *notifier)
{
    if (notifier->fd >= 0)
        close(notifier->fd);
}

void tsl_notify(const struct tsl_notifier *notifier, const char *format, ...)
{
    char message[MAX_MESSAGE];
    va_list arguments;

    if (notifier->fd < 0)
        return;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    /* A manager that does not listen must not hold up the screen. */
    sendto(notifier->fd, message, strlen(message), MSG_NOSIGNAL,
           (const struct sockaddr *)&notifier->address, notifier->address_size);
}

uint64_t tsl_notifier_feed(struct tsl_notifier *notifier, bool busy, uint64_t frames, uint64_t now)
{
    if (!notifier->interval)
        return TESELO_NEVER;
    if (now >= notifier->due) {
        if (!busy || !notifier->was_busy || frames != notifier->frames)
            tsl_notify(notifier, "WATCHDOG=1");
        notifier->was_busy = busy;
        notifier->frames = frames;
        notifier->due = now + notifier->interval;
    }
    return notifier->due;
}
