/*
 * Keys as the terminal spells them, for a user who may not read the keyboard itself: that is how
 * most distributions set up an account. Echo and signals stay on, so SIGKILL leaves it usable.
 */
#ifndef TSL_CONSOLE_TERMINAL_H
#define TSL_CONSOLE_TERMINAL_H

#include <termios.h>
#include <teselo/input.h>

struct tsl_terminal {
    int fd; /* -1 while it is not read */
    struct termios before;
    unsigned held; /* the last key, since a terminal tells of no release */
};

/* Leaves fd at -1 unless the process is in the foreground of a terminal. */
void tsl_terminal_open(struct tsl_terminal *terminal);

void tsl_terminal_close(struct tsl_terminal *terminal);

/* Presses each key in turn, and holds the last. False once the terminal has hung up. */
bool tsl_terminal_read(struct tsl_terminal *terminal, struct teselo_input *input);

void tsl_terminal_let_go(struct tsl_terminal *terminal, struct teselo_input *input);

#endif
