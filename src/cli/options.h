/* The command line. One table in options.c gives every command its options and its --help. */
#ifndef TESELO_CLI_OPTIONS_H
#define TESELO_CLI_OPTIONS_H

#include <teselo/kiosk.h>

enum command_id {
    COMMAND_VIEW = 1 << 0,
    COMMAND_RENDER = 1 << 1,
    COMMAND_BENCH = 1 << 2,
    COMMAND_CHECK = 1 << 3,
    COMMAND_INFO = 1 << 4,
    COMMAND_CONTROL = 1 << 5,
};

constexpr int MAX_SETTINGS = 256;

struct optional_point {
    bool given;
    struct teselo_point value;
};

struct optional_time {
    bool given;
    uint64_t value;
};

struct mode_option {
    struct teselo_size size;
    double refresh; /* In hertz. */
};

enum redraw {
    REDRAW_DEFAULT,
    REDRAW_FULL,
    REDRAW_DAMAGE,
};

/* Whatever was not given is zero. */
struct options {
    const char *file;
    const char *output;
    const char *tileset;
    struct teselo_size tile;
    const char *world;
    bool no_text;

    struct optional_point at;
    struct teselo_size size;
    double zoom;
    enum teselo_rotation rotation;
    uint32_t background;
    struct optional_time time;
    struct optional_point scroll;

    const char *device;
    const char *connector;
    struct mode_option mode;
    enum teselo_format format;
    unsigned frames;
    unsigned threads;

    unsigned buffers;
    enum redraw redraw;
    bool list;
    const char *scene;
    unsigned repeat;
    unsigned seed;

    /* The files, and the options that they can override, in the order given. */
    struct teselo_setting settings[MAX_SETTINGS];
    size_t setting_count;
    const char *config; /* The last one. */
    const char *control;
    char *const *words; /* What follows control's socket, and then NULL. */

    bool json;
    bool help;
};

struct command {
    const char *name;
    enum command_id id;
    const char *operands; /* As --help shows them. */
    const char *summary;
    int (*run)(const struct options *options); /* Returns the exit status. */
};

/* argv[0] is the command's name. A failure is wrong usage. */
enum teselo_status options_parse(struct options *options, const struct command *command, int argc,
                                 char **argv, struct teselo_error *error);

void options_print_help(const struct command *command);

#endif
