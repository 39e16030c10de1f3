/* The mouse pointer: a sprite pinned to the screen, so that it turns and damages like any other. */
#ifndef TSL_LOOP_POINTER_H
#define TSL_LOOP_POINTER_H

#include <teselo/input.h>
#include <teselo/sprite.h>

/* A zeroed one is hidden. */
struct tsl_pointer {
    struct teselo_sprite *sprite;
    struct teselo_world *world;
};

/* Shows, moves or hides it as the input says, in the world that is on the screen. */
enum teselo_status tsl_pointer_update(struct tsl_pointer *pointer, const struct teselo_input *input,
                                      struct teselo_world *world, struct teselo_error *error);

void tsl_pointer_hide(struct tsl_pointer *pointer);

#endif
