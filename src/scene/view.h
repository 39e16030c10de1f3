/* A view's storage. */
#ifndef TSL_SCENE_VIEW_H
#define TSL_SCENE_VIEW_H

#include <teselo/overlay.h>

#include "scene/draw-list.h"

struct teselo_overlay {
    struct teselo_view *view;
    const struct teselo_world *world; /* NULL for all */
    struct teselo_map *map;
};

struct teselo_view {
    struct teselo_scene *scene;
    struct teselo_world *world;
    struct teselo_vector position;
    /* The position as it is drawn, on a whole pixel of the screen, is camera + fraction. */
    struct teselo_point camera;
    struct teselo_vector fraction; /* from 0 up to 1 */
    struct teselo_view_style style;
    TSL_ARRAY(struct teselo_overlay *) overlays;
    struct tsl_draw_list list; /* as last built, for drawing or for picking */
};

/* The pixels of the world that the view shows, whole or in part, counted from the camera. */
static inline struct tsl_box tsl_view_extent(const struct teselo_view *view)
{
    const struct teselo_view_style *const style = &view->style;

    return (struct tsl_box){ 0, 0, -tsl_floor(-style->size.width / style->zoom - view->fraction.x),
                             -tsl_floor(-style->size.height / style->zoom - view->fraction.y) };
}

/* Frees an overlay without telling its view. */
void tsl_overlay_free(struct teselo_overlay *overlay);

#endif
