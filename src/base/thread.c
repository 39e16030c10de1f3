#include "base/thread.h"

#include <signal.h>

int tsl_thread_start(pthread_t *thread, void *(*run)(void *user), void *user)
{
    sigset_t all, before;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);

    const int failure = pthread_create(thread, nullptr, run, user);

    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return failure;
}
