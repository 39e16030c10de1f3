/* Work that would hold up a frame, done on a thread of its own. */
#ifndef TSL_KIOSK_ERRAND_H
#define TSL_KIOSK_ERRAND_H

#include <pthread.h>
#include <teselo/base.h>

struct tsl_errand {
    int fd; /* readable once the work is done */
    bool running;
    pthread_t thread;
    void (*work)(void *user);
    void *user;
};

enum teselo_status tsl_errand_open(struct tsl_errand *errand, struct teselo_error *error);

/* Waits for the work in hand. Accepts one whose fd is -1. */
void tsl_errand_close(struct tsl_errand *errand);

/* It must not be running. */
enum teselo_status tsl_errand_start(struct tsl_errand *errand, void (*work)(void *user), void *user,
                                    struct teselo_error *error);

/* Says once that the work is done, after which what it wrote may be read. */
bool tsl_errand_collect(struct tsl_errand *errand);

#endif
