/*
 * The loop, which shows a view on a display and steers it.
 *
 * Call teselo_loop_run(), or poll teselo_loop_fd() in a loop of your own and call
 * teselo_loop_dispatch(). It draws no faster than the screen, and sleeps while nothing changes.
 */
#ifndef TESELO_LOOP_H
#define TESELO_LOOP_H

#include <teselo/display.h>
#include <teselo/input.h>
#include <teselo/motion.h>

TESELO_BEGIN_DECLS

struct teselo_loop;

/** Zeros are the defaults. */
struct teselo_loop_options {
    /** It must outlive the loop. Without one, the loop finds a screen itself. */
    struct teselo_display *display;
    /** Leaves the VT and the devices alone and draws no pointer. Feed teselo_loop_input(). */
    bool no_console;
    bool no_quit;      /**< Ignores TESELO_BUTTON_QUIT: Esc, Q and Ctrl-C. */
    bool no_vt_switch; /**< Ignores Ctrl-Alt-Fn. */
    /** Leaves camera and sprites to the caller. Otherwise input walks the walker, or scrolls. */
    bool no_steering;
    /** Starts from the view's camera as it is, not at the world's start or within its bounds. */
    bool keep_camera;
    bool hold_clock;            /**< Leaves the scene's clock to the caller. */
    struct teselo_point scroll; /**< Moves the camera by this much in each frame but the first. */
    uint64_t frames;            /**< Quits after this many, which follow without a pause. */
    unsigned threads;           /**< For teselo_renderer_set_threads(). */
    size_t budget;              /**< For the threaded paging that starts after the first frame. */
    /**
     * Called before each frame is drawn, with the seconds since the last: one frame's worth after a
     * sleep, and at most a quarter. Returns whether it wants the next frame even without input.
     */
    bool (*frame)(void *user, struct teselo_loop *loop, double elapsed);
    /**
     * Hears each event first. Returning true keeps it from pressing a button, steering and
     * quitting, and ends the drag that it belongs to.
     */
    bool (*event)(void *user, struct teselo_loop *loop, const struct teselo_event *event);
    void *user;
    struct teselo_log log;
};

/**
 * The loop keeps the view as large as the screen, and adds the panel's rotation to the view's. The
 * view must outlive the loop. options may be NULL. See teselo_console_create() about threads.
 */
enum teselo_status teselo_loop_create(struct teselo_loop **loop, struct teselo_view *view,
                                      const struct teselo_loop_options *options,
                                      struct teselo_error *error);

void teselo_loop_destroy(struct teselo_loop *loop);

/** A descriptor that is readable when there is something to dispatch. */
int teselo_loop_fd(const struct teselo_loop *loop);

/** Handles what has happened and draws a frame if one is due. It does not wait for events. */
enum teselo_status teselo_loop_dispatch(struct teselo_loop *loop, struct teselo_error *error);

/** Polls and dispatches until the loop has quit. */
enum teselo_status teselo_loop_run(struct teselo_loop *loop, struct teselo_error *error);

void teselo_loop_quit(struct teselo_loop *loop);

bool teselo_loop_has_quit(const struct teselo_loop *loop);

/**
 * Takes no_quit and no_vt_switch from options at once, and no_steering, keep_camera, threads and
 * budget by the next teselo_loop_set_view(). The other options stay as they are.
 */
void teselo_loop_configure(struct teselo_loop *loop, const struct teselo_loop_options *options);

/** Asks for a frame, after a change to the scene or display outside the loop's callbacks. */
void teselo_loop_wake(struct teselo_loop *loop);

/**
 * Shows another view, of any scene, from the next frame on; the old picture stays until then. After
 * success the old view may be destroyed, and after a failure it is still shown.
 */
enum teselo_status teselo_loop_set_view(struct teselo_loop *loop, struct teselo_view *view,
                                        struct teselo_error *error);

struct teselo_view *teselo_loop_view(const struct teselo_loop *loop);
struct teselo_display *teselo_loop_display(const struct teselo_loop *loop);
struct teselo_input *teselo_loop_input(const struct teselo_loop *loop);

/** The walker that input steers, or NULL if it scrolls. */
struct teselo_walker *teselo_loop_walker(const struct teselo_loop *loop);

/**
 * Calls ready in each dispatch that finds fd readable, with or without a screen, and asks for a
 * frame afterwards. A timerfd makes this a timer, and a signalfd a signal handler.
 */
enum teselo_status teselo_loop_watch(struct teselo_loop *loop, int fd,
                                     void (*ready)(void *user, struct teselo_loop *loop, int fd),
                                     void *user, struct teselo_error *error);

/** Call this before closing a watched descriptor. */
void teselo_loop_unwatch(struct teselo_loop *loop, int fd);

TESELO_END_DECLS

#endif
