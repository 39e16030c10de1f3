/* From SDL's events to Teselo's. */
#ifndef TESELO_CLI_WINDOW_INPUT_H
#define TESELO_CLI_WINDOW_INPUT_H

#include <teselo/loop.h>

#include "cli/sdl.h"

/* Feeds the loop's input what a console would have. Other events are ignored. */
void window_feed(struct teselo_loop *loop, const SDL_Event *event);

#endif
