/* Reports to a service manager, by the protocol of sd_notify(3). */
#ifndef TSL_KIOSK_NOTIFY_H
#define TSL_KIOSK_NOTIFY_H

#include <sys/un.h>
#include <teselo/base.h>

/* One whose fd is -1 reports nothing. */
struct tsl_notifier {
    int fd;
    struct sockaddr_un address;
    unsigned address_size;
    uint64_t interval; /* between two feeds of the watchdog; 0 without one */
    uint64_t due;
    bool was_busy; /* the display, at the last feed */
    uint64_t frames;
};

/* Reads the environment. */
enum teselo_status tsl_notifier_open(struct tsl_notifier *notifier, struct teselo_error *error);
void tsl_notifier_close(const struct tsl_notifier *notifier);

void tsl_notify(const struct tsl_notifier *notifier, const char *format, ...) TESELO_PRINTF(2, 3);

/*
 * Feeds the watchdog if that is due, unless the same frame has been on its way to the display since
 * the last time. Returns when to call again.
 */
uint64_t tsl_notifier_feed(struct tsl_notifier *notifier, bool busy, uint64_t frames, uint64_t now);

#endif
