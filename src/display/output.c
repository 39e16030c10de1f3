#include "display/output.h"

#include <drm_fourcc.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "display/mode.h"

struct search {
    const struct tsl_card *card;
    const struct teselo_kms_options *options;
    const struct tsl_output *last;
    drmModeRes *resources;
    drmModeConnector *connector;
};

void tsl_connector_name(char name[TSL_CONNECTOR_NAME_SIZE], const drmModeConnector *connector)
{
    const char *type = drmModeGetConnectorTypeName(connector->connector_type);

    snprintf(name, TSL_CONNECTOR_NAME_SIZE, "%s-%u", type ? type : "Unknown",
             connector->connector_type_id);
}

uint32_t tsl_format_fourcc(enum teselo_format format)
{
    return format == TESELO_FORMAT_RGB565 ? DRM_FORMAT_RGB565 : DRM_FORMAT_XRGB8888;
}

/* 0 for a connector that will not do. Some that work, such as composite, are always "unknown". */
static int connector_merit(const struct search *search, const drmModeConnector *connector)
{
    char name[TSL_CONNECTOR_NAME_SIZE];

    tsl_connector_name(name, connector);
    if (connector->connection == DRM_MODE_DISCONNECTED || !connector->count_modes ||
        (search->options->connector && strcasecmp(name, search->options->connector) != 0))
        return 0;
    return 1 + 4 * (connector->connection == DRM_MODE_CONNECTED) +
           2 * (search->last && search->last->connector == connector->connector_id) +
           !!tsl_mode_choose(connector, search->options->mode, nullptr);
}

static drmModeConnector *find_connector(const struct search *search)
{
    drmModeConnector *best = nullptr;
    int best_merit = 0;

    for (int i = 0; search->resources && i < search->resources->count_connectors; i++) {
        drmModeConnector *connector =
            drmModeGetConnector(search->card->fd, search->resources->connectors[i]);
        const int merit = connector ? connector_merit(search, connector) : 0;

        if (merit > best_merit) {
            drmModeFreeConnector(best);
            best = connector;
            best_merit = merit;
        } else {
            drmModeFreeConnector(connector);
        }
    }
    return best;
}

/* The index of the CRTC that feeds the connector, else of an idle one, else of any that can. */
static int find_crtc(const struct search *search, drmModeModeInfo *current)
{
    const int fd = search->card->fd;
    const uint32_t possible = drmModeConnectorGetPossibleCrtcs(fd, search->connector);
    drmModeEncoder *encoder = drmModeGetEncoder(fd, search->connector->encoder_id);
    const uint32_t bound = encoder ? encoder->crtc_id : 0;
    int best = -1, best_merit = 0;

    drmModeFreeEncoder(encoder);
    for (int i = 0; i < search->resources->count_crtcs; i++) {
        drmModeCrtc *crtc = drmModeGetCrtc(fd, search->resources->crtcs[i]);

        if (crtc && possible >> i & 1) {
            const int merit = 1 + 2 * (crtc->crtc_id == bound) + !crtc->mode_valid;

            if (crtc->crtc_id == bound)
                *current = crtc->mode;
            if (merit > best_merit) {
                best = i;
                best_merit = merit;
            }
        }
        drmModeFreeCrtc(crtc);
    }
    return best;
}

static drmModePlane *find_plane(const struct search *search, int crtc)
{
    drmModePlaneRes *planes = drmModeGetPlaneResources(search->card->fd);
    drmModePlane *found = nullptr;

    for (uint32_t i = 0; planes && i < planes->count_planes && !found; i++) {
        drmModePlane *plane = drmModeGetPlane(search->card->fd, planes->planes[i]);

        if (plane && plane->possible_crtcs >> crtc & 1 &&
            (!plane->crtc_id || plane->crtc_id == search->resources->crtcs[crtc]) &&
            tsl_card_property(search->card, plane->plane_id, "type").value ==
                DRM_PLANE_TYPE_PRIMARY)
            found = plane;
        else
            drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
    return found;
}

static bool plane_offers(const drmModePlane *plane, enum teselo_format format)
{
    for (uint32_t i = 0; i < plane->count_formats; i++)
        if (plane->formats[i] == tsl_format_fourcc(format))
            return true;
    return false;
}

static enum teselo_status check_format(const drmModePlane *plane, enum teselo_format format,
                                       struct teselo_error *error)
{
    static const char *const names[] = { "xrgb8888", "rgb565" };
    const enum teselo_format other =
        format == TESELO_FORMAT_RGB565 ? TESELO_FORMAT_XRGB8888 : TESELO_FORMAT_RGB565;

    if (plane_offers(plane, format))
        return TESELO_OK;
    if (plane_offers(plane, other))
        return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED, "cannot show %s; use --format %s",
                        names[format], names[other]);
    return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED,
                    "can show neither xrgb8888 nor rgb565, the formats that Teselo draws");
}

static enum teselo_status choose_mode(struct tsl_output *output, const struct search *search,
                                      const drmModeModeInfo *keep, struct teselo_error *error)
{
    const struct teselo_mode wish = search->options->mode;

    output->native = *tsl_mode_choose(search->connector, (struct teselo_mode){}, nullptr);
    if (search->last && search->last->connector == output->connector)
        keep =
            tsl_mode_equal(&search->last->native, &output->native) ? &search->last->mode : nullptr;

    const drmModeModeInfo *mode = tsl_mode_choose(search->connector, wish, keep);

    if (!mode)
        return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED,
                        "has no mode %dx%d%s; its own is %dx%d, and 'teselo info' lists the rest",
                        wish.size.width, wish.size.height,
                        wish.refresh > 0 ? " at that refresh rate" : "", output->native.hdisplay,
                        output->native.vdisplay);
    output->mode = *mode;
    return TESELO_OK;
}

/* The property names the side of the panel that is at the top, where the picture's top must go. */
static enum teselo_rotation panel_rotation(const struct tsl_card *card, uint32_t connector)
{
    static const char *const labels[] = {
        [TESELO_ROTATE_90] = "Right Side Up",
        [TESELO_ROTATE_180] = "Upside Down",
        [TESELO_ROTATE_270] = "Left Side Up",
    };
    const struct tsl_property property = tsl_card_property(card, connector, "panel orientation");

    for (unsigned rotation = TESELO_ROTATE_90; rotation <= TESELO_ROTATE_270; rotation++)
        if (strcmp(property.label, labels[rotation]) == 0)
            return (enum teselo_rotation)rotation;
    return TESELO_ROTATE_0;
}

static enum teselo_status route(struct tsl_output *output, const struct search *search,
                                struct teselo_error *error)
{
    drmModeModeInfo current = {};
    const int crtc = find_crtc(search, &current);
    drmModePlane *plane = crtc < 0 ? nullptr : find_plane(search, crtc);

    if (!plane)
        return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED, "has no CRTC and plane to feed it");

    const enum teselo_status status = check_format(plane, search->options->format, error);

    output->connector = search->connector->connector_id;
    output->crtc = search->resources->crtcs[crtc];
    output->plane = plane->plane_id;
    output->rotation = panel_rotation(search->card, output->connector);
    output->link_bad = tsl_card_property(search->card, output->connector, "link-status").value ==
                       DRM_MODE_LINK_STATUS_BAD;
    drmModeFreePlane(plane);
    return status ? status : choose_mode(output, search, &current, error);
}

enum teselo_status tsl_output_find(struct tsl_output *output, const struct tsl_card *card,
                                   const struct teselo_kms_options *options,
                                   const struct tsl_output *last, struct teselo_error *error)
{
    struct search search = { card, options, last, drmModeGetResources(card->fd), nullptr };
    enum teselo_status status = TESELO_ERROR_NOT_FOUND;

    search.connector = find_connector(&search);
    if (search.connector) {
        tsl_connector_name(output->name, search.connector);
        status = route(output, &search, error);
        if (status)
            tsl_error_prefix(error, "%s: %s", card->path, output->name);
    } else {
        teselo_error_set(error, status, "%s: %s; 'teselo info' lists the cards", card->path,
                         search.resources ? "no screen is connected" : "not a card with outputs");
    }
    drmModeFreeConnector(search.connector);
    drmModeFreeResources(search.resources);
    return status;
}
