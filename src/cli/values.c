#include "cli/values.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <teselo/render.h>

#include "cli/options.h"

#define SPELL(number) #number
#define TEXT_OF(macro) SPELL(macro)

constexpr int MAX_REFRESH = 1000;

/* Each scan function returns the text after what it read, or NULL; and passes a NULL text on. */
static const char *scan_integer(const char *text, int64_t low, int64_t high, int64_t *value)
{
    char *end;

    if (!text)
        return nullptr;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end == text || errno || *value < low || *value > high ? nullptr : end;
}

static const char *scan_positive(const char *text, double high, double *value)
{
    char *end;

    if (!text)
        return nullptr;
    *value = strtod(text, &end);
    return *value > 0 && *value <= high ? end : nullptr;
}

static const char *scan_mark(const char *text, char mark)
{
    return text && tolower((unsigned char)*text) == mark ? text + 1 : nullptr;
}

static const char *scan_size(const char *text, struct teselo_size *size)
{
    int64_t width = 0, height = 0;

    text = scan_integer(text, 1, TESELO_MAX_VIEW_SIDE, &width);
    text = scan_integer(scan_mark(text, 'x'), 1, TESELO_MAX_VIEW_SIDE, &height);
    *size = (struct teselo_size){ (int32_t)width, (int32_t)height };
    return text;
}

static bool at_end(const char *text)
{
    return text && !*text;
}

/* The index of text among words, which end with NULL, or -1. */
static int find_word(const char *text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(text, words[i]) == 0)
            return i;
    return -1;
}

static bool parse_text(const char *text, void *value)
{
    *(const char **)value = text;
    return *text;
}

static bool parse_unsigned(const char *text, int64_t low, int64_t high, unsigned *value)
{
    int64_t number = 0;

    text = scan_integer(text, low, high, &number);
    *value = (unsigned)number;
    return at_end(text);
}

static bool parse_count(const char *text, void *value)
{
    return parse_unsigned(text, 1, INT_MAX, value);
}

static bool parse_threads(const char *text, void *value)
{
    return parse_unsigned(text, 0, TESELO_MAX_THREADS, value);
}

static bool parse_time(const char *text, void *value)
{
    int64_t time = 0;

    text = scan_integer(text, 0, INT64_MAX, &time);
    *(struct optional_time *)value = (struct optional_time){ true, (uint64_t)time };
    return at_end(text);
}

static bool parse_point(const char *text, void *value)
{
    /* Half the range, since the world's own origin is added. */
    const int64_t reach = TESELO_MAX_COORDINATE / 2;
    struct optional_point *const point = value;

    point->given = true;
    text = scan_integer(text, -reach, reach, &point->value.x);
    return at_end(scan_integer(scan_mark(text, ','), -reach, reach, &point->value.y));
}

static bool parse_size(const char *text, void *value)
{
    return at_end(scan_size(text, value));
}

static bool parse_mode(const char *text, void *value)
{
    struct mode_option *const mode = value;

    mode->refresh = 0;
    text = scan_size(text, &mode->size);
    return at_end(text) || at_end(scan_positive(scan_mark(text, '@'), MAX_REFRESH, &mode->refresh));
}

static bool parse_zoom(const char *text, void *value)
{
    return at_end(scan_positive(text, TESELO_MAX_ZOOM, value));
}

static bool parse_color(const char *text, void *value)
{
    text += *text == '#';
    *(uint32_t *)value = UINT32_C(0xff000000) | (uint32_t)strtoul(text, nullptr, 16);
    return strspn(text, "0123456789abcdefABCDEF") == 6 && !text[6];
}

static bool parse_rotation(const char *text, void *value)
{
    const int index = find_word(text, (const char *[]){ "0", "90", "180", "270", nullptr });

    *(enum teselo_rotation *)value = (enum teselo_rotation)(TESELO_ROTATE_0 + index);
    return index >= 0;
}

static bool parse_format(const char *text, void *value)
{
    const int index = find_word(text, (const char *[]){ "xrgb8888", "rgb565", nullptr });

    *(enum teselo_format *)value = index ? TESELO_FORMAT_RGB565 : TESELO_FORMAT_XRGB8888;
    return index >= 0;
}

static bool parse_redraw(const char *text, void *value)
{
    const int index = find_word(text, (const char *[]){ "full", "damage", nullptr });

    *(enum redraw *)value = index ? REDRAW_DAMAGE : REDRAW_FULL;
    return index >= 0;
}

const struct value_type value_path = { "PATH", "a path", parse_text };
const struct value_type value_name = { "NAME", "a name", parse_text };
const struct value_type value_count = { "N", "a whole number from 1 to 2147483647", parse_count };
const struct value_type value_threads = { "N",
                                          "a whole number from 0 to " TEXT_OF(TESELO_MAX_THREADS),
                                          parse_threads };
const struct value_type value_time = { "MS", "whole milliseconds from 0 up", parse_time };
const struct value_type value_point = { "X,Y", "two whole numbers, such as 64,-32", parse_point };
const struct value_type value_size = { "WxH", "a size such as 640x480, with sides up to 1048576",
                                       parse_size };
const struct value_type value_mode = { "WxH[@HZ]", "a mode such as 1920x1080 or 1920x1080@60",
                                       parse_mode };
const struct value_type value_zoom = { "F", "a number above 0 and up to " TEXT_OF(TESELO_MAX_ZOOM),
                                       parse_zoom };
const struct value_type value_color = { "'#RRGGBB'", "a colour such as '#203040'", parse_color };
const struct value_type value_rotation = { "0|90|180|270", "0, 90, 180 or 270", parse_rotation };
const struct value_type value_format = { "xrgb8888|rgb565", "xrgb8888 or rgb565", parse_format };
const struct value_type value_redraw = { "full|damage", "full or damage", parse_redraw };
