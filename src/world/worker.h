/* The thread that loads and frees maps. Only the thread that uses the scene makes these calls. */
#ifndef TSL_WORLD_WORKER_H
#define TSL_WORLD_WORKER_H

#include "world/page.h"

enum teselo_status tsl_worker_create(struct tsl_worker **worker, struct teselo_error *error);

/* Waits for the load in hand. Loaded pages are adopted, and the other ordered ones are absent. */
void tsl_worker_destroy(struct tsl_worker *worker);

int tsl_worker_fd(const struct tsl_worker *worker);

/* Puts a page that is not present first or last in the queue, unless its loading has begun. */
void tsl_worker_order(struct tsl_worker *worker, struct tsl_page *page, bool first);

/* Makes an ordered page absent, unless its loading has begun. */
void tsl_worker_cancel(struct tsl_worker *worker, struct tsl_page *page);

/* Takes a loaded page, to be adopted. If there is none it waits for one, or else gives NULL. */
struct tsl_page *tsl_worker_take(struct tsl_worker *worker, bool wait);

/* Has the worker give up a reference to a map. */
void tsl_worker_discard(struct tsl_worker *worker, struct teselo_map *map);

#endif
