/* Worlds: maps laid side by side and loaded as the camera nears them. */
#ifndef TESELO_WORLD_H
#define TESELO_WORLD_H

#include <teselo/map.h>

TESELO_BEGIN_DECLS

/** Cameras and sprites are kept within this many pixels of the origin. */
#define TESELO_MAX_COORDINATE (INT64_C(1) << 48)

struct teselo_world;

/** Where a world gets its maps. */
struct teselo_map_source {
    /**
     * Makes the map with this number, and passes its reference to the world. It may run on a worker
     * thread, but never on two at once. On failure the map is void; TESELO_ERROR_NOT_FOUND from it
     * is not logged. A map that was dropped is asked for again.
     */
    enum teselo_status (*load)(void *user, uint32_t number, struct teselo_map **map,
                               struct teselo_error *error);
    /** Called once when the world is destroyed, or when creating it fails. May be NULL. */
    void (*release)(void *user);
    void *user;
    /**
     * The most pixels by which a map's tiles stick out of its place; 0 for 512. Maps this near to a
     * view are loaded before it is drawn. The world raises it if it meets a map that needs more.
     */
    int32_t reach;
};

/** How a scene's worlds keep their maps. Zeros are the defaults. */
struct teselo_paging {
    /** Bytes of maps to keep; 0 for 64 MiB. Maps that are in view stay, whatever they take. */
    size_t budget;
    /** Load ahead of the camera on a worker thread. Otherwise drawing waits for each map. */
    bool threaded;
    /**
     * Hears once of each map that turns out to be broken, on the thread that uses the scene. With
     * neither log nor worker, the first draw that needs the map fails instead.
     */
    struct teselo_log log;
};

/** A grid of equal maps, numbered down each column. It is drawn and walked as one map. */
struct teselo_grid {
    int32_t columns, rows;
    struct teselo_layout layout; /**< Of each map. */
    bool wrap_x, wrap_y;
};

/**
 * The layout that a grid's map must have: the grid's own, except that a staggered or hexagonal map
 * that begins on an odd row or column of the world shifts the other ones.
 */
struct teselo_layout teselo_grid_map_layout(const struct teselo_grid *grid, uint32_t number);

/** Makes a world of one map, whose pixels and cells are the world's. */
enum teselo_status teselo_world_create(struct teselo_world **world, struct teselo_map *map,
                                       struct teselo_error *error);

enum teselo_status teselo_world_create_grid(struct teselo_world **world,
                                            const struct teselo_grid *grid,
                                            const struct teselo_map_source *source,
                                            struct teselo_error *error);

/** Makes a world in which map n covers the pixels places[n], and lies above those before it. */
enum teselo_status teselo_world_create_placed(struct teselo_world **world,
                                              const struct teselo_rect *places, size_t count,
                                              const struct teselo_map_source *source,
                                              struct teselo_error *error);

/** Destroys a world that no scene owns, with its sprites. */
void teselo_world_destroy(struct teselo_world *world);

/** The pixels of the whole world's picture, once round if it wraps. */
struct teselo_rect teselo_world_bounds(const struct teselo_world *world);

/** A grid world's grid, or NULL. */
const struct teselo_grid *teselo_world_grid(const struct teselo_world *world);

/** How many map numbers there are. */
uint32_t teselo_world_map_count(const struct teselo_world *world);

/**
 * Gives a new reference to a map, loading it if need be, or the reason why it is void. A map that
 * is changed other than by teselo_world_set_cell() stays in memory for good, outside the budget.
 */
enum teselo_status teselo_world_get_map(struct teselo_world *world, uint32_t number,
                                        struct teselo_map **map, struct teselo_error *error);

/** Puts a map, which may be NULL, behind the world's own, at the world's origin. */
void teselo_world_set_backdrop(struct teselo_world *world, struct teselo_map *map);

/** The number of no map. */
#define TESELO_NO_MAP UINT32_MAX

/** A cell of one of a world's maps. */
struct teselo_place {
    uint32_t map;
    struct teselo_point cell;
};

/**
 * The world's pixel in the middle of a cell, in the first lap. Fails if there is no such cell. Only
 * a world of freely placed maps loads a map for this call and the next.
 */
enum teselo_status teselo_world_place_to_pixel(struct teselo_world *world,
                                               struct teselo_place place,
                                               struct teselo_point *pixel,
                                               struct teselo_error *error);

/** The cell that holds a pixel of any lap. Its map is TESELO_NO_MAP outside the world. */
struct teselo_place teselo_world_pixel_to_place(struct teselo_world *world,
                                                struct teselo_point pixel);

/** Changes a cell of the layer with this index. The edit outlasts the map's stay in memory. */
enum teselo_status teselo_world_set_cell(struct teselo_world *world, struct teselo_place place,
                                         size_t layer, uint32_t cell, struct teselo_error *error);

/** Whoever steps on `from` is sent to `to` in the world with that name; NULL is this world. */
struct teselo_portal {
    struct teselo_place from;
    const char *world;
    struct teselo_place to;
};

/** A cell has at most one portal. */
enum teselo_status teselo_world_add_portal(struct teselo_world *world,
                                           const struct teselo_portal *portal,
                                           struct teselo_error *error);

/** The portals in the order added; NULL past the last. */
const struct teselo_portal *teselo_world_portal(const struct teselo_world *world, size_t index);

/** The portal on a cell, or NULL. */
const struct teselo_portal *teselo_world_find_portal(const struct teselo_world *world,
                                                     struct teselo_place from);

/** The ways that a walker can face. */
enum teselo_facing {
    TESELO_FACING_DOWN,
    TESELO_FACING_LEFT,
    TESELO_FACING_RIGHT,
    TESELO_FACING_UP,
};

/** Where a visit to a world begins, and who walks there. */
struct teselo_start {
    bool has_place; /**< Otherwise it begins in the first map. */
    struct teselo_place place;
    struct teselo_tileset *walker; /**< NULL if the keys scroll instead. */
    uint32_t standing[4];          /**< Tiles, by enum teselo_facing. */
    uint32_t walking[4];           /**< Likewise; these may be animated. */
    double speed;                  /**< Pixels a second; 0 for the default. */
};

const struct teselo_start *teselo_world_start(const struct teselo_world *world);

enum teselo_status teselo_world_set_start(struct teselo_world *world,
                                          const struct teselo_start *start,
                                          struct teselo_error *error);

/** A slot for the caller's own data. */
void *teselo_world_user(const struct teselo_world *world);
void teselo_world_set_user(struct teselo_world *world, void *user);

TESELO_END_DECLS

#endif
