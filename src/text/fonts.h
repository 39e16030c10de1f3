/* Finding a font for each character. Hold the lock for all of this, and to use a face. */
#ifndef TSL_TEXT_FONTS_H
#define TSL_TEXT_FONTS_H

#include <freetype/freetype.h>

#include "text/lettering.h"

/* Faces are set to this many pixels to the em, and their unhinted outlines are scaled from it. */
constexpr int TSL_FACE_PIXELS = 1024;
constexpr int TSL_FACE_UNITS = 64 * TSL_FACE_PIXELS;

#define TSL_LOAD_FLAGS (FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)

struct tsl_face {
    FT_Face face; /* NULL if it could not be opened */
    bool bold, italic;
    long index;              /* in an installed file; -1 if it was loaded */
    struct teselo_file file; /* if it was loaded */
    char path[];
};

/* The fonts that may stand for a style, best first. */
struct tsl_choice;

void tsl_fonts_lock(struct teselo_fonts *fonts);
void tsl_fonts_unlock(struct teselo_fonts *fonts);

/* Empty if none was set. */
const char *tsl_fonts_language(const struct teselo_fonts *fonts);

/* The choice lasts while the lock is held. *first is its best face. */
enum teselo_status tsl_fonts_choose(struct tsl_choice **choice, struct tsl_face **first,
                                    struct teselo_fonts *fonts,
                                    const struct teselo_text_style *style,
                                    struct teselo_error *error);

/* The best face that has a character or, given 0, any. NULL if there is none. */
struct tsl_face *tsl_choice_face(struct tsl_choice *choice, uint32_t code);

/* A glyph in face units with y upwards, until the face is next used. NULL if it is damaged. */
FT_Outline *tsl_glyph_outline(const struct tsl_lettering *lettering, const struct tsl_glyph *glyph);

/* By how many face units a glyph is widened where its face lacks the weight. */
static inline FT_Pos tsl_face_thickening(const struct tsl_face *face, bool bold)
{
    return bold && !face->bold ? TSL_FACE_UNITS / 24 : 0;
}

#endif
