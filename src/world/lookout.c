/*
 * Paging for views. Each has a lookout, which watches the maps near it and, with a worker, those
 * ahead of it. It plans which these are only when the view has crossed a line of a coarse grid.
 */
#include <string.h>

#include "base/error.h"
#include "world/worker.h"

constexpr int PLAN_SPACING = 64; /* pixels */
/* Pixels that it looks ahead, however small the view and the maps. */
constexpr int LEAST_LEAD = 1024;
constexpr int RINGS = 4; /* steps in which it does so, so that the nearest maps are ordered first */
constexpr int PATIENCE = 256; /* frames of other views after which a view is taken to be gone */

struct planning {
    struct tsl_pager *pager;
    struct tsl_lookout *lookout;
    size_t pages, bytes; /* that the plan has so far */
    bool unforeseen;     /* a near map has not even been ordered */
};

/* Stops watching the first `count` pages. */
static void unwatch(struct tsl_pager *pager, struct tsl_lookout *lookout, size_t count)
{
    struct tsl_page **const pages = lookout->watched.items;

    if (!count)
        return;
    for (size_t i = 0; i < count; i++) {
        if (!--pages[i]->watchers && pages[i]->state == TSL_PAGE_ORDERED)
            tsl_worker_cancel(pager->worker, pages[i]);
        tsl_page_settle(pages[i]);
        tsl_page_forget(pages[i]);
    }
    lookout->watched.count -= count;
    memmove(pages, pages + count, lookout->watched.count * sizeof(struct tsl_page *));
}

static void dismiss(struct tsl_pager *pager, struct tsl_lookout *lookout)
{
    unwatch(pager, lookout, lookout->watched.count);
    pager->lookouts_in_use -= lookout->owner != nullptr;
    lookout->owner = nullptr;
    lookout->used = 0;
    lookout->near = lookout->box = (struct tsl_box){};
}

/* The owner's lookout, or else a free one, or else the one that has been idle longest. */
static struct tsl_lookout *find_lookout(struct tsl_pager *pager, struct teselo_world *world,
                                        const void *owner)
{
    struct tsl_lookout *found = nullptr, *oldest = pager->lookouts;

    pager->clock++;
    for (size_t i = 0; i < TSL_LOOKOUTS; i++) {
        struct tsl_lookout *const lookout = &pager->lookouts[i];

        if (lookout->owner == owner)
            found = lookout;
        else if (lookout->owner && pager->clock - lookout->used > PATIENCE)
            dismiss(pager, lookout);
        if (lookout->used < oldest->used)
            oldest = lookout;
    }
    if (!found || found->world != world) {
        found = found ? found : oldest;
        dismiss(pager, found);
        found->owner = owner;
        found->world = world;
        pager->lookouts_in_use++;
    }
    found->used = pager->clock;
    return found;
}

static size_t expected_bytes(const struct tsl_pager *pager, const struct tsl_page *page)
{
    return page->state == TSL_PAGE_PRESENT ? page->bytes : pager->typical_bytes;
}

/* Adds a page to the plan, if it is not there yet. False if memory ran out. */
static bool watch(struct planning *planning, struct tsl_page *page, bool urgent)
{
    struct tsl_pager *const pager = planning->pager;

    if (page->plan == pager->plans)
        return true;
    if (!TSL_PUSH(&planning->lookout->watched, page))
        return false;
    page->plan = pager->plans;
    page->watchers++;
    planning->pages++;
    planning->bytes += expected_bytes(pager, page);
    if (page->state == TSL_PAGE_PRESENT)
        tsl_list_leave(&page->link);
    else if (pager->worker)
        tsl_worker_order(pager->worker, page, urgent);
    return true;
}

static enum teselo_status watch_near(void *user, struct tsl_spot spot, struct teselo_error *error)
{
    struct planning *const planning = user;
    struct tsl_page *const page = tsl_page_get(planning->lookout->world, spot.number);

    if (!page)
        return tsl_fail_memory(error);
    planning->unforeseen |= page->state == TSL_PAGE_ABSENT;
    if (!watch(planning, page, true) ||
        !TSL_PUSH(&planning->lookout->sights, (struct tsl_sight){ page, spot.origin }))
        return tsl_fail_memory(error);
    return TESELO_OK;
}

/* Fails, to end the search, once the lookout has all the maps or its share of the budget. */
static enum teselo_status watch_ahead(void *user, struct tsl_spot spot, struct teselo_error *)
{
    struct planning *const planning = user;
    const struct tsl_pager *const pager = planning->pager;
    struct teselo_world *const world = planning->lookout->world;

    if (planning->pages == world->map_count ||
        planning->bytes + pager->typical_bytes > pager->paging.budget / pager->lookouts_in_use)
        return TESELO_ERROR_LIMIT;

    struct tsl_page *const page = tsl_page_get(world, spot.number);

    return page && watch(planning, page, false) ? TESELO_OK : TESELO_ERROR_MEMORY;
}

/* Looks a quarter of the lead all round, and all of it in the direction of travel. */
static void look_ahead(struct planning *planning, struct teselo_point travel)
{
    const struct tsl_lookout *const lookout = planning->lookout;
    const struct teselo_rect view = tsl_box_to_rect(lookout->box);
    const struct teselo_rect map = tsl_box_to_rect(tsl_world_map_box(lookout->world, 0));
    const int64_t lead = tsl_max(
        LEAST_LEAD, tsl_max(tsl_max(view.width, view.height), tsl_max(map.width, map.height)));
    const int64_t distance =
        tsl_max(1, tsl_max(tsl_max(travel.x, -travel.x), tsl_max(travel.y, -travel.y)));

    for (int64_t ring = 1; ring <= RINGS; ring++) {
        const int64_t length = lead * ring / RINGS;
        const struct tsl_box round = tsl_box_grow(lookout->near, length / 4, length / 4);
        const struct tsl_box on =
            tsl_box_move(round, length * travel.x / distance, length * travel.y / distance);

        /* Whatever it does not get to is waited for when it is needed. */
        if (tsl_world_each_spot(lookout->world, tsl_box_unite(round, on), watch_ahead, planning,
                                nullptr))
            return;
    }
}

static enum teselo_status await_sights(const struct tsl_lookout *lookout,
                                       struct teselo_error *error)
{
    TSL_EACH (sight, &lookout->sights)
        TSL_TRY(tsl_page_await(sight->page, error));
    return TESELO_OK;
}

static struct tsl_box near_box(const struct tsl_lookout *lookout)
{
    const int32_t reach = lookout->world->reach;
    const struct tsl_box squares =
        tsl_box_divide(tsl_box_grow(lookout->box, reach, reach), PLAN_SPACING, PLAN_SPACING);

    return tsl_box_multiply(squares, PLAN_SPACING, PLAN_SPACING);
}

static bool planned(const struct tsl_lookout *lookout)
{
    const struct tsl_box near = near_box(lookout);

    return !memcmp(&near, &lookout->near, sizeof(near));
}

/* The old pages are let go last, so that those in both plans are never idle or cancelled. */
static enum teselo_status plan(struct tsl_pager *pager, struct tsl_lookout *lookout, bool jumped,
                               struct teselo_error *error)
{
    struct planning planning = { .pager = pager, .lookout = lookout };
    const size_t old_count = lookout->watched.count;
    const struct teselo_point at = { lookout->box.x0, lookout->box.y0 };
    const struct teselo_point travel = { at.x - lookout->at.x, at.y - lookout->at.y };

    pager->plans++;
    lookout->at = at;
    lookout->near = near_box(lookout);
    lookout->sights.count = 0;

    enum teselo_status status =
        tsl_world_each_spot(lookout->world, lookout->near, watch_near, &planning, error);

    if (!status && (jumped || planning.unforeseen))
        status = await_sights(lookout, error);
    if (status) {
        lookout->near = (struct tsl_box){};
    } else if (pager->worker) {
        planning.bytes = 0;
        for (size_t i = old_count; i < lookout->watched.count; i++)
            planning.bytes += expected_bytes(pager, lookout->watched.items[i]);
        look_ahead(&planning, jumped ? (struct teselo_point){} : travel);
    }
    unwatch(pager, lookout, old_count);
    return status;
}

/* Whether the view has left the middle of what it showed last, rather than scrolled. */
static bool has_jumped(const struct tsl_lookout *lookout, struct tsl_box box)
{
    const struct tsl_box last = lookout->box;

    return tsl_box_empty(last) || !tsl_box_holds(box, last.x0 + (last.x1 - last.x0) / 2,
                                                 last.y0 + (last.y1 - last.y0) / 2);
}

static enum teselo_status place_sights(const struct tsl_pager *pager,
                                       const struct tsl_lookout *lookout, tsl_placements *out,
                                       struct teselo_error *error)
{
    TSL_EACH (sight, &lookout->sights) {
        struct tsl_page *const page = sight->page;

        if (page->state == TSL_PAGE_ORDERED)
            continue;
        TSL_TRY(tsl_page_await(page, error));
        /* With no log to hear of a broken map, the caller must. */
        if (tsl_page_broken(page) && !page->reported && !pager->worker)
            return tsl_page_fail(page, error);
        if (!tsl_page_place(page, sight->origin, lookout->box, out))
            return tsl_fail_memory(error);
    }
    return TESELO_OK;
}

enum teselo_status tsl_world_place_maps(struct teselo_world *world, struct tsl_box box,
                                        tsl_placements *out, struct teselo_error *error)
{
    struct tsl_pager *const pager = world->pager;

    if (!pager)
        return tsl_world_fetch_maps(world, box, out, error);

    struct tsl_lookout *const lookout = find_lookout(pager, world, out);
    const bool jumped = has_jumped(lookout, box);

    tsl_pager_dispatch(pager);
    if (world->kind == TSL_WORLD_SINGLE) {
        tsl_world_trim(world);
        return tsl_world_fetch_maps(world, box, out, error);
    }
    out->count = 0;
    lookout->box = box;
    TSL_TRY(tsl_world_learn_background(world, error));
    /* A second plan is needed only if the maps of the first turn out to reach further. */
    while (!planned(lookout))
        TSL_TRY(plan(pager, lookout, jumped, error));
    tsl_world_trim(world);
    return place_sights(pager, lookout, out, error);
}
