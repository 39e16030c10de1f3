/* INI files, read into structs that tables describe. error must not be NULL. */
#ifndef TSL_FORMATS_INI_H
#define TSL_FORMATS_INI_H

#include "formats/content.h"
#include "formats/ini-value.h"

constexpr int TSL_INI_MAX_KEYS = 64;

enum tsl_ini_need {
    TSL_INI_OPTIONAL,
    TSL_INI_VITAL,    /* may be left out, but a bad value breaks the section */
    TSL_INI_REQUIRED, /* the section is broken without a good value */
};

struct tsl_ini_key {
    const char *name;
    const struct tsl_ini_type *type;
    size_t offset; /* of its field in the section's struct */
    enum tsl_ini_need need;
};

struct tsl_ini_section {
    struct tsl_content *content;
    const char *path;
    const struct tsl_ini_kind *kind;
    const char *name; /* what follows the kind in the header; may be empty */
    void *values;     /* the kind's struct; a field is zero unless its key has a good value */
    bool broken;      /* only in a check: a key that the rest depends on is bad or missing */
    unsigned line, key_lines[TSL_INI_MAX_KEYS];
};

/* The sections whose header is "[name ...]". */
struct tsl_ini_kind {
    const char *name;
    const struct tsl_ini_key *keys;
    size_t key_count;
    size_t size; /* of its struct */
    /* The section and its strings last only for this call. */
    enum teselo_status (*apply)(void *user, struct tsl_ini_section *section,
                                struct teselo_error *error);
};

/*
 * Applies all sections of the first kind, then those of the second, and so on, so that a section
 * can refer to one of an earlier kind wherever that stands in the file.
 */
enum teselo_status tsl_ini_read(struct tsl_content *content, const char *path,
                                const struct tsl_ini_kind *const *kinds, size_t kind_count,
                                void *user, struct teselo_error *error);

/* Below, `field` points into section->values and stands for its key; NULL is the header. */

/* Whether the key was given a good value. */
bool tsl_ini_has(const struct tsl_ini_section *section, const void *field);

/* The key's line, or the header's if it has no good value. */
unsigned tsl_ini_line(const struct tsl_ini_section *section, const void *field);

/* As tsl_content_survive(), after putting the key's file and line before the message. */
enum teselo_status tsl_ini_survive(const struct tsl_ini_section *section, const void *field,
                                   enum teselo_status status, struct teselo_error *error);

/* As tsl_ini_survive(), for a new error. */
enum teselo_status tsl_ini_reject(const struct tsl_ini_section *section, const void *field,
                                  struct teselo_error *error, const char *format, ...)
    TESELO_PRINTF(4, 5);

void tsl_ini_warn(const struct tsl_ini_section *section, const void *field, const char *message);

#endif
