#include "kiosk/edition.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "kiosk/server.h"
#include "map/map.h"

/* What looking for one counts as, so that the search ends. */
constexpr int MISSING_MAP_BYTES = 16384;

struct picture {
    struct teselo_file file; /* empty beyond the budget */
    char path[];
};

void tsl_edition_init(struct tsl_edition *edition, const struct teselo_kiosk_options *options)
{
    *edition = (struct tsl_edition){ .options = options };
    edition->files = tsl_folders_init(&edition->folders);
    edition->reader = options->load.reader.read ? options->load.reader : edition->files;
}

static void free_picture(void *item)
{
    teselo_file_release(&((struct picture *)item)->file);
    free(item);
}

void tsl_edition_clear(struct tsl_edition *edition)
{
    teselo_scene_destroy(edition->scene);
    tsl_table_clear(&edition->pictures, free_picture);
    tsl_directory_clear(&edition->directory);
    tsl_arena_clear(&edition->settings.arena);
    tsl_folders_clear(&edition->folders);
}

static size_t budget(const struct tsl_edition *edition)
{
    return (size_t)edition->settings.content.budget << 20;
}

static bool has_path(const void *picture, const void *path)
{
    return !strcmp(((const struct picture *)picture)->path, path);
}

static struct picture *find_picture(const struct tsl_edition *edition, const char *path)
{
    return tsl_table_find(&edition->pictures, tsl_hash_bytes(path, strlen(path)), has_path, path);
}

static enum teselo_status read_picture(void *user, const char *path, struct teselo_file *file,
                                       struct teselo_error *error)
{
    const struct tsl_edition *const edition = user;
    const struct picture *const picture = find_picture(edition, path);

    if (!picture || !picture->file.data)
        return teselo_file_read(file, &edition->reader, path, error);
    *file = (struct teselo_file){ .data = picture->file.data, .size = picture->file.size };
    return TESELO_OK;
}

enum teselo_status tsl_edition_picture(struct tsl_edition *edition, const char *path,
                                       struct teselo_image **image, struct teselo_error *error)
{
    return teselo_image_load(image, &(struct teselo_reader){ read_picture, edition }, path, error);
}

static enum teselo_status take_picture(struct tsl_edition *edition, const char *path,
                                       struct teselo_error *error)
{
    const size_t length = strlen(path);
    struct teselo_image *image;

    if (find_picture(edition, path))
        return TESELO_OK;

    struct picture *const picture = calloc(1, sizeof(*picture) + length + 1);

    if (!picture || !tsl_table_add(&edition->pictures, tsl_hash_bytes(path, length), picture)) {
        free(picture);
        return tsl_fail_memory(error);
    }
    memcpy(picture->path, path, length + 1);
    TSL_TRY(teselo_file_read(&picture->file, &edition->reader, path, error));
    TSL_TRY(tsl_edition_picture(edition, path, &image, error));

    const struct teselo_size size = teselo_image_size(image);

    teselo_image_destroy(image);
    edition->bytes += picture->file.size;
    if (edition->bytes > budget(edition))
        teselo_file_release(&picture->file);
    if (size.width > TESELO_MAX_TILE_SIDE || size.height > TESELO_MAX_TILE_SIDE)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "%s: is past the limit for a card, %d pixels a side", path,
                        TESELO_MAX_TILE_SIDE);
    return TESELO_OK;
}

const struct tsl_entry *tsl_edition_place(const struct tsl_edition *edition, const char *name)
{
    const struct tsl_entry *entry = nullptr;

    if (name)
        tsl_directory_find(&edition->directory, name, strlen(name), &entry, nullptr);
    return entry;
}

/* The scene knows which languages it takes. */
static enum teselo_status check_language(struct teselo_scene *scene, const char *language,
                                         struct teselo_error *error)
{
    char before[TESELO_MAX_LANGUAGE + 1];

    snprintf(before, sizeof(before), "%s", teselo_scene_language(scene));
    TSL_TRY(teselo_scene_set_language(scene, language, error));
    return teselo_scene_set_language(scene, before, error);
}

enum teselo_status tsl_edition_check_action(const struct tsl_edition *edition,
                                            const struct teselo_action *action,
                                            struct teselo_error *error)
{
    const struct tsl_directory *const directory = &edition->directory;
    const struct tsl_entry *entry;
    struct teselo_world *world;

    if (action->language)
        TSL_TRY(check_language(edition->scene, action->language, error));
    TSL_TRY(tsl_directory_check_layers(directory, action->hide, error));
    TSL_TRY(tsl_directory_check_layers(directory, action->show, error));
    TSL_TRY(tsl_directory_check_layers(directory, action->toggle, error));
    if (action->world)
        TSL_TRY(teselo_scene_need_world(&world, edition->scene, action->world, error));
    if (action->go)
        TSL_TRY(tsl_directory_find(directory, action->go, strlen(action->go), &entry, error));
    if (!action->card)
        return TESELO_OK;
    TSL_TRY(tsl_directory_find(directory, action->card, strlen(action->card), &entry, error));
    if (!tsl_has_card(&entry->properties))
        return TSL_FAIL(error, TESELO_ERROR_NOT_FOUND,
                        "object %u in \"%s\" has no card; give it " TSL_TITLE, entry->id,
                        entry->world_name);
    return TESELO_OK;
}

/* Whether a property is `name` or one of its translations, and says something. */
static bool is_variant(const struct teselo_property *property, const char *name)
{
    const size_t length = strlen(name);

    return property->text && *property->text && !strncmp(property->name, name, length) &&
           (!property->name[length] || property->name[length] == '.');
}

static void pass_warning(void *user, enum teselo_log_level, const char *message)
{
    void *const *const context = user;

    tsl_content_warn(context[0], "%s: %s", (const char *)context[1], message);
}

static enum teselo_status check_card_part(struct tsl_edition *edition, const struct teselo_log *log,
                                          const struct teselo_property *property,
                                          struct teselo_error *error)
{
    const struct teselo_text_style style = { .family = edition->settings.card.font.text,
                                             .pixel_size = 16 };

    if (is_variant(property, TSL_TITLE) || is_variant(property, TSL_TEXT))
        return teselo_text_check(teselo_scene_fonts(edition->scene), property->text, &style, log,
                                 error);
    if (!is_variant(property, TSL_PICTURE))
        return TESELO_OK;
    if (property->type != TESELO_PROPERTY_FILE)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT, "%s must be of type file", property->name);
    return take_picture(edition, property->text, error);
}

static enum teselo_status survive_at(struct tsl_content *problems, const char *origin,
                                     enum teselo_status status, struct teselo_error *error)
{
    if (status)
        tsl_error_prefix(error, "%s", origin);
    return tsl_content_survive(problems, status, error);
}

static enum teselo_status check_hotspot(struct tsl_edition *edition, struct tsl_content *problems,
                                        const struct tsl_entry *entry, struct teselo_error *error)
{
    char origin[sizeof(error->message)];
    void *context[] = { problems, origin };
    const struct teselo_log log = { pass_warning, (void *)context };
    struct tsl_hotspot hotspot;

    snprintf(origin, sizeof(origin), "%s: object %u in \"%s\"", edition->options->path, entry->id,
             entry->world_name);
    tsl_hotspot_read(&hotspot, &entry->properties, entry->site);
    TSL_TRY(survive_at(problems, origin, tsl_edition_check_action(edition, &hotspot.action, error),
                       error));
    for (size_t i = 0; hotspot.card && i < hotspot.card->count; i++)
        TSL_TRY(survive_at(problems, origin,
                           check_card_part(edition, &log, &hotspot.card->items[i], error), error));
    return TESELO_OK;
}

/* A setting that fails is dropped, for the sake of a start that goes on without it. */
static enum teselo_status survive_setting(const struct tsl_edition *edition,
                                          struct tsl_content *problems, struct tsl_name *name,
                                          enum teselo_status status, struct teselo_error *error)
{
    if (!status)
        return TESELO_OK;
    name->text = nullptr;
    /* Whoever gave a single key is there to see it fail. */
    if (!name->file) {
        tsl_error_prefix(error, "%s", edition->options->path);
        return status;
    }
    tsl_error_prefix(error, "%s:%u", name->file, name->line);
    return tsl_content_survive(problems, status, error);
}

static enum teselo_status check_tour(const struct tsl_edition *edition, struct teselo_error *error)
{
    const char *list = edition->settings.idle.tour.text, *item;
    const struct tsl_entry *entry;
    size_t length;

    while (tsl_next_item(&list, &item, &length))
        TSL_TRY(tsl_directory_find(&edition->directory, item, length, &entry, error));
    return TESELO_OK;
}

static enum teselo_status load_font(const struct tsl_edition *edition, struct teselo_error *error)
{
    const char *const font = edition->settings.card.font.text;

    if (!font || !tsl_is_font_file(font))
        return TESELO_OK;
    return teselo_fonts_load(teselo_scene_fonts(edition->scene), &edition->files, font, error);
}

static enum teselo_status check_settings(struct tsl_edition *edition, struct tsl_content *problems,
                                         struct teselo_error *error)
{
    struct tsl_settings *const settings = &edition->settings;
    typeof(settings->home) *const home = &settings->home;
    struct tsl_name *const socket = &settings->control.socket;
    struct sockaddr_un address;
    const struct {
        struct tsl_name *name;
        struct teselo_action use;
    } uses[] = {
        { &home->world, { .world = home->world.text } },
        { &home->place, { .go = home->place.text } },
        { &home->marker, { .go = home->marker.text } },
        { &home->language, { .language = home->language.text } },
        { &home->hide, { .hide = home->hide.text } },
        { &home->show, { .show = home->show.text } },
    };

    for (size_t i = 0; i < TSL_COUNT(uses); i++)
        TSL_TRY(survive_setting(edition, problems, uses[i].name,
                                tsl_edition_check_action(edition, &uses[i].use, error), error));
    if (socket->text)
        TSL_TRY(survive_setting(edition, problems, socket,
                                tsl_socket_address(&address, socket->text, error), error));
    TSL_TRY(survive_setting(edition, problems, &settings->idle.tour, check_tour(edition, error),
                            error));
    return survive_setting(edition, problems, &settings->card.font, load_font(edition, error),
                           error);
}

static enum teselo_status survey_map(struct tsl_edition *edition, struct tsl_map_id site,
                                     const char *world_name, struct teselo_error *error)
{
    struct teselo_map *map;
    const enum teselo_status status = teselo_world_get_map(site.world, site.number, &map, error);

    /* A grid may have gaps. */
    if (status == TESELO_ERROR_NOT_FOUND && teselo_world_grid(site.world)) {
        edition->bytes += MISSING_MAP_BYTES;
        return TESELO_OK;
    }
    TSL_TRY(status);

    const bool added = tsl_directory_add(&edition->directory, map, site, world_name);

    edition->bytes += tsl_map_memory(map);
    teselo_map_destroy(map);
    return added ? TESELO_OK : tsl_fail_memory(error);
}

/*
 * Loads the maps, which leaves those in memory that fit the budget. Unless it must be thorough, it
 * stops there if nothing can refer to the rest, so that a large world starts quickly.
 */
static enum teselo_status survey(struct tsl_edition *edition, struct tsl_content *problems,
                                 bool thorough, struct teselo_error *error)
{
    struct teselo_world *world;

    thorough |= edition->settings.unattended || edition->settings.control.socket.text;
    for (size_t i = 0; (world = teselo_scene_world(edition->scene, i)); i++) {
        for (uint32_t number = 0; number < teselo_world_map_count(world); number++) {
            if (!thorough && !edition->directory.hotspots.count && edition->bytes > budget(edition))
                return TESELO_OK;
            TSL_TRY(
                tsl_content_survive(problems,
                                    survey_map(edition, (struct tsl_map_id){ world, number },
                                               teselo_scene_world_name(edition->scene, i), error),
                                    error));
        }
    }
    return TESELO_OK;
}

static enum teselo_status load_content(struct tsl_edition *edition, struct tsl_content *problems,
                                       struct teselo_log log, bool thorough,
                                       struct teselo_error *error)
{
    struct teselo_load_options load = edition->options->load;

    load.reader = edition->reader;
    load.log = log;
    TSL_TRY(teselo_scene_load(&edition->scene, edition->options->path, &load, error));
    TSL_TRY(teselo_scene_set_paging(edition->scene,
                                    &(struct teselo_paging){ .budget = budget(edition) }, error));
    TSL_TRY(survey(edition, problems, thorough, error));
    TSL_TRY(check_settings(edition, problems, error));
    TSL_EACH (entry, &edition->directory.hotspots)
        TSL_TRY(check_hotspot(edition, problems, *entry, error));
    return TESELO_OK;
}

/* Problems with settings and hotspots are collected as a loader's are. */
static enum teselo_status open_problems(const struct tsl_edition *edition,
                                        struct tsl_content **problems, struct teselo_error *error)
{
    const struct teselo_load_options options = { .reader = edition->files,
                                                 .log = edition->options->load.log };

    return tsl_content_create(problems, &options, error);
}

static enum teselo_status read_settings(struct tsl_edition *edition, struct tsl_content *problems,
                                        struct teselo_error *error)
{
    return tsl_settings_read(&edition->settings, problems, edition->options->settings,
                             edition->options->setting_count, error);
}

enum teselo_status tsl_edition_load(struct tsl_edition *edition, enum tsl_occasion occasion,
                                    struct teselo_error *error)
{
    const struct teselo_log log = edition->options->load.log;
    struct tsl_content *problems;

    TSL_TRY(open_problems(edition, &problems, error));

    enum teselo_status status = read_settings(edition, problems, error);

    if (occasion == TSL_AT_START)
        tsl_content_begin_check(problems);
    if (!status)
        status = load_content(edition, problems, log, occasion == TSL_AT_RELOAD, error);
    tsl_content_destroy(problems);
    TSL_TRY(status);
    return teselo_scene_set_paging(edition->scene,
                                   &(struct teselo_paging){ budget(edition), true, log }, error);
}

static enum teselo_status check(struct tsl_edition *edition, struct tsl_content *problems,
                                struct teselo_summary *summary, struct teselo_error *error)
{
    const struct teselo_kiosk_options *const options = edition->options;
    struct teselo_error last;

    tsl_content_begin_check(problems);
    tsl_content_survive(problems, read_settings(edition, problems, &last), &last);

    const enum teselo_status status =
        teselo_scene_check(options->path, &options->load, summary, error);

    /* Names can be looked up only in content that loads. Its warnings have been given. */
    if (!status)
        tsl_content_survive(
            problems, load_content(edition, problems, (struct teselo_log){}, false, &last), &last);
    summary->errors += tsl_content_summary(problems)->errors;
    summary->warnings += tsl_content_summary(problems)->warnings;

    const struct teselo_error *const first = tsl_content_first_error(problems);

    return first->status ? TSL_FAIL(error, first->status, "%s", first->message) : status;
}

enum teselo_status teselo_kiosk_check(const struct teselo_kiosk_options *options,
                                      struct teselo_summary *summary, struct teselo_error *error)
{
    struct teselo_summary found = {};
    struct tsl_edition edition;
    struct tsl_content *problems;

    tsl_edition_init(&edition, options);

    enum teselo_status status = open_problems(&edition, &problems, error);

    if (!status)
        status = check(&edition, problems, &found, error);
    tsl_content_destroy(problems);
    tsl_edition_clear(&edition);
    if (summary)
        *summary = found;
    return status;
}
