#include "text/drawing.h"

#include "base/color.h"
#include "base/error.h"
#include "base/serial.h"

/* The most pixels by which the chords of a curve stray from it. */
static const double FLATNESS = 0.02;

static const char *text_of(const struct teselo_object *object, const char *language)
{
    const char *const chosen = teselo_properties_text(&object->properties, "text", language);

    /* A property that is called just "text" is the author's own, which Tiled does not show. */
    return chosen == teselo_properties_text(&object->properties, "text", nullptr) ? object->text
                                                                                  : chosen;
}

enum teselo_status tsl_drawing_init(struct tsl_drawing *drawing, const struct teselo_object *object,
                                    struct teselo_fonts *fonts, const char *language,
                                    struct teselo_error *error)
{
    const char *const text = text_of(object, language);

    *drawing = (struct tsl_drawing){
        .object = object,
        .serial = tsl_serial_next(),
        .placing = tsl_object_placing(object),
        .bounds = tsl_object_painted(object) ? tsl_object_bounds(object) : TSL_NO_BOUNDS,
    };
    if (!tsl_object_lettered(object) || !text)
        return TESELO_OK;
    TSL_TRY(tsl_lettering_set(&drawing->lettering, fonts, text, &object->text_style,
                              (struct teselo_vector){ object->width, object->height }, error));
    TSL_EACH (glyph, &drawing->lettering.glyphs)
        drawing->bounds = tsl_bounds_unite(drawing->bounds, glyph->ink);
    TSL_EACH (rule, &drawing->lettering.rules)
        drawing->bounds = tsl_bounds_unite(drawing->bounds, *rule);
    return TESELO_OK;
}

void tsl_drawing_clear(struct tsl_drawing *drawing)
{
    tsl_lettering_clear(&drawing->lettering);
}

static struct tsl_placing magnify(struct tsl_placing placing, double zoom)
{
    return (struct tsl_placing){ { placing.origin.x * zoom, placing.origin.y * zoom },
                                 { placing.axis.x * zoom, placing.axis.y * zoom } };
}

struct tsl_box tsl_drawing_box(const struct tsl_drawing *drawing, double zoom)
{
    const struct tsl_placing placing = magnify(drawing->placing, zoom);

    /* Baselines move by up to half a pixel, and the rim of a stroke fades over as much. */
    return tsl_placing_box(&placing, drawing->bounds, 0.5);
}

/* A rectangle, a capsule and an ellipse are each four arcs, of different radii. */
static bool trace_arcs(struct tsl_outline *outline, const struct teselo_object *object,
                       const struct tsl_placing *placing)
{
    const struct tsl_bounds box = tsl_object_outline(object);
    const struct teselo_vector half = { (box.x1 - box.x0) / 2, (box.y1 - box.y0) / 2 };
    const double most = fmin(half.x, half.y);
    const double round =
        object->shape == TESELO_SHAPE_CAPSULE ? most : fmin(object->corner_radius, most);
    const struct teselo_vector radius =
        object->shape == TESELO_SHAPE_ELLIPSE ? half : (struct teselo_vector){ round, round };
    const size_t steps =
        (size_t)ceil(M_PI / 2 * sqrt(fmax(radius.x, radius.y) * outline->zoom / (8 * FLATNESS)));

    for (unsigned corner = 0; corner < 4; corner++) {
        const double x = corner == 1 || corner == 2 ? box.x1 - radius.x : box.x0 + radius.x;
        const double y = corner >= 2 ? box.y1 - radius.y : box.y0 + radius.y;

        for (size_t step = 0; step <= steps; step++) {
            const struct teselo_vector arm =
                tsl_direction(90 * (corner + (step ? (double)step / (double)steps : 0)));

            if (!TSL_PUSH(&outline->points,
                          tsl_placing_apply(placing, x - radius.x * arm.x, y - radius.y * arm.y)))
                return false;
        }
    }
    return true;
}

static bool trace(struct tsl_outline *outline, const struct tsl_drawing *drawing, double zoom)
{
    const struct teselo_object *const object = drawing->object;
    const struct tsl_placing placing = magnify(drawing->placing, zoom);
    const bool painted = tsl_object_painted(object), listed = tsl_object_has_points(object);

    if (outline->serial == drawing->serial && outline->zoom == zoom)
        return true;
    outline->serial = outline->points.count = 0;
    outline->zoom = zoom;
    for (size_t i = 0; painted && listed && i < object->point_count; i++)
        if (!TSL_PUSH(&outline->points,
                      tsl_placing_apply(&placing, object->points[i].x, object->points[i].y)))
            return false;
    if (painted && !listed && !trace_arcs(outline, object, &placing))
        return false;
    if (outline->points.count && object->shape != TESELO_SHAPE_POLYLINE &&
        !TSL_PUSH(&outline->points, outline->points.items[0]))
        return false;
    outline->serial = drawing->serial;
    return true;
}

static bool paint_lettering(const struct tsl_drawing *drawing, double zoom,
                            struct tsl_canvas *canvas)
{
    const struct tsl_placing placing = magnify(drawing->placing, zoom);

    if (!tsl_lettering_cover(&drawing->lettering, &placing, canvas))
        return false;
    TSL_EACH (rule, &drawing->lettering.rules) {
        const struct teselo_vector corners[] = {
            tsl_placing_apply(&placing, rule->x0, rule->y0),
            tsl_placing_apply(&placing, rule->x1, rule->y0),
            tsl_placing_apply(&placing, rule->x1, rule->y1),
            tsl_placing_apply(&placing, rule->x0, rule->y1),
            tsl_placing_apply(&placing, rule->x0, rule->y0),
        };

        if (tsl_box_meets(tsl_placing_box(&placing, *rule, 0), canvas->box))
            tsl_canvas_fill(canvas, (struct tsl_path){ corners, TSL_COUNT(corners) });
    }
    tsl_canvas_paint(canvas, tsl_color_premultiply(drawing->object->text_style.color));
    return true;
}

bool tsl_drawing_paint(const struct tsl_drawing *drawing, double zoom, struct tsl_box box,
                       struct tsl_outline *outline, struct tsl_canvas *canvas)
{
    const struct teselo_object *const object = drawing->object;
    const bool lettered = drawing->lettering.glyphs.count || drawing->lettering.rules.count;
    const double pen = tsl_object_pen(object) * zoom;

    if (!trace(outline, drawing, zoom))
        return false;

    const struct tsl_path path = { outline->points.items, outline->points.count };
    const bool near = tsl_path_nears(path, pen > 0 ? pen / 2 + 0.5 : 0, box);

    tsl_canvas_begin(canvas, near || lettered ? box : tsl_box_at(box.x0, box.y0, 1, 1));
    if (tsl_object_filled(object)) {
        tsl_canvas_fill(canvas, path);
        tsl_canvas_paint(canvas, tsl_color_premultiply(object->fill));
    }
    if (near && pen > 0) {
        tsl_canvas_stroke(canvas, path, pen);
        tsl_canvas_paint(canvas, tsl_color_premultiply(object->stroke));
    }
    return !lettered || paint_lettering(drawing, zoom, canvas);
}

uint32_t tsl_drawing_half_alpha(const struct tsl_drawing *drawing)
{
    const struct teselo_object *const object = drawing->object;
    const uint32_t alphas[] = { tsl_object_filled(object) ? object->fill >> 24 : 0,
                                tsl_object_pen(object) > 0 ? object->stroke >> 24 : 0,
                                tsl_object_lettered(object) ? object->text_style.color >> 24 : 0 };
    uint32_t faintest = 255;

    for (size_t i = 0; i < TSL_COUNT(alphas); i++)
        if (alphas[i] && alphas[i] < faintest)
            faintest = alphas[i];
    return (faintest + 1) / 2;
}
