/* teselo info: the cards, the input devices and the CPU tier, as JSON or as text made from it. */
#include <stdio.h>
#include <teselo/teselo.h>

#include "cli/commands.h"
#include "cli/output.h"

constexpr int MODES_IN_A_LINE = 5;

struct survey {
    json_t *cards, *devices;
    bool incomplete; /* Memory ran out. */
};

static void append(struct survey *survey, json_t *array, json_t *value)
{
    survey->incomplete |= json_array_append_new(array, value) != 0;
}

static json_t *describe_connector(struct survey *survey, const struct teselo_connector *connector)
{
    json_t *const modes = json_array();

    for (size_t i = 0; i < connector->mode_count; i++) {
        const struct teselo_mode mode = connector->modes[i];

        append(survey, modes,
               json_pack("{si si sf}", "width", mode.size.width, "height", mode.size.height,
                         "refresh", mode.refresh));
    }
    return json_pack("{so ss so}", "name", text_to_json(connector->name), "status",
                     connector->status, "modes", modes);
}

static void add_card(void *user, const struct teselo_card *card)
{
    struct survey *const survey = user;
    json_t *const connectors = json_array();

    for (size_t i = 0; i < card->connector_count; i++)
        append(survey, connectors, describe_connector(survey, &card->connectors[i]));
    append(survey, survey->cards,
           json_pack("{so so sb so so}", "path", text_to_json(card->path), "driver",
                     text_to_json(card->driver), "atomic", card->atomic, "problem",
                     text_to_json(card->problem), "connectors", connectors));
}

static void add_device(void *user, const struct teselo_device *device)
{
    struct survey *const survey = user;

    append(survey, survey->devices,
           json_pack("{so so ss so}", "path", text_to_json(device->path), "name",
                     text_to_json(device->name), "kind", device->kind, "problem",
                     text_to_json(device->problem)));
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void print_connector(const json_t *connector)
{
    const json_t *mode;
    size_t i;

    printf("    %s: %s", text_of(connector, "name"), text_of(connector, "status"));
    json_array_foreach (json_object_get(connector, "modes"), i, mode)
        printf("%s%.0fx%.0f@%.4g", i % MODES_IN_A_LINE ? " " : "\n      ", number_of(mode, "width"),
               number_of(mode, "height"), number_of(mode, "refresh"));
    putchar('\n');
}

static void print_card(const json_t *card)
{
    const json_t *const connectors = json_object_get(card, "connectors");
    const json_t *connector;
    size_t i;

    if (*text_of(card, "driver"))
        printf("  %s: %s, %s\n", text_of(card, "path"), text_of(card, "driver"),
               !json_array_size(connectors)                    ? "no outputs"
               : json_is_true(json_object_get(card, "atomic")) ? "atomic"
                                                               : "legacy");
    json_array_foreach (connectors, i, connector)
        print_connector(connector);
    if (text_of(card, "problem"))
        printf("  %s\n", text_of(card, "problem"));
}

static void print_device(const json_t *device)
{
    if (text_of(device, "problem"))
        printf("  %s\n", text_of(device, "problem"));
    else
        printf("  %s: %s (%s)\n", text_of(device, "path"), text_of(device, "kind"),
               text_of(device, "name"));
}

static void print_text(const json_t *all)
{
    const json_t *const devices = json_object_get(all, "devices");
    const json_t *item;
    size_t i;

    printf("Teselo %s\nCPU tier: %s\nScreens:\n", text_of(all, "version"), text_of(all, "tier"));
    json_array_foreach (json_object_get(all, "cards"), i, item)
        print_card(item);
    if (text_of(all, "no_screen"))
        printf("  %s\n", text_of(all, "no_screen"));
    printf("Input devices:%s\n", json_array_size(devices) ? "" : " none");
    json_array_foreach (devices, i, item)
        print_device(item);
}

int run_info(const struct options *options)
{
    struct survey survey = { json_array(), json_array(), false };
    struct teselo_error error;
    const enum teselo_status status = teselo_display_list(add_card, &survey, &error);

    teselo_console_list(add_device, &survey);

    json_t *const all =
        json_pack("{ss ss so so so}", "version", teselo_version(), "tier", teselo_cpu_tier(),
                  "no_screen", text_to_json(status ? error.message : nullptr), "cards",
                  survey.cards, "devices", survey.devices);

    if (!all || survey.incomplete || status == TESELO_ERROR_MEMORY) {
        json_decref(all);
        return report_failure(&(struct teselo_error){ TESELO_ERROR_MEMORY, "out of memory" });
    }
    if (options->json)
        return print_json(all);
    print_text(all);
    json_decref(all);
    return EXIT_SUCCESS;
}
