/* A view's storage. */
#ifndef TSL_SCENE_VIEW_H
#define TSL_SCENE_VIEW_H

#include <teselo/scene.h>

#include "scene/draw-list.h"

struct teselo_view {
    struct teselo_scene *scene;
    struct teselo_world *world;
    struct teselo_point camera;
    struct teselo_view_style style;
    int32_t zoom;
    struct tsl_draw_list list; /* as last built, for drawing or for picking */
};

/* The pixels of the world that the view shows, whole or in part, counted from the camera. */
static inline struct tsl_box tsl_view_extent(const struct teselo_view *view)
{
    return tsl_box_divide(tsl_box_at(0, 0, view->style.size.width, view->style.size.height),
                          view->zoom, view->zoom);
}

#endif
