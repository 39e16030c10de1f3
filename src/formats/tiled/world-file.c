#include "formats/tiled/world-file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#ifdef HAVE_PCRE2
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#endif

#include "base/array.h"
#include "base/error.h"
#include "base/path.h"
#include "formats/tiled/marks.h"
#include "formats/tiled/tiled.h"

constexpr int MAX_MAPS = 1 << 20;
constexpr int MAX_PATTERNS = 256;

struct source {
    struct tsl_content *content;
    struct tsl_arena arena;
    TSL_ARRAY(const char *) paths;
    TSL_ARRAY(struct teselo_rect) places;
    bool walkable; /* the first map has a start */
};

struct teselo_map *tsl_read_map(struct tsl_reading *reading, const struct tsl_node *from,
                                const char *path)
{
    struct teselo_map *map = nullptr;

    if (tsl_sound(reading))
        tsl_accept(reading, from,
                   tsl_tiled_load_map(&map, reading->content, path, &reading->cause));
    return map;
}

static enum teselo_status load_map(void *user, uint32_t number, struct teselo_map **map,
                                   struct teselo_error *error)
{
    struct source *const source = user;
    const char *const path = source->paths.items[number];
    const enum teselo_status status = tsl_tiled_load_map(map, source->content, path, error);

    /* Every map was asked for by name, so a missing one is a fault. */
    if (status)
        return error->status = status == TESELO_ERROR_NOT_FOUND ? TESELO_ERROR_IO : status;
    if (!number)
        source->walkable = tsl_map_has_start(*map);
    else if (!source->walkable && tsl_map_has_start(*map))
        tsl_content_warn(source->content,
                         "%s: a world's start counts only in its first map, which is %s", path,
                         source->paths.items[0]);
    return TESELO_OK;
}

static void release(void *user)
{
    struct source *const source = user;

    tsl_content_destroy(source->content);
    tsl_arena_clear(&source->arena);
    free(source->paths.items);
    free(source->places.items);
    free(source);
}

static void add_map(struct tsl_reading *reading, struct source *source, const struct tsl_node *node,
                    const char *path, struct teselo_rect place)
{
    if (source->paths.count == MAX_MAPS)
        tsl_reject(reading, node, TESELO_ERROR_LIMIT,
                   "the world has more than the limit of %d maps", MAX_MAPS);

    /* Files that were written by hand, or before Tiled 1.4, give no sizes. */
    if (place.width <= 0 || place.height <= 0) {
        struct teselo_map *const map = tsl_read_map(reading, node, path);
        const struct teselo_rect bounds = map ? teselo_map_bounds(map) : place;

        place.width = bounds.width;
        place.height = bounds.height;
        teselo_map_destroy(map);
    }
    if (tsl_sound(reading))
        tsl_allocated(reading,
                      TSL_PUSH(&source->places, place) &&
                          TSL_PUSH(&source->paths, tsl_arena_string(&source->arena, path)) &&
                          !source->arena.failed);
}

static void add_listed(struct tsl_reading *reading, struct source *source,
                       const struct tsl_node *node)
{
    const char *const path = tsl_node_path(reading, node, "fileName");
    const struct teselo_rect place = {
        tsl_node_int(reading, node, "x", 0),
        tsl_node_int(reading, node, "y", 0),
        tsl_node_int(reading, node, "width", 0),
        tsl_node_int(reading, node, "height", 0),
    };

    if (path)
        add_map(reading, source, node, path, place);
    else
        tsl_reject(reading, node, TESELO_ERROR_FORMAT, "this map has no fileName");
}

#ifdef HAVE_PCRE2
constexpr int MAX_MATCH_STEPS = 100000;

struct matcher {
    const struct tsl_node *node;
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
};

static int64_t read_coordinate(struct tsl_reading *reading, const struct matcher *matcher,
                               const char *name, uint32_t group)
{
    char digits[sizeof("-2147483648")] = "", *end;
    size_t size = sizeof(digits);

    pcre2_substring_copy_bynumber(matcher->match, group, (PCRE2_UCHAR *)digits, &size);

    const long long number = strtoll(digits, &end, 10);

    if (end != digits && !*end && number == (int32_t)number)
        return number;
    tsl_reject(reading, matcher->node, TESELO_ERROR_FORMAT,
               "group %u of the regexp does not give a whole number for %s", group, name);
    return 0;
}

static void add_if_matched(struct tsl_reading *reading, struct source *source,
                           const struct matcher *matcher, const char *name)
{
    const struct tsl_node *const node = matcher->node;
    const int result = pcre2_match(matcher->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0,
                                   matcher->match, matcher->limits);

    if (result < PCRE2_ERROR_NOMATCH)
        tsl_reject(reading, node, TESELO_ERROR_LIMIT,
                   "the regexp takes more than the limit of %d steps on %s", MAX_MATCH_STEPS, name);
    if (result < 0)
        return;

    const int64_t step_x = tsl_node_int(reading, node, "multiplierX", 1);
    const int64_t step_y = tsl_node_int(reading, node, "multiplierY", 1);
    const struct teselo_rect place = {
        read_coordinate(reading, matcher, name, 1) * step_x +
            tsl_node_int(reading, node, "offsetX", 0),
        read_coordinate(reading, matcher, name, 2) * step_y +
            tsl_node_int(reading, node, "offsetY", 0),
        /* With a multiplier of 1 the names give pixels, and say nothing of the size. */
        tsl_node_whole(reading, node, "mapWidth", step_x == 1 ? 0 : llabs(step_x), 0, INT32_MAX),
        tsl_node_whole(reading, node, "mapHeight", step_y == 1 ? 0 : llabs(step_y), 0, INT32_MAX),
    };
    char *const path = tsl_path_resolve(node->path, name);

    if (place.x != (int32_t)place.x || place.y != (int32_t)place.y)
        tsl_reject(reading, node, TESELO_ERROR_LIMIT,
                   "the pattern puts %s past the limit of %d pixels", name, INT32_MAX);
    if (tsl_allocated(reading, path))
        add_map(reading, source, node, path, place);
    free(path);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Unlike alphasort(), the same in every locale. */
static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void search_folder(struct tsl_reading *reading, struct source *source,
                          const struct matcher *matcher)
{
    char *const folder = tsl_path_resolve(matcher->node->path, ".");
    struct dirent **entries = nullptr;
    const int count =
        folder ? scandir(*folder ? folder : ".", &entries, is_visible, compare_names) : 0;

    if (tsl_allocated(reading, folder) && count < 0)
        tsl_reject(reading, matcher->node, tsl_errno_status(errno),
                   "patterns need the world's folder in the file system: %s", strerror(errno));
    for (int i = 0; i < count; i++) {
        if (tsl_survive(reading))
            add_if_matched(reading, source, matcher, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    free(folder);
}

static void add_pattern(struct tsl_reading *reading, struct source *source,
                        const struct tsl_node *node)
{
    struct matcher matcher = { .node = node, .limits = pcre2_match_context_create(nullptr) };
    PCRE2_UCHAR cause[256];
    uint32_t groups = 0;
    size_t offset;
    int fault;

    matcher.match = pcre2_match_data_create(3, nullptr);
    matcher.code =
        pcre2_compile((PCRE2_SPTR)tsl_node_string(node, "regexp", ""), PCRE2_ZERO_TERMINATED,
                      PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &fault, &offset, nullptr);
    if (!matcher.code) {
        pcre2_get_error_message(fault, cause, sizeof(cause));
        tsl_reject(reading, node, TESELO_ERROR_FORMAT, "bad regexp: %s", (const char *)cause);
    } else if (pcre2_pattern_info(matcher.code, PCRE2_INFO_CAPTURECOUNT, &groups) || groups != 2) {
        tsl_reject(reading, node, TESELO_ERROR_FORMAT,
                   "the regexp needs two groups, for x and y, and has %u", groups);
    } else if (tsl_allocated(reading, matcher.limits && matcher.match)) {
        pcre2_set_match_limit(matcher.limits, MAX_MATCH_STEPS);
        search_folder(reading, source, &matcher);
    }
    pcre2_match_context_free(matcher.limits);
    pcre2_match_data_free(matcher.match);
    pcre2_code_free(matcher.code);
}
#else
static void add_pattern(struct tsl_reading *reading, struct source *, const struct tsl_node *node)
{
    tsl_reject(reading, node, TESELO_ERROR_UNSUPPORTED,
               "this build of Teselo has no PCRE2, which patterns need; list the maps instead");
}
#endif

static void add_maps(struct tsl_reading *reading, struct source *source,
                     const struct tsl_node *root)
{
    unsigned patterns = 0;

    TSL_EACH_CHILD (node, root, "map") {
        add_listed(reading, source, node);
        if (!tsl_survive(reading))
            return;
    }
    TSL_EACH_CHILD (node, root, "pattern") {
        if (patterns++ == MAX_PATTERNS) {
            tsl_reject(reading, node, TESELO_ERROR_LIMIT,
                       "the world has more than the limit of %d patterns", MAX_PATTERNS);
            return;
        }
        add_pattern(reading, source, node);
        if (!tsl_survive(reading))
            return;
    }
    if (!source->paths.count)
        tsl_reject(reading, root, TESELO_ERROR_FORMAT, "the world has no maps%s",
                   patterns ? ": no file beside it matches a pattern" : "");
}

struct teselo_world *tsl_read_world(struct tsl_reading *reading, const char *path,
                                    const char *const **paths)
{
    const struct tsl_node *const root = tsl_tree_read(reading, nullptr, path, "world");
    struct source *const source = root ? calloc(1, sizeof(*source)) : nullptr;
    const struct teselo_map_source maps = { .load = load_map, .release = release, .user = source };
    struct teselo_world *world = nullptr;

    if (!source) {
        tsl_allocated(reading, false);
        return nullptr;
    }
    source->content = tsl_content_ref(reading->content);
    add_maps(reading, source, root);
    *paths = source->paths.items;
    if (tsl_sound(reading))
        tsl_accept(reading, root,
                   teselo_world_create_placed(&world, source->places.items, source->places.count,
                                              &maps, &reading->cause));
    else
        release(source);
    return world;
}
