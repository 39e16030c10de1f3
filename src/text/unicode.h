/* What setting text needs to know of characters. */
#ifndef TSL_TEXT_UNICODE_H
#define TSL_TEXT_UNICODE_H

#include <stddef.h>
#include <stdint.h>

/*
 * Decodes text, as <teselo/text.h> says, into at most as many characters as it has bytes, with
 * '\n' for each end of a line. Returns how many, or 0 if memory ran out.
 */
size_t tsl_unicode_decode(uint32_t *codes, const char *text);

/* Whether a character has no shape of its own, but steers those round it. */
bool tsl_unicode_is_format(uint32_t code);

/* Whether it is an accent or the like, which belongs to the character before it. */
bool tsl_unicode_is_mark(uint32_t code);

/* Whether it is a space at which a line may end. */
bool tsl_unicode_is_space(uint32_t code);

/* Whether a line may end between two characters. */
bool tsl_unicode_may_break(uint32_t before, uint32_t after);

/* Whether a paragraph's first letter is of a script that is written from right to left. */
bool tsl_unicode_right_to_left(const uint32_t *codes, size_t count);

#endif
