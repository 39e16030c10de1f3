/* Describing the cards to people. */
#include "base/arena.h"
#include "base/error.h"
#include "display/mode.h"
#include "display/output.h"

static struct teselo_connector describe_connector(const drmModeConnector *connector,
                                                  struct tsl_arena *arena)
{
    const size_t count = (size_t)connector->count_modes;
    struct teselo_mode *modes = tsl_arena_alloc(arena, count, sizeof(*modes));
    char name[TSL_CONNECTOR_NAME_SIZE];

    for (size_t i = 0; modes && i < count; i++)
        modes[i] = tsl_mode_describe(&connector->modes[i]);
    tsl_connector_name(name, connector);
    return (struct teselo_connector){
        .name = tsl_arena_string(arena, name),
        .status = connector->connection == DRM_MODE_CONNECTED      ? "connected"
                  : connector->connection == DRM_MODE_DISCONNECTED ? "disconnected"
                                                                   : "unknown",
        .modes = modes,
        .mode_count = count,
    };
}

static void describe_card(struct teselo_card *description, const struct tsl_card *card,
                          struct tsl_arena *arena)
{
    drmVersion *version = drmGetVersion(card->fd);
    drmModeRes *resources = drmModeGetResources(card->fd);
    const size_t count = resources ? (size_t)resources->count_connectors : 0;
    struct teselo_connector *connectors = tsl_arena_alloc(arena, count, sizeof(*connectors));

    for (size_t i = 0; connectors && i < count; i++) {
        drmModeConnector *connector = drmModeGetConnector(card->fd, resources->connectors[i]);

        if (connector)
            connectors[description->connector_count++] = describe_connector(connector, arena);
        drmModeFreeConnector(connector);
    }
    if (version)
        description->driver = tsl_arena_string(arena, version->name);
    description->atomic = card->atomic;
    description->connectors = connectors;
    drmModeFreeResources(resources);
    drmFreeVersion(version);
}

static bool may_have_screen(const struct teselo_card *card)
{
    for (size_t i = 0; i < card->connector_count; i++)
        if (card->connectors[i].mode_count)
            return true;
    return card->problem != nullptr;
}

enum teselo_status teselo_display_list(void (*visit)(void *user, const struct teselo_card *card),
                                       void *user, struct teselo_error *error)
{
    struct tsl_arena arena = {};
    bool found = false;
    glob_t paths;

    TSL_TRY(tsl_card_find_all(&paths, error));
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        struct teselo_card description = { .path = paths.gl_pathv[i], .driver = "" };
        struct teselo_error problem;
        struct tsl_card card;

        if (tsl_card_open(&card, description.path, false, &problem)) {
            description.problem = problem.message;
        } else {
            describe_card(&description, &card, &arena);
            if (description.connector_count && tsl_card_take(&card, &problem))
                description.problem = problem.message;
            tsl_card_close(&card);
        }
        if (arena.failed)
            break;
        found |= may_have_screen(&description);
        visit(user, &description);
    }

    const enum teselo_status status = arena.failed ? tsl_fail_memory(error)
                                      : found      ? TESELO_OK
                                                   : tsl_fail_no_screen(true, error);

    tsl_arena_clear(&arena);
    globfree(&paths);
    return status;
}
