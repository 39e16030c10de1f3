/* Turns stamps into figures, with a cache of flipped, tinted, warped and halved tiles. */
#ifndef TSL_RENDER_PIECES_H
#define TSL_RENDER_PIECES_H

#include "base/color.h"
#include "base/error.h"
#include "base/table.h"
#include "map/stamp.h"
#include "render/figure.h"

/* A large tile is prepared in squares of this side, and only where it shows. */
constexpr int TSL_SQUARE = 256;

/* Starts zeroed but for its kernels. */
struct tsl_pieces {
    const struct tsl_kernels *kernels;
    struct tsl_table table;
    TSL_ARRAY(struct tsl_prepared *) all;
    size_t bytes, kept_bytes;
    uint64_t frame;
    uint32_t *square; /* working memory */
};

/* Where stamps go: they are flipped about (0, 0), moved, and then halved `level` times. */
struct tsl_cut {
    const struct tsl_stamps *stamps;
    unsigned flips, level;
    struct teselo_point offset;
    struct tsl_box clip;
    bool lasting; /* the next frame will want the same pieces */
};

/* Whether its pixels are those of its tile. */
static inline bool tsl_stamp_is_plain(const struct tsl_stamp *stamp)
{
    return !(stamp->warp | stamp->flips | ~stamp->tint);
}

/* Where a stamp lies before it is halved. */
static inline struct tsl_box tsl_cut_box(const struct tsl_cut *cut, const struct tsl_stamp *stamp)
{
    return tsl_box_move(tsl_box_flip(tsl_stamp_box(stamp), cut->flips), cut->offset.x,
                        cut->offset.y);
}

enum teselo_status tsl_pieces_prepare(struct tsl_pieces *pieces, const struct tsl_cut *cut,
                                      const struct tsl_stamp *stamp, tsl_figures *out,
                                      struct teselo_error *error);

/* Appends a stamp's figures, which last until the pieces are next trimmed. */
static inline enum teselo_status tsl_pieces_cut(struct tsl_pieces *pieces,
                                                const struct tsl_cut *cut,
                                                const struct tsl_stamp *stamp, tsl_figures *out,
                                                struct teselo_error *error)
{
    if (!tsl_stamp_is_plain(stamp) || cut->flips | cut->level)
        return tsl_pieces_prepare(pieces, cut, stamp, out, error);

    const struct teselo_point at = { stamp->x + cut->offset.x, stamp->y + cut->offset.y };

    return tsl_figures_add(out, &stamp->tile->picture, at, cut->clip, stamp->blend)
               ? TESELO_OK
               : tsl_fail_memory(error);
}

/* Once the cache is full, drops all but the lasting pieces of this frame and the last. */
void tsl_pieces_trim(struct tsl_pieces *pieces);

void tsl_pieces_forget(struct tsl_pieces *pieces);

void tsl_pieces_clear(struct tsl_pieces *pieces);

/* Halves rows without padding `level` times, in place. Both sides must be multiples of 2^level. */
void tsl_shrink(const struct tsl_kernels *kernels, uint32_t *pixels, size_t width, size_t height,
                unsigned level);

#endif
