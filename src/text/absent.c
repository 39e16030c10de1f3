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

enum teselo_status teselo_fonts_create(struct teselo_fonts **fonts, struct teselo_error *)
{
    *fonts = nullptr;
    return TESELO_OK;
}

struct teselo_fonts *teselo_fonts_ref(struct teselo_fonts *fonts)
{
    return fonts;
}

void teselo_fonts_destroy(struct teselo_fonts *)
{
}

enum teselo_status teselo_fonts_load(struct teselo_fonts *, const struct teselo_reader *,
                                     const char *, struct teselo_error *error)
{
    return refuse(error);
}

bool tsl_fonts_have_family(struct teselo_fonts *, const char *)
{
    return false;
}

void tsl_fonts_set_language(struct teselo_fonts *, const char *)
{
}

enum teselo_status tsl_lettering_set(struct tsl_lettering *lettering, struct teselo_fonts *,
                                     const char *, const struct teselo_text_style *,
                                     struct teselo_vector, struct teselo_error *error)
{
    *lettering = (struct tsl_lettering){};
    return refuse(error);
}

bool tsl_lettering_cover(const struct tsl_lettering *, const struct tsl_placing *,
                         struct tsl_canvas *)
{
    return true;
}
