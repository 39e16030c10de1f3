/* SDL2, loaded only for a window: linking it would cost every command some 45 libraries. */
#ifndef TESELO_CLI_SDL_H
#define TESELO_CLI_SDL_H

#include <SDL.h>
#include <teselo/base.h>

/* clang-format off */
#define EACH_SDL_FUNCTION(X) \
    X(ConvertPixels) X(CreateSemaphore) X(CreateThread) X(CreateWindow) X(DestroySemaphore) \
    X(DestroyWindow) X(GameControllerClose) X(GameControllerFromInstanceID) \
    X(GameControllerOpen) X(GetCurrentVideoDriver) X(GetDesktopDisplayMode) X(GetError) \
    X(GetWindowSurface) X(Init) X(PushEvent) X(Quit) X(SemPost) X(SemWait) X(SetHint) \
    X(StopTextInput) X(UpdateWindowSurfaceRects) X(WaitEvent) X(WaitThread)
/* clang-format on */

#define DECLARE_SDL_FUNCTION(name) typeof(SDL_##name) *(name);

struct sdl {
    EACH_SDL_FUNCTION(DECLARE_SDL_FUNCTION)
};

extern struct sdl sdl;

/* Fills in sdl. The library stays loaded. */
enum teselo_status sdl_load(struct teselo_error *error);

#endif
