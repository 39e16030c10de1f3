#include "kiosk/hotspot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/geometry.h"
#include "formats/text.h"

/* Tiled's classes and templates give every object every property, so an empty one is none. */
static const char *text_of(const struct teselo_properties *properties, const char *name)
{
    const struct teselo_property *const property = teselo_properties_find(properties, name);

    if (!property || !property->text || !*property->text ||
        (property->type == TESELO_PROPERTY_OBJECT && property->number <= 0))
        return nullptr;
    return property->text;
}

bool tsl_property_true(const struct teselo_properties *properties, const char *name)
{
    const struct teselo_property *const property = teselo_properties_find(properties, name);

    return property &&
           (property->number != 0 || (property->text && tsl_same_word(property->text, "true")));
}

bool tsl_has_card(const struct teselo_properties *properties)
{
    return text_of(properties, TSL_TITLE) || text_of(properties, TSL_TEXT) ||
           text_of(properties, TSL_PICTURE);
}

const char *tsl_id_name(char name[TSL_ID_NAME_SIZE], struct tsl_map_id site, uint32_t id)
{
    snprintf(name, TSL_ID_NAME_SIZE, "\n%" PRIu32 " %" PRIu32 " %p", id, site.number,
             (void *)site.world);
    return name;
}

static const struct teselo_property *find_reference(const struct teselo_properties *properties,
                                                    const char *name)
{
    const struct teselo_property *const property = teselo_properties_find(properties, name);

    return property && property->type == TESELO_PROPERTY_OBJECT && property->number > 0 ? property
                                                                                        : nullptr;
}

bool tsl_refers_by_id(const struct teselo_properties *properties)
{
    return find_reference(properties, "teselo.go") || find_reference(properties, "teselo.card");
}

static const char *place_of(const struct teselo_properties *properties, const char *name,
                            struct tsl_map_id site, char buffer[TSL_ID_NAME_SIZE])
{
    const struct teselo_property *const reference = find_reference(properties, name);

    return reference ? tsl_id_name(buffer, site, (uint32_t)fmin(reference->number, UINT32_MAX))
                     : text_of(properties, name);
}

void tsl_hotspot_read(struct tsl_hotspot *hotspot, const struct teselo_properties *properties,
                      struct tsl_map_id site)
{
    hotspot->card = tsl_has_card(properties) ? properties : nullptr;
    hotspot->action = (struct teselo_action){
        .home = tsl_property_true(properties, "teselo.home"),
        .language = text_of(properties, "teselo.language"),
        .hide = text_of(properties, "teselo.hide"),
        .show = text_of(properties, "teselo.show"),
        .toggle = text_of(properties, "teselo.toggle"),
        .card = place_of(properties, "teselo.card", site, hotspot->other_card),
        .world = text_of(properties, "teselo.world"),
        .go = place_of(properties, "teselo.go", site, hotspot->go),
    };
}

bool tsl_is_hotspot(const struct teselo_properties *properties)
{
    struct tsl_hotspot hotspot;
    const struct teselo_action *const action = &hotspot.action;

    tsl_hotspot_read(&hotspot, properties, (struct tsl_map_id){});
    return hotspot.card || action->home || action->language || action->hide || action->show ||
           action->toggle || action->card || action->world || action->go ||
           tsl_property_true(properties, "teselo.hotspot");
}

/* From the object's position, before it is rotated. */
static struct teselo_vector corner_of(const struct teselo_object *object, size_t index)
{
    struct teselo_vector from = {};

    if (object->point_count)
        return object->points[index];
    if (object->shape == TESELO_SHAPE_TILE)
        from = tsl_align_fraction(object->align ? object->align : TESELO_ALIGN_BOTTOM_LEFT);
    return (struct teselo_vector){ ((double)(index & 1) - from.x) * object->width,
                                   ((double)(index >> 1) - from.y) * object->height };
}

struct tsl_area tsl_object_area(const struct teselo_object *object)
{
    const double angle = object->rotation * (M_PI / 180), cosine = cos(angle), sine = sin(angle);
    struct teselo_vector low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };

    for (size_t i = 0; i < (object->point_count ? object->point_count : 4); i++) {
        const struct teselo_vector corner = corner_of(object, i);
        const double x = corner.x * cosine - corner.y * sine;
        const double y = corner.x * sine + corner.y * cosine;

        low = (struct teselo_vector){ fmin(low.x, x), fmin(low.y, y) };
        high = (struct teselo_vector){ fmax(high.x, x), fmax(high.y, y) };
    }
    return (struct tsl_area){ object->position.x + low.x, object->position.y + low.y,
                              high.x - low.x, high.y - low.y };
}

bool tsl_next_item(const char **list, const char **item, size_t *length)
{
    if (!*list)
        return false;
    *item = *list + strspn(*list, ", \t\r\n");
    *length = strcspn(*item, ",\r\n");
    *list = *item + *length;
    while (*length && tsl_is_blank((*item)[*length - 1]))
        --*length;
    return *length;
}
