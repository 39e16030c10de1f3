#include "base/table.h"

#include <stdlib.h>
#include <string.h>

uint64_t tsl_hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = size, word;

    for (; size >= sizeof(word); size -= sizeof(word), next += sizeof(word)) {
        memcpy(&word, next, sizeof(word));
        hash = tsl_hash_word(hash, word);
    }
    word = 0;
    memcpy(&word, next, size);
    return tsl_hash_word(tsl_hash_word(hash, word), 0);
}

static void insert(struct tsl_table *table, struct tsl_table_entry entry)
{
    const size_t mask = table->capacity - 1;
    size_t i = (size_t)entry.hash & mask;

    while (table->entries[i].item)
        i = (i + 1) & mask;
    table->entries[i] = entry;
    table->count++;
}

bool tsl_table_reserve(struct tsl_table *table, size_t total)
{
    if (total <= table->capacity / 2)
        return true;

    struct tsl_table grown = { .capacity = 8 };

    while (grown.capacity / 2 < total)
        grown.capacity *= 2;
    grown.entries = calloc(grown.capacity, sizeof(*grown.entries));
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].item)
            insert(&grown, table->entries[i]);
    free(table->entries);
    *table = grown;
    return true;
}

bool tsl_table_add(struct tsl_table *table, uint64_t hash, void *item)
{
    if (!tsl_table_reserve(table, table->count + 1))
        return false;
    insert(table, (struct tsl_table_entry){ hash, item });
    return true;
}

void tsl_table_remove(struct tsl_table *table, uint64_t hash, const void *item)
{
    struct tsl_table_entry *const entries = table->entries;
    const size_t mask = table->capacity - 1;
    size_t hole = (size_t)hash & mask;

    while (entries[hole].item != item)
        hole = (hole + 1) & mask;

    /* Later entries move up into the hole, so that years of use leave no tombstones. */
    for (size_t i = (hole + 1) & mask; entries[i].item; i = (i + 1) & mask) {
        if (((i - (size_t)entries[i].hash) & mask) >= ((i - hole) & mask)) {
            entries[hole] = entries[i];
            hole = i;
        }
    }
    entries[hole].item = nullptr;
    table->count--;
}

void tsl_table_reset(struct tsl_table *table)
{
    if (table->count)
        memset(table->entries, 0, table->capacity * sizeof(*table->entries));
    table->count = 0;
}

void tsl_table_clear(struct tsl_table *table, void (*destroy)(void *item))
{
    for (size_t i = 0; destroy && i < table->capacity; i++)
        if (table->entries[i].item)
            destroy(table->entries[i].item);
    free(table->entries);
    *table = (struct tsl_table){};
}
