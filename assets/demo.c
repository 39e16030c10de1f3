#include "demo.h"

#include <string.h>

#include "embedded.h"

static enum teselo_status read_embedded(void *, const char *path, struct teselo_file *file,
                                        struct teselo_error *error)
{
    for (const struct embedded_file *entry = embedded_files; entry->path; entry++) {
        if (strcmp(entry->path, path) == 0) {
            *file = (struct teselo_file){ .data = entry->data, .size = entry->size };
            return TESELO_OK;
        }
    }
    return teselo_error_set(error, TESELO_ERROR_NOT_FOUND, "%s: no such file in the built-in demo",
                            path);
}

const struct teselo_reader demo_reader = { .read = read_embedded };
