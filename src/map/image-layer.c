#include "base/error.h"
#include "map/map.h"

static struct tsl_mosaic_options options_for(const struct teselo_layer *layer, uint32_t key)
{
    return (struct tsl_mosaic_options){ key, layer->info.repeat_x, layer->info.repeat_y };
}

static void take_image(struct teselo_layer *layer, const struct tsl_mosaic *image)
{
    const bool across = layer->info.repeat_x, down = layer->info.repeat_y;

    tsl_layer_changed(layer, layer->reach);
    tsl_mosaic_clear(&layer->image);
    layer->image = *image;
    layer->reach = (struct tsl_box){ across ? -TSL_FAR : 0, down ? -TSL_FAR : 0,
                                     across ? TSL_FAR : image->size.width,
                                     down ? TSL_FAR : image->size.height };
    tsl_layer_changed(layer, layer->reach);
}

enum teselo_status teselo_layer_set_image(struct teselo_layer *layer,
                                          const struct teselo_image *image, uint32_t key,
                                          struct teselo_error *error)
{
    struct tsl_mosaic mosaic;

    TSL_TRY(tsl_layer_check_kind(layer, TESELO_LAYER_IMAGE, error));
    TSL_TRY(tsl_mosaic_from_image(&mosaic, image, options_for(layer, key), error));
    take_image(layer, &mosaic);
    return TESELO_OK;
}

enum teselo_status teselo_layer_load_image(struct teselo_layer *layer,
                                           const struct teselo_reader *reader, const char *path,
                                           uint32_t key, struct teselo_error *error)
{
    struct tsl_mosaic mosaic;

    TSL_TRY(tsl_layer_check_kind(layer, TESELO_LAYER_IMAGE, error));
    TSL_TRY(tsl_mosaic_load(&mosaic, reader, path, options_for(layer, key), error));
    take_image(layer, &mosaic);
    return TESELO_OK;
}

struct teselo_size teselo_layer_image_size(const struct teselo_layer *layer)
{
    return layer->image.size;
}
