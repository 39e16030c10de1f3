#include "kiosk/marker.h"

#include <math.h>
#include <teselo/overlay.h>

#include "base/color.h"
#include "base/error.h"

constexpr uint32_t DOT_COLOR = 0xffe02d2d;
constexpr uint32_t HALO_COLOR = 0x40e02d2d;

static struct teselo_object disc(struct teselo_vector middle, double radius, uint32_t fill)
{
    return (struct teselo_object){ .shape = TESELO_SHAPE_ELLIPSE,
                                   .position = { middle.x - radius, middle.y - radius },
                                   .width = 2 * radius,
                                   .height = 2 * radius,
                                   .fill = fill };
}

static enum teselo_status draw_dot(struct teselo_view *view, const struct tsl_entry *place,
                                   struct teselo_error *error)
{
    const struct tsl_area floor = tsl_world_area(place->site.world);
    const struct teselo_vector middle = tsl_area_middle(place->area);
    const double radius = fmin(fmax(fmax(floor.width, floor.height) / 100, 6), 100);
    const struct teselo_object discs[] = { disc(middle, radius * 2.4, HALO_COLOR),
                                           disc(middle, radius * 1.3, TSL_WHITE),
                                           disc(middle, radius, DOT_COLOR) };
    struct teselo_overlay *overlay;

    TSL_TRY(teselo_overlay_create(&overlay, view, place->site.world, error));
    return teselo_layer_set_objects(teselo_overlay_layer(overlay), discs, TSL_COUNT(discs), error);
}

enum teselo_status tsl_marker_place(const struct tsl_edition *edition, struct teselo_view *view,
                                    struct teselo_error *error)
{
    const struct tsl_entry *const place =
        tsl_edition_place(edition, edition->settings.home.marker.text);
    bool drawn = false;

    TSL_EACH (marker, &edition->directory.markers) {
        const bool here = place && place->site.world == marker->site.world &&
                          place->site.number == marker->site.number;
        const struct teselo_vector to = here ? tsl_area_middle(place->area) : marker->anchor;
        const struct teselo_vector step = { to.x - marker->anchor.x, to.y - marker->anchor.y };

        TSL_TRY(tsl_change_layer(marker->site, marker->index, here, step, error));
        drawn |= here;
    }
    return place && !drawn ? draw_dot(view, place, error) : TESELO_OK;
}
