/* Overlays: labels, shapes and pictures that a program lays over one view. */
#ifndef TESELO_OVERLAY_H
#define TESELO_OVERLAY_H

#include <teselo/scene.h>

TESELO_BEGIN_DECLS

/**
 * An overlay is a map of no size with one object layer, which keeps its objects in the order
 * given. Fill it with teselo_layer_set_objects(); move, fade and hide it with
 * teselo_layer_set_style().
 *
 * Its objects lie in the world's pixels, above the maps and sprites. Once the layer's style has a
 * pin, they lie in the screen's, counted from that point, above pinned layers and below pinned
 * sprites, such as the pointer. Later overlays lie above earlier ones.
 */
struct teselo_overlay;

/**
 * Makes an overlay that shows while the view is on `world` or, given NULL, always. It lasts until
 * it or its view is destroyed.
 */
enum teselo_status teselo_overlay_create(struct teselo_overlay **overlay, struct teselo_view *view,
                                         const struct teselo_world *world,
                                         struct teselo_error *error);

void teselo_overlay_destroy(struct teselo_overlay *overlay);

struct teselo_layer *teselo_overlay_layer(const struct teselo_overlay *overlay);

/** Its map, which takes the tilesets for tile objects, and more layers. Scaling is smooth. */
struct teselo_map *teselo_overlay_map(const struct teselo_overlay *overlay);

TESELO_END_DECLS

#endif
