#include "display/commit.h"

int tsl_legacy_set_mode(const struct tsl_commit *commit)
{
    const int fd = commit->card->fd;
    struct tsl_output output = *commit->output;

    /* An earlier program may have left a cursor. Cards that have none refuse, which is as good. */
    drmModeSetCursor(fd, output.crtc, 0, 0, 0);
    return -drmModeSetCrtc(fd, output.crtc, commit->framebuffer, 0, 0, &output.connector, 1,
                           &output.mode);
}

/* A flip updates the whole screen, so there is no damage to report with DirtyFB. */
int tsl_legacy_flip(const struct tsl_commit *commit)
{
    return -drmModePageFlip(commit->card->fd, commit->output->crtc, commit->framebuffer,
                            DRM_MODE_PAGE_FLIP_EVENT, nullptr);
}
