#include "bench/peer.h"

#if __has_include(<pixman.h>)
#include <pixman.h>
#include <stdlib.h>

enum way {
    COMPOSITE,
    BLT,
};

struct state {
    const struct peer_job *job;
    bool blt;
    pixman_format_code_t format;
    pixman_image_t *pictures[];
};

static void close_peer(void *opened)
{
    struct state *state = opened;

    for (size_t i = 0; i < state->job->picture_count && state->pictures[i]; i++)
        pixman_image_unref(state->pictures[i]);
    free(state);
}

static void *open_peer(const struct peer_job *job, struct peer_mode mode)
{
    struct state *state = calloc(1, sizeof(*state) + job->picture_count * sizeof(pixman_image_t *));

    if (!state)
        return nullptr;
    state->job = job;
    state->blt = mode.ways[PEER_OPAQUE] == BLT;
    state->format = job->target.format == TESELO_FORMAT_RGB565 ? PIXMAN_r5g6b5 : PIXMAN_x8r8g8b8;
    for (size_t i = 0; i < job->picture_count; i++) {
        const struct peer_picture *from = &job->pictures[i];

        state->pictures[i] =
            from->kind == PEER_OPAQUE
                ? pixman_image_create_bits(state->format, from->width, from->height, from->native,
                                           from->native_pitch)
                : pixman_image_create_bits(PIXMAN_a8r8g8b8, from->width, from->height,
                                           from->premultiplied, from->width * 4);
        if (!state->pictures[i]) {
            close_peer(state);
            return nullptr;
        }
    }
    return state;
}

static void draw(void *opened, void *buffer, const struct blit *blits, size_t count)
{
    const struct state *state = opened;
    const struct peer_job *job = state->job;
    const int pitch = (int)job->target.pitch;
    const int depth = job->target.format == TESELO_FORMAT_RGB565 ? 16 : 32;
    pixman_image_t *target = pixman_image_create_bits(state->format, job->target.width,
                                                      job->target.height, buffer, pitch);

    if (!target)
        return;
    for (const struct blit *blit = blits; blit < blits + count; blit++) {
        const struct peer_picture *from = &job->pictures[blit->picture];
        const bool opaque = from->kind == PEER_OPAQUE;

        if (opaque && state->blt && peer_is_inside(job, blit) &&
            pixman_blt(from->native, buffer, from->native_pitch / 4, pitch / 4, depth, depth, 0, 0,
                       blit->x, blit->y, from->width, from->height))
            continue;
        pixman_image_composite32(opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER,
                                 state->pictures[blit->picture], nullptr, target, 0, 0, 0, 0,
                                 blit->x, blit->y, from->width, from->height);
    }
    pixman_image_unref(target);
}

/* With an alpha channel, which pixman has the most fast paths for. The copy does not heed it. */
static pixman_image_t *wrap(const struct teselo_surface *surface)
{
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, surface->width, surface->height,
                                    surface->pixels, (int)surface->pitch);
}

static void scale(const struct teselo_surface *from, const struct teselo_surface *to)
{
    pixman_image_t *source = wrap(from), *target = wrap(to);
    pixman_transform_t transform;

    pixman_transform_init_scale(&transform, pixman_double_to_fixed((double)from->width / to->width),
                                pixman_double_to_fixed((double)from->height / to->height));
    if (source && target) {
        pixman_image_set_transform(source, &transform);
        pixman_image_set_filter(source, PIXMAN_FILTER_BILINEAR, nullptr, 0);
        pixman_image_set_repeat(source, PIXMAN_REPEAT_PAD);
        pixman_image_composite32(PIXMAN_OP_SRC, source, nullptr, target, 0, 0, 0, 0, 0, 0,
                                 to->width, to->height);
    }
    if (source)
        pixman_image_unref(source);
    if (target)
        pixman_image_unref(target);
}

const struct peer peer = {
    .name = "pixman",
    .ways = { { "src", "blt" }, { "over" }, { "over" } },
    .open = open_peer,
    .draw = draw,
    .close = close_peer,
    .scale = scale,
};
#endif
