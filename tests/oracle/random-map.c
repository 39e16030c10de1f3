#include "oracle/random-map.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/color.h"

constexpr int SHEET_SIDE = 3; /* tiles */
constexpr int TILESET_TILES = SHEET_SIDE * SHEET_SIDE;
constexpr int TILESETS = 3;
constexpr int NUMBER_STEP = 40; /* from one tileset's first number to the next's */
constexpr int CHUNK_SIDE = 16;
constexpr int KEY = 0xff00ff;

enum style {
    EXACT,
    FRACTIONAL, /* offsets between pixels */
    BLENDED,
    TINTED,
    WARPED,
    STYLES,
};

struct maker {
    FILE *out;
    const char *path;
    uint64_t state;
    enum teselo_orientation orientation;
    enum style style;
    int32_t columns, rows, cell_width, cell_height;
    bool infinite;
    double offset_x, offset_y;
    int images, objects;
};

static int32_t pick(struct maker *maker, int32_t low, int32_t high)
{
    return random_between(&maker->state, low, high);
}

static bool one_in(struct maker *maker, int32_t odds)
{
    return pick(maker, 1, odds) == 1;
}

static const char *pick_word(struct maker *maker, const char *const *words, size_t count)
{
    return words[pick(maker, 0, (int32_t)count - 1)];
}

/*
 * Qt draws a flipped tile on an exact half pixel with one edge lost and the other doubled, which
 * Teselo does not imitate. These fractions never add up to a half.
 */
static double pick_length(struct maker *maker, int32_t low, int32_t high)
{
    const double whole = pick(maker, low, high);

    return maker->style == FRACTIONAL || maker->style == WARPED ? whole + pick(maker, 0, 6) * 0.143
                                                                : whole;
}

/* One call for each attribute, since the order in which arguments are worked out is not fixed. */
static void put(struct maker *maker, const char *name, double value)
{
    fprintf(maker->out, " %s=\"%.12g\"", name, value);
}

static void put_word(struct maker *maker, const char *name, const char *word)
{
    fprintf(maker->out, " %s=\"%s\"", name, word);
}

/* Noise, in which any shift or flip shows. For warped maps it has blocks, so that samples agree. */
static void write_image(struct maker *maker, int32_t width, int32_t height)
{
    uint32_t *const colors = malloc((size_t)width * (size_t)height * sizeof(*colors));
    const int32_t block = maker->style == WARPED ? 3 : 1;
    const bool keyed = one_in(maker, 3), holes = keyed || !one_in(maker, 4);
    const uint64_t seed = random_next(&maker->state);
    char path[PATH_MAX];

    ck_assert_ptr_nonnull(colors);
    for (int32_t i = 0; i < width * height; i++) {
        uint64_t state = seed << 32 | (uint64_t)(i / width / block * width + i % width / block);
        const uint32_t noise = random_next(&state);

        colors[i] = maker->style == BLENDED && !keyed && holes ? noise : noise | TSL_OPAQUE;
        if (holes && random_next(&state) % 2)
            colors[i] = keyed ? TSL_OPAQUE | KEY : 0;
    }
    snprintf(path, sizeof(path), "%s.%d.png", maker->path, maker->images++);
    write_png(path, colors, width, height);
    fprintf(maker->out, "<image source=\"%s\"%s/>\n", strrchr(path, '/') + 1,
            keyed ? " trans=\"ff00ff\"" : "");
    free(colors);
}

static void write_sheet(struct maker *maker, int32_t width, int32_t height)
{
    const int32_t margin = pick(maker, 0, 2), spacing = pick(maker, 0, 2);
    const int32_t rest = margin + pick(maker, 0, 2) + (SHEET_SIDE - 1) * spacing;

    fprintf(maker->out, " margin=\"%d\" spacing=\"%d\">\n", margin, spacing);
    write_image(maker, SHEET_SIDE * width + rest, SHEET_SIDE * height + rest);
    fputs("<tile id=\"0\"><animation>\n", maker->out);
    for (int frames = pick(maker, 1, 4); frames; frames--) {
        fputs("<frame", maker->out);
        put(maker, "tileid", pick(maker, 0, TILESET_TILES - 1));
        put(maker, "duration", pick(maker, 1, 3) * RANDOM_MAP_BEAT);
        fputs("/>\n", maker->out);
    }
    fputs("</animation></tile>\n", maker->out);
}

/* The last tileset is a collection, with only the even ids. */
static void write_tileset(struct maker *maker, int index)
{
    static const char *const aligns[] = { "unspecified", "topleft",    "top",   "topright",
                                          "left",        "center",     "right", "bottomleft",
                                          "bottom",      "bottomright" };
    const int32_t width = index ? pick(maker, 5, 40) : maker->cell_width;
    const int32_t height = index ? pick(maker, 5, 40) : maker->cell_height;

    fprintf(maker->out, "<tileset firstgid=\"%d\" name=\"t\" tilewidth=\"%d\" tileheight=\"%d\"",
            1 + index * NUMBER_STEP, width, height);
    put_word(maker, "objectalignment", pick_word(maker, aligns, TSL_COUNT(aligns)));
    if (index < TILESETS - 1) {
        write_sheet(maker, width, height);
    } else {
        fputs(">\n", maker->out);
        for (int tile = 0; tile < TILESET_TILES; tile++) {
            const int32_t own_width = pick(maker, 4, width);

            fprintf(maker->out, "<tile id=\"%d\">", 2 * tile);
            write_image(maker, own_width, pick(maker, 4, height));
            fputs("</tile>\n", maker->out);
        }
    }
    if (one_in(maker, 2)) {
        fputs("<tileoffset", maker->out);
        put(maker, "x", pick(maker, -9, 9));
        put(maker, "y", pick(maker, -9, 9));
        fputs("/>\n", maker->out);
    }
    fputs("</tileset>\n", maker->out);
}

static uint32_t pick_tile(struct maker *maker)
{
    const int32_t tileset = pick(maker, 0, TILESETS - 1);
    const int32_t tile = pick(maker, 0, TILESET_TILES - 1) * (tileset == TILESETS - 1 ? 2 : 1);
    /* On hexagons the other two flags turn a tile. */
    const bool flips_only = maker->orientation == TESELO_HEXAGONAL && maker->style != WARPED;
    const uint32_t flags = random_next(&maker->state) & (flips_only ? 0xc0000000 : 0xf0000000);

    return (uint32_t)(1 + tileset * NUMBER_STEP + tile) | (one_in(maker, 2) ? flags : 0);
}

static void write_cells(struct maker *maker, int32_t count, int32_t odds)
{
    for (int32_t i = 0; i < count; i++)
        fprintf(maker->out, "%s%u", i ? "," : "\n", one_in(maker, odds) ? pick_tile(maker) : 0);
}

static void put_style(struct maker *maker)
{
    if (maker->style == BLENDED && one_in(maker, 2))
        put(maker, "opacity", pick(maker, 5, 99) / 100.0);
    /* Tiled 1.8 blackens an opaque image for the alpha of a tint, so these have none. */
    if (maker->style == TINTED && one_in(maker, 2))
        fprintf(maker->out, " tintcolor=\"#%06x\"", random_next(&maker->state) >> 8);
    if (one_in(maker, 12))
        put(maker, "visible", 0);
}

static void put_offset(struct maker *maker)
{
    put(maker, "offsetx", maker->offset_x);
    put(maker, "offsety", maker->offset_y);
}

static void pick_offset(struct maker *maker)
{
    const bool moved = one_in(maker, 2);

    maker->offset_x = moved ? pick_length(maker, -20, 20) : 0;
    maker->offset_y = moved ? pick_length(maker, -20, 20) : 0;
}

/*
 * Tiled 1.8 misplaces the canvas of an infinite isometric map, unless its top and bottom rows add
 * up to the map's height.
 */
static void write_tile_layer(struct maker *maker)
{
    const bool isometric = maker->orientation == TESELO_ISOMETRIC;

    pick_offset(maker);
    fprintf(maker->out, "<layer width=\"%d\" height=\"%d\"", maker->columns, maker->rows);
    put_offset(maker);
    put_style(maker);
    fputs("><data encoding=\"csv\">", maker->out);
    if (!maker->infinite)
        write_cells(maker, maker->columns * maker->rows, pick(maker, 1, 3));
    for (int chunk = 0; maker->infinite && chunk < 4; chunk += isometric ? 3 : pick(maker, 1, 3)) {
        fprintf(maker->out, "<chunk x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">",
                (chunk % 2 - 1) * CHUNK_SIDE, (chunk / 2 * (1 + isometric) - 1) * CHUNK_SIDE,
                CHUNK_SIDE, CHUNK_SIDE);
        write_cells(maker, CHUNK_SIDE * CHUNK_SIDE, 3);
        fputs("</chunk>", maker->out);
    }
    fputs("</data></layer>\n", maker->out);
}

/* These two keep the last tile layer's offset, since versions differ in how others widen the
 * canvas. */
static void write_object_layer(struct maker *maker)
{
    const bool isometric = maker->orientation == TESELO_ISOMETRIC;

    fputs("<objectgroup", maker->out);
    put_word(maker, "draworder", one_in(maker, 3) ? "index" : "topdown");
    put_offset(maker);
    put_style(maker);
    fputs(">\n", maker->out);
    for (int count = pick(maker, 1, 12); count; count--) {
        const uint32_t tile = pick_tile(maker);
        /* Centring an odd size, and the isometric projection, give halves too. */
        const double nudge = isometric || tile >= TESELO_CELL_FLIP_DIAGONAL ? 0.0371 : 0;

        fprintf(maker->out, "<object id=\"%d\"", ++maker->objects);
        put(maker, "gid", tile);
        put(maker, "x",
            3 * nudge +
                pick_length(maker, 0,
                            maker->columns * (isometric ? maker->cell_height : maker->cell_width)));
        put(maker, "y", nudge + pick_length(maker, 0, maker->rows * maker->cell_height));
        if (maker->style == WARPED) {
            put(maker, "width", pick_length(maker, 30, 80));
            put(maker, "height", pick_length(maker, 30, 80));
            put(maker, "rotation",
                one_in(maker, 2) ? pick(maker, -2, 2) * 90 : pick(maker, -360, 360));
        }
        fputs("/>\n", maker->out);
    }
    fputs("</objectgroup>\n", maker->out);
}

static void write_image_layer(struct maker *maker)
{
    const int32_t width = pick(maker, 3, maker->cell_width);

    fputs("<imagelayer", maker->out);
    put(maker, "repeatx", one_in(maker, 2));
    put(maker, "repeaty", one_in(maker, 2));
    put_offset(maker);
    put_style(maker);
    fputs(">", maker->out);
    write_image(maker, width, pick(maker, 3, maker->cell_height));
    fputs("</imagelayer>\n", maker->out);
}

static void write_layers(struct maker *maker, int depth)
{
    write_tile_layer(maker);
    if (one_in(maker, 3) && !maker->infinite && maker->offset_x == 0 && maker->offset_y == 0 &&
        !depth)
        write_image_layer(maker);
    if (one_in(maker, 2))
        write_object_layer(maker);
    if (depth < 2 && one_in(maker, 2)) {
        pick_offset(maker);
        fputs("<group", maker->out);
        put_offset(maker);
        put_style(maker);
        fputs(">\n", maker->out);
        write_layers(maker, depth + 1);
        fputs("</group>\n", maker->out);
    }
}

static void write_header(struct maker *maker)
{
    static const char *const orientations[] = { "orthogonal", "isometric", "staggered", "hexagonal",
                                                "oblique" };
    static const char *const orders[] = { "right-down", "right-up", "left-down", "left-up" };
    /* Tiled rounds odd diamonds according to where it starts to draw, so they match only loosely.
     */
    const bool may_be_odd = maker->orientation != TESELO_ISOMETRIC || maker->style == WARPED;
    const int32_t evenness = may_be_odd && one_in(maker, 2) ? ~0 : ~1;

    /* Versions of Tiled differ on the canvas of a single staggered line. */
    const int32_t fewest = maker->orientation >= TESELO_STAGGERED ? 2 : 1;

    maker->infinite = one_in(maker, 4);
    maker->columns = pick(maker, fewest, 9);
    maker->rows = maker->infinite ? CHUNK_SIDE : pick(maker, fewest, 9);
    maker->cell_width = pick(maker, 8, 33) & evenness;
    maker->cell_height = pick(maker, 8, 33) & evenness;
    fputs("<map version=\"1.8\"", maker->out);
    put_word(maker, "orientation", orientations[maker->orientation]);
    put_word(maker, "renderorder", pick_word(maker, orders, TSL_COUNT(orders)));
    put(maker, "width", maker->columns);
    put(maker, "height", maker->rows);
    put(maker, "tilewidth", maker->cell_width);
    put(maker, "tileheight", maker->cell_height);
    put(maker, "infinite", maker->infinite);
    put_word(maker, "staggeraxis", one_in(maker, 2) ? "x" : "y");
    put_word(maker, "staggerindex", one_in(maker, 2) ? "odd" : "even");
    put(maker, "hexsidelength", 2 * pick(maker, 0, 4));
    if (maker->orientation == TESELO_OBLIQUE) {
        put(maker, "skewx", pick(maker, -7, 7));
        put(maker, "skewy", pick(maker, -7, 7));
    }
    fputs(">\n", maker->out);
}

struct tolerance write_random_map(const char *path, enum teselo_orientation orientation,
                                  uint64_t seed)
{
    struct maker maker = {
        .out = fopen(path, "w"),
        .path = path,
        .state = seed,
        .orientation = orientation,
        .style = (enum style)(seed / TESELO_OBLIQUE % STYLES),
    };

    ck_assert_ptr_nonnull(maker.out);
    write_header(&maker);
    for (int i = 0; i < TILESETS; i++)
        write_tileset(&maker, i);
    write_layers(&maker, 0);
    fputs("</map>\n", maker.out);
    ck_assert_int_eq(fclose(maker.out), 0);
    if (maker.style == WARPED)
        return (struct tolerance){ .neighbours = true,
                                   .outliers = maker.orientation == TESELO_ISOMETRIC &&
                                                       (maker.cell_width | maker.cell_height) & 1
                                                   ? 0.02
                                                   : 0.005 };
    return (struct tolerance){ .channel = maker.style == BLENDED || maker.style == TINTED ? 6 : 0 };
}
