#include "kiosk/minimap.h"

#include <math.h>
#include <stdlib.h>

#include "base/color.h"
#include "base/error.h"
#include "kiosk/placard.h"

constexpr uint32_t BORDER_COLOR = 0xff5b6575;
constexpr uint32_t FRAME_COLOR = 0xff1a73e8;
constexpr uint32_t FRAME_FILL = 0x241a73e8;
static const double LINE = 2.0;

void tsl_minimap_close(struct tsl_minimap *minimap)
{
    teselo_overlay_destroy(minimap->frame);
    teselo_overlay_destroy(minimap->picture);
    teselo_renderer_destroy(minimap->renderer);
    teselo_view_destroy(minimap->view);
    free(minimap->surface.pixels);
    *minimap = (struct tsl_minimap){};
}

static enum teselo_status open_view(struct tsl_minimap *minimap, struct teselo_view *main_view,
                                    const struct teselo_view_style *style,
                                    struct teselo_error *error)
{
    const struct teselo_rect bounds = teselo_world_bounds(teselo_view_world(main_view));
    const struct teselo_layer_info image = { .kind = TESELO_LAYER_IMAGE };
    struct teselo_surface *const surface = &minimap->surface;

    tsl_minimap_close(minimap);
    *surface = (struct teselo_surface){ .pitch = (size_t)style->size.width * sizeof(uint32_t),
                                        .width = style->size.width,
                                        .height = style->size.height,
                                        .cached = true };
    surface->pixels = calloc((size_t)surface->height, surface->pitch);
    if (!surface->pixels)
        return tsl_fail_memory(error);
    TSL_TRY(teselo_view_create(&minimap->view, teselo_view_scene(main_view), error));
    teselo_view_set_world(minimap->view, teselo_view_world(main_view));
    TSL_TRY(teselo_view_set_style(minimap->view, style, error));
    teselo_view_set_camera(minimap->view, (struct teselo_point){ bounds.x, bounds.y });
    TSL_TRY(teselo_renderer_create(&minimap->renderer, minimap->view, error));
    TSL_TRY(teselo_renderer_set_threads(minimap->renderer, 1, error));
    TSL_TRY(teselo_overlay_create(&minimap->picture, main_view, nullptr, error));
    TSL_TRY(teselo_overlay_create(&minimap->frame, main_view, nullptr, error));
    return teselo_map_add_layer(teselo_overlay_map(minimap->picture), &image, &minimap->image,
                                error);
}

/* The renderer knows whether anything has changed. */
static enum teselo_status refresh(struct tsl_minimap *minimap, struct teselo_error *error)
{
    const struct teselo_surface *const surface = &minimap->surface;
    const struct teselo_size size = { surface->width, surface->height };
    uint32_t *const colors = surface->pixels;
    struct teselo_damage damage;
    struct teselo_image *image;

    TSL_TRY(teselo_renderer_draw(minimap->renderer, surface, minimap->age, &damage, error));
    if (minimap->age && !damage.count)
        return TESELO_OK;
    minimap->age = 1;
    for (size_t i = 0; i < (size_t)size.width * (size_t)size.height; i++)
        colors[i] |= TSL_OPAQUE;
    TSL_TRY(teselo_image_create(&image, size, colors, error));

    const enum teselo_status status =
        teselo_layer_set_image(minimap->image, image, TESELO_KEY_NONE, error);

    teselo_image_destroy(image);
    return status;
}

static bool same_area(struct tsl_area a, struct tsl_area b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static struct teselo_object outline(struct tsl_area area, uint32_t fill, uint32_t stroke)
{
    struct teselo_object object = tsl_panel(area, fill, 0);

    object.stroke = stroke;
    object.stroke_width = LINE;
    return object;
}

/* The part of the floor that is in sight, in the world's pixels. */
static struct tsl_area in_sight(const struct teselo_view *view, struct tsl_area free)
{
    const struct tsl_area floor = tsl_world_area(teselo_view_world(view));
    const struct teselo_vector a =
        teselo_view_screen_to_world(view, (struct teselo_vector){ free.x, free.y });
    const struct teselo_vector b = teselo_view_screen_to_world(
        view, (struct teselo_vector){ free.x + free.width, free.y + free.height });
    const double x = fmin(fmax(a.x, floor.x), floor.x + floor.width);
    const double y = fmin(fmax(a.y, floor.y), floor.y + floor.height);

    return (struct tsl_area){ x, y, fmax(fmin(b.x, floor.x + floor.width) - x, 0),
                              fmax(fmin(b.y, floor.y + floor.height) - y, 0) };
}

static enum teselo_status place(struct tsl_minimap *minimap, struct tsl_area area,
                                struct tsl_area seen, struct teselo_error *error)
{
    const double zoom = teselo_view_style(minimap->view).zoom;
    const struct teselo_vector corner =
        teselo_view_world_to_screen(minimap->view, (struct teselo_vector){ seen.x, seen.y });
    const struct tsl_area framed = { area.x + round(corner.x), area.y + round(corner.y),
                                     round(seen.width * zoom), round(seen.height * zoom) };
    const struct teselo_object lines[] = { outline(area, 0, BORDER_COLOR),
                                           outline(framed, FRAME_FILL, FRAME_COLOR) };
    struct teselo_layer_style style = teselo_layer_style(minimap->image);

    if (!same_area(area, minimap->area)) {
        style.offset = (struct teselo_vector){ area.x, area.y };
        TSL_TRY(teselo_layer_set_style(minimap->image, &style, error));
    } else if (same_area(framed, minimap->framed)) {
        return TESELO_OK;
    }
    minimap->area = area;
    minimap->framed = framed;
    return teselo_layer_set_objects(teselo_overlay_layer(minimap->frame), lines, TSL_COUNT(lines),
                                    error);
}

static struct teselo_view_style small_style(const struct teselo_view *view, int32_t percent)
{
    const struct teselo_view_style large = teselo_view_style(view);
    const struct tsl_area floor = tsl_world_area(teselo_view_world(view));
    const double side = fmin(large.size.width, large.size.height) * percent / 100;
    const double zoom = fmax(fmin(side / fmax(floor.width, floor.height), 1), TESELO_MIN_ZOOM);

    return (struct teselo_view_style){
        .size = { (int32_t)fmax(fmin(floor.width * zoom, side), 1),
                  (int32_t)fmax(fmin(floor.height * zoom, side), 1) },
        .zoom = zoom,
        .background = large.background,
        .flat = true,
        .no_pinned = true,
    };
}

static struct tsl_area corner_area(const struct tsl_settings *settings, struct tsl_area free,
                                   struct teselo_size screen, struct teselo_size size)
{
    const enum tsl_corner corner = (enum tsl_corner)settings->minimap.corner;
    const double x = (double)settings->minimap.margin.x, y = (double)settings->minimap.margin.y;
    const bool left = corner == TSL_CORNER_TOP_LEFT || corner == TSL_CORNER_BOTTOM_LEFT;
    const bool top = corner == TSL_CORNER_TOP_LEFT || corner == TSL_CORNER_TOP_RIGHT;
    const double gap = fmin(x, y);

    /* It makes way for a card. */
    return (struct tsl_area){ left ? fmax(x, free.x + gap)
                                   : fmin(screen.width - x, free.x + free.width - gap) - size.width,
                              top ? fmax(y, free.y + gap)
                                  : fmin(screen.height - y, free.y + free.height - gap) -
                                        size.height,
                              size.width, size.height };
}

static enum teselo_status show(struct tsl_minimap *minimap, struct teselo_view *main_view,
                               const struct tsl_settings *settings, struct tsl_area free,
                               struct teselo_error *error)
{
    const struct teselo_view_style style = small_style(main_view, settings->minimap.size);

    if (!minimap->view || teselo_view_world(minimap->view) != teselo_view_world(main_view) ||
        style.size.width != minimap->surface.width || style.size.height != minimap->surface.height)
        TSL_TRY(open_view(minimap, main_view, &style, error));
    TSL_TRY(refresh(minimap, error));
    return place(minimap,
                 corner_area(settings, free, teselo_view_style(main_view).size, style.size),
                 in_sight(main_view, free), error);
}

enum teselo_status tsl_minimap_update(struct tsl_minimap *minimap, struct teselo_view *main_view,
                                      const struct tsl_settings *settings, struct tsl_area free,
                                      struct teselo_error *error)
{
    const struct tsl_area floor = tsl_world_area(teselo_view_world(main_view));
    const struct tsl_area seen = in_sight(main_view, free);
    const bool needed = settings->minimap.corner && free.width > 0 &&
                        seen.width * seen.height < floor.width * floor.height * 0.95;
    const enum teselo_status status =
        needed ? show(minimap, main_view, settings, free, error) : TESELO_OK;

    if (status)
        tsl_minimap_close(minimap);
    if (!needed)
        minimap->area = (struct tsl_area){};
    if (minimap->view) {
        tsl_pin_overlay(minimap->picture, needed);
        tsl_pin_overlay(minimap->frame, needed);
    }
    return status;
}

struct teselo_vector tsl_minimap_to_world(const struct tsl_minimap *minimap,
                                          struct teselo_vector point)
{
    return teselo_view_screen_to_world(
        minimap->view,
        (struct teselo_vector){ point.x - minimap->area.x, point.y - minimap->area.y });
}
