/* SDL2's surface blitter, or SDL3's if PEER_SDL3 is defined. */
#include "bench/peer.h"

#if defined(PEER_SDL3) || __has_include(<SDL.h>)
#include <stdlib.h>

#ifdef PEER_SDL3
#include <SDL3/SDL.h>
#define NAME "SDL3"
#define ROUGH false
#define WRAP(pixels, w, h, pitch, format) SDL_CreateSurfaceFrom(w, h, format, pixels, pitch)
#define DESTROY SDL_DestroySurface
#define SET_KEY SDL_SetSurfaceColorKey
#define BLIT_INSIDE SDL_BlitSurfaceUnchecked
#define STRETCH(from, to) SDL_StretchSurface(from, nullptr, to, nullptr, SDL_SCALEMODE_LINEAR)
#else
#include <SDL.h>
#define NAME "SDL2"
#define ROUGH true
#define WRAP(pixels, w, h, pitch, format)                                                          \
    SDL_CreateRGBSurfaceWithFormatFrom(pixels, w, h, 0, pitch, format)
#define DESTROY SDL_FreeSurface
#define SET_KEY SDL_SetColorKey
#define BLIT_INSIDE SDL_LowerBlit
#define STRETCH(from, to) SDL_SoftStretchLinear(from, nullptr, to, nullptr)
#endif

enum way {
    PLAIN,
    RLE,
    BLEND,
};

struct state {
    const struct peer_job *job;
    SDL_Surface *target;
    SDL_Surface *pictures[];
};

static uint32_t native_format(enum teselo_format format)
{
    return format == TESELO_FORMAT_RGB565 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_XRGB8888;
}

static SDL_Surface *wrap(const struct teselo_surface *surface)
{
    return WRAP(surface->pixels, surface->width, surface->height, (int)surface->pitch,
                native_format(surface->format));
}

static SDL_Surface *make_picture(const struct peer_job *job, const struct peer_picture *picture,
                                 enum way way)
{
    const bool blends = picture->kind == PEER_BLENDED || way == BLEND;
    const int width = picture->width, height = picture->height;
    SDL_Surface *surface =
        blends ? WRAP(picture->straight, width, height, width * 4, SDL_PIXELFORMAT_ARGB8888)
               : WRAP(picture->native, width, height, picture->native_pitch,
                      native_format(job->target.format));

    if (!surface)
        return nullptr;
    SDL_SetSurfaceBlendMode(surface, blends ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    /* An opaque picture is only encoded if it has a key. */
    if (!blends && (picture->kind == PEER_KEYED || way == RLE))
        SET_KEY(surface, true, PEER_KEY(job->target.format));
    SDL_SetSurfaceRLE(surface, way == RLE);
    return surface;
}

static void close_peer(void *opened)
{
    struct state *state = opened;

    for (size_t i = 0; i < state->job->picture_count; i++)
        DESTROY(state->pictures[i]);
    DESTROY(state->target);
    free(state);
}

static void *open_peer(const struct peer_job *job, struct peer_mode mode)
{
    struct state *state = calloc(1, sizeof(*state) + job->picture_count * sizeof(SDL_Surface *));

    if (!state)
        return nullptr;
    state->job = job;
    state->target = wrap(&job->target);

    bool made = state->target;

    for (size_t i = 0; made && i < job->picture_count; i++) {
        state->pictures[i] = make_picture(job, &job->pictures[i], mode.ways[job->pictures[i].kind]);
        made = state->pictures[i];
    }
    if (made)
        return state;
    close_peer(state);
    return nullptr;
}

static void draw(void *opened, void *buffer, const struct blit *blits, size_t count)
{
    const struct state *state = opened;

    /* With a surface for each buffer, SDL would encode every picture again for every frame. */
    state->target->pixels = buffer;
    for (const struct blit *blit = blits; blit < blits + count; blit++) {
        SDL_Surface *picture = state->pictures[blit->picture];
        SDL_Rect from = { 0, 0, picture->w, picture->h };
        SDL_Rect to = { blit->x, blit->y, picture->w, picture->h };

        if (peer_is_inside(state->job, blit))
            BLIT_INSIDE(picture, &from, state->target, &to);
        else
            SDL_BlitSurface(picture, nullptr, state->target, &to);
    }
}

static void scale(const struct teselo_surface *from, const struct teselo_surface *to)
{
    SDL_Surface *source = wrap(from), *target = wrap(to);

    if (source && target)
        STRETCH(source, target);
    DESTROY(source);
    DESTROY(target);
}

const struct peer peer = {
    .name = NAME,
    .rough = ROUGH,
    .ways = { { "copy", "rle" }, { "key", "rle", "blend" }, { "blend", "rle" } },
    .open = open_peer,
    .draw = draw,
    .close = close_peer,
    .scale = scale,
};
#endif
