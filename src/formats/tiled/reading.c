/* A reading's failures, and its files. */
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "formats/tiled/tree.h"

void tsl_reading_begin(struct tsl_reading *reading, struct tsl_content *content,
                       struct teselo_error *error)
{
    *reading = (struct tsl_reading){ .content = content, .error = error };
    reading->numbers = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    tsl_allocated(reading, reading->numbers != (locale_t)0);
}

enum teselo_status tsl_reading_end(struct tsl_reading *reading)
{
    tsl_sound(reading);
    tsl_arena_clear(&reading->arena);
    if (reading->numbers)
        freelocale(reading->numbers);
    return reading->status;
}

void tsl_reject(struct tsl_reading *reading, const struct tsl_node *node, enum teselo_status status,
                const char *format, ...)
{
    char cause[sizeof(reading->cause.message)];
    va_list arguments;

    /* A tree that lacks parts for want of memory would draw false complaints. */
    if (!tsl_sound(reading))
        return;
    va_start(arguments, format);
    vsnprintf(cause, sizeof(cause), format, arguments);
    va_end(arguments);
    reading->status = teselo_error_set(reading->error, status, "%s", cause);
    if (node)
        tsl_error_prefix(reading->error, "%s:%u", node->path, node->line);
}

bool tsl_accept(struct tsl_reading *reading, const struct tsl_node *node, enum teselo_status status)
{
    /* To a world, NOT_FOUND means a map left out on purpose, which a missing part of one is not. */
    if (node && status == TESELO_ERROR_NOT_FOUND)
        status = TESELO_ERROR_IO;
    if (status == TESELO_ERROR_ARGUMENT)
        status = TESELO_ERROR_FORMAT;
    if (status)
        tsl_reject(reading, node, status, "%s", reading->cause.message);
    return tsl_sound(reading);
}

bool tsl_allocated(struct tsl_reading *reading, bool allocated)
{
    if (!allocated && !reading->status)
        reading->status = tsl_fail_memory(reading->error);
    return !reading->status;
}

bool tsl_sound(struct tsl_reading *reading)
{
    return tsl_allocated(reading, !reading->arena.failed);
}

bool tsl_survive(struct tsl_reading *reading)
{
    if (!tsl_sound(reading) && reading->status != TESELO_ERROR_MEMORY)
        reading->status = tsl_content_survive(reading->content, reading->status, reading->error);
    return !reading->status;
}

static bool starts_with(const struct teselo_file *file, const char *mark)
{
    return file->size >= strlen(mark) && !memcmp(file->data, mark, strlen(mark));
}

static void convert_utf16(struct tsl_reading *reading, const struct tsl_node *document,
                          struct teselo_file *file)
{
    size_t unread = file->size, room = file->size / 2 * 3;
    char *const text = malloc(room), *out = text;
    union {
        const void *data;
        char *bytes; /* iconv() only reads them */
    } in = { file->data };
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool opened = (intptr_t)converter != -1;

    if (tsl_allocated(reading, text) &&
        (!opened || iconv(converter, &in.bytes, &unread, &out, &room) == (size_t)-1))
        tsl_reject(reading, document, TESELO_ERROR_FORMAT,
                   "cannot be read as UTF-16; save it as UTF-8");
    if (opened)
        iconv_close(converter);
    teselo_file_release(file);
    *file = (struct teselo_file){ text, (size_t)(out - text), free, text };
}

static void parse(struct tsl_reading *reading, struct tsl_node *document, struct teselo_file *file,
                  const char *kind)
{
    static const char utf8_mark[] = "\xef\xbb\xbf";
    const bool utf16 = starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff");

    if (utf16)
        convert_utf16(reading, document, file);
    if (reading->status)
        return;

    const char *const text = file->data;
    const size_t mark = starts_with(file, utf8_mark) ? strlen(utf8_mark) : 0;
    size_t first = mark;

    while (first < file->size && text[first] && strchr(TSL_SPACES, text[first]))
        document->line += text[first++] == '\n';
    if (first == file->size)
        tsl_reject(reading, document, TESELO_ERROR_FORMAT, "is empty");
    else if (text[first] == '{')
        tsl_tree_parse_json(reading, document, text + first, file->size - first, kind);
    else if (text[first] ==
             '<') /* A text editor that re-encodes leaves the declaration as it is. */
        tsl_tree_parse_xml(reading, document, text + first, file->size - first,
                           utf16 || mark ? "UTF-8" : nullptr);
    else
        tsl_reject(reading, document, TESELO_ERROR_FORMAT,
                   "is neither XML nor JSON, so not a Tiled %s", kind);
}

const struct tsl_node *tsl_tree_read(struct tsl_reading *reading, const struct tsl_node *from,
                                     const char *path, const char *kind)
{
    const struct teselo_reader *const reader = &tsl_content_options(reading->content)->reader;
    struct tsl_node *const document = tsl_arena_alloc(&reading->arena, 1, sizeof(*document));
    struct teselo_file file = {};

    if (!tsl_sound(reading))
        return nullptr;
    *document = (struct tsl_node){ .name = "", .text = "", .path = path, .line = 1 };
    if (tsl_accept(reading, from, teselo_file_read(&file, reader, path, &reading->cause)))
        parse(reading, document, &file, kind);
    teselo_file_release(&file);
    if (!tsl_sound(reading) || !document->children)
        return nullptr;
    if (strcmp(document->children->name, kind) != 0)
        tsl_reject(reading, from ? from : document->children, TESELO_ERROR_FORMAT,
                   "%s holds a \"%s\" where a Tiled %s is needed", from ? path : "the file",
                   document->children->name, kind);
    return reading->status ? nullptr : document->children;
}
