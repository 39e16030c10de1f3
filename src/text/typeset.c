/* Shaping text, breaking it into lines and aligning them. */
#include "text/fonts.h"

#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>
#include <raqm.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "text/unicode.h"

/* So that text fits the width that it was measured to have, however that was rounded. */
static const double SLACK = 1.0 / 64;

struct character {
    struct tsl_face *face;
    double advance; /* of the cluster that it begins */
    bool begins_cluster;
};

/* Characters from first up to but not including end. */
struct range {
    size_t first, end;
};

struct shaped {
    raqm_t *raqm;
    raqm_glyph_t *glyphs; /* from left to right */
    size_t count;
    double width;
};

struct setter {
    struct tsl_lettering *out;
    const struct teselo_text_style *style;
    double width;
    double scale; /* pixels in a face unit */
    struct tsl_face *first_face;
    uint32_t *codes;
    struct character *characters;
    size_t count;
    bool right_to_left; /* the paragraph in hand */
};

static void assign_faces(const struct setter *setter, struct tsl_choice *choice)
{
    struct tsl_face *previous = setter->first_face;

    for (size_t i = 0; i < setter->count; i++) {
        const uint32_t code = setter->codes[i];
        const bool stays = code == '\n' || tsl_unicode_is_format(code) ||
                           (tsl_unicode_is_mark(code) && FT_Get_Char_Index(previous->face, code));
        struct tsl_face *const best = stays ? nullptr : tsl_choice_face(choice, code);

        setter->characters[i].face = previous = best ? best : previous;
    }
}

static struct tsl_face *face_of(const struct setter *setter, struct range range,
                                const raqm_glyph_t *glyph)
{
    struct tsl_face *face = setter->characters[range.first + glyph->cluster].face;

    /* An accent from another font is in the cluster of its letter. */
    for (size_t i = range.first + glyph->cluster; face->face != glyph->ftface && i < range.end; i++)
        face = setter->characters[i].face;
    return face;
}

static double advance_of(const struct setter *setter, struct range range, const raqm_glyph_t *glyph)
{
    const FT_Pos extra = tsl_face_thickening(face_of(setter, range, glyph), setter->style->bold);

    return glyph->x_advance ? (double)(glyph->x_advance + extra) * setter->scale : 0;
}

/* Done afterwards, since raqm 0.7 leaks the memory of any font feature that it is given. */
static void undo_kerning(raqm_glyph_t *glyph)
{
    FT_Fixed advance;

    if (glyph->x_advance &&
        !FT_Get_Advance(glyph->ftface, glyph->index, TSL_LOAD_FLAGS, &advance)) {
        glyph->x_advance = (int)(advance / (0x10000 / 64));
        glyph->x_offset = 0;
    }
}

/* False if memory ran out. Destroy shaped->raqm in any case. */
static bool shape(struct shaped *shaped, const struct setter *setter, struct range range)
{
    const char *const language = tsl_fonts_language(setter->out->fonts);
    const size_t length = range.end - range.first;
    raqm_t *const raqm = length ? raqm_create() : nullptr;

    *shaped = (struct shaped){ .raqm = raqm };
    if (!raqm)
        return !length;
    if (!raqm_set_text(raqm, setter->codes + range.first, length) ||
        !raqm_set_par_direction(raqm,
                                setter->right_to_left ? RAQM_DIRECTION_RTL : RAQM_DIRECTION_LTR) ||
        !raqm_set_freetype_load_flags(raqm, TSL_LOAD_FLAGS) ||
        (*language && !raqm_set_language(raqm, language, 0, length)))
        return false;
    for (size_t i = 0; i < length; i++)
        if (!raqm_set_freetype_face_range(raqm, setter->characters[range.first + i].face->face, i,
                                          1))
            return false;
    if (!raqm_layout(raqm))
        return false;
    shaped->glyphs = raqm_get_glyphs(raqm, &shaped->count);
    if (!shaped->glyphs)
        shaped->count = 0;
    for (size_t i = 0; i < shaped->count; i++) {
        if (setter->style->no_kerning)
            undo_kerning(&shaped->glyphs[i]);
        shaped->width += advance_of(setter, range, &shaped->glyphs[i]);
    }
    return true;
}

static bool measure_clusters(const struct setter *setter, struct range paragraph)
{
    struct shaped shaped;
    const bool done = shape(&shaped, setter, paragraph);

    for (size_t i = 0; i < shaped.count; i++) {
        struct character *const character =
            &setter->characters[paragraph.first + shaped.glyphs[i].cluster];

        character->advance += advance_of(setter, paragraph, &shaped.glyphs[i]);
        character->begins_cluster = true;
    }
    raqm_destroy(shaped.raqm);
    return done;
}

/*
 * The last place from `last` back at which a line may end: between words if there is one, and else
 * between any two clusters. It is `first` if there is neither.
 */
static size_t last_break(const struct setter *setter, size_t first, size_t last)
{
    size_t anywhere = first;

    for (size_t i = last; i > first; i--) {
        if (!setter->characters[i].begins_cluster || tsl_unicode_is_space(setter->codes[i]))
            continue;
        if (tsl_unicode_may_break(setter->codes[i - 1], setter->codes[i]))
            return i;
        anywhere = anywhere > first ? anywhere : i;
    }
    return anywhere;
}

/* Where the next line begins, going by the widths that clusters have in the whole paragraph. */
static size_t find_break(const struct setter *setter, struct range rest)
{
    double width = setter->characters[rest.first].advance;

    for (size_t i = rest.first + 1; i < rest.end; i++) {
        width += setter->characters[i].advance;
        if (width > setter->width + SLACK && setter->characters[i].begins_cluster &&
            !tsl_unicode_is_space(setter->codes[i]))
            return last_break(setter, rest.first, i);
    }
    return rest.end;
}

static bool add_glyph(const struct setter *setter, struct range line, const raqm_glyph_t *shaped,
                      struct teselo_vector pen)
{
    const double scale = setter->scale;
    struct tsl_glyph glyph = {
        .face = face_of(setter, line, shaped),
        .index = shaped->index,
        .at = { pen.x + shaped->x_offset * scale, pen.y - shaped->y_offset * scale },
    };
    const FT_Outline *const outline = tsl_glyph_outline(setter->out, &glyph);
    FT_BBox box;

    if (!glyph.index && !setter->out->missing)
        setter->out->missing = setter->codes[line.first + shaped->cluster];
    if (!outline || !outline->n_points)
        return true;
    FT_Outline_Get_CBox(outline, &box);
    glyph.ink = (struct tsl_bounds){ glyph.at.x + (double)box.xMin * scale,
                                     glyph.at.y - (double)box.yMax * scale,
                                     glyph.at.x + (double)box.xMax * scale,
                                     glyph.at.y - (double)box.yMin * scale };
    return TSL_PUSH(&setter->out->glyphs, glyph);
}

/* A length in a face's design units, in pixels. */
static double from_design(const struct setter *setter, FT_Face face, int length)
{
    return length * setter->style->pixel_size / face->units_per_EM;
}

static bool add_rules(const struct setter *setter, double left, struct teselo_vector end)
{
    FT_Face face = setter->first_face->face;
    const double half =
        fmax(from_design(setter, face, face->underline_thickness), setter->style->pixel_size / 16) /
        2;
    const double under =
        end.y + fmax(-from_design(setter, face, face->underline_position), 3 * half);
    const double through = end.y - from_design(setter, face, face->ascender) / 3;

    return (!setter->style->underline ||
            TSL_PUSH(&setter->out->rules,
                     (struct tsl_bounds){ left, under - half, end.x, under + half })) &&
           (!setter->style->strikeout ||
            TSL_PUSH(&setter->out->rules,
                     (struct tsl_bounds){ left, through - half, end.x, through + half }));
}

/* Makes the text a line taller, by the tallest of the line's fonts, and returns its baseline. */
static double open_line(const struct setter *setter, struct range line)
{
    double above = 0, below = 0;

    for (size_t i = line.first; i <= line.end; i++) {
        FT_Face face = (i < line.end ? setter->characters[i].face : setter->first_face)->face;

        above = fmax(above, from_design(setter, face, face->ascender));
        below = fmax(below, from_design(setter, face, -face->descender));
    }
    setter->out->size.y += above + below;
    return setter->out->size.y - below;
}

static double indent_of(const struct setter *setter, double spare)
{
    const enum teselo_text_halign align = setter->style->halign;

    if (align == TESELO_TEXT_CENTER)
        return spare / 2;
    return align == TESELO_TEXT_RIGHT || (align != TESELO_TEXT_LEFT && setter->right_to_left)
               ? spare
               : 0;
}

static bool place_line(const struct setter *setter, struct range line, const struct shaped *shaped,
                       bool justify)
{
    const double spare = setter->width - shaped->width;
    double gaps = 0;

    for (size_t i = 0; justify && i < shaped->count; i++)
        gaps += setter->codes[line.first + shaped->glyphs[i].cluster] == ' ';

    const double stretch = gaps > 0 ? spare / gaps : 0;
    const double left = gaps > 0 ? 0 : indent_of(setter, spare);
    struct teselo_vector pen = { left, open_line(setter, line) };

    for (const raqm_glyph_t *glyph = shaped->glyphs;
         glyph && glyph < shaped->glyphs + shaped->count; glyph++) {
        if (!add_glyph(setter, line, glyph, pen))
            return false;
        pen.x += advance_of(setter, line, glyph);
        pen.x += setter->codes[line.first + glyph->cluster] == ' ' ? stretch : 0;
    }
    setter->out->size.x = fmax(setter->out->size.x, pen.x - left);
    return add_rules(setter, left, pen);
}

/* Sets the first line of what is left of a paragraph, and takes it from there. */
static bool set_line(const struct setter *setter, struct range *rest, bool wrap)
{
    for (size_t next = wrap ? find_break(setter, *rest) : rest->end;;) {
        struct range line = { rest->first, next };
        struct shaped shaped;

        while (line.end > line.first && tsl_unicode_is_space(setter->codes[line.end - 1]))
            line.end--;

        const bool justify = setter->style->halign == TESELO_TEXT_JUSTIFY && next < rest->end;
        const bool done = shape(&shaped, setter, line);
        /* Letters that no longer join their neighbours may have grown. */
        const size_t earlier = wrap && shaped.width > setter->width + SLACK
                                   ? last_break(setter, line.first, line.end - 1)
                                   : line.first;
        const bool placed =
            done && earlier == line.first && place_line(setter, line, &shaped, justify);

        raqm_destroy(shaped.raqm);
        if (earlier == line.first) {
            rest->first = next;
            return placed;
        }
        next = earlier;
    }
}

static bool set_paragraph(struct setter *setter, struct range rest)
{
    const bool wrap = setter->style->wrap && setter->width > 0 && rest.end > rest.first;

    setter->right_to_left =
        tsl_unicode_right_to_left(setter->codes + rest.first, rest.end - rest.first);
    if (wrap && !measure_clusters(setter, rest))
        return false;
    do {
        if (!set_line(setter, &rest, wrap))
            return false;
    } while (rest.first < rest.end);
    return true;
}

static enum teselo_status set_paragraphs(struct setter *setter, struct teselo_error *error)
{
    struct tsl_choice *choice;

    TSL_TRY(
        tsl_fonts_choose(&choice, &setter->first_face, setter->out->fonts, setter->style, error));
    assign_faces(setter, choice);
    for (size_t first = 0, i = 0; i <= setter->count; i++) {
        if (i < setter->count && setter->codes[i] != '\n')
            continue;
        if (!set_paragraph(setter, (struct range){ first, i }))
            return tsl_fail_memory(error);
        first = i + 1;
    }
    return TESELO_OK;
}

static void lower_bounds(struct tsl_bounds *bounds, double drop)
{
    bounds->y0 += drop;
    bounds->y1 += drop;
}

static void lower(struct tsl_lettering *lettering, double drop)
{
    TSL_EACH (glyph, &lettering->glyphs) {
        glyph->at.y += drop;
        lower_bounds(&glyph->ink, drop);
    }
    TSL_EACH (rule, &lettering->rules)
        lower_bounds(rule, drop);
}

enum teselo_status tsl_lettering_set(struct tsl_lettering *lettering, struct teselo_fonts *fonts,
                                     const char *text, const struct teselo_text_style *style,
                                     struct teselo_vector box, struct teselo_error *error)
{
    const size_t room = strlen(text);

    *lettering = (struct tsl_lettering){ .fonts = fonts,
                                         .pixel_size = style->pixel_size,
                                         .bold = style->bold,
                                         .italic = style->italic };
    if (!room)
        return TESELO_OK;

    struct setter setter = { .out = lettering,
                             .style = style,
                             .width = box.x,
                             .scale = style->pixel_size / TSL_FACE_UNITS,
                             .codes = calloc(room, sizeof(*setter.codes)),
                             .characters = calloc(room, sizeof(*setter.characters)) };
    enum teselo_status status;

    if (setter.codes && setter.characters)
        setter.count = tsl_unicode_decode(setter.codes, text);
    if (setter.count) {
        tsl_fonts_lock(fonts);
        status = set_paragraphs(&setter, error);
        tsl_fonts_unlock(fonts);
        lower(lettering, (box.y - lettering->size.y) * ((int)style->valign / 2.0));
    } else {
        status = tsl_fail_memory(error);
    }
    free(setter.codes);
    free(setter.characters);
    return status;
}
