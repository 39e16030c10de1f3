#include "cli/output.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

constexpr int PROGRESS_INTERVAL_MS = 250;

int report_failure(const struct teselo_error *error)
{
    fprintf(stderr, "teselo: %s\n", error->message);
    return EXIT_FAILURE;
}

int report_usage(const char *command, const struct teselo_error *error)
{
    fprintf(stderr, "teselo: %s; see 'teselo %s%s--help'\n", error->message, command ? command : "",
            command ? " " : "");
    return EXIT_USAGE;
}

static void write_log(void *, enum teselo_log_level level, const char *message)
{
    if (level != TESELO_LOG_INFO)
        fprintf(stderr, "teselo: %s%s\n", level == TESELO_LOG_WARNING ? "warning: " : "", message);
}

const struct teselo_log stderr_log = { .write = write_log };

json_t *text_to_json(const char *text)
{
    if (!text)
        return json_null();

    const size_t size = strlen(text) * strlen("\\x00") + 1;
    char *const escaped = malloc(size);
    json_t *const value = escaped ? json_string(teselo_text_escape(escaped, size, text)) : nullptr;

    free(escaped);
    return value;
}

int print_json(json_t *value)
{
    char *const text = value ? json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) : nullptr;

    json_decref(value);
    if (!text)
        return report_failure(&(struct teselo_error){ TESELO_ERROR_MEMORY, "out of memory" });
    puts(text);
    free(text);
    return EXIT_SUCCESS;
}

static uint64_t now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

struct progress progress_start(void)
{
    return (struct progress){ .wanted = isatty(STDERR_FILENO),
                              .due = now_ms() + PROGRESS_INTERVAL_MS };
}

void progress_show(struct progress *progress, const char *label, uint64_t done, uint64_t total)
{
    if (!progress->wanted || now_ms() < progress->due)
        return;
    fprintf(stderr, ERASE_LINE "%s: %" PRIu64 "%s", label, total ? done * 100 / total : done,
            total ? "%" : "");
    progress->shown = true;
    progress->due = now_ms() + PROGRESS_INTERVAL_MS;
}

void progress_clear(struct progress *progress)
{
    if (progress->shown)
        fputs(ERASE_LINE, stderr);
    progress->shown = false;
}
