/* Putting the parts together, and dispatching them. */
#include "kiosk/kiosk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static bool handle_frame(void *user, struct teselo_loop *loop, double elapsed)
{
    struct teselo_kiosk *const kiosk = user;
    const struct teselo_loop_options *const caller = &kiosk->options.loop;
    struct tsl_visit *const visit = kiosk->visit;

    tsl_visit_begin_frame(visit);

    bool wanted = caller->frame && caller->frame(caller->user, loop, elapsed);

    /* The loop's own drift takes it from home, but only once the first frame has found that. */
    if (kiosk->frames++ && (caller->scroll.x || caller->scroll.y))
        visit->at_home = false;
    if (visit->steers)
        wanted |= tsl_touch_steer(kiosk, elapsed);
    tsl_visit_advance(visit, tsl_now_ms());
    return wanted || tsl_visit_moves_until(visit) != TESELO_NEVER;
}

static bool handle_event(void *user, struct teselo_loop *loop, const struct teselo_event *event)
{
    struct teselo_kiosk *const kiosk = user;
    const struct teselo_loop_options *const caller = &kiosk->options.loop;
    const bool lets_go = event->cancelled || event->type == TESELO_EVENT_TOUCH_UP ||
                         (event->type == TESELO_EVENT_KEY && event->value <= 0);
    /* A stick at rest trembles within its dead zone. */
    const bool trembles = event->type == TESELO_EVENT_AXIS &&
                          fabs(event->value) <= kiosk->visit->edition.settings.input.dead_zone;

    if (!lets_go && !trembles && tsl_idle_greet(kiosk)) {
        tsl_touch_mute(kiosk, event);
        return true;
    }
    if (caller->event && caller->event(caller->user, loop, event))
        return true;
    if (kiosk->visit->steers)
        return tsl_touch_handle(kiosk, event);
    kiosk->visit->at_home &= lets_go || trembles;
    return false;
}

/* Returns when to call again. */
static uint64_t keep_time(struct teselo_kiosk *kiosk, uint64_t now)
{
    const bool busy = teselo_display_busy(teselo_loop_display(kiosk->loop));
    uint64_t due = tsl_notifier_feed(&kiosk->notifier, busy, kiosk->frames, now);

    due = tsl_earlier(due, tsl_touch_dispatch(kiosk, now));
    due = tsl_earlier(due, tsl_idle_dispatch(kiosk, now));
    /* Moves come to their end even while no frames are drawn. */
    if (tsl_visit_moves_until(kiosk->visit) <= now)
        tsl_visit_advance(kiosk->visit, now);
    /* A callback may have asked for one just now. */
    if (kiosk->reload.wanted && !kiosk->reload.errand.running)
        return now;
    return tsl_earlier(due, tsl_visit_moves_until(kiosk->visit));
}

/* With the first frame, or at once if there is nothing to draw that on. */
static void report_readiness(struct teselo_kiosk *kiosk)
{
    struct teselo_buffer buffer;

    if (kiosk->ready ||
        (!kiosk->frames && teselo_display_acquire(teselo_loop_display(kiosk->loop), &buffer)))
        return;
    tsl_notify(&kiosk->notifier, "READY=1\nSTATUS=Running");
    kiosk->ready = true;
}

static void dispatch(void *user, struct teselo_loop *, int)
{
    struct teselo_kiosk *const kiosk = user;

    report_readiness(kiosk);
    tsl_server_dispatch(&kiosk->server);
    tsl_reload_dispatch(kiosk);

    const uint64_t due = kiosk->ready ? keep_time(kiosk, tsl_now_ms()) : 0;

    tsl_poller_wake_at(&kiosk->poller, due == TESELO_NEVER ? due : due * TSL_NS_PER_MS);
    tsl_commands_dispatch(kiosk);
}

struct teselo_loop_options tsl_kiosk_loop_options(struct teselo_kiosk *kiosk,
                                                  const struct tsl_visit *visit)
{
    const struct tsl_settings *const settings = &visit->edition.settings;
    struct teselo_loop_options options = kiosk->options.loop;

    if (!options.display)
        options.display = kiosk->own_display;
    options.no_quit = !settings->input.quit;
    options.no_vt_switch = !settings->input.switch_vt;
    options.no_steering = visit->steers;
    options.keep_camera = settings->home.at.given;
    options.threads = (unsigned)settings->screen.threads;
    options.frame = handle_frame;
    options.event = handle_event;
    options.user = kiosk;
    options.log = kiosk->options.load.log;
    return options;
}

void tsl_kiosk_adopt(struct teselo_kiosk *kiosk, struct tsl_visit *visit)
{
    const struct tsl_settings *const settings = &visit->edition.settings;
    struct teselo_input *const input = teselo_loop_input(kiosk->loop);

    kiosk->visit = visit;
    visit->walker = teselo_loop_walker(kiosk->loop);
    /* Reading the settings has checked both. */
    teselo_input_set_calibration(input, settings->input.calibration, nullptr);
    teselo_input_set_dead_zone(input, settings->input.dead_zone, nullptr);
}

static enum teselo_status open_screen(struct teselo_kiosk *kiosk, struct teselo_error *error)
{
    const struct tsl_settings *const settings = &kiosk->visit->edition.settings;
    const struct teselo_kms_options screen = {
        .device = settings->screen.device.text,
        .connector = settings->screen.connector.text,
        .mode = settings->screen.mode,
        .format = (enum teselo_format)settings->screen.format,
        .wait = settings->unattended,
        .log = kiosk->options.load.log,
    };
    struct teselo_loop_options *const caller = &kiosk->options.loop;

    if (!caller->display && kiosk->options.screen) {
        TSL_TRY(kiosk->options.screen(kiosk->options.user, &screen, &caller->display, error));
        caller->no_console |= caller->display != nullptr;
    }
    if (!caller->display)
        TSL_TRY(teselo_display_create_kms(&kiosk->own_display, &screen, error));

    const struct teselo_loop_options options = tsl_kiosk_loop_options(kiosk, kiosk->visit);

    return teselo_loop_create(&kiosk->loop, kiosk->visit->view, &options, error);
}

static enum teselo_status start(struct teselo_kiosk *kiosk, struct teselo_error *error)
{
    TSL_TRY(tsl_poller_open(&kiosk->poller, error));
    TSL_TRY(tsl_errand_open(&kiosk->reload.errand, error));
    TSL_TRY(tsl_server_open(&kiosk->server, error));
    if (kiosk->options.notify)
        TSL_TRY(tsl_notifier_open(&kiosk->notifier, error));
    kiosk->visit = tsl_visit_create(&kiosk->options);
    if (!kiosk->visit)
        return tsl_fail_memory(error);
    TSL_TRY(tsl_visit_load(kiosk->visit, TSL_AT_START, error));
    TSL_TRY(tsl_server_listen(&kiosk->server, kiosk->visit->edition.settings.control.socket.text,
                              error));
    TSL_TRY(open_screen(kiosk, error));
    tsl_kiosk_adopt(kiosk, kiosk->visit);
    kiosk->started = tsl_now_ms();
    kiosk->idle.since = kiosk->started;
    tsl_poller_wake_at(&kiosk->poller, 0);
    TSL_TRY(teselo_loop_watch(kiosk->loop, kiosk->poller.fd, dispatch, kiosk, error));
    TSL_TRY(tsl_poller_add(&kiosk->poller, kiosk->reload.errand.fd, error));
    return tsl_poller_add(&kiosk->poller, kiosk->server.fd, error);
}

enum teselo_status teselo_kiosk_create(struct teselo_kiosk **kiosk,
                                       const struct teselo_kiosk_options *options,
                                       struct teselo_error *error)
{
    struct teselo_kiosk *const made = calloc(1, sizeof(*made));
    struct teselo_error unwanted;

    *kiosk = nullptr;
    if (!made)
        return tsl_fail_memory(error);
    made->options = *options;
    made->options.load.log = tsl_throttle_init(&made->throttle, options->load.log);
    made->reload.errand.fd = made->server.fd = made->notifier.fd = -1;
    made->server.hear = tsl_commands_hear;
    made->server.user = made;

    const enum teselo_status status = start(made, error ? error : &unwanted);

    if (status)
        teselo_kiosk_destroy(made);
    else
        *kiosk = made;
    return status;
}

void teselo_kiosk_destroy(struct teselo_kiosk *kiosk)
{
    if (!kiosk)
        return;
    if (kiosk->ready)
        tsl_notify(&kiosk->notifier, "STOPPING=1");
    tsl_server_close(&kiosk->server);
    teselo_loop_destroy(kiosk->loop);
    teselo_display_destroy(kiosk->own_display);
    tsl_reload_close(&kiosk->reload);
    tsl_visit_destroy(kiosk->visit);
    tsl_notifier_close(&kiosk->notifier);
    tsl_poller_close(&kiosk->poller);
    tsl_throttle_clear(&kiosk->throttle);
    free(kiosk);
}

struct teselo_loop *teselo_kiosk_loop(const struct teselo_kiosk *kiosk)
{
    return kiosk->loop;
}

enum teselo_status tsl_kiosk_act(struct teselo_kiosk *kiosk, const struct teselo_action *action,
                                 const struct teselo_properties *card, struct teselo_error *error)
{
    teselo_loop_wake(kiosk->loop);
    TSL_TRY(tsl_visit_act(kiosk->visit, action, card, tsl_now_ms(), error));
    if (action->home && kiosk->options.reset)
        kiosk->options.reset(kiosk->options.user, kiosk);
    return TESELO_OK;
}

void tsl_kiosk_try(struct teselo_kiosk *kiosk, const struct teselo_action *action,
                   const struct teselo_properties *card)
{
    struct teselo_error error;

    if (tsl_kiosk_act(kiosk, action, card, &error))
        tsl_log(&kiosk->options.load.log, TESELO_LOG_ERROR, "%s", error.message);
}

static enum teselo_status act_as_visitor(struct teselo_kiosk *kiosk,
                                         const struct teselo_action *action,
                                         const struct teselo_properties *card,
                                         struct teselo_error *error)
{
    TSL_TRY(tsl_kiosk_act(kiosk, action, card, error));
    tsl_idle_interrupt(kiosk);
    return TESELO_OK;
}

enum teselo_status teselo_kiosk_act(struct teselo_kiosk *kiosk, const struct teselo_action *action,
                                    struct teselo_error *error)
{
    return act_as_visitor(kiosk, action, nullptr, error);
}

/* Each floor has its own buttons, which may well share their names. */
static const struct tsl_entry *find_on_floor(const struct tsl_visit *visit, const char *name)
{
    TSL_EACH (entry, &visit->edition.directory.hotspots)
        if ((*entry)->site.world == teselo_view_world(visit->view) && (*entry)->name &&
            !strcmp((*entry)->name, name))
            return *entry;
    return nullptr;
}

enum teselo_status teselo_kiosk_trigger(struct teselo_kiosk *kiosk, const char *name,
                                        struct teselo_error *error)
{
    const struct tsl_directory *const directory = &kiosk->visit->edition.directory;
    const struct tsl_entry *entry = find_on_floor(kiosk->visit, name);
    struct tsl_hotspot hotspot;

    if (!entry)
        TSL_TRY(tsl_directory_find(directory, name, strlen(name), &entry, error));
    if (!entry->properties.count)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "\"%s\" is a place, but not a hotspot", name);
    tsl_hotspot_read(&hotspot, &entry->properties, entry->site);
    return act_as_visitor(kiosk, &hotspot.action, hotspot.card, error);
}

enum teselo_status teselo_kiosk_show_card(struct teselo_kiosk *kiosk, const char *title,
                                          const char *text, const char *picture,
                                          struct teselo_error *error)
{
    const struct teselo_property parts[] = { { .name = TSL_TITLE, .text = title ? title : "" },
                                             { .name = TSL_TEXT, .text = text ? text : "" },
                                             { .name = TSL_PICTURE,
                                               .text = picture ? picture : "" } };
    const struct teselo_properties card = { .items = parts, .count = TSL_COUNT(parts) };

    return act_as_visitor(kiosk, &(struct teselo_action){ .close = !tsl_has_card(&card) },
                          tsl_has_card(&card) ? &card : nullptr, error);
}

struct teselo_kiosk_status teselo_kiosk_status(const struct teselo_kiosk *kiosk)
{
    const struct tsl_visit *const visit = kiosk->visit;
    const struct tsl_reload *const reload = &kiosk->reload;
    const struct teselo_view_style style = teselo_view_style(visit->view);
    const struct teselo_vector middle = { style.size.width / 2.0, style.size.height / 2.0 };
    const char *const language = teselo_scene_language(visit->edition.scene);
    const char *const title = teselo_properties_text(&visit->card.properties, TSL_TITLE, language);

    return (struct teselo_kiosk_status){
        .world = tsl_visit_world_name(visit),
        .middle = teselo_view_screen_to_world(visit->view, middle),
        .zoom = style.zoom,
        .language = language,
        .card = title                 ? title
                : visit->card.overlay ? ""
                                      : nullptr,
        .moving = tsl_visit_moves_until(visit) != TESELO_NEVER || kiosk->touch.pending,
        .touring = kiosk->idle.touring,
        .blank = kiosk->idle.blank,
        .reloading = reload->loading || reload->wanted,
        .frames = kiosk->frames,
        .uptime = tsl_now_ms() - kiosk->started,
        .reloads = reload->ended - reload->failed,
        .failed_reloads = reload->failed,
        .reload_error = reload->last.status ? reload->last.message : nullptr,
    };
}

enum teselo_status tsl_capture(struct teselo_view *view, struct teselo_surface *picture,
                               struct teselo_error *error)
{
    const struct teselo_size size = teselo_view_surface_size(view);
    struct teselo_renderer *renderer;

    *picture = (struct teselo_surface){ .pitch = (size_t)size.width * sizeof(uint32_t),
                                        .width = size.width,
                                        .height = size.height };
    if (!size.width || !size.height)
        return TSL_FAIL(error, TESELO_ERROR_NOT_FOUND, "there has been no screen to draw for yet");
    TSL_TRY(teselo_renderer_create(&renderer, view, error));
    picture->pixels = calloc((size_t)size.height, picture->pitch);

    enum teselo_status status =
        picture->pixels ? teselo_renderer_set_threads(renderer, 1, error) : tsl_fail_memory(error);

    if (!status)
        status = teselo_renderer_draw(renderer, picture, 0, nullptr, error);
    teselo_renderer_destroy(renderer);
    if (status) {
        free(picture->pixels);
        picture->pixels = nullptr;
    }
    return status;
}

enum teselo_status teselo_kiosk_screenshot(struct teselo_kiosk *kiosk,
                                           struct teselo_surface *picture,
                                           struct teselo_error *error)
{
    return tsl_capture(kiosk->visit->view, picture, error);
}
