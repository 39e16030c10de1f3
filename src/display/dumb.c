#include "display/dumb.h"

#include <errno.h>
#include <sys/mman.h>

#include "base/surface.h"
#include "display/output.h"

enum teselo_status tsl_dumb_create(struct tsl_dumb *dumb, const struct tsl_card *card,
                                   struct teselo_size size, enum teselo_format format,
                                   struct teselo_error *error)
{
    struct drm_mode_create_dumb create = {
        .width = (uint32_t)size.width,
        .height = (uint32_t)size.height,
        .bpp = 8 * (uint32_t)tsl_format_bytes(format),
    };

    if (drmIoctl(card->fd, DRM_IOCTL_MODE_CREATE_DUMB, &create))
        return tsl_card_fail(card, "allocate a buffer", errno, error);
    dumb->handle = create.handle;

    const uint32_t handles[4] = { create.handle }, pitches[4] = { create.pitch }, offsets[4] = {};
    struct drm_mode_map_dumb map = { .handle = create.handle };

    if (drmModeAddFB2(card->fd, create.width, create.height, tsl_format_fourcc(format), handles,
                      pitches, offsets, &dumb->framebuffer, 0) ||
        drmIoctl(card->fd, DRM_IOCTL_MODE_MAP_DUMB, &map))
        return tsl_card_fail(card, "make a framebuffer", errno, error);

    void *pixels = mmap(nullptr, (size_t)create.size, PROT_READ | PROT_WRITE, MAP_SHARED, card->fd,
                        (off_t)map.offset);

    if (pixels == MAP_FAILED)
        return tsl_card_fail(card, "map a buffer", errno, error);
    dumb->bytes = (size_t)create.size;
    dumb->surface =
        (struct teselo_surface){ pixels, create.pitch, size.width, size.height, format, false };
    return TESELO_OK;
}

void tsl_dumb_destroy(struct tsl_dumb *dumb, const struct tsl_card *card)
{
    if (dumb->surface.pixels)
        munmap(dumb->surface.pixels, dumb->bytes);
    if (dumb->framebuffer)
        drmModeRmFB(card->fd, dumb->framebuffer);
    if (dumb->handle)
        drmIoctl(card->fd, DRM_IOCTL_MODE_DESTROY_DUMB,
                 &(struct drm_mode_destroy_dumb){ dumb->handle });
    *dumb = (struct tsl_dumb){};
}
