/* Scenes, which hold worlds and a clock, and views of them. */
#ifndef TESELO_SCENE_H
#define TESELO_SCENE_H

#include <teselo/text.h>
#include <teselo/world.h>

TESELO_BEGIN_DECLS

struct teselo_scene;

enum teselo_status teselo_scene_create(struct teselo_scene **scene, struct teselo_error *error);

/** Destroys a scene and its worlds. Its views must be destroyed first. */
void teselo_scene_destroy(struct teselo_scene *scene);

/** Adds a world under a name that no other has. The scene owns the world, even after a failure. */
enum teselo_status teselo_scene_add_world(struct teselo_scene *scene, const char *name,
                                          struct teselo_world *world, struct teselo_error *error);

/** The worlds in the order added; NULL past the last. */
struct teselo_world *teselo_scene_world(const struct teselo_scene *scene, size_t index);

/** The name of the world with this index; NULL past the last. */
const char *teselo_scene_world_name(const struct teselo_scene *scene, size_t index);

/** The world with this name, or NULL. */
struct teselo_world *teselo_scene_find_world(const struct teselo_scene *scene, const char *name);

/** The same for a name that a person gave: it fails with a message that lists the names. */
enum teselo_status teselo_scene_need_world(struct teselo_world **world,
                                           const struct teselo_scene *scene, const char *name,
                                           struct teselo_error *error);

/** The clock by which animations play. It starts at 0 and moves only when it is set. */
uint64_t teselo_scene_time(const struct teselo_scene *scene);
void teselo_scene_set_time(struct teselo_scene *scene, uint64_t time);

/** The fonts in which the scene's text is set. The scene owns them. */
struct teselo_fonts *teselo_scene_fonts(const struct teselo_scene *scene);

/** The language of the scene's text objects, such as "fr" or "pt-BR". It starts as "". */
const char *teselo_scene_language(const struct teselo_scene *scene);

/** Takes up to TESELO_MAX_LANGUAGE letters, digits, "-" and "_". NULL is "". */
enum teselo_status teselo_scene_set_language(struct teselo_scene *scene, const char *language,
                                             struct teselo_error *error);

enum teselo_status teselo_scene_set_paging(struct teselo_scene *scene,
                                           const struct teselo_paging *paging,
                                           struct teselo_error *error);

/**
 * Loads every map of every world now, and fails on the first that is broken; a missing one is only
 * void. Maps stay in memory while the budget has room, so if they all fit, no file is read again.
 * The rest are dropped at once and asked for when they are needed.
 */
enum teselo_status teselo_scene_preload(struct teselo_scene *scene, struct teselo_error *error);

/** A descriptor that is readable when the worker has loaded a map, or -1 without a worker. */
int teselo_scene_fd(const struct teselo_scene *scene);

/** Takes in the maps that the worker has loaded. Drawing does so too. */
void teselo_scene_dispatch(struct teselo_scene *scene);

#define TESELO_MAX_VIEW_SIDE (1 << 20)
#define TESELO_MIN_ZOOM (1.0 / 256)
#define TESELO_MAX_ZOOM 64

/** A camera on one of a scene's worlds. A scene may have several. */
struct teselo_view;

/** Makes a view of the scene's first world, from the top left of its bounds, with no size yet. */
enum teselo_status teselo_view_create(struct teselo_view **view, struct teselo_scene *scene,
                                      struct teselo_error *error);

void teselo_view_destroy(struct teselo_view *view);

struct teselo_scene *teselo_view_scene(const struct teselo_view *view);

struct teselo_world *teselo_view_world(const struct teselo_view *view);

/** Shows another world of the same scene. The camera stays where it is. */
void teselo_view_set_world(struct teselo_view *view, struct teselo_world *world);

/** The world's pixel at the view's top left, whatever the zoom. */
struct teselo_point teselo_view_camera(const struct teselo_view *view);
void teselo_view_set_camera(struct teselo_view *view, struct teselo_point camera);

/** The nearest camera that stays inside a world that ends, or centres one smaller than the view. */
struct teselo_point teselo_view_clamp_camera(const struct teselo_view *view,
                                             struct teselo_point camera);

/** The camera with its fractions. It is drawn rounded to the nearest pixel of the screen. */
struct teselo_vector teselo_view_position(const struct teselo_view *view);
void teselo_view_set_position(struct teselo_view *view, struct teselo_vector position);

/** As teselo_view_clamp_camera(). */
struct teselo_vector teselo_view_clamp_position(const struct teselo_view *view,
                                                struct teselo_vector position);

struct teselo_view_style {
    struct teselo_size size; /**< In screen pixels, before turning. */
    double zoom;             /**< Starts as 1. A whole number repeats the pixels of tiles. */
    enum teselo_rotation rotation;
    uint32_t background; /**< An opaque colour that replaces the map's, or 0. */
    bool flat;           /**< Ignores parallax, as Tiled's image export does. */
    bool no_pinned;      /**< Leaves out the world's pinned layers and sprites, as for a minimap. */
};

struct teselo_view_style teselo_view_style(const struct teselo_view *view);

enum teselo_status teselo_view_set_style(struct teselo_view *view,
                                         const struct teselo_view_style *style,
                                         struct teselo_error *error);

/** The size of the view's picture after turning. */
struct teselo_size teselo_view_surface_size(const struct teselo_view *view);

/** The pixel of the view that is drawn at a pixel of the turned picture. */
struct teselo_point teselo_view_unturn(const struct teselo_view *view, struct teselo_point pixel);

/** The world's pixel that is drawn at a pixel of the view. */
struct teselo_point teselo_view_to_world(const struct teselo_view *view, struct teselo_point pixel);

/** Between points of the view, before turning, and points of the world, by the exact position. */
struct teselo_vector teselo_view_screen_to_world(const struct teselo_view *view,
                                                 struct teselo_vector point);
struct teselo_vector teselo_view_world_to_screen(const struct teselo_view *view,
                                                 struct teselo_vector point);

TESELO_END_DECLS

#endif
