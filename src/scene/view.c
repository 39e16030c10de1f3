#include "scene/view.h"

#include <stdlib.h>

#include "base/error.h"

enum teselo_status teselo_view_create(struct teselo_view **view, struct teselo_scene *scene,
                                      struct teselo_error *error)
{
    struct teselo_world *const world = teselo_scene_world(scene, 0);

    *view = NULL;
    if (!world)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "the scene has no world to view");
    *view = malloc(sizeof(**view));
    if (!*view)
        return tsl_fail_memory(error);

    const struct teselo_rect bounds = teselo_world_bounds(world);

    **view = (struct teselo_view){
        .scene = scene, .world = world, .camera = { bounds.x, bounds.y }, .style.zoom = 1, .zoom = 1
    };
    return TESELO_OK;
}

void teselo_view_destroy(struct teselo_view *view)
{
    if (view)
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

struct teselo_point teselo_view_camera(const struct teselo_view *view)
{
    return view->camera;
}

void teselo_view_set_camera(struct teselo_view *view, struct teselo_point camera)
{
    view->camera.x = tsl_clamp(camera.x, -TESELO_MAX_COORDINATE, TESELO_MAX_COORDINATE);
    view->camera.y = tsl_clamp(camera.y, -TESELO_MAX_COORDINATE, TESELO_MAX_COORDINATE);
}

static int64_t clamp_axis(int64_t camera, int64_t start, int64_t length, int64_t seen)
{
    if (length < seen)
        return start - (seen - length) / 2;
    return tsl_clamp(camera, start, start + length - seen);
}

struct teselo_point teselo_view_clamp_camera(const struct teselo_view *view,
                                             struct teselo_point camera)
{
    const struct teselo_grid *const grid = teselo_world_grid(view->world);
    const struct teselo_rect bounds = teselo_world_bounds(view->world);
    const struct tsl_box seen = tsl_view_extent(view);
    bool endless_x = grid && grid->wrap_x, endless_y = grid && grid->wrap_y;

    /* Where the grid's axes are slanted, either of them runs on along both of the screen's. */
    if (grid && (grid->layout.orientation == TESELO_ISOMETRIC ||
                 grid->layout.orientation == TESELO_OBLIQUE))
        endless_x = endless_y = endless_x || endless_y;
    return (struct teselo_point){
        endless_x ? camera.x : clamp_axis(camera.x, bounds.x, bounds.width, seen.x1),
        endless_y ? camera.y : clamp_axis(camera.y, bounds.y, bounds.height, seen.y1),
    };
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
    if (!(style->zoom >= 1 && style->zoom <= TESELO_MAX_ZOOM) || style->zoom != (int)style->zoom)
        return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED,
                        "the zoom must be a whole number from 1 to %d", TESELO_MAX_ZOOM);
    view->style = *style;
    view->zoom = (int32_t)style->zoom;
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
    return (struct teselo_point){ view->camera.x + tsl_floor_div(pixel.x, view->zoom),
                                  view->camera.y + tsl_floor_div(pixel.y, view->zoom) };
}
