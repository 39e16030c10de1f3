/* Small allocations that are freed together. A zeroed arena is empty. */
#ifndef TSL_BASE_ARENA_H
#define TSL_BASE_ARENA_H

#include <stddef.h>

struct tsl_arena {
    struct tsl_arena_page *pages;
    unsigned char *room; /* in the page that small items share */
    size_t left;
    size_t size; /* of all pages */
    /* Stays set once an allocation has failed, so that a series of copies needs one check. */
    bool failed;
};

/* Zeroed room for count items, or NULL if count is 0 or memory ran out. */
void *tsl_arena_alloc(struct tsl_arena *arena, size_t count, size_t item_size);

void *tsl_arena_copy(struct tsl_arena *arena, const void *items, size_t count, size_t item_size);

/* The copy of NULL is NULL. */
const char *tsl_arena_string(struct tsl_arena *arena, const char *text);

/* Frees everything and leaves the arena empty. */
void tsl_arena_clear(struct tsl_arena *arena);

#endif
