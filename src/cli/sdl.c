#include "cli/sdl.h"

#include <dlfcn.h>
#include <string.h>

#define DESCRIBE(name) { "SDL_" #name, &sdl.name },

struct sdl sdl;

static enum teselo_status fail(struct teselo_error *error)
{
    return teselo_error_set(error, TESELO_ERROR_NOT_FOUND,
                            "cannot open a window: %s; install SDL2 (libsdl2-2.0-0)", dlerror());
}

enum teselo_status sdl_load(struct teselo_error *error)
{
    static const struct {
        const char *name;
        void *slot;
    } functions[] = { EACH_SDL_FUNCTION(DESCRIBE) };
    void *const library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);

    if (!library)
        return fail(error);
    for (size_t i = 0; i < sizeof(functions) / sizeof(*functions); i++) {
        void *const address = dlsym(library, functions[i].name);

        if (!address)
            return fail(error);
        memcpy(functions[i].slot, &address, sizeof(address));
    }
    return TESELO_OK;
}
