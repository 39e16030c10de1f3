/* Opening what the command line names. */
#ifndef TESELO_CLI_CONTENT_H
#define TESELO_CLI_CONTENT_H

#include <teselo/load.h>

#include "cli/options.h"

struct content {
    struct teselo_scene *scene;
    struct teselo_view *view;
};

/*
 * Loads FILE, or the demo without one, and makes a view as --world, --at, --size, --zoom, --rotate,
 * --background and --time say. Warnings and broken maps go to stderr_log. Without --size the view
 * has no size yet. After a failure there is nothing to close.
 */
enum teselo_status content_open(struct content *content, const struct options *options,
                                struct teselo_error *error);

void content_close(struct content *content);

#endif
