/*
 * Shapes are not left to FreeType: its outlines end at 32,767 points and 262,144 pixels, which a
 * floor plan passes when zoomed, and its stroker leaves holes where a curve is tighter than the
 * pen.
 */
#include "text/canvas.h"

#include <string.h>

#include "base/color.h"

struct segment {
    struct teselo_vector from, to;
};

struct interval {
    double low, high;
};

/* fmin() and fmax() are calls, for the sake of NaN. */
static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static struct interval between(double a, double b)
{
    return a < b ? (struct interval){ a, b } : (struct interval){ b, a };
}

/* The segment that ends on a point, from a box's top left. The first is only that point. */
static struct segment segment_to(struct tsl_path path, size_t index, struct tsl_box box)
{
    const struct teselo_vector from = path.points[index ? index - 1 : 0], to = path.points[index];

    return (struct segment){ { from.x - (double)box.x0, from.y - (double)box.y0 },
                             { to.x - (double)box.x0, to.y - (double)box.y0 } };
}

/* The x of the part of a segment that lies between two heights, which it must reach. */
static struct interval slice(struct segment segment, double top, double bottom)
{
    const double run = segment.to.x - segment.from.x, rise = segment.to.y - segment.from.y;

    if (rise == 0)
        return between(segment.from.x, segment.to.x);
    return between(segment.from.x + run * clamp((top - segment.from.y) / rise, 0, 1),
                   segment.from.x + run * clamp((bottom - segment.from.y) / rise, 0, 1));
}

/* The first of `count` pixels that an interval meets, and the one after the last. */
static int32_t first_pixel(double low, int32_t count)
{
    return (int32_t)clamp(low, 0, count);
}

static int32_t end_pixel(double high, int32_t count)
{
    return (int32_t)-tsl_floor(-clamp(high, 0, count));
}

static size_t area_of(const struct tsl_canvas *canvas)
{
    return (size_t)canvas->width * (size_t)canvas->height;
}

void tsl_canvas_begin(struct tsl_canvas *canvas, struct tsl_box box)
{
    canvas->box = box;
    canvas->width = (int32_t)(box.x1 - box.x0);
    canvas->height = (int32_t)(box.y1 - box.y0);
    memset(canvas->pixels, 0, area_of(canvas) * sizeof(*canvas->pixels));
    memset(canvas->coverage, 0, area_of(canvas));
}

/* How much of the row lies right of an edge and left of x, for an edge that spans the row. */
static double area_left_of(struct interval edge, double x)
{
    if (x >= edge.high)
        return x - (edge.low + edge.high) / 2;
    return x <= edge.low ? 0 : (x - edge.low) * (x - edge.low) / (2 * (edge.high - edge.low));
}

/* Notes by how much an edge of this signed height changes the coverage from pixel to pixel. */
static void add_edge(float *steps, int32_t width, struct interval edge, double height)
{
    const int32_t end = end_pixel(clamp(edge.high, 0, width) + 1, width);
    double before = 0;

    for (int32_t x = first_pixel(edge.low, width); x < end; x++) {
        const double covered = area_left_of(edge, x + 1) - area_left_of(edge, x);

        steps[x] += (float)((covered - before) * height);
        before = covered;
    }
}

void tsl_canvas_fill(struct tsl_canvas *canvas, struct tsl_path path)
{
    const size_t width = (size_t)canvas->width;

    memset(canvas->work, 0, area_of(canvas) * sizeof(*canvas->work));
    for (size_t i = 1; i < path.count; i++) {
        const struct segment edge = segment_to(path, i, canvas->box);
        const struct interval rows = between(edge.from.y, edge.to.y);
        const int32_t end = end_pixel(rows.high, canvas->height);

        for (int32_t y = first_pixel(rows.low, canvas->height); y < end; y++)
            add_edge(canvas->work + (size_t)y * width, canvas->width, slice(edge, y, y + 1),
                     clamp(edge.to.y, y, y + 1) - clamp(edge.from.y, y, y + 1));
    }
    for (size_t row = 0; row < area_of(canvas); row += width) {
        float winding = 0;

        for (size_t i = row; i < row + width; i++) {
            winding += canvas->work[i];

            const unsigned level = (unsigned)(fabsf(winding) * 255 + 0.5f) % 510;

            tsl_canvas_cover(canvas, i, level > 255 ? 510 - level : level);
        }
    }
}

/* Lowers each pixel's squared distance to that from a segment, where it is within reach. */
static void approach(struct tsl_canvas *canvas, struct segment segment, double reach)
{
    const struct interval rows = between(segment.from.y, segment.to.y);
    const int32_t bottom = end_pixel(rows.high + reach, canvas->height);
    const double run = segment.to.x - segment.from.x, rise = segment.to.y - segment.from.y;
    const double square = run * run + rise * rise, scale = square > 1e-12 ? 1 / square : 0;

    for (int32_t y = first_pixel(rows.low - reach, canvas->height); y < bottom; y++) {
        const struct interval columns = slice(segment, y + 0.5 - reach, y + 0.5 + reach);
        const int32_t end = end_pixel(columns.high + reach, canvas->width);
        float *const nearest = canvas->work + (ptrdiff_t)y * canvas->width;

        for (int32_t x = first_pixel(columns.low - reach, canvas->width); x < end; x++) {
            const double dx = x + 0.5 - segment.from.x, dy = y + 0.5 - segment.from.y;
            const double along = clamp((dx * run + dy * rise) * scale, 0, 1);
            const double gap_x = dx - along * run, gap_y = dy - along * rise;
            const float distance = (float)(gap_x * gap_x + gap_y * gap_y);

            nearest[x] = distance < nearest[x] ? distance : nearest[x];
        }
    }
}

void tsl_canvas_stroke(struct tsl_canvas *canvas, struct tsl_path path, double width)
{
    const double radius = width / 2, reach = radius + 0.5;
    const float far = (float)(reach * reach);
    const size_t area = area_of(canvas);

    for (size_t i = 0; i < area; i++)
        canvas->work[i] = far;
    for (size_t i = 0; i < path.count; i++)
        approach(canvas, segment_to(path, i, canvas->box), reach);
    for (size_t i = 0; i < area; i++) {
        if (canvas->work[i] >= far)
            continue;

        /* The part of the pixel's breadth that is inside, which also holds for hairlines. */
        const double distance = sqrtf(canvas->work[i]);
        const double inside =
            clamp(distance + 0.5, -radius, radius) - clamp(distance - 0.5, -radius, radius);

        tsl_canvas_cover(canvas, i, (unsigned)tsl_round(inside * 255));
    }
}

void tsl_canvas_paint(struct tsl_canvas *canvas, uint32_t color)
{
    const size_t area = area_of(canvas);

    for (size_t i = 0; i < area; i++)
        if (canvas->coverage[i])
            canvas->pixels[i] =
                tsl_color_over(tsl_color_scale(color, canvas->coverage[i]), canvas->pixels[i]);
    memset(canvas->coverage, 0, area);
}

bool tsl_path_nears(struct tsl_path path, double reach, struct tsl_box box)
{
    const double right = (double)(box.x1 - box.x0) + reach;
    const double bottom = (double)(box.y1 - box.y0) + reach;

    for (size_t i = 0; i < path.count; i++) {
        const struct segment segment = segment_to(path, i, box);
        const struct interval rows = between(segment.from.y, segment.to.y);

        if (rows.high <= -reach || rows.low >= bottom)
            continue;

        const struct interval columns = slice(segment, -reach, bottom);

        if (columns.high > -reach && columns.low < right)
            return true;
    }
    return false;
}
