/*
 * Buffers to draw in: a screen driven through KMS, or plain memory.
 *
 * A frame is teselo_display_acquire(), drawing, and teselo_display_present(). Between frames, call
 * teselo_display_wait(), or poll teselo_display_fd() and call teselo_display_dispatch().
 */
#ifndef TESELO_DISPLAY_H
#define TESELO_DISPLAY_H

#include <teselo/base.h>

TESELO_BEGIN_DECLS

struct teselo_display;

struct teselo_mode {
    struct teselo_size size;
    double refresh; /**< Frames a second. */
};

/** Zeros are the defaults. The strings are copied. */
struct teselo_kms_options {
    const char *device;    /**< Such as "/dev/dri/card1"; otherwise every card is tried. */
    const char *connector; /**< Such as "HDMI-A-1"; otherwise the first that has a screen. */
    /** Without a size, the mode in use or else the screen's own. The refresh rate may be 0. */
    struct teselo_mode mode;
    enum teselo_format format;
    /** Uses the legacy interface even where the atomic one exists, as TESELO_KMS=legacy does. */
    bool legacy;
    /** Starts without a screen if none can be had now, logs why, and takes one once it can. */
    bool wait;
    struct teselo_log log;
};

/**
 * Finds a screen and takes control of its card. The picture there stays until the first frame.
 * options may be NULL. Where there is no screen at all, and none was named, the message starts with
 * "no screen: ". A screen that is lost later is waited for.
 */
enum teselo_status teselo_display_create_kms(struct teselo_display **display,
                                             const struct teselo_kms_options *options,
                                             struct teselo_error *error);

#define TESELO_MAX_BUFFERS 4

/** Only the size is needed. */
struct teselo_memory_options {
    struct teselo_mode mode; /**< With no refresh rate, a loop runs at 60 frames a second. */
    enum teselo_format format;
    size_t pitch;     /**< 0 for rows without padding. */
    unsigned buffers; /**< How many are used in turn; 0 for one. */
    /** Receives each frame that is presented. May be NULL. */
    void (*present)(void *user, const struct teselo_surface *surface,
                    const struct teselo_damage *damage);
    void *user;
};

enum teselo_status teselo_display_create_memory(struct teselo_display **display,
                                                const struct teselo_memory_options *options,
                                                struct teselo_error *error);

/** Gives a display in memory new, empty buffers of another size, with rows without padding. */
enum teselo_status teselo_display_resize(struct teselo_display *display, struct teselo_size size,
                                         struct teselo_error *error);

/** Gives the screen back to the text console. */
void teselo_display_destroy(struct teselo_display *display);

/** What a display shows its frames on. It may change in any dispatch. */
struct teselo_screen {
    struct teselo_mode mode; /**< All zero while there is no screen. */
    enum teselo_format format;
    enum teselo_rotation rotation; /**< What makes a picture upright on a panel mounted askew. */
    char device[64];               /**< Empty for memory. */
    char connector[32];
};

const struct teselo_screen *teselo_display_screen(const struct teselo_display *display);

struct teselo_buffer {
    struct teselo_surface surface;
    /** How many frames ago it was presented, or 0 if never: teselo_renderer_draw() takes this. */
    unsigned age;
};

/**
 * Gives the buffer for the next frame, which is valid until the next call on the display. Returns
 * false while a frame is on its way, or the display is blank, suspended or without a screen.
 */
bool teselo_display_acquire(struct teselo_display *display, struct teselo_buffer *buffer);

/**
 * Sends the acquired buffer on its way, without waiting. damage is what differs from the frame
 * before; NULL or empty stands for everything.
 */
enum teselo_status teselo_display_present(struct teselo_display *display,
                                          const struct teselo_damage *damage,
                                          struct teselo_error *error);

/** A descriptor that is readable when there is something to dispatch, or -1 for memory. */
int teselo_display_fd(const struct teselo_display *display);

/** Takes note of frames that have arrived and of screens that come and go. It does not wait. */
enum teselo_status teselo_display_dispatch(struct teselo_display *display,
                                           struct teselo_error *error);

/** Whether the frame last presented is still on its way. */
bool teselo_display_busy(const struct teselo_display *display);

/** Dispatches until the frame last presented has arrived, or its screen is gone. */
enum teselo_status teselo_display_wait(struct teselo_display *display, struct teselo_error *error);

/** Lets go of the card for another VT, or takes it back. */
void teselo_display_set_suspended(struct teselo_display *display, bool suspended);

/** Turns the screen off, or on again with the next frame. */
void teselo_display_set_blank(struct teselo_display *display, bool blank);

struct teselo_connector {
    const char *name;
    const char *status; /**< "connected", "disconnected" or "unknown". */
    const struct teselo_mode *modes;
    size_t mode_count;
};

struct teselo_card {
    const char *path;
    const char *problem; /**< Why it cannot be used now, with the remedy, or NULL. */
    const char *driver;  /**< Empty if the card could not be opened. */
    bool atomic;
    const struct teselo_connector *connectors;
    size_t connector_count;
};

/**
 * Calls visit for each card, with data that lasts until it returns. If there is no screen at all,
 * it then fails with TESELO_ERROR_NOT_FOUND and the message that teselo_display_create_kms() would
 * give.
 */
enum teselo_status teselo_display_list(void (*visit)(void *user, const struct teselo_card *card),
                                       void *user, struct teselo_error *error);

TESELO_END_DECLS

#endif
