#include "bench/script.h"

#include <math.h>
#include <stdlib.h>

#include "cli/bench/common.h"

struct shot {
    struct script *script;
    const struct plan *plan;
    struct teselo_size view;
    uint64_t time;
    int64_t reach; /* How far any picture can stick out of its cell. */
};

enum role {
    FLAT,
    STRUCTURE,
    SPRITE,
};

/* In half pixels. On diamonds, a structure stands on the middle of its cell. */
static int64_t depth_of(const struct teselo_layout *layout, int64_t y, enum role role)
{
    if (layout->orientation == TESELO_ISOMETRIC && role == STRUCTURE)
        return 2 * (y + 1) - layout->cell.height;
    return 2 * y + 1;
}

/* Adds a picture with its anchor at a pixel of the view, unless none of it shows. */
static bool add(const struct shot *shot, uint32_t index, int64_t x, int64_t y, enum role role)
{
    const struct picture *picture = &shot->plan->pictures[index];
    const uint64_t step = picture->frames ? shot->time / PLAN_ANIMATION_MS % picture->frames : 0;
    const struct blit blit = { index + (uint32_t)step, (int32_t)(x - picture->anchor.x),
                               (int32_t)(y - picture->anchor.y) };
    struct script *script = shot->script;

    if (blit.x >= shot->view.width || blit.x + picture->size.width <= 0 ||
        blit.y >= shot->view.height || blit.y + picture->size.height <= 0)
        return true;
    if (role == FLAT)
        return TSL_PUSH(&script->blits, blit);

    const struct standing standing = { blit, (int32_t)depth_of(&shot->plan->layout, y, role),
                                       (int32_t)x, script->standing.count };

    return TSL_PUSH(&script->standing, standing);
}

static uint32_t cell_at(const struct plan *plan, const uint32_t *cells, int64_t x, int64_t y)
{
    const int64_t columns = plan->layout.columns, rows = plan->layout.rows;

    if (x >= 0 && x < columns && y >= 0 && y < rows)
        return cells[y * columns + x];
    return plan->grid
               ? cells[(y % rows + rows) % rows * columns + (x % columns + columns) % columns]
               : 0;
}

/* The least and the greatest column and row that can show. */
static void find_cells(const struct shot *shot, struct teselo_point camera,
                       struct teselo_point *low, struct teselo_point *high)
{
    const struct teselo_size view = shot->view;

    *low = (struct teselo_point){ INT64_MAX, INT64_MAX };
    *high = (struct teselo_point){ INT64_MIN, INT64_MIN };
    for (int corner = 0; corner < 4; corner++) {
        const struct teselo_point pixel = {
            camera.x + (corner & 1 ? view.width + shot->reach : -shot->reach),
            camera.y + (corner & 2 ? view.height + shot->reach : -shot->reach),
        };
        const struct teselo_point cell = teselo_layout_pixel_to_cell(&shot->plan->layout, pixel);

        *low = (struct teselo_point){ lesser(low->x, cell.x), lesser(low->y, cell.y) };
        *high = (struct teselo_point){ greater(high->x, cell.x), greater(high->y, cell.y) };
    }
}

static int64_t lag(int64_t camera, double parallax)
{
    return camera - (int64_t)floor((1 - parallax) * (double)camera + 0.5);
}

static bool add_layer(const struct shot *shot, const struct plan_layer *layer,
                      struct teselo_point camera)
{
    const struct teselo_layout *layout = &shot->plan->layout;
    /* Sorting isometric ground puts it in the order of the target's rows. */
    const enum role role =
        layer->sorted || layout->orientation != TESELO_ORTHOGONAL ? STRUCTURE : FLAT;
    struct teselo_point low, high;

    camera.x = lag(camera.x, layer->parallax);
    camera.y = lag(camera.y, layer->parallax);
    find_cells(shot, camera, &low, &high);
    for (int64_t y = low.y; y <= high.y; y++) {
        for (int64_t x = low.x; x <= high.x; x++) {
            const uint32_t cell = cell_at(shot->plan, layer->cells, x, y);

            if (!cell)
                continue;

            const struct teselo_point at =
                teselo_layout_cell_to_pixel(layout, (struct teselo_point){ x, y });

            if (!add(shot, cell - 1, at.x + layout->cell.width / 2 - camera.x,
                     at.y + layout->cell.height - 1 - camera.y, role))
                return false;
        }
    }
    return true;
}

static int compare_depth(const void *left, const void *right)
{
    const struct standing *a = left, *b = right;

    if (a->depth != b->depth)
        return a->depth - b->depth;
    if (a->x != b->x)
        return a->x - b->x;
    return (a->order > b->order) - (a->order < b->order);
}

static bool sort_standing(struct script *script)
{
    if (script->standing.count)
        qsort(script->standing.items, script->standing.count, sizeof(struct standing),
              compare_depth);
    TSL_EACH (standing, &script->standing)
        if (!TSL_PUSH(&script->blits, standing->blit))
            return false;
    script->standing.count = 0;
    return true;
}

bool script_write(struct script *script, const struct plan *plan, struct teselo_size view,
                  uint64_t frame)
{
    const struct teselo_point camera = course_at(&plan->camera, frame);
    struct shot shot = { script, plan, view, frame * PLAN_FRAME_MS, 0 };

    for (uint32_t i = 0; i < plan->picture_count; i++) {
        const struct picture *picture = &plan->pictures[i];

        shot.reach = greater(shot.reach, picture->size.width + llabs(picture->anchor.x));
        shot.reach = greater(shot.reach, picture->size.height + llabs(picture->anchor.y));
    }
    script->blits.count = 0;
    for (size_t i = 0; i < plan->layer_count; i++)
        if (!add_layer(&shot, &plan->layers[i], camera) ||
            (!plan->layers[i].sorted && !sort_standing(script)))
            return false;
    for (size_t i = 0; i < plan->actor_count; i++) {
        const struct teselo_point at = plan_actor_at(plan, i, frame);

        if (!add(&shot, plan->actors[i].picture, at.x - camera.x, at.y - camera.y, SPRITE))
            return false;
    }
    return sort_standing(script);
}

void script_release(struct script *script)
{
    free(script->blits.items);
    free(script->standing.items);
    *script = (struct script){};
}
