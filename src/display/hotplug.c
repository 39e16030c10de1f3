#include "display/hotplug.h"

#include <errno.h>
#include <linux/netlink.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

constexpr int KERNEL_GROUP = 1;
constexpr int MESSAGE_SIZE = 4096;

int tsl_hotplug_open(void)
{
    const struct sockaddr_nl address = { .nl_family = AF_NETLINK, .nl_groups = KERNEL_GROUP };
    const int fd =
        socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_KOBJECT_UEVENT);

    if (fd >= 0 && bind(fd, (const struct sockaddr *)&address, sizeof(address))) {
        close(fd);
        return -1;
    }
    return fd;
}

bool tsl_hotplug_read(int fd)
{
    static const char wanted[] = "SUBSYSTEM=drm";
    bool found = false;

    for (;;) {
        char message[MESSAGE_SIZE];
        const ssize_t size = read(fd, message, sizeof(message));

        /* ENOBUFS says that messages were lost. */
        if (size < 0 && errno != ENOBUFS)
            return found;
        found |= size < 0 || memmem(message, (size_t)size, wanted, sizeof(wanted));
    }
}
