#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "world/world.h"

static bool starts_at(const void *item, const void *key)
{
    const struct teselo_portal *const portal = item;

    return tsl_same_place(portal->from, *(const struct teselo_place *)key);
}

const struct teselo_portal *teselo_world_find_portal(const struct teselo_world *world,
                                                     struct teselo_place from)
{
    return tsl_table_find(&world->portals_by_place, tsl_hash_place(from), starts_at, &from);
}

const struct teselo_portal *teselo_world_portal(const struct teselo_world *world, size_t index)
{
    return index < world->portals.count ? world->portals.items[index] : nullptr;
}

enum teselo_status teselo_world_add_portal(struct teselo_world *world,
                                           const struct teselo_portal *portal,
                                           struct teselo_error *error)
{
    const struct teselo_place from = portal->from;

    TSL_TRY(tsl_world_check_place(world, from, error));
    if (!portal->world)
        TSL_TRY(tsl_world_check_place(world, portal->to, error));
    if (teselo_world_find_portal(world, from))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "cell %" PRId64 ",%" PRId64 " of map %" PRIu32 " already has a portal",
                        from.cell.x, from.cell.y, from.map);

    /* The name follows the portal in one block. */
    const size_t name_size = portal->world ? strlen(portal->world) + 1 : 0;
    struct teselo_portal *const copy = malloc(sizeof(*copy) + name_size);

    if (!copy || !TSL_RESERVE(&world->portals, world->portals.count + 1) ||
        !tsl_table_add(&world->portals_by_place, tsl_hash_place(from), copy)) {
        free(copy);
        return tsl_fail_memory(error);
    }
    *copy = *portal;
    if (portal->world)
        copy->world = memcpy(copy + 1, portal->world, name_size);
    world->portals.items[world->portals.count++] = copy;
    return TESELO_OK;
}
