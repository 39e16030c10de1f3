/* Drawing a view into memory. */
#ifndef TESELO_RENDER_H
#define TESELO_RENDER_H

#include <teselo/scene.h>

TESELO_BEGIN_DECLS

#define TESELO_MAX_THREADS 64

/** Draws one view, and keeps the caches and the damage history for it. */
struct teselo_renderer;

/** The view must outlive the renderer. */
enum teselo_status teselo_renderer_create(struct teselo_renderer **renderer,
                                          struct teselo_view *view, struct teselo_error *error);

void teselo_renderer_destroy(struct teselo_renderer *renderer);

/** How many threads draw, the caller's included. 0, the default, uses more only where they pay. */
enum teselo_status teselo_renderer_set_threads(struct teselo_renderer *renderer, unsigned threads,
                                               struct teselo_error *error);

/**
 * Draws the next frame into a surface of teselo_view_surface_size(), without ever reading it.
 *
 * age says what the surface holds: 1 for this renderer's last frame, 2 for the one before, and so
 * on, or 0 for anything else. Only what has changed since then is written; with 0, every pixel is.
 * damage, unless NULL, receives what differs from the last frame. If that is nothing and age is
 * not 0, the call writes nothing and does not count as a frame.
 */
enum teselo_status teselo_renderer_draw(struct teselo_renderer *renderer,
                                        const struct teselo_surface *surface, unsigned age,
                                        struct teselo_damage *damage, struct teselo_error *error);

/**
 * Draws the part of the turned picture that has the surface's size and its top left at origin, so
 * that a picture of any size can be made in strips.
 */
enum teselo_status teselo_renderer_draw_part(struct teselo_renderer *renderer,
                                             const struct teselo_surface *surface,
                                             struct teselo_point origin,
                                             struct teselo_error *error);

/**
 * The scene time at which an animation next changes the last frame, or TESELO_NEVER. One that is
 * hidden, or has only just left the view, may count too.
 */
uint64_t teselo_renderer_next_change(const struct teselo_renderer *renderer);

/** Forgets all that is cached, so that the next frame costs what a first one does. */
void teselo_renderer_flush(struct teselo_renderer *renderer);

TESELO_END_DECLS

#endif
