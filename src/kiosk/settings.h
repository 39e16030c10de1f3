/* A kiosk's settings, merged from files and single keys. */
#ifndef TSL_KIOSK_SETTINGS_H
#define TSL_KIOSK_SETTINGS_H

#include <teselo/kiosk.h>

#include "base/arena.h"
#include "formats/content.h"

/* The zoom that shows a whole floor. */
static const double TSL_ZOOM_FIT = -1.0;

/* Text that can be checked only against the content, so it remembers where it was written. */
struct tsl_name {
    const char *text; /* NULL for none */
    const char *file; /* NULL for a single key */
    unsigned line;
};

struct tsl_optional_vector {
    bool given;
    struct teselo_vector value;
};

enum tsl_side {
    TSL_SIDE_AUTO,
    TSL_SIDE_TOP,
    TSL_SIDE_BOTTOM,
    TSL_SIDE_LEFT,
    TSL_SIDE_RIGHT,
};

enum tsl_corner {
    TSL_CORNER_NONE,
    TSL_CORNER_TOP_LEFT,
    TSL_CORNER_TOP_RIGHT,
    TSL_CORNER_BOTTOM_LEFT,
    TSL_CORNER_BOTTOM_RIGHT,
};

/* A member for each section. Choices are indexes of their words, and times are seconds. */
struct tsl_settings {
    struct {
        struct tsl_name device, connector;
        struct teselo_mode mode;
        int32_t format, rotate, threads;
        uint32_t background;
        int32_t inset[4]; /* top, right, bottom, left */
    } screen;
    struct {
        int32_t budget; /* MiB */
    } content;
    struct {
        bool quit, switch_vt;
        double calibration[6], dead_zone;
    } input;
    struct {
        struct tsl_name socket;
    } control;
    struct {
        struct tsl_name world, place, language, hide, show, marker;
        struct tsl_optional_vector at;
        double zoom;
    } home;
    struct {
        double min, max;
    } zoom;
    struct {
        double reset, stay, blank;
        struct tsl_name tour;
    } idle;
    struct {
        int32_t side, margin, size;
        struct tsl_name font;
        uint32_t color, background;
    } card;
    struct {
        int32_t corner, size;
        struct teselo_point margin;
    } minimap;
    struct {
        bool taps;
    } report;

    bool unattended; /* there was a file */
    struct tsl_arena arena;
};

/* Reads files through content's reader. Clear the arena afterwards, whatever the result. */
enum teselo_status tsl_settings_read(struct tsl_settings *settings, struct tsl_content *content,
                                     const struct teselo_setting *sources, size_t count,
                                     struct teselo_error *error);

/* Whether a font is named by its file rather than by its family. */
bool tsl_is_font_file(const char *name);

/* Whether two names are both none, or the same. */
bool tsl_same_name(struct tsl_name a, struct tsl_name b);

#endif
