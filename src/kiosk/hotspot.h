/* What an object's properties say that a tap on it does. */
#ifndef TSL_KIOSK_HOTSPOT_H
#define TSL_KIOSK_HOTSPOT_H

#include <teselo/kiosk.h>

#define TSL_TITLE "teselo.title"
#define TSL_TEXT "teselo.text"
#define TSL_PICTURE "teselo.picture"

constexpr int TSL_ID_NAME_SIZE = 48;

/* A rectangle with fractions. */
struct tsl_area {
    double x, y, width, height;
};

/* One of a world's maps. */
struct tsl_map_id {
    struct teselo_world *world;
    uint32_t number;
};

struct tsl_hotspot {
    struct teselo_action action;
    const struct teselo_properties *card; /* its own, or NULL */
    char go[TSL_ID_NAME_SIZE], other_card[TSL_ID_NAME_SIZE];
};

bool tsl_is_hotspot(const struct teselo_properties *properties);
bool tsl_has_card(const struct teselo_properties *properties);
bool tsl_property_true(const struct teselo_properties *properties, const char *name);

/* Whether it names an object by its number, for which that object needs tsl_id_name(). */
bool tsl_refers_by_id(const struct teselo_properties *properties);

/* A name for an object of a map that no file or command can spell. */
const char *tsl_id_name(char name[TSL_ID_NAME_SIZE], struct tsl_map_id site, uint32_t id);

/* The result points into the properties and into itself. */
void tsl_hotspot_read(struct tsl_hotspot *hotspot, const struct teselo_properties *properties,
                      struct tsl_map_id site);

/* The upright box round an object, in its map's pixels. */
struct tsl_area tsl_object_area(const struct teselo_object *object);

/* Takes the next item off a list with commas, without its outer blanks. False past the last. */
bool tsl_next_item(const char **list, const char **item, size_t *length);

static inline struct teselo_vector tsl_area_middle(struct tsl_area area)
{
    return (struct teselo_vector){ area.x + area.width / 2, area.y + area.height / 2 };
}

static inline bool tsl_area_holds(struct tsl_area area, struct teselo_vector point)
{
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

static inline struct tsl_area tsl_world_area(const struct teselo_world *world)
{
    const struct teselo_rect bounds = teselo_world_bounds(world);

    return (struct tsl_area){ (double)bounds.x, (double)bounds.y, (double)bounds.width,
                              (double)bounds.height };
}

#endif
