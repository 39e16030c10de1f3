/*
 * Reloading. An errand loads and checks a whole new visit while the old one is shown, the two
 * change places between frames, and a second errand destroys the one that is left over.
 */
#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>

#include "base/error.h"
#include "kiosk/kiosk.h"

/* Drawing it once proves that it can be drawn, and brings in the maps and fonts that it needs. */
static enum teselo_status prepare(struct tsl_reload *reload, struct teselo_error *error)
{
    struct teselo_surface picture;

    TSL_TRY(tsl_visit_load(reload->visit, TSL_AT_RELOAD, error));
    tsl_visit_resume(reload->visit, &reload->whereabouts);
    if (!reload->whereabouts.size.width)
        return TESELO_OK;
    TSL_TRY(tsl_capture(reload->visit->view, &picture, error));
    free(picture.pixels);
    return TESELO_OK;
}

static void load(void *user)
{
    struct tsl_reload *const reload = user;

    reload->result.status = prepare(reload, &reload->result);
}

static void discard(void *user)
{
    struct tsl_reload *const reload = user;

    tsl_visit_destroy(reload->visit);
    reload->visit = nullptr;
#ifdef __GLIBC__
    /* Each thread's arena would otherwise keep the most that it has ever held. */
    malloc_trim(0);
#endif
}

static void warn_of_screen(const struct teselo_kiosk *kiosk, const struct tsl_settings *after)
{
    const typeof(after->screen) *const a = &kiosk->visit->edition.settings.screen;
    const typeof(after->screen) *const b = &after->screen;

    if (!tsl_same_name(a->device, b->device) || !tsl_same_name(a->connector, b->connector) ||
        a->mode.size.width != b->mode.size.width || a->mode.size.height != b->mode.size.height ||
        a->mode.refresh != b->mode.refresh || a->format != b->format)
        tsl_log(&kiosk->options.load.log, TESELO_LOG_WARNING,
                "a new device, connector, mode or format takes effect only after a restart");
}

static enum teselo_status show(struct teselo_kiosk *kiosk, const struct tsl_visit *visit,
                               struct teselo_error *error)
{
    const struct teselo_loop_options options = tsl_kiosk_loop_options(kiosk, visit);

    TSL_TRY(tsl_server_listen(&kiosk->server, visit->edition.settings.control.socket.text, error));
    teselo_loop_configure(kiosk->loop, &options);
    return teselo_loop_set_view(kiosk->loop, visit->view, error);
}

static enum teselo_status swap(struct teselo_kiosk *kiosk, struct teselo_error *error)
{
    struct tsl_visit *const old = kiosk->visit, *const visit = kiosk->reload.visit;
    const struct tsl_whereabouts whereabouts = tsl_visit_whereabouts(old);
    const bool walked = old->walker && !old->at_home;
    const struct teselo_place place =
        walked ? teselo_walker_place(old->walker) : (struct teselo_place){};

    tsl_visit_resume(visit, &whereabouts);

    const enum teselo_status status = show(kiosk, visit, error);

    if (status) {
        show(kiosk, old, nullptr);
        return status;
    }
    warn_of_screen(kiosk, &visit->edition.settings);
    tsl_kiosk_adopt(kiosk, visit);
    kiosk->reload.visit = old;
    /* Where that cell is no more, the walker stays at the start. */
    if (walked && visit->walker && !visit->at_home)
        teselo_walker_go(visit->walker,
                         teselo_scene_find_world(visit->edition.scene, whereabouts.world), place,
                         nullptr);
    return TESELO_OK;
}

static void end(struct teselo_kiosk *kiosk)
{
    struct tsl_reload *const reload = &kiosk->reload;
    const struct teselo_error *const failure = reload->result.status ? &reload->last : nullptr;
    const struct teselo_log *const log = &kiosk->options.load.log;

    reload->loading = false;
    reload->last = reload->result;
    reload->ended++;
    if (failure) {
        reload->failed++;
        tsl_log(log, TESELO_LOG_ERROR, "not reloaded, the old content stays: %s", failure->message);
        tsl_notify(&kiosk->notifier, "READY=1\nSTATUS=Not reloaded: %s", failure->message);
    } else {
        tsl_log(log, TESELO_LOG_INFO, "reloaded %s", kiosk->options.path);
        tsl_notify(&kiosk->notifier, "READY=1\nSTATUS=Running");
    }
    tsl_commands_dispatch(kiosk);
    if (kiosk->options.reloaded)
        kiosk->options.reloaded(kiosk->options.user, kiosk, failure);
    if (tsl_errand_start(&reload->errand, discard, reload, nullptr))
        discard(reload);
}

static void begin(struct teselo_kiosk *kiosk)
{
    struct tsl_reload *const reload = &kiosk->reload;

    reload->wanted = false;
    reload->loading = true;
    reload->begun++;
    tsl_notify(&kiosk->notifier, "RELOADING=1\nMONOTONIC_USEC=%" PRIu64, tsl_now() / 1000);
    reload->whereabouts = tsl_visit_whereabouts(kiosk->visit);
    reload->visit = tsl_visit_create(&kiosk->options);
    if (reload->visit ? tsl_errand_start(&reload->errand, load, reload, &reload->result)
                      : tsl_fail_memory(&reload->result))
        end(kiosk);
}

void tsl_reload_dispatch(struct teselo_kiosk *kiosk)
{
    struct tsl_reload *const reload = &kiosk->reload;

    if (tsl_errand_collect(&reload->errand) && reload->loading) {
        if (!reload->result.status)
            reload->result.status = swap(kiosk, &reload->result);
        end(kiosk);
    }
    if (reload->wanted && !reload->errand.running)
        begin(kiosk);
}

void teselo_kiosk_reload(struct teselo_kiosk *kiosk)
{
    kiosk->reload.wanted = true;
    tsl_poller_wake_at(&kiosk->poller, 0);
}

void tsl_reload_close(struct tsl_reload *reload)
{
    if (reload->loading)
        reload->visit->edition.folders.closed = true;
    tsl_errand_close(&reload->errand);
    tsl_visit_destroy(reload->visit);
}
