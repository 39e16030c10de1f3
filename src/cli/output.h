/* What the program prints: errors, logs, JSON and progress. */
#ifndef TESELO_CLI_OUTPUT_H
#define TESELO_CLI_OUTPUT_H

#include <jansson.h>
#include <stdlib.h>
#include <teselo/base.h>

constexpr int EXIT_USAGE = 2;

/* Prints "teselo: MESSAGE" on standard error and returns EXIT_FAILURE. */
int report_failure(const struct teselo_error *error);

/* Likewise, with a pointer to the help of command, which may be NULL. Returns EXIT_USAGE. */
int report_usage(const char *command, const struct teselo_error *error);

/* Prints errors and warnings on standard error. */
extern const struct teselo_log stderr_log;

/* A JSON string of any bytes, escaped by teselo_text_escape(); JSON's null for NULL. */
json_t *text_to_json(const char *text);

/* Prints and releases a value, and returns the exit status. NULL means that memory ran out. */
int print_json(json_t *value);

/* One line that is rewritten, if standard error is a terminal and the work takes a while. */
struct progress {
    bool wanted, shown;
    uint64_t due;
};

struct progress progress_start(void);

/* Shows a percentage, or with a total of 0, the count so far. */
void progress_show(struct progress *progress, const char *label, uint64_t done, uint64_t total);

/* Erases the line. It comes back with the next progress_show(). */
void progress_clear(struct progress *progress);

#endif
