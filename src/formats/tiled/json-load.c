#include "formats/tiled/json-load.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct rewriter {
    const char *start, *end;
    const char *copied; /* up to here */
    FILE *out;
    uint32_t line;
    size_t values;
};

static void copy_up_to(struct rewriter *rewriter, const char *at)
{
    fwrite(rewriter->copied, 1, (size_t)(at - rewriter->copied), rewriter->out);
    rewriter->copied = at;
}

/* The next character that is not a space, or 0. */
static char peek(const char *at, const char *end)
{
    while (at < end && *at && strchr(TSL_SPACES, *at))
        at++;
    return *(at < end ? at : "");
}

/* These two start just after the opening character, and return where to go on. */
static const char *skip_string(const char *at, const char *end)
{
    while (at < end && *at != '"')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end ? at + 1 : end;
}

static const char *replace_cells(struct rewriter *rewriter, const char *at)
{
    const char *const bracket = memchr(at, ']', (size_t)(rewriter->end - at));
    const char *const end = bracket ? bracket : rewriter->end;

    copy_up_to(rewriter, at);
    fprintf(rewriter->out, "%td,%td", at - rewriter->start, end - at);
    for (; (at = memchr(at, '\n', (size_t)(end - at))); at++, rewriter->line++)
        fputc('\n', rewriter->out);
    return rewriter->copied = end;
}

/* Lines stay where they are, and so do any faults of syntax, for Jansson to report. */
static void rewrite(struct rewriter *rewriter)
{
    static const char data_key[] = "\"data\"";
    const char *const end = rewriter->end;
    bool after_data = false;

    for (const char *at = rewriter->start; at < end && rewriter->values <= TSL_MAX_VALUES;) {
        const char *const token = at++;

        rewriter->line += *token == '\n';
        rewriter->values += *token == ',' || *token == '{' || *token == '[';
        if (*token == '"') {
            at = skip_string(at, end);
            after_data = (size_t)(at - token) == strlen(data_key) &&
                         !memcmp(token, data_key, strlen(data_key));
        } else if (*token == '{' && peek(at, end) == '"') {
            copy_up_to(rewriter, at);
            fprintf(rewriter->out, "\"" TSL_JSON_LINE "\":%u,", rewriter->line);
        } else if (*token == '[' && after_data && peek(at, end) >= '-' && peek(at, end) <= '9') {
            at = replace_cells(rewriter, at);
        }
    }
    if (rewriter->values <= TSL_MAX_VALUES)
        copy_up_to(rewriter, end);
}

static json_t *parse(struct tsl_reading *reading, const struct tsl_node *document, const char *text,
                     size_t size)
{
    json_error_t fault;
    json_t *const root = json_loadb(text, size, 0, &fault);

    if (!root) {
        const enum json_error_code code = json_error_code(&fault);
        struct tsl_node place = *document;

        place.line += fault.line > 0 ? (uint32_t)fault.line - 1 : 0;
        tsl_allocated(reading, code != json_error_out_of_memory && *fault.text);
        if (code == json_error_stack_overflow)
            tsl_reject_depth(reading, &place);
        tsl_reject(reading, &place, TESELO_ERROR_FORMAT, "bad JSON: %s",
                   code == json_error_premature_end_of_input ? "the file is cut short"
                   : code == json_error_null_character       ? "a string holds \\u0000"
                                                             : fault.text);
    }
    return root;
}

json_t *tsl_json_load(struct tsl_reading *reading, const struct tsl_node *document,
                      const char *text, size_t size)
{
    struct rewriter rewriter = { text, text + size, text, .line = document->line };
    char *rewritten = nullptr;
    size_t length = 0;

    rewriter.out = open_memstream(&rewritten, &length);
    if (rewriter.out)
        rewrite(&rewriter);
    tsl_allocated(reading, rewriter.out && !ferror(rewriter.out));
    tsl_allocated(reading, rewriter.out && !fclose(rewriter.out) && rewritten);
    if (rewriter.values > TSL_MAX_VALUES)
        tsl_reject_values(reading, document);

    json_t *const root = reading->status ? nullptr : parse(reading, document, rewritten, length);

    free(rewritten);
    return root;
}
