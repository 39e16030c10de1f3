/* What libFuzzer calls, or replay.c in its place. */
#ifndef TEST_FUZZ_TARGET_H
#define TEST_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whether the last input got as far as a frame. */
bool fuzz_drew_frame(void);

#endif
