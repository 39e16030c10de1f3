/* Text that has been set: glyphs and where they go, at no particular zoom. */
#ifndef TSL_TEXT_LETTERING_H
#define TSL_TEXT_LETTERING_H

#include <teselo/text.h>

#include "base/array.h"
#include "text/canvas.h"

struct tsl_glyph {
    struct tsl_face *face;
    uint32_t index;
    struct teselo_vector at; /* on the baseline */
    struct tsl_bounds ink;
};

/* It counts from the top left of the text's box, and lasts as long as the fonts. */
struct tsl_lettering {
    struct teselo_fonts *fonts;
    double pixel_size;
    bool bold, italic;
    TSL_ARRAY(struct tsl_glyph) glyphs;
    TSL_ARRAY(struct tsl_bounds) rules; /* underlines and strike-outs */
    struct teselo_vector size;          /* of its lines */
    uint32_t missing;                   /* the first character that no font has, or 0 */
};

/* Sets text in a box of this size. Clear the lettering afterwards, even after a failure. */
enum teselo_status tsl_lettering_set(struct tsl_lettering *lettering, struct teselo_fonts *fonts,
                                     const char *text, const struct teselo_text_style *style,
                                     struct teselo_vector box, struct teselo_error *error);

void tsl_lettering_clear(struct tsl_lettering *lettering);

/* Covers the glyphs, without the rules. False if memory ran out. */
bool tsl_lettering_cover(const struct tsl_lettering *lettering, const struct tsl_placing *placing,
                         struct tsl_canvas *canvas);

/* Whether a family, which may be NULL, is loaded, installed or generic. */
bool tsl_fonts_have_family(struct teselo_fonts *fonts, const char *family);

/* The language decides between forms of a character, as for Chinese and Japanese. */
void tsl_fonts_set_language(struct teselo_fonts *fonts, const char *language);

#endif
