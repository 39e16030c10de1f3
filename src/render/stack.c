#include "render/stack.h"

#include <stdlib.h>

/* Expired slots that are this close are merged in one go. */
constexpr int MAX_GAP = 4;

struct tsl_box tsl_stack_to_surface(const struct tsl_stack *stack, struct tsl_box box)
{
    const struct tsl_lens *const lens = &stack->lens;

    if (tsl_box_empty(box))
        return box;
    /* Halved planes with parallax lie up to a pixel from where their layers do. */
    box = tsl_box_grow(tsl_lens_view_to_canvas(lens, box), lens->level > 0, lens->level > 0);
    box = tsl_box_intersect(box, tsl_lens_surface_to_canvas(lens, stack->box));
    return tsl_box_empty(box)
               ? box
               : tsl_box_intersect(tsl_lens_canvas_to_surface(lens, box), stack->box);
}

static bool is_all_damaged(const struct tsl_stack *stack)
{
    return stack->damage.count && tsl_box_contains(stack->damage.boxes[0], stack->box);
}

static void damage(struct tsl_stack *stack, struct tsl_box in_view)
{
    if (!is_all_damaged(stack))
        tsl_region_add(&stack->damage, tsl_stack_to_surface(stack, in_view));
}

static bool has_moved(const struct tsl_stack *stack, const struct tsl_lens *lens,
                      struct tsl_box box)
{
    const struct tsl_lens *const before = &stack->lens;

    return stack->camera.x != stack->view->camera.x || stack->camera.y != stack->view->camera.y ||
           before->flips != lens->flips || before->level != lens->level ||
           before->scale != lens->scale || before->origin.x != lens->origin.x ||
           before->origin.y != lens->origin.y || !tsl_box_equal(stack->box, box);
}

/* Sprites are filtered differently there, and no change log says so. */
static bool has_figures_on_screen(const struct tsl_draw_list *list)
{
    TSL_EACH (pass, &list->passes)
        if (pass->kind == TSL_PASS_FIGURES)
            return pass->on_screen;
    return false;
}

static enum teselo_status begin_frame(struct tsl_stack *stack, struct tsl_box box,
                                      struct teselo_error *error)
{
    struct teselo_view *const view = stack->view;
    const struct tsl_lens lens = tsl_lens_of(view);

    TSL_TRY(tsl_draw_list_build(
        view, tsl_lens_canvas_to_view(&lens, tsl_lens_surface_to_canvas(&lens, box)), error));
    /* An animation that has stopped on its last frame starts again if the clock goes back. */
    if (stack->world != view->world || view->list.time < stack->time)
        tsl_stack_forget(stack);
    stack->damage.count = 0;
    if (!stack->known || has_moved(stack, &lens, box) || stack->background != view->list.background)
        tsl_region_set(&stack->damage, box);
    if (stack->figures_on_screen != has_figures_on_screen(&view->list) && view->style.zoom != 1)
        tsl_region_set(&stack->damage, box);
    stack->figures_on_screen = has_figures_on_screen(&view->list);
    stack->known = true;
    stack->world = view->world;
    stack->lens = lens;
    stack->camera = view->camera;
    stack->box = box;
    stack->background = view->list.background;
    stack->time = view->list.time;
    return TESELO_OK;
}

static bool has_blend_mode(const struct tsl_draw_list *list, const struct tsl_pass *pass)
{
    for (size_t i = pass->first; i < pass->first + pass->count; i++)
        if (list->layers.items[i].layer->shown.blend != TESELO_BLEND_NORMAL)
            return true;
    return false;
}

static bool can_merge(const struct tsl_pass *pass)
{
    return pass->kind == TSL_PASS_LAYERS && !pass->on_screen;
}

/* A pinch should not outgrow the planes in every frame. */
static struct teselo_size room_for(const struct tsl_stack *stack)
{
    const double step = stack->view->style.zoom == 1              ? 1
                        : stack->lens.times && !stack->lens.level ? 1 / stack->lens.scale
                                                                  : TSL_MAX_STEP;
    const int32_t margin = step == 1 ? 0 : 3;

    return (struct teselo_size){ (int32_t)((double)(stack->box.x1 - stack->box.x0) * step) + margin,
                                 (int32_t)((double)(stack->box.y1 - stack->box.y0) * step) +
                                     margin };
}

static bool add_sheet(struct tsl_stack *stack, const struct tsl_pass *pass, struct tsl_plane *plane)
{
    struct tsl_draw_list *const list = &stack->view->list;
    const size_t index = stack->sheets.count;
    const struct tsl_plane_frame frame = {
        .lens = &stack->lens,
        .layers = pass->count ? list->layers.items + pass->first : nullptr,
        .layer_count = pass->count,
        .background = index ? 0 : list->background,
        .canvas = tsl_lens_surface_to_canvas(&stack->lens, stack->box),
        .room = room_for(stack),
    };

    if (plane && !tsl_plane_move(plane, &frame))
        return false;
    if (pass->on_screen
            ? !tsl_overlay_add(&stack->overlay, list, (size_t)(pass - list->passes.items),
                               &stack->lens, stack->box)
            : !tsl_watch_note(&stack->watch, list, pass, index, plane))
        return false;
    return TSL_PUSH(&stack->sheets,
                    (struct tsl_sheet){ *pass, plane, stack->overlay.stamps.list.count, 0 });
}

static bool add_sheets(struct tsl_stack *stack)
{
    const struct tsl_draw_list *const list = &stack->view->list;
    const struct tsl_pass backdrop = { .kind = TSL_PASS_LAYERS };
    size_t planes = 0;

    stack->sheets.count = 0;
    tsl_overlay_begin(&stack->overlay);
    if ((!list->passes.count || !can_merge(list->passes.items)) &&
        !add_sheet(stack, &backdrop, &stack->planes[planes++]))
        return false;
    TSL_EACH (pass, &list->passes) {
        const bool merged =
            can_merge(pass) && planes < TSL_MAX_PLANES && (!planes || !has_blend_mode(list, pass));

        if (!add_sheet(stack, pass, merged ? &stack->planes[planes++] : nullptr))
            return false;
    }
    while (planes < TSL_MAX_PLANES)
        stack->planes[planes++].shaped = false;
    return true;
}

static void hear_change(void *user, const struct tsl_seen *layer, struct tsl_box box)
{
    if (layer->plane && layer->plane->shaped)
        tsl_plane_spoil(layer->plane, box);
    damage(user, tsl_box_move(box, -layer->placed.scroll.x, -layer->placed.scroll.y));
}

static bool watch_sprites(struct tsl_stack *stack)
{
    struct teselo_view *const view = stack->view;
    const struct tsl_cast *const cast = tsl_world_cast(view->world);
    const uint64_t latest = cast->changes ? cast->changes->revision : 0;
    uint64_t revision = stack->cast_revision;

    stack->cast_revision = latest;
    if (!cast->changes || revision == latest || is_all_damaged(stack))
        return true;

    const struct tsl_box shown = tsl_box_move(
        tsl_lens_canvas_to_view(&stack->lens, tsl_lens_surface_to_canvas(&stack->lens, stack->box)),
        view->camera.x, view->camera.y);

    if (!tsl_world_laps(view->world, tsl_box_grow(shown, cast->reach, cast->reach),
                        &view->list.laps))
        return false;
    while (revision != latest) {
        const struct tsl_box box = tsl_changes_next(cast->changes, &revision);

        TSL_EACH (lap, &view->list.laps)
            damage(stack, tsl_box_move(box, lap->x - view->camera.x, lap->y - view->camera.y));
    }
    return true;
}

static enum teselo_status merge_expired(struct tsl_stack *stack, const struct tsl_sheet *sheet,
                                        struct teselo_error *error)
{
    struct tsl_plane *const plane = sheet->plane;
    const struct tsl_box window = plane->window;

    plane->expires = TESELO_NEVER;
    for (int64_t y = window.y0; y < window.y1; y++) {
        struct tsl_slot_walk walk = tsl_plane_walk(plane, window.x0, y);
        struct tsl_box run = {};

        for (int64_t x = window.x0; x < window.x1; x++) {
            const uint64_t expires = tsl_slot_next(&walk)->expires;

            if (expires <= stack->time && expires != TESELO_NEVER)
                run = tsl_box_unite(run, tsl_box_at(x, y, 1, 1));
            else if (expires < plane->expires)
                plane->expires = expires;
            if (tsl_box_empty(run) || (x < run.x1 + MAX_GAP && x + 1 < window.x1))
                continue;
            TSL_TRY(tsl_merge(&stack->merger, plane, &stack->view->list, &sheet->pass, run, error));
            damage(stack, tsl_plane_to_view(plane, run));
            run = (struct tsl_box){};
        }
    }
    return TESELO_OK;
}

static enum teselo_status update_plane(struct tsl_stack *stack, struct tsl_sheet *sheet,
                                       struct teselo_error *error)
{
    struct tsl_plane *const plane = sheet->plane;
    const bool expired = plane->expires <= stack->time, was_inexact = plane->inexact;

    /* A slot that is merged for another reason may also be due to change where that did not reach.
     */
    for (size_t i = 0; i < plane->stale.count; i++) {
        TSL_TRY(tsl_merge(&stack->merger, plane, &stack->view->list, &sheet->pass,
                          plane->stale.boxes[i], error));
        if (expired)
            damage(stack, tsl_plane_to_view(plane, plane->stale.boxes[i]));
    }
    if (expired && !plane->inexact)
        TSL_TRY(merge_expired(stack, sheet, error));
    if (plane->inexact) {
        sheet->plane = nullptr;
        plane->expires = TESELO_NEVER;
        /* Painting the figures is how their animations become known. */
        if (!was_inexact)
            tsl_region_set(&stack->damage, stack->box);
    }
    return TESELO_OK;
}

enum teselo_status tsl_stack_update(struct tsl_stack *stack, struct tsl_box box,
                                    struct teselo_error *error)
{
    TSL_TRY(begin_frame(stack, box, error));
    if (!add_sheets(stack) || !watch_sprites(stack))
        return tsl_fail_memory(error);
    tsl_watch_compare(&stack->watch, hear_change, stack);
    TSL_EACH (sheet, &stack->sheets)
        if (sheet->plane)
            TSL_TRY(update_plane(stack, sheet, error));
    if (!is_all_damaged(stack))
        tsl_overlay_end(&stack->overlay, &stack->damage);
    if (is_all_damaged(stack) || stack->expires <= stack->time) {
        if (!is_all_damaged(stack))
            tsl_region_add_all(&stack->damage, &stack->animated);
        stack->animated.count = 0;
        stack->expires = TESELO_NEVER;
    }
    return TESELO_OK;
}

uint64_t tsl_stack_next_change(const struct tsl_stack *stack)
{
    if (!stack->known)
        return TESELO_NEVER;

    uint64_t next =
        stack->expires < stack->overlay.expires ? stack->expires : stack->overlay.expires;

    TSL_EACH (sheet, &stack->sheets)
        if (sheet->plane && sheet->plane->expires < next)
            next = sheet->plane->expires;
    return next;
}

void tsl_stack_forget(struct tsl_stack *stack)
{
    stack->known = false;
    stack->watch.before.count = stack->watch.now.count = 0;
    for (size_t i = 0; i < TSL_MAX_PLANES; i++)
        stack->planes[i].shaped = false;
}

void tsl_stack_clear(struct tsl_stack *stack)
{
    free(stack->sheets.items);
    for (size_t i = 0; i < TSL_MAX_PLANES; i++)
        tsl_plane_clear(&stack->planes[i]);
    tsl_merger_clear(&stack->merger);
    tsl_watch_clear(&stack->watch);
    tsl_overlay_clear(&stack->overlay);
}
