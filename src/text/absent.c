/* Text in a build without FreeType, raqm and fontconfig. */
#include "base/error.h"
#include "text/lettering.h"

static enum teselo_status refuse(struct teselo_error *error)
{
    return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED,
                    "this build draws no text; build it with FreeType, raqm and fontconfig, or "
                    "pass --no-text");
}

bool teselo_text_supported(void)
{
    return false;
}

enum teselo_status teselo_fonts_create(struct teselo_fonts **fonts, struct teselo_error *error)
{
    (void)error;
    *fonts = NULL;
    return TESELO_OK;
}

struct teselo_fonts *teselo_fonts_ref(struct teselo_fonts *fonts)
{
    return fonts;
}

void teselo_fonts_destroy(struct teselo_fonts *fonts)
{
    (void)fonts;
}

enum teselo_status teselo_fonts_load(struct teselo_fonts *fonts, const struct teselo_reader *reader,
                                     const char *path, struct teselo_error *error)
{
    (void)fonts, (void)reader, (void)path;
    return refuse(error);
}

bool tsl_fonts_have_family(struct teselo_fonts *fonts, const char *family)
{
    (void)fonts, (void)family;
    return false;
}

void tsl_fonts_set_language(struct teselo_fonts *fonts, const char *language)
{
    (void)fonts, (void)language;
}

enum teselo_status tsl_lettering_set(struct tsl_lettering *lettering, struct teselo_fonts *fonts,
                                     const char *text, const struct teselo_text_style *style,
                                     struct teselo_vector box, struct teselo_error *error)
{
    (void)fonts, (void)text, (void)style, (void)box;
    *lettering = (struct tsl_lettering){ 0 };
    return refuse(error);
}

bool tsl_lettering_cover(const struct tsl_lettering *lettering, const struct tsl_placing *placing,
                         struct tsl_canvas *canvas)
{
    (void)lettering, (void)placing, (void)canvas;
    return true;
}
