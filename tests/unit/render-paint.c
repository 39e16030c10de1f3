/* Painters that go from back to front, one pixel at a time, and turn the finished picture. */
#include <math.h>
#include <stdlib.h>

#include "base/geometry.h"
#include "blit/modes.h"
#include "scene/view.h"
#include "unit/render.h"

struct brush {
    struct painting *painting;
    int64_t zoom;
    uint32_t tint; /* premultiplied */
    enum teselo_blend blend;
};

static struct painting blank_painting(struct teselo_size size, uint32_t color)
{
    const size_t count = (size_t)size.width * (size_t)size.height;
    const struct painting painting = { calloc(count, sizeof(color)), size };

    for (size_t i = 0; i < count; i++)
        painting.colors[i] = color;
    return painting;
}

static struct painting turn_painting(struct painting painting, enum teselo_rotation rotation)
{
    for (unsigned turn = 0; turn < rotation; turn++) {
        const struct teselo_size size = painting.size;
        const struct painting turned =
            blank_painting((struct teselo_size){ size.height, size.width }, 0);

        for (int32_t y = 0; y < size.height; y++)
            for (int32_t x = 0; x < size.width; x++)
                turned.colors[x * size.height + size.height - 1 - y] =
                    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): both have one area. */
                    painting.colors[y * size.width + x];
        free(painting.colors);
        painting = turned;
    }
    return painting;
}

/* The points that a brush can paint on. */
static struct tsl_box brush_area(const struct brush *brush)
{
    const struct teselo_size size = brush->painting->size;

    return (struct tsl_box){ 0, 0, (size.width + brush->zoom - 1) / brush->zoom,
                             (size.height + brush->zoom - 1) / brush->zoom };
}

static void dab(const struct brush *brush, int64_t column, int64_t row, uint32_t color)
{
    const struct painting *const painting = brush->painting;
    const int64_t right = tsl_min((column + 1) * brush->zoom, painting->size.width);
    const int64_t bottom = tsl_min((row + 1) * brush->zoom, painting->size.height);

    if (!color || column < 0 || row < 0)
        return;
    color = plain_tint(color, brush->tint);
    for (int64_t y = row * brush->zoom; y < bottom; y++) {
        for (int64_t x = column * brush->zoom; x < right; x++) {
            uint32_t *const pixel = &painting->colors[y * painting->size.width + x];

            if (brush->blend)
                tsl_blend_row(brush->blend, pixel, &color, 1);
            else
                *pixel = plain_over(color, *pixel);
        }
    }
}

static uint32_t stamp_color(const struct tsl_stamp *stamp, const struct tsl_affine *warp, int64_t i,
                            int64_t j)
{
    const struct tsl_picture *const picture = &stamp->tile->picture;
    const int64_t x = tsl_floor_div(warp->x + warp->xx * i + warp->xy * j, TSL_AFFINE_ONE);
    const int64_t y = tsl_floor_div(warp->y + warp->yx * i + warp->yy * j, TSL_AFFINE_ONE);

    if (stamp->warp && stamp->smooth) {
        const struct tsl_affine at = tsl_affine_from(*warp, i, j);
        uint32_t color;

        tsl_sample_smooth(&color, 1, 1, picture, &at);
        return color;
    }
    if (!tsl_box_holds(tsl_box_at(0, 0, picture->width, picture->height), x, y))
        return 0;
    return picture->pixels[y * picture->width + x];
}

static void paint_stamp(struct brush brush, const struct tsl_stamps *stamps,
                        const struct tsl_stamp *stamp)
{
    const struct tsl_affine affine = tsl_stamp_affine(stamps, stamp);
    const struct tsl_box box = tsl_box_intersect(tsl_stamp_box(stamp), brush_area(&brush));

    brush.tint = stamp->tint;
    brush.blend = (enum teselo_blend)stamp->blend;
    for (int64_t y = box.y0; y < box.y1; y++)
        for (int64_t x = box.x0; x < box.x1; x++)
            dab(&brush, x, y, stamp_color(stamp, &affine, x - stamp->x, y - stamp->y));
}

static struct teselo_view *copy_view(const struct teselo_view *view)
{
    const struct teselo_view_style style = teselo_view_style(view);
    struct teselo_view *copy;

    ASSERT_OK(teselo_view_create(&copy, teselo_view_scene(view), nullptr));
    ASSERT_OK(teselo_view_set_style(copy, &style, nullptr));
    teselo_view_set_world(copy, teselo_view_world(view));
    teselo_view_set_position(copy, teselo_view_position(view));
    return copy;
}

struct painting paint_stamps(const struct teselo_view *original)
{
    struct teselo_view *const view = copy_view(original);
    struct tsl_stamps stamps = {};

    ASSERT_OK(tsl_draw_list_build(view, tsl_view_extent(view), &test_error));

    struct painting painting = blank_painting(view->style.size, view->list.background);
    const enum teselo_rotation rotation = view->style.rotation;

    TSL_EACH (pass, &view->list.passes) {
        const struct brush brush = { .painting = &painting,
                                     .zoom = pass->on_screen ? 1 : (int64_t)view->style.zoom };

        tsl_stamps_reset(&stamps);
        ck_assert(tsl_pass_stamp(&view->list, pass, brush_area(&brush), &stamps));
        TSL_EACH (stamp, &stamps.list)
            paint_stamp(brush, &stamps, stamp);
    }
    tsl_stamps_clear(&stamps);
    teselo_view_destroy(view);
    return turn_painting(painting, rotation);
}

/* The painter of simple models uses nothing of the library's maps, tiles or draw lists. */

static const struct model_tile *frame_of(const struct model *model, uint32_t number)
{
    const struct model_tile *const tile = &model->tiles[number];
    uint64_t loop = 0;

    for (size_t i = 0; i < tile->info.frame_count; i++)
        loop += tile->frames[i].duration;
    if (!loop)
        return tile;

    const struct teselo_frame *frame = tile->frames;

    for (uint64_t left = teselo_scene_time(model->scene) % loop; left >= frame->duration; frame++)
        left -= frame->duration;
    return &model->tiles[frame->tile];
}

static void paint_tile(const struct brush *brush, const struct model_tile *tile, unsigned flips,
                       int64_t left, int64_t top)
{
    const struct teselo_size size = tile->info.size, flipped = plain_flip_size(size, flips);

    if (!tsl_box_meets(tsl_box_at(left, top, flipped.width, flipped.height), brush_area(brush)))
        return;
    for (struct teselo_point from = { 0, 0 }; from.y < size.height; from.y++) {
        for (from.x = 0; from.x < size.width; from.x++) {
            const struct teselo_point to = plain_flip(from, size, flips);

            dab(brush, left + to.x, top + to.y,
                plain_premultiply(tile->colors[from.y * size.width + from.x]));
        }
    }
}

static void paint_anchored(const struct brush *brush, const struct model_tile *tile, unsigned flips,
                           int64_t x, int64_t y)
{
    const struct teselo_point anchor = plain_flip(tile->info.anchor, tile->info.size, flips);

    paint_tile(brush, tile, flips, x - anchor.x, y - anchor.y);
}

/* Paints the cell of the world with this column and row, in any lap. */
static void paint_cell(const struct model *model, const struct brush *brush, size_t index,
                       struct teselo_point origin, int64_t column, int64_t row)
{
    const struct teselo_grid *const grid = &model->shown->grid;
    const int64_t columns = grid->layout.columns, rows = grid->layout.rows;
    const int64_t x = grid->wrap_x ? tsl_floor_mod(column, grid->columns * columns) : column;
    const int64_t y = grid->wrap_y ? tsl_floor_mod(row, grid->rows * rows) : row;

    if (x < 0 || y < 0 || x >= grid->columns * columns || y >= grid->rows * rows)
        return;

    const struct model_layer *const layer =
        &model->shown->maps[x / columns * grid->rows + y / rows].layers[index];
    const uint32_t cell = layer->cells[y % rows * columns + x % columns];

    if (!cell)
        return;

    const struct model_tile *const tile = frame_of(model, (cell & TESELO_CELL_NUMBER) - 1);
    const unsigned flips = (cell & TESELO_CELL_FLIP_HORIZONTAL ? TESELO_FLIP_HORIZONTAL : 0u) |
                           (cell & TESELO_CELL_FLIP_VERTICAL ? TESELO_FLIP_VERTICAL : 0u) |
                           (cell & TESELO_CELL_FLIP_DIAGONAL ? TESELO_FLIP_DIAGONAL : 0u);
    const int64_t left = origin.x + column * model->cell.width;
    const int64_t bottom = origin.y + (row + 1) * model->cell.height;

    if (layer->info.anchored)
        paint_anchored(brush, tile, flips, left + model->cell.width / 2, bottom - 1);
    else
        paint_tile(brush, tile, flips, left,
                   bottom - plain_flip_size(tile->info.size, flips).height);
}

/* Where on one axis of the view a layer has its 0. */
static int64_t layer_origin(int64_t camera, double seen, double parallax, double offset)
{
    const double centre = (double)camera + seen / 2;

    return (int64_t)floor((1 - parallax) * centre + 0.5) + (int64_t)offset - camera;
}

static void paint_layer(const struct model *model, struct brush brush, size_t index)
{
    constexpr int OVERHANG = 32; /* in pixels, beside twice the longer side of a cell */
    const struct teselo_layout *const layout = &model->shown->grid.layout;
    const struct teselo_layer_style *const style = &model->shown->maps->layers[index].style;
    const struct teselo_view_style view = teselo_view_style(model->view);
    const struct teselo_point camera = teselo_view_camera(model->view);
    const struct teselo_point origin = {
        model->tileset_info.offset.x + layer_origin(camera.x, view.size.width / view.zoom,
                                                    view.flat ? 1 : style->parallax.x,
                                                    style->offset.x),
        model->tileset_info.offset.y + layer_origin(camera.y, view.size.height / view.zoom,
                                                    view.flat ? 1 : style->parallax.y,
                                                    style->offset.y),
    };
    const int64_t margin = OVERHANG + 2 * tsl_max(model->cell.width, model->cell.height);
    const struct tsl_box cells = tsl_box_divide(
        tsl_box_grow(tsl_box_move(brush_area(&brush), -origin.x, -origin.y), margin, margin),
        model->cell.width, model->cell.height);
    /* Tiled cuts an opacity down to 256ths, and then to 255ths. */
    const uint32_t alpha = (uint32_t)(style->opacity * 256) * 255 / 256;

    brush.tint = plain_premultiply(plain_tint(style->tint, alpha << 24 | 0xffffff));
    brush.blend = style->blend;
    for (int64_t j = 0; style->visible && j < cells.y1 - cells.y0; j++)
        for (int64_t i = 0; i < cells.x1 - cells.x0; i++)
            paint_cell(model, &brush, index, origin,
                       layout->right_to_left ? cells.x1 - 1 - i : cells.x0 + i,
                       layout->bottom_to_top ? cells.y1 - 1 - j : cells.y0 + j);
}

/* A sprite with its anchor on a point of the view. */
struct figure {
    const struct model_sprite *sprite;
    int64_t x, y;
};

typedef TSL_ARRAY(struct figure) figure_list;

static int compare_figures(const void *first, const void *second)
{
    const struct figure *const a = first, *const b = second;

    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return (a->sprite > b->sprite) - (a->sprite < b->sprite);
}

static void paint_figure(const struct model *model, struct brush brush, struct figure figure)
{
    const struct teselo_sprite_style *const style = &figure.sprite->style;

    brush.tint = plain_premultiply(style->tint);
    if (style->visible)
        paint_anchored(&brush, frame_of(model, style->tile), style->flips, figure.x,
                       figure.y - style->height);
}

/* Lists a sprite in each lap that comes near the area. */
static void list_laps(const struct model *model, const struct model_sprite *sprite,
                      struct tsl_box area, figure_list *figures)
{
    const struct teselo_grid *const grid = &model->shown->grid;
    const struct teselo_point camera = teselo_view_camera(model->view);
    const int64_t margin = 2 * GIANT_SIDE;
    const int64_t x = (int64_t)floor(sprite->position.x) - camera.x;
    const int64_t y = (int64_t)floor(sprite->position.y) - camera.y;
    const int64_t width = (int64_t)grid->columns * grid->layout.columns * model->cell.width;
    const int64_t height = (int64_t)grid->rows * grid->layout.rows * model->cell.height;
    const struct tsl_box laps =
        tsl_box_divide(tsl_box_grow(tsl_box_move(area, -x, -y), margin, margin), width, height);

    for (int64_t j = laps.y0; j < laps.y1; j++)
        for (int64_t i = laps.x0; i < laps.x1; i++)
            if ((!i || grid->wrap_x) && (!j || grid->wrap_y) &&
                !TSL_PUSH(figures, (struct figure){ sprite, x + i * width, y + j * height }))
                ck_abort_msg("out of memory");
}

static void paint_sprites(const struct model *model, struct brush brush)
{
    const struct model_world *const world = model->shown;
    const struct model_sprite *const end = world->sprites + world->sprite_count;
    const struct teselo_size screen = brush.painting->size;
    figure_list figures = {};

    for (const struct model_sprite *sprite = world->sprites; sprite < end; sprite++)
        if (!sprite->style.pin)
            list_laps(model, sprite, brush_area(&brush), &figures);
    if (figures.items)
        qsort(figures.items, figures.count, sizeof(*figures.items), compare_figures);
    TSL_EACH (figure, &figures)
        paint_figure(model, brush, *figure);
    free(figures.items);

    brush.zoom = 1;
    for (const struct model_sprite *sprite = world->sprites; sprite < end; sprite++) {
        const int32_t point = (int32_t)sprite->style.pin - TESELO_ALIGN_TOP_LEFT;

        if (sprite->style.pin)
            paint_figure(model, brush,
                         (struct figure){
                             sprite,
                             point % 3 * screen.width / 2 + (int64_t)floor(sprite->position.x),
                             point / 3 * screen.height / 2 + (int64_t)floor(sprite->position.y),
                         });
    }
}

static struct painting paint_model(const struct model *model)
{
    const struct teselo_view_style style = teselo_view_style(model->view);
    struct painting painting =
        blank_painting(style.size, style.background ? style.background : model->shown->background);
    const struct brush brush = { .painting = &painting, .zoom = (int64_t)style.zoom };

    for (size_t i = 0; i < model->shown->maps->layer_count; i++)
        paint_layer(model, brush, i);
    paint_sprites(model, brush);
    return turn_painting(painting, style.rotation);
}

static struct painting paint_afresh(const struct teselo_view *original)
{
    const struct painting painting = blank_painting(teselo_view_surface_size(original), 0);
    const struct teselo_size size = painting.size;
    const struct teselo_surface surface = { .pixels = painting.colors,
                                            .pitch = (size_t)size.width * sizeof(uint32_t),
                                            .width = size.width,
                                            .height = size.height };
    struct teselo_view *const view = copy_view(original);

    choose_tier(0);

    struct teselo_renderer *const renderer = renderer_create(view, 1);

    ASSERT_OK(teselo_renderer_draw(renderer, &surface, 0, nullptr, &test_error));
    teselo_renderer_destroy(renderer);
    teselo_view_destroy(view);
    return painting;
}

struct painting paint(const struct model *model)
{
    if (model->smooth)
        return paint_afresh(model->view);
    return model->simple ? paint_model(model) : paint_stamps(model->view);
}
