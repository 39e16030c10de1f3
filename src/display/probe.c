#include "display/probe.h"

#include <string.h>

#include "base/error.h"

static enum teselo_status try_card(struct tsl_card *card, struct tsl_output *output,
                                   const struct teselo_kms_options *options, const char *path,
                                   struct teselo_error *error)
{
    TSL_TRY(tsl_card_open(card, path, options->legacy, error));

    enum teselo_status status = tsl_output_find(output, card, options, nullptr, error);

    if (!status)
        status = tsl_card_take(card, error);
    if (status)
        tsl_card_close(card);
    return status;
}

static enum teselo_status fail_without_screen(const struct teselo_kms_options *options,
                                              struct teselo_error *error)
{
    if (options->connector)
        return TSL_FAIL(error, TESELO_ERROR_NOT_FOUND,
                        "no screen is connected to %s; 'teselo info' lists the connectors",
                        options->connector);
    return tsl_fail_no_screen(true, error);
}

enum teselo_status tsl_probe(struct tsl_card *card, struct tsl_output *output,
                             const struct teselo_kms_options *options, const char *skip,
                             struct teselo_error *error)
{
    glob_t paths;

    if (options->device)
        return try_card(card, output, options, options->device, error);
    TSL_TRY(tsl_card_find_all(&paths, error));

    enum teselo_status status = fail_without_screen(options, error);

    for (size_t i = 0; i < paths.gl_pathc && status; i++) {
        struct teselo_error problem;

        if (strcmp(paths.gl_pathv[i], skip) == 0)
            continue;
        /* Of the cards that fail, the first that might have had a screen tells the most. */
        if (!try_card(card, output, options, paths.gl_pathv[i], &problem))
            status = TESELO_OK;
        else if (status == TESELO_ERROR_NOT_FOUND && problem.status != TESELO_ERROR_NOT_FOUND)
            status = TSL_FAIL(error, problem.status, "%s", problem.message);
    }
    globfree(&paths);
    return status;
}
