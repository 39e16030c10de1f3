/*
 * Movement, collision and picking.
 *
 * Movement and collision wait for any map that they need; picking goes by what the view shows.
 * Callbacks may read the scene, but not change it.
 */
#ifndef TESELO_MOTION_H
#define TESELO_MOTION_H

#include <teselo/scene.h>
#include <teselo/sprite.h>

TESELO_BEGIN_DECLS

/** Pixels: the longest step along an axis, and the longest side of a body. */
#define TESELO_MAX_STEP 65536

/** A box in a world's pixels. It covers each pixel that it overlaps by any fraction. */
struct teselo_body {
    struct teselo_vector position; /**< Its top left. */
    double width, height;
};

/** A side of a body. */
enum teselo_side {
    TESELO_SIDE_LEFT,
    TESELO_SIDE_RIGHT,
    TESELO_SIDE_TOP,
    TESELO_SIDE_BOTTOM,
};

enum teselo_obstacle {
    TESELO_OBSTACLE_NONE,  /**< An ordinary tile, which stops nothing by default. */
    TESELO_OBSTACLE_CELL,  /**< TESELO_CELL_BLOCKED, or a blocked tile. */
    TESELO_OBSTACLE_SHAPE, /**< One of a tile's collision shapes. */
    TESELO_OBSTACLE_VOID,  /**< A missing or broken map, or the world's end. */
};

/** What a side of a body has come up against. */
struct teselo_contact {
    enum teselo_obstacle obstacle;
    enum teselo_side side;
    struct teselo_place place; /**< Its map is TESELO_NO_MAP where the world has none. */
    size_t layer;              /**< The index of the layer; 0 for void. */
    uint32_t cell;             /**< With its flags; 0 for void. */
};

/** How a body moves. Zeros are the defaults. */
struct teselo_move_rules {
    /**
     * Decides whether something stops the body. It is asked about void, and about each cell that is
     * not 0 and each collision shape, as the body first enters it. If NULL, every obstacle but NONE
     * does.
     */
    bool (*blocks)(void *user, const struct teselo_contact *contact);
    void *user;
    /** Pixels, up to 64, that the body may go sideways to get round a corner or along a slope. */
    int32_t slip;
};

/** What stopped a move, in the order met: at most one thing on each axis. */
struct teselo_hits {
    size_t count;
    struct teselo_contact contacts[2];
};

/**
 * Moves a body along step. Where one axis is stopped, the body stays flush with the obstacle and
 * slides along the other until it is clear. It never passes through anything, however long the
 * step, but may leave what it already overlaps. Its position does not wrap with the world. rules
 * and hits may be NULL.
 */
enum teselo_status teselo_world_move(struct teselo_world *world, struct teselo_body *body,
                                     struct teselo_vector step,
                                     const struct teselo_move_rules *rules,
                                     struct teselo_hits *hits, struct teselo_error *error);

enum teselo_thing_kind {
    TESELO_THING_NONE,
    TESELO_THING_SPRITE,
    TESELO_THING_TILE, /**< Ground or a structure, in a cell of a tile layer. */
    TESELO_THING_OBJECT,
    TESELO_THING_IMAGE,
};

/** Something that is drawn. */
struct teselo_thing {
    enum teselo_thing_kind kind;
    struct teselo_sprite *sprite;
    /** All but sprites have a map, which is TESELO_NO_MAP for the backdrop. Tiles have a cell. */
    struct teselo_place place;
    /** These two last until the scene is next drawn, moved in or asked about. */
    struct teselo_layer *layer;
    const struct teselo_object *object;
};

/**
 * Finds the topmost thing whose mask is set at a pixel of the view, before turning; for text and
 * shapes, that is where they cover half of it. If there is none, its kind is TESELO_THING_NONE.
 */
enum teselo_status teselo_view_pick(struct teselo_view *view, struct teselo_point pixel,
                                    struct teselo_thing *thing, struct teselo_error *error);

/**
 * Finds the topmost object that `accept` takes, of those whose area holds a pixel of the view,
 * before turning. Unlike teselo_view_pick(), it also finds shapes that are not drawn, and looks
 * through all else. Hidden objects and layers are left out. A tile object's area is its mask, and a
 * text's is its box; both also count what they draw. With a NULL accept, it is teselo_view_pick().
 */
enum teselo_status
teselo_view_find_object(struct teselo_view *view, struct teselo_point pixel,
                        bool (*accept)(void *user, const struct teselo_thing *thing), void *user,
                        struct teselo_thing *thing, struct teselo_error *error);

/**
 * Calls visit, until it returns false, for each tile and tile object that shares an opaque pixel
 * with a sprite, as both are drawn at the scene's time. What is hidden, pinned or has parallax
 * touches nothing.
 */
enum teselo_status
teselo_scene_touch_scenery(const struct teselo_scene *scene, struct teselo_sprite *sprite,
                           bool (*visit)(void *user, const struct teselo_thing *thing), void *user,
                           struct teselo_error *error);

/**
 * Calls visit, until it returns false, once for each pair of a world's sprites that share an opaque
 * pixel. At equal density the time grows in step with the number of sprites.
 */
enum teselo_status teselo_scene_touch_sprites(const struct teselo_scene *scene,
                                              struct teselo_world *world,
                                              bool (*visit)(void *user, struct teselo_sprite *a,
                                                            struct teselo_sprite *b),
                                              void *user, struct teselo_error *error);

/** Puts a pixel of the world in the middle of a view, as far as the world's ends allow. */
void teselo_view_look_at(struct teselo_view *view, struct teselo_point pixel);

/** A sprite that is steered through a scene's worlds, with a view that follows it. */
struct teselo_walker;

/**
 * Puts the walker of the view's world at that world's start, and looks at it. It is an error if
 * teselo_world_start() names no walker. The view must outlive the walker.
 */
enum teselo_status teselo_walker_create(struct teselo_walker **walker, struct teselo_view *view,
                                        struct teselo_error *error);

void teselo_walker_destroy(struct teselo_walker *walker);

/**
 * Walks for `elapsed` ms, of which at most 250 count. A direction of length 1 or more is full
 * speed, and (0, 0) stands. Stepping on a portal leads through it, which may change the view's
 * world; a portal to nowhere does nothing. Every step centres the view again, so make an empty one
 * after a change of size. Walking tiles play by the scene's clock, which the caller sets.
 */
enum teselo_status teselo_walker_step(struct teselo_walker *walker, struct teselo_vector direction,
                                      uint64_t elapsed, struct teselo_error *error);

/**
 * Puts the walker in the middle of a cell of one of the scene's worlds, without setting off a
 * portal there. It takes that world's tiles and speed if the world names a walker.
 */
enum teselo_status teselo_walker_go(struct teselo_walker *walker, struct teselo_world *world,
                                    struct teselo_place place, struct teselo_error *error);

/** As teselo_walker_go(), to where a visit to that world begins. */
enum teselo_status teselo_walker_enter(struct teselo_walker *walker, struct teselo_world *world,
                                       struct teselo_error *error);

/** The cell that it stands in, in the view's world. */
struct teselo_place teselo_walker_place(const struct teselo_walker *walker);

/** Its sprite, which is replaced when it goes to another world. */
struct teselo_sprite *teselo_walker_sprite(const struct teselo_walker *walker);

TESELO_END_DECLS

#endif
