#include "text/gallery.h"

#include <stdlib.h>
#include <string.h>

#include "base/serial.h"

/* A square of a drawing or, with no serial, the flat tile of a colour and a size. */
struct key {
    uint64_t serial;
    double zoom;
    struct teselo_point square;
    uint32_t color;
};

struct tsl_exhibit {
    struct key key;
    struct tsl_exhibit *next;
    uint64_t frame; /* the last that asked for it */
    size_t bytes;
    struct teselo_point at;
    uint32_t flat;        /* its one colour, if it shares that colour's tile */
    struct tsl_tile tile; /* without pixels if it is flat or empty */
};

static uint64_t hash_key(const struct key *key)
{
    uint64_t zoom;

    memcpy(&zoom, &key->zoom, sizeof(zoom));
    return tsl_hash_word(tsl_hash_word(tsl_hash_word(key->color, key->serial), zoom),
                         (uint64_t)key->square.y << 32 | (uint64_t)key->square.x);
}

static bool has_key(const void *item, const void *wanted)
{
    const struct key *const a = &((const struct tsl_exhibit *)item)->key, *const b = wanted;

    return a->serial == b->serial && a->zoom == b->zoom && a->square.x == b->square.x &&
           a->square.y == b->square.y && a->color == b->color;
}

static struct tsl_exhibit *find(const struct tsl_gallery *gallery, const struct key *key)
{
    struct tsl_exhibit *const exhibit =
        tsl_table_find(&gallery->table, hash_key(key), has_key, key);

    if (exhibit)
        exhibit->frame = gallery->frame;
    return exhibit;
}

/* The box round all of the canvas that is not transparent. */
static struct tsl_box ink_of(const struct tsl_canvas *canvas)
{
    struct tsl_span spans[TSL_CANVAS_SIDE];
    struct tsl_picture picture = { .pixels = canvas->pixels,
                                   .width = canvas->width,
                                   .height = canvas->height,
                                   .class = TSL_CLASS_TRANSLUCENT };

    tsl_picture_measure(tsl_kernels_best(), &picture, spans);
    return (struct tsl_box){ picture.ink.x0, picture.ink.y0, picture.ink.x1, picture.ink.y1 };
}

/* memory has room for the pixels, then the spans, then the mask. */
static void cut(struct tsl_tile *tile, void *memory, const struct tsl_canvas *canvas,
                struct teselo_rect part, uint32_t half_alpha)
{
    static const struct teselo_tileset_info no_info;
    const struct tsl_kernels *const kernels = tsl_kernels_best();
    const size_t width = (size_t)part.width, height = (size_t)part.height, count = width * height;
    uint32_t *const pixels = memory;
    struct tsl_span *const spans = (void *)(pixels + count);
    uint8_t *const mask = (void *)(spans + height);

    for (int64_t y = 0; y < part.height; y++)
        memcpy(pixels + y * part.width, canvas->pixels + (part.y + y) * canvas->width + part.x,
               width * sizeof(*pixels));
    memset(mask, 0, (count + 7) / 8);
    for (size_t i = 0; i < count; i++)
        mask[i / 8] |= (uint8_t)((pixels[i] >> 24 >= half_alpha) << i % 8);
    *tile = (struct tsl_tile){
        .picture = { .pixels = pixels,
                     .width = (int32_t)width,
                     .height = (int32_t)height,
                     .class = kernels->classify(pixels, count) },
        .serial = tsl_serial_next(),
        .shared = &no_info,
        .mask = mask,
    };
    tsl_picture_measure(kernels, &tile->picture, spans);
}

/* Keeps a part of the canvas, which may be empty. NULL if memory ran out. */
static struct tsl_exhibit *hang(struct tsl_gallery *gallery, const struct key *key,
                                struct tsl_box box, uint32_t half_alpha)
{
    const struct teselo_rect part = tsl_box_to_rect(box);
    const size_t count = (size_t)(part.width * part.height);
    const size_t head = tsl_round_up(sizeof(struct tsl_exhibit), TSL_CACHE_LINE);
    const size_t bytes = tsl_round_up(head + count * sizeof(uint32_t) + (count + 7) / 8 +
                                          (size_t)part.height * sizeof(struct tsl_span),
                                      TSL_CACHE_LINE);
    struct tsl_exhibit *const exhibit = aligned_alloc(TSL_CACHE_LINE, bytes);

    if (!exhibit || !tsl_table_add(&gallery->table, hash_key(key), exhibit)) {
        free(exhibit);
        return nullptr;
    }
    *exhibit = (struct tsl_exhibit){
        .key = *key, .next = gallery->exhibits, .frame = gallery->frame, .bytes = bytes
    };
    if (count)
        cut(&exhibit->tile, (char *)exhibit + head, gallery->canvas, part, half_alpha);
    gallery->exhibits = exhibit;
    gallery->bytes += bytes;
    return exhibit;
}

static struct tsl_exhibit *paint(struct tsl_gallery *gallery, const struct key *key,
                                 const struct tsl_drawing *drawing, struct tsl_box box)
{
    if (!gallery->canvas)
        gallery->canvas = malloc(sizeof(*gallery->canvas));

    struct tsl_canvas *const canvas = gallery->canvas;

    if (!canvas || !tsl_drawing_paint(drawing, key->zoom, box, &gallery->outline, canvas))
        return nullptr;

    const bool flat = !tsl_box_contains(canvas->box, box);
    const struct tsl_box ink = flat ? (struct tsl_box){} : ink_of(canvas);
    const struct tsl_box kept = tsl_box_empty(ink) ? (struct tsl_box){} : ink;
    struct tsl_exhibit *const exhibit = hang(gallery, key, kept, tsl_drawing_half_alpha(drawing));

    if (exhibit) {
        exhibit->at = (struct teselo_point){ box.x0 + kept.x0, box.y0 + kept.y0 };
        exhibit->flat = flat ? canvas->pixels[0] : 0;
    }
    return exhibit;
}

static const struct tsl_exhibit *flat_exhibit(struct tsl_gallery *gallery, uint32_t color,
                                              struct tsl_box box)
{
    const struct key key = { .square = { box.x1 - box.x0, box.y1 - box.y0 }, .color = color };
    const struct tsl_exhibit *const found = find(gallery, &key);

    if (found)
        return found;
    tsl_canvas_begin(gallery->canvas, tsl_box_move(box, -box.x0, -box.y0));
    tsl_kernels_best()->fill(gallery->canvas->pixels, color, (size_t)(key.square.x * key.square.y));
    return hang(gallery, &key, gallery->canvas->box, 0);
}

bool tsl_gallery_piece(struct tsl_gallery *gallery, const struct tsl_drawing *drawing, double zoom,
                       struct tsl_box whole, struct teselo_point square, struct tsl_piece *piece)
{
    const struct key key = { .serial = drawing->serial, .zoom = zoom, .square = square };
    const struct tsl_box box = tsl_box_intersect(
        whole, tsl_box_at(whole.x0 + square.x * TSL_CANVAS_SIDE,
                          whole.y0 + square.y * TSL_CANVAS_SIDE, TSL_CANVAS_SIDE, TSL_CANVAS_SIDE));
    const struct tsl_exhibit *exhibit = find(gallery, &key);

    if (!exhibit && !(exhibit = paint(gallery, &key, drawing, box)))
        return false;
    piece->at = exhibit->at;
    if (exhibit->flat && !(exhibit = flat_exhibit(gallery, exhibit->flat, box)))
        return false;
    piece->tile = exhibit->tile.picture.pixels ? &exhibit->tile : nullptr;
    return true;
}

void tsl_gallery_next_frame(struct tsl_gallery *gallery)
{
    const bool full = gallery->bytes > TSL_GALLERY_BUDGET;

    for (struct tsl_exhibit **link = &gallery->exhibits, *exhibit; full && (exhibit = *link);) {
        if (exhibit->frame == gallery->frame) {
            link = &exhibit->next;
            continue;
        }
        *link = exhibit->next;
        gallery->bytes -= exhibit->bytes;
        tsl_table_remove(&gallery->table, hash_key(&exhibit->key), exhibit);
        free(exhibit);
    }
    gallery->frame++;
}

void tsl_gallery_clear(struct tsl_gallery *gallery)
{
    tsl_table_clear(&gallery->table, free);
    free(gallery->outline.points.items);
    free(gallery->canvas);
    *gallery = (struct tsl_gallery){};
}
