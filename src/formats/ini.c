/*
 * inih gets one line at a time. Left to itself it would cut long lines and headers, join indented
 * lines to the key above, pass over empty sections and give the number of only the first bad line.
 */
#include "formats/ini.h"

#include <ini.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/arena.h"
#include "base/error.h"
#include "formats/text.h"

static_assert(TSL_INI_MAX_LINE < INI_MAX_LINE, "inih must hold a whole line");

struct parser {
    const struct tsl_ini_kind *const *kinds;
    size_t kind_count;
    void *user;
    struct teselo_error *error;

    const char *next, *end; /* the text that is left */
    unsigned line;
    char text[TSL_INI_MAX_LINE + 1]; /* that line, without its comment and outer blanks */
    bool too_long;

    struct tsl_ini_section section; /* its kind is NULL between sections */
    struct tsl_arena arena;         /* the section's values */
    uint64_t seen;                  /* its keys, as bits, whether their values are good or not */
    enum teselo_status status;      /* of the last key */
};

static unsigned key_line(const struct tsl_ini_section *section, const void *field)
{
    for (size_t i = 0; field && i < section->kind->key_count; i++)
        if ((const char *)section->values + section->kind->keys[i].offset == field)
            return section->key_lines[i];
    return 0;
}

unsigned tsl_ini_line(const struct tsl_ini_section *section, const void *field)
{
    const unsigned line = key_line(section, field);

    return line ? line : section->line;
}

bool tsl_ini_has(const struct tsl_ini_section *section, const void *field)
{
    return key_line(section, field) != 0;
}

enum teselo_status tsl_ini_survive(const struct tsl_ini_section *section, const void *field,
                                   enum teselo_status status, struct teselo_error *error)
{
    /* What is a wrong argument to a builder is a fault of the file. */
    if (status == TESELO_ERROR_ARGUMENT)
        status = error->status = TESELO_ERROR_FORMAT;
    if (status)
        tsl_error_prefix(error, "%s:%u", section->path, tsl_ini_line(section, field));
    return tsl_content_survive(section->content, status, error);
}

TESELO_PRINTF(4, 0)
static enum teselo_status reject_at(const struct tsl_ini_section *section, unsigned line,
                                    struct teselo_error *error, const char *format,
                                    va_list arguments)
{
    char cause[sizeof(error->message)];

    vsnprintf(cause, sizeof(cause), format, arguments);
    teselo_error_set(error, TESELO_ERROR_FORMAT, "%s:%u: %s", section->path, line, cause);
    return tsl_content_survive(section->content, TESELO_ERROR_FORMAT, error);
}

enum teselo_status tsl_ini_reject(const struct tsl_ini_section *section, const void *field,
                                  struct teselo_error *error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    const enum teselo_status status =
        reject_at(section, tsl_ini_line(section, field), error, format, arguments);

    va_end(arguments);
    return status;
}

TESELO_PRINTF(2, 3)
static enum teselo_status reject_line(struct parser *parser, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    const enum teselo_status status =
        reject_at(&parser->section, parser->line, parser->error, format, arguments);

    va_end(arguments);
    return status;
}

void tsl_ini_warn(const struct tsl_ini_section *section, const void *field, const char *message)
{
    tsl_content_warn(section->content, "%s:%u: %s", section->path, tsl_ini_line(section, field),
                     message);
}

/* Moves to the next line that is neither blank nor a comment. False at the end. */
static bool next_line(struct parser *parser)
{
    while (parser->next < parser->end) {
        const char *start = parser->next, *stop = start;

        while (stop < parser->end && *stop != '\n' && *stop != '\r')
            stop++;
        parser->next = stop + (stop < parser->end);
        if (parser->next < parser->end && *stop == '\r' && *parser->next == '\n')
            parser->next++;
        parser->line++;

        while (start < stop && tsl_is_blank(*start))
            start++;
        if (start == stop || *start == ';' || *start == '#')
            continue;
        for (const char *c = start; (c = memchr(c, ';', (size_t)(stop - c))); c++) {
            if (tsl_is_blank(c[-1]) || (*start == '[' && c[-1] == ']')) {
                stop = c;
                break;
            }
        }
        while (tsl_is_blank(stop[-1]))
            stop--;

        parser->too_long = stop - start > TSL_INI_MAX_LINE;

        const size_t length = parser->too_long ? TSL_INI_MAX_LINE : (size_t)(stop - start);

        memcpy(parser->text, start, length);
        parser->text[length] = '\0';
        return true;
    }
    return false;
}

static enum teselo_status reject_long_line(struct parser *parser)
{
    return reject_line(parser, "the line is longer than the limit of %d bytes", TSL_INI_MAX_LINE);
}

/* Windows puts quotes round a path that is copied, and some people round every value. */
static char *unquote(char *text)
{
    const size_t length = strlen(text);

    if (length < 2 || *text != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static bool store(struct parser *parser, size_t index, const char *value)
{
    struct tsl_ini_section *const section = &parser->section;
    const struct tsl_ini_key *const key = &section->kind->keys[index];
    char *const copy = tsl_arena_copy(&parser->arena, value, strlen(value) + 1, 1);
    void *const field = (char *)section->values + key->offset;
    char *const text = copy ? unquote(copy) : nullptr;

    if (!text || !*text || !key->type->parse(key->type, text, field)) {
        memset(field, 0, key->type->size);
        return false;
    }
    section->key_lines[index] = parser->line;
    return true;
}

static enum teselo_status reject_unknown_key(struct parser *parser, const char *name,
                                             const char *value)
{
    const struct tsl_ini_kind *const kind = parser->section.kind;
    size_t nearest = 0;

    for (size_t i = 1; i < kind->key_count; i++)
        if (tsl_edit_distance(name, kind->keys[i].name) <
            tsl_edit_distance(name, kind->keys[nearest].name))
            nearest = i;

    /* A check goes on with what was surely meant, so that one slip gives one error. */
    if (tsl_edit_distance(name, kind->keys[nearest].name) <= 2 && !(parser->seen >> nearest & 1))
        store(parser, nearest, value);
    return reject_line(parser, "unknown key \"%s\" in [%s]; did you mean \"%s\"?", name, kind->name,
                       kind->keys[nearest].name);
}

static enum teselo_status read_key(struct parser *parser, const char *name, const char *value)
{
    const struct tsl_ini_kind *const kind = parser->section.kind;
    size_t index = 0;

    while (index < kind->key_count && !tsl_same_word(name, kind->keys[index].name))
        index++;
    if (index == kind->key_count)
        return reject_unknown_key(parser, name, value);

    const struct tsl_ini_key *const key = &kind->keys[index];

    if (parser->seen >> index & 1)
        return reject_line(parser, "\"%s\" is given twice in this section", key->name);
    parser->seen |= UINT64_C(1) << index;
    if (!parser->too_long && store(parser, index, value))
        return TESELO_OK;
    if (parser->arena.failed)
        return tsl_fail_memory(parser->error);
    parser->section.broken |= key->need != TSL_INI_OPTIONAL;
    if (parser->too_long)
        return reject_long_line(parser);
    return reject_line(parser, "%s must be %s, not \"%s\"", key->name, key->type->expected, value);
}

static int on_key(void *user, const char *, const char *name, const char *value)
{
    struct parser *const parser = user;

    parser->status = read_key(parser, name, value);
    return 1;
}

static enum teselo_status read_line(struct parser *parser)
{
    if (ini_parse_string(parser->text, on_key, parser))
        return reject_line(parser, "expected \"key = value\", not \"%s\"", parser->text);
    return parser->status;
}

/* Splits "[kind name]" in place. False if the line is no whole header. */
static bool split_header(char *text, const char **kind, const char **name)
{
    char *end = text + strlen(text) - 1;

    if (*end != ']')
        return false;
    while (tsl_is_blank(end[-1]))
        end--;
    *end = '\0';

    char *const word = text + 1 + strspn(text + 1, TSL_BLANKS);
    char *const gap = word + strcspn(word, TSL_BLANKS);

    *kind = word;
    *name = gap + strspn(gap, TSL_BLANKS);
    *gap = '\0';
    return true;
}

static enum teselo_status check_header(struct parser *parser)
{
    const char *word, *name, *nearest = parser->kinds[0]->name;

    if (parser->too_long)
        return reject_long_line(parser);
    if (!split_header(parser->text, &word, &name))
        return reject_line(parser, "a section's header must end with \"]\"");
    for (size_t i = 0; i < parser->kind_count; i++) {
        if (tsl_same_word(word, parser->kinds[i]->name))
            return TESELO_OK;
    }
    for (size_t i = 1; i < parser->kind_count; i++)
        if (tsl_edit_distance(word, parser->kinds[i]->name) < tsl_edit_distance(word, nearest))
            nearest = parser->kinds[i]->name;
    return reject_line(parser, "unknown section [%s]; did you mean [%s]?", word, nearest);
}

/* Finds what no kind would: bad headers, and keys before the first header. */
static enum teselo_status check_outline(struct parser *parser)
{
    for (bool first = true; next_line(parser); first = false) {
        if (parser->text[0] == '[')
            TSL_TRY(check_header(parser));
        else if (first)
            TSL_TRY(reject_line(parser, "expected a section's header, such as [%s], not \"%s\"",
                                parser->kinds[0]->name, parser->text));
    }
    return TESELO_OK;
}

static enum teselo_status begin_section(struct parser *parser, const struct tsl_ini_kind *kind)
{
    const char *word, *name;

    if (parser->too_long || !split_header(parser->text, &word, &name) ||
        !tsl_same_word(word, kind->name))
        return TESELO_OK;
    tsl_arena_clear(&parser->arena);
    parser->seen = 0;
    parser->section = (struct tsl_ini_section){
        .content = parser->section.content,
        .path = parser->section.path,
        .kind = kind,
        .name = tsl_arena_string(&parser->arena, name),
        .values = tsl_arena_alloc(&parser->arena, 1, kind->size),
        .line = parser->line,
    };
    return parser->arena.failed ? tsl_fail_memory(parser->error) : TESELO_OK;
}

static enum teselo_status end_section(struct parser *parser)
{
    struct tsl_ini_section *const section = &parser->section;
    const struct tsl_ini_kind *const kind = section->kind;

    if (!kind)
        return TESELO_OK;
    for (size_t i = 0; i < kind->key_count; i++) {
        const struct tsl_ini_key *const key = &kind->keys[i];

        if (key->need != TSL_INI_REQUIRED || section->key_lines[i] || parser->seen >> i & 1)
            continue;
        section->broken = true;
        TSL_TRY(tsl_ini_reject(section, nullptr, parser->error, "[%s] needs the key \"%s\": %s",
                               kind->name, key->name, key->type->expected));
    }
    TSL_TRY(kind->apply(parser->user, section, parser->error));
    section->kind = nullptr;
    return TESELO_OK;
}

static enum teselo_status read_sections(struct parser *parser, const struct tsl_ini_kind *kind)
{
    while (next_line(parser)) {
        if (parser->text[0] == '[') {
            TSL_TRY(end_section(parser));
            TSL_TRY(begin_section(parser, kind));
        } else if (parser->section.kind) {
            TSL_TRY(read_line(parser));
        }
    }
    return end_section(parser);
}

static enum teselo_status read_text(struct parser *parser, const struct teselo_file *file)
{
    const char *const start = (const char *)file->data + tsl_bom_size(file);

    if (memchr(file->data, '\0', file->size))
        return TSL_FAIL(
            parser->error, TESELO_ERROR_FORMAT, "%s: %s; save it as UTF-8", parser->section.path,
            tsl_is_utf16(file) ? "is saved as UTF-16" : "is not text: it has NUL bytes");
    parser->next = start;
    parser->end = (const char *)file->data + file->size;
    TSL_TRY(check_outline(parser));
    for (size_t i = 0; i < parser->kind_count; i++) {
        parser->next = start;
        parser->line = 0;
        TSL_TRY(read_sections(parser, parser->kinds[i]));
    }
    return TESELO_OK;
}

enum teselo_status tsl_ini_read(struct tsl_content *content, const char *path,
                                const struct tsl_ini_kind *const *kinds, size_t kind_count,
                                void *user, struct teselo_error *error)
{
    struct parser parser = {
        .kinds = kinds,
        .kind_count = kind_count,
        .user = user,
        .error = error,
        .section = { .content = content, .path = path },
    };
    struct teselo_file file;

    TSL_TRY(teselo_file_read(&file, &tsl_content_options(content)->reader, path, error));

    const enum teselo_status status = file.size ? read_text(&parser, &file) : TESELO_OK;

    tsl_arena_clear(&parser.arena);
    teselo_file_release(&file);
    return status;
}
