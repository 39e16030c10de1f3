#include "base/array.h"

#include <stdlib.h>

void *tsl_array_grow(void *items, size_t *capacity, size_t total, size_t item_size)
{
    const size_t wanted = total > *capacity * 2 ? total : *capacity * 2;
    void *const grown = reallocarray(items, wanted, item_size);

    if (!grown)
        return items;
    *capacity = wanted;
    return grown;
}
