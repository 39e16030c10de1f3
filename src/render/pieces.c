#include "render/pieces.h"

#include <stdlib.h>
#include <string.h>

#include "render/lens.h"
#include "render/print.h"

/* Beyond those in use. */
constexpr int SPARE_BYTES = 6 << 20;
constexpr int MAX_BYTES = 512 << 20;

struct tsl_prepared {
    struct tsl_print print;
    struct tsl_picture picture;
    uint64_t wanted_until; /* a frame */
    size_t bytes;
    alignas(TSL_CACHE_LINE) uint32_t pixels[];
};

/* A square's share of a stamp. Both boxes are as tsl_cut_box() gives them. */
struct request {
    const struct tsl_cut *cut;
    const struct tsl_stamp *stamp;
    struct tsl_box whole, part;
};

void tsl_shrink(const struct tsl_kernels *kernels, uint32_t *pixels, size_t width, size_t height,
                unsigned level)
{
    for (; level; level--, width /= 2, height /= 2)
        for (size_t y = 0; y < height; y += 2)
            kernels->halve(pixels + y / 2 * (width / 2), pixels + y * width,
                           pixels + (y + 1) * width, width / 2);
}

static void sample(const struct tsl_kernels *kernels, uint32_t *pixels,
                   const struct request *request)
{
    const struct tsl_stamp *const stamp = request->stamp;
    const struct tsl_box whole = request->whole, part = request->part;
    const struct tsl_box inside = tsl_box_intersect(whole, part);
    const struct tsl_affine affine =
        tsl_affine_flip(tsl_stamp_affine(request->cut->stamps, stamp), request->cut->flips,
                        whole.x1 - whole.x0, whole.y1 - whole.y0);
    const size_t width = (size_t)(part.x1 - part.x0), height = (size_t)(part.y1 - part.y0);
    typeof(tsl_sample) *const sample_row =
        stamp->warp && stamp->smooth ? tsl_sample_smooth : tsl_sample;

    if (!tsl_box_contains(whole, part))
        kernels->fill(pixels, 0, width * height);
    for (int64_t y = inside.y0; y < inside.y1; y++) {
        const struct tsl_affine row = tsl_affine_from(affine, inside.x0 - whole.x0, y - whole.y0);

        sample_row(pixels + (size_t)(y - part.y0) * width + (inside.x0 - part.x0),
                   (size_t)(inside.x1 - inside.x0), 1, &stamp->tile->picture, &row);
    }
    if (stamp->tint != TSL_WHITE)
        kernels->tint(pixels, stamp->tint, width * height);
    tsl_shrink(kernels, pixels, width, height, request->cut->level);
}

static struct tsl_prepared *make_piece(struct tsl_pieces *pieces, const struct request *request,
                                       struct tsl_print print)
{
    const struct tsl_box box = tsl_box_halve(request->part, request->cut->level);
    const size_t height = (size_t)(box.y1 - box.y0), count = (size_t)(box.x1 - box.x0) * height;
    const size_t bytes = tsl_round_up(sizeof(struct tsl_prepared) + count * sizeof(uint32_t) +
                                          height * sizeof(struct tsl_span),
                                      TSL_CACHE_LINE);

    if (!pieces->square)
        pieces->square = aligned_alloc(TSL_CACHE_LINE, sizeof(uint32_t[TSL_SQUARE][TSL_SQUARE]));
    if (!pieces->square || !TSL_RESERVE(&pieces->all, pieces->all.count + 1))
        return nullptr;

    struct tsl_prepared *const piece = aligned_alloc(TSL_CACHE_LINE, bytes);

    if (!piece || !tsl_table_add(&pieces->table, print.low, piece)) {
        free(piece);
        return nullptr;
    }
    *piece = (struct tsl_prepared){
        .print = print,
        .picture = { .pixels = piece->pixels,
                     .width = (int32_t)(box.x1 - box.x0),
                     .height = (int32_t)height },
        .bytes = bytes,
    };
    sample(pieces->kernels, pieces->square, request);
    memcpy(piece->pixels, pieces->square, count * sizeof(uint32_t));
    piece->picture.class = pieces->kernels->classify(piece->pixels, count);
    tsl_picture_measure(pieces->kernels, &piece->picture,
                        (struct tsl_span *)(piece->pixels + count));
    pieces->all.items[pieces->all.count++] = piece;
    pieces->bytes += bytes;
    return piece;
}

static enum teselo_status cut_square(struct tsl_pieces *pieces, const struct request *request,
                                     tsl_figures *out, struct teselo_error *error)
{
    const struct tsl_cut *const cut = request->cut;
    const struct tsl_print print =
        tsl_print_stamp(tsl_print_add((struct tsl_print){}, cut->level << 3 | cut->flips,
                                      tsl_print_pair(request->part.x0 - request->whole.x0,
                                                     request->part.y0 - request->whole.y0)),
                        cut->stamps, request->stamp, 0, 0);
    struct tsl_prepared *piece =
        tsl_table_find(&pieces->table, print.low, tsl_print_matches, &print);

    if (!piece && pieces->bytes > MAX_BYTES)
        return TSL_FAIL(
            error, TESELO_ERROR_LIMIT,
            "the scaled, turned and tinted sprites in view are past the limit of %d MiB",
            MAX_BYTES >> 20);
    if (!piece)
        piece = make_piece(pieces, request, print);
    if (!piece)
        return tsl_fail_memory(error);
    if (cut->lasting)
        piece->wanted_until = pieces->frame + 2;

    const struct teselo_point at = { request->part.x0 >> cut->level,
                                     request->part.y0 >> cut->level };

    return tsl_figures_add(out, &piece->picture, at, cut->clip, request->stamp->blend)
               ? TESELO_OK
               : tsl_fail_memory(error);
}

enum teselo_status tsl_pieces_prepare(struct tsl_pieces *pieces, const struct tsl_cut *cut,
                                      const struct tsl_stamp *stamp, tsl_figures *out,
                                      struct teselo_error *error)
{
    struct request request = { cut, stamp, tsl_cut_box(cut, stamp), {} };
    const struct tsl_box padded =
        tsl_box_double(tsl_box_halve(request.whole, cut->level), cut->level);
    const struct tsl_box shown = tsl_box_intersect(padded, tsl_box_double(cut->clip, cut->level));

    if (tsl_box_empty(shown) || stamp->tile->picture.class == TSL_CLASS_EMPTY)
        return TESELO_OK;
    for (int64_t y = shown.y0 - (shown.y0 - padded.y0) % TSL_SQUARE; y < shown.y1;
         y += TSL_SQUARE) {
        for (int64_t x = shown.x0 - (shown.x0 - padded.x0) % TSL_SQUARE; x < shown.x1;
             x += TSL_SQUARE) {
            request.part = tsl_box_intersect(tsl_box_at(x, y, TSL_SQUARE, TSL_SQUARE), padded);
            TSL_TRY(cut_square(pieces, &request, out, error));
        }
    }
    return TESELO_OK;
}

static void keep_wanted(struct tsl_pieces *pieces, uint64_t frame)
{
    size_t kept = 0;

    TSL_EACH (piece, &pieces->all) {
        if ((*piece)->wanted_until > frame) {
            pieces->all.items[kept++] = *piece;
            continue;
        }
        tsl_table_remove(&pieces->table, (*piece)->print.low, *piece);
        pieces->bytes -= (*piece)->bytes;
        free(*piece);
    }
    pieces->all.count = kept;
    pieces->kept_bytes = pieces->bytes;
}

void tsl_pieces_trim(struct tsl_pieces *pieces)
{
    if (pieces->bytes > pieces->kept_bytes + SPARE_BYTES)
        keep_wanted(pieces, pieces->bytes > MAX_BYTES / 2 ? UINT64_MAX : pieces->frame);
}

void tsl_pieces_forget(struct tsl_pieces *pieces)
{
    keep_wanted(pieces, UINT64_MAX);
}

void tsl_pieces_clear(struct tsl_pieces *pieces)
{
    tsl_table_clear(&pieces->table, free);
    free(pieces->all.items);
    free(pieces->square);
}
