/* Making errors and writing to the log. */
#ifndef TSL_BASE_ERROR_H
#define TSL_BASE_ERROR_H

#include <teselo/base.h>

/* Fills in an error and yields status. A macro, so that the static analyser sees the result. */
#define TSL_FAIL(error, status, ...) (teselo_error_set(error, status, __VA_ARGS__), status)

/* Returns from the calling function if a call fails. For use where nothing needs cleaning up. */
#define TSL_TRY(call)                                                                              \
    do {                                                                                           \
        const enum teselo_status tried = (call);                                                   \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

static inline enum teselo_status tsl_fail_memory(struct teselo_error *error)
{
    return TSL_FAIL(error, TESELO_ERROR_MEMORY, "out of memory");
}

/* The status that stands for an errno value. */
enum teselo_status tsl_errno_status(int number);

/* Puts "PLACE: " before the message of an error that is already filled in. */
void tsl_error_prefix(struct teselo_error *error, const char *format, ...) TESELO_PRINTF(2, 3);

/* log may be NULL. The message is escaped like an error's. */
void tsl_log(const struct teselo_log *log, enum teselo_log_level level, const char *format, ...)
    TESELO_PRINTF(3, 4);

#endif
