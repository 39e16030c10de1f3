#include "tileset/tileset.h"

#include <stdlib.h>

#include "base/geometry.h"
#include "base/object.h"

constexpr int MAX_OFFSET = 1 << 16;

enum teselo_status teselo_tileset_create(struct teselo_tileset **tileset,
                                         struct teselo_error *error)
{
    *tileset = calloc(1, sizeof(**tileset));
    if (!*tileset)
        return tsl_fail_memory(error);
    (*tileset)->kernels = tsl_kernels_best();
    atomic_init(&(*tileset)->references, 1);
    return TESELO_OK;
}

struct teselo_tileset *teselo_tileset_ref(struct teselo_tileset *tileset)
{
    atomic_fetch_add(&tileset->references, 1);
    return tileset;
}

struct teselo_tileset *tsl_tileset_use(struct teselo_tileset *tileset)
{
    atomic_store(&tileset->in_use, true);
    return teselo_tileset_ref(tileset);
}

void teselo_tileset_destroy(struct teselo_tileset *tileset)
{
    if (!tileset || atomic_fetch_sub(&tileset->references, 1) > 1)
        return;
    tsl_arena_clear(&tileset->records);
    tsl_arena_clear(&tileset->pixels);
    free(tileset->tiles.items);
    free(tileset);
}

enum teselo_status tsl_tileset_check_unused(const struct teselo_tileset *tileset,
                                            struct teselo_error *error)
{
    if (tileset->in_use)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a tileset cannot change once a map or a sprite has taken it");
    return TESELO_OK;
}

uint32_t teselo_tileset_count(const struct teselo_tileset *tileset)
{
    return (uint32_t)tileset->tiles.count;
}

const struct teselo_tileset_info *teselo_tileset_info(const struct teselo_tileset *tileset)
{
    return &tileset->info;
}

enum teselo_status teselo_tileset_set_info(struct teselo_tileset *tileset,
                                           const struct teselo_tileset_info *info,
                                           struct teselo_error *error)
{
    TSL_TRY(tsl_tileset_check_unused(tileset, error));
    if (!tsl_point_within(info->offset, MAX_OFFSET))
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "a tile offset is past the limit of %d pixels",
                        MAX_OFFSET);

    struct teselo_tileset_info copy = *info;

    tileset->records.failed = false;
    copy.name = tsl_arena_string(&tileset->records, info->name);
    copy.properties = tsl_properties_copy(&tileset->records, &info->properties);
    if (tileset->records.failed)
        return tsl_fail_memory(error);
    tileset->info = copy;
    return TESELO_OK;
}
