/* The pager, which keeps the maps of a scene's worlds within one budget and loads them ahead. */
#ifndef TSL_WORLD_PAGER_H
#define TSL_WORLD_PAGER_H

#include <teselo/world.h>

struct tsl_pager;

/* It starts with the defaults of struct teselo_paging. */
enum teselo_status tsl_pager_create(struct tsl_pager **pager, struct teselo_error *error);

/* Stops the worker. Call it before the attached worlds are destroyed, and use them no more. */
void tsl_pager_destroy(struct tsl_pager *pager);

enum teselo_status tsl_pager_configure(struct tsl_pager *pager, const struct teselo_paging *paging,
                                       struct teselo_error *error);

/* Readable when the worker has loaded a map; -1 without a worker. */
int tsl_pager_fd(const struct tsl_pager *pager);

/* Takes in the maps that the worker has loaded. */
void tsl_pager_dispatch(struct tsl_pager *pager);

/* Puts a world's maps in the pager's care. Until then the world keeps each map that it loads. */
void tsl_world_attach(struct teselo_world *world, struct tsl_pager *pager);

/* As teselo_scene_preload(), for one attached world. */
enum teselo_status tsl_world_preload(struct teselo_world *world, struct teselo_error *error);

#endif
