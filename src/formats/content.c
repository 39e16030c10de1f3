#include "formats/content.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/table.h"

struct kept_tileset {
    struct teselo_tileset *tileset;
    char key[];
};

struct tsl_content {
    atomic_size_t references;
    struct teselo_load_options options;
    struct teselo_fonts *fonts;
    bool checking;
    struct tsl_arena arena;

    pthread_mutex_t lock; /* guards the rest */
    struct tsl_table tilesets;
    struct tsl_table reported; /* only the hashes of the messages */
    struct teselo_summary summary;
    struct teselo_error first_error;
};

enum teselo_status tsl_content_create(struct tsl_content **content,
                                      const struct teselo_load_options *options,
                                      struct teselo_error *error)
{
    *content = calloc(1, sizeof(**content));
    if (!*content)
        return tsl_fail_memory(error);
    atomic_init(&(*content)->references, 1);
    pthread_mutex_init(&(*content)->lock, nullptr);
    if (options)
        (*content)->options = *options;
    return TESELO_OK;
}

struct tsl_content *tsl_content_ref(struct tsl_content *content)
{
    atomic_fetch_add(&content->references, 1);
    return content;
}

static void drop_tileset(void *item)
{
    struct kept_tileset *const kept = item;

    teselo_tileset_destroy(kept->tileset);
    free(kept);
}

void tsl_content_destroy(struct tsl_content *content)
{
    if (!content || atomic_fetch_sub(&content->references, 1) > 1)
        return;
    tsl_table_clear(&content->tilesets, drop_tileset);
    tsl_table_clear(&content->reported, nullptr);
    tsl_arena_clear(&content->arena);
    teselo_fonts_destroy(content->fonts);
    pthread_mutex_destroy(&content->lock);
    free(content);
}

const struct teselo_load_options *tsl_content_options(const struct tsl_content *content)
{
    return &content->options;
}

struct tsl_arena *tsl_content_arena(struct tsl_content *content)
{
    return &content->arena;
}

void tsl_content_set_fonts(struct tsl_content *content, struct teselo_fonts *fonts)
{
    content->fonts = teselo_fonts_ref(fonts);
}

struct teselo_fonts *tsl_content_fonts(const struct tsl_content *content)
{
    return content->fonts;
}

static bool has_key(const void *item, const void *key)
{
    return !strcmp(((const struct kept_tileset *)item)->key, key);
}

struct teselo_tileset *tsl_content_find_tileset(struct tsl_content *content, const char *key)
{
    pthread_mutex_lock(&content->lock);

    const struct kept_tileset *const kept =
        tsl_table_find(&content->tilesets, tsl_hash_bytes(key, strlen(key)), has_key, key);

    pthread_mutex_unlock(&content->lock);
    return kept ? teselo_tileset_ref(kept->tileset) : nullptr;
}

enum teselo_status tsl_content_keep_tileset(struct tsl_content *content, const char *key,
                                            struct teselo_tileset *tileset,
                                            struct teselo_error *error)
{
    const size_t length = strlen(key);
    struct kept_tileset *const kept = malloc(sizeof(*kept) + length + 1);

    if (!kept)
        return tsl_fail_memory(error);
    kept->tileset = teselo_tileset_ref(tileset);
    memcpy(kept->key, key, length + 1);

    pthread_mutex_lock(&content->lock);

    const bool added = tsl_table_add(&content->tilesets, tsl_hash_bytes(key, length), kept);

    content->summary.tilesets++;
    content->summary.tiles += teselo_tileset_count(tileset);
    pthread_mutex_unlock(&content->lock);
    if (added)
        return TESELO_OK;
    drop_tileset(kept);
    return tsl_fail_memory(error);
}

static bool hash_suffices(const void *item, const void *key)
{
    return item == key;
}

/* Maps that share a faulty file, and maps that are paged in again, would repeat themselves. */
static void report_once(struct tsl_content *content, const struct teselo_error *problem)
{
    const uint64_t hash = tsl_hash_bytes(problem->message, strlen(problem->message));

    pthread_mutex_lock(&content->lock);
    if (!tsl_table_find(&content->reported, hash, hash_suffices, content)) {
        /* Without memory for this, the worst that follows is a repeat. */
        (void)tsl_table_add(&content->reported, hash, content);
        if (!problem->status)
            content->summary.warnings++;
        else if (!content->summary.errors++)
            content->first_error = *problem;
        tsl_log(&content->options.log, problem->status ? TESELO_LOG_ERROR : TESELO_LOG_WARNING,
                "%s", problem->message);
    }
    pthread_mutex_unlock(&content->lock);
}

enum teselo_status tsl_content_survive(struct tsl_content *content, enum teselo_status status,
                                       const struct teselo_error *error)
{
    if (!status || !content->checking)
        return status;
    report_once(content, error);
    return status == TESELO_ERROR_MEMORY ? status : TESELO_OK;
}

void tsl_content_warn(struct tsl_content *content, const char *format, ...)
{
    struct teselo_error warning = { .status = TESELO_OK };
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(warning.message, sizeof(warning.message), format, arguments);
    va_end(arguments);
    report_once(content, &warning);
}

void tsl_content_begin_check(struct tsl_content *content)
{
    content->checking = true;
}

bool tsl_content_checking(const struct tsl_content *content)
{
    return content->checking;
}

struct teselo_summary *tsl_content_summary(struct tsl_content *content)
{
    return &content->summary;
}

const struct teselo_error *tsl_content_first_error(const struct tsl_content *content)
{
    return &content->first_error;
}
