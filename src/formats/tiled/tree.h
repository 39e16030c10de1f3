/*
 * Tiled's files as trees of TMX elements, whether they were XML or JSON.
 *
 * A reading remembers its first failure, and getters then go on giving harmless values. A reader
 * can thus take a series of attributes and look at the status once, before it acts on them.
 */
#ifndef TSL_TILED_TREE_H
#define TSL_TILED_TREE_H

#include <locale.h>

#include "base/arena.h"
#include "formats/content.h"

constexpr int TSL_MAX_GROUP_DEPTH = 256;
constexpr int TSL_MAX_VALUES = 1 << 22; /* elements and attributes in one file */

struct tsl_attribute {
    const char *name, *value;
    const struct tsl_attribute *next;
};

struct tsl_node {
    const char *name;
    const char *text; /* never NULL */
    const char *path;
    const struct tsl_attribute *attributes;
    struct tsl_node *parent, *children, *last_child, *next;
    uint32_t line, depth;
};

#define TSL_EACH_CHILD(child, node, name)                                                          \
    for (const struct tsl_node *(child) = tsl_node_child(node, name); (child);                     \
         (child) = tsl_node_find((child)->next, name))

struct tsl_reading {
    struct tsl_content *content;
    struct tsl_arena arena; /* holds the trees, and whatever else lasts as long */
    locale_t numbers;
    enum teselo_status status;
    struct teselo_error *error;
    struct teselo_error cause; /* for the calls whose result goes to tsl_accept() */
};

void tsl_reading_begin(struct tsl_reading *reading, struct tsl_content *content,
                       struct teselo_error *error);
enum teselo_status tsl_reading_end(struct tsl_reading *reading);

/* Fails, with the node's file and line before the message. node may be NULL. */
void tsl_reject(struct tsl_reading *reading, const struct tsl_node *node, enum teselo_status status,
                const char *format, ...) TESELO_PRINTF(4, 5);

/* Takes the result of a call that was given reading->cause. True if nothing has failed so far. */
bool tsl_accept(struct tsl_reading *reading, const struct tsl_node *node,
                enum teselo_status status);

/* Fails if an allocation did. True if nothing has failed so far. */
bool tsl_allocated(struct tsl_reading *reading, bool allocated);

/* True if nothing has failed so far, in the arena or elsewhere. */
bool tsl_sound(struct tsl_reading *reading);

/* Ends a step that others do not depend on. When checking, its failure is noted and forgotten. */
bool tsl_survive(struct tsl_reading *reading);

/* The root of a file, or NULL. `from` is the node that refers to the file, if any does. */
const struct tsl_node *tsl_tree_read(struct tsl_reading *reading, const struct tsl_node *from,
                                     const char *path, const char *kind);

/* For tsl_tree_read(). These add the file's root to `document`. */
void tsl_tree_parse_xml(struct tsl_reading *reading, struct tsl_node *document, const char *text,
                        size_t size, const char *encoding);
void tsl_tree_parse_json(struct tsl_reading *reading, struct tsl_node *document, const char *text,
                         size_t size, const char *kind);

/* For the parsers. These copy their strings, and do nothing for a NULL parent or node. */
struct tsl_node *tsl_node_add(struct tsl_reading *reading, struct tsl_node *parent,
                              const char *name);
void tsl_node_set(struct tsl_reading *reading, struct tsl_node *node, const char *name,
                  const char *value);
void tsl_node_set_text(struct tsl_reading *reading, struct tsl_node *node, const char *text,
                       size_t length);
void tsl_reject_depth(struct tsl_reading *reading, const struct tsl_node *node);
void tsl_reject_values(struct tsl_reading *reading, const struct tsl_node *node);

/* The first of a node and its later siblings with this name. */
const struct tsl_node *tsl_node_find(const struct tsl_node *node, const char *name);

/* A NULL node has no children and no attributes. */
const struct tsl_node *tsl_node_child(const struct tsl_node *node, const char *name);
const char *tsl_node_string(const struct tsl_node *node, const char *name, const char *fallback);

/* Equal for equal trees. */
uint64_t tsl_node_hash(const struct tsl_node *node);

/* About the bytes that a tree holds. */
size_t tsl_node_weight(const struct tsl_node *node);

/* Attributes as values. An absent or empty one gives the fallback, a malformed one fails. */
double tsl_node_number(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                       double fallback);
int64_t tsl_node_whole(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                       int64_t fallback, int64_t low, int64_t high);
int32_t tsl_node_int(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                     int32_t fallback);
bool tsl_node_flag(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                   bool fallback);
uint32_t tsl_node_color(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                        uint32_t fallback);
/* The index in a list of words with spaces between them; 0 if absent. */
unsigned tsl_node_choice(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                         const char *words);
/* Resolved against the node's file; NULL if absent. */
const char *tsl_node_path(struct tsl_reading *reading, const struct tsl_node *node,
                          const char *name);

/* A size that must be given, from low to high. Beyond high lies a limit. */
int32_t tsl_node_size(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                      int32_t low, int32_t high);

/* Reads a finite number, whatever the locale, and moves *text past it and any spaces. */
bool tsl_scan_number(const struct tsl_reading *reading, const char **text, double *number);

#define TSL_SPACES " \t\r\n"

#endif
