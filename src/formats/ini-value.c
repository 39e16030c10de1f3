#include "formats/ini-value.h"

#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "formats/text.h"

static char *skip_blanks(char *text)
{
    return text + strspn(text, TSL_BLANKS);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

bool tsl_scan_mark(char **text, const char *mark)
{
    char *const start = skip_blanks(*text);

    if (strncmp(start, mark, strlen(mark)) != 0)
        return false;
    *text = start + strlen(mark);
    return true;
}

const char *tsl_scan_word(char **text)
{
    char *const start = skip_blanks(*text), *const end = start + strcspn(start, TSL_BLANKS);

    *text = end + (*end != '\0');
    *end = '\0';
    return start;
}

bool tsl_scan_integer(char **text, int32_t low, int32_t high, int32_t *value)
{
    char *end;
    const long long number = strtoll(*text, &end, 10);

    if (end == *text || number < low || number > high)
        return false;
    *text = end;
    *value = (int32_t)number;
    return true;
}

/* Not strtod(), whose decimal point is the locale's. */
bool tsl_scan_decimal(char **text, double low, double high, double *value)
{
    char *c = skip_blanks(*text);
    double number = 0, divisor = *c == '-' ? -1 : 1;

    c += *c == '-';
    if (!is_digit(c[*c == '.']))
        return false;
    for (; is_digit(*c); c++)
        number = number * 10 + (*c - '0');
    for (c += *c == '.'; is_digit(*c); c++) {
        number = number * 10 + (*c - '0');
        divisor *= 10;
    }
    number /= divisor;
    if (number < low || number > high)
        return false;
    *text = c;
    *value = number;
    return true;
}

bool tsl_scan_point(char **text, int32_t low, int32_t high, struct teselo_point *point)
{
    char *c = *text;
    int32_t x, y;

    if (!tsl_scan_integer(&c, low, high, &x) || !tsl_scan_mark(&c, ",") ||
        !tsl_scan_integer(&c, low, high, &y))
        return false;
    *text = c;
    *point = (struct teselo_point){ x, y };
    return true;
}

bool tsl_ini_parse_integer(const struct tsl_ini_type *type, char *text, void *field)
{
    return tsl_scan_integer(&text, type->low, type->high, field) && !*text;
}

bool tsl_ini_parse_decimal(const struct tsl_ini_type *type, char *text, void *field)
{
    return tsl_scan_decimal(&text, type->low, type->high, field) && !*text;
}

bool tsl_ini_parse_point(const struct tsl_ini_type *type, char *text, void *field)
{
    return tsl_scan_point(&text, type->low, type->high, field) && !*text;
}

bool tsl_ini_parse_size(const struct tsl_ini_type *type, char *text, void *field)
{
    struct teselo_size *const size = field;

    return tsl_scan_integer(&text, type->low, type->high, &size->width) &&
           (tsl_scan_mark(&text, "x") || tsl_scan_mark(&text, "X") || tsl_scan_mark(&text, "×")) &&
           tsl_scan_integer(&text, type->low, type->high, &size->height) && !*text;
}

bool tsl_ini_parse_numbers(const struct tsl_ini_type *type, char *text, void *field)
{
    struct tsl_ini_numbers *const list = field;

    list->count = 0;
    do {
        if (list->count == TSL_INI_MAX_LIST ||
            !tsl_scan_integer(&text, type->low, type->high, &list->items[list->count++]))
            return false;
    } while (tsl_scan_mark(&text, ","));
    return !*text;
}

bool tsl_ini_parse_names(const struct tsl_ini_type *, char *text, void *field)
{
    struct tsl_ini_names *const list = field;

    list->count = 0;
    for (char *item; (item = strsep(&text, ","));) {
        const char *const name = tsl_scan_word(&item);

        if (!*name || *skip_blanks(item) || list->count == TSL_INI_MAX_LIST)
            return false;
        list->items[list->count++] = name;
    }
    return true;
}

bool tsl_ini_parse_text(const struct tsl_ini_type *, char *text, void *field)
{
    *(char **)field = text;
    return true;
}

bool tsl_ini_parse_choice(const struct tsl_ini_type *type, char *text, void *field)
{
    for (int32_t i = 0; type->words[i]; i++) {
        if (tsl_same_word(text, type->words[i])) {
            *(int32_t *)field = i;
            return true;
        }
    }
    return false;
}

static bool parse_flag(const struct tsl_ini_type *type, char *text, void *field)
{
    int32_t index;

    if (!tsl_ini_parse_choice(type, text, &index))
        return false;
    *(bool *)field = index % 2;
    return true;
}

const struct tsl_ini_type tsl_ini_flag = {
    .parse = parse_flag,
    .size = sizeof(bool),
    .expected = "yes or no",
    .words = (const char *const[]){ "no", "yes", "false", "true", "off", "on", "0", "1", nullptr },
};

static bool parse_color(const struct tsl_ini_type *, char *text, void *field)
{
    text += *text == '#';
    if (strspn(text, "0123456789abcdefABCDEF") != 6 || text[6])
        return false;
    *(uint32_t *)field = TSL_OPAQUE | (uint32_t)strtoul(text, nullptr, 16);
    return true;
}

const struct tsl_ini_type tsl_ini_color = {
    .parse = parse_color,
    .size = sizeof(uint32_t),
    .expected = "a colour such as #ff00ff",
};
