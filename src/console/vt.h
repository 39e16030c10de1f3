/*
 * The virtual terminal. It stays in text mode and keeps its keyboard mode, and the kernel undoes
 * VT_PROCESS once its process is dead, so not even SIGKILL leaves anything to repair.
 */
#ifndef TSL_CONSOLE_VT_H
#define TSL_CONSOLE_VT_H

struct tsl_vt {
    int number;  /* 0 without a VT, when the calls below do nothing */
    int signals; /* readable when the kernel wants to switch away, or has switched back */
    char path[24];
};

/* Takes the controlling terminal if it is a VT, or else the one in front if that is permitted. */
void tsl_vt_open(struct tsl_vt *vt);

void tsl_vt_close(struct tsl_vt *vt);

/* True without a VT, too. */
bool tsl_vt_in_front(const struct tsl_vt *vt);

/* Whether the kernel has signalled since the last call. */
bool tsl_vt_signalled(const struct tsl_vt *vt);

/* Lets a switch go ahead, if one is waiting. */
void tsl_vt_release(const struct tsl_vt *vt);

void tsl_vt_switch_to(const struct tsl_vt *vt, int number);

/* The controlling terminal, or -1 in the background, where using it would stop the process. */
int tsl_open_own_terminal(void);

#endif
