#include "map/layout.h"

#include <math.h>

#include "base/error.h"

/* The lattice of a staggered or hexagonal layout. Tiled rounds each slanted part down. */
struct stagger {
    int64_t column, row; /* from one to the next; twice that along the axis that is not staggered */
    int64_t side_x, side_y;
};

static struct stagger stagger_of(const struct teselo_layout *layout)
{
    const int64_t side = layout->orientation == TESELO_HEXAGONAL ? layout->hex_side : 0;
    const int64_t side_x = layout->stagger_x ? side : 0, side_y = layout->stagger_x ? 0 : side;

    return (struct stagger){ (layout->cell.width - side_x) / 2 + side_x,
                             (layout->cell.height - side_y) / 2 + side_y, side_x, side_y };
}

static bool is_staggered(const struct teselo_layout *layout)
{
    return layout->orientation == TESELO_STAGGERED || layout->orientation == TESELO_HEXAGONAL;
}

static bool is_shifted(const struct teselo_layout *layout, int64_t index)
{
    return (index & 1) != layout->stagger_even;
}

static struct teselo_point skew_of(const struct teselo_layout *layout)
{
    if (layout->orientation != TESELO_OBLIQUE)
        return (struct teselo_point){ 0, 0 };
    return (struct teselo_point){ layout->skew_x, layout->skew_y };
}

enum teselo_status tsl_layout_check(const struct teselo_layout *layout, struct teselo_error *error)
{
    const struct teselo_point skew = skew_of(layout);

    if ((unsigned)layout->orientation > TESELO_OBLIQUE)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "unknown orientation");
    if (layout->columns < 0 || layout->rows < 0 || layout->cell.width < 1 ||
        layout->cell.height < 1 || layout->hex_side < 0)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a map's sizes cannot be negative, nor its cells smaller than 1x1");
    if (layout->columns > TESELO_MAX_MAP_SIDE || layout->rows > TESELO_MAX_MAP_SIDE)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "a map is past the limit of %d cells a side",
                        TESELO_MAX_MAP_SIDE);
    if (layout->cell.width > TESELO_MAX_TILE_SIDE || layout->cell.height > TESELO_MAX_TILE_SIDE ||
        layout->hex_side > TESELO_MAX_TILE_SIDE || !tsl_point_within(skew, TESELO_MAX_TILE_SIDE))
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "a cell is past the limit of %d pixels a side",
                        TESELO_MAX_TILE_SIDE);
    if ((is_staggered(layout) && (stagger_of(layout).column < 1 || stagger_of(layout).row < 1)) ||
        (int64_t)layout->cell.width * layout->cell.height == skew.x * skew.y)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "the map's cells have no area");
    return TESELO_OK;
}

struct teselo_point teselo_layout_cell_to_pixel(const struct teselo_layout *layout,
                                                struct teselo_point cell)
{
    const int64_t width = layout->cell.width, height = layout->cell.height;

    if (layout->orientation == TESELO_ISOMETRIC)
        return (struct teselo_point){ tsl_ceil_div((cell.x - cell.y + layout->rows - 1) * width, 2),
                                      tsl_ceil_div((cell.x + cell.y) * height, 2) };
    if (is_staggered(layout)) {
        const struct stagger step = stagger_of(layout);

        if (layout->stagger_x)
            return (struct teselo_point){ cell.x * step.column,
                                          (2 * cell.y + is_shifted(layout, cell.x)) * step.row };
        return (struct teselo_point){ (2 * cell.x + is_shifted(layout, cell.y)) * step.column,
                                      cell.y * step.row };
    }

    const struct teselo_point skew = skew_of(layout);

    return (struct teselo_point){ cell.x * width + cell.y * skew.x + skew.x / 2,
                                  cell.y * height + cell.x * skew.y + skew.y / 2 };
}

struct teselo_point tsl_layout_foot(const struct teselo_layout *layout)
{
    const struct teselo_point skew = skew_of(layout);
    const struct stagger step = stagger_of(layout);

    if (is_staggered(layout))
        return (struct teselo_point){ 0, 2 * step.row - step.side_y };
    return (struct teselo_point){ skew.x - skew.x / 2, layout->cell.height - skew.y / 2 };
}

double tsl_layout_depth(const struct teselo_layout *layout, struct teselo_vector pixel)
{
    const double width = layout->cell.width, height = layout->cell.height;

    if (layout->orientation == TESELO_ISOMETRIC)
        return pixel.y - (pixel.x - floor(layout->rows * width / 2)) * height / width;

    const struct teselo_point skew = skew_of(layout);

    return (pixel.y - pixel.x * (double)skew.y / width) /
           (1 - (double)(skew.x * skew.y) / (width * height));
}

/* How far a pixel's centre is from a cell's, where 1 is on the cell's outline. */
static double outline_distance(const struct teselo_layout *layout, struct teselo_point cell,
                               struct teselo_point pixel)
{
    const struct stagger step = stagger_of(layout);
    const struct teselo_point corner = teselo_layout_cell_to_pixel(layout, cell);
    const double half_width = (double)(2 * step.column - step.side_x) / 2;
    const double half_height = (double)(2 * step.row - step.side_y) / 2;
    const double x = fabs((double)(pixel.x - corner.x) + 0.5 - half_width) / half_width;
    const double y = fabs((double)(pixel.y - corner.y) + 0.5 - half_height) / half_height;

    if (layout->stagger_x)
        return fmax(y, x + y * (1 - (double)step.side_x / 2 / half_width));
    return fmax(x, y + x * (1 - (double)step.side_y / 2 / half_height));
}

static struct teselo_point staggered_pixel_to_cell(const struct teselo_layout *layout,
                                                   struct teselo_point pixel)
{
    const struct stagger step = stagger_of(layout);
    const int64_t column = tsl_floor_div(pixel.x, step.column);
    const int64_t row = tsl_floor_div(pixel.y, step.row);
    struct teselo_point cells[2];

    /* Only two lines of cells reach the pixel, each with one cell. */
    for (int64_t i = 0; i < 2; i++) {
        const int64_t line = (layout->stagger_x ? column : row) - i;
        const int64_t along =
            tsl_floor_div((layout->stagger_x ? row : column) - is_shifted(layout, line), 2);

        cells[i] = layout->stagger_x ? (struct teselo_point){ line, along }
                                     : (struct teselo_point){ along, line };
    }
    return cells[outline_distance(layout, cells[1], pixel) <
                 outline_distance(layout, cells[0], pixel)];
}

/* Solves pixel = x * across + y * down for the middle of a pixel, and rounds down. */
static struct teselo_point solve(struct teselo_point across, struct teselo_point down,
                                 double pixel_x, double pixel_y)
{
    const double area = (double)(across.x * down.y - across.y * down.x);

    return (struct teselo_point){
        tsl_floor((pixel_x * (double)down.y - pixel_y * (double)down.x) / area),
        tsl_floor((pixel_y * (double)across.x - pixel_x * (double)across.y) / area)
    };
}

struct teselo_point teselo_layout_pixel_to_cell(const struct teselo_layout *layout,
                                                struct teselo_point pixel)
{
    const int64_t width = layout->cell.width, height = layout->cell.height;
    const struct teselo_point skew = skew_of(layout);

    if (is_staggered(layout))
        return staggered_pixel_to_cell(layout, pixel);
    if (layout->orientation == TESELO_ISOMETRIC)
        return solve((struct teselo_point){ width, height },
                     (struct teselo_point){ -width, height },
                     (double)(2 * pixel.x + 1 - layout->rows * width), (double)(2 * pixel.y + 1));
    if (!skew.x && !skew.y)
        return (struct teselo_point){ tsl_floor_div(pixel.x, width),
                                      tsl_floor_div(pixel.y, height) };
    return solve((struct teselo_point){ width, skew.y }, (struct teselo_point){ skew.x, height },
                 (double)pixel.x + 0.5, (double)pixel.y + 0.5);
}

static struct tsl_box staggered_pixels(const struct teselo_layout *layout, struct tsl_box cells)
{
    const struct stagger step = stagger_of(layout);
    const int64_t first = layout->stagger_x ? cells.x0 : cells.y0;
    const bool single = (layout->stagger_x ? cells.x1 : cells.y1) == first + 1;
    /* In steps: lines overlap, and a shifted one lies a step further along. */
    const int64_t before = single && is_shifted(layout, first), after = !single || before;

    if (layout->stagger_x)
        return (struct tsl_box){ cells.x0 * step.column, (2 * cells.y0 + before) * step.row,
                                 (cells.x1 + 1) * step.column - step.side_x,
                                 (2 * cells.y1 + after) * step.row };
    return (struct tsl_box){ (2 * cells.x0 + before) * step.column, cells.y0 * step.row,
                             (2 * cells.x1 + after) * step.column,
                             (cells.y1 + 1) * step.row - step.side_y };
}

struct tsl_box tsl_layout_pixels(const struct teselo_layout *layout, struct tsl_box cells)
{
    const int64_t width = layout->cell.width, height = layout->cell.height;
    const int64_t sides = cells.x1 - cells.x0 + cells.y1 - cells.y0;
    const struct teselo_point skew = skew_of(layout);

    if (tsl_box_empty(cells))
        return (struct tsl_box){};
    if (is_staggered(layout))
        return staggered_pixels(layout, cells);
    if (layout->orientation == TESELO_ISOMETRIC)
        return tsl_box_at((cells.x0 - cells.y1) * width / 2 + layout->rows * width / 2,
                          (cells.x0 + cells.y0) * height / 2, sides * width / 2,
                          sides * height / 2);
    return (struct tsl_box){ cells.x0 * width + tsl_min(cells.y0 * skew.x, cells.y1 * skew.x),
                             cells.y0 * height + tsl_min(cells.x0 * skew.y, cells.x1 * skew.y),
                             cells.x1 * width + tsl_max(cells.y0 * skew.x, cells.y1 * skew.x),
                             cells.y1 * height + tsl_max(cells.x0 * skew.y, cells.x1 * skew.y) };
}

struct teselo_size tsl_layout_grain(const struct teselo_layout *layout)
{
    const struct teselo_size cell = layout->cell;
    const struct stagger step = stagger_of(layout);

    if (is_staggered(layout))
        return (struct teselo_size){ (int32_t)step.column, (int32_t)step.row };
    if (layout->orientation != TESELO_ISOMETRIC)
        return cell;
    return (struct teselo_size){ cell.width % 2 ? cell.width : cell.width / 2,
                                 cell.height % 2 ? cell.height : cell.height / 2 };
}

struct walk {
    const struct teselo_layout *layout;
    tsl_visit_run *visit;
    void *user;
};

static bool visit_line(const struct walk *walk, struct teselo_point first, struct teselo_point step,
                       int64_t count)
{
    if (count <= 0)
        return true;

    const struct teselo_point pixel = teselo_layout_cell_to_pixel(walk->layout, first);
    const struct teselo_point next = teselo_layout_cell_to_pixel(
        walk->layout, (struct teselo_point){ first.x + step.x, first.y + step.y });
    const struct tsl_run run = {
        first, step, pixel, { next.x - pixel.x, next.y - pixel.y }, count
    };

    return walk->visit(walk->user, &run);
}

/* The cells whose top left may lie within corners. */
static struct tsl_box rectangular_cells(const struct teselo_layout *layout, struct tsl_box corners)
{
    const struct teselo_point skew = skew_of(layout);
    struct tsl_box cells = {};

    if (!skew.x && !skew.y)
        return (struct tsl_box){ tsl_ceil_div(corners.x0, layout->cell.width),
                                 tsl_ceil_div(corners.y0, layout->cell.height),
                                 tsl_ceil_div(corners.x1, layout->cell.width),
                                 tsl_ceil_div(corners.y1, layout->cell.height) };
    corners = tsl_box_move(corners, -skew.x / 2, -skew.y / 2);
    for (int i = 0; i < 4; i++) {
        const struct teselo_point cell = teselo_layout_pixel_to_cell(
            layout, (struct teselo_point){ i & 1 ? corners.x1 : corners.x0 - 1,
                                           i & 2 ? corners.y1 : corners.y0 - 1 });

        cells = tsl_box_unite(cells, tsl_box_at(cell.x, cell.y, 2, 2));
    }
    return cells;
}

static bool walk_rectangular(const struct walk *walk, struct tsl_box cells, struct tsl_box corners)
{
    const struct teselo_layout *const layout = walk->layout;

    cells = tsl_box_intersect(cells, rectangular_cells(layout, corners));
    for (int64_t i = 0; i < cells.y1 - cells.y0; i++) {
        const struct teselo_point first = { layout->right_to_left ? cells.x1 - 1 : cells.x0,
                                            layout->bottom_to_top ? cells.y1 - 1 - i
                                                                  : cells.y0 + i };

        if (!visit_line(walk, first, (struct teselo_point){ layout->right_to_left ? -1 : 1, 0 },
                        cells.x1 - cells.x0))
            return false;
    }
    return true;
}

static bool walk_isometric(const struct walk *walk, struct tsl_box cells, struct tsl_box corners)
{
    const struct teselo_layout *const layout = walk->layout;
    /* In half cells: its columns are x - y, and its rows x + y. */
    const struct tsl_box doubled = tsl_box_move(tsl_box_multiply(corners, 2, 2), -1, -1);
    const struct tsl_box halves = tsl_box_move(
        tsl_box_divide(doubled, layout->cell.width, layout->cell.height), 1 - layout->rows, 0);
    const int64_t last_row = tsl_min(halves.y1, cells.x1 + cells.y1 - 1);

    for (int64_t row = tsl_max(halves.y0, cells.x0 + cells.y0); row < last_row; row++) {
        const int64_t start =
            tsl_max(tsl_ceil_div(row + halves.x0, 2), tsl_max(cells.x0, row - cells.y1 + 1));
        const int64_t end =
            tsl_min(tsl_ceil_div(row + halves.x1, 2), tsl_min(cells.x1, row - cells.y0 + 1));

        if (!visit_line(walk, (struct teselo_point){ start, row - start },
                        (struct teselo_point){ 1, -1 }, end - start))
            return false;
    }
    return true;
}

static bool walk_staggered(const struct walk *walk, struct tsl_box cells, struct tsl_box corners)
{
    const struct teselo_layout *const layout = walk->layout;
    const struct stagger step = stagger_of(layout);
    const int64_t passes = layout->stagger_x ? 2 : 1;

    cells = tsl_box_intersect(cells, layout->stagger_x
                                         ? tsl_box_divide(corners, step.column, 2 * step.row)
                                         : tsl_box_divide(corners, 2 * step.column, step.row));

    /* Where columns are staggered, a row's higher cells come first and then its lower ones. */
    for (int64_t y = cells.y0; y < cells.y1; y++) {
        for (int64_t lower = 0; lower < passes; lower++) {
            const int64_t x =
                cells.x0 + (layout->stagger_x && is_shifted(layout, cells.x0) != lower);

            if (!visit_line(walk, (struct teselo_point){ x, y }, (struct teselo_point){ passes, 0 },
                            tsl_ceil_div(cells.x1 - x, passes)))
                return false;
        }
    }
    return true;
}

bool tsl_layout_walk(const struct teselo_layout *layout, struct tsl_box cells,
                     struct tsl_box corners, tsl_visit_run *visit, void *user)
{
    const struct walk walk = { layout, visit, user };

    if (layout->orientation == TESELO_ISOMETRIC)
        return walk_isometric(&walk, cells, corners);
    if (is_staggered(layout))
        return walk_staggered(&walk, cells, corners);
    return walk_rectangular(&walk, cells, corners);
}
