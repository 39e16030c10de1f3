/* A log that passes messages on at a limited rate, so that a lasting fault cannot fill a disk. */
#ifndef TSL_KIOSK_THROTTLE_H
#define TSL_KIOSK_THROTTLE_H

#include <pthread.h>
#include <teselo/base.h>

constexpr int TSL_THROTTLE_BURST = 50;
constexpr int TSL_THROTTLE_INTERVAL = 10000; /* ms for each message after a burst */

struct tsl_throttle {
    struct teselo_log out;
    pthread_mutex_t lock;
    /* One for each level, so that warnings never crowd out an error. */
    struct tsl_allowance {
        uint64_t spent_until; /* when the whole burst is there again */
        uint64_t dropped;
        bool announced;
    } levels[TESELO_LOG_INFO + 1];
};

/* Returns the log to write to, from any thread. */
struct teselo_log tsl_throttle_init(struct tsl_throttle *throttle, struct teselo_log out);
void tsl_throttle_clear(struct tsl_throttle *throttle);

#endif
