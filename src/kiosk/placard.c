#include "kiosk/placard.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/object.h"

#define ELLIPSIS "\xe2\x80\xa6"
constexpr uint32_t SHADOW = 0x12000000;

/* In heights of the text. */
static const double TITLE_SIZE = 1.4;
static const double GAP = 0.75;
static const double CLOSE_MARK = 0.7;

constexpr int SHRINK_STEPS = 4; /* by a tenth each, before text is cut */
constexpr int MAX_OBJECTS = 8;

struct layout {
    struct teselo_fonts *fonts;
    const char *title, *text;
    char *cut[2]; /* the copies of those that had to be shortened */
    struct teselo_size image;
    enum tsl_side side;
    double unit;
    struct tsl_area room; /* the most that the card may take */
    struct teselo_text_style title_style, text_style;
    /* These count from the card's top left. */
    struct tsl_area picture_box, title_box, text_box;
    double height;
};

static bool lies_across(const struct layout *layout)
{
    return layout->side == TSL_SIDE_TOP || layout->side == TSL_SIDE_BOTTOM;
}

static void find_room(struct layout *layout, const struct tsl_settings *settings,
                      struct teselo_size screen)
{
    const double width = screen.width, height = screen.height;

    layout->unit = settings->card.size ? settings->card.size
                                       : fmin(fmax(round(fmin(width, height) / 30), 15), 96);
    layout->side = settings->card.side ? (enum tsl_side)settings->card.side
                   : height > width    ? TSL_SIDE_BOTTOM
                                       : TSL_SIDE_LEFT;

    const double gap = round(layout->unit * GAP);
    const double length = lies_across(layout) ? height : width;
    const double depth =
        round(lies_across(layout) ? height * 0.45 : fmin(width * 0.4, layout->unit * 18));
    const double margin = gap + fmin(settings->card.margin, length / 4);
    const double from = layout->side == TSL_SIDE_TOP || layout->side == TSL_SIDE_LEFT
                            ? margin
                            : length - margin - depth;

    layout->room = lies_across(layout) ? (struct tsl_area){ gap, from, width - 2 * gap, depth }
                                       : (struct tsl_area){ from, gap, depth, height - 2 * gap };
    layout->text_style = (struct teselo_text_style){ .family = settings->card.font.text,
                                                     .pixel_size = layout->unit,
                                                     .color = settings->card.color,
                                                     .wrap = true,
                                                     .halign = TESELO_TEXT_NATURAL };
    layout->title_style = layout->text_style;
    layout->title_style.bold = true;
}

/* Beside the words on a card that lies across the screen, and otherwise above them. */
static void place_picture(struct layout *layout)
{
    const double pad = layout->unit;
    const bool alone = !layout->title && !layout->text;
    const double width =
        (layout->room.width - 2 * pad) * (lies_across(layout) && !alone ? 0.36 : 1);
    const double height =
        (layout->room.height - 2 * pad) * (lies_across(layout) || alone ? 1 : 0.4);
    const double scale = fmin(width / layout->image.width, height / layout->image.height);
    struct tsl_area *const box = &layout->picture_box;

    box->width = fmax(round(layout->image.width * scale), 1);
    box->height = fmax(round(layout->image.height * scale), 1);
    box->x = lies_across(layout) && !alone ? pad : round((layout->room.width - box->width) / 2);
    box->y = pad;
}

static enum teselo_status measure(const struct layout *layout, const char *text,
                                  const struct teselo_text_style *style, struct tsl_area *box,
                                  struct teselo_error *error)
{
    struct teselo_vector size = {};

    if (text)
        TSL_TRY(teselo_text_measure(&size, layout->fonts, text, style, box->width, error));
    box->height = ceil(size.y);
    return TESELO_OK;
}

static enum teselo_status place_words(struct layout *layout, struct teselo_error *error)
{
    const struct tsl_area picture = layout->picture_box;
    const double pad = layout->unit, gap = round(pad * GAP);
    const bool beside = picture.width > 0 && lies_across(layout);
    const double x = beside ? picture.x + picture.width + pad : pad;
    const double y = picture.width > 0 && !beside ? picture.y + picture.height + gap : pad;
    const double width = fmax(layout->room.width - pad - x, pad);
    const double short_width = fmax(width - pad * (CLOSE_MARK + GAP), pad);
    struct tsl_area *const title = &layout->title_box, *const text = &layout->text_box;

    layout->title_style.pixel_size = round(layout->text_style.pixel_size * TITLE_SIZE);
    *title = (struct tsl_area){ x, y, short_width, 0 };
    TSL_TRY(measure(layout, layout->title, &layout->title_style, title, error));
    *text = layout->title ? (struct tsl_area){ x, y + title->height + round(gap / 2), width, 0 }
                          : *title;
    TSL_TRY(measure(layout, layout->text, &layout->text_style, text, error));
    layout->height = pad + fmax(picture.y + picture.height, layout->text    ? text->y + text->height
                                                            : layout->title ? y + title->height
                                                                            : 0);
    return TESELO_OK;
}

static bool fits(const struct layout *layout)
{
    return layout->height <= layout->room.height;
}

static void cut_at(char *copy, const char *whole, size_t length)
{
    while (length && (whole[length] & 0xc0) == 0x80)
        length--;
    memcpy(copy, whole, length);
    memcpy(copy + length, ELLIPSIS, sizeof(ELLIPSIS));
}

/* Replaces *words with the longest start of them that lets the card fit. */
static enum teselo_status shorten(struct layout *layout, const char **words, char **copy,
                                  struct teselo_error *error)
{
    const char *const whole = *words;

    if (!whole || fits(layout))
        return TESELO_OK;

    size_t low = 0, high = strlen(whole);

    *words = *copy = malloc(high + sizeof(ELLIPSIS));
    if (!*copy)
        return tsl_fail_memory(error);
    while (high - low > 1) {
        const size_t length = low + (high - low) / 2;

        cut_at(*copy, whole, length);
        TSL_TRY(place_words(layout, error));
        *(fits(layout) ? &low : &high) = length;
    }
    cut_at(*copy, whole, low);
    return place_words(layout, error);
}

static enum teselo_status lay_out(struct layout *layout, struct teselo_error *error)
{
    if (layout->image.width)
        place_picture(layout);
    TSL_TRY(place_words(layout, error));
    for (int step = 1; step < SHRINK_STEPS && !fits(layout); step++) {
        layout->text_style.pixel_size = round(layout->unit * (1 - step / 10.0));
        TSL_TRY(place_words(layout, error));
    }
    TSL_TRY(shorten(layout, &layout->text, &layout->cut[0], error));
    return shorten(layout, &layout->title, &layout->cut[1], error);
}

static void take_place(struct tsl_placard *card, const struct layout *layout,
                       struct teselo_size screen)
{
    const double spare = layout->room.height - layout->height;
    struct tsl_area *const area = &card->area, *const free = &card->free;

    *area = layout->room;
    area->height = layout->height;
    area->y += layout->side == TSL_SIDE_BOTTOM ? spare : lies_across(layout) ? 0 : round(spare / 2);
    *free = (struct tsl_area){ 0, 0, screen.width, screen.height };
    if (layout->side == TSL_SIDE_TOP)
        free->y = area->y + area->height;
    else if (layout->side == TSL_SIDE_LEFT)
        free->x = area->x + area->width;
    free->width = (layout->side == TSL_SIDE_RIGHT ? area->x : free->width) - free->x;
    free->height = (layout->side == TSL_SIDE_BOTTOM ? area->y : free->height) - free->y;
}

static struct teselo_object part(const struct tsl_placard *card, struct tsl_area box,
                                 enum teselo_shape shape)
{
    box.x += card->area.x;
    box.y += card->area.y;

    struct teselo_object object = tsl_panel(box, 0, 0);

    object.shape = shape;
    return object;
}

static struct teselo_object shadow(struct tsl_area area, double radius, double reach)
{
    return tsl_panel((struct tsl_area){ area.x - reach, area.y - round(reach / 2),
                                        area.width + 2 * reach, area.height + 2 * reach },
                     SHADOW, radius + reach);
}

static enum teselo_status draw(const struct tsl_placard *card, const struct layout *layout,
                               uint32_t background, uint32_t cell, struct teselo_error *error)
{
    const double unit = layout->unit, radius = round(unit * GAP), mark = unit * CLOSE_MARK;
    const struct teselo_vector cross[] = {
        { 0, 0 }, { mark, mark }, { mark / 2, mark / 2 }, { mark, 0 }, { 0, mark }
    };
    const struct tsl_area corner = { card->area.width - unit - mark,
                                     layout->title || layout->text ? layout->title_box.y + unit / 2
                                                                   : unit,
                                     0, 0 };
    struct teselo_object objects[MAX_OBJECTS] = {
        shadow(card->area, radius, round(unit / 4)),
        shadow(card->area, radius, round(unit / 10)),
        tsl_panel(card->area, background, radius),
    };
    struct teselo_object *next = objects + 3;

    if (cell) {
        *next = part(card, layout->picture_box, TESELO_SHAPE_TILE);
        next->align = TESELO_ALIGN_TOP_LEFT;
        next++->cell = cell;
    }
    if (layout->title) {
        *next = part(card, layout->title_box, TESELO_SHAPE_TEXT);
        next->text = layout->title;
        next++->text_style = layout->title_style;
    }
    if (layout->text) {
        *next = part(card, layout->text_box, TESELO_SHAPE_TEXT);
        next->text = layout->text;
        next++->text_style = layout->text_style;
    }
    *next = part(card, corner, TESELO_SHAPE_POLYLINE);
    next->points = cross;
    next->point_count = TSL_COUNT(cross);
    next->stroke = layout->text_style.color & UINT32_C(0x90ffffff);
    next++->stroke_width = unit / 8;
    return teselo_layer_set_objects(teselo_overlay_layer(card->overlay), objects,
                                    (size_t)(next - objects), error);
}

static enum teselo_status add_picture(const struct tsl_placard *card, struct tsl_edition *edition,
                                      const char *path, struct teselo_size *size, uint32_t *cell,
                                      struct teselo_error *error)
{
    struct teselo_tileset *tileset = nullptr;
    struct teselo_image *image;

    TSL_TRY(tsl_edition_picture(edition, path, &image, error));
    *size = teselo_image_size(image);

    enum teselo_status status = teselo_tileset_create(&tileset, error);

    if (!status)
        status = teselo_tileset_add_tile(tileset, 0, image,
                                         (struct teselo_rect){ 0, 0, size->width, size->height },
                                         TESELO_KEY_NONE, error);
    if (!status)
        status = teselo_map_add_tileset(teselo_overlay_map(card->overlay), tileset, cell, error);
    teselo_tileset_destroy(tileset);
    teselo_image_destroy(image);
    return status;
}

static const char *translate(const struct tsl_placard *card, const struct tsl_edition *edition,
                             const char *name)
{
    const char *const text =
        teselo_properties_text(&card->properties, name, teselo_scene_language(edition->scene));

    return text && *text ? text : nullptr;
}

static enum teselo_status build(struct tsl_placard *card, struct tsl_edition *edition,
                                struct teselo_view *view, struct teselo_error *error)
{
    const struct teselo_size screen = teselo_view_style(view).size;
    const char *const picture = translate(card, edition, TSL_PICTURE);
    struct layout layout = { .fonts = teselo_scene_fonts(edition->scene),
                             .title = translate(card, edition, TSL_TITLE),
                             .text = translate(card, edition, TSL_TEXT) };
    uint32_t cell = 0;

    TSL_TRY(teselo_overlay_create(&card->overlay, view, nullptr, error));
    /* It is laid out again once there is a screen. */
    if (!screen.width)
        return TESELO_OK;
    if (picture)
        TSL_TRY(add_picture(card, edition, picture, &layout.image, &cell, error));
    find_room(&layout, &edition->settings, screen);

    enum teselo_status status = lay_out(&layout, error);

    take_place(card, &layout, screen);
    if (!status)
        status = draw(card, &layout, edition->settings.card.background, cell, error);
    free(layout.cut[0]);
    free(layout.cut[1]);
    return status;
}

enum teselo_status tsl_placard_open(struct tsl_placard *card, struct tsl_edition *edition,
                                    struct teselo_view *view,
                                    const struct teselo_properties *properties, uint64_t now,
                                    struct teselo_error *error)
{
    /* One card replaces another at once. */
    struct tsl_placard made = { .opened = card->overlay ? card->opened : now, .appearing = true };

    made.properties = tsl_properties_copy(&made.arena, properties);

    const enum teselo_status status =
        made.arena.failed ? tsl_fail_memory(error) : build(&made, edition, view, error);

    tsl_placard_close(status ? &made : card);
    TSL_TRY(status);
    *card = made;
    tsl_placard_advance(card, now);
    return TESELO_OK;
}

void tsl_placard_close(struct tsl_placard *card)
{
    teselo_overlay_destroy(card->overlay);
    tsl_arena_clear(&card->arena);
    *card = (struct tsl_placard){};
}

void tsl_placard_advance(struct tsl_placard *card, uint64_t now)
{
    if (!card->appearing)
        return;
    card->appearing = now < card->opened + TSL_PLACARD_APPEAR_TIME;
    tsl_pin_overlay(card->overlay, fmin((double)(now - card->opened) / TSL_PLACARD_APPEAR_TIME, 1));
}

void tsl_pin_overlay(const struct teselo_overlay *overlay, double opacity)
{
    struct teselo_layer *layer;

    for (size_t i = 0; (layer = teselo_map_layer(teselo_overlay_map(overlay), i)); i++) {
        struct teselo_layer_style style = teselo_layer_style(layer);

        if (style.pin && style.opacity == opacity)
            continue;
        style.pin = TESELO_ALIGN_TOP_LEFT;
        style.opacity = opacity;
        style.visible = opacity > 0;
        teselo_layer_set_style(layer, &style, nullptr);
    }
}
