/* A view of one map on which tests lay text, shapes and sprites, and the pictures of it. */
#ifndef TEST_EASEL_H
#define TEST_EASEL_H

#include "support/support.h"

constexpr int EASEL_WIDTH = 200;
constexpr int EASEL_HEIGHT = 150;
constexpr int EASEL_PIXELS = EASEL_WIDTH * EASEL_HEIGHT;

constexpr uint32_t WHITE = 0xffffffff;

/* It starts black, with one empty overlay. */
struct easel {
    struct teselo_map *map;
    struct teselo_world *world;
    struct teselo_scene *scene;
    struct teselo_view *view;
    struct teselo_layer *overlay;
    struct teselo_renderer *renderer;
};

/* Rows as wide as the turned view, without alpha. */
struct picture {
    uint32_t pixels[EASEL_PIXELS];
};

/* The map has 32 by 32 cells of 8 pixels, and no layers. */
struct easel easel_create(void);
void easel_destroy(struct easel *easel);

struct teselo_layer *easel_add_layer(const struct easel *easel, enum teselo_layer_kind kind);

void easel_aim(const struct easel *easel, struct teselo_vector position, double zoom,
               enum teselo_rotation rotation);

/* Draws over a picture of this age, and returns how many pixels were damaged. */
int64_t easel_draw(const struct easel *easel, struct picture *picture, unsigned age);

/* Makes this the overlay's only object, and draws it. */
void easel_show(const struct easel *easel, const struct teselo_object *object,
                struct picture *picture);

/* The rectangle round all that is not black. */
struct teselo_rect picture_ink(const struct picture *picture);

bool pictures_equal(const struct picture *a, const struct picture *b);

double random_real(uint64_t *state, double low, double high);

/* A zoom from 1/4 to 6, which is often a whole number. */
double random_zoom(uint64_t *state);

constexpr int MOST_POINTS = 7;

/* An unpainted shape near (0, 0) that does not cross itself. It may use `points`. */
struct teselo_object random_shape(uint64_t *state, struct teselo_vector points[MOST_POINTS]);

#endif
