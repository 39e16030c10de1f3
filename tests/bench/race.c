#include "bench/race.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "bench/job.h"
#include "bench/likeness.h"
#include "bench/rounds.h"
#include "bench/script.h"
#include "bench/side.h"
#include "cli/bench/common.h"

constexpr int MAX_PEERS = 8;
constexpr int AUDITION_FRAMES = 9;
/* Enough for a clipped kernel to meet each edge. */
constexpr int FINAL_CHECKS = 4;
constexpr int STEPS_FOR_A_BLEND = 2;
constexpr int JUMPS = 9;
constexpr int JUMP_FRAMES = 331;

/* Filters differ, and a peer scales from whole pixels, so it is up to one out at the far edges. */
#define ALIKE_WHEN_SCALED ((struct likeness){ .side = 16, .steps = 16 })

/* A peer in one mode, or Teselo. */
struct entrant {
    struct race *race;
    const struct peer *peer; /* NULL for Teselo. */
    void *state;
    char mode[64];
    double audition_ms;
};

struct race {
    struct event event;
    struct peer_job job;
    struct script script;
    struct teselo_surface expected;
    struct target canvas; /* What a peer draws into before it scales. */
    unsigned blends;      /* The most that fall on one pixel. */
    bool checking, auditioning;
    json_t *rejected;
    /* Teselo comes first. */
    struct entrant entrants[1 + MAX_PEERS];
    struct runner runners[1 + MAX_PEERS];
    size_t count;
};

/* Only with a lens does `view` differ from the target's size. */
static enum teselo_status draw_blits(const struct entrant *entrant, const struct blit *blits,
                                     size_t count, struct teselo_size view, double *ms,
                                     struct teselo_error *error)
{
    const struct event *event = &entrant->race->event;
    struct teselo_surface canvas = entrant->race->canvas.surface;
    struct teselo_buffer buffer;
    struct frame_cost cost;

    TRY(target_acquire(event->target, &buffer, error));
    canvas.width = view.width;
    canvas.height = view.height;

    const double start = clock_ms();

    entrant->peer->draw(entrant->state, event->lens ? canvas.pixels : buffer.surface.pixels, blits,
                        count);
    /* Scaling costs the same in every mode, and would only blur the choice. */
    if (event->lens && !entrant->race->auditioning)
        entrant->peer->scale(&canvas, &buffer.surface);
    *ms = clock_ms() - start;
    return target_present(event->target, &buffer, nullptr, &cost, error);
}

static enum teselo_status draw_batch(const struct entrant *entrant, uint64_t frame, double *ms,
                                     struct teselo_error *error)
{
    const struct race *race = entrant->race;
    const struct batch *batch = race->event.batch;
    /* Rounding adds up where blends overlap, so those are checked one at a time. */
    const bool single = race->checking && race->blends;
    const struct blit *blits = batch->blits + (single ? frame % batch->count : 0);
    const size_t count = single ? 1 : batch->count;

    return entrant->peer ? draw_blits(entrant, blits, count, batch->plan.view, ms, error)
                         : batch_draw(batch, blits, count, ms, error);
}

static enum teselo_status draw_script(const struct entrant *entrant, uint64_t frame, double *ms,
                                      struct teselo_error *error)
{
    const struct event *event = &entrant->race->event;
    const struct teselo_surface *target = &event->target->surface;
    const double zoom = event->lens ? lens_zoom(event->lens, frame) : 1;
    const struct teselo_size view = { (int32_t)lround(target->width / zoom),
                                      (int32_t)lround(target->height / zoom) };
    struct script *script = &entrant->race->script;

    if (!script_write(script, event->plan, view, frame))
        return out_of_memory(error);
    return draw_blits(entrant, script->blits.items, script->blits.count, view, ms, error);
}

static enum teselo_status draw_stage(const struct event *event, uint64_t frame, double *ms,
                                     struct teselo_error *error)
{
    struct frame_cost cost;
    const double start = clock_ms();

    if (event->lens)
        TRY(set_zoom(event->stage, lens_zoom(event->lens, frame), error));
    *ms = clock_ms() - start;
    TRY(stage_draw(event->stage, event->target, frame, &cost, error));
    *ms += cost.draw;
    return TESELO_OK;
}

static enum teselo_status draw(void *user, uint64_t frame, double *ms, struct teselo_error *error)
{
    const struct entrant *entrant = user;

    if (entrant->race->event.batch)
        return draw_batch(entrant, frame, ms, error);
    return entrant->peer ? draw_script(entrant, frame, ms, error)
                         : draw_stage(&entrant->race->event, frame, ms, error);
}

static size_t surface_bytes(const struct teselo_surface *surface)
{
    return surface->pitch * (size_t)surface->height;
}

/* Draws over grey, so that nobody passes with pixels that another has left. */
static enum teselo_status draw_for_check(struct entrant *entrant, uint64_t frame,
                                         struct teselo_error *error)
{
    struct teselo_buffer buffer;
    double ms;

    TRY(target_acquire(entrant->race->event.target, &buffer, error));
    memset(buffer.surface.pixels, 0x6b, surface_bytes(&buffer.surface));
    entrant->race->checking = true;
    TRY(draw(entrant, frame, &ms, error));
    entrant->race->checking = false;
    return TESELO_OK;
}

static enum teselo_status expect(struct race *race, uint64_t frame, struct teselo_error *error)
{
    TRY(draw_for_check(&race->entrants[0], frame, error));
    memcpy(race->expected.pixels, race->event.target->surface.pixels,
           surface_bytes(&race->expected));
    return TESELO_OK;
}

/* A difference from what expect() drew is TESELO_ERROR_FORMAT. */
static enum teselo_status check(struct entrant *entrant, uint64_t frame, struct teselo_error *error)
{
    const struct race *race = entrant->race;
    const struct teselo_surface *drawn = &race->event.target->surface;
    const struct likeness exact = { 1, race->blends * (STEPS_FOR_A_BLEND + entrant->peer->rough) };
    int32_t x, y;

    TRY(draw_for_check(entrant, frame, error));
    if (!find_difference(drawn, &race->expected, race->event.lens ? ALIKE_WHEN_SCALED : exact, &x,
                         &y))
        return TESELO_OK;
    return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                    "%s (%s) drew %06x at %d,%d of frame %u, and Teselo %06x", entrant->peer->name,
                    entrant->mode, surface_pixel(drawn, x, y), x, y, (unsigned)frame,
                    surface_pixel(&race->expected, x, y));
}

/* Finds a mode's best time, and gives up early on one that is far behind time_to_beat. */
static enum teselo_status audition(struct entrant *entrant, double time_to_beat,
                                   struct teselo_error *error)
{
    entrant->race->auditioning = true;
    for (uint64_t frame = 0; frame < AUDITION_FRAMES; frame++) {
        double ms;

        TRY(draw(entrant, frame, &ms, error));
        entrant->audition_ms = fmin(entrant->audition_ms, ms);
        if (frame >= 2 && entrant->audition_ms > 1.3 * time_to_beat)
            break;
    }
    entrant->race->auditioning = false;
    return TESELO_OK;
}

static void dismiss(const struct entrant *entrant)
{
    if (entrant->state)
        entrant->peer->close(entrant->state);
}

/* Reads a number as a way for each kind. False if it names none, or one for an absent kind. */
static bool decode_mode(struct entrant *entrant, unsigned number, struct peer_mode *mode)
{
    for (enum peer_kind kind = PEER_OPAQUE; kind < PEER_KINDS; kind++, number /= PEER_MAX_WAYS) {
        const char *way = entrant->peer->ways[kind][number % PEER_MAX_WAYS];
        const bool present = job_has_kind(&entrant->race->job, kind);
        const size_t used = strlen(entrant->mode);

        mode->ways[kind] = number % PEER_MAX_WAYS;
        if (!way || (!present && mode->ways[kind]))
            return false;
        snprintf(entrant->mode + used, sizeof(entrant->mode) - used, "%s%s", kind ? "/" : "",
                 present ? way : "-");
    }
    return true;
}

/* Leaves the better of the two in best, and the other in rival. */
static enum teselo_status challenge(struct entrant *best, struct entrant *rival,
                                    struct teselo_error *error)
{
    TRY(audition(rival, best->audition_ms, error));
    if (rival->audition_ms >= best->audition_ms)
        return TESELO_OK;

    const enum teselo_status status = check(rival, 0, error);
    const struct entrant loser = *best;

    if (status == TESELO_ERROR_FORMAT)
        return json_array_append_new(best->race->rejected, json_string(error->message))
                   ? out_of_memory(error)
                   : TESELO_OK;
    *best = *rival;
    *rival = loser;
    return status;
}

static enum teselo_status choose_mode(struct entrant *best, struct teselo_error *error)
{
    for (unsigned number = 0; number < PEER_MAX_WAYS * PEER_MAX_WAYS * PEER_MAX_WAYS; number++) {
        struct entrant rival = { best->race, best->peer, .audition_ms = INFINITY };
        struct peer_mode mode;

        if (!decode_mode(&rival, number, &mode))
            continue;
        rival.state = rival.peer->open(&best->race->job, mode);
        if (!rival.state)
            return TSL_FAIL(error, TESELO_ERROR_IO, "%s could not start", rival.peer->name);

        const enum teselo_status status = challenge(best, &rival, error);

        dismiss(&rival);
        TRY(status);
    }
    /* If every mode was rejected, the error still tells of the last. */
    return best->state ? TESELO_OK : TESELO_ERROR_FORMAT;
}

static struct entrant *enter(struct race *race, const struct peer *entering)
{
    struct entrant *entrant = &race->entrants[race->count];

    *entrant = (struct entrant){ race, entering, .audition_ms = INFINITY };
    race->runners[race->count++] = (struct runner){ .draw = draw, .user = entrant };
    return entrant;
}

static enum teselo_status enter_peers(struct race *race, struct teselo_error *error)
{
    const char *rest = getenv("TESELO_PEERS");

    while (rest && *rest && race->count < COUNT(race->entrants)) {
        const size_t length = strcspn(rest, ":");
        char *path = strndup(rest, length);

        if (!path)
            return out_of_memory(error);

        void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
        const struct peer *found = module ? dlsym(module, "peer") : nullptr;

        free(path);
        if (!found)
            return TSL_FAIL(error, TESELO_ERROR_IO, "%s", dlerror());
        if (found->scale || !race->event.lens)
            TRY(choose_mode(enter(race, found), error));
        rest += length;
        rest += strspn(rest, ":");
    }
    return TESELO_OK;
}

/* The median cost of a frame in a far place, with nothing cached. */
static enum teselo_status time_jumps(struct race *race, uint64_t frame, double *median,
                                     struct teselo_error *error)
{
    enum teselo_status status = TESELO_OK;
    struct samples jumps = {};

    for (uint64_t i = 1; !status && i <= JUMPS; i++) {
        double ms;

        teselo_renderer_flush(race->event.stage->renderer);
        status = draw(&race->entrants[0], frame + i * JUMP_FRAMES, &ms, error);
        if (!status)
            status = samples_add(&jumps, ms, error);
    }
    *median = samples_median(&jumps);
    samples_release(&jumps);
    return status;
}

static json_t *times_to_json(struct race *race)
{
    json_t *times = json_object();

    for (size_t i = 0; i < race->count; i++) {
        const struct entrant *entrant = &race->entrants[i];
        struct samples *samples = &race->runners[i].times;

        if (json_object_set_new(times, entrant->peer ? entrant->peer->name : "Teselo",
                                json_pack("{sf sf ss}", "median_ms", samples_median(samples),
                                          "p99_ms", samples_percentile(samples, 99), "mode",
                                          entrant->mode))) {
            json_decref(times);
            return nullptr;
        }
    }
    return times;
}

static enum teselo_status run(struct race *race, unsigned frames, json_t *result,
                              struct teselo_error *error)
{
    const struct event *event = &race->event;
    double limit = event->batch ? event->batch->limit_ms : 0, jump = 0;
    uint64_t next;

    race->blends = job_blends(&race->job, event->plan);
    enter(race, nullptr);
    TRY(expect(race, 0, error));
    TRY(enter_peers(race, error));
    TRY(run_rounds(race->runners, race->count, frames, &next, error));
    for (uint64_t frame = next; frame < next + FINAL_CHECKS; frame++) {
        TRY(expect(race, frame, error));
        for (size_t i = 1; i < race->count; i++)
            TRY(check(&race->entrants[i], frame, error));
    }
    if (event->stage) {
        TRY(target_limit(event->target, &limit, error));
        TRY(time_jumps(race, next, &jump, error));
    }

    const size_t blits = event->batch ? event->batch->count : race->script.blits.count;

    if (json_object_update_new(result, json_pack("{so sf sf sI sO}", "times", times_to_json(race),
                                                 "limit_ms", limit, "jump_ms", jump, "blits",
                                                 (json_int_t)blits, "rejected", race->rejected)))
        return out_of_memory(error);
    return TESELO_OK;
}

static enum teselo_status prepare(struct race *race, struct teselo_error *error)
{
    const struct event *event = &race->event;
    const struct teselo_surface *shape = &event->target->surface;

    if (event->lens) {
        const struct options canvas = { .size = event->plan->view, .buffers = 1 };

        TRY(target_open(&race->canvas, &canvas, error));
        shape = &race->canvas.surface;
    }
    race->expected = event->target->surface;
    race->expected.pixels = malloc(surface_bytes(&race->expected));
    return race->expected.pixels && job_make(&race->job, event->plan, shape) ? TESELO_OK
                                                                             : out_of_memory(error);
}

enum teselo_status race_run(const struct event *event, unsigned frames, json_t *result,
                            struct teselo_error *error)
{
    struct race race = { .event = *event, .rejected = json_array() };
    enum teselo_status status = prepare(&race, error);

    if (!status)
        status = run(&race, frames, result, error);
    for (size_t i = 0; i < race.count; i++) {
        dismiss(&race.entrants[i]);
        samples_release(&race.runners[i].times);
    }
    json_decref(race.rejected);
    script_release(&race.script);
    job_release(&race.job);
    target_close(&race.canvas);
    free(race.expected.pixels);
    return status;
}
