#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/output.h"

static const struct command commands[] = {
    { "view", COMMAND_VIEW, "[FILE]", "Show FILE, or the demo, on the console or in a window",
      run_view },
    { "render", COMMAND_RENDER, "[FILE] -o OUT.png", "Draw FILE into a PNG file", run_render },
    { "bench", COMMAND_BENCH, "[FILE]", "Time a map, or the built-in scenes and blits", run_bench },
    { "check", COMMAND_CHECK, "FILE", "Load everything in FILE and list every problem", run_check },
    { "control", COMMAND_CONTROL, "SOCKET COMMAND...", "Send a command to a running view",
      run_control },
    { "info", COMMAND_INFO, "", "List the screens, the input devices and the CPU tier", run_info },
    {},
};

static int print_help(void)
{
    printf("Usage: teselo COMMAND [OPTION]... [FILE]\n"
           "Draw tile maps on the bare Linux console.\n\n");
    for (const struct command *command = commands; command->name; command++)
        printf("  %-8s%s\n", command->name, command->summary);
    printf(
        "\n'teselo COMMAND --help' lists a command's options; 'teselo --version' the version.\n");
    return EXIT_SUCCESS;
}

static int run_command(const struct command *command, int argc, char **argv)
{
    struct options options;
    struct teselo_error error;

    if (options_parse(&options, command, argc, argv, &error))
        return report_usage(command->name, &error);
    if (!options.help)
        return command->run(&options);
    options_print_help(command);
    return EXIT_SUCCESS;
}

static int dispatch(int argc, char **argv)
{
    struct teselo_error error = { TESELO_ERROR_ARGUMENT, "a command is needed" };

    if (argc < 2)
        return report_usage(nullptr, &error);
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        return print_help();
    if (strcmp(argv[1], "--version") == 0) {
        printf("teselo %s\n", teselo_version());
        return EXIT_SUCCESS;
    }
    for (const struct command *command = commands; command->name; command++)
        if (strcmp(argv[1], command->name) == 0)
            return run_command(command, argc - 1, argv + 1);
    teselo_error_set(&error, TESELO_ERROR_ARGUMENT, "there is no command '%s'", argv[1]);
    return report_usage(nullptr, &error);
}

int main(int argc, char **argv)
{
    const int status = dispatch(argc, argv);
    struct teselo_error error;

    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    teselo_error_set(&error, TESELO_ERROR_IO, "standard output: %s", strerror(errno));
    return report_failure(&error);
}
