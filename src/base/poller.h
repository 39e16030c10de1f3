/* One descriptor that stands for several others and a timer. */
#ifndef TSL_BASE_POLLER_H
#define TSL_BASE_POLLER_H

#include <teselo/base.h>

constexpr uint64_t TSL_NS_PER_MS = 1000000;
constexpr uint64_t TSL_NS_PER_S = 1000000000;

struct tsl_poller {
    int fd; /* an epoll descriptor, whose events carry the descriptor that is readable */
    int timer;
};

/* The monotonic clock in nanoseconds. */
uint64_t tsl_now(void);

/* Close it even after a failure. */
enum teselo_status tsl_poller_open(struct tsl_poller *poller, struct teselo_error *error);
void tsl_poller_close(const struct tsl_poller *poller);

/* Adding -1 does nothing. */
enum teselo_status tsl_poller_add(const struct tsl_poller *poller, int fd,
                                  struct teselo_error *error);
void tsl_poller_remove(const struct tsl_poller *poller, int fd);

/* Makes the poller readable from this tsl_now() on, instead of any earlier time that was set. */
void tsl_poller_wake_at(const struct tsl_poller *poller, uint64_t time);

/* Whether that time has come. It says so once. */
bool tsl_poller_expired(const struct tsl_poller *poller);

#endif
