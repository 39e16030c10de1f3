/*
 * Fonts, and the measuring of text. Text and shapes are drawn as the objects of a map or of an
 * overlay; see <teselo/object.h> and <teselo/overlay.h>.
 *
 * Text is UTF-8 in any script. LF, CR and CRLF end a line and a tab is a space. Other control
 * characters and invalid bytes are drawn as U+FFFD.
 */
#ifndef TESELO_TEXT_H
#define TESELO_TEXT_H

#include <teselo/object.h>

TESELO_BEGIN_DECLS

/** Characters in the name of a language. */
#define TESELO_MAX_LANGUAGE 35

/** Whether this build draws text. If not, all that needs a font fails as unsupported. */
bool teselo_text_supported(void);

/**
 * The system's fonts and those loaded from files. Each scene has a set; see teselo_scene_fonts().
 * Any thread may use it.
 */
struct teselo_fonts;

/**
 * Reads nothing: the system's fonts are looked up when text first needs them. A build without text
 * gives NULL, which the other calls accept.
 */
enum teselo_status teselo_fonts_create(struct teselo_fonts **fonts, struct teselo_error *error);

/** Takes another reference, to be given up with teselo_fonts_destroy(). Returns fonts. */
struct teselo_fonts *teselo_fonts_ref(struct teselo_fonts *fonts);

void teselo_fonts_destroy(struct teselo_fonts *fonts);

/**
 * Reads a font file into memory, unless it is there, so that a text style can give `path` as its
 * family. reader may be NULL.
 */
enum teselo_status teselo_fonts_load(struct teselo_fonts *fonts, const struct teselo_reader *reader,
                                     const char *path, struct teselo_error *error);

/**
 * Gives the size of text as it is drawn in a box of this width, which matters only if the style
 * wraps. Empty text has no size.
 */
enum teselo_status teselo_text_measure(struct teselo_vector *size, struct teselo_fonts *fonts,
                                       const char *text, const struct teselo_text_style *style,
                                       double width, struct teselo_error *error);

/**
 * Warns if a style's family is not installed, and if no font has one of the text's characters.
 * Such text is still drawn: in another font, or with a box for the character. It fails if there
 * is no font at all.
 */
enum teselo_status teselo_text_check(struct teselo_fonts *fonts, const char *text,
                                     const struct teselo_text_style *style,
                                     const struct teselo_log *log, struct teselo_error *error);

/**
 * The text of the property `name` in a language: for "text" and "fr-CA", the first there is of
 * "text.fr-CA", "text.fr" and "text", or else NULL. Letter case, and "_" for "-", make no
 * difference in a language, and an empty translation counts as none. language may be NULL.
 */
const char *teselo_properties_text(const struct teselo_properties *properties, const char *name,
                                   const char *language);

TESELO_END_DECLS

#endif
