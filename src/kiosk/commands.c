/* The commands of the control socket. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "formats/ini-value.h"
#include "formats/text.h"
#include "kiosk/kiosk.h"

/* What a waiting client has in place of the number of a reload. */
constexpr int AWAITS_REST = 0;

struct request {
    struct teselo_kiosk *kiosk;
    struct tsl_client *client;
    char *argument;
    struct teselo_error error;
};

json_t *tsl_json_text(const char *text)
{
    char escaped[4 * TSL_MAX_COMMAND];

    return text ? json_string(teselo_text_escape(escaped, sizeof(escaped), text)) : json_null();
}

char *tsl_json_line(json_t *value)
{
    char *const line = value ? json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15)) : nullptr;

    json_decref(value);
    return line;
}

static void answer(struct teselo_kiosk *kiosk, struct tsl_client *client, json_t *value)
{
    tsl_server_answer(&kiosk->server, client, tsl_json_line(value), nullptr, 0);
}

static void answer_result(struct teselo_kiosk *kiosk, struct tsl_client *client,
                          const struct teselo_error *result)
{
    answer(kiosk, client,
           result->status ? json_pack("{s:b, s:o, s:i}", "ok", false, "error",
                                      tsl_json_text(result->message), "code", result->status)
                          : json_pack("{s:b}", "ok", true));
}

static json_t *describe_screen(const struct teselo_screen *screen)
{
    if (!screen->mode.size.width)
        return json_null();
    return json_pack("{s:o, s:o, s:i, s:i, s:f}", "device", tsl_json_text(screen->device),
                     "connector", tsl_json_text(screen->connector), "width",
                     screen->mode.size.width, "height", screen->mode.size.height, "refresh",
                     screen->mode.refresh);
}

static enum teselo_status run_status(struct request *request)
{
    struct teselo_kiosk *const kiosk = request->kiosk;
    const struct teselo_kiosk_status status = teselo_kiosk_status(kiosk);
    json_t *const value = json_pack("{s:b, s:s, s:o}", "ok", true, "version", teselo_version(),
                                    "content", tsl_json_text(kiosk->options.path));
    const struct {
        const char *key;
        json_t *value;
    } members[] = {
        { "screen", describe_screen(teselo_display_screen(teselo_loop_display(kiosk->loop))) },
        { "world", tsl_json_text(status.world) },
        { "x", json_real(status.middle.x) },
        { "y", json_real(status.middle.y) },
        { "zoom", json_real(status.zoom) },
        { "language", tsl_json_text(status.language) },
        { "card", tsl_json_text(status.card) },
        { "moving", json_boolean(status.moving) },
        { "touring", json_boolean(status.touring) },
        { "blank", json_boolean(status.blank) },
        { "frames", json_integer((json_int_t)status.frames) },
        { "uptime_ms", json_integer((json_int_t)status.uptime) },
        { "reloading", json_boolean(status.reloading) },
        { "reloads", json_integer((json_int_t)status.reloads) },
        { "failed_reloads", json_integer((json_int_t)status.failed_reloads) },
        { "reload_error", tsl_json_text(status.reload_error) },
    };

    for (size_t i = 0; i < TSL_COUNT(members); i++)
        json_object_set_new(value, members[i].key, members[i].value);
    answer(kiosk, request->client, value);
    return TESELO_OK;
}

/* The client saves it: the kiosk needs no right to write, and spends no time compressing. */
static enum teselo_status run_screenshot(struct request *request)
{
    struct teselo_surface picture;

    TSL_TRY(teselo_kiosk_screenshot(request->kiosk, &picture, &request->error));
    tsl_server_answer(&request->kiosk->server, request->client,
                      tsl_json_line(json_pack("{s:b, s:{s:i, s:i}}", "ok", true, "picture", "width",
                                              picture.width, "height", picture.height)),
                      picture.pixels, picture.pitch * (size_t)picture.height);
    return TESELO_OK;
}

/* One that has begun may have read the files before the client changed them. */
static enum teselo_status run_reload(struct request *request)
{
    request->client->awaited = request->kiosk->reload.begun + 1;
    teselo_kiosk_reload(request->kiosk);
    return TESELO_OK;
}

static enum teselo_status run_blank(struct request *request)
{
    teselo_kiosk_set_blank(request->kiosk, true);
    return TESELO_OK;
}

static enum teselo_status run_wake(struct request *request)
{
    teselo_kiosk_set_blank(request->kiosk, false);
    return TESELO_OK;
}

static enum teselo_status act(struct request *request, struct teselo_action action)
{
    return teselo_kiosk_act(request->kiosk, &action, &request->error);
}

static enum teselo_status run_go(struct request *request)
{
    const struct tsl_edition *const edition = &request->kiosk->visit->edition;
    const double limit = (double)TESELO_MAX_COORDINATE;
    const char *const name = request->argument;
    char *text = request->argument;
    struct teselo_vector at;

    if (tsl_edition_place(edition, name))
        return act(request, (struct teselo_action){ .go = name });
    if (tsl_scan_decimal(&text, -limit, limit, &at.x) && tsl_scan_mark(&text, ",") &&
        tsl_scan_decimal(&text, -limit, limit, &at.y) && !*text)
        return act(request, (struct teselo_action){ .at = &at });
    if (teselo_scene_find_world(edition->scene, name))
        return act(request, (struct teselo_action){ .world = name });
    return act(request, (struct teselo_action){ .go = name });
}

static enum teselo_status run_zoom(struct request *request)
{
    char *text = request->argument;
    double zoom;

    if (!tsl_scan_decimal(&text, TESELO_MIN_ZOOM, TESELO_MAX_ZOOM, &zoom) || *text)
        return TSL_FAIL(&request->error, TESELO_ERROR_ARGUMENT,
                        "zoom needs a number from 0.004 to %d, not \"%s\"", TESELO_MAX_ZOOM,
                        request->argument);
    return act(request, (struct teselo_action){ .zoom = zoom });
}

static enum teselo_status run_tap(struct request *request)
{
    return teselo_kiosk_trigger(request->kiosk, request->argument, &request->error);
}

static enum teselo_status run_home(struct request *request)
{
    return act(request, (struct teselo_action){ .home = true });
}

static enum teselo_status run_close(struct request *request)
{
    return act(request, (struct teselo_action){ .close = true });
}

#define MEMBER(name) offsetof(struct teselo_action, name)

static const struct command {
    const char *name;
    const char *argument; /* what it needs, or NULL */
    enum teselo_status (*run)(struct request *request);
    size_t member; /* without run: the text of an action that the argument is */
} commands[] = {
    { "status", nullptr, run_status, 0 },
    { "screenshot", nullptr, run_screenshot, 0 },
    { "reload", nullptr, run_reload, 0 },
    { "blank", nullptr, run_blank, 0 },
    { "wake", nullptr, run_wake, 0 },
    { "go", "a place, a world or X,Y", run_go, 0 },
    { "world", "a world's name", nullptr, MEMBER(world) },
    { "zoom", "a number", run_zoom, 0 },
    { "home", nullptr, run_home, 0 },
    { "tap", "a hotspot's name", run_tap, 0 },
    { "card", "a place's name", nullptr, MEMBER(card) },
    { "close", nullptr, run_close, 0 },
    { "show", "a list of layers", nullptr, MEMBER(show) },
    { "hide", "a list of layers", nullptr, MEMBER(hide) },
    { "toggle", "a list of layers", nullptr, MEMBER(toggle) },
    { "language", "a language such as fr", nullptr, MEMBER(language) },
};

static enum teselo_status run_command(struct request *request, const struct command *command)
{
    struct teselo_action action = {};

    if (command->argument && !*request->argument)
        return TSL_FAIL(&request->error, TESELO_ERROR_ARGUMENT, "%s needs %s", command->name,
                        command->argument);
    if (!command->argument && *request->argument)
        return TSL_FAIL(&request->error, TESELO_ERROR_ARGUMENT, "%s takes no argument",
                        command->name);
    if (command->run)
        return command->run(request);
    *(const char **)((char *)&action + command->member) = request->argument;
    return act(request, action);
}

static enum teselo_status run_line(struct request *request, char *line)
{
    char names[sizeof(request->error.message)] = "";
    size_t used = 0;

    if (!line)
        return TSL_FAIL(&request->error, TESELO_ERROR_LIMIT,
                        "a command must be shorter than %d bytes", TSL_MAX_COMMAND);
    for (size_t length = strlen(line); length && tsl_is_space(line[length - 1]);)
        line[--length] = '\0';

    const char *const word = tsl_scan_word(&line);

    request->argument = line + strspn(line, TSL_BLANKS);
    for (size_t i = 0; i < TSL_COUNT(commands); i++) {
        if (tsl_same_word(word, commands[i].name))
            return run_command(request, &commands[i]);
        used += (size_t)snprintf(names + used, sizeof(names) - used, "%s%s", i ? ", " : "",
                                 commands[i].name);
    }
    return TSL_FAIL(&request->error, TESELO_ERROR_ARGUMENT,
                    "there is no command \"%.100s\"; there is %s", word, names);
}

void tsl_commands_hear(void *user, struct tsl_client *client, char *line)
{
    struct request request = { .kiosk = user, .client = client };

    client->awaited = AWAITS_REST;
    if (run_line(&request, line))
        answer_result(request.kiosk, client, &request.error);
}

/* A move is answered once it has ended, so that a screenshot that follows shows where it led. */
void tsl_commands_dispatch(struct teselo_kiosk *kiosk)
{
    static const struct teselo_error success = { TESELO_OK, "" };

    for (size_t i = 0; i < TSL_MAX_CLIENTS; i++) {
        struct tsl_client *const client = &kiosk->server.clients[i];

        if (client->state != TSL_CLIENT_WAITING)
            continue;
        if (client->awaited == AWAITS_REST && tsl_visit_moves_until(kiosk->visit) == TESELO_NEVER)
            answer_result(kiosk, client, &success);
        else if (client->awaited != AWAITS_REST && client->awaited <= kiosk->reload.ended)
            answer_result(kiosk, client, &kiosk->reload.last);
    }
}
