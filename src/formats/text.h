/* Text as people save and type it. Nothing here depends on the locale. */
#ifndef TSL_FORMATS_TEXT_H
#define TSL_FORMATS_TEXT_H

#include <teselo/base.h>

#define TSL_BLANKS " \t"

static inline bool tsl_is_blank(int c)
{
    return c == ' ' || c == '\t';
}

static inline bool tsl_is_space(int c)
{
    return tsl_is_blank(c) || c == '\r' || c == '\n';
}

/* The size of the UTF-8 byte-order mark at the start of a file: 3 or 0. */
size_t tsl_bom_size(const struct teselo_file *file);

/* Whether a file starts with one of UTF-16's byte-order marks. */
bool tsl_is_utf16(const struct teselo_file *file);

/* Whether text is the lower-case word, in any letter case. */
bool tsl_same_word(const char *text, const char *word);

/* How many letters to add, drop, change or swap to turn text into a short lower-case word. */
size_t tsl_edit_distance(const char *text, const char *word);

#endif
