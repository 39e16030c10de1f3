/* What happens while nobody is there: going home, the tour, and the blank screen. */
#include "kiosk/kiosk.h"

static const struct teselo_action go_home = { .home = true };

static void set_blank(struct teselo_kiosk *kiosk, bool blank)
{
    if (blank == kiosk->idle.blank)
        return;
    kiosk->idle.blank = blank;
    teselo_display_set_blank(teselo_loop_display(kiosk->loop), blank);
    teselo_loop_wake(kiosk->loop);
}

void tsl_idle_interrupt(struct teselo_kiosk *kiosk)
{
    set_blank(kiosk, false);
    kiosk->idle = (struct tsl_idle){ .since = tsl_now_ms() };
    /* The next deadline may now come sooner than the one that is set. */
    tsl_poller_wake_at(&kiosk->poller, 0);
}

static void end_tour(struct teselo_kiosk *kiosk)
{
    if (kiosk->idle.touring)
        tsl_kiosk_try(kiosk, &go_home, nullptr);
    kiosk->idle.touring = false;
}

bool tsl_idle_greet(struct teselo_kiosk *kiosk)
{
    const bool away = kiosk->idle.blank || kiosk->idle.touring;

    end_tour(kiosk);
    tsl_idle_interrupt(kiosk);
    return away;
}

void teselo_kiosk_set_blank(struct teselo_kiosk *kiosk, bool blank)
{
    if (!blank) {
        tsl_idle_greet(kiosk);
        return;
    }
    end_tour(kiosk);
    /* A finger that is down must not go on to tap what it cannot see. */
    kiosk->touch = (struct tsl_touch){};
    set_blank(kiosk, true);
}

/* The tour's place with this index, or NULL. */
static const struct tsl_entry *stop_of(const struct tsl_edition *edition, size_t index)
{
    const char *list = edition->settings.idle.tour.text, *item;
    const struct tsl_entry *entry = nullptr;
    size_t length;

    for (size_t i = 0; tsl_next_item(&list, &item, &length); i++)
        if (i == index)
            tsl_directory_find(&edition->directory, item, length, &entry, nullptr);
    return entry;
}

static void tour_on(struct teselo_kiosk *kiosk)
{
    struct tsl_idle *const idle = &kiosk->idle;
    const struct tsl_entry *const entry = stop_of(&kiosk->visit->edition, idle->stop++);

    if (entry) {
        struct tsl_hotspot hotspot;

        /* Each stop starts afresh, so that no route is left over from the one before. */
        tsl_hotspot_read(&hotspot, &entry->properties, entry->site);
        hotspot.action.home = true;
        hotspot.action.go = entry->name;
        idle->touring = true;
        tsl_kiosk_try(kiosk, &hotspot.action, hotspot.card);
    } else {
        idle->stop = 0;
        end_tour(kiosk);
    }
}

static uint64_t after(uint64_t time, double seconds)
{
    return seconds > 0 ? time + (uint64_t)(seconds * 1000) : TESELO_NEVER;
}

uint64_t tsl_idle_dispatch(struct teselo_kiosk *kiosk, uint64_t now)
{
    const typeof(kiosk->visit->edition.settings.idle) *const settings =
        &kiosk->visit->edition.settings.idle;
    struct tsl_idle *const idle = &kiosk->idle;

    if (!idle->reset && now >= after(idle->since, settings->reset)) {
        idle->reset = true;
        idle->next_stop = after(now, settings->stay);
        /* A finger that has not moved for so long is a drop of water. */
        kiosk->touch = (struct tsl_touch){};
        /* Content that scrolls by itself is not waiting for a visitor. */
        if (!kiosk->options.loop.scroll.x && !kiosk->options.loop.scroll.y)
            tsl_kiosk_try(kiosk, &go_home, nullptr);
    }
    if (now >= after(idle->since, settings->blank))
        teselo_kiosk_set_blank(kiosk, true);

    const bool tours = idle->reset && !idle->blank && (settings->tour.text || idle->touring);

    if (tours && now >= idle->next_stop) {
        idle->next_stop = after(now, settings->stay);
        tour_on(kiosk);
    }
    return tsl_earlier(idle->blank ? TESELO_NEVER : after(idle->since, settings->blank),
                       tours         ? idle->next_stop
                       : idle->reset ? TESELO_NEVER
                                     : after(idle->since, settings->reset));
}
