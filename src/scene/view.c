#include "scene/view.h"

#include <stdlib.h>

#include "base/error.h"
#include "scene/magnify.h"
#include "world/sprite.h"

enum teselo_status teselo_view_create(struct teselo_view **view, struct teselo_scene *scene,
                                      struct teselo_error *error)
{
    struct teselo_world *const world = teselo_scene_world(scene, 0);

    *view = nullptr;
    if (!world)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "the scene has no world to view");
    *view = malloc(sizeof(**view));
    if (!*view)
        return tsl_fail_memory(error);

    const struct teselo_rect bounds = teselo_world_bounds(world);

    **view = (struct teselo_view){ .scene = scene, .world = world, .style.zoom = 1 };
    teselo_view_set_camera(*view, (struct teselo_point){ bounds.x, bounds.y });
    return TESELO_OK;
}

void teselo_view_destroy(struct teselo_view *view)
{
    if (!view)
        return;
    TSL_EACH (overlay, &view->overlays)
        tsl_overlay_free(*overlay);
    free(view->overlays.items);
    tsl_draw_list_clear(&view->list);
    free(view);
}

struct teselo_scene *teselo_view_scene(const struct teselo_view *view)
{
    return view->scene;
}

struct teselo_world *teselo_view_world(const struct teselo_view *view)
{
    return view->world;
}

void teselo_view_set_world(struct teselo_view *view, struct teselo_world *world)
{
    view->world = world;
}

struct teselo_vector teselo_view_position(const struct teselo_view *view)
{
    return view->position;
}

static void snap_axis(double position, double zoom, int64_t *camera, double *fraction)
{
    const double drawn = (double)tsl_round(position * zoom) / zoom;

    *camera = tsl_floor(drawn);
    *fraction = drawn - (double)*camera;
}

void teselo_view_set_position(struct teselo_view *view, struct teselo_vector position)
{
    view->position = tsl_world_limit(position);
    snap_axis(view->position.x, view->style.zoom, &view->camera.x, &view->fraction.x);
    snap_axis(view->position.y, view->style.zoom, &view->camera.y, &view->fraction.y);
}

static struct teselo_vector to_vector(struct teselo_point point)
{
    return (struct teselo_vector){ (double)point.x, (double)point.y };
}

struct teselo_point teselo_view_camera(const struct teselo_view *view)
{
    return (struct teselo_point){ tsl_floor(view->position.x), tsl_floor(view->position.y) };
}

void teselo_view_set_camera(struct teselo_view *view, struct teselo_point camera)
{
    teselo_view_set_position(view, to_vector(camera));
}

static double clamp_axis(double position, int64_t start, int64_t length, double seen)
{
    const double spare = (double)length - seen;

    return (double)start + (spare < 0 ? spare / 2 : fmax(0, fmin(position - (double)start, spare)));
}

/* `seen` is how much of the world the view shows. */
static struct teselo_vector clamp(const struct teselo_view *view, struct teselo_vector position,
                                  struct teselo_vector seen)
{
    const struct teselo_grid *const grid = teselo_world_grid(view->world);
    const struct teselo_rect bounds = teselo_world_bounds(view->world);
    bool endless_x = grid && grid->wrap_x, endless_y = grid && grid->wrap_y;

    /* Where the grid's axes are slanted, either of them runs on along both of the screen's. */
    if (grid && (grid->layout.orientation == TESELO_ISOMETRIC ||
                 grid->layout.orientation == TESELO_OBLIQUE))
        endless_x = endless_y = endless_x || endless_y;
    return (struct teselo_vector){
        endless_x ? position.x : clamp_axis(position.x, bounds.x, bounds.width, seen.x),
        endless_y ? position.y : clamp_axis(position.y, bounds.y, bounds.height, seen.y),
    };
}

static struct teselo_vector seen_by(const struct teselo_view *view)
{
    return (struct teselo_vector){ view->style.size.width / view->style.zoom,
                                   view->style.size.height / view->style.zoom };
}

struct teselo_vector teselo_view_clamp_position(const struct teselo_view *view,
                                                struct teselo_vector position)
{
    return clamp(view, position, seen_by(view));
}

struct teselo_point teselo_view_clamp_camera(const struct teselo_view *view,
                                             struct teselo_point camera)
{
    const struct teselo_vector seen = seen_by(view);
    const struct teselo_vector position =
        clamp(view, tsl_world_limit(to_vector(camera)),
              (struct teselo_vector){ ceil(seen.x), ceil(seen.y) });

    return (struct teselo_point){ tsl_round(position.x), tsl_round(position.y) };
}

struct teselo_view_style teselo_view_style(const struct teselo_view *view)
{
    return view->style;
}

enum teselo_status teselo_view_set_style(struct teselo_view *view,
                                         const struct teselo_view_style *style,
                                         struct teselo_error *error)
{
    if (style->size.width < 0 || style->size.height < 0 ||
        (unsigned)style->rotation > TESELO_ROTATE_270)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "a view's size or rotation is out of range");
    if (style->size.width > TESELO_MAX_VIEW_SIDE || style->size.height > TESELO_MAX_VIEW_SIDE)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "a view is past the limit of %d pixels a side",
                        TESELO_MAX_VIEW_SIDE);
    if (!(style->zoom >= TESELO_MIN_ZOOM && style->zoom <= TESELO_MAX_ZOOM))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "the zoom must be from 1/%d to %d",
                        (int)(1 / TESELO_MIN_ZOOM), TESELO_MAX_ZOOM);
    view->style = *style;
    teselo_view_set_position(view, view->position);
    return TESELO_OK;
}

struct teselo_size teselo_view_surface_size(const struct teselo_view *view)
{
    const struct teselo_size size = view->style.size;

    if (tsl_rotation_flips(view->style.rotation) & TESELO_FLIP_DIAGONAL)
        return (struct teselo_size){ size.height, size.width };
    return size;
}

struct teselo_point teselo_view_unturn(const struct teselo_view *view, struct teselo_point pixel)
{
    const struct teselo_size size = teselo_view_surface_size(view);
    const struct tsl_box box =
        tsl_box_flip_within(tsl_box_at(pixel.x, pixel.y, 1, 1), size.width, size.height,
                            tsl_flips_undo(tsl_rotation_flips(view->style.rotation)));

    return (struct teselo_point){ box.x0, box.y0 };
}

struct teselo_point teselo_view_to_world(const struct teselo_view *view, struct teselo_point pixel)
{
    const struct teselo_vector point =
        tsl_magnifier_undo((struct tsl_magnifier){ view->style.zoom, view->fraction }, pixel);

    return (struct teselo_point){ view->camera.x + tsl_floor(point.x),
                                  view->camera.y + tsl_floor(point.y) };
}

struct teselo_vector teselo_view_screen_to_world(const struct teselo_view *view,
                                                 struct teselo_vector point)
{
    return (struct teselo_vector){ view->position.x + point.x / view->style.zoom,
                                   view->position.y + point.y / view->style.zoom };
}

struct teselo_vector teselo_view_world_to_screen(const struct teselo_view *view,
                                                 struct teselo_vector point)
{
    return (struct teselo_vector){ (point.x - view->position.x) * view->style.zoom,
                                   (point.y - view->position.y) * view->style.zoom };
}
