/* Deep copies of properties and objects. Check arena->failed afterwards. */
#ifndef TSL_BASE_OBJECT_H
#define TSL_BASE_OBJECT_H

#include <teselo/object.h>

#include "base/arena.h"

struct teselo_properties tsl_properties_copy(struct tsl_arena *arena,
                                             const struct teselo_properties *properties);

struct teselo_object *tsl_objects_copy(struct tsl_arena *arena, const struct teselo_object *objects,
                                       size_t count);

#endif
