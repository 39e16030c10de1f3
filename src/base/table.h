/* A hash table of pointers to items that the caller owns. A zeroed table is empty. */
#ifndef TSL_BASE_TABLE_H
#define TSL_BASE_TABLE_H

#include <stddef.h>
#include <stdint.h>

struct tsl_table {
    struct tsl_table_entry {
        uint64_t hash;
        void *item; /* NULL if the entry is free */
    } *entries;
    size_t count, capacity;
};

static inline uint64_t tsl_hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t tsl_hash_bytes(const void *bytes, size_t size);

/* The item with this hash that matches key, or NULL. */
static inline void *tsl_table_find(const struct tsl_table *table, uint64_t hash,
                                   bool (*matches)(const void *item, const void *key),
                                   const void *key)
{
    if (!table->capacity)
        return nullptr;
    for (size_t i = (size_t)hash;; i++) {
        const struct tsl_table_entry *const entry = &table->entries[i & (table->capacity - 1)];

        if (!entry->item || (entry->hash == hash && matches(entry->item, key)))
            return entry->item;
    }
}

/* Makes room for `total` items in all. False if memory ran out. */
bool tsl_table_reserve(struct tsl_table *table, size_t total);

/* False if memory ran out. */
bool tsl_table_add(struct tsl_table *table, uint64_t hash, void *item);

/* The item must be in the table. */
void tsl_table_remove(struct tsl_table *table, uint64_t hash, const void *item);

/* Empties the table and keeps its memory. */
void tsl_table_reset(struct tsl_table *table);

/* Frees the table's memory, after calling destroy, unless NULL, on each item. */
void tsl_table_clear(struct tsl_table *table, void (*destroy)(void *item));

#endif
