/* Numbers by which caches know things, since an address may be used again. */
#ifndef TSL_BASE_SERIAL_H
#define TSL_BASE_SERIAL_H

#include <stdint.h>

/* Returns a number above 0 that this process has not had before. Any thread may call it. */
uint64_t tsl_serial_next(void);

#endif
