/* Keeps the set of open devices in step with /dev/input and with the VT. */
#include <glob.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/poller.h"
#include "console/device.h"
#include "console/terminal.h"
#include "console/vt.h"

/* How long a key from the terminal counts as held: a little longer than it takes to repeat. */
constexpr uint64_t TERMINAL_HOLD = 100 * TSL_NS_PER_MS;

struct teselo_console {
    struct teselo_console_options options;
    struct teselo_input *input;
    struct tsl_poller poller;
    struct tsl_vt vt;
    struct tsl_terminal terminal;
    int changes; /* inotify */
    bool active;
    TSL_ARRAY(struct tsl_device) devices;
};

static bool is_open(const struct teselo_console *console, const char *path)
{
    TSL_EACH (device, &console->devices)
        if (strcmp(device->path, path) == 0)
            return true;
    return false;
}

static enum teselo_status add_device(struct teselo_console *console, const char *path,
                                     struct teselo_error *error)
{
    struct tsl_device device;

    if (!TSL_RESERVE(&console->devices, console->devices.count + 1))
        return tsl_fail_memory(error);
    TSL_TRY(tsl_device_open(&device, path, console->input, error));

    const bool useful = tsl_device_useful(&device);
    const enum teselo_status status =
        useful ? tsl_poller_add(&console->poller, device.fd, error) : TESELO_OK;

    if (useful && !status)
        console->devices.items[console->devices.count++] = device;
    else
        tsl_device_close(&device);
    return status;
}

static void remove_device(struct teselo_console *console, size_t index)
{
    struct tsl_device *device = &console->devices.items[index];

    tsl_device_let_go(device);
    tsl_poller_remove(&console->poller, device->fd);
    tsl_device_close(device);
    *device = console->devices.items[--console->devices.count];
}

static void remove_devices(struct teselo_console *console)
{
    while (console->devices.count)
        remove_device(console, 0);
}

static void read_devices(struct teselo_console *console)
{
    int vt = 0;

    for (size_t i = console->devices.count; i-- > 0;)
        if (!tsl_device_read(&console->devices.items[i], &vt))
            remove_device(console, i);
    if (vt && !console->options.no_vt_switch)
        tsl_vt_switch_to(&console->vt, vt);
}

/* Opens what is new, and leaves the last failure, if any, in problem. */
static void scan(struct teselo_console *console, struct teselo_error *problem)
{
    glob_t paths;

    /* The folder appears with the first device, and udev gives each its permissions afterwards. */
    inotify_add_watch(console->changes, "/dev", IN_CREATE);
    inotify_add_watch(console->changes, TSL_DEVICE_FOLDER, IN_CREATE | IN_ATTRIB);
    if (glob(TSL_DEVICE_PATTERN, 0, nullptr, &paths))
        return;
    for (size_t i = 0; i < paths.gl_pathc; i++)
        if (!is_open(console, paths.gl_pathv[i]))
            add_device(console, paths.gl_pathv[i], problem);
    globfree(&paths);
    read_devices(console);
}

/* evdev goes on delivering what is typed on other VTs, so the devices are closed meanwhile. */
static void set_active(struct teselo_console *console, bool active)
{
    if (console->active == active)
        return;
    console->active = active;
    if (active)
        scan(console, nullptr);
    else
        remove_devices(console);
    if (console->options.switched)
        console->options.switched(console->options.user, active);
}

static bool devices_changed(const struct teselo_console *console)
{
    char events[sizeof(struct inotify_event) + NAME_MAX + 1];
    bool changed = false;

    while (read(console->changes, events, sizeof(events)) > 0)
        changed = true;
    return changed;
}

static void read_terminal(struct teselo_console *console)
{
    struct tsl_terminal *terminal = &console->terminal;
    const bool overdue = tsl_poller_expired(&console->poller);

    if (poll(&(struct pollfd){ .fd = terminal->fd, .events = POLLIN }, 1, 0) <= 0) {
        if (overdue)
            tsl_terminal_let_go(terminal, console->input);
        return;
    }
    tsl_poller_wake_at(&console->poller, tsl_now() + TERMINAL_HOLD);
    if (!tsl_terminal_read(terminal, console->input)) {
        tsl_poller_remove(&console->poller, terminal->fd);
        tsl_terminal_close(terminal);
    }
}

void teselo_console_dispatch(struct teselo_console *console)
{
    /* Reading notices a device that is gone before the scan meets a new one of the same name. */
    const bool changed = devices_changed(console);

    read_devices(console);
    read_terminal(console);
    if (changed && console->active)
        scan(console, nullptr);
    /* Signals merge, so each is taken for a request to leave, and then we look where we are. */
    if (tsl_vt_signalled(&console->vt)) {
        set_active(console, false);
        tsl_vt_release(&console->vt);
        set_active(console, tsl_vt_in_front(&console->vt));
    }
}

static enum teselo_status start(struct teselo_console *console, struct teselo_error *error)
{
    const struct teselo_log *log = &console->options.log;
    struct teselo_error problem = {};

    tsl_vt_open(&console->vt);
    console->terminal.fd = -1;
    console->changes = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    TSL_TRY(tsl_poller_open(&console->poller, error));
    TSL_TRY(tsl_poller_add(&console->poller, console->vt.signals, error));
    TSL_TRY(tsl_poller_add(&console->poller, console->changes, error));
    if (console->changes < 0)
        tsl_log(log, TESELO_LOG_WARNING,
                "devices that are plugged in will go unnoticed; raise "
                "fs.inotify.max_user_instances");
    console->active = tsl_vt_in_front(&console->vt);
    if (console->active)
        scan(console, &problem);
    else
        tsl_log(log, TESELO_LOG_WARNING, "waiting: VT %d is not in front; press Ctrl-Alt-F%d",
                console->vt.number, console->vt.number);
    if (problem.status)
        tsl_log(log, TESELO_LOG_WARNING, "%s", problem.message);
    if (problem.status == TESELO_ERROR_PERMISSION && console->vt.number)
        tsl_terminal_open(&console->terminal);
    return tsl_poller_add(&console->poller, console->terminal.fd, error);
}

enum teselo_status teselo_console_create(struct teselo_console **console,
                                         struct teselo_input *input,
                                         const struct teselo_console_options *options,
                                         struct teselo_error *error)
{
    *console = calloc(1, sizeof(**console));
    if (!*console)
        return tsl_fail_memory(error);
    if (options)
        (*console)->options = *options;
    (*console)->input = input;

    const enum teselo_status status = start(*console, error);

    if (status) {
        teselo_console_destroy(*console);
        *console = nullptr;
    }
    return status;
}

void teselo_console_destroy(struct teselo_console *console)
{
    if (!console)
        return;
    remove_devices(console);
    free(console->devices.items);
    if (console->changes >= 0)
        close(console->changes);
    tsl_terminal_close(&console->terminal);
    tsl_vt_close(&console->vt);
    tsl_poller_close(&console->poller);
    free(console);
}

void teselo_console_set_no_vt_switch(struct teselo_console *console, bool no_vt_switch)
{
    console->options.no_vt_switch = no_vt_switch;
}

int teselo_console_fd(const struct teselo_console *console)
{
    return console->poller.fd;
}

bool teselo_console_active(const struct teselo_console *console)
{
    return console->active;
}
