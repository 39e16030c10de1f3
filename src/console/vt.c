#include "console/vt.h"

#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/sysmacros.h>
#include <termios.h>
#include <unistd.h>

/* It is ignored by default, so a thread that fails to block it cannot bring the process down. */
#define SWITCH_SIGNAL SIGURG

static int open_terminal(const char *path)
{
    return open(path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
}

/* Opens the terminal anew each time, since a getty that restarts hangs up every descriptor. */
static bool control(const struct tsl_vt *vt, unsigned short request, uintptr_t argument)
{
    const int fd = vt->number ? open_terminal(vt->path) : -1;
    const bool done = fd >= 0 && ioctl(fd, request, argument) == 0;

    if (fd >= 0)
        close(fd);
    return done;
}

/* The number of the VT behind a path; 0 if it is none, or a desktop has it in graphics mode. */
static int identify(const char *path)
{
    const int fd = open_terminal(path);
    unsigned device;
    int mode;

    if (fd < 0)
        return 0;

    const bool usable = ioctl(fd, TIOCGDEV, &device) == 0 && major(device) == TTY_MAJOR &&
                        ioctl(fd, KDGETMODE, &mode) == 0 && mode == KD_TEXT;

    close(fd);
    return usable ? (int)minor(device) : 0;
}

void tsl_vt_open(struct tsl_vt *vt)
{
    const struct vt_mode mode = { VT_PROCESS, .relsig = SWITCH_SIGNAL, .acqsig = SWITCH_SIGNAL };
    sigset_t set;

    *vt = (struct tsl_vt){ identify("/dev/tty"), -1, "/dev/tty" };
    if (!vt->number) {
        vt->number = identify("/dev/tty0");
        snprintf(vt->path, sizeof(vt->path), "/dev/tty%d", vt->number);
    }
    if (!vt->number)
        return;
    sigemptyset(&set);
    sigaddset(&set, SWITCH_SIGNAL);
    pthread_sigmask(SIG_BLOCK, &set, nullptr);
    vt->signals = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
    if (vt->signals < 0 || !control(vt, VT_SETMODE, (uintptr_t)&mode))
        vt->number = 0;
}

int tsl_open_own_terminal(void)
{
    const int fd = open_terminal("/dev/tty");

    if (fd < 0 || tcgetpgrp(fd) == getpgrp())
        return fd;
    close(fd);
    return -1;
}

/* Keyboards that could not be grabbed have typed into the terminal, for the shell to find. */
static void discard_typing(void)
{
    const int fd = tsl_open_own_terminal();

    if (fd < 0)
        return;
    tcflush(fd, TCIFLUSH);
    close(fd);
}

void tsl_vt_close(struct tsl_vt *vt)
{
    const struct vt_mode mode = { .mode = VT_AUTO };

    if (vt->number)
        discard_typing();
    tsl_vt_release(vt);
    control(vt, VT_SETMODE, (uintptr_t)&mode);
    if (vt->signals >= 0)
        close(vt->signals);
}

bool tsl_vt_in_front(const struct tsl_vt *vt)
{
    struct vt_stat state = {};

    return !control(vt, VT_GETSTATE, (uintptr_t)&state) || state.v_active == vt->number;
}

bool tsl_vt_signalled(const struct tsl_vt *vt)
{
    struct signalfd_siginfo signal;

    return vt->signals >= 0 && read(vt->signals, &signal, sizeof(signal)) > 0;
}

void tsl_vt_release(const struct tsl_vt *vt)
{
    control(vt, VT_RELDISP, 1);
}

void tsl_vt_switch_to(const struct tsl_vt *vt, int number)
{
    control(vt, VT_ACTIVATE, (uintptr_t)number);
}
