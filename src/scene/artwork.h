/* The text and shapes of the layers that a view shows, made ready to draw. */
#ifndef TSL_SCENE_ARTWORK_H
#define TSL_SCENE_ARTWORK_H

#include <teselo/scene.h>

#include "map/stamp.h"
#include "text/gallery.h"

/* One layer's. The works go with its drawn objects; those for tiles are blank. */
struct tsl_artwork {
    uint64_t layer, objects; /* their serials */
    uint64_t frame;          /* the last that showed it */
    char language[TESELO_MAX_LANGUAGE + 1];
    size_t count;
    struct tsl_work {
        struct tsl_box box; /* before the layer's offset */
        struct tsl_drawing drawing;
    } works[];
};

/* A zeroed studio is empty. */
struct tsl_studio {
    struct tsl_table by_layer;
    size_t shown; /* how many artworks this frame has */
    struct tsl_gallery gallery;
};

/* Begins a frame, and drops some of what the last one did not show. */
void tsl_studio_next_frame(struct tsl_studio *studio);

/* Gives a layer's artwork, which lasts until the next frame. */
enum teselo_status tsl_studio_prepare(const struct tsl_artwork **artwork, struct tsl_studio *studio,
                                      const struct teselo_layer *layer,
                                      const struct teselo_scene *scene, struct teselo_error *error);

void tsl_studio_clear(struct tsl_studio *studio);

/*
 * As tsl_layer_stamp(), but each text or shape is a sketch: a stamp with no tile, whose row is the
 * index of its work.
 */
bool tsl_artwork_stamp(const struct tsl_artwork *artwork, const struct teselo_layer *layer,
                       const struct tsl_stamp_query *query, struct tsl_stamps *out);

#endif
