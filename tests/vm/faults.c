/*
 * Linked into a copy of the program, this makes a virtual card behave as some real ones do.
 * The variable FAULT chooses how. Probes and mode changes are reported on standard error.
 */
#include <drm_fourcc.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

constexpr int PADDING = 24;
constexpr int TRIES_PER_FLIP = 4;
constexpr int SLOW_FLIP_US = 300000;

static struct {
    atomic_bool pending;
    int fd;
    struct drm_mode_crtc_page_flip request;
} slow;

static bool has_fault(const char *name)
{
    const char *const fault = getenv("FAULT");

    return fault && strcmp(fault, name) == 0;
}

static int pass_on(int fd, unsigned long request, void *argument)
{
    return (int)syscall(SYS_ioctl, fd, request, argument);
}

static void *to_pointer(uint64_t address)
{
    return (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

static void *finish_flip(void *unused)
{
    struct drm_mode_crtc_page_flip request = slow.request;
    const int fd = slow.fd;

    usleep(SLOW_FLIP_US);
    slow.pending = false;
    pass_on(fd, DRM_IOCTL_MODE_PAGE_FLIP, &request);
    return unused;
}

static int flip_slowly(int fd, const struct drm_mode_crtc_page_flip *request)
{
    pthread_t thread;

    if (atomic_exchange(&slow.pending, true))
        abort();
    slow.fd = fd;
    slow.request = *request;
    fputs("slow flip\n", stderr);
    return pthread_create(&thread, nullptr, finish_flip, nullptr) || pthread_detach(thread);
}

static int commit(int fd, struct drm_mode_atomic *request)
{
    static unsigned tries;

    if (request->flags & DRM_MODE_ATOMIC_ALLOW_MODESET) {
        fputs("mode set\n", stderr);
    } else if (has_fault("busy") && ++tries % TRIES_PER_FLIP) {
        errno = EBUSY;
        return -1;
    }
    return pass_on(fd, DRM_IOCTL_MODE_ATOMIC, request);
}

static int get_connector(int fd, struct drm_mode_get_connector *connector)
{
    struct drm_mode_modeinfo *const modes = to_pointer(connector->modes_ptr);
    const uint32_t room = connector->count_modes;

    if (!room)
        fputs("probe\n", stderr);

    const int result = pass_on(fd, DRM_IOCTL_MODE_GETCONNECTOR, connector);

    if (has_fault("unknown") && connector->connection == DRM_MODE_CONNECTED) {
        connector->connection = DRM_MODE_UNKNOWNCONNECTION;
        connector->encoder_id = 0;
    }
    /* As if a splash screen had chosen the mode in use, and not the kernel's command line. */
    for (uint32_t i = 0; has_fault("splash") && i < room && i < connector->count_modes; i++)
        modes[i].type &= ~(uint32_t)DRM_MODE_TYPE_USERDEF;
    return result;
}

static void spoil_formats(const struct drm_mode_get_plane *plane)
{
    uint32_t *const formats = to_pointer(plane->format_type_ptr);

    for (uint32_t i = 0; formats && i < plane->count_format_types; i++)
        formats[i] = DRM_FORMAT_R8;
}

static void spoil_link(int fd, const struct drm_mode_obj_get_properties *object)
{
    const uint32_t *const ids = to_pointer(object->props_ptr);
    uint64_t *const values = to_pointer(object->prop_values_ptr);

    for (uint32_t i = 0; ids && i < object->count_props; i++) {
        struct drm_mode_get_property property = { .prop_id = ids[i] };

        pass_on(fd, DRM_IOCTL_MODE_GETPROPERTY, &property);
        if (strcmp(property.name, "link-status") == 0)
            values[i] = DRM_MODE_LINK_STATUS_BAD;
    }
}

static int intercept(int fd, unsigned long request, void *argument)
{
    if (request == DRM_IOCTL_MODE_ATOMIC)
        return commit(fd, argument);
    if (request == DRM_IOCTL_MODE_GETCONNECTOR)
        return get_connector(fd, argument);
    if (request == DRM_IOCTL_MODE_PAGE_FLIP && has_fault("slow"))
        return flip_slowly(fd, argument);
    if (request == DRM_IOCTL_MODE_CREATE_DUMB && has_fault("padded"))
        ((struct drm_mode_create_dumb *)argument)->width += PADDING;

    const int result = pass_on(fd, request, argument);

    if (request == DRM_IOCTL_MODE_GETPLANE && has_fault("grey"))
        spoil_formats(argument);
    if (request == DRM_IOCTL_MODE_OBJ_GETPROPERTIES && has_fault("link"))
        spoil_link(fd, argument);
    return result;
}

/* The C libraries disagree about the type of a request. */
#ifdef __GLIBC__
int ioctl(int fd, unsigned long request, ...)
#else
int ioctl(int fd, int request, ...)
#endif
{
    va_list arguments;

    va_start(arguments, request);

    void *const argument = va_arg(arguments, void *);

    va_end(arguments);
    return intercept(fd, (unsigned)request, argument);
}
