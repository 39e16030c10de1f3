/*
 * A body follows its step as a straight line, and stops to look each time that a leading side is
 * about to enter a new row or column of pixels. If that is blocked, the axis loses a pixel of its
 * step and tries again at the next, which is what lets a body slide along a slope.
 */
#include <math.h>

#include "base/error.h"
#include "scene/barrier.h"
#include "world/world.h"

constexpr int MOST_SLIP = 64;

struct axis {
    double position, size;
    double step;
    double base;   /* the position at time 0, less what has been lost */
    int64_t sign;  /* of the step */
    int64_t limit; /* the line between pixels up to which the leading side may go */
    bool stopped;  /* the last try was blocked */
    bool hit;
};

struct mover {
    struct tsl_barriers barriers;
    struct axis axes[2];
    struct teselo_hits hits;
};

static int64_t first_pixel(const struct axis *axis)
{
    return tsl_floor(axis->position);
}

static int64_t end_pixel(const struct axis *axis)
{
    return tsl_max(-tsl_floor(-(axis->position + axis->size)), first_pixel(axis) + 1);
}

static struct axis axis_of(double position, double size, double step)
{
    struct axis axis = { position, size, step, position, (step > 0) - (step < 0), 0, false, false };

    axis.limit = step > 0 ? end_pixel(&axis) : first_pixel(&axis);
    return axis;
}

/* Where the leading side is on its limit, and not past it by a rounding error. */
static double flush_position(const struct axis *axis)
{
    const double limit = (double)axis->limit;
    double position = axis->sign > 0 ? limit - axis->size : limit;

    while (axis->sign > 0 && (position + axis->size > limit || position >= limit))
        position = nextafter(position, -INFINITY);
    return position;
}

/* The fraction of the step after which the leading side would pass its limit. */
static double next_try(const struct axis *axis)
{
    return axis->sign ? (flush_position(axis) - axis->base) / axis->step : INFINITY;
}

static void advance(struct axis *axis, double time)
{
    if (!axis->sign)
        return;

    const double flush = flush_position(axis), free = axis->base + axis->step * time;

    axis->position = axis->stopped ? flush : (axis->sign > 0 ? fmin : fmax)(free, flush);
}

/* The pixels of the body, with all those that its leading sides have been let into. */
static struct tsl_box cover(const struct mover *mover)
{
    int64_t low[2], high[2];

    for (size_t i = 0; i < 2; i++) {
        const struct axis *const axis = &mover->axes[i];

        low[i] = axis->sign < 0 ? axis->limit : first_pixel(axis);
        high[i] = axis->sign > 0 ? axis->limit : end_pixel(axis);
    }
    return (struct tsl_box){ low[0], low[1], high[0], high[1] };
}

static enum teselo_side side_of(size_t axis, int64_t sign)
{
    if (axis)
        return sign < 0 ? TESELO_SIDE_TOP : TESELO_SIDE_BOTTOM;
    return sign < 0 ? TESELO_SIDE_LEFT : TESELO_SIDE_RIGHT;
}

/* Finds in *way the sign of the shorter way round what blocks an axis, or 0 if there is none. */
static enum teselo_status find_way_round(struct mover *mover, size_t index, int64_t *way,
                                         struct teselo_error *error)
{
    const enum teselo_side ahead = side_of(index, mover->axes[index].sign);
    struct tsl_box boxes[2] = { cover(mover), cover(mover) };
    bool walled[2] = { false, false }, blocked = true;
    struct teselo_contact contact;

    for (int32_t i = 0; blocked && i < 2 * mover->barriers.rules.slip; i++) {
        struct tsl_box *const box = &boxes[i % 2];

        *way = i % 2 ? 1 : -1;
        if (!walled[i % 2])
            TSL_TRY(tsl_barriers_probe(&mover->barriers, *box, side_of(!index, *way),
                                       &walled[i % 2], &contact, error));
        if (walled[i % 2])
            continue;
        *box = tsl_box_move(*box, index ? *way : 0, index ? 0 : *way);
        TSL_TRY(tsl_barriers_probe(&mover->barriers, *box, ahead, &blocked, &contact, error));
    }
    if (blocked)
        *way = 0;
    return TESELO_OK;
}

/* Spends the pixel that an axis loses, or as much of its step as is left, on going sideways. */
static enum teselo_status slip(struct mover *mover, size_t index, double time, bool *slipped,
                               struct teselo_error *error)
{
    struct axis *const other = &mover->axes[!index];
    const double distance = fmin(fabs(mover->axes[index].step) * (1 - time), 1);
    int64_t way = 0;

    TSL_TRY(find_way_round(mover, index, &way, error));
    *slipped = way != 0;
    if (way) {
        struct axis sideways = axis_of(other->position, other->size, (double)way * distance);

        sideways.limit += way;
        advance(&sideways, 1);
        other->position = sideways.position;
    }
    return TESELO_OK;
}

/* Sets *progress if the body has gained a pixel in any direction. */
static enum teselo_status try_axis(struct mover *mover, size_t index, double time, bool *progress,
                                   struct teselo_error *error)
{
    struct axis *const axis = &mover->axes[index];
    struct teselo_contact contact;

    TSL_TRY(tsl_barriers_probe(&mover->barriers, cover(mover), side_of(index, axis->sign),
                               &axis->stopped, &contact, error));
    *progress = !axis->stopped;
    if (!axis->stopped) {
        axis->limit += axis->sign;
        return TESELO_OK;
    }
    if (!axis->hit)
        mover->hits.contacts[mover->hits.count++] = contact;
    axis->hit = true;
    axis->base -= (double)axis->sign;
    return mover->axes[!index].sign ? TESELO_OK : slip(mover, index, time, progress, error);
}

static enum teselo_status follow_step(struct mover *mover, struct teselo_error *error)
{
    struct axis *const axes = mover->axes;
    /* Whether each axis has been tried in vain since the body last gained a pixel. */
    bool stuck[2] = { !axes[0].sign, !axes[1].sign };

    while (!stuck[0] || !stuck[1]) {
        const size_t index = next_try(&axes[1]) < next_try(&axes[0]);
        const double time = fmin(next_try(&axes[index]), 1);
        bool progress;

        advance(&axes[0], time);
        advance(&axes[1], time);
        if (time == 1)
            return TESELO_OK;
        TSL_TRY(try_axis(mover, index, time, &progress, error));
        stuck[index] = !progress;
        if (progress)
            stuck[!index] = !axes[!index].sign;
    }
    advance(&axes[0], 1);
    advance(&axes[1], 1);
    return TESELO_OK;
}

static enum teselo_status check_move(const struct teselo_body *body, struct teselo_vector step,
                                     int32_t most_slip, struct teselo_error *error)
{
    if (!tsl_vector_within(body->position, TESELO_MAX_COORDINATE) ||
        !tsl_vector_within(step, TESELO_MAX_STEP) ||
        !tsl_vector_within((struct teselo_vector){ body->width, body->height }, TESELO_MAX_STEP) ||
        body->width <= 0 || body->height <= 0)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a body needs a finite position and a size above 0, and neither its size "
                        "nor its step may pass %d pixels",
                        TESELO_MAX_STEP);
    if (most_slip < 0 || most_slip > MOST_SLIP)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "slip must be from 0 to %d pixels",
                        MOST_SLIP);
    return TESELO_OK;
}

enum teselo_status teselo_world_move(struct teselo_world *world, struct teselo_body *body,
                                     struct teselo_vector step,
                                     const struct teselo_move_rules *rules,
                                     struct teselo_hits *hits, struct teselo_error *error)
{
    TSL_TRY(check_move(body, step, rules ? rules->slip : 0, error));

    struct mover mover = {
        .barriers = { .world = world, .rules = rules ? *rules : (struct teselo_move_rules){} },
        .axes = { axis_of(body->position.x, body->width, step.x),
                  axis_of(body->position.y, body->height, step.y) },
    };

    tsl_world_trim(world);
    tsl_world_hold(world, true);

    const enum teselo_status status = follow_step(&mover, error);

    tsl_world_hold(world, false);
    tsl_barriers_clear(&mover.barriers);
    if (status)
        return status;
    body->position = (struct teselo_vector){ mover.axes[0].position, mover.axes[1].position };
    if (hits)
        *hits = mover.hits;
    return TESELO_OK;
}
