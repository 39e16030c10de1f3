/* A manifest as a whole: its names, its places and its portals. */
#include "formats/manifest.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "formats/text.h"

/* The longest has a path and the addresses of a list of tilesets. */
constexpr int MAX_NOTE_KEY = 4096;

static bool has_key(const void *note, const void *key)
{
    return !strcmp(((const struct tsl_note *)note)->key, key);
}

struct tsl_note *tsl_manifest_note(struct tsl_manifest *manifest, const char *format, ...)
{
    char key[MAX_NOTE_KEY];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(key, sizeof(key), format, arguments);
    va_end(arguments);

    const uint64_t hash = tsl_hash_bytes(key, strlen(key));
    struct tsl_note *note = tsl_table_find(&manifest->notes, hash, has_key, key);

    if (note)
        return note;
    note = tsl_arena_alloc(&manifest->arena, 1, sizeof(*note));
    if (note)
        note->key = tsl_arena_string(&manifest->arena, key);
    return !manifest->arena.failed && tsl_table_add(&manifest->notes, hash, note) ? note : nullptr;
}

static void drop_note(void *item)
{
    const struct tsl_note *const note = item;

    if (note->destroy)
        note->destroy(note->value);
}

enum teselo_status tsl_manifest_define(struct tsl_manifest *manifest,
                                       const struct tsl_ini_section *section, const char *name,
                                       struct tsl_note **note, struct teselo_error *error)
{
    const char *const kind = section->kind->name;
    struct tsl_note *const found = tsl_manifest_note(manifest, "%s %s", kind, name);

    *note = nullptr;
    if (!found)
        return tsl_fail_memory(error);
    if (!*name || strpbrk(name, TSL_BLANKS ","))
        return tsl_ini_reject(section, nullptr, error,
                              "a %s needs a name of one word without commas, as in [%s main]", kind,
                              kind);
    if (found->line)
        return tsl_ini_reject(section, nullptr, error, "[%s %s] is on line %u already", kind,
                              section->name, found->line);
    found->line = section->line;
    *note = found;
    return TESELO_OK;
}

bool tsl_scan_place(char **text, struct teselo_place *place)
{
    int32_t map;

    if (!tsl_scan_integer(text, 0, INT32_MAX, &map) || !tsl_is_blank(**text))
        return false;
    place->map = (uint32_t)map;
    return tsl_scan_point(text, INT32_MIN, INT32_MAX, &place->cell);
}

static bool is_blocked(const struct teselo_map *map, struct teselo_point at)
{
    const struct teselo_layer *layer;

    for (size_t i = 0; (layer = teselo_map_layer(map, i)); i++) {
        const uint32_t cell = teselo_layer_cell(layer, at.x, at.y);
        struct teselo_tile_info info;
        uint32_t tile;
        const struct teselo_tileset *const tileset = teselo_map_cell_tile(map, cell, &tile);

        if (cell & TESELO_CELL_BLOCKED ||
            (tileset && !teselo_tile_get_info(tileset, tile, &info, nullptr) && info.blocked))
            return true;
    }
    return false;
}

enum teselo_status tsl_manifest_check_place(const struct tsl_ini_section *section,
                                            const void *field, struct teselo_world *world,
                                            struct teselo_place place, bool *exists,
                                            struct teselo_error *error)
{
    struct teselo_point pixel;
    struct teselo_map *map;

    *exists = !teselo_world_place_to_pixel(world, place, &pixel, error);
    if (!*exists)
        return tsl_ini_survive(section, field, error->status, error);
    if (!tsl_content_checking(section->content))
        return TESELO_OK;

    /* A map that is broken has been reported where it was surveyed. */
    if (teselo_world_get_map(world, place.map, &map, error) == TESELO_ERROR_NOT_FOUND)
        return tsl_ini_reject(section, field, error,
                              "map %" PRIu32 " has no file, so nobody can stand there", place.map);
    if (map && teselo_world_start(world)->walker && is_blocked(map, place.cell))
        tsl_ini_warn(section, field, "that cell is blocked, so nobody can walk there");
    teselo_map_destroy(map);
    return TESELO_OK;
}

struct portal_end {
    const char *world;
    struct teselo_place place;
};

struct portal_values {
    struct portal_end from, to;
};

static bool parse_end(const struct tsl_ini_type *, char *text, void *field)
{
    struct portal_end *const end = field;

    end->world = tsl_scan_word(&text);
    return tsl_scan_place(&text, &end->place) && !*text;
}

/* In a check, gives NULL if the end is bad. */
static enum teselo_status find_end(struct tsl_manifest *manifest,
                                   const struct tsl_ini_section *section,
                                   const struct portal_end *end, struct teselo_world **world,
                                   struct teselo_error *error)
{
    *world = nullptr;
    if (!end->world)
        return TESELO_OK;

    const struct tsl_note *const note = tsl_manifest_note(manifest, "world %s", end->world);
    bool exists = false;

    if (!note)
        return tsl_fail_memory(error);
    if (!note->line)
        return tsl_ini_reject(section, end, error, "portal \"%s\": there is no [world %s]",
                              section->name, end->world);
    if (note->value)
        TSL_TRY(tsl_manifest_check_place(section, end, note->value, end->place, &exists, error));
    *world = exists ? note->value : nullptr;
    return TESELO_OK;
}

static enum teselo_status add_portal(void *user, struct tsl_ini_section *section,
                                     struct teselo_error *error)
{
    const struct portal_values *const values = section->values;
    struct teselo_world *from, *to;

    TSL_TRY(find_end(user, section, &values->from, &from, error));
    TSL_TRY(find_end(user, section, &values->to, &to, error));
    if (!from || !to)
        return TESELO_OK;

    const struct teselo_portal portal = { values->from.place,
                                          from == to ? nullptr : values->to.world,
                                          values->to.place };

    return tsl_ini_survive(section, &values->from, teselo_world_add_portal(from, &portal, error),
                           error);
}

static const struct tsl_ini_type end_type = {
    .parse = parse_end,
    .size = sizeof(struct portal_end),
    .expected = "a world, a map and a cell, such as earth 11 10,56",
};

static const struct tsl_ini_key portal_keys[] = {
    { "from", &end_type, offsetof(struct portal_values, from), TSL_INI_REQUIRED },
    { "to", &end_type, offsetof(struct portal_values, to), TSL_INI_REQUIRED },
};

static const struct tsl_ini_kind portal_kind = { "portal", portal_keys, TSL_COUNT(portal_keys),
                                                 sizeof(struct portal_values), add_portal };

static enum teselo_status read_manifest(struct tsl_manifest *manifest, struct teselo_error *error)
{
    static const struct tsl_ini_kind *const kinds[] = { &tsl_manifest_tileset, &tsl_manifest_tile,
                                                        &tsl_manifest_world, &portal_kind };

    TSL_TRY(
        tsl_ini_read(manifest->content, manifest->path, kinds, TSL_COUNT(kinds), manifest, error));
    TSL_TRY(tsl_manifest_load_sheets(manifest, error));
    if (!manifest->world_sections)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT, "%s: has no [world] section", manifest->path);
    return TESELO_OK;
}

enum teselo_status tsl_manifest_load(struct teselo_scene *scene, struct tsl_content *content,
                                     const char *path, struct teselo_error *error)
{
    struct tsl_manifest manifest = {
        .content = content,
        .scene = scene,
        .path = tsl_arena_string(tsl_content_arena(content), path),
    };
    const enum teselo_status status =
        manifest.path ? read_manifest(&manifest, error) : tsl_fail_memory(error);

    tsl_table_clear(&manifest.notes, drop_note);
    tsl_arena_clear(&manifest.arena);
    free(manifest.sheets.items);
    return status;
}
