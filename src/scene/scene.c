#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <teselo/scene.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/table.h"
#include "text/lettering.h"
#include "world/pager.h"

constexpr int MAX_WORLDS_NAMED = 8;

struct named_world {
    const char *name;
    struct teselo_world *world;
};

struct teselo_scene {
    TSL_ARRAY(const struct named_world *) worlds;
    struct tsl_table names;
    struct tsl_arena arena;
    struct tsl_pager *pager;
    uint64_t time;
    struct teselo_fonts *fonts;
    char language[TESELO_MAX_LANGUAGE + 1];
};

enum teselo_status teselo_scene_create(struct teselo_scene **scene, struct teselo_error *error)
{
    *scene = calloc(1, sizeof(**scene));
    if (!*scene)
        return tsl_fail_memory(error);

    enum teselo_status status = teselo_fonts_create(&(*scene)->fonts, error);

    if (!status)
        status = tsl_pager_create(&(*scene)->pager, error);
    if (status) {
        teselo_fonts_destroy((*scene)->fonts);
        free(*scene);
        *scene = nullptr;
    }
    return status;
}

void teselo_scene_destroy(struct teselo_scene *scene)
{
    if (!scene)
        return;
    tsl_pager_destroy(scene->pager);
    TSL_EACH (entry, &scene->worlds)
        teselo_world_destroy((*entry)->world);
    free(scene->worlds.items);
    teselo_fonts_destroy(scene->fonts);
    tsl_table_clear(&scene->names, nullptr);
    tsl_arena_clear(&scene->arena);
    free(scene);
}

static uint64_t hash_name(const char *name)
{
    return tsl_hash_bytes(name, strlen(name));
}

static enum teselo_status list_world(struct teselo_scene *scene, const char *name,
                                     struct teselo_world *world, struct teselo_error *error)
{
    if (teselo_scene_find_world(scene, name))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "there is a world named \"%s\" already",
                        name);

    const struct named_world named = { tsl_arena_string(&scene->arena, name), world };
    struct named_world *const entry = tsl_arena_copy(&scene->arena, &named, 1, sizeof(named));

    if (!named.name || !entry || !TSL_RESERVE(&scene->worlds, scene->worlds.count + 1) ||
        !tsl_table_add(&scene->names, hash_name(name), entry))
        return tsl_fail_memory(error);
    scene->worlds.items[scene->worlds.count++] = entry;
    return TESELO_OK;
}

enum teselo_status teselo_scene_add_world(struct teselo_scene *scene, const char *name,
                                          struct teselo_world *world, struct teselo_error *error)
{
    const enum teselo_status status = list_world(scene, name, world, error);

    if (status)
        teselo_world_destroy(world);
    else
        tsl_world_attach(world, scene->pager);
    return status;
}

struct teselo_world *teselo_scene_world(const struct teselo_scene *scene, size_t index)
{
    return index < scene->worlds.count ? scene->worlds.items[index]->world : nullptr;
}

const char *teselo_scene_world_name(const struct teselo_scene *scene, size_t index)
{
    return index < scene->worlds.count ? scene->worlds.items[index]->name : nullptr;
}

static bool is_named(const void *item, const void *name)
{
    return !strcmp(((const struct named_world *)item)->name, name);
}

struct teselo_world *teselo_scene_find_world(const struct teselo_scene *scene, const char *name)
{
    const struct named_world *const entry =
        tsl_table_find(&scene->names, hash_name(name), is_named, name);

    return entry ? entry->world : nullptr;
}

enum teselo_status teselo_scene_need_world(struct teselo_world **world,
                                           const struct teselo_scene *scene, const char *name,
                                           struct teselo_error *error)
{
    char names[sizeof(error->message)] = "";
    const char *other;

    *world = teselo_scene_find_world(scene, name);
    if (*world)
        return TESELO_OK;
    for (size_t i = 0, used = 0; i <= MAX_WORLDS_NAMED && used < sizeof(names) &&
                                 (other = teselo_scene_world_name(scene, i));
         i++)
        used += (size_t)snprintf(names + used, sizeof(names) - used, "%s\"%s\"", i ? ", " : "",
                                 i < MAX_WORLDS_NAMED ? other : "...");
    return TSL_FAIL(error, TESELO_ERROR_NOT_FOUND, "no world is named \"%s\"; there is %s", name,
                    names);
}

uint64_t teselo_scene_time(const struct teselo_scene *scene)
{
    return scene->time;
}

void teselo_scene_set_time(struct teselo_scene *scene, uint64_t time)
{
    scene->time = time < TESELO_NEVER ? time : TESELO_NEVER - 1;
}

struct teselo_fonts *teselo_scene_fonts(const struct teselo_scene *scene)
{
    return scene->fonts;
}

const char *teselo_scene_language(const struct teselo_scene *scene)
{
    return scene->language;
}

enum teselo_status teselo_scene_set_language(struct teselo_scene *scene, const char *language,
                                             struct teselo_error *error)
{
    const char *const name = language ? language : "";
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");

    if (name[length] || length > TESELO_MAX_LANGUAGE)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "\"%.60s\" is not a language, such as fr or pt-BR", name);
    if (strcmp(name, scene->language) != 0) {
        memmove(scene->language, name, length + 1);
        tsl_fonts_set_language(scene->fonts, scene->language);
    }
    return TESELO_OK;
}

enum teselo_status teselo_scene_set_paging(struct teselo_scene *scene,
                                           const struct teselo_paging *paging,
                                           struct teselo_error *error)
{
    return tsl_pager_configure(scene->pager, paging, error);
}

enum teselo_status teselo_scene_preload(struct teselo_scene *scene, struct teselo_error *error)
{
    TSL_EACH (entry, &scene->worlds)
        TSL_TRY(tsl_world_preload((*entry)->world, error));
    return TESELO_OK;
}

int teselo_scene_fd(const struct teselo_scene *scene)
{
    return tsl_pager_fd(scene->pager);
}

void teselo_scene_dispatch(struct teselo_scene *scene)
{
    tsl_pager_dispatch(scene->pager);
}
