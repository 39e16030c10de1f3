/* XML to a tree. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/geometry.h"
#include "formats/tiled/tree.h"

constexpr int PIECE_SIZE = 1 << 16;

struct parser {
    struct tsl_reading *reading;
    XML_Parser expat;
    struct tsl_node *document, *open;
    TSL_ARRAY(char) text; /* since the open element began, or its last child ended */
    size_t values;
    size_t inside_cell; /* elements that are open within a cell's, itself included */
};

/* A stand-in for the place that expat has reached. */
static struct tsl_node here(const struct parser *parser)
{
    const uint32_t line = (uint32_t)XML_GetCurrentLineNumber(parser->expat);

    return (struct tsl_node){ .path = parser->document->path,
                              .line = parser->document->line + line - 1 };
}

static void stop_on_failure(struct parser *parser)
{
    if (!tsl_sound(parser->reading))
        XML_StopParser(parser->expat, XML_FALSE);
}

static void add_text(void *user, const char *text, int length)
{
    struct parser *const parser = user;
    const size_t total = parser->text.count + (size_t)length;

    if (length && TSL_RESERVE(&parser->text, total)) {
        memcpy(parser->text.items + parser->text.count, text, (size_t)length);
        parser->text.count = total;
    } else if (length) {
        tsl_allocated(parser->reading, false);
        stop_on_failure(parser);
    }
}

static bool is_cell(const struct parser *parser, const char *name)
{
    return !strcmp(name, "tile") &&
           (!strcmp(parser->open->name, "data") || !strcmp(parser->open->name, "chunk"));
}

/* The oldest encoding has an element for each cell. As CSV, they take a fraction of the memory. */
static void add_cell(struct parser *parser, const char **attributes)
{
    const char *number = "0";

    for (; *attributes; attributes += 2)
        if (!strcmp(attributes[0], "gid"))
            number = attributes[1];
    add_text(parser, number, (int)strlen(number));
    add_text(parser, ",", 1);
}

static void open_element(void *user, const char *name, const char **attributes)
{
    struct parser *const parser = user;

    if (parser->inside_cell || is_cell(parser, name)) {
        if (!parser->inside_cell++)
            add_cell(parser, attributes);
        return;
    }

    struct tsl_node *const node = tsl_node_add(parser->reading, parser->open, name);

    if (node) {
        node->line = here(parser).line;
        for (; *attributes && parser->values++ < TSL_MAX_VALUES; attributes += 2)
            tsl_node_set(parser->reading, node, attributes[0], attributes[1]);
        if (++parser->values > TSL_MAX_VALUES)
            tsl_reject_values(parser->reading, node);
        parser->open = node;
        parser->text.count = 0;
    }
    stop_on_failure(parser);
}

static void close_element(void *user, const char *)
{
    struct parser *const parser = user;

    if (parser->inside_cell) {
        parser->inside_cell--;
    } else if (!parser->reading->status) {
        if (!parser->open->children)
            tsl_node_set_text(parser->reading, parser->open, parser->text.items,
                              parser->text.count);
        parser->open = parser->open->parent;
        parser->text.count = 0;
    }
}

/* Old maps name a DTD, which is never fetched. Entities could only be declared in the file. */
static void check_doctype(void *user, const char *, const char *, const char *,
                          int has_declarations)
{
    struct parser *const parser = user;
    const struct tsl_node place = here(parser);

    if (has_declarations)
        tsl_reject(parser->reading, &place, TESELO_ERROR_UNSUPPORTED,
                   "entities and other declarations in a DOCTYPE are not read; remove them");
    stop_on_failure(parser);
}

static void reject_syntax(struct parser *parser, bool at_end)
{
    const enum XML_Error code = XML_GetErrorCode(parser->expat);
    const struct tsl_node place = here(parser);
    const bool cut = at_end && (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                                code == XML_ERROR_PARTIAL_CHAR);

    tsl_allocated(parser->reading, code != XML_ERROR_NO_MEMORY);
    tsl_reject(parser->reading, &place, TESELO_ERROR_FORMAT, "bad XML: %s",
               cut ? "the file is cut short" : XML_ErrorString(code));
}

/* In pieces, since expat copies its input. They grow with a long token, which it scans anew. */
static void feed(struct parser *parser, const char *text, size_t size)
{
    for (size_t fed = 0; fed < size && !parser->reading->status;) {
        const int64_t pending = (int64_t)fed - tsl_max(XML_GetCurrentByteIndex(parser->expat), 0);
        const size_t piece =
            (size_t)tsl_min(tsl_clamp(pending, PIECE_SIZE, INT32_MAX), (int64_t)(size - fed));
        const bool last = fed + piece == size;

        if (XML_Parse(parser->expat, text + fed, (int)piece, last) != XML_STATUS_OK)
            reject_syntax(parser, last);
        fed += piece;
    }
}

void tsl_tree_parse_xml(struct tsl_reading *reading, struct tsl_node *document, const char *text,
                        size_t size, const char *encoding)
{
    struct parser parser = {
        .reading = reading,
        .expat = XML_ParserCreate(encoding),
        .document = document,
        .open = document,
    };

    if (tsl_allocated(reading, parser.expat)) {
        XML_SetUserData(parser.expat, &parser);
        XML_SetElementHandler(parser.expat, open_element, close_element);
        XML_SetCharacterDataHandler(parser.expat, add_text);
        XML_SetStartDoctypeDeclHandler(parser.expat, check_doctype);
        feed(&parser, text, size);
    }
    XML_ParserFree(parser.expat);
    free(parser.text.items);
}
