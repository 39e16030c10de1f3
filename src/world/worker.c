#include "world/worker.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/error.h"
#include "base/thread.h"

struct tsl_worker {
    pthread_t thread;
    int fd; /* readable exactly while `loaded` is not empty */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t work, result;
    struct tsl_link queue, loaded;
    TSL_ARRAY(struct teselo_map *) rubbish;
    bool stopping;
};

/* These two are called with the lock held, and let go of it while they are busy. */
static void free_next(struct tsl_worker *worker)
{
    struct teselo_map *const map = worker->rubbish.items[--worker->rubbish.count];

    pthread_mutex_unlock(&worker->lock);
    teselo_map_destroy(map);
    pthread_mutex_lock(&worker->lock);
}

static void load_next(struct tsl_worker *worker)
{
    struct tsl_page *const page = tsl_page_from_link(tsl_list_take(&worker->queue));

    page->queued = false;
    pthread_mutex_unlock(&worker->lock);
    tsl_page_load(page);
    pthread_mutex_lock(&worker->lock);
    if (tsl_list_empty(&worker->loaded))
        eventfd_write(worker->fd, 1);
    tsl_list_put(&worker->loaded, &page->link, false);
    pthread_cond_signal(&worker->result);
}

static void *run(void *user)
{
    struct tsl_worker *const worker = user;

    pthread_mutex_lock(&worker->lock);
    while (worker->rubbish.count || !worker->stopping) {
        if (worker->rubbish.count)
            free_next(worker);
        else if (!tsl_list_empty(&worker->queue))
            load_next(worker);
        else
            pthread_cond_wait(&worker->work, &worker->lock);
    }
    pthread_mutex_unlock(&worker->lock);
    return nullptr;
}

/* Returns an errno value. Signals are for the caller's own threads, so this one blocks them all. */
static int start(struct tsl_worker *worker)
{
    worker->fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (worker->fd < 0)
        return errno;

    const int failure = tsl_thread_start(&worker->thread, run, worker);

    if (failure)
        close(worker->fd);
    return failure;
}

enum teselo_status tsl_worker_create(struct tsl_worker **worker, struct teselo_error *error)
{
    struct tsl_worker *const made = malloc(sizeof(*made));

    *worker = nullptr;
    if (!made)
        return tsl_fail_memory(error);
    *made = (struct tsl_worker){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .work = PTHREAD_COND_INITIALIZER,
        .result = PTHREAD_COND_INITIALIZER,
    };
    tsl_list_init(&made->queue);
    tsl_list_init(&made->loaded);

    const int failure = start(made);

    if (failure) {
        free(made);
        return TSL_FAIL(error, TESELO_ERROR_IO, "cannot start the thread that loads maps: %s",
                        strerror(failure));
    }
    *worker = made;
    return TESELO_OK;
}

static void withdraw(struct tsl_page *page)
{
    tsl_list_leave(&page->link);
    page->queued = false;
    page->state = TSL_PAGE_ABSENT;
}

void tsl_worker_destroy(struct tsl_worker *worker)
{
    if (!worker)
        return;
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_signal(&worker->work);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, nullptr);

    for (struct tsl_link *link; (link = tsl_list_take(&worker->queue));)
        withdraw(tsl_page_from_link(link));
    for (struct tsl_link *link; (link = tsl_list_take(&worker->loaded));)
        tsl_page_adopt(tsl_page_from_link(link));
    pthread_cond_destroy(&worker->work);
    pthread_cond_destroy(&worker->result);
    pthread_mutex_destroy(&worker->lock);
    close(worker->fd);
    free(worker->rubbish.items);
    free(worker);
}

int tsl_worker_fd(const struct tsl_worker *worker)
{
    return worker->fd;
}

void tsl_worker_order(struct tsl_worker *worker, struct tsl_page *page, bool first)
{
    pthread_mutex_lock(&worker->lock);
    if (page->state == TSL_PAGE_ABSENT || page->queued) {
        page->state = TSL_PAGE_ORDERED;
        page->queued = true;
        tsl_list_put(&worker->queue, &page->link, first);
    }
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->work);
}

void tsl_worker_cancel(struct tsl_worker *worker, struct tsl_page *page)
{
    pthread_mutex_lock(&worker->lock);
    if (page->queued)
        withdraw(page);
    pthread_mutex_unlock(&worker->lock);
}

struct tsl_page *tsl_worker_take(struct tsl_worker *worker, bool wait)
{
    eventfd_t count;

    pthread_mutex_lock(&worker->lock);
    while (wait && tsl_list_empty(&worker->loaded))
        pthread_cond_wait(&worker->result, &worker->lock);

    struct tsl_link *const link = tsl_list_take(&worker->loaded);

    if (link && tsl_list_empty(&worker->loaded))
        eventfd_read(worker->fd, &count);
    pthread_mutex_unlock(&worker->lock);
    return tsl_page_from_link(link);
}

void tsl_worker_discard(struct tsl_worker *worker, struct teselo_map *map)
{
    pthread_mutex_lock(&worker->lock);

    const bool taken = TSL_PUSH(&worker->rubbish, map);

    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->work);
    if (!taken)
        teselo_map_destroy(map);
}
