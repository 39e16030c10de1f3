/* The inside of a world, and where its maps and cells lie. */
#ifndef TSL_WORLD_WORLD_H
#define TSL_WORLD_WORLD_H

#include "base/table.h"
#include "world/query.h"

enum tsl_world_kind {
    TSL_WORLD_SINGLE,
    TSL_WORLD_GRID,
    TSL_WORLD_PLACED,
};

struct teselo_world {
    enum tsl_world_kind kind;
    uint32_t map_count;
    union {
        struct teselo_map *only;
        struct {
            struct teselo_grid grid;
            struct teselo_layout whole;
        };
        struct {
            struct tsl_box *places;
            struct tsl_box *groups; /* round each run of places, to shorten searches */
            struct tsl_box bounds;
        };
    };
    struct teselo_map_source source; /* never changes, since the worker reads it */
    int32_t reach;                   /* the source's, or more if a map has shown that it needs it */
    uint32_t background;             /* of the map at the start; 0 until that has been loaded */
    struct tsl_pager *pager;         /* NULL until a scene has the world */
    struct tsl_table pages;          /* of struct tsl_page, by number */
    TSL_ARRAY(struct tsl_distant_layer) distant;
    TSL_ARRAY(struct teselo_portal *) portals;
    struct tsl_table portals_by_place;
    struct teselo_map *backdrop;
    struct teselo_start start;
    struct tsl_cast cast;
    void *user;
};

/* Where a map lies in one lap of the world, whether or not it is in memory. */
struct tsl_spot {
    uint32_t number;
    struct teselo_point origin;
};

typedef enum teselo_status tsl_spot_visitor(void *user, struct tsl_spot spot,
                                            struct teselo_error *error);

/* These two check their arguments and fill in the part of a new world that is theirs. */
enum teselo_status tsl_world_lay_grid(struct teselo_world *world, const struct teselo_grid *grid,
                                      struct teselo_error *error);
enum teselo_status tsl_world_lay_places(struct teselo_world *world,
                                        const struct teselo_rect *places, size_t count,
                                        struct teselo_error *error);

/*
 * Visits, in drawing order and until a visit fails, the spots whose own pixels meet box. This call
 * and the next are not for a world of one map.
 */
enum teselo_status tsl_world_each_spot(const struct teselo_world *world, struct tsl_box box,
                                       tsl_spot_visitor *visit, void *user,
                                       struct teselo_error *error);

/* The world's pixel at which a map's (0, 0) lies in the first lap. */
struct teselo_point tsl_world_origin(const struct teselo_world *world, uint32_t number);

/* A map's own pixels, from its origin. */
struct tsl_box tsl_world_map_box(const struct teselo_world *world, uint32_t number);

/* Visits the spots of any kind of world whose maps may reach into box. */
enum teselo_status tsl_world_each_near(const struct teselo_world *world, struct tsl_box box,
                                       tsl_spot_visitor *visit, void *user,
                                       struct teselo_error *error);

/* A cell in one lap of the world. */
struct tsl_site {
    struct teselo_place place;
    struct teselo_point origin; /* of its map */
};

/* Fails only if memory runs out while a freely placed map is loaded. */
enum teselo_status tsl_world_locate(struct teselo_world *world, struct teselo_point pixel,
                                    struct tsl_site *site, struct teselo_error *error);

enum teselo_status tsl_world_check_number(const struct teselo_world *world, uint32_t number,
                                          struct teselo_error *error);

/* Checks as much of a place as is known without loading a map. */
enum teselo_status tsl_world_check_place(const struct teselo_world *world,
                                         struct teselo_place place, struct teselo_error *error);

/* The layout of a place's map. Fails if there is no such cell. */
enum teselo_status tsl_world_place_layout(struct teselo_world *world, struct teselo_place place,
                                          struct teselo_layout *layout, struct teselo_error *error);

/* Waits for a map and lends it until the next tsl_world_trim(); NULL if it is void. */
enum teselo_status tsl_world_fetch(struct teselo_world *world, uint32_t number,
                                   struct teselo_map **map, struct teselo_error *error);

/* As tsl_world_place_maps(), but it always waits, and neither looks ahead nor drops any map. */
enum teselo_status tsl_world_fetch_maps(struct teselo_world *world, struct tsl_box box,
                                        tsl_placements *out, struct teselo_error *error);

/* Settles tsl_world_background() for good, which may take loading the map at the start. */
enum teselo_status tsl_world_learn_background(struct teselo_world *world,
                                              struct teselo_error *error);

/* Drops maps of any of the scene's worlds until they fit its budget. */
void tsl_world_trim(struct teselo_world *world);

/* Begins or ends a spell in which nothing is dropped, for when a callback may ask for other maps.
 */
void tsl_world_hold(struct teselo_world *world, bool hold);

static inline bool tsl_same_point(struct teselo_point a, struct teselo_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool tsl_same_place(struct teselo_place a, struct teselo_place b)
{
    return a.map == b.map && tsl_same_point(a.cell, b.cell);
}

static inline uint64_t tsl_hash_place(struct teselo_place place)
{
    return tsl_hash_word(tsl_hash_word(tsl_hash_word(0, place.map), (uint64_t)place.cell.x),
                         (uint64_t)place.cell.y);
}

#endif
