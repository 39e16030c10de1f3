/* The types of value that an INI key can have. Nothing here depends on the locale. */
#ifndef TSL_FORMATS_INI_VALUE_H
#define TSL_FORMATS_INI_VALUE_H

#include <teselo/base.h>

constexpr int TSL_INI_MAX_LINE = 199; /* bytes, without the comment */
constexpr int TSL_INI_MAX_LIST = TSL_INI_MAX_LINE / 2;

struct tsl_ini_type {
    /* text is not empty. It lasts as long as the field, and may be changed. */
    bool (*parse)(const struct tsl_ini_type *type, char *text, void *field);
    size_t size;              /* of the field */
    const char *expected;     /* completes "KEY must be ..." */
    int32_t low, high;        /* the range of each number */
    const char *const *words; /* the choices, and then NULL */
};

struct tsl_ini_numbers {
    size_t count;
    int32_t items[TSL_INI_MAX_LIST];
};

struct tsl_ini_names {
    size_t count;
    const char *items[TSL_INI_MAX_LIST];
};

typedef bool tsl_ini_parser(const struct tsl_ini_type *type, char *text, void *field);

tsl_ini_parser tsl_ini_parse_integer, tsl_ini_parse_decimal, tsl_ini_parse_size,
    tsl_ini_parse_point, tsl_ini_parse_numbers, tsl_ini_parse_names, tsl_ini_parse_text,
    tsl_ini_parse_choice;

/* These give the address of a type, for use in a table at file scope. */
#define TSL_INI_TYPE(parser, field_type, ...)                                                      \
    (&(const struct tsl_ini_type){                                                                 \
        .parse = (parser), .size = sizeof(field_type), .expected = __VA_ARGS__ })

#define TSL_INI_INTEGER(expected, low, high)                                                       \
    TSL_INI_TYPE(tsl_ini_parse_integer, int32_t, expected, low, high, nullptr)
#define TSL_INI_DECIMAL(expected, low, high)                                                       \
    TSL_INI_TYPE(tsl_ini_parse_decimal, double, expected, low, high, nullptr)
#define TSL_INI_SIZE(expected, high)                                                               \
    TSL_INI_TYPE(tsl_ini_parse_size, struct teselo_size, expected, 1, high, nullptr)
#define TSL_INI_POINT(expected, low, high)                                                         \
    TSL_INI_TYPE(tsl_ini_parse_point, struct teselo_point, expected, low, high, nullptr)
#define TSL_INI_NUMBERS(expected, low, high)                                                       \
    TSL_INI_TYPE(tsl_ini_parse_numbers, struct tsl_ini_numbers, expected, low, high, nullptr)
#define TSL_INI_NAMES(expected) TSL_INI_TYPE(tsl_ini_parse_names, struct tsl_ini_names, expected)
#define TSL_INI_TEXT(expected) TSL_INI_TYPE(tsl_ini_parse_text, const char *, expected)
/* The field is the index of the word. */
#define TSL_INI_CHOICE(expected, ...)                                                              \
    TSL_INI_TYPE(tsl_ini_parse_choice, int32_t, expected,                                          \
                 .words = (const char *const[]){ __VA_ARGS__, nullptr })

extern const struct tsl_ini_type tsl_ini_flag;  /* bool */
extern const struct tsl_ini_type tsl_ini_color; /* uint32_t, opaque */

/* For further types. Each skips blanks, and moves *text past what it takes only if it succeeds. */
bool tsl_scan_integer(char **text, int32_t low, int32_t high, int32_t *value);
bool tsl_scan_decimal(char **text, double low, double high, double *value);
bool tsl_scan_point(char **text, int32_t low, int32_t high, struct teselo_point *point);
bool tsl_scan_mark(char **text, const char *mark);

/* Takes what stands before the next blank, and ends it in place. */
const char *tsl_scan_word(char **text);

#endif
