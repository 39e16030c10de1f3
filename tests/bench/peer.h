/*
 * Another library, wrapped to draw lists of blits. Each is a module that exports `peer`, since SDL2
 * and SDL3 cannot be linked into one program.
 */
#ifndef TESELO_BENCH_PEER_H
#define TESELO_BENCH_PEER_H

#include "cli/bench/kernel.h"

enum peer_kind {
    PEER_OPAQUE,
    PEER_KEYED,
    PEER_BLENDED,
    PEER_KINDS,
};

constexpr int PEER_MAX_WAYS = 4;

/* Magenta. */
#define PEER_KEY(format) ((format) == TESELO_FORMAT_RGB565 ? 0xf81fU : 0xff00ffU)

/* A picture in every form that a library may want. */
struct peer_picture {
    int width, height;
    enum peer_kind kind;
    uint32_t *straight, *premultiplied; /* Row by row, with no padding. */
    void *native; /* In the target's format, with the key where it is clear. */
    int native_pitch;
};

/* It outlives whatever is opened for it. */
struct peer_job {
    struct peer_picture *pictures;
    size_t picture_count;
    struct teselo_surface target; /* Every buffer has its shape. */
};

/* For each kind of picture, an index into the peer's ways. */
struct peer_mode {
    unsigned ways[PEER_KINDS];
};

struct peer {
    const char *name;
    bool rough; /* Its fastest blend is a step less exact than others', which is forgiven. */
    /* The names of its ways to draw each kind of picture. Every combination is tried. */
    const char *ways[PEER_KINDS][PEER_MAX_WAYS + 1];
    /* Returns NULL on failure. Several may be open at once. */
    void *(*open)(const struct peer_job *job, struct peer_mode mode);
    /* Every blit meets the buffer, but may need clipping. */
    void (*draw)(void *state, void *buffer, const struct blit *blits, size_t count);
    void (*close)(void *state);
    /* Stretches one XRGB8888 surface over another, bilinearly. NULL if it has no such filter. */
    void (*scale)(const struct teselo_surface *from, const struct teselo_surface *to);
};

extern const struct peer peer;

/* Whether a blit needs no clipping, so that a library's checks can be passed by. */
static inline bool peer_is_inside(const struct peer_job *job, const struct blit *blit)
{
    const struct peer_picture *picture = &job->pictures[blit->picture];

    return blit->x >= 0 && blit->y >= 0 && blit->x + picture->width <= job->target.width &&
           blit->y + picture->height <= job->target.height;
}

#endif
