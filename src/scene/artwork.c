#include "scene/artwork.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* Enough that going back to another floor, or showing a layer again, sets no text anew. */
constexpr int SPARE_ARTWORKS = 64;

static void destroy_artwork(void *item)
{
    struct tsl_artwork *const artwork = item;

    for (size_t i = 0; i < artwork->count; i++)
        tsl_drawing_clear(&artwork->works[i].drawing);
    free(artwork);
}

static void drop(struct tsl_studio *studio, struct tsl_artwork *artwork)
{
    tsl_table_remove(&studio->by_layer, tsl_hash_word(0, artwork->layer), artwork);
    destroy_artwork(artwork);
}

void tsl_studio_next_frame(struct tsl_studio *studio)
{
    const struct tsl_table *const table = &studio->by_layer;
    const bool crowded = table->count > studio->shown + SPARE_ARTWORKS;

    /* Removing an entry may move another into its place. */
    for (size_t i = 0; crowded && i < table->capacity; i++)
        for (struct tsl_artwork *artwork;
             (artwork = table->entries[i].item) && artwork->frame != studio->gallery.frame;)
            drop(studio, artwork);
    studio->shown = 0;
    tsl_gallery_next_frame(&studio->gallery);
}

static enum teselo_status fill_artwork(struct tsl_artwork *artwork,
                                       const struct tsl_objects *objects,
                                       struct teselo_fonts *fonts, struct teselo_error *error)
{
    for (size_t i = 0; i < artwork->count; i++) {
        const struct teselo_object *const object = objects->drawn[i].object;
        struct tsl_work *const work = &artwork->works[i];

        work->box = objects->drawn[i].box;
        if (object->shape == TESELO_SHAPE_TILE)
            continue;
        TSL_TRY(tsl_drawing_init(&work->drawing, object, fonts, artwork->language, error));
        work->box = tsl_drawing_box(&work->drawing, 1);
    }
    return TESELO_OK;
}

static enum teselo_status add_artwork(struct tsl_artwork **artwork, struct tsl_studio *studio,
                                      const struct teselo_layer *layer,
                                      const struct teselo_scene *scene, struct teselo_error *error)
{
    const struct tsl_objects *const objects = &layer->objects;
    const char *const language = teselo_scene_language(scene);
    struct tsl_artwork *const made =
        calloc(1, sizeof(*made) + objects->drawn_count * sizeof(*made->works));

    if (!made)
        return tsl_fail_memory(error);
    made->layer = layer->serial;
    made->objects = objects->serial;
    made->count = objects->drawn_count;
    memcpy(made->language, language, strlen(language) + 1);

    enum teselo_status status = fill_artwork(made, objects, teselo_scene_fonts(scene), error);

    if (!status && !tsl_table_add(&studio->by_layer, tsl_hash_word(0, made->layer), made))
        status = tsl_fail_memory(error);
    if (status)
        destroy_artwork(made);
    else
        *artwork = made;
    return status;
}

static bool is_of_layer(const void *artwork, const void *serial)
{
    return ((const struct tsl_artwork *)artwork)->layer == *(const uint64_t *)serial;
}

enum teselo_status tsl_studio_prepare(const struct tsl_artwork **artwork, struct tsl_studio *studio,
                                      const struct teselo_layer *layer,
                                      const struct teselo_scene *scene, struct teselo_error *error)
{
    struct tsl_artwork *found = tsl_table_find(&studio->by_layer, tsl_hash_word(0, layer->serial),
                                               is_of_layer, &layer->serial);

    if (found && (found->objects != layer->objects.serial ||
                  strcmp(found->language, teselo_scene_language(scene)) != 0)) {
        drop(studio, found);
        found = nullptr;
    }
    if (!found)
        TSL_TRY(add_artwork(&found, studio, layer, scene, error));
    studio->shown += found->frame != studio->gallery.frame;
    found->frame = studio->gallery.frame;
    *artwork = found;
    return TESELO_OK;
}

void tsl_studio_clear(struct tsl_studio *studio)
{
    tsl_table_clear(&studio->by_layer, destroy_artwork);
    tsl_gallery_clear(&studio->gallery);
}

bool tsl_artwork_stamp(const struct tsl_artwork *artwork, const struct teselo_layer *layer,
                       const struct tsl_stamp_query *query, struct tsl_stamps *out)
{
    const struct teselo_point offset = layer->offset;
    const struct tsl_box wanted = tsl_box_move(query->box, -offset.x, -offset.y);

    for (size_t i = 0; i < artwork->count; i++) {
        const struct tsl_work *const work = &artwork->works[i];

        if (!tsl_box_meets(work->box, wanted))
            continue;

        const struct teselo_rect rect = tsl_box_to_rect(
            tsl_box_move(work->box, offset.x - query->origin.x, offset.y - query->origin.y));
        struct tsl_stamp sketch = tsl_object_blank_stamp(layer, layer->objects.drawn[i].object);

        sketch.source = query->source;
        sketch.x = (int32_t)rect.x;
        sketch.y = (int32_t)rect.y;
        sketch.width = (int32_t)rect.width;
        sketch.height = (int32_t)rect.height;
        sketch.row = (int32_t)i;
        if (work->drawing.object ? !TSL_PUSH(&out->list, sketch)
                                 : !tsl_object_stamp(layer, &layer->objects.drawn[i], query, out))
            return false;
    }
    return true;
}
