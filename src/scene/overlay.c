#include <stdlib.h>

#include "base/error.h"
#include "scene/view.h"

void tsl_overlay_free(struct teselo_overlay *overlay)
{
    teselo_map_destroy(overlay->map);
    free(overlay);
}

enum teselo_status teselo_overlay_create(struct teselo_overlay **overlay, struct teselo_view *view,
                                         const struct teselo_world *world,
                                         struct teselo_error *error)
{
    const struct teselo_layout layout = { .cell = { 1, 1 } };
    const struct teselo_layer_info info = { .kind = TESELO_LAYER_OBJECTS, .keep_order = true };
    struct teselo_overlay *const made = malloc(sizeof(*made));
    struct teselo_layer *layer;

    *overlay = nullptr;
    if (!made)
        return tsl_fail_memory(error);
    *made = (struct teselo_overlay){ .view = view, .world = world };

    enum teselo_status status = teselo_map_create(&made->map, &layout, error);

    if (!status)
        status = teselo_map_add_layer(made->map, &info, &layer, error);
    if (!status && !TSL_PUSH(&view->overlays, made))
        status = tsl_fail_memory(error);
    if (status)
        tsl_overlay_free(made);
    else
        *overlay = made;
    return status;
}

void teselo_overlay_destroy(struct teselo_overlay *overlay)
{
    if (!overlay)
        return;

    struct teselo_view *const view = overlay->view;
    size_t kept = 0;

    TSL_EACH (other, &view->overlays)
        if (*other != overlay)
            view->overlays.items[kept++] = *other;
    view->overlays.count = kept;
    tsl_overlay_free(overlay);
}

struct teselo_layer *teselo_overlay_layer(const struct teselo_overlay *overlay)
{
    return teselo_map_layer(overlay->map, 0);
}

struct teselo_map *teselo_overlay_map(const struct teselo_overlay *overlay)
{
    return overlay->map;
}
