#include "render/crew.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <teselo/render.h>

#include "base/thread.h"
#include "render/painter.h"

/* A thread's share of a job's work must be well worth the time that it takes to wake. */
constexpr int MIN_WORK = 1 << 21;
constexpr int MIN_PIXELS = 1 << 12;
constexpr int MAX_CHOSEN = 4;
constexpr int MIN_BAND_ROWS = 2 * TSL_STRIP_ROWS;

struct hand {
    struct tsl_crew *crew;
    pthread_t thread;
    struct tsl_painter painter;
};

struct tsl_crew {
    pthread_mutex_t lock;
    pthread_cond_t work;
    unsigned cores;
    unsigned hired; /* the first hand is the caller */
    unsigned wanted;
    bool closing;

    const struct tsl_job *job;
    unsigned threads;
    atomic_int next_row;
    atomic_uint busy;
    atomic_bool failed;
    struct hand *hands[TESELO_MAX_THREADS];
};

/* The bands grow thinner towards the bottom, so that the threads finish together. */
static void paint_bands(struct hand *hand)
{
    struct tsl_crew *const crew = hand->crew;
    const struct tsl_job *const job = crew->job;

    for (int32_t top; (top = crew->next_row) < job->box.y1;) {
        const int64_t rows = tsl_max((job->box.y1 - top) / crew->threads, MIN_BAND_ROWS);
        const int32_t bottom = (int32_t)tsl_min(top + rows, job->box.y1);

        if (atomic_compare_exchange_weak(&crew->next_row, &top, bottom) &&
            !tsl_painter_paint(&hand->painter, job, top, bottom))
            crew->failed = true;
    }
}

static void *serve(void *user)
{
    struct hand *const hand = user;
    struct tsl_crew *const crew = hand->crew;

    pthread_mutex_lock(&crew->lock);
    while (!crew->closing) {
        if (!crew->wanted) {
            pthread_cond_wait(&crew->work, &crew->lock);
            continue;
        }
        crew->wanted--;
        crew->busy++;
        pthread_mutex_unlock(&crew->lock);
        paint_bands(hand);
        crew->busy--;
        pthread_mutex_lock(&crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    return nullptr;
}

static enum teselo_status hire(struct tsl_crew *crew, struct teselo_error *error)
{
    struct hand *const hand = calloc(1, sizeof(*hand));

    if (!hand)
        return tsl_fail_memory(error);
    hand->crew = crew;

    const int failure = crew->hired ? tsl_thread_start(&hand->thread, serve, hand) : 0;

    if (failure) {
        free(hand);
        return TSL_FAIL(error, TESELO_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
    }
    crew->hands[crew->hired++] = hand;
    return TESELO_OK;
}

struct tsl_crew *tsl_crew_create(void)
{
    struct tsl_crew *const crew = malloc(sizeof(*crew));
    cpu_set_t cores;

    if (crew)
        *crew = (struct tsl_crew){
            .lock = PTHREAD_MUTEX_INITIALIZER,
            .work = PTHREAD_COND_INITIALIZER,
            .cores = sched_getaffinity(0, sizeof(cores), &cores) ? 1 : (unsigned)CPU_COUNT(&cores),
        };
    return crew;
}

void tsl_crew_destroy(struct tsl_crew *crew)
{
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    pthread_cond_broadcast(&crew->work);
    pthread_mutex_unlock(&crew->lock);
    for (unsigned i = 0; i < crew->hired; i++) {
        if (i)
            pthread_join(crew->hands[i]->thread, nullptr);
        tsl_painter_clear(&crew->hands[i]->painter);
        free(crew->hands[i]);
    }
    free(crew);
}

static unsigned threads_for(const struct tsl_crew *crew, const struct tsl_job *job, unsigned asked)
{
    const struct tsl_box box = job->box;

    if (asked)
        return (unsigned)tsl_clamp((box.x1 - box.x0) * (box.y1 - box.y0) / MIN_PIXELS, 1, asked);
    return (unsigned)tsl_clamp(1 + job->work / MIN_WORK, 1, tsl_min(crew->cores, MAX_CHOSEN));
}

enum teselo_status tsl_crew_paint(struct tsl_crew *crew, const struct tsl_job *job,
                                  unsigned threads, struct teselo_error *error)
{
    threads = threads_for(crew, job, threads);
    while (crew->hired < threads)
        TSL_TRY(hire(crew, error));

    pthread_mutex_lock(&crew->lock);
    crew->job = job;
    crew->threads = threads;
    crew->next_row = (int32_t)job->box.y0;
    crew->failed = false;
    crew->wanted = threads - 1;
    pthread_mutex_unlock(&crew->lock);
    if (threads > 1)
        pthread_cond_broadcast(&crew->work);
    paint_bands(crew->hands[0]);

    /* A thread that has not woken by now has nothing left to do. */
    pthread_mutex_lock(&crew->lock);
    crew->wanted = 0;
    pthread_mutex_unlock(&crew->lock);
    /* The last band is done sooner than a sleeper could be woken. */
    while (crew->busy)
        sched_yield();
    return crew->failed ? tsl_fail_memory(error) : TESELO_OK;
}
