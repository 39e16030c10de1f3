/* Custom properties, and the objects and shapes that carry them. */
#ifndef TESELO_OBJECT_H
#define TESELO_OBJECT_H

#include <teselo/base.h>

TESELO_BEGIN_DECLS

enum teselo_property_type {
    TESELO_PROPERTY_STRING,
    TESELO_PROPERTY_INT,
    TESELO_PROPERTY_FLOAT,
    TESELO_PROPERTY_BOOL,
    TESELO_PROPERTY_COLOR,
    TESELO_PROPERTY_FILE,
    TESELO_PROPERTY_OBJECT,
    TESELO_PROPERTY_CLASS,
    TESELO_PROPERTY_LIST,
};

/** A class name and a list of properties. The library copies those that it is given. */
struct teselo_properties {
    const char *class_name; /**< NULL if there is none. */
    const struct teselo_property *items;
    size_t count;
};

struct teselo_property {
    const char *name; /**< NULL for the items of a list. */
    enum teselo_property_type type;
    /** The value as text; NULL for a class or a list. A file's path is ready for the reader. */
    const char *text;
    double number; /**< An int, float or object id; a bool as 0 or 1; a colour as 0xAARRGGBB. */
    struct teselo_properties members; /**< Of a class or a list. */
};

/** The property with this name, or NULL. */
const struct teselo_property *teselo_properties_find(const struct teselo_properties *properties,
                                                     const char *name);

enum teselo_shape {
    TESELO_SHAPE_RECTANGLE,
    TESELO_SHAPE_ELLIPSE,
    TESELO_SHAPE_CAPSULE,
    TESELO_SHAPE_POINT,
    TESELO_SHAPE_POLYGON,
    TESELO_SHAPE_POLYLINE,
    TESELO_SHAPE_TEXT,
    TESELO_SHAPE_TILE,
};

enum teselo_text_halign {
    TESELO_TEXT_LEFT,
    TESELO_TEXT_CENTER,
    TESELO_TEXT_RIGHT,
    TESELO_TEXT_JUSTIFY,
    TESELO_TEXT_NATURAL, /**< Left, or right for a paragraph that reads from right to left. */
};

enum teselo_text_valign {
    TESELO_TEXT_TOP,
    TESELO_TEXT_MIDDLE,
    TESELO_TEXT_BOTTOM,
};

#define TESELO_MAX_TEXT_BYTES 65536
/** Of the sides of a text or a shape that is drawn, and of its points from its position. */
#define TESELO_MAX_SHAPE_SIZE (1 << 22)
/** Of a font's em, and of a stroke's width. */
#define TESELO_MAX_PEN_SIZE 1024

/** How text is set in its box. What does not fit runs over the box's edges. */
struct teselo_text_style {
    const char *family; /**< Or a path given to teselo_fonts_load(). NULL is sans-serif. */
    double pixel_size;  /**< Of the font's em. */
    uint32_t color;     /**< With straight alpha. */
    bool wrap;          /**< Lines are broken to fit the box's width. */
    bool bold, italic, underline, strikeout;
    bool no_kerning;
    enum teselo_text_halign halign;
    enum teselo_text_valign valign;
};

/**
 * An object of a map, or a collision shape of a tile. Tiles, text, and shapes with a fill or a
 * stroke are drawn. The library copies the objects that it is given.
 */
struct teselo_object {
    uint32_t id;
    enum teselo_shape shape;
    const char *name; /**< May be NULL. */
    /** Pixels of the map as it is drawn, in every layout, or from a tile's top left. */
    struct teselo_vector position;
    double width, height;
    double rotation;     /**< Degrees clockwise about position. */
    double transparency; /**< From 0, as it is painted, to 1, invisible. */
    bool hidden;
    uint32_t cell;           /**< A tile object's tile and flips, as in a cell of its map. */
    enum teselo_align align; /**< The point of a tile object at position; NONE is bottom left. */
    /** With straight alpha; 0 for none. A polyline has no fill. For text they paint its box. */
    uint32_t fill, stroke;
    double stroke_width;                /**< Centred on the outline, with round joins and ends. */
    double corner_radius;               /**< Of a rectangle, or of a text's box. */
    const struct teselo_vector *points; /**< Of a polygon or polyline, from position. */
    size_t point_count;
    /** Of a text object. A property such as "text.fr" replaces it in that language. */
    const char *text;
    struct teselo_text_style text_style;
    struct teselo_properties properties;
};

TESELO_END_DECLS

#endif
