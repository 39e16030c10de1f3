/*
 * The kiosk: content on a screen, with settings, reloading, a control socket, gestures and
 * hotspots.
 *
 * A kiosk does all its work within its loop: run teselo_kiosk_loop(), or poll and dispatch that in
 * a loop of your own. doc/service.md and doc/kiosk.md describe the settings and properties.
 */
#ifndef TESELO_KIOSK_H
#define TESELO_KIOSK_H

#include <teselo/load.h>
#include <teselo/loop.h>

TESELO_BEGIN_DECLS

struct teselo_kiosk;

/** One setting, such as { "screen.rotate", "90" }, or with a NULL key the path of a file of them.
 */
struct teselo_setting {
    const char *key, *value;
};

struct teselo_tap {
    const char *world;
    struct teselo_vector position;       /**< In the world's pixels. */
    const struct teselo_object *hotspot; /**< NULL beside any. */
    const char *json; /**< The line to report, if [report] taps says so, or NULL. */
};

/** Only the path is needed. What the pointers lead to must outlive the kiosk. */
struct teselo_kiosk_options {
    const char *path;
    /**
     * The log hears all that the kiosk and its parts have to say, at a limited rate, from any
     * thread but never two at once. Without a reader, symbolic links to folders are followed as
     * they were at each load.
     */
    struct teselo_load_options load;
    /** Later ones override earlier ones. With a file among them, the kiosk runs unattended. */
    const struct teselo_setting *settings;
    size_t setting_count;
    /**
     * The kiosk uses display, no_console, hold_clock, scroll, frames, and the callbacks with their
     * user data, which come before its own. Without a display it opens the one in the settings.
     */
    struct teselo_loop_options loop;
    uint64_t time; /**< Where the scene's clock starts. */
    /** Tells a service manager of readiness, reloads and health, if $NOTIFY_SOCKET names one. */
    bool notify;

    /**
     * Hears which screen the settings ask for, once the content has loaded. It may put a display of
     * its own in *display, such as a window, and the kiosk then leaves the console alone.
     */
    enum teselo_status (*screen)(void *user, const struct teselo_kms_options *wanted,
                                 struct teselo_display **display, struct teselo_error *error);
    /** Hears each tap before it takes effect. Returning true keeps it from doing so. */
    bool (*tap)(void *user, struct teselo_kiosk *kiosk, const struct teselo_tap *tap);
    /**
     * Hears how a reload ended: failure is NULL once there is a new scene and view, and all that
     * was added to the old ones is gone with them.
     */
    void (*reloaded)(void *user, struct teselo_kiosk *kiosk, const struct teselo_error *failure);
    /** Hears that the visitor's choices were forgotten. */
    void (*reset)(void *user, struct teselo_kiosk *kiosk);
    void *user;
};

/**
 * Loads settings and content and takes the screen. A broken map or hotspot is only logged here, so
 * that a restart shows what it can.
 */
enum teselo_status teselo_kiosk_create(struct teselo_kiosk **kiosk,
                                       const struct teselo_kiosk_options *options,
                                       struct teselo_error *error);

void teselo_kiosk_destroy(struct teselo_kiosk *kiosk);

/** As teselo_scene_check(), and also for the settings and for all that they and hotspots name. */
enum teselo_status teselo_kiosk_check(const struct teselo_kiosk_options *options,
                                      struct teselo_summary *summary, struct teselo_error *error);

/** The kiosk owns it, and chooses its view and options. */
struct teselo_loop *teselo_kiosk_loop(const struct teselo_kiosk *kiosk);

/**
 * Begins to load settings and content again on another thread, while frames go on. They replace the
 * old ones only if all is well. Calls during a reload lead to one more.
 */
void teselo_kiosk_reload(struct teselo_kiosk *kiosk);

/** Turns the screen off, or on again. Input wakes it too. */
void teselo_kiosk_set_blank(struct teselo_kiosk *kiosk, bool blank);

/** What a hotspot can do, in this order. Zeros do nothing. */
struct teselo_action {
    bool home;                        /**< Forgets the visitor's choices and returns home. */
    const char *language;             /**< "" is the content's own. */
    const char *hide, *show, *toggle; /**< Layers, with commas between; "*" is any text. */
    bool close;                       /**< Closes the card. */
    const char *card;                 /**< The place whose card opens. */
    const char *world;                /**< The floor to fade to. */
    const char *go;                   /**< The place to go to. */
    const struct teselo_vector *at;   /**< Or else the pixel of the floor. */
    double zoom;                      /**< The zoom to arrive at, within the limits. */
};

/**
 * Does it, and counts as a visitor's input: it wakes the screen and ends the tour. If the action
 * names something that is not there, nothing changes.
 */
enum teselo_status teselo_kiosk_act(struct teselo_kiosk *kiosk, const struct teselo_action *action,
                                    struct teselo_error *error);

/** Likewise, for all that the hotspot with this name does: this floor's, if it has one. */
enum teselo_status teselo_kiosk_trigger(struct teselo_kiosk *kiosk, const char *name,
                                        struct teselo_error *error);

/** Opens a card. picture is a path for the content's reader. Each of the three may be NULL. */
enum teselo_status teselo_kiosk_show_card(struct teselo_kiosk *kiosk, const char *title,
                                          const char *text, const char *picture,
                                          struct teselo_error *error);

/** The strings last until the next call that changes the kiosk or dispatches its loop. */
struct teselo_kiosk_status {
    const char *world;
    struct teselo_vector middle; /**< The world's pixel in the middle of the screen. */
    double zoom;
    const char *language;
    const char *card; /**< The open card's title, which may be empty, or NULL. */
    bool moving, touring, blank, reloading;
    uint64_t frames, uptime;
    uint64_t reloads, failed_reloads;
    const char *reload_error; /**< Why the last reload failed, or NULL. */
};

struct teselo_kiosk_status teselo_kiosk_status(const struct teselo_kiosk *kiosk);

/** Draws what the screen shows, turned as it is there, into new memory. Free picture->pixels. */
enum teselo_status teselo_kiosk_screenshot(struct teselo_kiosk *kiosk,
                                           struct teselo_surface *picture,
                                           struct teselo_error *error);

/** Free json and picture.pixels. */
struct teselo_answer {
    char *json;                    /**< One line, without its newline. */
    struct teselo_surface picture; /**< Of a screenshot. */
};

/**
 * Sends a command, such as "go cafe", to a kiosk's control socket and waits up to two minutes for
 * the answer. A refusal is a failure with the kiosk's message, and leaves nothing to free.
 */
enum teselo_status teselo_control_send(struct teselo_answer *answer, const char *path,
                                       const char *command, struct teselo_error *error);

TESELO_END_DECLS

#endif
