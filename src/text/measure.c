/* Asking about text without drawing it. */
#include <stdlib.h>

#include "base/error.h"
#include "text/lettering.h"

void tsl_lettering_clear(struct tsl_lettering *lettering)
{
    free(lettering->glyphs.items);
    free(lettering->rules.items);
    *lettering = (struct tsl_lettering){};
}

static enum teselo_status try_out(struct teselo_vector *size, uint32_t *missing,
                                  struct teselo_fonts *fonts, const char *text,
                                  const struct teselo_text_style *style, double width,
                                  struct teselo_error *error)
{
    struct tsl_lettering lettering;

    TSL_TRY(tsl_text_check_limits(text, style, error));
    if (!isfinite(width))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "the width of a text must be finite");

    const enum teselo_status status = tsl_lettering_set(&lettering, fonts, text ? text : "", style,
                                                        (struct teselo_vector){ width, 0 }, error);

    *size = lettering.size;
    *missing = lettering.missing;
    tsl_lettering_clear(&lettering);
    return status;
}

enum teselo_status teselo_text_measure(struct teselo_vector *size, struct teselo_fonts *fonts,
                                       const char *text, const struct teselo_text_style *style,
                                       double width, struct teselo_error *error)
{
    uint32_t missing;

    *size = (struct teselo_vector){};
    return try_out(size, &missing, fonts, text, style, width, error);
}

enum teselo_status teselo_text_check(struct teselo_fonts *fonts, const char *text,
                                     const struct teselo_text_style *style,
                                     const struct teselo_log *log, struct teselo_error *error)
{
    struct teselo_vector size;
    uint32_t missing;

    TSL_TRY(try_out(&size, &missing, fonts, text, style, 0, error));
    if (!tsl_fonts_have_family(fonts, style->family))
        tsl_log(log, TESELO_LOG_WARNING,
                "the font \"%.200s\" is not installed, so another stands in for it", style->family);
    if (missing)
        tsl_log(log, TESELO_LOG_WARNING,
                "no font has the character U+%04X of \"%.60s\"; install one that does", missing,
                text);
    return TESELO_OK;
}
