/* A file that is written whole or not at all. */
#ifndef TSL_IMAGE_OUTPUT_FILE_H
#define TSL_IMAGE_OUTPUT_FILE_H

#include <limits.h>
#include <stdio.h>
#include <teselo/base.h>

struct tsl_output_file {
    FILE *stream;
    bool replaces;
    char name[PATH_MAX];   /* As the caller gave it. */
    char target[PATH_MAX]; /* Where its symbolic links lead. */
    char draft[PATH_MAX];  /* What is written meanwhile; empty for a device or a pipe. */
};

/* file must be zeroed. Close it whatever the result. */
enum teselo_status tsl_output_file_open(struct tsl_output_file *file, const char *path,
                                        struct teselo_error *error);

enum teselo_status tsl_output_file_write(struct tsl_output_file *file, const void *data,
                                         size_t size, struct teselo_error *error);

enum teselo_status tsl_output_file_commit(struct tsl_output_file *file, struct teselo_error *error);

/* Removes what was not committed. */
void tsl_output_file_close(struct tsl_output_file *file);

#endif
