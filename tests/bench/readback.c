#include "bench/readback.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/color.h"
#include "base/error.h"
#include "bench/job.h"
#include "cli/bench/common.h"

#define UNFIT(error, reason) TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED, reason)

constexpr int MIN_FILL_PERCENT = 90;

/* What a picture was made from. */
struct origin {
    uint32_t cell;
    double opacity;
};

struct reader {
    struct plan *plan;
    const struct teselo_map *map;
    TSL_ARRAY(struct origin) origins; /* One for each picture. */
};

/* A colour with straight alpha, from what it gives over black and over white. */
static uint32_t unblend(uint32_t on_black, uint32_t on_white)
{
    const uint32_t alpha = 255 - ((on_white - on_black) & 0xff);
    uint32_t color = alpha << 24;

    for (unsigned shift = 0; alpha && shift < 24; shift += 8)
        color |= ((on_black >> shift & 0xff) * 255 + alpha / 2) / alpha << shift;
    return color;
}

/* The index in the tile of a pixel of its flipped picture, which has this size. */
static size_t unflip(uint32_t cell, struct teselo_size size, int32_t x, int32_t y)
{
    if (cell & TESELO_CELL_FLIP_HORIZONTAL)
        x = size.width - 1 - x;
    if (cell & TESELO_CELL_FLIP_VERTICAL)
        y = size.height - 1 - y;
    return (size_t)(cell & TESELO_CELL_FLIP_DIAGONAL ? x * size.height + y : y * size.width + x);
}

static enum teselo_status read_colors(const struct picture *picture,
                                      const struct teselo_tileset *tileset, uint32_t tile,
                                      struct teselo_size size, uint32_t cell,
                                      struct teselo_error *error)
{
    const size_t count = area(size);
    uint32_t *pixels = calloc(2 * count, sizeof(*pixels));

    if (!pixels)
        return out_of_memory(error);

    const struct teselo_surface both = { pixels, (size_t)size.width * sizeof(*pixels), size.width,
                                         2 * size.height, .cached = true };

    memset(pixels + count, 0xff, count * sizeof(*pixels));

    enum teselo_status status = teselo_tile_draw(tileset, tile, &both, 0, 0, error);

    if (!status)
        status = teselo_tile_draw(tileset, tile, &both, 0, size.height, error);
    for (int32_t i = 0; !status && i < (int32_t)count; i++) {
        const int32_t width = picture->size.width;
        const size_t from = unflip(cell, picture->size, i % width, i / width);

        picture->colors[i] = unblend(pixels[from], pixels[count + from]);
    }
    free(pixels);
    return status;
}

static enum teselo_status read_picture(struct reader *reader, struct origin origin,
                                       struct teselo_error *error)
{
    uint32_t tile;
    const struct teselo_tileset *tileset = teselo_map_cell_tile(reader->map, origin.cell, &tile);
    const struct teselo_tileset_info *shared = teselo_tileset_info(tileset);
    struct teselo_tile_info info;

    if (shared->fit_cell)
        return UNFIT(error, "the tiles are scaled");
    TRY(teselo_tile_get_info(tileset, tile, &info, error));
    if (info.frame_count)
        tile = info.frames[0].tile;

    const bool diagonal = origin.cell & TESELO_CELL_FLIP_DIAGONAL;
    struct picture *picture = plan_add_picture(
        reader->plan, turned(info.size, diagonal ? TESELO_ROTATE_90 : TESELO_ROTATE_0));

    if (!picture || !TSL_PUSH(&reader->origins, origin))
        return out_of_memory(error);
    picture->anchor.x = reader->plan->layout.cell.width / 2 - shared->offset.x;
    picture->anchor.y -= shared->offset.y;
    return read_colors(picture, tileset, tile, info.size, origin.cell, error);
}

static enum teselo_status read_cell(struct reader *reader, struct origin origin, uint32_t *cell,
                                    struct teselo_error *error)
{
    size_t index = 0;
    uint32_t tile;

    if (!teselo_map_cell_tile(reader->map, origin.cell, &tile))
        return TESELO_OK;
    while (index < reader->origins.count &&
           (reader->origins.items[index].cell != origin.cell ||
            reader->origins.items[index].opacity != origin.opacity))
        index++;
    *cell = (uint32_t)index + 1;
    return index < reader->origins.count ? TESELO_OK : read_picture(reader, origin, error);
}

static enum teselo_status read_layer(struct reader *reader, struct teselo_layer *from,
                                     struct teselo_error *error)
{
    const struct teselo_layout *layout = &reader->plan->layout;
    struct teselo_layer_style style = teselo_layer_style(from);

    style.visible &=
        teselo_layer_info(from)->kind == TESELO_LAYER_TILES && !teselo_layer_info(from)->group;
    if (!style.visible)
        return teselo_layer_set_style(from, &style, error);
    if (style.tint != TSL_WHITE || style.blend || style.offset.x != 0 || style.offset.y != 0 ||
        style.parallax.x != 1 || style.parallax.y != 1 || style.pin || style.sorted)
        return UNFIT(error, "a layer is tinted, shifted or specially blended");
    if (reader->plan->layer_count == PLAN_MAX_LAYERS)
        return UNFIT(error, "there are too many layers");

    struct plan_layer *layer = plan_add_layer(reader->plan);

    if (!layer)
        return out_of_memory(error);
    layer->opacity = style.opacity;
    for (int64_t y = 0; y < layout->rows; y++)
        for (int64_t x = 0; x < layout->columns; x++)
            TRY(read_cell(reader, (struct origin){ teselo_layer_cell(from, x, y), style.opacity },
                          &layer->cells[y * layout->columns + x], error));
    return TESELO_OK;
}

static bool hides_cell(const struct plan *plan, const struct plan_layer *layer, uint32_t cell)
{
    const struct picture *picture = &plan->pictures[cell - 1];
    const struct teselo_size size = plan->layout.cell;

    return layer->opacity == 1 && picture->size.width == size.width &&
           picture->size.height == size.height && picture->anchor.x == size.width / 2 &&
           picture->anchor.y == size.height - 1 &&
           kind_of_colors(picture->colors, area(size)) == PEER_OPAQUE;
}

/* Fills the lowest layer with the background, but only where it can be seen. */
static enum teselo_status add_background(struct plan *plan, uint32_t color,
                                         struct teselo_error *error)
{
    const struct picture *picture = plan_add_picture(plan, plan->layout.cell);
    const size_t count = area((struct teselo_size){ plan->layout.columns, plan->layout.rows });
    size_t filled = 0;

    if (!picture)
        return out_of_memory(error);
    for (size_t i = 0; i < area(picture->size); i++)
        picture->colors[i] = TSL_OPAQUE | tsl_color_premultiply(color);
    for (size_t i = 0; i < count; i++) {
        bool any = false, hidden = false;

        for (size_t above = 1; above < plan->layer_count; above++) {
            const uint32_t cell = plan->layers[above].cells[i];

            any |= cell != 0;
            hidden |= cell && hides_cell(plan, &plan->layers[above], cell);
        }
        filled += any;
        plan->layers[0].cells[i] = hidden ? 0 : plan->picture_count;
    }
    return filled * 100 < count * MIN_FILL_PERCENT ? UNFIT(error, "the tiles do not cover the map")
                                                   : TESELO_OK;
}

enum teselo_status readback(struct plan *plan, struct teselo_map *map, struct teselo_error *error)
{
    struct reader reader = { .plan = plan, .map = map };
    const struct teselo_map_info *info = teselo_map_info(map);
    enum teselo_status status = TESELO_OK;
    struct teselo_layer *layer;

    plan->layout = *teselo_map_layout(map);
    if (plan->layout.orientation != TESELO_ORTHOGONAL || info->infinite ||
        plan->layout.right_to_left || plan->layout.bottom_to_top)
        return UNFIT(error, "the map is not a plain rectangle of cells");
    if (!plan_add_layer(plan))
        return out_of_memory(error);
    for (size_t i = 0; !status && (layer = teselo_map_layer(map, i)); i++)
        status = read_layer(&reader, layer, error);
    free(reader.origins.items);
    return status ? status : add_background(plan, info->background, error);
}
