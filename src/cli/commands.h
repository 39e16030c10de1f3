/* The subcommands, each in a file of its name. They return the exit status. */
#ifndef TESELO_CLI_COMMANDS_H
#define TESELO_CLI_COMMANDS_H

#include "cli/options.h"

int run_view(const struct options *options);
int run_render(const struct options *options);
int run_bench(const struct options *options);
int run_check(const struct options *options);
int run_control(const struct options *options);
int run_info(const struct options *options);

#endif
