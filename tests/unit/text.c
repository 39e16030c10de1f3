/* Text, in DejaVu Sans, which has Latin, Hebrew and Arabic. */
#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "unit/easel.h"

#define FAMILY "DejaVu Sans"
#define BAD "\ufffd"
#define ALEF "\u05d0"
#define BET "\u05d1"
/* Forces the order from left to right. */
#define AS_WRITTEN "\xe2\x80\xad"

static const struct teselo_text_style plain = { .family = FAMILY,
                                                .pixel_size = 20,
                                                .color = WHITE };
static struct picture picture, other;
static struct easel easel;
static char font_path[1024], warnings[4096];

static void set_up(void)
{
    easel = easel_create();
    warnings[0] = '\0';
}

static void tear_down(void)
{
    easel_destroy(&easel);
}

static struct teselo_object label(const char *text, struct teselo_text_style style)
{
    return (struct teselo_object){ .shape = TESELO_SHAPE_TEXT,
                                   .position = { 10, 10 },
                                   .width = 180,
                                   .height = 130,
                                   .text = text,
                                   .text_style = style };
}

static struct teselo_rect show(const char *text, struct teselo_text_style style,
                               struct picture *into)
{
    const struct teselo_object object = label(text, style);

    easel_show(&easel, &object, into);
    return picture_ink(into);
}

static bool look_alike(const char *one, const char *another, struct teselo_text_style style)
{
    ck_assert_int_gt(show(one, style, &picture).width, 0);
    show(another, style, &other);
    return pictures_equal(&picture, &other);
}

static struct teselo_vector measure(const char *text, struct teselo_text_style style, double width)
{
    struct teselo_vector size;

    ASSERT_OK(teselo_text_measure(&size, teselo_scene_fonts(easel.scene), text, &style, width,
                                  &test_error));
    return size;
}

static double brightness(const struct picture *of)
{
    double sum = 0;

    for (size_t i = 0; i < EASEL_PIXELS; i++)
        sum += (of->pixels[i] & 0xff) / 255.0;
    return sum;
}

/* FreeType scales the outline for the final size itself, so a magnified bitmap would not match. */
START_TEST(a_letter_is_as_freetype_draws_it_at_any_zoom)
{
    const double zoom = (const double[]){ 0.55, 1, 1.7, 4, 6.5 }[_i];
    struct teselo_object object = label("g", plain);
    FT_Library library;
    FT_Face face;

    ck_assert(!FT_Init_FreeType(&library) && !FT_New_Face(library, font_path, 0, &face));
    ck_assert(!FT_Set_Pixel_Sizes(face, 0, (FT_UInt)lround(20 * zoom)));
    ck_assert(!FT_Load_Char(face, 'g', FT_LOAD_NO_HINTING | FT_LOAD_RENDER));
    object.position = (struct teselo_vector){ 100 / zoom, -1 };
    easel_aim(&easel, (struct teselo_vector){ 0, 0 }, zoom, TESELO_ROTATE_0);
    easel_show(&easel, &object, &picture);

    const FT_Bitmap *const bitmap = &face->glyph->bitmap;
    const long left = 100 + face->glyph->bitmap_left;
    const long top =
        lround((20.0 * face->ascender / face->units_per_EM - 1) * zoom) - face->glyph->bitmap_top;

    for (long y = 0; y < EASEL_HEIGHT; y++) {
        for (long x = 0; x < EASEL_WIDTH; x++) {
            const bool inside = x >= left && x < left + (long)bitmap->width && y >= top &&
                                y < top + (long)bitmap->rows;
            const int expected = inside ? bitmap->buffer[(y - top) * bitmap->pitch + x - left] : 0;
            const int got = (uint8_t)picture.pixels[y * EASEL_WIDTH + x];

            if (abs(got - expected) > 12)
                ck_abort_msg("(%ld, %ld) is %d, not %d", x, y, got, expected);
        }
    }
    FT_Done_FreeType(library);
}
END_TEST

START_TEST(scripts_are_ordered_and_joined)
{
    struct teselo_text_style natural = plain;

    ck_assert(look_alike("a " ALEF BET " 12", AS_WRITTEN "a 12 " BET ALEF, plain));
    ck_assert(look_alike(ALEF BET " ab!", AS_WRITTEN "!ab " BET ALEF, plain));
    ck_assert(!look_alike(ALEF BET, BET ALEF, plain));
    /* Three behs take their initial, medial and final forms. */
    ck_assert(look_alike("\u0628\u0628\u0628", "\ufe91\ufe92\ufe90", plain));
    ck_assert(look_alike("e\u0301", "\u00e9", plain));
    natural.halign = TESELO_TEXT_NATURAL;
    ck_assert_int_lt(show("1 ab", natural, &picture).x, 15);
    ck_assert_int_gt(show("1 " ALEF BET, natural, &picture).x, 140);
}
END_TEST

START_TEST(a_missing_character_comes_from_another_font)
{
    struct teselo_text_style serif = plain;

    /* DejaVu Serif has no Hebrew. Two boxes for missing characters would look the same. */
    serif.family = "DejaVu Serif";
    ck_assert(!look_alike("a" ALEF, "a" BET, serif));
    ck_assert(look_alike("a\U0010fffc", "a\U0010fffd", serif));
}
END_TEST

START_TEST(awkward_strings_stay_text)
{
    static const char *const pairs[][2] = {
        { "a\r\nb\rc\u2028d", "a\nb\nc\nd" },
        { "a\tb", "a b" },
        { "a\x1b[2J\a\x7f\xc2\x9b", "a" BAD "[2J" BAD BAD BAD },
        { "caf\xe9 \xff", "caf" BAD " " BAD },
        { "\xc0\xaf\xed\xa0\x80.", BAD BAD BAD BAD BAD "." },
        { "cut \xe2", "cut " BAD },
        { "\ufeffa\u200d", "a" },
    };
    struct teselo_text_style wrapped = plain;
    uint64_t state = 1;

    for (size_t i = 0; i < sizeof(pairs) / sizeof(*pairs); i++)
        ck_assert_msg(look_alike(pairs[i][0], pairs[i][1], plain), "pair %zu", i);
    ck_assert(!look_alike("<b>\"%s\"</b>", "\"%s\"", plain));
    wrapped.wrap = true;
    for (int round = 0; round < 60; round++) {
        static const char *const parts[] = { " ",      "\n",     "\xff",   "\xe2\x80", "\u0301",
                                             "\u0628", ALEF,     "\u200d", "\u4e2d",   "\u0915",
                                             "\u094d", "\u0e01", "fi",     "-",        "\U0001f600",
                                             "\u200f", "\ufe0f", "(",      "\u00ad",   AS_WRITTEN };
        char text[200] = "";

        for (size_t used = 0; used < sizeof(text) - 5;)
            used += (size_t)sprintf(text + used, "%s", parts[random_next(&state) % 20]);
        wrapped.halign = (enum teselo_text_halign)(round % 5);
        ck_assert_int_gt(show(text, wrapped, &picture).width, 0);
        ck_assert_double_le(measure(text, wrapped, 90).x, 90.02);
    }
}
END_TEST

START_TEST(lines_wrap_between_words_or_else_anywhere)
{
    struct teselo_text_style wrapped = plain;
    const double line = measure("x", plain, 0).y;

    wrapped.wrap = true;
    ck_assert(look_alike("The quick brown fox jumps over the well-worn dog",
                         "The quick brown\nfox jumps over\nthe well-worn dog", wrapped));
    ck_assert(look_alike("An unusual and well-worn dog", "An unusual and\nwell-worn dog", wrapped));
    ck_assert(look_alike("mmmmmm mm-mmmm", "mmmmmm mm-\nmmmm", wrapped));
    ck_assert(look_alike("mmmmmmmmmmmm", "mmmmmmmmm\nmmm", wrapped));
    ck_assert(look_alike("mmmm mmmm\u00a0mm", "mmmm\nmmmm mm", wrapped));
    ck_assert_double_eq_tol(measure("abc", wrapped, 1).y, 3 * line, 1e-9);
    ck_assert_double_eq_tol(measure("a\n\nb", plain, 1).y, 3 * line, 1e-9);
    ck_assert_double_eq(measure("fits just so", wrapped, measure("fits just so", plain, 0).x).y,
                        line);
    ck_assert_double_eq(measure("", plain, 0).y, 0);
}
END_TEST

START_TEST(text_is_aligned_in_its_box)
{
    const struct teselo_vector size = measure("Hello", plain, 0);
    const struct teselo_rect first = show("Hello", plain, &picture);
    struct teselo_text_style style = plain;

    /* From the font's tables, in 2048ths of an em. */
    ck_assert_double_eq_tol(size.x, (1540 + 1260 + 569 + 569 + 1253) * 20.0 / 2048, 0.01);
    for (int i = 1; i < 3; i++) {
        style.halign = (enum teselo_text_halign)i;
        style.valign = (enum teselo_text_valign)i;

        const struct teselo_rect ink = show("Hello", style, &picture);

        ck_assert_double_eq_tol((double)(ink.x - first.x), (180 - size.x) * i / 2, 1);
        ck_assert_double_eq_tol((double)(ink.y - first.y), (130 - size.y) * i / 2, 1);
    }
    style.halign = TESELO_TEXT_JUSTIFY;
    style.wrap = true;
    ck_assert_int_gt(show("a b mmmmmmmm", style, &picture).width, 176);
    ck_assert_int_lt(show("a b", style, &picture).width, 40);
}
END_TEST

START_TEST(styles_change_the_letters)
{
    struct teselo_text_style style = plain;

    /* A file has one weight and one slant, so the others are made from it. */
    ASSERT_OK(teselo_fonts_load(teselo_scene_fonts(easel.scene), nullptr, font_path, &test_error));
    style.family = _i ? font_path : FAMILY;

    const struct teselo_rect upright = show("I", style, &picture);
    const double kerned = measure("AVAV", style, 0).x;

    style.bold = true;
    show("I", style, &other);
    ck_assert_double_gt(brightness(&other), 1.3 * brightness(&picture));
    style.bold = false;
    style.italic = true;
    ck_assert_int_ge(show("I", style, &other).width, upright.width + 2);
    style.italic = false;
    style.strikeout = true;
    ck_assert_int_gt(show("I", style, &other).width, upright.width);
    ck_assert_int_eq(picture_ink(&other).height, upright.height);
    style.underline = true;
    ck_assert_int_gt(show("I", style, &other).height, upright.height + 1);
    style.no_kerning = true;
    ck_assert_double_gt(measure("AVAV", style, 0).x, kerned + 1);
    ck_assert_double_eq_tol(measure("AV", style, 0).x,
                            measure("A", plain, 0).x + measure("V", plain, 0).x, 0.01);
}
END_TEST

START_TEST(the_language_chooses_the_text)
{
    static const struct teselo_property translations[] = {
        { .name = "text", .text = "a note" },
        { .name = "text.fr-CA", .text = "Bienvenue" },
        { .name = "text.fr", .text = "Salut" },
        { .name = "text.de", .text = "" },
    };
    static const char *const cases[][2] = { { "fr", "Salut" },    { "FR_ca", "Bienvenue" },
                                            { "fr-BE", "Salut" }, { "fry", "Hello" },
                                            { "de", "Hello" },    { nullptr, "Hello" } };
    struct teselo_object object = label("Hello", plain);

    object.properties = (struct teselo_properties){ .items = translations, .count = 4 };
    for (size_t i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
        show(cases[i][1], plain, &other);
        easel_show(&easel, &object, &picture);
        ASSERT_OK(teselo_scene_set_language(easel.scene, cases[i][0], &test_error));
        easel_draw(&easel, &picture, 1);
        ck_assert_msg(pictures_equal(&picture, &other), "case %zu", i);
    }
    ASSERT_FAILS(teselo_scene_set_language(easel.scene, "fr\n", &test_error), TESELO_ERROR_ARGUMENT,
                 "fr\\x0a");
}
END_TEST

static void note(void *, enum teselo_log_level, const char *message)
{
    const size_t used = strlen(warnings);

    snprintf(warnings + used, sizeof(warnings) - used, "%s\n", message);
}

/* Gives the font for any path that ends in "virtual.ttf". */
static enum teselo_status read_virtual(void *, const char *path, struct teselo_file *file,
                                       struct teselo_error *error)
{
    return teselo_file_read(file, nullptr, strstr(path, "/virtual.ttf") ? font_path : path, error);
}

static const struct teselo_load_options options = { .reader.read = read_virtual,
                                                    .log.write = note };

static const char *write_map(const char *font, const char *object)
{
    char text[2048];
    const int length =
        snprintf(text, sizeof(text),
                 "<map orientation='orthogonal' width='9' height='9' tilewidth='8' tileheight='8'>"
                 "<properties><property name='teselo.font' type='file' value='%s'/></properties>\n"
                 "<objectgroup><object x='10' y='10' width='180' "
                 "height='130'>%s</object></objectgroup></map>",
                 font, object);

    return scratch_write("map.tmx", text, (size_t)length);
}

START_TEST(a_map_brings_its_font_and_its_paint)
{
    const char *const path =
        write_map("fonts\\virtual.ttf",
                  "<properties><property name='teselo.fill' type='color' value='#80102030'/>"
                  "<property name='teselo.stroke' value='#ff0000'/>"
                  "<property name='teselo.stroke-width' type='float' value='3.5'/>"
                  "<property name='teselo.radius' type='int' value='9'/></properties>"
                  "<text fontfamily='Absent' pixelsize='20' color='#ffffff'>Exit</text>");
    struct teselo_object expected = label("Exit", plain);
    struct teselo_load_options without = options;
    struct easel loaded = {};

    expected.fill = 0x80102030;
    expected.stroke = 0xffff0000;
    expected.stroke_width = 3.5;
    expected.corner_radius = 9;
    expected.text = _i ? "" : expected.text;
    without.no_text = _i;
    easel_show(&easel, &expected, &picture);
    ASSERT_OK(teselo_scene_load(&loaded.scene, path, &without, &test_error));
    ASSERT_OK(teselo_view_create(&loaded.view, loaded.scene, &test_error));
    ASSERT_OK(teselo_renderer_create(&loaded.renderer, loaded.view, &test_error));
    easel_aim(&loaded, (struct teselo_vector){ 0, 0 }, 1, TESELO_ROTATE_0);
    easel_draw(&loaded, &other, 0);
    ck_assert(_i ? !picture_ink(&other).width : pictures_equal(&picture, &other));
    ck_assert_str_eq(warnings, "");
    easel_destroy(&loaded);
}
END_TEST

START_TEST(a_check_names_what_is_missing)
{
    struct teselo_summary summary;

    ASSERT_OK(teselo_scene_check(
        write_map("", "<properties><property name='text.x' value='&#10;&#x10fffd;'/></properties>"
                      "<text fontfamily='Absent&#10;'>Exit</text>"),
        &options, &summary, &test_error));
    ck_assert_uint_eq(summary.warnings, 2);
    ck_assert_ptr_nonnull(strstr(warnings, "map.tmx: the font \"Absent\\x0a\" is not installed"));
    ck_assert_ptr_nonnull(strstr(warnings, "map.tmx: no font has the character U+10FFFD"));
    ASSERT_FAILS(
        teselo_scene_check(write_map("gone.ttf", "<text>a</text>"), &options, nullptr, &test_error),
        TESELO_ERROR_IO, "gone.ttf");
    ASSERT_FAILS(
        teselo_scene_check(write_map("map.tmx", "<text>a</text>"), &options, nullptr, &test_error),
        TESELO_ERROR_FORMAT, "not a font");
    ASSERT_FAILS(teselo_scene_check(write_map("", "<text pixelsize='1025'>a</text>"), &options,
                                    nullptr, &test_error),
                 TESELO_ERROR_LIMIT, "1024");
}
END_TEST

START_TEST(without_any_font_only_a_file_will_do)
{
    static const char empty[] = "<fontconfig/>";

    setenv("FONTCONFIG_FILE", scratch_write("fonts.conf", empty, strlen(empty)), 1);
    ASSERT_FAILS(
        teselo_scene_check(write_map("", "<text>a</text>"), &options, nullptr, &test_error),
        TESELO_ERROR_UNSUPPORTED, "no font is installed");
    ASSERT_OK(teselo_scene_check(write_map("virtual.ttf", "<text>a\u4e2d</text>"), &options,
                                 nullptr, &test_error));
    ck_assert_ptr_nonnull(strstr(warnings, "U+4E2D"));
    unsetenv("FONTCONFIG_FILE");
}
END_TEST

static void find_font(void)
{
    FcPattern *const wanted = FcNameParse((const FcChar8 *)FAMILY ":style=Book");
    FcObjectSet *const fields = FcObjectSetBuild(FC_FILE, nullptr);
    FcFontSet *const found = FcFontList(nullptr, wanted, fields);
    FcChar8 *path;

    if (found->nfont && !FcPatternGetString(found->fonts[0], FC_FILE, 0, &path))
        snprintf(font_path, sizeof(font_path), "%s", (const char *)path);
    FcFontSetDestroy(found);
    FcObjectSetDestroy(fields);
    FcPatternDestroy(wanted);
    FcFini();
}

void add_tests(TCase *tests)
{
    find_font();
    if (!font_path[0])
        skip_tests(FAMILY " is not installed");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_letter_is_as_freetype_draws_it_at_any_zoom, 0, 5);
    tcase_add_test(tests, scripts_are_ordered_and_joined);
    tcase_add_test(tests, a_missing_character_comes_from_another_font);
    tcase_add_test(tests, awkward_strings_stay_text);
    tcase_add_test(tests, lines_wrap_between_words_or_else_anywhere);
    tcase_add_test(tests, text_is_aligned_in_its_box);
    tcase_add_loop_test(tests, styles_change_the_letters, 0, 2);
    tcase_add_test(tests, the_language_chooses_the_text);
    tcase_add_loop_test(tests, a_map_brings_its_font_and_its_paint, 0, 2);
    tcase_add_test(tests, a_check_names_what_is_missing);
    tcase_add_test(tests, without_any_font_only_a_file_will_do);
}
