#include <errno.h>

#include "display/commit.h"

struct request {
    const struct tsl_card *card;
    drmModeAtomicReq *changes;
    bool failed;
};

/* Properties that the driver lacks are left out. */
static void set(struct request *request, uint32_t object, const char *name, uint64_t value)
{
    const uint32_t property = tsl_card_property(request->card, object, name).id;

    if (property && drmModeAtomicAddProperty(request->changes, object, property, value) < 0)
        request->failed = true;
}

/* An earlier program may have left a cursor, an overlay or a second screen on our CRTC. */
static void detach_others(struct request *request, const uint32_t *objects, size_t count,
                          uint32_t ours, uint32_t crtc)
{
    for (size_t i = 0; i < count; i++) {
        if (objects[i] != ours &&
            tsl_card_property(request->card, objects[i], "CRTC_ID").value == crtc) {
            set(request, objects[i], "CRTC_ID", 0);
            set(request, objects[i], "FB_ID", 0);
        }
    }
}

static void clear_crtc(struct request *request, const struct tsl_output *output)
{
    drmModeRes *resources = drmModeGetResources(request->card->fd);
    drmModePlaneRes *planes = drmModeGetPlaneResources(request->card->fd);

    if (resources)
        detach_others(request, resources->connectors, (size_t)resources->count_connectors,
                      output->connector, output->crtc);
    if (planes)
        detach_others(request, planes->planes, planes->count_planes, output->plane, output->crtc);
    drmModeFreePlaneResources(planes);
    drmModeFreeResources(resources);
}

static void fill_screen(struct request *request, const struct tsl_output *output,
                        uint32_t framebuffer)
{
    const uint64_t width = output->mode.hdisplay, height = output->mode.vdisplay;

    set(request, output->plane, "FB_ID", framebuffer);
    set(request, output->plane, "CRTC_ID", output->crtc);
    set(request, output->plane, "SRC_X", 0);
    set(request, output->plane, "SRC_Y", 0);
    set(request, output->plane, "SRC_W", width << 16);
    set(request, output->plane, "SRC_H", height << 16);
    set(request, output->plane, "CRTC_X", 0);
    set(request, output->plane, "CRTC_Y", 0);
    set(request, output->plane, "CRTC_W", width);
    set(request, output->plane, "CRTC_H", height);
    set(request, output->plane, "rotation", DRM_MODE_ROTATE_0);
}

int tsl_atomic_set_mode(struct tsl_commit *commit)
{
    const struct tsl_card *card = commit->card;
    const struct tsl_output *output = commit->output;
    uint32_t mode;

    if (drmModeCreatePropertyBlob(card->fd, &output->mode, sizeof(output->mode), &mode))
        return errno;

    struct request request = { card, drmModeAtomicAlloc(), false };

    clear_crtc(&request, output);
    set(&request, output->connector, "CRTC_ID", output->crtc);
    set(&request, output->connector, "link-status", DRM_MODE_LINK_STATUS_GOOD);
    set(&request, output->crtc, "MODE_ID", mode);
    set(&request, output->crtc, "ACTIVE", 1);
    fill_screen(&request, output, commit->framebuffer);
    commit->framebuffer_property = tsl_card_property(card, output->plane, "FB_ID").id;
    commit->damage_property = tsl_card_property(card, output->plane, "FB_DAMAGE_CLIPS").id;

    const int result = request.failed
                           ? ENOMEM
                           : -drmModeAtomicCommit(card->fd, request.changes,
                                                  DRM_MODE_ATOMIC_ALLOW_MODESET, nullptr);

    drmModeAtomicFree(request.changes);
    drmModeDestroyPropertyBlob(card->fd, mode);
    return result;
}

/* 0, which stands for the whole plane, if the driver takes no clips. */
static uint32_t create_clips(const struct tsl_commit *commit)
{
    struct drm_mode_rect clips[TESELO_MAX_DAMAGE];
    uint32_t blob = 0;

    for (size_t i = 0; i < commit->damage.count; i++) {
        const struct teselo_rect rect = commit->damage.rects[i];

        clips[i] = (struct drm_mode_rect){ (int32_t)rect.x, (int32_t)rect.y,
                                           (int32_t)(rect.x + rect.width),
                                           (int32_t)(rect.y + rect.height) };
    }
    if (commit->damage_property)
        drmModeCreatePropertyBlob(commit->card->fd, clips, commit->damage.count * sizeof(*clips),
                                  &blob);
    return blob;
}

/* A plain ioctl, since libdrm's requests allocate and a frame must not. */
int tsl_atomic_flip(const struct tsl_commit *commit)
{
    const uint32_t clips = create_clips(commit);
    const uint32_t count = clips ? 2 : 1;
    const uint32_t properties[] = { commit->framebuffer_property, commit->damage_property };
    const uint64_t values[] = { commit->framebuffer, clips };
    struct drm_mode_atomic request = {
        .flags = DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
        .count_objs = 1,
        .objs_ptr = (uintptr_t)&commit->output->plane,
        .count_props_ptr = (uintptr_t)&count,
        .props_ptr = (uintptr_t)properties,
        .prop_values_ptr = (uintptr_t)values,
    };
    const int result = drmIoctl(commit->card->fd, DRM_IOCTL_MODE_ATOMIC, &request) ? errno : 0;

    if (clips)
        drmModeDestroyPropertyBlob(commit->card->fd, clips);
    return result;
}
