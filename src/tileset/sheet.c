/* Cutting images into tiles. */
#include <string.h>

#include "base/color.h"
#include "base/geometry.h"
#include "base/serial.h"
#include "tileset/tileset.h"

constexpr uint32_t MAGENTA = 0xffff00ff;

uint32_t tsl_key_for_image(uint32_t key, const struct teselo_image *image)
{
    if (key != TESELO_KEY_DEFAULT)
        return key;

    const struct teselo_size size = teselo_image_size(image);
    const enum tsl_class class = tsl_kernels_best()->classify(
        teselo_image_pixels(image), (size_t)size.width * (size_t)size.height);

    return class == TSL_CLASS_OPAQUE ? MAGENTA : TESELO_KEY_NONE;
}

void tsl_key_row(uint32_t *target, const uint32_t *source, size_t count, uint32_t key)
{
    if (key == TESELO_KEY_NONE)
        memcpy(target, source, count * sizeof(*source));
    else
        for (size_t i = 0; i < count; i++)
            target[i] = source[i] == key ? 0 : source[i];
}

static uint32_t *allocate_pixels(struct tsl_arena *arena, size_t count)
{
    uint8_t *const bytes = tsl_arena_alloc(arena, count * sizeof(uint32_t) + TSL_CACHE_LINE, 1);

    return bytes ? (void *)(bytes + -(uintptr_t)bytes % TSL_CACHE_LINE) : nullptr;
}

struct tsl_tile *tsl_tileset_cut(struct teselo_tileset *tileset, const uint32_t *pixels,
                                 size_t stride, struct teselo_size size, uint32_t key)
{
    const size_t width = (size_t)size.width, height = (size_t)size.height, count = width * height;
    struct tsl_tile *const tile = tsl_arena_alloc(&tileset->records, 1, sizeof(*tile));
    uint32_t *const copy = allocate_pixels(&tileset->pixels, count);
    struct tsl_span *spans = nullptr;
    uint8_t *mask = nullptr;

    if (!tile || !copy)
        return nullptr;
    for (size_t y = 0; y < height; y++)
        tsl_key_row(copy + y * width, pixels + y * stride, width, key);

    const enum tsl_class class = tileset->kernels->classify(copy, count);

    if (tsl_class_has_holes(class)) {
        spans = tsl_arena_alloc(&tileset->pixels, height, sizeof(*spans));
        mask = tsl_arena_alloc(&tileset->pixels, (count + 7) / 8, 1);
        if (!spans || !mask)
            return nullptr;
        for (size_t i = 0; i < count; i++)
            mask[i / 8] |= (uint8_t)(copy[i] >> 31 << i % 8);
    }
    *tile = (struct tsl_tile){
        .picture = { .pixels = copy, .width = size.width, .height = size.height, .class = class },
        .serial = tsl_serial_next(),
        .shared = &tileset->info,
        .anchor_x = size.width / 2,
        .anchor_y = size.height - 1,
        .mask = mask,
    };
    tsl_picture_measure(tileset->kernels, &tile->picture, spans);
    return tile;
}

static enum teselo_status check_room(const struct teselo_tileset *tileset, int64_t width,
                                     int64_t height, uint64_t total, struct teselo_error *error)
{
    TSL_TRY(tsl_tileset_check_unused(tileset, error));
    if (width < 1 || height < 1)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "a tile must be at least 1x1 pixels");
    if (width > TESELO_MAX_TILE_SIDE || height > TESELO_MAX_TILE_SIDE)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "a tile is past the limit of %d pixels a side",
                        TESELO_MAX_TILE_SIDE);
    if (total > TESELO_MAX_TILES)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "a tileset is past the limit of %d tiles",
                        TESELO_MAX_TILES);
    return TESELO_OK;
}

static struct tsl_tile *cut_from_image(struct teselo_tileset *tileset,
                                       const struct teselo_image *image, struct teselo_rect part,
                                       uint32_t key)
{
    const int64_t stride = teselo_image_size(image).width;

    return tsl_tileset_cut(tileset, teselo_image_pixels(image) + part.y * stride + part.x,
                           (size_t)stride,
                           (struct teselo_size){ (int32_t)part.width, (int32_t)part.height }, key);
}

enum teselo_status teselo_tileset_add_sheet(struct teselo_tileset *tileset,
                                            const struct teselo_image *image,
                                            const struct teselo_sheet *sheet,
                                            struct teselo_error *error)
{
    TSL_TRY(check_room(tileset, sheet->tile.width, sheet->tile.height, 0, error));
    if (sheet->margin < 0 || sheet->spacing < 0)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "margin and spacing cannot be negative");

    const struct teselo_size size = teselo_image_size(image);
    const int64_t step_x = (int64_t)sheet->tile.width + sheet->spacing;
    const int64_t step_y = (int64_t)sheet->tile.height + sheet->spacing;
    const int64_t columns = ((int64_t)size.width - sheet->margin + sheet->spacing) / step_x;
    const int64_t rows = ((int64_t)size.height - sheet->margin + sheet->spacing) / step_y;

    if (columns < 1 || rows < 1)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT, "an image of %dx%d holds no tile of %dx%d",
                        size.width, size.height, sheet->tile.width, sheet->tile.height);

    const size_t first = tileset->tiles.count, total = first + (size_t)(columns * rows);
    const uint32_t key = tsl_key_for_image(sheet->key, image);

    TSL_TRY(check_room(tileset, 1, 1, total, error));
    if (!TSL_RESERVE(&tileset->tiles, total))
        return tsl_fail_memory(error);
    for (int64_t i = 0; i < columns * rows; i++) {
        const struct teselo_rect part = { sheet->margin + i % columns * step_x,
                                          sheet->margin + i / columns * step_y, sheet->tile.width,
                                          sheet->tile.height };
        struct tsl_tile *const tile = cut_from_image(tileset, image, part, key);

        if (!tile)
            return tsl_fail_memory(error);
        tileset->tiles.items[first + (size_t)i] = tile;
    }
    tileset->tiles.count = total;
    return TESELO_OK;
}

enum teselo_status teselo_tileset_add_tile(struct teselo_tileset *tileset, uint32_t tile,
                                           const struct teselo_image *image,
                                           struct teselo_rect part, uint32_t key,
                                           struct teselo_error *error)
{
    const struct teselo_size size = teselo_image_size(image);

    TSL_TRY(check_room(tileset, part.width, part.height, (uint64_t)tile + 1, error));
    if (tsl_tileset_tile(tileset, tile))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "there is a tile %u already", tile);
    if (part.x < 0 || part.y < 0 || part.x > size.width - part.width ||
        part.y > size.height - part.height)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "tile %u reaches outside its image of %dx%d",
                        tile, size.width, size.height);

    struct tsl_tile *const cut =
        cut_from_image(tileset, image, part, tsl_key_for_image(key, image));

    if (!cut || !TSL_RESERVE(&tileset->tiles, (size_t)tile + 1))
        return tsl_fail_memory(error);
    while (tileset->tiles.count <= tile)
        tileset->tiles.items[tileset->tiles.count++] = nullptr;
    tileset->tiles.items[tile] = cut;
    return TESELO_OK;
}
