/* teselo check: every problem in a file and in all that it refers to. */
#include <inttypes.h>
#include <stdio.h>
#include <teselo/kiosk.h>

#include "cli/commands.h"
#include "cli/output.h"

struct problems {
    json_t *list;    /* NULL if they are printed as they come. */
    bool incomplete; /* Memory ran out. */
    struct progress progress;
    uint64_t files;
};

static enum teselo_status read_and_count(void *user, const char *path, struct teselo_file *file,
                                         struct teselo_error *error)
{
    struct problems *const problems = user;

    progress_show(&problems->progress, "Files checked", problems->files++, 0);
    return teselo_file_read(file, nullptr, path, error);
}

static void collect(void *user, enum teselo_log_level level, const char *message)
{
    struct problems *const problems = user;

    progress_clear(&problems->progress);
    if (!problems->list)
        stderr_log.write(stderr_log.user, level, message);
    else if (level != TESELO_LOG_INFO)
        problems->incomplete |= json_array_append_new(
            problems->list,
            json_pack("{ssso}", "level", level == TESELO_LOG_ERROR ? "error" : "warning", "message",
                      text_to_json(message)));
}

static int print_object(const char *file, const struct teselo_summary *summary,
                        const struct problems *problems)
{
    if (problems->incomplete)
        return print_json(nullptr);
    return print_json(json_pack(
        "{so sb sI sI sI sI sI sI sI sI sI sO}", "file", text_to_json(file), "ok", !summary->errors,
        "worlds", (json_int_t)summary->worlds, "maps", (json_int_t)summary->maps, "missing_maps",
        (json_int_t)summary->missing_maps, "layers", (json_int_t)summary->layers, "objects",
        (json_int_t)summary->objects, "tilesets", (json_int_t)summary->tilesets, "tiles",
        (json_int_t)summary->tiles, "errors", (json_int_t)summary->errors, "warnings",
        (json_int_t)summary->warnings, "problems", problems->list));
}

static void print_count(uint64_t count, const char *noun, const char *then)
{
    printf("%" PRIu64 " %s%s%s", count, noun, count == 1 ? "" : "s", then);
}

static void print_summary(const char *file, const struct teselo_summary *summary)
{
    char name[sizeof(((struct teselo_error *)nullptr)->message)];

    printf("%s: ", teselo_text_escape(name, sizeof(name), file));
    print_count(summary->worlds, "world", ", ");
    print_count(summary->maps, "map", ", ");
    if (summary->missing_maps)
        print_count(summary->missing_maps, "missing map", ", ");
    print_count(summary->layers, "layer", ", ");
    print_count(summary->objects, "object", ", ");
    print_count(summary->tilesets, "tileset", ", ");
    print_count(summary->tiles, "tile", "; ");
    print_count(summary->errors, "error", ", ");
    print_count(summary->warnings, "warning", "\n");
}

int run_check(const struct options *options)
{
    struct problems problems = { .list = options->json ? json_array() : nullptr,
                                 .progress = progress_start() };
    const struct teselo_kiosk_options kiosk = {
        .path = options->file,
        .load = { .reader = { read_and_count, &problems },
                  .log = { collect, &problems },
                  .tileset = options->tileset,
                  .tile = options->tile },
        .settings = options->settings,
        .setting_count = options->setting_count,
    };
    struct teselo_summary summary;
    struct teselo_error error;
    const enum teselo_status status = teselo_kiosk_check(&kiosk, &summary, &error);
    int printed = EXIT_SUCCESS;

    progress_clear(&problems.progress);
    if (status && !summary.errors) /* It could not even begin. */
        printed = report_failure(&error);
    else if (options->json)
        printed = print_object(options->file, &summary, &problems);
    else
        print_summary(options->file, &summary);
    json_decref(problems.list);
    return status ? EXIT_FAILURE : printed;
}
