#include "kiosk/throttle.h"

#include <inttypes.h>

#include "base/error.h"
#include "kiosk/clock.h"

static void pass_on(struct tsl_throttle *throttle, enum teselo_log_level level, const char *message)
{
    struct tsl_allowance *const allowance = &throttle->levels[level];
    const uint64_t now = tsl_now_ms();
    const uint64_t debt = allowance->spent_until > now ? allowance->spent_until - now : 0;

    if (debt > (uint64_t)(TSL_THROTTLE_BURST - 1) * TSL_THROTTLE_INTERVAL) {
        /* Only the first time: after that, the count comes with each message that gets through. */
        if (!allowance->announced)
            tsl_log(&throttle->out, level, "too many messages; some will be left out");
        allowance->announced = true;
        allowance->dropped++;
        return;
    }
    allowance->spent_until = now + debt + TSL_THROTTLE_INTERVAL;
    allowance->announced &= debt > 0;
    if (allowance->dropped)
        tsl_log(&throttle->out, level, "(%" PRIu64 " left out) %s", allowance->dropped, message);
    else
        tsl_log(&throttle->out, level, "%s", message);
    allowance->dropped = 0;
}

static void write_log(void *user, enum teselo_log_level level, const char *message)
{
    struct tsl_throttle *const throttle = user;

    pthread_mutex_lock(&throttle->lock);
    pass_on(throttle, level, message);
    pthread_mutex_unlock(&throttle->lock);
}

struct teselo_log tsl_throttle_init(struct tsl_throttle *throttle, struct teselo_log out)
{
    *throttle = (struct tsl_throttle){ .out = out };
    pthread_mutex_init(&throttle->lock, nullptr);
    return (struct teselo_log){ write_log, throttle };
}

void tsl_throttle_clear(struct tsl_throttle *throttle)
{
    pthread_mutex_destroy(&throttle->lock);
}
