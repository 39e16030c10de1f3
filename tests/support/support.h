/* What the unit tests share. Each test program defines add_tests(); main() is here. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include <check.h>
#include <teselo/teselo.h>

void add_tests(TCase *tests);

/* What main() does, for a program that takes arguments and so has a main() of its own. */
int run_tests(void);

/* Pass this as a call's error, and ASSERT_OK and ASSERT_FAILS will show its message. */
extern struct teselo_error test_error;

#define ASSERT_OK(call) assert_status(call, TESELO_OK, nullptr, __FILE__, __LINE__)
/* The call must fail with this status, and its message must contain `words`. */
#define ASSERT_FAILS(call, status, words) assert_status(call, status, words, __FILE__, __LINE__)

void assert_status(enum teselo_status got, enum teselo_status expected, const char *words,
                   const char *file, int line);

/* Ends the whole test program as skipped. Call it from add_tests(). */
[[noreturn]] void skip_tests(const char *reason);

/* The folder that TESELO_CORPUS names. Without one, the program is skipped. */
const char *corpus_folder(void);

/* A seeded generator; the seed is its state. */
uint32_t random_next(uint64_t *state);

/* From low to high, both included. */
int32_t random_between(uint64_t *state, int32_t low, int32_t high);

/* The path of a file in a folder that lasts as long as the test. So does the string. */
const char *scratch_path(const char *name);

/* Writes a file there and returns its path. */
const char *scratch_write(const char *name, const void *data, size_t size);

#endif
