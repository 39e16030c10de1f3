/*
 * A kiosk on a display in memory, with a clock that moves only when it is told to.
 *
 * Its content has the floors "ground" and "upper" of 640x480 pixels and a row of four such maps,
 * "far". Each pixel tells where it lies: red is x / 4, green is y / 4, and blue is the floor plus
 * the version of the content. booth.c lists the hotspots.
 */
#ifndef TEST_BOOTH_H
#define TEST_BOOTH_H

#include <string.h>

#include "support/support.h"

constexpr int GROUND = 0;
constexpr int UPPER = 64;
constexpr int FAR = 128;
constexpr int ROUTE_COLOR = 0xff00f0;
constexpr int PHOTO_COLOR = 0xf0c000;

struct booth {
    struct teselo_kiosk *kiosk;
    struct teselo_display *display;
    struct teselo_surface screen; /* the frame last presented */
    size_t presented, black_frames;
    size_t taps, reloads, resets;
    char tap[1024];    /* the last one's line */
    char log[1 << 16]; /* as much as fits */
    size_t log_lines;
    /* These may be set before booth_open(). */
    struct teselo_reader reader;
    bool notify;
    bool lacks_memory; /* a frame may fail for that reason */
};

extern struct booth booth;

/* Writes the content into a new or old folder of the scratch folder. */
void booth_write(const char *folder, uint32_t version);

/* Writes ground.tmx there again, with more objects. */
void booth_write_ground(const char *folder, const char *objects);

void write_text(const char *name, const char *text);

/* For "current/kiosk.teselo", with the settings file "kiosk.ini" unless its text is NULL. */
struct teselo_kiosk_options booth_options(const char *settings);

/* Shows the first frame, on a panel of 320x240 pixels. It writes version 0 if there is no content.
 */
void booth_open(const char *settings);
void booth_start(const struct teselo_kiosk_options *options);
void booth_close(void);

/* Lets time pass a frame at a time. */
void booth_run(uint64_t time);

/* Lets it pass at once, and then long enough for all to come to rest. */
void booth_wait(uint64_t time);

/* Returns why it failed, or NULL. */
const char *booth_reload(void);

void booth_feed(struct teselo_event event);
void booth_touch(enum teselo_event_type type, unsigned finger, double x, double y);

/* These wait for the result. */
void booth_act(struct teselo_action action);
void booth_tap(double x, double y);

struct teselo_kiosk_status booth_status(void);
uint32_t booth_pixel(int x, int y);
size_t booth_count(uint32_t color);

/* The pixel (x, y) of the panel must show this pixel of a floor, give or take 4. */
#define ASSERT_SHOWS(x, y, floor, floor_x, floor_y)                                                \
    do {                                                                                           \
        ck_assert_uint_eq(booth_pixel(x, y) & 0xff, floor);                                        \
        ck_assert_double_eq_tol((booth_pixel(x, y) >> 16) * 4 + 2, floor_x, 6.1);                  \
        ck_assert_double_eq_tol((booth_pixel(x, y) >> 8 & 0xff) * 4 + 2, floor_y, 6.1);            \
    } while (0)

#define ASSERT_HAS(text, words) ck_assert_msg(strstr(text, words), "no \"%s\" in: %s", words, text)

#endif
