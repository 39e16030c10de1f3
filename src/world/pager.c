#include <stdlib.h>

#include "base/error.h"
#include "world/worker.h"

constexpr size_t DEFAULT_BUDGET = (size_t)64 << 20;

enum teselo_status tsl_pager_create(struct tsl_pager **pager, struct teselo_error *error)
{
    *pager = calloc(1, sizeof(**pager));
    if (!*pager)
        return tsl_fail_memory(error);
    (*pager)->paging.budget = DEFAULT_BUDGET;
    tsl_list_init(&(*pager)->idle);
    return TESELO_OK;
}

static void stop_worker(struct tsl_pager *pager)
{
    struct tsl_worker *const worker = pager->worker;

    pager->worker = nullptr;
    tsl_worker_destroy(worker);
}

void tsl_pager_destroy(struct tsl_pager *pager)
{
    if (!pager)
        return;
    /* Whatever the log writes to may be gone by now. */
    pager->paging.log.write = nullptr;
    stop_worker(pager);
    for (size_t i = 0; i < TSL_LOOKOUTS; i++) {
        free(pager->lookouts[i].watched.items);
        free(pager->lookouts[i].sights.items);
    }
    free(pager);
}

/* Pages that cannot be dropped yet come round again, so it stops after the one that was last. */
static void trim(struct tsl_pager *pager)
{
    const struct tsl_link *const last = pager->idle.previous;

    for (bool done = tsl_list_empty(&pager->idle); !done && pager->bytes > pager->paging.budget;) {
        struct tsl_link *const link = tsl_list_take(&pager->idle);

        done = link == last;
        tsl_page_drop(tsl_page_from_link(link));
    }
}

enum teselo_status tsl_pager_configure(struct tsl_pager *pager, const struct teselo_paging *paging,
                                       struct teselo_error *error)
{
    if (paging->threaded && !pager->worker)
        TSL_TRY(tsl_worker_create(&pager->worker, error));
    pager->paging = *paging;
    if (!paging->budget)
        pager->paging.budget = DEFAULT_BUDGET;
    if (!paging->threaded)
        stop_worker(pager);
    for (size_t i = 0; i < TSL_LOOKOUTS; i++)
        pager->lookouts[i].near = (struct tsl_box){};
    trim(pager);
    return TESELO_OK;
}

int tsl_pager_fd(const struct tsl_pager *pager)
{
    return pager->worker ? tsl_worker_fd(pager->worker) : -1;
}

void tsl_pager_dispatch(struct tsl_pager *pager)
{
    for (struct tsl_page *page; pager->worker && (page = tsl_worker_take(pager->worker, false));)
        tsl_page_adopt(page);
}

void tsl_world_attach(struct teselo_world *world, struct tsl_pager *pager)
{
    world->pager = pager;
    for (size_t i = 0; i < world->pages.capacity; i++) {
        struct tsl_page *const page = world->pages.entries[i].item;

        if (page) {
            pager->bytes += page->bytes;
            tsl_page_settle(page);
        }
    }
}

enum teselo_status tsl_world_preload(struct teselo_world *world, struct teselo_error *error)
{
    const struct tsl_pager *const pager = world->pager;
    struct tsl_page *page;

    for (uint32_t i = 0; world->kind != TSL_WORLD_SINGLE && i < world->map_count; i++) {
        TSL_TRY(tsl_world_page(world, i, &page, error));
        if (tsl_page_broken(page))
            return tsl_page_fail(page, error);
        /* The newest goes, not the oldest, so that what stays is the first world. */
        if (pager->bytes > pager->paging.budget && !page->watchers) {
            tsl_list_leave(&page->link);
            tsl_page_drop(page);
        }
    }
    return TESELO_OK;
}

void tsl_world_trim(struct teselo_world *world)
{
    if (world->pager && !world->pager->holds)
        trim(world->pager);
}

void tsl_world_hold(struct teselo_world *world, bool hold)
{
    if (world->pager)
        world->pager->holds += hold ? 1 : -1;
}

enum teselo_status tsl_world_fetch(struct teselo_world *world, uint32_t number,
                                   struct teselo_map **map, struct teselo_error *error)
{
    struct tsl_page *page;

    if (world->kind == TSL_WORLD_SINGLE) {
        *map = world->only;
        return TESELO_OK;
    }
    TSL_TRY(tsl_world_page(world, number, &page, error));
    *map = page->map;
    return TESELO_OK;
}

struct fetching {
    struct teselo_world *world;
    struct tsl_box box;
    tsl_placements *out;
};

static enum teselo_status fetch_spot(void *user, struct tsl_spot spot, struct teselo_error *error)
{
    const struct fetching *const fetching = user;
    struct tsl_page *page;

    TSL_TRY(tsl_world_page(fetching->world, spot.number, &page, error));
    return tsl_page_place(page, spot.origin, fetching->box, fetching->out) ? TESELO_OK
                                                                           : tsl_fail_memory(error);
}

enum teselo_status tsl_world_fetch_maps(struct teselo_world *world, struct tsl_box box,
                                        tsl_placements *out, struct teselo_error *error)
{
    struct fetching fetching = { world, box, out };

    out->count = 0;
    if (world->kind == TSL_WORLD_SINGLE)
        return TSL_PUSH(out, (struct tsl_placement){ .map = world->only }) ? TESELO_OK
                                                                           : tsl_fail_memory(error);
    for (int32_t reach = 0; reach != world->reach;) {
        reach = world->reach;
        out->count = 0;
        TSL_TRY(tsl_world_each_near(world, box, fetch_spot, &fetching, error));
    }
    return TESELO_OK;
}
