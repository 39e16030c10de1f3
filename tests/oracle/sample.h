/* Small Tiled files, written with ' for " so that they can be read in C. */
#ifndef TEST_ORACLE_SAMPLE_H
#define TEST_ORACLE_SAMPLE_H

#include "oracle/picture.h"

/* Four tiles of 4x4 pixels, each of one colour, in the file that write_sheet() makes. */
#define SHEET                                                                                      \
    "<tileset firstgid='1' name='sheet' tilewidth='4' tileheight='4'><image source='sheet.png'/>"
constexpr uint32_t RED = 0xffc80000;
constexpr uint32_t GREEN = 0xff00c800;
constexpr uint32_t BLUE = 0xff0000c8;
constexpr uint32_t GREY = 0xff808080;

/* The start of a map of 2x2 cells, whose tag is still open, and a whole one round some content. */
#define MAP_TAG "<map orientation='orthogonal' width='2' height='2' tilewidth='4' tileheight='4'"
#define MAP(content) MAP_TAG ">\n" SHEET "</tileset>\n" content "</map>"
#define LAYER(attributes, cells)                                                                   \
    "<layer name='L' width='2' height='2'><data " attributes ">" cells "</data></layer>"
#define CSV(cells) LAYER("encoding='csv'", cells)
#define OBJECTS(content) "<objectgroup>" content "</objectgroup>"
#define PROPERTIES(content) "<properties>" content "</properties>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define JSON_MAP(members)                                                                          \
    "{'type':'map','orientation':'orthogonal','width':2,'height':2,'tilewidth':4,'tileheight':4,"  \
    "\n" members "}"
#define JSON_SHEET "{'firstgid':1,'name':'sheet','tilewidth':4,'tileheight':4,'image':'sheet.png'"
#define JSON_LAYER(members)                                                                        \
    JSON_MAP("'tilesets':[" JSON_SHEET                                                             \
             "}],\n"                                                                               \
             "'layers':[{'type':'tilelayer','width':2,'height':2," members "}]")

void write_sheet(const char *name);

/* Writes into the test's folder, and returns the path. */
const char *write_sample(const char *name, const char *text);

/* The map with this number in the first world, which keeps it. */
struct teselo_map *map_of(struct teselo_scene *scene, uint32_t number);

/* A file's picture must be that of CSV("1,2,3,4"). */
void assert_four_colors(const char *path);

#endif
