#include "text/fonts.h"

#include <fontconfig/fontconfig.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

constexpr int KEPT_CHOICES = 32;
constexpr int LOADED = -1;

#define DEFAULT_FAMILY "sans-serif"

struct tsl_choice {
    struct teselo_fonts *fonts;
    char *family; /* NULL while it is free */
    bool bold, italic;
    struct tsl_face *loaded; /* if the family is a file */
    FcFontSet *installed;    /* looked up when first needed */
};

struct teselo_fonts {
    atomic_size_t references;
    pthread_mutex_t lock; /* guards the rest */
    FT_Library library;
    FcConfig *config;
    TSL_ARRAY(struct tsl_face *) faces;
    struct tsl_choice choices[KEPT_CHOICES];
    size_t choices_made;
    char language[TESELO_MAX_LANGUAGE + 1];
};

bool teselo_text_supported(void)
{
    return true;
}

enum teselo_status teselo_fonts_create(struct teselo_fonts **fonts, struct teselo_error *error)
{
    *fonts = calloc(1, sizeof(**fonts));
    if (!*fonts)
        return tsl_fail_memory(error);
    atomic_init(&(*fonts)->references, 1);
    pthread_mutex_init(&(*fonts)->lock, nullptr);
    return TESELO_OK;
}

struct teselo_fonts *teselo_fonts_ref(struct teselo_fonts *fonts)
{
    atomic_fetch_add(&fonts->references, 1);
    return fonts;
}

static void clear_choice(struct tsl_choice *choice)
{
    if (choice->installed)
        FcFontSetDestroy(choice->installed);
    free(choice->family);
    *choice = (struct tsl_choice){};
}

static void forget_choices(struct teselo_fonts *fonts)
{
    for (size_t i = 0; i < KEPT_CHOICES; i++)
        clear_choice(&fonts->choices[i]);
}

static void destroy_face(struct tsl_face *face)
{
    FT_Done_Face(face->face);
    teselo_file_release(&face->file);
    free(face);
}

void teselo_fonts_destroy(struct teselo_fonts *fonts)
{
    if (!fonts || atomic_fetch_sub(&fonts->references, 1) > 1)
        return;
    forget_choices(fonts);
    TSL_EACH (face, &fonts->faces)
        destroy_face(*face);
    free(fonts->faces.items);
    FT_Done_FreeType(fonts->library);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    pthread_mutex_destroy(&fonts->lock);
    free(fonts);
}

void tsl_fonts_lock(struct teselo_fonts *fonts)
{
    pthread_mutex_lock(&fonts->lock);
}

void tsl_fonts_unlock(struct teselo_fonts *fonts)
{
    pthread_mutex_unlock(&fonts->lock);
}

const char *tsl_fonts_language(const struct teselo_fonts *fonts)
{
    return fonts->language;
}

void tsl_fonts_set_language(struct teselo_fonts *fonts, const char *language)
{
    tsl_fonts_lock(fonts);
    snprintf(fonts->language, sizeof(fonts->language), "%s", language);
    for (char *c = fonts->language; (c = strchr(c, '_'));)
        *c = '-';
    forget_choices(fonts);
    tsl_fonts_unlock(fonts);
}

static struct tsl_face *find_face(const struct teselo_fonts *fonts, const char *path, long index)
{
    TSL_EACH (face, &fonts->faces)
        if ((*face)->index == index && !strcmp((*face)->path, path))
            return *face;
    return nullptr;
}

/* Adds a face that is not open yet. NULL if memory ran out. */
static struct tsl_face *add_face(struct teselo_fonts *fonts, const char *path, long index)
{
    const size_t size = strlen(path) + 1;
    struct tsl_face *const face = calloc(1, sizeof(*face) + size);

    if (!face || (!fonts->library && FT_Init_FreeType(&fonts->library)) ||
        !TSL_PUSH(&fonts->faces, face)) {
        free(face);
        return nullptr;
    }
    face->index = index;
    memcpy(face->path, path, size);
    return face;
}

static bool open_face(const struct teselo_fonts *fonts, struct tsl_face *face)
{
    const FT_Error failure =
        face->index == LOADED ? FT_New_Memory_Face(fonts->library, face->file.data,
                                                   (FT_Long)face->file.size, 0, &face->face)
                              : FT_New_Face(fonts->library, face->path, face->index, &face->face);

    if (failure || !face->face || !FT_IS_SCALABLE(face->face) ||
        FT_Set_Pixel_Sizes(face->face, 0, TSL_FACE_PIXELS)) {
        FT_Done_Face(face->face);
        face->face = nullptr;
        return false;
    }
    face->bold = face->face->style_flags & FT_STYLE_FLAG_BOLD;
    face->italic = face->face->style_flags & FT_STYLE_FLAG_ITALIC;
    return true;
}

static enum teselo_status load_face(struct teselo_fonts *fonts, const struct teselo_reader *reader,
                                    const char *path, struct teselo_error *error)
{
    struct tsl_face *const face = add_face(fonts, path, LOADED);

    if (!face)
        return tsl_fail_memory(error);

    enum teselo_status status = teselo_file_read(&face->file, reader, path, error);

    if (!status && !open_face(fonts, face))
        status = TSL_FAIL(error, TESELO_ERROR_FORMAT,
                          "%s: not a font with outlines, such as TrueType or OpenType", path);
    if (status)
        destroy_face(fonts->faces.items[--fonts->faces.count]);
    else
        forget_choices(fonts);
    return status;
}

enum teselo_status teselo_fonts_load(struct teselo_fonts *fonts, const struct teselo_reader *reader,
                                     const char *path, struct teselo_error *error)
{
    tsl_fonts_lock(fonts);

    const enum teselo_status status =
        find_face(fonts, path, LOADED) ? TESELO_OK : load_face(fonts, reader, path, error);

    tsl_fonts_unlock(fonts);
    return status;
}

/* A configuration of our own, which leaves the program's alone. NULL if memory ran out. */
static FcConfig *config_of(struct teselo_fonts *fonts)
{
    if (!fonts->config)
        fonts->config = FcInitLoadConfigAndFonts();
    return fonts->config;
}

static FcFontSet *sort_installed(const struct tsl_choice *choice)
{
    FcConfig *const config = config_of(choice->fonts);
    /* Without a language, the program's locale would decide what is drawn. */
    FcPattern *const wanted = FcPatternBuild(
        nullptr, FC_FAMILY, FcTypeString, choice->loaded ? DEFAULT_FAMILY : choice->family,
        FC_WEIGHT, FcTypeInteger, choice->bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, FC_SLANT,
        FcTypeInteger, choice->italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN, FC_LANG, FcTypeString,
        *choice->fonts->language ? choice->fonts->language : "en", nullptr);
    FcFontSet *sorted = nullptr;
    FcResult result;

    if (config && wanted && FcConfigSubstitute(config, wanted, FcMatchPattern)) {
        FcDefaultSubstitute(wanted);
        /* Untrimmed, or a bitmap font would push out the outline fonts with its characters. */
        sorted = FcFontSort(config, wanted, FcFalse, nullptr, &result);
    }
    if (wanted)
        FcPatternDestroy(wanted);
    return sorted;
}

/* NULL unless the font has plain outlines and this character. */
static struct tsl_face *installed_face(struct teselo_fonts *fonts, const FcPattern *font,
                                       uint32_t code)
{
    FcCharSet *characters;
    FcChar8 *path;
    FcBool outline = FcFalse, color = FcFalse;
    int index = 0, weight = 0;

    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) ||
        (code && !FcCharSetHasChar(characters, code)))
        return nullptr;
    FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
    FcPatternGetBool(font, FC_COLOR, 0, &color);
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    FcPatternGetInteger(font, FC_WEIGHT, 0, &weight);
    if (!outline || color || FcPatternGetString(font, FC_FILE, 0, &path))
        return nullptr;

    struct tsl_face *face = find_face(fonts, (const char *)path, index);

    if (!face && (face = add_face(fonts, (const char *)path, index)) && open_face(fonts, face))
        face->bold = weight >= FC_WEIGHT_DEMIBOLD;
    return face && face->face ? face : nullptr;
}

struct tsl_face *tsl_choice_face(struct tsl_choice *choice, uint32_t code)
{
    struct tsl_face *face = nullptr;

    if (choice->loaded && (!code || FT_Get_Char_Index(choice->loaded->face, code)))
        return choice->loaded;
    if (!choice->installed)
        choice->installed = sort_installed(choice);
    for (int i = 0; choice->installed && !face && i < choice->installed->nfont; i++)
        face = installed_face(choice->fonts, choice->installed->fonts[i], code);
    return face;
}

/* NULL if memory ran out. */
static struct tsl_choice *choice_for(struct teselo_fonts *fonts,
                                     const struct teselo_text_style *style)
{
    const char *const family = style->family && *style->family ? style->family : DEFAULT_FAMILY;
    struct tsl_choice *choice = fonts->choices;

    for (; choice < fonts->choices + KEPT_CHOICES; choice++)
        if (choice->family && !strcmp(choice->family, family) && choice->bold == style->bold &&
            choice->italic == style->italic)
            return choice;
    choice = &fonts->choices[fonts->choices_made++ % KEPT_CHOICES];
    clear_choice(choice);
    *choice = (struct tsl_choice){ .fonts = fonts,
                                   .family = strdup(family),
                                   .bold = style->bold,
                                   .italic = style->italic,
                                   .loaded = find_face(fonts, family, LOADED) };
    return choice->family ? choice : nullptr;
}

enum teselo_status tsl_fonts_choose(struct tsl_choice **choice, struct tsl_face **first,
                                    struct teselo_fonts *fonts,
                                    const struct teselo_text_style *style,
                                    struct teselo_error *error)
{
    *choice = choice_for(fonts, style);
    if (!*choice)
        return tsl_fail_memory(error);
    *first = tsl_choice_face(*choice, 0);
    if (!*first)
        return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED,
                        "no font is installed; install one, such as fonts-dejavu-core, or name a "
                        "file with the property teselo.font");
    return TESELO_OK;
}

static bool is_installed(struct teselo_fonts *fonts, const char *family)
{
    FcPattern *const wanted = FcPatternBuild(nullptr, FC_FAMILY, FcTypeString, family, nullptr);
    FcFontSet *const found =
        wanted && config_of(fonts) ? FcFontList(fonts->config, wanted, nullptr) : nullptr;
    const bool installed = found && found->nfont;

    if (found)
        FcFontSetDestroy(found);
    if (wanted)
        FcPatternDestroy(wanted);
    return installed;
}

bool tsl_fonts_have_family(struct teselo_fonts *fonts, const char *family)
{
    static const char *const generic[] = { "",     DEFAULT_FAMILY, "sans serif",
                                           "sans", "serif",        "monospace",
                                           "mono", "cursive",      "fantasy" };

    for (size_t i = 0; i < TSL_COUNT(generic); i++)
        if (!family || !FcStrCmpIgnoreCase((const FcChar8 *)family, (const FcChar8 *)generic[i]))
            return true;
    tsl_fonts_lock(fonts);

    const bool found = find_face(fonts, family, LOADED) || is_installed(fonts, family);

    tsl_fonts_unlock(fonts);
    return found;
}
