/* Pages, which are what a world remembers of each map that it has met, and the pager's inside. */
#ifndef TSL_WORLD_PAGE_H
#define TSL_WORLD_PAGE_H

#include "world/list.h"
#include "world/pager.h"
#include "world/world.h"

enum tsl_page_state {
    TSL_PAGE_ABSENT,
    TSL_PAGE_ORDERED, /* the worker has it */
    TSL_PAGE_PRESENT, /* with its map, or known to be void */
};

struct tsl_page {
    /* In one of the worker's lists if ordered, or among the pager's idle pages if present. */
    struct tsl_link link;
    struct teselo_world *world;
    uint32_t number;

    /* The result of loading, which belongs to the worker while the page is ordered. */
    struct teselo_map *map;
    enum teselo_status status;
    char *reason; /* why it is void */

    bool queued; /* guarded by the worker's lock */

    enum tsl_page_state state;
    size_t bytes;           /* that count against the budget */
    uint64_t revision;      /* of the map, when loading it and replaying the edits would give it */
    struct tsl_table edits; /* of cells */
    unsigned watchers;      /* how many lookouts hold it in memory */
    uint64_t plan;          /* the last one to include it */
    bool lent;              /* the caller has been given a reference to the map */
    bool reported;
};

static inline struct tsl_page *tsl_page_from_link(struct tsl_link *link)
{
    return (struct tsl_page *)link;
}

static inline bool tsl_page_broken(const struct tsl_page *page)
{
    return page->status && page->status != TESELO_ERROR_NOT_FOUND;
}

/* Finds a map's page, or makes an absent one. NULL if memory ran out. */
struct tsl_page *tsl_page_get(struct teselo_world *world, uint32_t number);

/* Frees a page that its world's table and the pager's lists are done with. */
void tsl_page_free(void *item);

/* Calls the source. It touches only the result of loading, so any thread may run it. */
void tsl_page_load(struct tsl_page *page);

/* Makes a loaded page present, or absent again if memory ran out. */
void tsl_page_adopt(struct tsl_page *page);

/* Waits until a page is present. Fails only if memory runs out. */
enum teselo_status tsl_page_await(struct tsl_page *page, struct teselo_error *error);

/* Both of tsl_page_get() and tsl_page_await(). */
enum teselo_status tsl_world_page(struct teselo_world *world, uint32_t number,
                                  struct tsl_page **page, struct teselo_error *error);

/* Makes a present page that nobody watches the most recently used of the idle ones. */
void tsl_page_settle(struct tsl_page *page);

/* Frees a page if it is absent and unwatched and has no edits. */
void tsl_page_forget(struct tsl_page *page);

/* Drops an idle page's map, unless that would lose something. The page may be freed. */
void tsl_page_drop(struct tsl_page *page);

/* Fails with the reason why a present page is void. */
enum teselo_status tsl_page_fail(struct tsl_page *page, struct teselo_error *error);

/* Appends a present page's map if it may draw inside box. False if memory ran out. */
bool tsl_page_place(const struct tsl_page *page, struct teselo_point origin, struct tsl_box box,
                    tsl_placements *out);

struct tsl_sight {
    struct tsl_page *page;
    struct teselo_point origin;
};

/* What is kept in memory for one view. */
struct tsl_lookout {
    const void *owner; /* NULL if the lookout is free */
    struct teselo_world *world;
    uint64_t used;          /* the pager's clock when it last served */
    struct tsl_box box;     /* what was asked for then */
    struct tsl_box near;    /* the pixels whose maps must be there; empty if there is no plan */
    struct teselo_point at; /* the box's corner when the plan was made */
    TSL_ARRAY(struct tsl_page *) watched;
    TSL_ARRAY(struct tsl_sight) sights; /* the spots that meet near */
};

constexpr int TSL_LOOKOUTS = 32;

struct tsl_pager {
    struct teselo_paging paging;
    struct tsl_worker *worker; /* NULL unless threaded */
    struct tsl_link idle;      /* pages that may be dropped, the longest unused first */
    size_t bytes;              /* of all pages */
    size_t typical_bytes;      /* of the last map loaded */
    uint64_t clock;            /* counts the calls of tsl_world_place_maps() */
    uint64_t plans;
    int holds;
    size_t lookouts_in_use;
    struct tsl_lookout lookouts[TSL_LOOKOUTS];
};

#endif
