/* Allegro 4's memory bitmaps. It takes the channels for BGR, which changes no result. */
#include "bench/peer.h"

#if __has_include(<allegro.h>)
#include <allegro.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum way {
    PLAIN,
    RLE,
    SPRITE,
};

struct tile {
    BITMAP *bitmap;
    RLE_SPRITE *encoded;
    enum peer_kind kind;
    enum way way;
};

struct state {
    const struct peer_job *job;
    BITMAP *target;
    struct tile tiles[];
};

static BITMAP *make_bitmap(const struct peer_picture *picture, int native_depth, enum way way)
{
    /* Blending RLE onto 16 bits, it reads a skip as a huge run and crashes, so it is given none. */
    const int clear = native_depth == 16 && way == RLE ? 0 : MASK_COLOR_32;
    const int depth = picture->kind == PEER_BLENDED ? 32 : native_depth;
    BITMAP *bitmap = create_bitmap_ex(depth, picture->width, picture->height);

    for (int y = 0; bitmap && y < picture->height; y++) {
        const uint32_t *colors = &picture->straight[y * picture->width];

        if (picture->kind != PEER_BLENDED)
            memcpy(bitmap->line[y], (const char *)picture->native + y * picture->native_pitch,
                   (size_t)(picture->width * depth / 8));
        else
            for (int x = 0; x < picture->width; x++)
                putpixel(bitmap, x, y, colors[x] >> 24 ? (int)colors[x] : clear);
    }
    return bitmap;
}

static void close_peer(void *opened)
{
    struct state *state = opened;

    for (size_t i = 0; i < state->job->picture_count; i++) {
        destroy_bitmap(state->tiles[i].bitmap);
        destroy_rle_sprite(state->tiles[i].encoded);
    }
    destroy_bitmap(state->target);
    free(state);
}

static void *open_peer(const struct peer_job *job, struct peer_mode mode)
{
    const int depth = job->target.format == TESELO_FORMAT_RGB565 ? 16 : 32;

    if (!system_driver && install_allegro(SYSTEM_NONE, &errno, atexit) != 0)
        return nullptr;

    struct state *state = calloc(1, sizeof(*state) + job->picture_count * sizeof(struct tile));

    if (!state)
        return nullptr;
    set_alpha_blender();
    state->job = job;
    state->target = create_bitmap_ex(depth, job->target.width, job->target.height);

    bool made = state->target;

    for (size_t i = 0; made && i < job->picture_count; i++) {
        struct tile *tile = &state->tiles[i];

        tile->kind = job->pictures[i].kind;
        tile->way = mode.ways[tile->kind];
        tile->bitmap = make_bitmap(&job->pictures[i], depth, tile->way);
        tile->encoded = tile->bitmap ? get_rle_sprite(tile->bitmap) : nullptr;
        made = tile->encoded;
    }
    if (made)
        return state;
    close_peer(state);
    return nullptr;
}

static void draw_tile(BITMAP *target, const struct tile *tile, int x, int y)
{
    BITMAP *bitmap = tile->bitmap;

    if (tile->kind == PEER_BLENDED && tile->way == RLE)
        draw_trans_rle_sprite(target, tile->encoded, x, y);
    else if (tile->kind == PEER_BLENDED)
        draw_trans_sprite(target, bitmap, x, y);
    else if (tile->way == RLE)
        draw_rle_sprite(target, tile->encoded, x, y);
    else if (tile->way == SPRITE)
        draw_sprite(target, bitmap, x, y);
    else if (tile->kind == PEER_KEYED)
        masked_blit(bitmap, target, 0, 0, x, y, bitmap->w, bitmap->h);
    else
        blit(bitmap, target, 0, 0, x, y, bitmap->w, bitmap->h);
}

static void draw(void *opened, void *buffer, const struct blit *blits, size_t count)
{
    const struct state *state = opened;

    for (int y = 0; y < state->target->h; y++)
        state->target->line[y] = (unsigned char *)buffer + (size_t)y * state->job->target.pitch;
    for (size_t i = 0; i < count; i++)
        draw_tile(state->target, &state->tiles[blits[i].picture], blits[i].x, blits[i].y);
}

const struct peer peer = {
    .name = "Allegro",
    .ways = { { "copy", "rle" }, { "masked", "rle", "sprite" }, { "blend", "rle" } },
    .open = open_peer,
    .draw = draw,
    .close = close_peer,
};
#endif
