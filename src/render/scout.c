#include "render/scout.h"

#include "render/lines.h"

/* While one leg is painted the next is fetched, in runs that are long enough to suit memory. */
constexpr int LEG_ROWS = 8;
/* A block that shows more often than this is in the cache already. */
constexpr int MAX_USERS = 4;

bool tsl_scout_begin(struct tsl_scout *scout, const struct tsl_plane *plane, struct tsl_box box)
{
    box = tsl_box_divide(tsl_box_move(box, plane->shift.x, plane->shift.y), plane->width,
                         plane->height);
    scout->plane = plane;
    scout->first_column = box.x0;
    scout->columns = box.x1 - box.x0;
    scout->y1 = INT32_MIN;
    return TSL_RESERVE(&scout->blocks, (size_t)scout->columns);
}

static void list_blocks(struct tsl_scout *scout, int64_t row)
{
    struct tsl_slot_walk walk = tsl_plane_walk(scout->plane, scout->first_column, row);
    size_t count = 0;

    for (int64_t i = 0; i < scout->columns; i++) {
        const struct tsl_block *const block = tsl_slot_next(&walk)->block;

        if (block) {
            scout->blocks.items[count] = block->pixels;
            count += block->users <= MAX_USERS;
        }
    }
    scout->blocks.count = count;
}

static void move_on(struct tsl_scout *scout, int32_t y)
{
    const struct tsl_plane *const plane = scout->plane;
    const int64_t here = tsl_floor_mod(y + plane->shift.y, plane->height);
    const int64_t rows = tsl_min(LEG_ROWS - here % LEG_ROWS, plane->height - here);
    const int64_t ahead = (here + rows) % plane->height;

    if (!ahead || scout->y1 == INT32_MIN)
        list_blocks(scout, tsl_floor_div(y + rows + plane->shift.y, plane->height));
    scout->y1 = y + (int32_t)rows;
    scout->offset = (size_t)(ahead * plane->width);
    scout->pixels = (size_t)(tsl_min(LEG_ROWS, plane->height - ahead) * plane->width);
    scout->step = (size_t)tsl_ceil_div((int64_t)scout->blocks.count, rows);
    scout->done = 0;
}

void tsl_scout_fetch(struct tsl_scout *scout, int32_t y)
{
    if (y >= scout->y1)
        move_on(scout, y);
    for (size_t i = 0; i < scout->step && scout->done < scout->blocks.count; i++) {
        const uint32_t *const pixels = scout->blocks.items[scout->done++] + scout->offset;

        for (size_t x = 0; x < scout->pixels; x += TSL_LINE_PIXELS)
            __builtin_prefetch(pixels + x);
    }
}
