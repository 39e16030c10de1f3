/* Moving a view: by the fingers, coasting after them, and gliding. The view holds the position. */
#ifndef TSL_KIOSK_CAMERA_H
#define TSL_KIOSK_CAMERA_H

#include "kiosk/hotspot.h"

struct tsl_shot {
    struct teselo_vector position; /* the world's pixel at the top left */
    double zoom;
};

struct tsl_camera {
    struct teselo_view *view;
    double min, max;      /* as in the settings */
    struct tsl_area free; /* the part of the screen that no card or bar covers */
    bool gliding;
    struct tsl_shot from, to;
    uint64_t start, end;
    struct teselo_vector velocity; /* pixels of the screen for each ms, at `start` */
};

struct tsl_shot tsl_camera_shot(const struct tsl_camera *camera);

/* The shot that it will come to rest at, unless it coasts. */
struct tsl_shot tsl_camera_goal(const struct tsl_camera *camera);

/* Goes there at once and stands still. */
void tsl_camera_jump(struct tsl_camera *camera, struct tsl_shot shot);

void tsl_camera_glide(struct tsl_camera *camera, struct tsl_shot shot, uint64_t now);

/* The zoom at which an area just fills the free part of the screen. */
double tsl_camera_fit(const struct tsl_camera *camera, struct tsl_area area);

/* The nearest zoom within the limits. */
double tsl_camera_limit_zoom(const struct tsl_camera *camera, const struct teselo_world *world,
                             double zoom);

/* The nearest shot at the same zoom in which the world fills the free part, or is centred in it. */
struct tsl_shot tsl_camera_limit(const struct tsl_camera *camera, const struct teselo_world *world,
                                 struct tsl_shot shot);

/* The shot, within those limits, that has a pixel in the middle of the free part. */
struct tsl_shot tsl_camera_aim(const struct tsl_camera *camera, const struct teselo_world *world,
                               struct teselo_vector pixel, double zoom);

/* The world's pixel in the middle of the free part. */
struct teselo_vector tsl_camera_focus(const struct tsl_camera *camera, struct tsl_shot shot);

/* Brings what is at one point of the screen to another, and zooms about it. */
void tsl_camera_drag(struct tsl_camera *camera, struct teselo_vector from, struct teselo_vector to,
                     double scale);

/* Glides to a zoom, within the limits, about a point of the screen. */
void tsl_camera_zoom(struct tsl_camera *camera, struct teselo_vector about, double zoom,
                     uint64_t now);

/* Glides back within the limits or, if it is there, coasts. */
void tsl_camera_release(struct tsl_camera *camera, struct teselo_vector velocity, uint64_t now);

bool tsl_camera_moving(const struct tsl_camera *camera);

void tsl_camera_advance(struct tsl_camera *camera, uint64_t now);

/* Starts and ends gently as t goes from 0 to 1. */
static inline double tsl_ease(double t)
{
    return t * t * (3 - 2 * t);
}

#endif
