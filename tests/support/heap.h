/* Counts allocations and fails them. HEAP_FLAGS has the linker send the program's through here. */
#ifndef TEST_HEAP_H
#define TEST_HEAP_H

#include <stdatomic.h>

extern atomic_size_t allocations, bytes_held;
extern atomic_size_t doomed; /* the number of an allocation that is to fail, or 0 */

#endif
