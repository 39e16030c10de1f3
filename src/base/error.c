#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

constexpr int MESSAGE_SIZE = sizeof(((struct teselo_error *)nullptr)->message);

TESELO_PRINTF(2, 0)
static void format_message(char message[MESSAGE_SIZE], const char *format, va_list arguments)
{
    char raw[MESSAGE_SIZE];

    vsnprintf(raw, sizeof(raw), format, arguments);
    teselo_text_escape(message, MESSAGE_SIZE, raw);
}

enum teselo_status teselo_error_set(struct teselo_error *error, enum teselo_status status,
                                    const char *format, ...)
{
    if (error) {
        va_list arguments;

        va_start(arguments, format);
        format_message(error->message, format, arguments);
        va_end(arguments);
        error->status = status;
    }
    return status;
}

enum teselo_status tsl_errno_status(int number)
{
    switch (number) {
    case ENOMEM:
        return TESELO_ERROR_MEMORY;
    case ENOENT:
    case ENOTDIR:
    case ENODEV:
    case ENXIO:
        return TESELO_ERROR_NOT_FOUND;
    case EACCES:
    case EPERM:
        return TESELO_ERROR_PERMISSION;
    case EBUSY:
        return TESELO_ERROR_BUSY;
    default:
        return TESELO_ERROR_IO;
    }
}

void tsl_error_prefix(struct teselo_error *error, const char *format, ...)
{
    if (!error)
        return;

    char place[MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    format_message(place, format, arguments);
    va_end(arguments);
    teselo_error_set(error, error->status, "%s: %s", place, error->message);
}

void tsl_log(const struct teselo_log *log, enum teselo_log_level level, const char *format, ...)
{
    if (!log || !log->write)
        return;

    char message[MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    format_message(message, format, arguments);
    va_end(arguments);
    log->write(log->user, level, message);
}
