#include "text/unicode.h"

#include <hb.h>

constexpr int ZERO_WIDTH_SPACE = 0x200b;
constexpr int LEFT_TO_RIGHT_MARK = 0x200e;
constexpr int RIGHT_TO_LEFT_MARK = 0x200f;
constexpr int LINE_SEPARATOR = 0x2028;
constexpr int PARAGRAPH_SEPARATOR = 0x2029;
constexpr int REPLACEMENT = 0xfffd;

#define CATEGORY(name) (UINT32_C(1) << HB_UNICODE_GENERAL_CATEGORY_##name)

static bool is_any(uint32_t code, uint32_t categories)
{
    return categories >> hb_unicode_general_category(hb_unicode_funcs_get_default(), code) & 1;
}

static hb_script_t script_of(uint32_t code)
{
    return hb_unicode_script(hb_unicode_funcs_get_default(), code);
}

static uint32_t tidy(uint32_t code)
{
    if (code == '\n' || code == '\r' || code == LINE_SEPARATOR || code == PARAGRAPH_SEPARATOR)
        return '\n';
    return code == '\t' ? ' ' : is_any(code, CATEGORY(CONTROL)) ? REPLACEMENT : code;
}

size_t tsl_unicode_decode(uint32_t *codes, const char *text)
{
    hb_buffer_t *const buffer = hb_buffer_create();
    unsigned length;
    size_t count = 0;

    hb_buffer_add_utf8(buffer, text, -1, 0, -1);

    const hb_glyph_info_t *const decoded = hb_buffer_get_glyph_infos(buffer, &length);

    for (unsigned i = 0; hb_buffer_allocation_successful(buffer) && i < length; i++)
        if (!i || decoded[i - 1].codepoint != '\r' || decoded[i].codepoint != '\n')
            codes[count++] = tidy(decoded[i].codepoint);
    hb_buffer_destroy(buffer);
    return count;
}

bool tsl_unicode_is_format(uint32_t code)
{
    return is_any(code, CATEGORY(FORMAT));
}

bool tsl_unicode_is_mark(uint32_t code)
{
    return is_any(code,
                  CATEGORY(NON_SPACING_MARK) | CATEGORY(SPACING_MARK) | CATEGORY(ENCLOSING_MARK));
}

bool tsl_unicode_is_space(uint32_t code)
{
    const bool binds = code == 0xa0 || code == 0x2007 || code == 0x202f;

    return code == ZERO_WIDTH_SPACE || (!binds && is_any(code, CATEGORY(SPACE_SEPARATOR)));
}

/* Chinese and Japanese, with their punctuation, have no spaces and break almost anywhere. */
static bool is_ideographic(uint32_t code)
{
    const hb_script_t script = script_of(code);

    return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA ||
           script == HB_SCRIPT_KATAKANA || (code >= 0x3000 && code <= 0x30ff) ||
           (code >= 0xff00 && code <= 0xff60);
}

bool tsl_unicode_may_break(uint32_t before, uint32_t after)
{
    const uint32_t opening = CATEGORY(OPEN_PUNCTUATION) | CATEGORY(INITIAL_PUNCTUATION);
    const uint32_t closing = CATEGORY(CLOSE_PUNCTUATION) | CATEGORY(FINAL_PUNCTUATION) |
                             CATEGORY(OTHER_PUNCTUATION) | CATEGORY(MODIFIER_LETTER);

    /* French puts a space before these. */
    if (tsl_unicode_is_space(after) || after == '!' || after == '?' || after == ':' || after == ';')
        return false;
    if (tsl_unicode_is_space(before))
        return true;
    if (is_any(before, opening) || is_any(after, closing))
        return false;
    if (is_any(before, CATEGORY(DASH_PUNCTUATION)))
        return before != 0x2011 && !is_any(after, CATEGORY(DECIMAL_NUMBER));
    return is_ideographic(before) || is_ideographic(after);
}

bool tsl_unicode_right_to_left(const uint32_t *codes, size_t count)
{
    const uint32_t letters = CATEGORY(LOWERCASE_LETTER) | CATEGORY(UPPERCASE_LETTER) |
                             CATEGORY(TITLECASE_LETTER) | CATEGORY(OTHER_LETTER);

    for (size_t i = 0; i < count; i++) {
        if (codes[i] == LEFT_TO_RIGHT_MARK || codes[i] == RIGHT_TO_LEFT_MARK)
            return codes[i] == RIGHT_TO_LEFT_MARK;
        if (is_any(codes[i], letters))
            return hb_script_get_horizontal_direction(script_of(codes[i])) == HB_DIRECTION_RTL;
    }
    return false;
}
