/* The kinds of value that options take. */
#ifndef TESELO_CLI_VALUES_H
#define TESELO_CLI_VALUES_H

struct value_type {
    const char *placeholder; /* For --help. */
    const char *expected;    /* For the message when parse fails. */
    bool (*parse)(const char *text, void *value);
};

extern const struct value_type value_path;     /* const char * */
extern const struct value_type value_name;     /* const char * */
extern const struct value_type value_count;    /* unsigned */
extern const struct value_type value_threads;  /* unsigned */
extern const struct value_type value_time;     /* struct optional_time */
extern const struct value_type value_point;    /* struct optional_point */
extern const struct value_type value_size;     /* struct teselo_size */
extern const struct value_type value_mode;     /* struct mode_option */
extern const struct value_type value_zoom;     /* double */
extern const struct value_type value_color;    /* uint32_t */
extern const struct value_type value_rotation; /* enum teselo_rotation */
extern const struct value_type value_format;   /* enum teselo_format */
extern const struct value_type value_redraw;   /* enum redraw */

#endif
