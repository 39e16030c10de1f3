#include "kiosk/settings.h"

#include <stdlib.h>
#include <string.h>
#include <teselo/render.h>

#include "base/array.h"
#include "base/error.h"
#include "base/path.h"
#include "formats/ini.h"
#include "formats/text.h"

constexpr int MAX_SECONDS = 1000000;
constexpr int MAX_PIXELS = 65535;
constexpr int MAX_REFRESH = 1000;

static bool parse_name(const struct tsl_ini_type *type, char *text, void *field)
{
    struct tsl_name *const name = field;

    name->text = nullptr;
    return tsl_same_word(text, "none") || tsl_ini_parse_text(type, text, (void *)&name->text);
}

static bool parse_mode(const struct tsl_ini_type *type, char *text, void *field)
{
    struct teselo_mode *const mode = field;
    char *refresh = text;

    strsep(&refresh, "@");
    mode->refresh = 0;
    return tsl_ini_parse_size(type, text, &mode->size) &&
           (!refresh || (tsl_scan_decimal(&refresh, 1, MAX_REFRESH, &mode->refresh) && !*refresh));
}

static bool parse_zoom(const struct tsl_ini_type *, char *text, void *field)
{
    *(double *)field = TSL_ZOOM_FIT;
    return tsl_same_word(text, "fit") ||
           (tsl_scan_decimal(&text, TESELO_MIN_ZOOM, TESELO_MAX_ZOOM, field) && !*text);
}

static bool parse_vector(const struct tsl_ini_type *, char *text, void *field)
{
    const double limit = (double)TESELO_MAX_COORDINATE;
    struct tsl_optional_vector *const vector = field;

    vector->given = true;
    return tsl_scan_decimal(&text, -limit, limit, &vector->value.x) && tsl_scan_mark(&text, ",") &&
           tsl_scan_decimal(&text, -limit, limit, &vector->value.y) && !*text;
}

/* One that maps the panel to a line would leave nothing to touch. */
static bool parse_matrix(const struct tsl_ini_type *type, char *text, void *field)
{
    double *const m = field;

    for (size_t i = 0; i < type->size / sizeof(*m); i++) {
        if (i)
            tsl_scan_mark(&text, ",");
        if (!tsl_scan_decimal(&text, -100, 100, &m[i]))
            return false;
    }
    return !*text && m[0] * m[4] != m[1] * m[3];
}

static bool parse_inset(const struct tsl_ini_type *type, char *text, void *field)
{
    struct tsl_ini_numbers list;

    if (!tsl_ini_parse_numbers(type, text, &list) || list.count * sizeof(*list.items) != type->size)
        return false;
    memcpy(field, list.items, type->size);
    return true;
}

static bool parse_dead_zone(const struct tsl_ini_type *, char *text, void *field)
{
    return tsl_scan_decimal(&text, 0, 1, field) && !*text && *(double *)field < 1;
}

/* Every kind's struct is the whole of the settings. */
#define KEY(name, member, type)                                                                    \
    { name, type, offsetof(struct tsl_settings, member), TSL_INI_OPTIONAL }
#define NAME(expected) TSL_INI_TYPE(parse_name, struct tsl_name, expected)
#define ZOOM TSL_INI_TYPE(parse_zoom, double, "\"fit\" or a number from 0.004 to 64")
#define SECONDS(least)                                                                             \
    TSL_INI_DECIMAL("a number of seconds from " #least " to 1000000", least, MAX_SECONDS)

static const struct tsl_ini_key screen_keys[] = {
    KEY("device", screen.device, NAME("a card such as /dev/dri/card1")),
    KEY("connector", screen.connector, NAME("a connector such as HDMI-A-1")),
    KEY("mode", screen.mode,
        TSL_INI_TYPE(parse_mode, struct teselo_mode, "a mode such as 1920x1080 or 1920x1080@60", 1,
                     MAX_PIXELS, nullptr)),
    KEY("format", screen.format, TSL_INI_CHOICE("xrgb8888 or rgb565", "xrgb8888", "rgb565")),
    KEY("rotate", screen.rotate, TSL_INI_CHOICE("0, 90, 180 or 270", "0", "90", "180", "270")),
    KEY("threads", screen.threads, TSL_INI_INTEGER("from 0 to 64", 0, TESELO_MAX_THREADS)),
    KEY("background", screen.background, &tsl_ini_color),
    KEY("inset", screen.inset,
        TSL_INI_TYPE(parse_inset, int32_t[4],
                     "pixels at the top, right, bottom and left, such as 60,0,0,0", 0, MAX_PIXELS,
                     nullptr)),
};

static const struct tsl_ini_key content_keys[] = {
    KEY("budget", content.budget, TSL_INI_INTEGER("a number of MiB from 1 to 4095", 1, 4095)),
};

static const struct tsl_ini_key input_keys[] = {
    KEY("quit", input.quit, &tsl_ini_flag),
    KEY("switch-vt", input.switch_vt, &tsl_ini_flag),
    KEY("calibration", input.calibration,
        TSL_INI_TYPE(parse_matrix, double[6], "an invertible matrix such as 1 0 0 0 1 0")),
    KEY("dead-zone", input.dead_zone,
        TSL_INI_TYPE(parse_dead_zone, double, "at least 0 and below 1")),
};

static const struct tsl_ini_key control_keys[] = {
    KEY("socket", control.socket, NAME("a path, or none")),
};

static const struct tsl_ini_key home_keys[] = {
    KEY("world", home.world, NAME("a world's name, or none")),
    KEY("at", home.at,
        TSL_INI_TYPE(parse_vector, struct tsl_optional_vector, "a pixel such as 120,80")),
    KEY("place", home.place, NAME("an object's name, or none")),
    KEY("zoom", home.zoom, ZOOM),
    KEY("language", home.language, NAME("a language such as fr, or none")),
    KEY("hide", home.hide, NAME("a list of layers, or none")),
    KEY("show", home.show, NAME("a list of layers, or none")),
    KEY("marker", home.marker, NAME("an object's name, or none")),
};

static const struct tsl_ini_key zoom_keys[] = {
    KEY("min", zoom.min, ZOOM),
    KEY("max", zoom.max, ZOOM),
};

static const struct tsl_ini_key idle_keys[] = {
    KEY("reset", idle.reset, SECONDS(0)),
    KEY("tour", idle.tour, NAME("a list of objects' names, or none")),
    KEY("stay", idle.stay, SECONDS(1)),
    KEY("blank", idle.blank, SECONDS(0)),
};

static const struct tsl_ini_key card_keys[] = {
    KEY("side", card.side,
        TSL_INI_CHOICE("auto, top, bottom, left or right", "auto", "top", "bottom", "left",
                       "right")),
    KEY("margin", card.margin, TSL_INI_INTEGER("a number of pixels", 0, MAX_PIXELS)),
    KEY("font", card.font, NAME("a font's family or file")),
    KEY("size", card.size, TSL_INI_INTEGER("a number of pixels from 6 to 256", 6, 256)),
    KEY("color", card.color, &tsl_ini_color),
    KEY("background", card.background, &tsl_ini_color),
};

static const struct tsl_ini_key minimap_keys[] = {
    KEY("corner", minimap.corner,
        TSL_INI_CHOICE("none, topleft, topright, bottomleft or bottomright", "none", "topleft",
                       "topright", "bottomleft", "bottomright")),
    KEY("size", minimap.size, TSL_INI_INTEGER("a percentage from 5 to 50", 5, 50)),
    KEY("margin", minimap.margin, TSL_INI_POINT("pixels such as 16,16", 0, MAX_PIXELS)),
};

static const struct tsl_ini_key report_keys[] = {
    KEY("taps", report.taps, &tsl_ini_flag),
};

bool tsl_is_font_file(const char *name)
{
    const char *const dot = strrchr(name, '.');

    return strpbrk(name, "/\\") ||
           (dot && (tsl_same_word(dot, ".ttf") || tsl_same_word(dot, ".otf") ||
                    tsl_same_word(dot, ".ttc")));
}

bool tsl_same_name(struct tsl_name a, struct tsl_name b)
{
    return a.text && b.text ? !strcmp(a.text, b.text) : a.text == b.text;
}

static bool keep_name(struct tsl_settings *settings, struct tsl_name *name, const char *file,
                      unsigned line)
{
    const bool relative = name->text && file &&
                          (name == &settings->control.socket ||
                           (name == &settings->card.font && tsl_is_font_file(name->text)));
    char *const path = relative ? tsl_path_resolve(file, name->text) : nullptr;
    const char *const text = tsl_arena_string(&settings->arena, relative ? path : name->text);

    *name = (struct tsl_name){ text, file, line };
    free(path);
    return !settings->arena.failed && (text || !relative);
}

/* Takes one key over from `values`. False if memory ran out. */
static bool merge(struct tsl_settings *settings, const struct tsl_ini_key *key, const void *values,
                  const char *file, unsigned line)
{
    void *const field = (char *)settings + key->offset;

    memcpy(field, (const char *)values + key->offset, key->type->size);
    /* These are two ways to say where home is, and the later one counts. */
    if (field == &settings->home.place)
        settings->home.at.given = false;
    else if (field == &settings->home.at || field == &settings->home.world)
        settings->home.place.text = nullptr;
    return key->type->parse != parse_name || keep_name(settings, field, file, line);
}

static enum teselo_status merge_section(void *user, struct tsl_ini_section *section,
                                        struct teselo_error *error)
{
    const struct tsl_ini_kind *const kind = section->kind;

    if (*section->name)
        TSL_TRY(tsl_ini_reject(section, nullptr, error, "[%s] takes no name", kind->name));
    for (size_t i = 0; i < kind->key_count; i++)
        if (section->key_lines[i] &&
            !merge(user, &kind->keys[i], section->values, section->path, section->key_lines[i]))
            return tsl_fail_memory(error);
    return TESELO_OK;
}

#define KIND(name)                                                                                 \
    (&(const struct tsl_ini_kind){ #name, name##_keys, TSL_COUNT(name##_keys),                     \
                                   sizeof(struct tsl_settings), merge_section })

static const struct tsl_ini_kind *const kinds[] = {
    KIND(screen), KIND(content), KIND(input), KIND(control), KIND(home),
    KIND(zoom),   KIND(idle),    KIND(card),  KIND(minimap), KIND(report),
};

static const struct tsl_ini_key *find_key(const char *name)
{
    for (size_t i = 0; i < TSL_COUNT(kinds); i++) {
        const size_t length = strlen(kinds[i]->name);

        if (strncmp(name, kinds[i]->name, length) != 0 || name[length] != '.')
            continue;
        for (size_t j = 0; j < kinds[i]->key_count; j++)
            if (!strcmp(name + length + 1, kinds[i]->keys[j].name))
                return &kinds[i]->keys[j];
    }
    return nullptr;
}

static enum teselo_status read_single(struct tsl_settings *settings,
                                      const struct teselo_setting *setting,
                                      struct teselo_error *error)
{
    const struct tsl_ini_key *const key = find_key(setting->key);
    char *const text =
        tsl_arena_copy(&settings->arena, setting->value, strlen(setting->value) + 1, 1);
    struct tsl_settings values;

    if (!key)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "there is no setting \"%s\"", setting->key);
    if (!text)
        return tsl_fail_memory(error);
    if (!*text || !key->type->parse(key->type, text, (char *)&values + key->offset))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "%s must be %s, not \"%s\"", setting->key,
                        key->type->expected, setting->value);
    return merge(settings, key, &values, nullptr, 0) ? TESELO_OK : tsl_fail_memory(error);
}

static struct tsl_settings defaults(bool unattended)
{
    return (struct tsl_settings){
        .content.budget = 64,
        .input = { !unattended, !unattended, { 1, 0, 0, 0, 1, 0 }, 0.15 },
        .zoom.max = 4,
        .idle = { .reset = unattended ? 60 : 0, .stay = 8 },
        .card = { .color = 0xff1c2430, .background = 0xffffffff },
        .minimap = { .size = 25, .margin = { 16, 16 } },
        .unattended = unattended,
    };
}

enum teselo_status tsl_settings_read(struct tsl_settings *settings, struct tsl_content *content,
                                     const struct teselo_setting *sources, size_t count,
                                     struct teselo_error *error)
{
    const char *last_file = nullptr;

    for (size_t i = 0; i < count; i++)
        last_file = sources[i].key ? last_file : sources[i].value;
    *settings = defaults(last_file != nullptr);
    for (size_t i = 0; i < count; i++) {
        const enum teselo_status status =
            sources[i].key
                ? read_single(settings, &sources[i], error)
                : tsl_ini_read(content, sources[i].value, kinds, TSL_COUNT(kinds), settings, error);

        TSL_TRY(tsl_content_survive(content, status, error));
    }
    if (settings->zoom.max <= 0 || settings->zoom.min <= settings->zoom.max)
        return TESELO_OK;
    teselo_error_set(error, TESELO_ERROR_FORMAT, "%s: [zoom] min is %g, which is above max, %g",
                     last_file ? last_file : "settings", settings->zoom.min, settings->zoom.max);
    return tsl_content_survive(content, TESELO_ERROR_FORMAT, error);
}
