/* The worlds of a file and of those that its portals lead to. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/path.h"
#include "base/table.h"
#include "formats/tiled/marks.h"
#include "formats/tiled/tiled.h"
#include "formats/tiled/world-file.h"

constexpr int MAX_WORLDS = 1 << 15;

/* A file that has been opened, or a place in one at which a portal can arrive. */
struct spot {
    const char *key; /* a path, perhaps with a line more: "start", "id N" or "name NAME" */
    const char *world;
    struct teselo_place place;
};

struct passage {
    struct teselo_world *world;
    const char *world_name;
    uint32_t map;
    size_t first_cell, cell_count;
    const char *origin; /* for messages */
    const char *path, *arrival;
};

struct linker {
    struct tsl_reading reading;
    struct teselo_scene *scene;
    size_t worlds;
    struct tsl_table spots;
    TSL_ARRAY(struct passage) passages;
    struct tsl_cell_list entrances;
};

/* The map whose objects are being looked through. */
struct site {
    struct teselo_world *world;
    const char *name, *file;
    const char *map_path;
    uint32_t number;
};

/* Gives "" if memory ran out, which fails the reading. */
TESELO_PRINTF(2, 3)
static const char *print(struct linker *linker, const char *format, ...)
{
    va_list arguments;
    char *text;

    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        text = nullptr;
    va_end(arguments);

    const char *const copy = tsl_arena_string(&linker->reading.arena, text);

    free(text);
    tsl_allocated(&linker->reading, copy);
    return copy ? copy : "";
}

static const char *resolve(struct linker *linker, const char *from, const char *reference)
{
    char *const path = tsl_path_resolve(from, reference);
    const char *const copy = print(linker, "%s", path ? path : "");

    tsl_allocated(&linker->reading, path);
    free(path);
    return copy;
}

static bool has_key(const void *spot, const void *key)
{
    return !strcmp(((const struct spot *)spot)->key, key);
}

static const struct spot *find_spot(const struct linker *linker, const char *key)
{
    return tsl_table_find(&linker->spots, tsl_hash_bytes(key, strlen(key)), has_key, key);
}

/* Of two with one key, the first counts. */
static void add_spot(struct linker *linker, struct spot spot)
{
    if (find_spot(linker, spot.key))
        return;

    struct spot *const copy = tsl_arena_copy(&linker->reading.arena, &spot, 1, sizeof(spot));

    tsl_allocated(
        &linker->reading,
        copy && tsl_table_add(&linker->spots, tsl_hash_bytes(spot.key, strlen(spot.key)), copy));
}

/* A portal may name the map or the world that holds it. */
static void add_arrival(struct linker *linker, const struct site *site, const char *arrival,
                        struct teselo_place place)
{
    add_spot(linker,
             (struct spot){ print(linker, "%s\n%s", site->map_path, arrival), site->name, place });
    if (site->file != site->map_path)
        add_spot(linker,
                 (struct spot){ print(linker, "%s\n%s", site->file, arrival), site->name, place });
}

static enum teselo_status add_passage(struct linker *linker, const struct site *site,
                                      const struct tsl_mark *mark,
                                      const struct teselo_property *portal, const char *origin)
{
    const struct teselo_property *const arrive =
        teselo_properties_find(&mark->object->properties, "teselo.arrive");
    struct teselo_error *const error = &linker->reading.cause;
    struct passage passage = {
        .world = site->world,
        .world_name = site->name,
        .map = site->number,
        .first_cell = linker->entrances.cells.count,
        .origin = origin,
        .path = site->map_path,
        .arrival = arrive && arrive->text && *arrive->text ? print(linker, "name %s", arrive->text)
                                                           : "start",
    };

    if (portal->type == TESELO_PROPERTY_OBJECT)
        passage.arrival = print(linker, "id %.0f", portal->number);
    else if (portal->type != TESELO_PROPERTY_FILE && portal->type != TESELO_PROPERTY_STRING)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT, "teselo.portal must be of type file or object");
    else if (*portal->text) /* A file's path has been resolved already. */
        passage.path = resolve(linker, portal->type == TESELO_PROPERTY_FILE ? "" : site->map_path,
                               portal->text);
    TSL_TRY(tsl_mark_cells(mark, &linker->entrances, error));
    passage.cell_count = linker->entrances.cells.count - passage.first_cell;
    return TSL_PUSH(&linker->passages, passage) ? TESELO_OK : tsl_fail_memory(error);
}

static enum teselo_status set_start(const struct site *site, const struct tsl_mark *mark,
                                    struct teselo_place place, struct teselo_error *error)
{
    struct teselo_start start = *teselo_world_start(site->world);

    if (tsl_object_marked(mark->object, "teselo.walker"))
        TSL_TRY(tsl_mark_walker(mark, &start, error));
    if (!start.has_place || tsl_object_marked(mark->object, "teselo.start"))
        start.place = place;
    start.has_place = true;
    return teselo_world_set_start(site->world, &start, error);
}

/* Like tsl_accept(), for objects, which have no lines once their map is loaded. */
static bool accept_at(struct linker *linker, const char *origin, enum teselo_status status)
{
    if (status)
        tsl_error_prefix(&linker->reading.cause, "%s", origin);
    return tsl_accept(&linker->reading, nullptr, status);
}

static void read_mark(struct linker *linker, const struct site *site, const struct tsl_mark *mark)
{
    const struct teselo_object *const object = mark->object;
    const struct teselo_place place = { site->number, tsl_mark_cell(mark) };
    const struct teselo_property *const portal =
        teselo_properties_find(&object->properties, "teselo.portal");
    const bool starts = !site->number && tsl_object_is_start(object);
    const char *const origin =
        portal || starts ? print(linker, "%s: object %u", site->map_path, object->id) : nullptr;

    add_arrival(linker, site, print(linker, "id %u", object->id), place);
    if (object->name)
        add_arrival(linker, site, print(linker, "name %s", object->name), place);
    if (starts)
        accept_at(linker, origin, set_start(site, mark, place, &linker->reading.cause));
    if (portal)
        accept_at(linker, origin, add_passage(linker, site, mark, portal, origin));
}

static void read_marks(struct linker *linker, const struct site *site, const struct teselo_map *map)
{
    const struct teselo_start *const start = teselo_world_start(site->world);

    add_spot(linker, (struct spot){ .key = site->map_path });
    for (struct tsl_mark mark = { .map = map };
         tsl_survive(&linker->reading) && tsl_mark_next(&mark);)
        read_mark(linker, site, &mark);
    if (!site->number && start->has_place)
        add_arrival(linker, site, "start", start->place);
}

/* A world is named after its file, with as much of the path as it takes to be the only one. */
static bool add_world(struct linker *linker, struct site *site)
{
    const char *const slash = strrchr(site->file, '/'), *const base =
                                                            slash ? slash + 1 : site->file;
    const char *const dot = strrchr(base, '.');
    struct tsl_reading *const reading = &linker->reading;

    site->name =
        print(linker, "%.*s", (int)(dot && dot > base ? (size_t)(dot - base) : strlen(base)), base);
    if (teselo_scene_find_world(linker->scene, site->name))
        site->name = site->file;
    return site->world && tsl_accept(reading, nullptr,
                                     teselo_scene_add_world(linker->scene, site->name, site->world,
                                                            &reading->cause));
}

static void open_map(struct linker *linker, const char *path, const char *key)
{
    struct tsl_reading *const reading = &linker->reading;
    struct teselo_map *const map = tsl_read_map(reading, nullptr, path);
    struct site site = { .file = key, .map_path = key };

    if (map &&
        tsl_accept(reading, nullptr, teselo_world_create(&site.world, map, &reading->cause)) &&
        add_world(linker, &site))
        read_marks(linker, &site, map);
    teselo_map_destroy(map);
}

/* Portals may be in any map. A world in which nobody walks is spared the search for them. */
static void open_world(struct linker *linker, const char *path, const char *key)
{
    struct tsl_reading *const reading = &linker->reading;
    const char *const *paths = nullptr;
    struct site site = { .world = tsl_read_world(reading, path, &paths), .file = key };

    if (!add_world(linker, &site))
        return;
    for (; site.number < teselo_world_map_count(site.world) && tsl_survive(reading);
         site.number++) {
        struct teselo_map *map = nullptr;

        if (site.number && linker->worlds == 1 && !teselo_world_start(site.world)->has_place)
            break;
        site.map_path = paths[site.number];
        if (tsl_accept(reading, nullptr,
                       teselo_world_get_map(site.world, site.number, &map, &reading->cause)))
            read_marks(linker, &site, map);
        teselo_map_destroy(map);
    }
}

static void open_file(struct linker *linker, const char *path)
{
    const char *const extension = strrchr(path, '.');
    const char *const key = resolve(linker, "", path);

    if (linker->worlds++ >= MAX_WORLDS)
        tsl_reject(&linker->reading, nullptr, TESELO_ERROR_LIMIT,
                   "portals lead to more than the limit of %d files", MAX_WORLDS);
    else if (extension && !strcasecmp(extension, ".world"))
        open_world(linker, path, key);
    else
        open_map(linker, path, key);
    add_spot(linker, (struct spot){ .key = key });
}

static void link_passage(struct linker *linker, struct passage passage)
{
    struct tsl_reading *const reading = &linker->reading;

    if (!find_spot(linker, passage.path))
        open_file(linker, passage.path);
    /* A map that a portal needs has not been left out on purpose. */
    if (reading->status == TESELO_ERROR_NOT_FOUND)
        reading->status = reading->error->status = TESELO_ERROR_IO;
    if (reading->status) {
        tsl_error_prefix(reading->error, "%s", passage.origin);
        return;
    }

    const struct spot *const spot =
        find_spot(linker, print(linker, "%s\n%s", passage.path, passage.arrival));

    if (!spot) {
        tsl_reject(reading, nullptr, TESELO_ERROR_FORMAT,
                   "%s: the portal leads nowhere: %s has no object with the %s", passage.origin,
                   passage.path,
                   strcmp(passage.arrival, "start") ? passage.arrival : "property teselo.start");
        return;
    }
    for (size_t i = 0; i < passage.cell_count && !reading->status; i++) {
        const struct teselo_portal portal = {
            .from = { passage.map, linker->entrances.cells.items[passage.first_cell + i] },
            .world = spot->world == passage.world_name ? nullptr : spot->world,
            .to = spot->place,
        };

        accept_at(linker, passage.origin,
                  teselo_world_add_portal(passage.world, &portal, &reading->cause));
    }
}

enum teselo_status tsl_tiled_load_scene(struct teselo_scene *scene, struct tsl_content *content,
                                        const char *path, struct teselo_error *error)
{
    struct linker linker = { .scene = scene };

    tsl_reading_begin(&linker.reading, content, error);
    open_file(&linker, path);
    for (size_t i = 0; tsl_survive(&linker.reading) && i < linker.passages.count; i++)
        link_passage(&linker, linker.passages.items[i]);
    tsl_table_clear(&linker.spots, nullptr);
    free(linker.passages.items);
    free(linker.entrances.cells.items);
    return tsl_reading_end(&linker.reading);
}
