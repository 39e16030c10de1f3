#include "display/card.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

/* The kernel names a frame buffer that it emulates on a card after the driver, as in "vc4drmfb". */
static bool is_emulated(const char *path)
{
    char name[64];

    snprintf(name, sizeof(name), "/sys/class/graphics/%s/name", strrchr(path, '/') + 1);

    FILE *file = fopen(name, "re");
    const bool emulated = file && fgets(name, sizeof(name), file) && strstr(name, "drm");

    if (file)
        fclose(file);
    return emulated;
}

enum teselo_status tsl_fail_no_screen(bool has_cards, struct teselo_error *error)
{
    glob_t found;

    teselo_error_set(error, TESELO_ERROR_NOT_FOUND, "no screen: %s",
                     has_cards ? "none is connected to any card; plug one in and switch it on"
                               : "there is no graphics card in /dev/dri; load its driver, or draw "
                                 "into a file with 'teselo render'");
    if (glob("/dev/fb[0-9]*", 0, nullptr, &found))
        return TESELO_ERROR_NOT_FOUND;
    for (size_t i = found.gl_pathc; i-- > 0;)
        if (!is_emulated(found.gl_pathv[i]))
            teselo_error_set(error, TESELO_ERROR_NOT_FOUND,
                             "no screen: there is only %s, which lacks KMS; load a DRM driver for "
                             "the panel, or draw into it as the example fbdev.c does",
                             found.gl_pathv[i]);
    globfree(&found);
    return TESELO_ERROR_NOT_FOUND;
}

enum teselo_status tsl_card_find_all(glob_t *paths, struct teselo_error *error)
{
    const int result = glob("/dev/dri/card[0-9]*", 0, nullptr, paths);

    if (result == GLOB_NOSPACE)
        return tsl_fail_memory(error);
    return result ? tsl_fail_no_screen(false, error) : TESELO_OK;
}

enum teselo_status tsl_card_fail(const struct tsl_card *card, const char *action, int number,
                                 struct teselo_error *error)
{
    return TSL_FAIL(error, tsl_errno_status(number), "%s: cannot %s: %s", card->path, action,
                    strerror(number));
}

enum teselo_status tsl_card_open(struct tsl_card *card, const char *path, bool legacy,
                                 struct teselo_error *error)
{
    *card = (struct tsl_card){ .fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY) };
    if (card->fd < 0) {
        const enum teselo_status status = tsl_errno_status(errno);

        return TSL_FAIL(error, status, "%s: %s; %s", path, strerror(errno),
                        status == TESELO_ERROR_PERMISSION
                            ? "join the group 'video' (sudo usermod -aG video,input $USER) and "
                              "log in again"
                            : "'teselo info' lists the cards");
    }
    snprintf(card->path, sizeof(card->path), "%s", path);
    drmSetClientCap(card->fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
    card->atomic = !legacy && drmSetClientCap(card->fd, DRM_CLIENT_CAP_ATOMIC, 1) == 0;
    return TESELO_OK;
}

void tsl_card_close(struct tsl_card *card)
{
    if (card->fd >= 0)
        close(card->fd);
    *card = (struct tsl_card){ .fd = -1 };
}

enum teselo_status tsl_card_take(const struct tsl_card *card, struct teselo_error *error)
{
    if (drmSetMaster(card->fd) == 0)
        return TESELO_OK;
    /* Without privileges, the kernel refuses before it looks whether the card is free. */
    if (errno != EBUSY && errno != EACCES)
        return tsl_card_fail(card, "take control", errno, error);
    return TSL_FAIL(error, TESELO_ERROR_BUSY,
                    "%s: a desktop or another program holds the card; switch to a text console "
                    "with Ctrl-Alt-F3 and run this there, or stop that program",
                    card->path);
}

static struct tsl_property describe(const drmModePropertyRes *property, uint64_t value)
{
    struct tsl_property result = { .id = property->prop_id, .value = value };

    for (int i = 0; i < property->count_enums; i++)
        if (property->enums[i].value == value)
            memcpy(result.label, property->enums[i].name, sizeof(result.label));
    return result;
}

struct tsl_property tsl_card_property(const struct tsl_card *card, uint32_t object,
                                      const char *name)
{
    drmModeObjectProperties *all =
        drmModeObjectGetProperties(card->fd, object, DRM_MODE_OBJECT_ANY);
    struct tsl_property result = {};

    for (uint32_t i = 0; all && i < all->count_props && !result.id; i++) {
        drmModePropertyRes *property = drmModeGetProperty(card->fd, all->props[i]);

        if (property && strcmp(property->name, name) == 0)
            result = describe(property, all->prop_values[i]);
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(all);
    return result;
}
