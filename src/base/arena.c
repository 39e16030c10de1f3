#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"

constexpr int LARGEST_STEP = 1 << 20;

struct tsl_arena_page {
    struct tsl_arena_page *next;
    alignas(max_align_t) unsigned char bytes[];
};

static unsigned char *add_page(struct tsl_arena *arena, size_t size)
{
    struct tsl_arena_page *const page = calloc(1, sizeof(*page) + size);

    if (!page)
        return nullptr;
    page->next = arena->pages;
    arena->pages = page;
    arena->size += size;
    return page->bytes;
}

static void *take(struct tsl_arena *arena, size_t size)
{
    if (size > arena->left) {
        /* What is never used of a page stays a small part of it, and the page of the whole. */
        const size_t step = arena->size / 16 < LARGEST_STEP ? arena->size / 16 : LARGEST_STEP;

        if (size > step / 16)
            return add_page(arena, size);
        arena->room = add_page(arena, step);
        arena->left = arena->room ? step : 0;
        if (!arena->room)
            return nullptr;
    }
    arena->left -= size;
    arena->room += size;
    return arena->room - size;
}

void *tsl_arena_alloc(struct tsl_arena *arena, size_t count, size_t item_size)
{
    if (!count)
        return nullptr;

    void *const items = count > SIZE_MAX / 2 / item_size
                            ? nullptr
                            : take(arena, tsl_round_up(count * item_size, alignof(max_align_t)));

    arena->failed |= !items;
    return items;
}

void *tsl_arena_copy(struct tsl_arena *arena, const void *items, size_t count, size_t item_size)
{
    void *const copy = tsl_arena_alloc(arena, count, item_size);

    return copy ? memcpy(copy, items, count * item_size) : nullptr;
}

const char *tsl_arena_string(struct tsl_arena *arena, const char *text)
{
    return text ? tsl_arena_copy(arena, text, strlen(text) + 1, 1) : nullptr;
}

void tsl_arena_clear(struct tsl_arena *arena)
{
    for (struct tsl_arena_page *page = arena->pages, *next; page; page = next) {
        next = page->next;
        free(page);
    }
    *arena = (struct tsl_arena){};
}
