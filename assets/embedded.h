/* The table that embed.sh writes. */
#ifndef TESELO_ASSETS_EMBEDDED_H
#define TESELO_ASSETS_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const char *path;
    const unsigned char *data;
    size_t size;
};

/* Ends with a NULL path. */
extern const struct embedded_file embedded_files[];

#endif
