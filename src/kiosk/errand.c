#include "kiosk/errand.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/error.h"

/* As much as the first thread has by default, which loads the same files at the start. */
constexpr size_t STACK_SIZE = (size_t)8 << 20;

static enum teselo_status fail(int number, struct teselo_error *error)
{
    return TSL_FAIL(error, TESELO_ERROR_IO, "cannot start a thread: %s", strerror(number));
}

enum teselo_status tsl_errand_open(struct tsl_errand *errand, struct teselo_error *error)
{
    *errand = (struct tsl_errand){ .fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK) };
    return errand->fd < 0 ? fail(errno, error) : TESELO_OK;
}

void tsl_errand_close(struct tsl_errand *errand)
{
    if (errand->running)
        pthread_join(errand->thread, nullptr);
    if (errand->fd >= 0)
        close(errand->fd);
}

static void *run(void *user)
{
    const struct tsl_errand *const errand = user;

    errand->work(errand->user);
    eventfd_write(errand->fd, 1);
    return nullptr;
}

enum teselo_status tsl_errand_start(struct tsl_errand *errand, void (*work)(void *user), void *user,
                                    struct teselo_error *error)
{
    pthread_attr_t attributes;
    sigset_t all, before;

    errand->work = work;
    errand->user = user;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);

    const int failure = pthread_create(&errand->thread, &attributes, run, errand);

    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    pthread_attr_destroy(&attributes);
    errand->running = !failure;
    return failure ? fail(failure, error) : TESELO_OK;
}

bool tsl_errand_collect(struct tsl_errand *errand)
{
    eventfd_t count;

    if (!errand->running || eventfd_read(errand->fd, &count) != 0)
        return false;
    pthread_join(errand->thread, nullptr);
    errand->running = false;
    return true;
}
