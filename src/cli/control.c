/* teselo control: one command for a running view, and its answer. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/commands.h"
#include "cli/output.h"

/* NULL if memory ran out. */
static char *join(char *const *words)
{
    char *line = nullptr;
    size_t size;
    FILE *const stream = open_memstream(&line, &size);

    if (!stream)
        return nullptr;
    for (char *const *word = words; *word; word++)
        fprintf(stream, "%s%s", word > words ? " " : "", *word);
    if (fclose(stream) == 0)
        return line;
    free(line);
    return nullptr;
}

static int take_screenshot(const char *socket, char *const *words)
{
    struct teselo_answer answer;
    struct teselo_error error = { TESELO_ERROR_ARGUMENT, "screenshot needs one OUT.png" };

    if (*words && (!strcmp(*words, "-o") || !strcmp(*words, "--output")))
        words++;
    if (!words[0] || words[1])
        return report_usage("control", &error);

    const bool failed = teselo_control_send(&answer, socket, "screenshot", &error) ||
                        teselo_surface_save_png(&answer.picture, *words, &error);

    free(answer.json);
    free(answer.picture.pixels);
    return failed ? report_failure(&error) : EXIT_SUCCESS;
}

int run_control(const struct options *options)
{
    struct teselo_answer answer;
    struct teselo_error error = { TESELO_ERROR_MEMORY, "out of memory" };

    if (!strcasecmp(options->words[0], "screenshot"))
        return take_screenshot(options->file, options->words + 1);

    char *const command = join(options->words);
    const bool failed = !command || teselo_control_send(&answer, options->file, command, &error);

    free(command);
    if (failed)
        return report_failure(&error);
    puts(answer.json);
    free(answer.json);
    free(answer.picture.pixels);
    return EXIT_SUCCESS;
}
