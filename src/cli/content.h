/* Opening what the command line names. */
#ifndef TESELO_CLI_CONTENT_H
#define TESELO_CLI_CONTENT_H

#include <sys/stat.h>
#include <teselo/load.h>
#include <teselo/motion.h>

#include "cli/options.h"

struct content {
    struct teselo_scene *scene;
    struct teselo_view *view;
    struct teselo_walker *walker; /* NULL unless content_begin() has found one. */
    struct stat *output;          /* The file that -o would replace, or NULL. */
};

/*
 * Loads FILE, or the demo without one, and makes a view as --world, --at, --size, --zoom, --rotate,
 * --background and --time say. Warnings go to stderr_log; a broken map fails the draw that needs
 * it. Without --size the view has no size yet. After a failure there is nothing to close. The file
 * that -o names is refused as an input.
 */
enum teselo_status content_open(struct content *content, const struct options *options,
                                struct teselo_error *error);

/* Makes a view that has its size begin as on a screen: at the start, with any walker. */
enum teselo_status content_begin(struct content *content, const struct options *options,
                                 struct teselo_error *error);

void content_close(struct content *content);

/* What messages call the content. */
const char *content_name(const struct options *options);

#endif
