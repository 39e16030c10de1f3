/* The public calls, and the damage of the last few frames. */
#include <stdlib.h>
#include <teselo/render.h>

#include "base/surface.h"
#include "render/crew.h"

constexpr int HISTORY = 8;

struct teselo_renderer {
    struct tsl_pieces pieces;
    struct tsl_stack stack;
    struct tsl_job job;
    struct tsl_crew *crew;
    unsigned threads;
    struct tsl_region history[HISTORY]; /* frame n's damage is at n % HISTORY */
    uint64_t frames;                    /* since the history was last broken */
};

enum teselo_status teselo_renderer_create(struct teselo_renderer **renderer,
                                          struct teselo_view *view, struct teselo_error *error)
{
    struct teselo_renderer *const made = calloc(1, sizeof(*made));

    *renderer = nullptr;
    if (made)
        made->crew = tsl_crew_create();
    if (!made || !made->crew) {
        free(made);
        return tsl_fail_memory(error);
    }
    made->job.kernels = made->pieces.kernels = tsl_kernels_best();
    made->job.stack = &made->stack;
    made->stack.view = view;
    made->stack.merger.pieces = &made->pieces;
    *renderer = made;
    return TESELO_OK;
}

void teselo_renderer_destroy(struct teselo_renderer *renderer)
{
    if (!renderer)
        return;
    tsl_crew_destroy(renderer->crew);
    tsl_job_clear(&renderer->job);
    tsl_stack_clear(&renderer->stack);
    tsl_pieces_clear(&renderer->pieces);
    free(renderer);
}

enum teselo_status teselo_renderer_set_threads(struct teselo_renderer *renderer, unsigned threads,
                                               struct teselo_error *error)
{
    if (threads > TESELO_MAX_THREADS)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "%u threads are past the limit of %d", threads,
                        TESELO_MAX_THREADS);
    renderer->threads = threads;
    return TESELO_OK;
}

static enum teselo_status paint(struct teselo_renderer *renderer,
                                const struct teselo_surface *surface,
                                const struct tsl_region *region, struct teselo_error *error)
{
    renderer->job.surface = surface;
    renderer->pieces.frame++;
    for (size_t i = 0; i < region->count; i++) {
        TSL_TRY(tsl_job_prepare(&renderer->job, region->boxes[i], error));
        TSL_TRY(tsl_crew_paint(renderer->crew, &renderer->job, renderer->threads, error));
    }
    return TESELO_OK;
}

/* Write-combined memory takes whole cache lines best. */
static void add_whole_lines(struct tsl_region *region, const struct tsl_region *damage,
                            const struct teselo_surface *surface)
{
    const int64_t pixels = (int64_t)(TSL_CACHE_LINE / tsl_format_bytes(surface->format));

    for (size_t i = 0; i < damage->count; i++) {
        const struct tsl_box box =
            tsl_box_multiply(tsl_box_divide(damage->boxes[i], pixels, 1), pixels, 1);

        tsl_region_add(region,
                       tsl_box_intersect(box, tsl_box_at(0, 0, surface->width, surface->height)));
    }
}

static enum teselo_status draw(struct teselo_renderer *renderer,
                               const struct teselo_surface *surface, unsigned age,
                               struct teselo_error *error)
{
    const struct tsl_box whole = tsl_box_at(0, 0, surface->width, surface->height);
    struct tsl_region region = {};

    TSL_TRY(tsl_stack_update(&renderer->stack, whole, error));
    if (age && !renderer->stack.damage.count)
        return TESELO_OK;
    renderer->history[renderer->frames++ % HISTORY] = renderer->stack.damage;
    if (!age || age > HISTORY || age >= renderer->frames)
        tsl_region_set(&region, whole);
    else
        for (uint64_t frame = renderer->frames - age; frame < renderer->frames; frame++)
            add_whole_lines(&region, &renderer->history[frame % HISTORY], surface);
    return paint(renderer, surface, &region, error);
}

enum teselo_status teselo_renderer_draw(struct teselo_renderer *renderer,
                                        const struct teselo_surface *surface, unsigned age,
                                        struct teselo_damage *damage, struct teselo_error *error)
{
    const struct teselo_size size = teselo_view_surface_size(renderer->stack.view);
    const struct tsl_region *const changed = &renderer->stack.damage;

    if (damage)
        damage->count = 0;
    TSL_TRY(tsl_surface_check(surface, error));
    if (surface->width != size.width || surface->height != size.height)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "the surface is %dx%d, but the view is %dx%d",
                        surface->width, surface->height, size.width, size.height);
    if (!size.width || !size.height)
        return TESELO_OK;
    /* Parts leave the stack knowing a frame that no surface of the caller's holds. */
    if (!renderer->frames)
        renderer->stack.known = false;

    const enum teselo_status status = draw(renderer, surface, age, error);

    if (status)
        teselo_renderer_flush(renderer);
    for (; damage && !status && damage->count < changed->count; damage->count++)
        damage->rects[damage->count] = tsl_box_to_rect(changed->boxes[damage->count]);
    return status;
}

enum teselo_status teselo_renderer_draw_part(struct teselo_renderer *renderer,
                                             const struct teselo_surface *surface,
                                             struct teselo_point origin, struct teselo_error *error)
{
    const struct teselo_size size = teselo_view_surface_size(renderer->stack.view);
    struct tsl_region region;

    TSL_TRY(tsl_surface_check(surface, error));
    if (origin.x < 0 || origin.y < 0 || origin.x > size.width - surface->width ||
        origin.y > size.height - surface->height)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "the part lies outside the view's %dx%d",
                        size.width, size.height);
    tsl_region_set(&region, tsl_box_at(origin.x, origin.y, surface->width, surface->height));
    if (!region.count)
        return TESELO_OK;
    renderer->frames = 0;

    enum teselo_status status = tsl_stack_update(&renderer->stack, region.boxes[0], error);

    if (!status)
        status = paint(renderer, surface, &region, error);
    if (status)
        teselo_renderer_flush(renderer);
    return status;
}

uint64_t teselo_renderer_next_change(const struct teselo_renderer *renderer)
{
    return tsl_stack_next_change(&renderer->stack);
}

void teselo_renderer_flush(struct teselo_renderer *renderer)
{
    tsl_stack_forget(&renderer->stack);
    tsl_pieces_forget(&renderer->pieces);
}
