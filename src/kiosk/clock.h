/* The kiosk counts in milliseconds of the monotonic clock. */
#ifndef TSL_KIOSK_CLOCK_H
#define TSL_KIOSK_CLOCK_H

#include "base/poller.h"

static inline uint64_t tsl_now_ms(void)
{
    return tsl_now() / TSL_NS_PER_MS;
}

static inline uint64_t tsl_earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

#endif
