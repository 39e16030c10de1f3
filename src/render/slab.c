#include "render/slab.h"

#include <stdlib.h>

bool tsl_slab_begin(struct tsl_slab *slab, const struct tsl_job *job)
{
    size_t runs = 1;

    slab->count = 0;
    slab->x0 = (int32_t)job->canvas.x0;
    slab->x1 = (int32_t)job->canvas.x1;
    slab->y1 = INT32_MIN;
    TSL_EACH (sheet, &job->stack->sheets)
        if (sheet->plane)
            slab->shelves[slab->count++].plane = sheet->plane;
    for (size_t i = slab->count; i--;) {
        struct tsl_shelf *const shelf = &slab->shelves[i];
        const size_t columns = (size_t)shelf->plane->columns;

        shelf->y1 = INT32_MIN;
        runs += columns;
        if (!TSL_RESERVE(&shelf->cover, runs))
            return false;
        for (size_t class = 0; class < TSL_CLASS_EMPTY; class++)
            if (!TSL_RESERVE(&shelf->cells[class], columns))
                return false;
    }
    return true;
}

/* Runs come in the order of their starts. */
static inline void add_cover(struct tsl_shelf *shelf, struct tsl_cover run)
{
    struct tsl_cover *const next = shelf->cover.items + shelf->cover.count;

    if (!shelf->cover.count || run.x0 > next[-1].x1)
        shelf->cover.items[shelf->cover.count++] = run;
    else if (run.x1 > next[-1].x1)
        next[-1].x1 = run.x1;
}

static const struct tsl_cover end_of_cover = { INT32_MAX, INT32_MAX };

static void fill_shelf(const struct tsl_slab *slab, struct tsl_shelf *shelf,
                       const struct tsl_cover *above, int32_t y)
{
    const struct tsl_plane *const plane = shelf->plane;
    const int64_t column = tsl_floor_div(slab->x0 + plane->shift.x, plane->width);
    const int64_t row = tsl_floor_div(y + plane->shift.y, plane->height);
    struct tsl_slot_walk walk = tsl_plane_walk(plane, column, row);
    const bool lowest = shelf == slab->shelves;
    const int32_t width = plane->width, end = slab->x1 - slab->x0;
    struct tsl_cell *next[TSL_CLASS_EMPTY];
    int32_t hidden_until = INT32_MIN;

    shelf->y0 = (int32_t)(row * plane->height - plane->shift.y);
    shelf->y1 = shelf->y0 + plane->height;
    shelf->cover.count = 0;
    for (size_t class = 0; class < TSL_CLASS_EMPTY; class++)
        next[class] = shelf->cells[class].items;
    for (int32_t x = (int32_t)(column * width - plane->shift.x - slab->x0); x < end; x += width) {
        const struct tsl_block *const block = tsl_slot_next(&walk)->block;

        for (; above->x0 <= x || above->x0 <= 0; above++) {
            hidden_until = above->x1;
            add_cover(shelf, *above);
        }
        if (!block || block->class == TSL_CLASS_EMPTY || hidden_until >= tsl_min(x + width, end))
            continue;
        *next[block->class]++ = (struct tsl_cell){ block->pixels, x };
        if (block->class == TSL_CLASS_OPAQUE && !lowest)
            add_cover(shelf, (struct tsl_cover){ x > 0 ? x : 0, x + width });
    }
    for (; above->x0 != end_of_cover.x0; above++)
        add_cover(shelf, *above);
    shelf->cover.items[shelf->cover.count] = end_of_cover;
    for (size_t class = 0; class < TSL_CLASS_EMPTY; class++)
        shelf->cells[class].count = (size_t)(next[class] - shelf->cells[class].items);
}

void tsl_slab_advance(struct tsl_slab *slab, int32_t y)
{
    const struct tsl_cover *above = &end_of_cover;
    bool changed = false;

    slab->y1 = INT32_MAX;
    for (size_t i = slab->count; i--;) {
        struct tsl_shelf *const shelf = &slab->shelves[i];

        changed |= y >= shelf->y1;
        if (changed)
            fill_shelf(slab, shelf, above, y);
        above = shelf->cover.items;
        slab->y1 = shelf->y1 < slab->y1 ? shelf->y1 : slab->y1;
    }
}

void tsl_slab_clear(struct tsl_slab *slab)
{
    for (size_t i = 0; i < TSL_MAX_PLANES; i++) {
        free(slab->shelves[i].cover.items);
        for (size_t class = 0; class < TSL_CLASS_EMPTY; class++)
            free(slab->shelves[i].cells[class].items);
    }
}
