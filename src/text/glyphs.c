/* From glyphs to coverage. */
#include "text/fonts.h"

#include <freetype/ftoutln.h>

/* Below this many pixels to the em, text is a smudge that is not worth its time. */
static const double SMALLEST_EM = 1.0;
/* FreeType refuses larger outlines, which only a damaged font has. In pixels. */
static const double FURTHEST_POINT = 200000.0;

FT_Outline *tsl_glyph_outline(const struct tsl_lettering *lettering, const struct tsl_glyph *glyph)
{
    static const FT_Matrix slant = { 0x10000, 0x10000 / 5, 0, 0x10000 };
    const FT_Pos thickening = tsl_face_thickening(glyph->face, lettering->bold);
    FT_Face face = glyph->face->face;

    if (FT_Load_Glyph(face, glyph->index, TSL_LOAD_FLAGS) ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return nullptr;
    if (thickening)
        FT_Outline_EmboldenXY(&face->glyph->outline, thickening, thickening / 2);
    if (lettering->italic && !glyph->face->italic)
        FT_Outline_Transform(&face->glyph->outline, &slant);
    return &face->glyph->outline;
}

static void cover_spans(int y, int count, const FT_Span *spans, void *user)
{
    struct tsl_canvas *const canvas = user;

    for (const FT_Span *span = spans; span < spans + count; span++)
        for (size_t i = 0; i < span->len; i++)
            tsl_canvas_cover(canvas, (size_t)(y * canvas->width + span->x) + i, span->coverage);
}

static bool cover_glyph(const struct tsl_lettering *lettering, const struct tsl_glyph *glyph,
                        const struct tsl_placing *placing, struct tsl_canvas *canvas)
{
    const double scale = lettering->pixel_size / TSL_FACE_UNITS;
    struct tsl_placing own = { tsl_placing_apply(placing, glyph->at.x, glyph->at.y),
                               { placing->axis.x * scale, placing->axis.y * scale } };
    FT_Outline *const outline = tsl_glyph_outline(lettering, glyph);
    FT_Raster_Params parameters = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = cover_spans,
        .user = canvas,
        .clip_box = { 0, 0, canvas->width, canvas->height },
    };

    if (!outline)
        return true;
    /* A baseline between two pixels would blur the foot of every letter. */
    if (own.axis.y == 0)
        own.origin.y = (double)tsl_round(own.origin.y);
    else if (own.axis.x == 0)
        own.origin.x = (double)tsl_round(own.origin.x);
    own.origin.x -= (double)canvas->box.x0;
    own.origin.y -= (double)canvas->box.y0;
    for (int i = 0; i < outline->n_points; i++) {
        const struct teselo_vector point =
            tsl_placing_apply(&own, (double)outline->points[i].x, -(double)outline->points[i].y);

        if (!tsl_vector_within(point, FURTHEST_POINT))
            return true;
        outline->points[i] =
            (FT_Vector){ (FT_Pos)tsl_round(point.x * 64), (FT_Pos)tsl_round(point.y * 64) };
    }
    return FT_Outline_Render(glyph->face->face->glyph->library, outline, &parameters) !=
           FT_Err_Out_Of_Memory;
}

bool tsl_lettering_cover(const struct tsl_lettering *lettering, const struct tsl_placing *placing,
                         struct tsl_canvas *canvas)
{
    bool done = true;

    if (lettering->pixel_size * hypot(placing->axis.x, placing->axis.y) < SMALLEST_EM)
        return true;
    tsl_fonts_lock(lettering->fonts);
    TSL_EACH (glyph, &lettering->glyphs)
        if (done && tsl_box_meets(tsl_placing_box(placing, glyph->ink, 1), canvas->box))
            done = cover_glyph(lettering, glyph, placing, canvas);
    tsl_fonts_unlock(lettering->fonts);
    return done;
}
