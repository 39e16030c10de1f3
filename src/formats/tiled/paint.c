#include "formats/tiled/paint.h"

#include "base/shape.h"

constexpr int DEFAULT_STROKE_WIDTH = 2;

struct text_check {
    struct tsl_reading *reading;
    const struct tsl_node *node;
};

/* NULL if it is absent or left empty. */
static const struct tsl_node *given(const struct tsl_node *node, const char *name)
{
    const struct tsl_node *const property = tsl_node_property(node, name);

    return *tsl_node_string(property, "value", "") ? property : nullptr;
}

static const struct tsl_node *property_of(const struct tsl_paint_source *source, const char *name)
{
    return given(tsl_node_property(source->node, name) ? source->node : source->base, name);
}

const struct tsl_node *tsl_inherited_font(const struct tsl_node *layer)
{
    const struct tsl_node *font = nullptr;

    for (; layer && !font; layer = layer->parent)
        font = given(layer, "teselo.font");
    return font;
}

static void warn(void *user, enum teselo_log_level, const char *message)
{
    const struct text_check *const check = user;

    /* Without the line, so that a font which a thousand labels name is reported once. */
    tsl_content_warn(check->reading->content, "%s: %s", check->node->path, message);
}

static void check_text(struct text_check *check, const char *text,
                       const struct teselo_text_style *style)
{
    struct tsl_reading *const reading = check->reading;
    const struct teselo_log log = { warn, check };

    if (tsl_sound(reading))
        tsl_accept(reading, check->node,
                   teselo_text_check(tsl_content_fonts(reading->content), text, style, &log,
                                     &reading->cause));
}

static void read_font(struct tsl_reading *reading, const struct tsl_paint_source *source,
                      struct teselo_object *object)
{
    const struct tsl_node *const own = property_of(source, "teselo.font");
    const struct tsl_node *const font = own ? own : source->font;
    const char *const path = font ? tsl_node_path(reading, font, "value") : nullptr;
    struct text_check check = { reading, source->node };

    if (path && tsl_sound(reading)) {
        object->text_style.family = path;
        tsl_accept(reading, font,
                   teselo_fonts_load(tsl_content_fonts(reading->content),
                                     &tsl_content_options(reading->content)->reader, path,
                                     &reading->cause));
    }
    check_text(&check, object->text, &object->text_style);
    for (size_t i = 0; i < object->properties.count; i++)
        if (tsl_property_translates(&object->properties.items[i]))
            check_text(&check, object->properties.items[i].text, &object->text_style);
}

void tsl_read_paint(struct tsl_reading *reading, const struct tsl_paint_source *source,
                    struct teselo_object *object)
{
    object->fill = tsl_node_color(reading, property_of(source, "teselo.fill"), "value", 0);
    object->stroke = tsl_node_color(reading, property_of(source, "teselo.stroke"), "value", 0);
    object->stroke_width = tsl_node_number(reading, property_of(source, "teselo.stroke-width"),
                                           "value", object->stroke ? DEFAULT_STROKE_WIDTH : 0);
    object->corner_radius =
        tsl_node_number(reading, property_of(source, "teselo.radius"), "value", 0);
    if (object->hidden || !tsl_sound(reading) || !tsl_object_lettered(object))
        return;
    if (tsl_content_options(reading->content)->no_text)
        object->hidden = true;
    else if (source->shown || teselo_text_supported())
        read_font(reading, source, object);
}
