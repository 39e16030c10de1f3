/* A grid's maps are pieces of one large layout, whose cells go on past its ends lap after lap. */
#include "world/grid.h"

#include <inttypes.h>

#include "base/error.h"
#include "map/layout.h"

/* A view that shows more maps or laps than this is refused rather than drawn for hours. */
constexpr int64_t MOST_SPOTS = INT64_C(1) << 22;

static bool is_staggered(const struct teselo_layout *layout)
{
    return layout->orientation == TESELO_STAGGERED || layout->orientation == TESELO_HEXAGONAL;
}

enum teselo_status tsl_world_lay_grid(struct teselo_world *world, const struct teselo_grid *grid,
                                      struct teselo_error *error)
{
    const struct teselo_layout *const layout = &grid->layout;
    const int64_t columns = (int64_t)grid->columns * layout->columns;
    const int64_t rows = (int64_t)grid->rows * layout->rows;
    const int64_t count = (int64_t)grid->columns * grid->rows;

    TSL_TRY(tsl_layout_check(layout, error));
    if (grid->columns < 1 || grid->rows < 1 || columns < 1 || rows < 1)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a grid needs at least one map, and each map at least one cell");
    if (count > INT32_MAX || columns > INT32_MAX || rows > INT32_MAX)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "a grid may have at most %" PRId32 " maps, and as many cells on a side",
                        INT32_MAX);
    if (is_staggered(layout) &&
        (layout->stagger_x ? grid->wrap_x && columns % 2 : grid->wrap_y && rows % 2))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a staggered axis of %" PRId64 " cells cannot wrap; make its length even",
                        layout->stagger_x ? columns : rows);
    world->map_count = (uint32_t)count;
    world->grid = *grid;
    world->whole = *layout;
    world->whole.columns = (int32_t)columns;
    world->whole.rows = (int32_t)rows;
    return TESELO_OK;
}

/* The layout of a map whose first cell is this one of the whole. */
static struct teselo_layout layout_at(const struct teselo_grid *grid, struct teselo_point first)
{
    struct teselo_layout layout = grid->layout;

    if (is_staggered(&layout) && (layout.stagger_x ? first.x : first.y) % 2)
        layout.stagger_even = !layout.stagger_even;
    return layout;
}

static struct teselo_point first_cell(const struct teselo_grid *grid, int64_t column, int64_t row)
{
    return (struct teselo_point){ column * grid->layout.columns, row * grid->layout.rows };
}

struct teselo_layout teselo_grid_map_layout(const struct teselo_grid *grid, uint32_t number)
{
    const int64_t rows = tsl_max(grid->rows, 1);

    return layout_at(grid, first_cell(grid, number / rows, number % rows));
}

/* The spot in a column and row of maps, which may be those of another lap or of no map. */
static struct tsl_spot spot_at(const struct teselo_world *world, int64_t column, int64_t row)
{
    const struct teselo_grid *const grid = &world->grid;
    const struct teselo_point first = first_cell(grid, column, row);
    const struct teselo_layout layout = layout_at(grid, first);
    const struct teselo_point outer = teselo_layout_cell_to_pixel(&world->whole, first);
    const struct teselo_point inner = teselo_layout_cell_to_pixel(&layout, (struct teselo_point){});
    const int64_t x = grid->wrap_x ? tsl_floor_mod(column, grid->columns) : column;
    const int64_t y = grid->wrap_y ? tsl_floor_mod(row, grid->rows) : row;
    const bool inside = tsl_box_holds(tsl_box_at(0, 0, grid->columns, grid->rows), x, y);

    return (struct tsl_spot){ inside ? (uint32_t)(x * grid->rows + y) : TESELO_NO_MAP,
                              { outer.x - inner.x, outer.y - inner.y } };
}

struct teselo_point tsl_grid_origin(const struct teselo_world *world, uint32_t number)
{
    const int64_t rows = world->grid.rows;

    return spot_at(world, number / rows, number % rows).origin;
}

/* A range of cells that has all those which meet box. */
static struct tsl_box cells_under(const struct teselo_layout *layout, struct tsl_box box)
{
    struct tsl_box cells = {};

    if (layout->orientation == TESELO_ORTHOGONAL)
        return tsl_box_divide(box, layout->cell.width, layout->cell.height);
    for (unsigned corner = 0; corner < 4; corner++) {
        const struct teselo_point cell = teselo_layout_pixel_to_cell(
            layout,
            (struct teselo_point){ corner & 1 ? box.x1 : box.x0, corner & 2 ? box.y1 : box.y0 });

        cells = tsl_box_unite(cells, tsl_box_at(cell.x - 1, cell.y - 1, 3, 3));
    }
    return cells;
}

static bool too_many(struct tsl_box range)
{
    const struct teselo_rect rect = tsl_box_to_rect(range);

    return !tsl_box_empty(range) && rect.width > MOST_SPOTS / rect.height;
}

/* The columns and rows of the maps that may meet box: those whose first cell lies near enough. */
static struct tsl_box maps_under(const struct teselo_world *world, struct tsl_box box,
                                 struct tsl_box own)
{
    const struct teselo_grid *const grid = &world->grid;
    const struct teselo_layout *const layout = &grid->layout;
    const struct teselo_point first = teselo_layout_cell_to_pixel(layout, (struct teselo_point){});
    const struct tsl_box origins = { box.x0 - own.x1, box.y0 - own.y1, box.x1 - own.x0,
                                     box.y1 - own.y0 };
    const struct tsl_box cells =
        cells_under(&world->whole, tsl_box_grow(tsl_box_move(origins, first.x, first.y),
                                                layout->cell.width, layout->cell.height));
    const struct tsl_box maps = {
        tsl_ceil_div(cells.x0, layout->columns),
        tsl_ceil_div(cells.y0, layout->rows),
        tsl_ceil_div(cells.x1, layout->columns),
        tsl_ceil_div(cells.y1, layout->rows),
    };
    const struct tsl_box ends = {
        grid->wrap_x ? -TSL_FAR : 0,
        grid->wrap_y ? -TSL_FAR : 0,
        grid->wrap_x ? TSL_FAR : grid->columns,
        grid->wrap_y ? TSL_FAR : grid->rows,
    };

    return tsl_box_intersect(maps, ends);
}

enum teselo_status tsl_grid_each_spot(const struct teselo_world *world, struct tsl_box box,
                                      tsl_spot_visitor *visit, void *user,
                                      struct teselo_error *error)
{
    const struct teselo_layout *const layout = &world->grid.layout;
    const bool ordered =
        layout->orientation == TESELO_ORTHOGONAL || layout->orientation == TESELO_OBLIQUE;
    const struct tsl_box own = tsl_grid_pixels(layout);
    const struct tsl_box maps = maps_under(world, box, own);

    if (too_many(maps))
        return TSL_FAIL(error, TESELO_ERROR_LIMIT,
                        "the view shows more than %" PRId64 " maps; make it smaller", MOST_SPOTS);
    for (int64_t y = maps.y0; y < maps.y1; y++) {
        for (int64_t x = maps.x0; x < maps.x1; x++) {
            const struct tsl_spot spot =
                spot_at(world, ordered && layout->right_to_left ? maps.x0 + maps.x1 - 1 - x : x,
                        ordered && layout->bottom_to_top ? maps.y0 + maps.y1 - 1 - y : y);

            if (tsl_box_meets(tsl_box_move(own, spot.origin.x, spot.origin.y), box))
                TSL_TRY(visit(user, spot, error));
        }
    }
    return TESELO_OK;
}

struct tsl_site tsl_grid_locate(const struct teselo_world *world, struct teselo_point pixel)
{
    const struct teselo_layout *const layout = &world->grid.layout;
    const struct teselo_point cell = teselo_layout_pixel_to_cell(&world->whole, pixel);
    const int64_t column = tsl_floor_div(cell.x, layout->columns);
    const int64_t row = tsl_floor_div(cell.y, layout->rows);
    const struct teselo_point first = first_cell(&world->grid, column, row);
    const struct tsl_spot spot = spot_at(world, column, row);

    if (spot.number == TESELO_NO_MAP)
        return (struct tsl_site){ .place = { TESELO_NO_MAP, cell } };
    return (struct tsl_site){ { spot.number, { cell.x - first.x, cell.y - first.y } },
                              spot.origin };
}

static bool wraps(const struct teselo_world *world)
{
    return world->kind == TSL_WORLD_GRID && (world->grid.wrap_x || world->grid.wrap_y);
}

/* The laps that a range of cells lies in. An axis that ends has only one. */
static struct tsl_box laps_of(const struct teselo_world *world, struct tsl_box cells)
{
    const struct tsl_box laps = tsl_box_divide(cells, world->whole.columns, world->whole.rows);
    const bool x = world->grid.wrap_x, y = world->grid.wrap_y;

    return (struct tsl_box){ x ? laps.x0 : 0, y ? laps.y0 : 0, x ? laps.x1 : 1, y ? laps.y1 : 1 };
}

static struct teselo_point lap_offset(const struct teselo_layout *whole, int64_t x, int64_t y)
{
    const struct teselo_point from = teselo_layout_cell_to_pixel(whole, (struct teselo_point){});
    const struct teselo_point to = teselo_layout_cell_to_pixel(
        whole, (struct teselo_point){ x * whole->columns, y * whole->rows });

    return (struct teselo_point){ to.x - from.x, to.y - from.y };
}

bool tsl_world_laps(const struct teselo_world *world, struct tsl_box box, tsl_points *out)
{
    out->count = 0;
    if (!wraps(world))
        return TSL_PUSH(out, (struct teselo_point){});

    const struct tsl_box laps = laps_of(world, cells_under(&world->whole, box));

    if (too_many(laps))
        return false;
    for (int64_t y = laps.y0; y < laps.y1; y++)
        for (int64_t x = laps.x0; x < laps.x1; x++)
            if (!TSL_PUSH(out, lap_offset(&world->whole, x, y)))
                return false;
    return true;
}

struct teselo_point tsl_world_wrap(const struct teselo_world *world, struct teselo_point pixel)
{
    if (!wraps(world))
        return pixel;

    const struct teselo_point cell = teselo_layout_pixel_to_cell(&world->whole, pixel);
    const struct tsl_box lap = laps_of(world, tsl_box_at(cell.x, cell.y, 1, 1));
    const struct teselo_point offset = lap_offset(&world->whole, lap.x0, lap.y0);

    return (struct teselo_point){ pixel.x - offset.x, pixel.y - offset.y };
}
