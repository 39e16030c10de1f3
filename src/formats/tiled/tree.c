#include "formats/tiled/tree.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/color.h"
#include "base/path.h"
#include "base/table.h"

/* Leaves room for what the innermost group holds, and bounds every recursion over a tree. */
constexpr int MAX_DEPTH = TSL_MAX_GROUP_DEPTH + 64;

struct tsl_node *tsl_node_add(struct tsl_reading *reading, struct tsl_node *parent,
                              const char *name)
{
    if (parent && parent->depth == MAX_DEPTH)
        tsl_reject_depth(reading, parent);

    const char *const copy = tsl_arena_string(&reading->arena, name);
    struct tsl_node *const node = tsl_arena_alloc(&reading->arena, 1, sizeof(*node));

    if (!parent || !tsl_sound(reading))
        return nullptr;
    *node = (struct tsl_node){
        .name = copy,
        .text = "",
        .path = parent->path,
        .parent = parent,
        .line = parent->line,
        .depth = parent->depth + 1,
    };
    *(parent->last_child ? &parent->last_child->next : &parent->children) = node;
    return parent->last_child = node;
}

void tsl_node_set(struct tsl_reading *reading, struct tsl_node *node, const char *name,
                  const char *value)
{
    if (!node || !value)
        return;

    const struct tsl_attribute attribute = { tsl_arena_string(&reading->arena, name),
                                             tsl_arena_string(&reading->arena, value),
                                             node->attributes };

    if (tsl_sound(reading))
        node->attributes = tsl_arena_copy(&reading->arena, &attribute, 1, sizeof(attribute));
}

void tsl_node_set_text(struct tsl_reading *reading, struct tsl_node *node, const char *text,
                       size_t length)
{
    char *const copy = node && length ? tsl_arena_alloc(&reading->arena, length + 1, 1) : nullptr;

    if (copy)
        node->text = memcpy(copy, text, length);
}

void tsl_reject_depth(struct tsl_reading *reading, const struct tsl_node *node)
{
    tsl_reject(reading, node, TESELO_ERROR_LIMIT,
               "groups or properties are nested more than %d deep", TSL_MAX_GROUP_DEPTH);
}

void tsl_reject_values(struct tsl_reading *reading, const struct tsl_node *node)
{
    tsl_reject(reading, node, TESELO_ERROR_LIMIT,
               "has more than the limit of %d values beside its cells; split it into a world",
               TSL_MAX_VALUES);
}

const struct tsl_node *tsl_node_find(const struct tsl_node *node, const char *name)
{
    while (node && strcmp(node->name, name) != 0)
        node = node->next;
    return node;
}

const struct tsl_node *tsl_node_child(const struct tsl_node *node, const char *name)
{
    return node ? tsl_node_find(node->children, name) : nullptr;
}

const char *tsl_node_string(const struct tsl_node *node, const char *name, const char *fallback)
{
    for (const struct tsl_attribute *each = node ? node->attributes : nullptr; each;
         each = each->next)
        if (!strcmp(each->name, name))
            return *each->value ? each->value : fallback;
    return fallback;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return tsl_hash_word(hash, tsl_hash_bytes(text, strlen(text)));
}

uint64_t tsl_node_hash(const struct tsl_node *node)
{
    uint64_t hash = hash_text(hash_text(0, node->name), node->text);

    for (const struct tsl_attribute *each = node->attributes; each; each = each->next)
        hash = hash_text(hash_text(hash, each->name), each->value);
    for (const struct tsl_node *child = node->children; child; child = child->next)
        hash = tsl_hash_word(hash, tsl_node_hash(child));
    return hash;
}

size_t tsl_node_weight(const struct tsl_node *node)
{
    size_t weight = sizeof(*node) + strlen(node->text);

    for (const struct tsl_attribute *each = node->attributes; each; each = each->next)
        weight += strlen(each->value);
    for (const struct tsl_node *child = node->children; child; child = child->next)
        weight += tsl_node_weight(child);
    return weight;
}

bool tsl_scan_number(const struct tsl_reading *reading, const char **text, double *number)
{
    const char *const start = *text;
    char *end;

    *number = strtod_l(start, &end, reading->numbers);
    *text = end + strspn(end, TSL_SPACES);
    return end != start && isfinite(*number);
}

static void reject_value(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                         const char *expected)
{
    tsl_reject(reading, node, TESELO_ERROR_FORMAT, "the %s of this %s is \"%.80s\"; it must be %s",
               name, node->name, tsl_node_string(node, name, ""), expected);
}

double tsl_node_number(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                       double fallback)
{
    const char *text = tsl_node_string(node, name, nullptr);
    double number;

    if (!text)
        return fallback;
    if (tsl_scan_number(reading, &text, &number) && !*text)
        return number;
    reject_value(reading, node, name, "a number such as 12 or 0.5");
    return fallback;
}

int64_t tsl_node_whole(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                       int64_t fallback, int64_t low, int64_t high)
{
    const double number = tsl_node_number(reading, node, name, NAN);

    if (isnan(number))
        return fallback;
    if (number >= (double)low && number <= (double)high && number == floor(number))
        return (int64_t)number;
    tsl_reject(reading, node, TESELO_ERROR_FORMAT,
               "the %s of this %s is %.80s; it must be a whole number from %" PRId64 " to %" PRId64,
               name, node->name, tsl_node_string(node, name, ""), low, high);
    return fallback;
}

int32_t tsl_node_int(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                     int32_t fallback)
{
    return (int32_t)tsl_node_whole(reading, node, name, fallback, INT32_MIN, INT32_MAX);
}

int32_t tsl_node_size(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                      int32_t low, int32_t high)
{
    const char *const text = tsl_node_string(node, name, nullptr);

    if (!text)
        tsl_reject(reading, node, TESELO_ERROR_FORMAT, "this %s has no %s", node->name, name);
    else if (tsl_node_number(reading, node, name, low) > high)
        tsl_reject(reading, node, TESELO_ERROR_LIMIT,
                   "the %s of this %s is %.80s, more than the limit of %d", name, node->name, text,
                   high);
    return (int32_t)tsl_node_whole(reading, node, name, low, low, high);
}

bool tsl_node_flag(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                   bool fallback)
{
    return tsl_node_string(node, name, nullptr)
               ? tsl_node_choice(reading, node, name, "0 1 false true") % 2
               : fallback;
}

uint32_t tsl_node_color(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                        uint32_t fallback)
{
    const char *text = tsl_node_string(node, name, nullptr);

    if (!text)
        return fallback;
    text += *text == '#';

    const size_t digits = strspn(text, "0123456789abcdefABCDEF");

    if (!text[digits] && (digits == 6 || digits == 8))
        return (uint32_t)strtoul(text, nullptr, 16) | (digits == 6 ? TSL_OPAQUE : 0);
    reject_value(reading, node, name, "a colour, #RRGGBB or #AARRGGBB");
    return fallback;
}

unsigned tsl_node_choice(struct tsl_reading *reading, const struct tsl_node *node, const char *name,
                         const char *words)
{
    const char *const text = tsl_node_string(node, name, nullptr);
    unsigned index = 0;

    if (!text)
        return 0;
    for (const char *word = words; *word; index++) {
        const size_t length = strcspn(word, " ");

        if (!strncasecmp(word, text, length) && !text[length])
            return index;
        word += length + (word[length] == ' ');
    }
    tsl_reject(reading, node, TESELO_ERROR_FORMAT,
               "the %s of this %s is \"%.80s\"; it must be one of: %s", name, node->name, text,
               words);
    return 0;
}

const char *tsl_node_path(struct tsl_reading *reading, const struct tsl_node *node,
                          const char *name)
{
    const char *const reference = tsl_node_string(node, name, nullptr);

    if (!reference)
        return nullptr;

    char *const path = tsl_path_resolve(node->path, reference);
    const char *const copy = tsl_arena_string(&reading->arena, path);

    free(path);
    tsl_allocated(reading, copy);
    return copy;
}
