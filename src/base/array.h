/* Growable arrays. A zeroed one is empty; free its items when done. */
#ifndef TSL_BASE_ARRAY_H
#define TSL_BASE_ARRAY_H

#include <stddef.h>

#define TSL_COUNT(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

#define TSL_ARRAY(type)                                                                            \
    struct {                                                                                       \
        typeof(type) *items;                                                                       \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `total` items in all. False if memory ran out; the array is then unchanged. */
#define TSL_RESERVE(array, total)                                                                  \
    ((total) <= (array)->capacity ||                                                               \
     ((array)->items = tsl_array_grow((array)->items, &(array)->capacity, total,                   \
                                      sizeof(typeof(*(array)->items))),                            \
      (array)->items && (total) <= (array)->capacity))

/* Appends a value. False if memory ran out. */
#define TSL_PUSH(array, ...)                                                                       \
    (TSL_RESERVE(array, (array)->count + 1) &&                                                     \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

/* Loops with `item` pointing at each item in turn. */
#define TSL_EACH(item, array)                                                                      \
    for (typeof (&*(array)->items)(item) = (array)->items;                                         \
         (item) && (item) < (array)->items + (array)->count; (item)++)

/* Returns the items, moved or not. *capacity stays below total if they could not be grown. */
void *tsl_array_grow(void *items, size_t *capacity, size_t total, size_t item_size);

#endif
