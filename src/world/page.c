#include "world/page.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "map/map.h"
#include "world/worker.h"

struct edit {
    struct teselo_place place;
    size_t layer;
    uint32_t cell;
};

static uint64_t hash_number(uint32_t number)
{
    return tsl_hash_word(0, number);
}

static bool has_number(const void *item, const void *key)
{
    return ((const struct tsl_page *)item)->number == *(const uint32_t *)key;
}

struct tsl_page *tsl_page_get(struct teselo_world *world, uint32_t number)
{
    struct tsl_page *page = tsl_table_find(&world->pages, hash_number(number), has_number, &number);

    if (page)
        return page;
    page = calloc(1, sizeof(*page));
    if (!page || !tsl_table_add(&world->pages, hash_number(number), page)) {
        free(page);
        return nullptr;
    }
    page->world = world;
    page->number = number;
    return page;
}

void tsl_page_free(void *item)
{
    struct tsl_page *const page = item;

    teselo_map_destroy(page->map);
    tsl_table_clear(&page->edits, free);
    free(page->reason);
    free(page);
}

static struct tsl_worker *worker_of(const struct tsl_page *page)
{
    return page->world->pager ? page->world->pager->worker : nullptr;
}

static bool fits_grid(const struct teselo_map *map, const struct teselo_layout *wanted)
{
    const struct teselo_layout *const has = teselo_map_layout(map);
    const struct teselo_point probes[] = { { 0, 0 }, { 1, 0 }, { 0, 1 } };

    if (has->orientation != wanted->orientation || has->columns != wanted->columns ||
        has->rows != wanted->rows)
        return false;
    for (size_t i = 0; i < TSL_COUNT(probes); i++)
        if (!tsl_same_point(teselo_layout_cell_to_pixel(has, probes[i]),
                            teselo_layout_cell_to_pixel(wanted, probes[i])))
            return false;
    return true;
}

static enum teselo_status load_map(struct tsl_page *page, struct teselo_error *error)
{
    const struct teselo_world *const world = page->world;
    struct teselo_map *map = nullptr;

    TSL_TRY(world->source.load(world->source.user, page->number, &map, error));
    if (!map)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "map %" PRIu32 ": its source gave no map",
                        page->number);
    if (world->kind == TSL_WORLD_GRID) {
        const struct teselo_layout layout = teselo_grid_map_layout(&world->grid, page->number);

        if (!fits_grid(map, &layout)) {
            teselo_map_destroy(map);
            return TSL_FAIL(
                error, TESELO_ERROR_FORMAT,
                "map %" PRIu32 ": it does not fit the grid; give it %" PRId32 "x%" PRId32
                " cells of %" PRId32 "x%" PRId32 " pixels, with the grid's orientation and stagger",
                page->number, layout.columns, layout.rows, layout.cell.width, layout.cell.height);
        }
    }
    page->map = map;
    return TESELO_OK;
}

void tsl_page_load(struct tsl_page *page)
{
    struct teselo_error error;

    /* For a source that fails without a word. */
    teselo_error_set(&error, TESELO_OK, "map %" PRIu32 ": it cannot be loaded", page->number);
    page->status = load_map(page, &error);
    if (page->status && page->status != TESELO_ERROR_MEMORY) {
        page->reason = strdup(error.message);
        if (!page->reason)
            page->status = TESELO_ERROR_MEMORY;
    }
}

/* Notes how much of the budget a page takes. */
static void charge(struct tsl_page *page, size_t bytes)
{
    if (page->world->pager)
        page->world->pager->bytes += bytes - page->bytes;
    page->bytes = bytes;
}

static void unload(struct tsl_page *page)
{
    if (page->map && worker_of(page))
        tsl_worker_discard(worker_of(page), page->map);
    else
        teselo_map_destroy(page->map);
    free(page->reason);
    page->map = nullptr;
    page->reason = nullptr;
    page->lent = false;
    page->state = TSL_PAGE_ABSENT;
    charge(page, 0);
}

static enum teselo_status apply(struct teselo_map *map, const struct edit *edit,
                                struct teselo_error *error)
{
    struct teselo_layer *const layer = teselo_map_layer(map, edit->layer);

    if (!layer)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "map %" PRIu32 " has no layer %zu",
                        edit->place.map, edit->layer);
    return teselo_layer_set_cell(layer, edit->place.cell.x, edit->place.cell.y, edit->cell, error);
}

/* False if memory ran out. An edit can fail otherwise only if the map's file has been replaced. */
static bool replay_edits(struct tsl_page *page, const struct teselo_log *log)
{
    struct teselo_error error;

    for (size_t i = 0; i < page->edits.capacity; i++) {
        const struct edit *const edit = page->edits.entries[i].item;
        const enum teselo_status status = edit ? apply(page->map, edit, &error) : TESELO_OK;

        if (status == TESELO_ERROR_MEMORY)
            return false;
        if (status && !page->reported) {
            tsl_log(log, TESELO_LOG_WARNING, "map %" PRIu32 " has changed under an edit: %s",
                    page->number, error.message);
            page->reported = true;
        }
    }
    page->revision = tsl_map_revision(page->map);
    return true;
}

/* What has no limit, such as a repeated image, would have every map loaded, and is left out. */
static void learn_reach(const struct tsl_page *page)
{
    struct teselo_world *const world = page->world;
    const struct tsl_box own = tsl_world_map_box(world, page->number);
    const struct tsl_box drawn = tsl_map_reach(page->map);
    const int64_t reach = tsl_max(tsl_max(own.x0 - drawn.x0, drawn.x1 - own.x1),
                                  tsl_max(own.y0 - drawn.y0, drawn.y1 - own.y1));

    if (!tsl_box_empty(drawn) && reach > world->reach && reach <= TESELO_MAX_TILE_SIDE)
        world->reach = (int32_t)reach;
}

/* False if memory ran out. */
static bool learn_distant_layers(const struct tsl_page *page)
{
    struct teselo_world *const world = page->world;

    for (size_t i = 0; world->kind == TSL_WORLD_GRID && i < page->map->layers.count; i++) {
        const struct teselo_layer *const layer = page->map->layers.items[i];
        const struct tsl_distant_layer distant = { i, layer->shown.parallax,
                                                   page->map->info.parallax_origin };
        bool wanted = layer->info.kind != TESELO_LAYER_GROUP && !layer->shown.pin &&
                      (distant.factor.x != 1 || distant.factor.y != 1);

        TSL_EACH (known, &world->distant)
            wanted &= known->index != i;
        if (wanted && !TSL_PUSH(&world->distant, distant))
            return false;
    }
    return true;
}

void tsl_page_adopt(struct tsl_page *page)
{
    struct tsl_pager *const pager = page->world->pager;
    const struct teselo_log *const log = pager ? &pager->paging.log : nullptr;

    if (page->status == TESELO_ERROR_MEMORY ||
        (page->map && (!replay_edits(page, log) || !learn_distant_layers(page)))) {
        page->status = TESELO_ERROR_MEMORY;
        unload(page);
        return;
    }
    page->state = TSL_PAGE_PRESENT;
    charge(page, sizeof(*page) + (page->map ? tsl_map_memory(page->map) : strlen(page->reason)));
    if (page->map) {
        learn_reach(page);
        if (pager)
            pager->typical_bytes = page->bytes;
    } else if (tsl_page_broken(page) && log && log->write) {
        tsl_log(log, TESELO_LOG_ERROR, "%s", page->reason);
        page->reported = true;
    } else {
        page->reported = false;
    }
    tsl_page_settle(page);
}

enum teselo_status tsl_page_await(struct tsl_page *page, struct teselo_error *error)
{
    struct tsl_worker *const worker = worker_of(page);

    if (page->state == TSL_PAGE_PRESENT) {
        tsl_page_settle(page);
    } else if (worker) {
        tsl_worker_order(worker, page, true);
        while (page->state == TSL_PAGE_ORDERED)
            tsl_page_adopt(tsl_worker_take(worker, true));
    } else {
        tsl_page_load(page);
        tsl_page_adopt(page);
    }
    return page->state == TSL_PAGE_PRESENT ? TESELO_OK : tsl_fail_memory(error);
}

void tsl_page_settle(struct tsl_page *page)
{
    struct tsl_pager *const pager = page->world->pager;

    if (pager && !page->watchers && page->state == TSL_PAGE_PRESENT)
        tsl_list_put(&pager->idle, &page->link, false);
}

void tsl_page_forget(struct tsl_page *page)
{
    if (page->watchers || page->state != TSL_PAGE_ABSENT || page->edits.count)
        return;
    tsl_table_remove(&page->world->pages, hash_number(page->number), page);
    tsl_page_free(page);
}

void tsl_page_drop(struct tsl_page *page)
{
    const bool changed = page->map && tsl_map_revision(page->map) != page->revision;

    if (changed || tsl_page_broken(page)) {
        /* Nothing could bring the changes back, and a broken map is tried and reported once. */
        charge(page, 0);
    } else if (page->map && page->lent && tsl_map_shared(page->map)) {
        /* Whoever holds it may yet change it. */
        tsl_page_settle(page);
    } else {
        unload(page);
        tsl_page_forget(page);
    }
}

enum teselo_status tsl_page_fail(struct tsl_page *page, struct teselo_error *error)
{
    page->reported = true;
    return TSL_FAIL(error, page->status, "%s", page->reason);
}

bool tsl_page_place(const struct tsl_page *page, struct teselo_point origin, struct tsl_box box,
                    tsl_placements *out)
{
    if (!page->map ||
        !tsl_box_meets(tsl_map_reach(page->map), tsl_box_move(box, -origin.x, -origin.y)))
        return true;
    return TSL_PUSH(out, (struct tsl_placement){ page->map, page->number, origin });
}

enum teselo_status tsl_world_page(struct teselo_world *world, uint32_t number,
                                  struct tsl_page **page, struct teselo_error *error)
{
    *page = tsl_page_get(world, number);
    return *page ? tsl_page_await(*page, error) : tsl_fail_memory(error);
}

/* The page of a map that the caller has named, which must not be void. */
static enum teselo_status named_page(struct teselo_world *world, uint32_t number,
                                     struct tsl_page **page, struct teselo_error *error)
{
    TSL_TRY(tsl_world_page(world, number, page, error));
    /* Room is made at the cost of the others, or a run of edits would load it for each one. */
    tsl_list_leave(&(*page)->link);
    tsl_world_trim(world);
    tsl_page_settle(*page);
    return (*page)->map ? TESELO_OK : tsl_page_fail(*page, error);
}

enum teselo_status teselo_world_get_map(struct teselo_world *world, uint32_t number,
                                        struct teselo_map **map, struct teselo_error *error)
{
    struct tsl_page *page;

    *map = nullptr;
    TSL_TRY(tsl_world_check_number(world, number, error));
    if (world->kind == TSL_WORLD_SINGLE) {
        *map = teselo_map_ref(world->only);
        return TESELO_OK;
    }
    TSL_TRY(named_page(world, number, &page, error));
    page->lent = true;
    *map = teselo_map_ref(page->map);
    return TESELO_OK;
}

static bool same_target(const void *item, const void *key)
{
    const struct edit *const a = item, *const b = key;

    return a->layer == b->layer && tsl_same_place(a->place, b->place);
}

/* Takes the memory for the record first, so that a failure changes nothing. */
static enum teselo_status apply_and_record(struct tsl_page *page, const struct edit *edit,
                                           struct teselo_error *error)
{
    const uint64_t hash = tsl_hash_word(tsl_hash_place(edit->place), edit->layer);
    struct edit *const earlier = tsl_table_find(&page->edits, hash, same_target, edit);
    struct edit *const record = earlier ? earlier : malloc(sizeof(*record));
    const enum teselo_status status =
        record && tsl_table_reserve(&page->edits, page->edits.count + 1)
            ? apply(page->map, edit, error)
            : tsl_fail_memory(error);

    if (status) {
        if (!earlier)
            free(record);
        return status;
    }
    *record = *edit;
    if (!earlier)
        tsl_table_add(&page->edits, hash, record);
    return TESELO_OK;
}

enum teselo_status teselo_world_set_cell(struct teselo_world *world, struct teselo_place place,
                                         size_t layer, uint32_t cell, struct teselo_error *error)
{
    const struct edit edit = { place, layer, cell };
    struct tsl_page *page;

    TSL_TRY(tsl_world_check_number(world, place.map, error));
    if (world->kind == TSL_WORLD_SINGLE)
        return apply(world->only, &edit, error);
    TSL_TRY(named_page(world, place.map, &page, error));

    const bool replayable = tsl_map_revision(page->map) == page->revision;

    TSL_TRY(apply_and_record(page, &edit, error));
    if (replayable)
        page->revision = tsl_map_revision(page->map);
    return TESELO_OK;
}
