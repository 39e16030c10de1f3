#include "bench/study.h"

#include <math.h>
#include <stdio.h>
#include <teselo/motion.h>
#include <unistd.h>

#include "base/error.h"
#include "bench/rounds.h"
#include "bench/side.h"
#include "cli/bench/common.h"
#include "cli/bench/machine.h"
#include "cli/output.h"

static const double MEGABYTE = 1e6;
constexpr int TOUR_FRAMES = 40;

/* A scene in two variants. */
struct pairing {
    const char *scene, *label;
    struct variant measured, against;
    double goal; /* The highest ratio of the two times that is good enough. */
    bool same_pixels;
};

/* A study at work. The first side is the one measured, and the second what it is held against. */
struct bench {
    const struct options *options;
    const struct pairing *pairing;
    struct side sides[2];
    struct runner runners[2];
    json_t *findings;
};

struct finding {
    const char *label, *unit;
    double measured;
    double against; /* If 0, the goal is for the measurement itself, not for the ratio. */
    double goal;
};

static enum teselo_status add_finding(json_t *findings, struct finding finding,
                                      struct teselo_error *error)
{
    json_t *row =
        json_pack("{ss ss sf sf sf}", "label", finding.label, "unit", finding.unit, "measured",
                  finding.measured, "against", finding.against, "goal", finding.goal);

    return json_array_append_new(findings, row) ? out_of_memory(error) : TESELO_OK;
}

static bool look_alike(const struct side sides[2])
{
    return surface_checksum(&sides[0].target.surface) == surface_checksum(&sides[1].target.surface);
}

static enum teselo_status open_both(struct bench *bench, struct teselo_error *error)
{
    const struct pairing *pairing = bench->pairing;

    TRY(side_open(&bench->sides[0], pairing->scene, &pairing->measured, *bench->options, error));
    return side_open(&bench->sides[1], pairing->scene, &pairing->against, *bench->options, error);
}

static unsigned frames_or(const struct bench *bench, unsigned otherwise)
{
    return bench->options->frames ? bench->options->frames : otherwise;
}

static enum teselo_status add_ratio(struct bench *bench, unsigned percentile,
                                    struct teselo_error *error)
{
    char label[128];

    snprintf(label, sizeof(label), "%s: %s", bench->pairing->scene, bench->pairing->label);
    return add_finding(bench->findings,
                       (struct finding){ label, "ms",
                                         samples_percentile(&bench->runners[0].times, percentile),
                                         samples_percentile(&bench->runners[1].times, percentile),
                                         bench->pairing->goal },
                       error);
}

static enum teselo_status compare_frames(struct bench *bench, struct teselo_error *error)
{
    uint64_t next;

    TRY(open_both(bench, error));
    TRY(run_rounds(bench->runners, 2, bench->options->frames, &next, error));
    if (bench->pairing->same_pixels && !look_alike(bench->sides))
        return TSL_FAIL(error, TESELO_ERROR_FORMAT, "%s: %s: the pictures differ",
                        bench->pairing->scene, bench->pairing->label);
    return add_ratio(bench, 50, error);
}

/* At a screen's pace, or the camera would outrun any loader. */
static enum teselo_status compare_paced(struct bench *bench, struct teselo_error *error)
{
    const struct teselo_paging paging = { .threaded = true, .log = stderr_log };
    struct finding late = { "frames that lacked a map", "frames", .goal = 0 };
    double ms;

    TRY(open_both(bench, error));
    /* The first frame waits for its maps, as in `teselo view`. */
    for (size_t i = 0; i < 2; i++)
        TRY(side_draw(&bench->sides[i], 0, &ms, error));
    TRY(teselo_scene_set_paging(bench->sides[0].stage.content.scene, &paging, error));
    usleep(1000 * 1000);
    for (uint64_t frame = 1; frame <= frames_or(bench, 300); frame++) {
        const double start = clock_ms();

        /* Whoever draws first after the pause finds the CPU colder, so they take turns. */
        for (uint64_t i = frame; i < frame + 2; i++) {
            TRY(side_draw(&bench->sides[i % 2], frame, &ms, error));
            TRY(samples_add(&bench->runners[i % 2].times, ms, error));
        }
        late.measured += !look_alike(bench->sides);
        usleep((useconds_t)(1000 * fmax(start + PLAN_FRAME_MS - clock_ms(), 0)));
    }
    TRY(add_ratio(bench, 99, error));
    return add_finding(bench->findings, late, error);
}

static bool count_pair(void *user, struct teselo_sprite *, struct teselo_sprite *)
{
    ++*(size_t *)user;
    return true;
}

/* Spreads the sprites out until they are as dense as a thousand are in the view. */
static enum teselo_status find_pairs(void *user, uint64_t frame, double *ms,
                                     struct teselo_error *error)
{
    const struct side *side = user;
    const struct content *content = &side->stage.content;
    const double spread = sqrt((double)side->plan.actor_count / 1000);
    size_t pairs = 0;

    for (size_t i = 0; i < side->plan.actor_count; i++) {
        const struct teselo_point at = course_at(&side->plan.actors[i].course, frame);

        teselo_sprite_set_position(
            side->stage.players[i].sprite,
            (struct teselo_vector){ (double)at.x * spread, (double)at.y * spread });
    }

    const double start = clock_ms();

    TRY(teselo_scene_touch_sprites(content->scene, teselo_view_world(content->view), count_pair,
                                   &pairs, error));
    *ms = clock_ms() - start;
    return pairs ? TESELO_OK : TSL_FAIL(error, TESELO_ERROR_FORMAT, "no sprites touch");
}

static enum teselo_status compare_touching(struct bench *bench, struct teselo_error *error)
{
    bench->runners[0].draw = bench->runners[1].draw = find_pairs;
    return compare_frames(bench, error);
}

static double megabytes_beyond(uint64_t memory, const struct target *target)
{
    return ((double)memory - (double)(target->count * target->stride)) / MEGABYTE;
}

static enum teselo_status run_laps(struct bench *bench, struct teselo_error *error)
{
    struct side *side = &bench->sides[0];
    const struct variant *fast = &bench->pairing->measured;
    /* Less than the maps along the way, so that they are dropped and loaded again. */
    const struct teselo_paging paging = { .budget = 128 << 10 };
    struct finding growth = { bench->pairing->label, "MB", .goal = bench->pairing->goal };
    double ms;

    TRY(side_open(side, bench->pairing->scene, fast, *bench->options, error));
    TRY(teselo_scene_set_paging(side->stage.content.scene, &paging, error));

    const struct teselo_layout *layout = &side->plan.layout;
    const uint64_t lap = (uint64_t)(layout->columns * layout->cell.width / fast->step.x);

    for (uint64_t frame = 0; frame <= 10 * lap; frame++) {
        TRY(side_draw(side, frame, &ms, error));
        if (frame == lap)
            growth.against = megabytes_beyond(process_memory(), &side->target);
    }
    growth.measured = megabytes_beyond(process_memory(), &side->target);
    return add_finding(bench->findings, growth, error);
}

static enum teselo_status run_demo(struct bench *bench, struct teselo_error *error)
{
    struct side *side = &bench->sides[0];
    struct finding first = { bench->pairing->label, "ms", .goal = bench->pairing->goal };
    struct finding memory = { "peak memory beyond the buffers", "MB", .goal = 16 };
    double ms;

    TRY(target_open(&side->target, bench->options, error));

    const double start = clock_ms();

    TRY(stage_open_file(&side->stage, bench->options, error));
    TRY(side_draw(side, 0, &ms, error));
    first.measured = clock_ms() - start;
    for (uint64_t frame = 1; frame < frames_or(bench, 1000); frame++)
        TRY(side_draw(side, frame, &ms, error));
    memory.measured = megabytes_beyond(process_peak_memory(), &side->target);
    TRY(add_finding(bench->findings, first, error));
    return add_finding(bench->findings, memory, error);
}

/* Shows the whole of a file, then zooms in on its top left, and crosses it at its own size. */
static enum teselo_status tour(struct stage *stage, struct target *target,
                               struct teselo_error *error)
{
    const struct teselo_rect bounds = teselo_world_bounds(teselo_view_world(stage->content.view));
    const struct teselo_surface *screen = &target->surface;
    const double fit = fmin(screen->width / (double)bounds.width, 1);
    struct frame_cost cost;

    stage->camera =
        (struct course){ .step = { bounds.width / TOUR_FRAMES, bounds.height / TOUR_FRAMES } };
    for (int step = TOUR_FRAMES; step >= 0; step--) {
        TRY(set_zoom(stage, pow(fit, (double)step / TOUR_FRAMES), error));
        TRY(stage_draw(stage, target, 0, &cost, error));
    }
    for (uint64_t frame = 1; frame < TOUR_FRAMES; frame++)
        TRY(stage_draw(stage, target, frame, &cost, error));
    return TESELO_OK;
}

/* As a kiosk reloads: the old content stays until the new has been drawn. */
static enum teselo_status run_reload(struct bench *bench, struct teselo_error *error)
{
    struct target *target = &bench->sides[0].target;
    struct finding memory = { bench->pairing->label, "MB", .goal = bench->pairing->goal };

    TRY(target_open(target, bench->options, error));
    for (size_t i = 0; i < COUNT(bench->sides); i++) {
        TRY(stage_open_file(&bench->sides[i].stage, bench->options, error));
        TRY(tour(&bench->sides[i].stage, target, error));
    }
    memory.measured = (double)process_peak_memory() / MEGABYTE;
    return add_finding(bench->findings, memory, error);
}

/* clang-format off */
#define PAIRINGS(...) .pairings = (const struct pairing[]){ __VA_ARGS__, {} }
#define TURNED(scene, degrees) \
    { scene, "turned by " #degrees, { .rotation = TESELO_ROTATE_##degrees }, .goal = 1.3 }
#define ZOOMED(scene, factor) { scene, "zoomed by " #factor, { .zoom = (factor) }, .goal = 1.05 }
#define THREADED(scene) \
    { scene, "two threads, against one", { .threads = 2 }, { .threads = 1 }, 1 / 1.6, true }

static const struct study studies[] = {
    { "size", "frame time on a large map and a small one", compare_frames,
      PAIRINGS({ "map-32", "2000x2000 cells, against 200x200", { .side = 2000 }, { .side = 200 },
                 .goal = 1.05 }) },
    { "turn", "turned frames against upright ones", compare_frames,
      PAIRINGS(TURNED("map-32", 90), TURNED("map-32", 180), TURNED("map-32", 270),
               TURNED("parallax", 90), TURNED("isometric", 90), TURNED("sprites-64", 90)) },
    { "zoom", "zoomed frames against plain ones", compare_frames,
      PAIRINGS(ZOOMED("map-16", 2), ZOOMED("map-16", 3), ZOOMED("map-32", 4),
               ZOOMED("parallax", 2), ZOOMED("isometric", 2)) },
    { "overview", "a whole large map in view, and a whole small one", compare_frames,
      PAIRINGS({ "map-32", "all in view, 2000x2000 cells, against 200x200",
                 { .side = 2000, .overview = true, .sideways = true },
                 { .side = 200, .overview = true, .sideways = true }, .goal = 1.05 },
               { "map-32", "the same, with edges that leave the view and return",
                 { .side = 2000, .overview = true }, { .side = 200, .overview = true },
                 .goal = 1.05 }) },
    { "damage", "one moving sprite under a still camera", compare_frames,
      PAIRINGS({ "map-32", "damage, against a full frame", { .one_sprite = true, .damage = true },
                 { .one_sprite = true }, 1 / 20.0, true }) },
    { "threads", "two threads against one", compare_frames,
      PAIRINGS(THREADED("sprites-64"), THREADED("lace-32"), THREADED("translucent")) },
    { "paging", "a world against one map of the same cells", compare_frames,
      PAIRINGS({ "world", "100 maps, against one", { .unwrapped = true },
                 { .unwrapped = true, .one_map = true }, 1.1, true }) },
    { "seams", "crossing seams at speed while maps load slowly", compare_paced,
      PAIRINGS({ "world", "p99 with 20 ms a map, against one map",
                 { .unwrapped = true, .step = { 23, 13 }, .delay_ms = 20 },
                 { .unwrapped = true, .step = { 23, 13 }, .one_map = true }, .goal = 1.1 }) },
    { "laps", "memory over ten laps of a world", run_laps,
      PAIRINGS({ "world", "memory after ten laps, against after one", { .step = { 75, 75 } },
                 .goal = 1.05 }) },
    { "touch", "finding the sprites that touch", compare_touching,
      PAIRINGS({ "lace-32", "10,000 sprites, against 1,000", { .sprites = 10000 },
                 { .sprites = 1000 }, .goal = 12 }) },
    { "demo", "the built-in demo's first frame and memory", run_demo,
      PAIRINGS({ "demo", "loading and the first frame", .goal = 100 }) },
    { "reload", "loading, zooming and reloading a file", run_reload, .needs_file = true,
      PAIRINGS({ "file", "peak memory to load, zoom and reload", .goal = 512 }) },
};
/* clang-format on */

const struct study *study_at(size_t index)
{
    return index < COUNT(studies) ? &studies[index] : nullptr;
}

enum teselo_status study_run(const struct study *study, const struct options *options,
                             json_t *findings, struct teselo_error *error)
{
    enum teselo_status status = TESELO_OK;

    for (const struct pairing *pairing = study->pairings; !status && pairing->scene; pairing++) {
        struct bench bench = { options, pairing, .findings = findings };

        for (size_t i = 0; i < COUNT(bench.sides); i++)
            bench.runners[i] = (struct runner){ side_draw, .user = &bench.sides[i] };
        status = study->measure(&bench, error);
        for (size_t i = 0; i < COUNT(bench.sides); i++) {
            samples_release(&bench.runners[i].times);
            side_close(&bench.sides[i]);
        }
    }
    return status;
}
