#include "kiosk/camera.h"

#include <math.h>

/* Times are ms, and lengths pixels of the screen. */
static const double SHORTEST_GLIDE = 220.0;
static const double LONGEST_GLIDE = 900.0;
static const double GLIDE_PER_PIXEL = 0.6;
static const double GLIDE_PER_DOUBLING = 100.0;
static const double COAST_DECAY = 325.0; /* the time in which the speed falls to 1/e */
static const double SLOWEST_COAST = 0.02;
static const double FASTEST_COAST = 8.0;

static double between(double value, double a, double b)
{
    return fmax(fmin(a, b), fmin(value, fmax(a, b)));
}

struct tsl_shot tsl_camera_shot(const struct tsl_camera *camera)
{
    return (struct tsl_shot){ teselo_view_position(camera->view),
                              teselo_view_style(camera->view).zoom };
}

struct tsl_shot tsl_camera_goal(const struct tsl_camera *camera)
{
    return camera->gliding ? camera->to : tsl_camera_shot(camera);
}

static void take(const struct tsl_camera *camera, struct tsl_shot shot)
{
    struct teselo_view_style style = teselo_view_style(camera->view);

    style.zoom = between(shot.zoom, TESELO_MIN_ZOOM, TESELO_MAX_ZOOM);
    /* Steps of the wheel should come back to whole zooms, which are sharp and quick to draw. */
    if (fabs(style.zoom - round(style.zoom)) < 1e-9)
        style.zoom = round(style.zoom);
    teselo_view_set_style(camera->view, &style, nullptr);
    teselo_view_set_position(camera->view, shot.position);
}

void tsl_camera_jump(struct tsl_camera *camera, struct tsl_shot shot)
{
    take(camera, shot);
    camera->gliding = false;
    camera->velocity = (struct teselo_vector){};
}

/* In pixels of the screen at the farther of the two zooms. */
static double distance(struct tsl_shot a, struct tsl_shot b)
{
    return hypot(a.position.x - b.position.x, a.position.y - b.position.y) * fmin(a.zoom, b.zoom);
}

void tsl_camera_glide(struct tsl_camera *camera, struct tsl_shot shot, uint64_t now)
{
    const struct tsl_shot from = tsl_camera_shot(camera);
    const struct teselo_vector a = tsl_camera_focus(camera, from);
    const struct teselo_vector b = tsl_camera_focus(camera, shot);
    const double time = hypot(a.x - b.x, a.y - b.y) * fmin(from.zoom, shot.zoom) * GLIDE_PER_PIXEL +
                        fabs(log2(shot.zoom / from.zoom)) * GLIDE_PER_DOUBLING;

    if (from.zoom == shot.zoom && distance(from, shot) < 1) {
        tsl_camera_jump(camera, shot);
        return;
    }
    camera->velocity = (struct teselo_vector){};
    camera->gliding = true;
    camera->from = from;
    camera->to = shot;
    camera->start = now;
    camera->end = now + (uint64_t)fmin(SHORTEST_GLIDE + time, LONGEST_GLIDE);
}

double tsl_camera_fit(const struct tsl_camera *camera, struct tsl_area area)
{
    const double zoom =
        fmin(camera->free.width / fmax(area.width, 1), camera->free.height / fmax(area.height, 1));

    return between(zoom, TESELO_MIN_ZOOM, TESELO_MAX_ZOOM);
}

double tsl_camera_limit_zoom(const struct tsl_camera *camera, const struct teselo_world *world,
                             double zoom)
{
    const double fit = tsl_camera_fit(camera, tsl_world_area(world));
    const double max = camera->max > 0 ? camera->max : fit;
    const double min = camera->min > 0 ? camera->min : camera->min < 0 ? fit : fmin(fit, 1);

    return fmin(fmax(zoom, min), max);
}

/* The world runs from `start` for `length`, and the free part of the screen from `near`. */
static double limit_axis(double position, double zoom, double start, double length, double near,
                         double room)
{
    const double spare = room - length * zoom;

    if (spare > 0)
        return start - (near + floor(spare / 2)) / zoom;
    return between(position, start - near / zoom, start - (near + spare) / zoom);
}

struct tsl_shot tsl_camera_limit(const struct tsl_camera *camera, const struct teselo_world *world,
                                 struct tsl_shot shot)
{
    const struct teselo_grid *const grid = teselo_world_grid(world);
    const struct tsl_area area = tsl_world_area(world), free = camera->free;
    /* A slanted axis that wraps runs on along both of the screen's. */
    const bool slanted = grid && (grid->layout.orientation == TESELO_ISOMETRIC ||
                                  grid->layout.orientation == TESELO_OBLIQUE);
    struct teselo_vector *const at = &shot.position;

    if (!grid || !(grid->wrap_x || (slanted && grid->wrap_y)))
        at->x = limit_axis(at->x, shot.zoom, area.x, area.width, free.x, free.width);
    if (!grid || !(grid->wrap_y || (slanted && grid->wrap_x)))
        at->y = limit_axis(at->y, shot.zoom, area.y, area.height, free.y, free.height);
    return shot;
}

static struct teselo_vector pixel_at(struct tsl_shot shot, struct teselo_vector point)
{
    return (struct teselo_vector){ shot.position.x + point.x / shot.zoom,
                                   shot.position.y + point.y / shot.zoom };
}

static struct tsl_shot shot_with(struct teselo_vector pixel, struct teselo_vector point,
                                 double zoom)
{
    return (struct tsl_shot){ { pixel.x - point.x / zoom, pixel.y - point.y / zoom }, zoom };
}

struct tsl_shot tsl_camera_aim(const struct tsl_camera *camera, const struct teselo_world *world,
                               struct teselo_vector pixel, double zoom)
{
    return tsl_camera_limit(camera, world, shot_with(pixel, tsl_area_middle(camera->free), zoom));
}

struct teselo_vector tsl_camera_focus(const struct tsl_camera *camera, struct tsl_shot shot)
{
    return pixel_at(shot, tsl_area_middle(camera->free));
}

/*
 * A pan stops at the limits, and one that is outside them may only come closer. A pinch is free, so
 * that what is between the fingers stays there.
 */
static struct tsl_shot dragged(const struct tsl_camera *camera, struct teselo_vector from,
                               struct teselo_vector to, double scale)
{
    const struct teselo_world *const world = teselo_view_world(camera->view);
    const struct tsl_shot old = tsl_camera_shot(camera);
    const double wanted = old.zoom * scale;
    const double zoom = between(wanted, old.zoom, tsl_camera_limit_zoom(camera, world, wanted));
    struct tsl_shot shot = shot_with(pixel_at(old, from), to, zoom);

    if (zoom == old.zoom) {
        const struct teselo_vector inside = tsl_camera_limit(camera, world, shot).position;

        shot.position.x = between(shot.position.x, old.position.x, inside.x);
        shot.position.y = between(shot.position.y, old.position.y, inside.y);
    }
    return shot;
}

void tsl_camera_drag(struct tsl_camera *camera, struct teselo_vector from, struct teselo_vector to,
                     double scale)
{
    tsl_camera_jump(camera, dragged(camera, from, to, scale));
}

void tsl_camera_zoom(struct tsl_camera *camera, struct teselo_vector about, double zoom,
                     uint64_t now)
{
    const struct teselo_world *const world = teselo_view_world(camera->view);
    const struct tsl_shot old = tsl_camera_shot(camera);
    const struct tsl_shot shot =
        shot_with(pixel_at(old, about), about, tsl_camera_limit_zoom(camera, world, zoom));

    tsl_camera_glide(camera, tsl_camera_limit(camera, world, shot), now);
}

void tsl_camera_release(struct tsl_camera *camera, struct teselo_vector velocity, uint64_t now)
{
    const struct tsl_shot goal = tsl_camera_goal(camera);
    const double speed = hypot(velocity.x, velocity.y);

    tsl_camera_glide(camera, tsl_camera_limit(camera, teselo_view_world(camera->view), goal), now);
    if (camera->gliding || speed < SLOWEST_COAST)
        return;

    const double part = fmin(1, FASTEST_COAST / speed);

    camera->velocity = (struct teselo_vector){ velocity.x * part, velocity.y * part };
    camera->start = now;
    camera->end = now + (uint64_t)(COAST_DECAY * log(speed * part / SLOWEST_COAST));
}

bool tsl_camera_moving(const struct tsl_camera *camera)
{
    return camera->gliding || camera->velocity.x != 0 || camera->velocity.y != 0;
}

/* The position follows the width in view, so that a zoom about a point leaves that point still. */
static void glide_on(const struct tsl_camera *camera, double t)
{
    const struct tsl_shot from = camera->from, to = camera->to;
    const double ratio = to.zoom / from.zoom, grown = pow(ratio, t);
    const double part = fabs(ratio - 1) > 1e-6 ? (1 - 1 / grown) / (1 - 1 / ratio) : t;

    take(camera, (struct tsl_shot){ { from.position.x + (to.position.x - from.position.x) * part,
                                      from.position.y + (to.position.y - from.position.y) * part },
                                    from.zoom * grown });
}

/* By the integral of the speed, so that the frame rate makes no difference to where it ends. */
static void coast_on(struct tsl_camera *camera, uint64_t until)
{
    const double left = exp(-(double)(until - camera->start) / COAST_DECAY);
    const double time = COAST_DECAY * (1 - left);
    const struct teselo_vector velocity = camera->velocity;

    take(camera, dragged(camera, (struct teselo_vector){},
                         (struct teselo_vector){ velocity.x * time, velocity.y * time }, 1));
    camera->start = until;
    camera->velocity = (struct teselo_vector){ velocity.x * left, velocity.y * left };
    if (until == camera->end)
        camera->velocity = (struct teselo_vector){};
}

void tsl_camera_advance(struct tsl_camera *camera, uint64_t now)
{
    if (camera->gliding && now >= camera->end)
        tsl_camera_jump(camera, camera->to);
    else if (camera->gliding)
        glide_on(camera,
                 tsl_ease((double)(now - camera->start) / (double)(camera->end - camera->start)));
    else if (tsl_camera_moving(camera))
        coast_on(camera, now < camera->end ? now : camera->end);
}
