#include "render/lens.h"

struct tsl_lens tsl_lens_of(const struct teselo_view *view)
{
    const struct teselo_view_style *const style = &view->style;
    struct tsl_lens lens = { .flips = tsl_rotation_flips(style->rotation), .scale = style->zoom };
    const struct tsl_box screen =
        tsl_box_flip(tsl_box_at(0, 0, style->size.width, style->size.height), lens.flips);

    for (; lens.scale * TSL_MAX_STEP < 1; lens.scale *= 2)
        lens.level++;

    const int64_t unit = INT64_C(1) << lens.level;

    lens.remainder = (struct teselo_point){ tsl_floor_mod(view->camera.x, unit),
                                            tsl_floor_mod(view->camera.y, unit) };
    lens.corner = (struct teselo_point){ screen.x0, screen.y0 };
    lens.times = lens.scale == (int32_t)lens.scale ? (int32_t)lens.scale : 0;

    const struct teselo_vector past = { (view->fraction.x + (double)lens.remainder.x) * style->zoom,
                                        (view->fraction.y + (double)lens.remainder.y) *
                                            style->zoom };
    const struct teselo_point across = tsl_point_flip((struct teselo_point){ 1, 0 }, lens.flips);
    const struct teselo_point down = tsl_point_flip((struct teselo_point){ 0, 1 }, lens.flips);
    const struct teselo_vector start = {
        past.x * (double)across.x + past.y * (double)down.x + (double)screen.x0,
        past.x * (double)across.y + past.y * (double)down.y + (double)screen.y0,
    };

    lens.origin = (struct teselo_vector){ start.x / lens.scale, start.y / lens.scale };
    lens.start = (struct teselo_point){ tsl_round(start.x), tsl_round(start.y) };
    return lens;
}

struct tsl_box tsl_lens_view_to_canvas(const struct tsl_lens *lens, struct tsl_box box)
{
    box = tsl_box_move(box, lens->remainder.x, lens->remainder.y);
    return tsl_box_halve(tsl_box_flip(box, lens->flips), lens->level);
}

struct tsl_box tsl_lens_canvas_to_view(const struct tsl_lens *lens, struct tsl_box box)
{
    box = tsl_box_flip(tsl_box_double(box, lens->level), tsl_flips_undo(lens->flips));
    return tsl_box_move(box, -lens->remainder.x, -lens->remainder.y);
}

struct tsl_box tsl_lens_canvas_to_surface(const struct tsl_lens *lens, struct tsl_box box)
{
    if (lens->times)
        return tsl_box_move(tsl_box_multiply(box, lens->times, lens->times), -lens->start.x,
                            -lens->start.y);
    box = tsl_box_grow(box, 1, 1);
    return (struct tsl_box){ tsl_floor(((double)box.x0 - lens->origin.x) * lens->scale),
                             tsl_floor(((double)box.y0 - lens->origin.y) * lens->scale),
                             tsl_floor(((double)box.x1 - lens->origin.x) * lens->scale) + 1,
                             tsl_floor(((double)box.y1 - lens->origin.y) * lens->scale) + 1 };
}

struct tsl_box tsl_lens_surface_to_canvas(const struct tsl_lens *lens, struct tsl_box box)
{
    if (lens->times)
        return tsl_box_divide(tsl_box_move(box, lens->start.x, lens->start.y), lens->times,
                              lens->times);
    return (struct tsl_box){
        tsl_lens_sample(lens, lens->origin.x, box.x0) >> TSL_WEIGHT_BITS,
        tsl_lens_sample(lens, lens->origin.y, box.y0) >> TSL_WEIGHT_BITS,
        (tsl_lens_sample(lens, lens->origin.x, box.x1 - 1) >> TSL_WEIGHT_BITS) + 2,
        (tsl_lens_sample(lens, lens->origin.y, box.y1 - 1) >> TSL_WEIGHT_BITS) + 2,
    };
}
