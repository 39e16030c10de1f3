#include "cli/options.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "cli/values.h"

constexpr int VIEW = COMMAND_VIEW;
constexpr int RENDER = COMMAND_RENDER;
constexpr int BENCH = COMMAND_BENCH;
constexpr int CHECK = COMMAND_CHECK;
constexpr int INFO = COMMAND_INFO;
constexpr int CONTROL = COMMAND_CONTROL;
constexpr int DRAWING = VIEW | RENDER | BENCH;
constexpr int LOADING = DRAWING | CHECK;

struct option_spec {
    const char *name;
    char letter;
    unsigned commands;
    const struct value_type *type; /* NULL for a flag, which sets a bool. */
    size_t offset;
    const char *help;
};

#define FIELD(name) offsetof(struct options, name)

/* An option has a row for each meaning that it has. */
static const struct option_spec specs[] = {
    { "output", 'o', RENDER, &value_path, FIELD(output), "the PNG file to write" },
    { "output", 'o', BENCH, &value_path, FIELD(output), "save the last frame as a PNG file" },
    { "tileset", 0, LOADING, &value_path, FIELD(tileset), "the tile sheet of a Mappy map" },
    { "tile", 0, LOADING, &value_size, FIELD(tile), "that sheet's tile size (default 32x32)" },
    { "world", 0, VIEW | RENDER, &value_name, FIELD(world),
      "which world of a manifest (default: the first)" },
    { "at", 0, DRAWING, &value_point, FIELD(at), "the map's pixel at the view's top left" },
    { "size", 0, RENDER, &value_size, FIELD(size), "the view's size (default: the whole map)" },
    { "size", 0, BENCH, &value_size, FIELD(size), "the view's size" },
    { "zoom", 0, DRAWING, &value_zoom, FIELD(zoom), "magnify; a whole number repeats pixels" },
    { "rotate", 0, DRAWING, &value_rotation, FIELD(rotation), "turn the picture clockwise" },
    { "background", 0, VIEW | RENDER, &value_color, FIELD(background),
      "replace the map's background colour" },
    { "time", 0, VIEW | RENDER, &value_time, FIELD(time), "hold animations at this time" },
    { "no-text", 0, VIEW | RENDER, nullptr, FIELD(no_text), "leave out text objects" },
    { "scroll", 0, VIEW | BENCH, &value_point, FIELD(scroll),
      "pixels that the camera moves each frame" },
    { "frames", 0, VIEW | BENCH, &value_count, FIELD(frames), "stop after N frames" },
    { "device", 0, VIEW, &value_path, FIELD(device), "the DRM card (default: probed)" },
    { "device", 0, BENCH, &value_path, FIELD(device), "time this DRM card, not plain memory" },
    { "connector", 0, VIEW | BENCH, &value_name, FIELD(connector),
      "the output, as 'teselo info' names it" },
    { "mode", 0, VIEW | BENCH, &value_mode, FIELD(mode), "the screen's mode" },
    { "format", 0, VIEW | BENCH, &value_format, FIELD(format), "the target's pixel format" },
    { "threads", 0, VIEW | BENCH, &value_threads, FIELD(threads), "how many threads draw" },
    { "config", 0, VIEW | CHECK, &value_path, FIELD(config),
      "kiosk settings; later files and options win" },
    { "control", 0, VIEW, &value_path, FIELD(control), "listen for commands on this socket" },
    { "buffers", 0, BENCH, &value_count, FIELD(buffers), "how many buffers are used in turn" },
    { "redraw", 0, BENCH, &value_redraw, FIELD(redraw), "write every pixel, or only changes" },
    { "list", 0, BENCH, nullptr, FIELD(list), "name the built-in scenes" },
    { "scene", 0, BENCH, &value_name, FIELD(scene), "choose scenes; * and ? are wildcards" },
    { "repeat", 0, BENCH, &value_count, FIELD(repeat), "run each scene N times" },
    { "seed", 0, BENCH, &value_count, FIELD(seed), "make other scenes of the same kinds" },
    { "json", 0, BENCH | CHECK | INFO, nullptr, FIELD(json), "print one JSON object" },
    { "help", 'h', LOADING | INFO | CONTROL, nullptr, FIELD(help), "print this help" },
};

/* The options that stand for a kiosk's settings; without a key, for a file of them. */
static const struct {
    const char *name, *key;
} setting_options[] = {
    { "config", nullptr },
    { "control", "control.socket" },
    { "world", "home.world" },
    { "at", "home.at" },
    { "zoom", "home.zoom" },
    { "rotate", "screen.rotate" },
    { "background", "screen.background" },
    { "device", "screen.device" },
    { "connector", "screen.connector" },
    { "mode", "screen.mode" },
    { "format", "screen.format" },
    { "threads", "screen.threads" },
};

constexpr int SPEC_COUNT = sizeof(specs) / sizeof(*specs);
constexpr int OPERAND = 1; /* What getopt gives for one when its letters start with '-'. */
constexpr int FIRST_CODE = 256;
constexpr int HELP_COLUMN = 28;

static int code_of(const struct option_spec *spec)
{
    return spec->letter ? spec->letter : FIRST_CODE + (int)(spec - specs);
}

static const struct option_spec *find_spec(const struct command *command, int code)
{
    for (const struct option_spec *spec = specs; spec < specs + SPEC_COUNT; spec++)
        if (spec->commands & command->id && code_of(spec) == code)
            return spec;
    return nullptr;
}

struct grammar {
    struct option words[SPEC_COUNT + 1];
    char letters[2 * SPEC_COUNT + 3];
};

static void make_grammar(struct grammar *grammar, const struct command *command)
{
    *grammar = (struct grammar){ .letters = "-:" };

    struct option *word = grammar->words;
    char *letter = strchr(grammar->letters, '\0');

    for (const struct option_spec *spec = specs; spec < specs + SPEC_COUNT; spec++) {
        if (!(spec->commands & command->id))
            continue;
        *word++ = (struct option){ spec->name, spec->type ? required_argument : no_argument,
                                   nullptr, code_of(spec) };
        if (spec->letter)
            *letter++ = spec->letter;
        if (spec->letter && spec->type)
            *letter++ = ':';
    }
}

#define WRONG(error, ...) teselo_error_set(error, TESELO_ERROR_ARGUMENT, __VA_ARGS__)

static enum teselo_status take_operand(struct options *options, const struct command *command,
                                       const char *word, struct teselo_error *error)
{
    if (options->file || !(command->id & (LOADING | CONTROL)) || !*word)
        return WRONG(error, "unexpected argument '%s'", word);
    options->file = word;
    return TESELO_OK;
}

static enum teselo_status note_setting(struct options *options, const char *name, const char *value,
                                       struct teselo_error *error)
{
    for (size_t i = 0; i < sizeof(setting_options) / sizeof(*setting_options); i++) {
        if (strcmp(setting_options[i].name, name) != 0)
            continue;
        if (options->setting_count == MAX_SETTINGS)
            return WRONG(error, "there are more than %d options", MAX_SETTINGS);
        options->settings[options->setting_count++] =
            (struct teselo_setting){ setting_options[i].key, value };
    }
    return TESELO_OK;
}

/* code is what getopt made of word. */
static enum teselo_status take_word(struct options *options, const struct command *command,
                                    int code, const char *word, struct teselo_error *error)
{
    if (code == OPERAND)
        return take_operand(options, command, word, error);

    const struct option_spec *const spec = find_spec(command, code == ':' ? optopt : code);

    if (!spec)
        return WRONG(error, "%s has no option '%s'", command->name, word);

    void *const field = (char *)options + spec->offset;

    if (!spec->type)
        *(bool *)field = true;
    else if (code == ':')
        return WRONG(error, "--%s needs %s", spec->name, spec->type->expected);
    else if (!spec->type->parse(optarg, field))
        return WRONG(error, "--%s needs %s, not '%s'", spec->name, spec->type->expected, optarg);
    return note_setting(options, spec->name, optarg, error);
}

static enum teselo_status check_together(const struct options *options,
                                         const struct command *command, struct teselo_error *error)
{
    if (command->id == COMMAND_CHECK && !options->file)
        return WRONG(error, "check needs a FILE");
    if (command->id == COMMAND_CONTROL && !(options->file && *options->words))
        return WRONG(error, "control needs a SOCKET and a COMMAND");
    if (command->id == COMMAND_RENDER && !options->output)
        return WRONG(error, "render needs -o OUT.png");
    if (options->tileset && !options->file)
        return WRONG(error, "--tileset needs a Mappy map as FILE");
    if (options->tile.width && !options->tileset)
        return WRONG(error, "--tile needs --tileset");
    return TESELO_OK;
}

enum teselo_status options_parse(struct options *options, const struct command *command, int argc,
                                 char **argv, struct teselo_error *error)
{
    enum teselo_status status = TESELO_OK;
    struct grammar grammar;

    *options = (struct options){};
    make_grammar(&grammar, command);
    /* A command for the socket may have words such as "-5,3". */
    while (!status && !options->help && !(command->id == COMMAND_CONTROL && options->file)) {
        const char *const word = argv[optind];
        const int code = getopt_long(argc, argv, grammar.letters, grammar.words, nullptr);

        if (code < 0)
            break;
        status = take_word(options, command, code, word, error);
    }
    if (options->help)
        return TESELO_OK;
    options->words = argv + optind;
    while (!status && optind < argc && command->id != COMMAND_CONTROL) /* What follows "--". */
        status = take_operand(options, command, argv[optind++], error);
    return status ? status : check_together(options, command, error);
}

void options_print_help(const struct command *command)
{
    printf("Usage: teselo %s [OPTION]...%s%s\n%s.\n\n", command->name,
           *command->operands ? " " : "", command->operands, command->summary);
    if (command->id & LOADING)
        printf("FILE is a Tiled map or world, a .teselo manifest, or a Mappy map.\n\n");
    if (command->id == COMMAND_CONTROL)
        printf("COMMAND is one of: status, screenshot OUT.png, reload, blank, wake, go PLACE|X,Y,\n"
               "world NAME, zoom F, home, tap HOTSPOT, card PLACE, close, show LAYERS,\n"
               "hide LAYERS, toggle LAYERS, language CODE.\n\n");
    for (const struct option_spec *spec = specs; spec < specs + SPEC_COUNT; spec++) {
        if (!(spec->commands & command->id))
            continue;

        int used = spec->letter ? printf("  -%c, ", spec->letter) : printf("  ");

        used += printf("--%s %s", spec->name, spec->type ? spec->type->placeholder : "");
        printf("%*s%s\n", HELP_COLUMN - used, "", spec->help);
    }
}
