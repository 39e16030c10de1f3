/* The display on a real screen: page flips, and coming through hotplug and VT switches. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/poller.h"
#include "display/backend.h"
#include "display/commit.h"
#include "display/dumb.h"
#include "display/hotplug.h"
#include "display/mode.h"
#include "display/probe.h"

constexpr int BUSY_RETRY_MS = 2;
/* Permissions change, and other programs let go of a card, without any announcement. */
constexpr int SEARCH_RETRY_MS = 2000;
/* Longer than e-ink takes, and than the kernel itself waits for a flip. */
constexpr int FLIP_TIMEOUT_MS = 15000;

struct kms {
    struct teselo_display display;
    struct teselo_kms_options options;
    struct tsl_arena strings;
    struct tsl_poller poller;
    int hotplug;
    struct tsl_card card; /* stays open without a screen, so that the text console stays away */
    struct tsl_output output;
    struct tsl_dumb buffers[2];
    struct tsl_commit commit;
    bool master;
    bool lit;      /* our mode is set, so that a flip is enough */
    bool flipping; /* the kernel has the frame and owes an event */
    bool proven;   /* a frame has been shown: later failures are outages, not mistakes */
    struct teselo_error reported;
};

static void set_timer(struct kms *kms, uint64_t milliseconds)
{
    tsl_poller_wake_at(&kms->poller, tsl_now() + milliseconds * TSL_NS_PER_MS);
}

static void finish_frame(struct kms *kms)
{
    kms->display.busy = kms->flipping = false;
    tsl_poller_wake_at(&kms->poller, TESELO_NEVER);
}

static void drop_screen(struct kms *kms)
{
    for (size_t i = 0; i < TSL_COUNT(kms->buffers); i++)
        tsl_dumb_destroy(&kms->buffers[i], &kms->card);
    kms->display.screen = (struct teselo_screen){ .format = kms->options.format };
    kms->display.buffer_count = kms->display.filled = 0;
    kms->lit = false;
    finish_frame(kms);
}

static void drop_card(struct kms *kms)
{
    drop_screen(kms);
    tsl_poller_remove(&kms->poller, kms->card.fd);
    tsl_card_close(&kms->card);
}

/* Each cause is logged once, however long the wait. */
static void wait_for_screen(struct kms *kms, const struct teselo_error *cause)
{
    if (strcmp(cause->message, kms->reported.message) != 0)
        tsl_log(&kms->options.log, TESELO_LOG_WARNING, "waiting: %s", cause->message);
    kms->reported = *cause;
    drop_screen(kms);
    set_timer(kms, SEARCH_RETRY_MS);
}

/* The kernel takes this property from atomic and legacy clients alike. */
static void set_power(const struct kms *kms, uint64_t level)
{
    drmModeConnectorSetProperty(kms->card.fd, kms->output.connector,
                                tsl_card_property(&kms->card, kms->output.connector, "DPMS").id,
                                level);
}

static bool same_picture(const struct tsl_output *a, const struct tsl_output *b)
{
    return a->connector == b->connector && a->crtc == b->crtc && a->plane == b->plane &&
           a->rotation == b->rotation && tsl_mode_equal(&a->mode, &b->mode);
}

static enum teselo_status create_buffers(struct kms *kms, struct teselo_error *error)
{
    struct teselo_screen *screen = &kms->display.screen;

    screen->mode = tsl_mode_describe(&kms->output.mode);
    screen->rotation = kms->output.rotation;
    memcpy(screen->device, kms->card.path, sizeof(screen->device));
    memcpy(screen->connector, kms->output.name, sizeof(screen->connector));
    for (size_t i = 0; i < TSL_COUNT(kms->buffers); i++) {
        TSL_TRY(tsl_dumb_create(&kms->buffers[i], &kms->card, screen->mode.size, screen->format,
                                error));
        kms->display.surfaces[i] = kms->buffers[i].surface;
    }
    kms->display.buffer_count = TSL_COUNT(kms->buffers);
    return TESELO_OK;
}

static enum teselo_status use_output(struct kms *kms, const struct tsl_output *output,
                                     struct teselo_error *error)
{
    if (!kms->display.buffer_count || !same_picture(output, &kms->output)) {
        drop_screen(kms);
        kms->output = *output;
        TSL_TRY(create_buffers(kms, error));
    } else if (output->link_bad) {
        kms->lit = false;
        kms->display.filled = 0;
    }
    if (kms->display.blank)
        set_power(kms, DRM_MODE_DPMS_OFF);
    return TESELO_OK;
}

/* Stays with the card and the screen in use if it can. */
static enum teselo_status find_screen(struct kms *kms, struct teselo_error *error)
{
    struct tsl_output output;
    struct tsl_card card;

    if (kms->card.fd >= 0 && tsl_card_take(&kms->card, error))
        drop_card(kms);
    if (kms->card.fd >= 0) {
        const enum teselo_status status =
            tsl_output_find(&output, &kms->card, &kms->options, &kms->output, error);

        if (!status)
            return use_output(kms, &output, error);
        if (status != TESELO_ERROR_NOT_FOUND || kms->options.device)
            return status;
    }
    TSL_TRY(tsl_probe(&card, &output, &kms->options, kms->card.path, error));
    drop_card(kms);
    kms->card = card;
    TSL_TRY(tsl_poller_add(&kms->poller, card.fd, error));
    return use_output(kms, &output, error);
}

static void look_again(struct kms *kms)
{
    struct teselo_error cause;

    if (!kms->display.suspended && find_screen(kms, &cause))
        wait_for_screen(kms, &cause);
}

/* Flips are the only events that we ask for. */
static void read_events(struct kms *kms)
{
    struct drm_event_vblank event;

    while (kms->card.fd >= 0 && read(kms->card.fd, &event, sizeof(event)) > 0)
        if (kms->flipping)
            finish_frame(kms);
}

static int set_mode(struct kms *kms)
{
    const int result =
        kms->card.atomic ? tsl_atomic_set_mode(&kms->commit) : tsl_legacy_set_mode(&kms->commit);

    if (result)
        return result;
    /* The event of an earlier flip must not pass for that of the next. */
    read_events(kms);
    if (!kms->card.atomic)
        set_power(kms, DRM_MODE_DPMS_ON);
    if (kms->reported.status)
        tsl_log(&kms->options.log, TESELO_LOG_INFO, "%s: showing %s at %dx%d", kms->card.path,
                kms->output.name, kms->output.mode.hdisplay, kms->output.mode.vdisplay);
    kms->reported = (struct teselo_error){};
    kms->lit = kms->proven = true;
    finish_frame(kms);
    return 0;
}

static int flip(struct kms *kms)
{
    const int result =
        kms->card.atomic ? tsl_atomic_flip(&kms->commit) : tsl_legacy_flip(&kms->commit);

    /* Some cards cannot flip at all, and any may have been turned off behind our back. */
    if (result)
        return result == EBUSY ? result : set_mode(kms);
    kms->flipping = true;
    set_timer(kms, FLIP_TIMEOUT_MS);
    return 0;
}

static enum teselo_status submit(struct kms *kms, struct teselo_error *error)
{
    const int result = kms->lit ? flip(kms) : set_mode(kms);
    struct teselo_error cause;

    if (result == EBUSY) {
        set_timer(kms, BUSY_RETRY_MS);
    } else if (result && (kms->proven || kms->options.wait)) {
        tsl_card_fail(&kms->card, "show a frame", result, &cause);
        wait_for_screen(kms, &cause);
    } else if (result) {
        finish_frame(kms);
        return tsl_card_fail(&kms->card, "set the mode", result, error);
    }
    return TESELO_OK;
}

static enum teselo_status present(struct teselo_display *display, unsigned index,
                                  const struct teselo_damage *damage, struct teselo_error *error)
{
    struct kms *kms = (struct kms *)display;

    kms->commit.framebuffer = kms->buffers[index].framebuffer;
    kms->commit.damage = *damage;
    display->busy = true;
    return submit(kms, error);
}

static enum teselo_status dispatch(struct teselo_display *display, struct teselo_error *error)
{
    struct kms *kms = (struct kms *)display;

    read_events(kms);
    if (tsl_hotplug_read(kms->hotplug))
        look_again(kms);
    if (!tsl_poller_expired(&kms->poller))
        return TESELO_OK;
    if (!display->busy) {
        look_again(kms);
        return TESELO_OK;
    }
    if (kms->flipping)
        kms->lit = kms->flipping = false;
    return submit(kms, error);
}

static void apply_state(struct teselo_display *display)
{
    struct kms *kms = (struct kms *)display;

    /* Setting the mode waits for a flip that is under way, so that one can be forgotten. */
    if (display->busy)
        finish_frame(kms);
    kms->lit = false;
    if (display->suspended)
        drmDropMaster(kms->card.fd);
    else if (!kms->master)
        look_again(kms);
    else if (display->blank && display->buffer_count)
        set_power(kms, DRM_MODE_DPMS_OFF);
    kms->master = !display->suspended;
}

static void destroy(struct teselo_display *display)
{
    struct kms *kms = (struct kms *)display;

    drop_card(kms);
    if (kms->hotplug >= 0)
        close(kms->hotplug);
    tsl_poller_close(&kms->poller);
    tsl_arena_clear(&kms->strings);
    free(kms);
}

static const struct tsl_backend backend = { present, dispatch, apply_state, destroy };

static enum teselo_status start(struct kms *kms, struct teselo_error *error)
{
    const char *interface = getenv("TESELO_KMS");
    struct teselo_error cause;

    TSL_TRY(tsl_poller_open(&kms->poller, error));
    TSL_TRY(tsl_display_check(kms->options.format, kms->options.mode, error));
    kms->display.fd = kms->poller.fd;
    kms->options.legacy |= interface && strcmp(interface, "legacy") == 0;
    kms->options.device = tsl_arena_string(&kms->strings, kms->options.device);
    kms->options.connector = tsl_arena_string(&kms->strings, kms->options.connector);
    if (kms->strings.failed)
        return tsl_fail_memory(error);

    /* Listen first, so that no screen can slip in between the search and the listening. */
    kms->hotplug = tsl_hotplug_open();
    if (find_screen(kms, &cause)) {
        if (!kms->options.wait)
            return TSL_FAIL(error, cause.status, "%s", cause.message);
        wait_for_screen(kms, &cause);
    }
    if (kms->hotplug >= 0)
        return tsl_poller_add(&kms->poller, kms->hotplug, error);
    tsl_log(&kms->options.log, TESELO_LOG_WARNING,
            "screens that are plugged in will go unnoticed; allow AF_NETLINK sockets");
    return TESELO_OK;
}

enum teselo_status teselo_display_create_kms(struct teselo_display **display,
                                             const struct teselo_kms_options *options,
                                             struct teselo_error *error)
{
    struct kms *kms = malloc(sizeof(*kms));

    *display = nullptr;
    if (!kms)
        return tsl_fail_memory(error);
    *kms = (struct kms){
        .display.backend = &backend,
        .options = options ? *options : (struct teselo_kms_options){},
        .hotplug = -1,
        .card.fd = -1,
        .commit = { .card = &kms->card, .output = &kms->output },
        .master = true,
    };

    const enum teselo_status status = start(kms, error);

    if (status)
        destroy(&kms->display);
    else
        *display = &kms->display;
    return status;
}
