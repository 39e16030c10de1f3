/* One picture, in all the ways that versions of Tiled, other tools and people save it. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/array.h"
#include "oracle/sample.h"

#define PLAIN "AQAAAAIAAAADAAAABAAAAA=="
#define ZLIB "eJxjZGBgYAJiZiBmAWIAAGAACw=="
#define GZIP "H4sIAAAAAAACA2NkYGBgAmJmIGYBYgDv1AWvEAAAAA=="
#define ZSTD "KLUv/SAQgQAAAQAAAAIAAAADAAAABAAAAA=="
#define GREY_PIXEL                                                                                 \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAA"                                             \
    "DElEQVR4nGNoaGgAAAMEAYFL09IQAAAAAElFTkSuQmCC"

static const char *const forms[] = {
    MAP(CSV("1,2,3,4")),
    MAP(CSV("\r\n 1, 2,\r\n\t3 ,4,\r\n")),
    MAP(CSV("268435457,2,3,4")), /* the fourth flag means nothing off hexagons */
    MAP(LAYER("", "<tile gid='1'/><tile gid='2'></tile>\n<tile/><tile gid='4'/>") CSV("0,0,3,0")),
    MAP(LAYER("encoding='base64'", "\n   " PLAIN "\n")),
    MAP(LAYER("encoding='base64' compression='zlib'", ZLIB)),
    MAP(LAYER("encoding='base64' compression='gzip'", GZIP)),
#ifdef HAVE_ZSTD
    MAP(LAYER("encoding='base64' compression='zstd'", ZSTD)),
#endif
    "\xef\xbb\xbf" MAP(CSV("1,2,3,4")),
    "\r\n<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>\r\n" MAP(CSV("1,2,3,4")),
    MAP_TAG "><tileset firstgid='1' source='s\xc3\xa9ts\\a b.tsx'/>" CSV("1,2,3,4") "</map>",
    /* A sheet that has grown into the next one's numbers, and tilesets out of order. */
    MAP_TAG "><tileset firstgid='3' source='s\xc3\xa9ts/a b.tsx'/>" SHEET
            "</tileset>" CSV("1,2,5,6") "</map>",
    MAP_TAG "><tileset firstgid='1' name='empty'/>" SHEET "</tileset>" CSV("1,2,3,4") "</map>",
    MAP("<imagelayer><image source='sheet.png'/></imagelayer>"),
    MAP(CSV("1,2,3,0") OBJECTS("<object template='s\xc3\xa9ts/grey.tx' x='4' y='8'/>")),
    MAP("<tileset firstgid='9' tilerendersize='grid'><tile id='7'><image format='png'>"
        "<data encoding='base64'>" GREY_PIXEL "</data></image></tile></tileset>" CSV("1,2,3,16")),
    MAP("<tileset firstgid='9'><tile id='0' x='0' y='4' width='8' height='4'>"
        "<image source='sheet.png'/></tile></tileset>" CSV("1,2,9,0")),
    MAP(CSV("1,2,3,4") "<group visible='0'>" OBJECTS(
        "<object><text>unseen</text></object>") "</group>"),
    MAP("<group tintcolor='123456'>" CSV("1,2,3,4") "</group>"),
    MAP(LAYER("encoding='base64'", "AQAAA\r\nAIAAAADAA AABAAAAA")),
    JSON_LAYER("'data':[1, 2,\r\n3, 4]"),
    "\xef\xbb\xbf" JSON_LAYER("'name':'\\'data\\':[9','data' : [ 1,2,3,4 ]"),
    JSON_LAYER("'encoding':'base64','compression':'','data':'" PLAIN "'"),
    JSON_LAYER("'encoding':'base64','compression':'zlib','data':'" ZLIB "'"),
    JSON_MAP("'tilesets':[{'firstgid':1,'source':'s\\u00e9ts\\\\a b.tsx'}],'layers':["
             "{'type':'tilelayer','width':2,'height':2,'data':[1,2,3,0]},{'type':'group','layers':["
             "{'type':'objectgroup','objects':[{'template':'grey.tj','x':4,'y':8}]}]}]"),
    /* Before Tiled 1.2. */
    JSON_MAP("'tilesets':[" JSON_SHEET ",'tiles':{'0':{'animation':[{'tileid':3,'duration':9}]},"
             "'3':{'animation':[{'tileid':0,'duration':9}]}},'tileproperties':{'1':{'a':'b'}}}],"
             "'layers':[{'type':'tilelayer','width':2,'height':2,'data':[4,2,3,1]}]"),
};

static void write_shared_files(void)
{
    write_sheet("sheet.png");
    ck_assert_int_eq(mkdir(scratch_path("s\xc3\xa9ts"), 0700), 0);
    write_sample("s\xc3\xa9ts/a b.tsx",
                 "<tileset tilewidth='4' tileheight='4'><image source='..\\sheet.png'/></tileset>");
    write_sample(
        "s\xc3\xa9ts/grey.tx",
        "<template><tileset firstgid='11' source='a b.tsx'/><object gid='14'/></template>");
    write_sample("sheet.tsj",
                 "{'type':'tileset','tilewidth':4,'tileheight':4,'image':'sheet.png'}");
    write_sample("grey.tj",
                 "{'type':'template','tileset':{'firstgid':1,'source':'sheet.tsj'},"
                 "'object':{'gid':4,'width':4,'height':4}}");
}

START_TEST(every_form_gives_the_same_picture)
{
    write_shared_files();
    assert_four_colors(write_sample("map", forms[_i]));
}
END_TEST

START_TEST(utf16_is_read_in_either_order)
{
    static const char *const texts[] = {
        "<?xml version='1.0' encoding='UTF-8'?>" MAP_TAG
        "><tileset firstgid='1' source='s\xe9ts/a b.tsx'/>" CSV("1,2,3,4") "</map>",
        JSON_LAYER("'data':[1,2,3,4]"),
    };
    const char *const text = texts[_i / 2];
    const size_t low = (size_t)_i % 2;
    unsigned char wide[1024] = {};

    write_shared_files();
    wide[low] = 0xff;
    wide[!low] = 0xfe;
    for (size_t i = 0; text[i]; i++)
        wide[2 * i + 2 + low] = text[i] == '\'' ? '"' : (unsigned char)text[i];
    assert_four_colors(scratch_write("map.tmx", wide, 2 * strlen(text) + 2));
}
END_TEST

/* Few machines have such a locale installed, so this compiles one. */
static bool use_decimal_comma(void)
{
    const char *const characters = write_sample(
        "characters", "<code_set_name> ASCII\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    const char *const source = write_sample(
        "source",
        "LC_NUMERIC\ndecimal_point '<U002C>'\nthousands_sep ''\ngrouping -1\nEND LC_NUMERIC\n");

    run_program((const char *[]){ "localedef", "--quiet", "-c", "-f", characters, "-i", source,
                                  scratch_path("comma"), nullptr });
    setenv("LOCPATH", scratch_path("."), 1);
    return setlocale(LC_NUMERIC, "comma") && !strcmp(localeconv()->decimal_point, ",");
}

START_TEST(a_decimal_comma_changes_nothing)
{
    static const char *const texts[] = {
        MAP("<objectgroup opacity='0.25'><object><polygon "
            "points='1.5,2.75'/></object></objectgroup>"),
        JSON_MAP("'layers':[{'type':'objectgroup','opacity':0.25,"
                 "'objects':[{'polygon':[{'x':1.5,'y':2.75}]}]}]"),
    };

    write_sheet("sheet.png");
    ck_assert(use_decimal_comma());

    struct teselo_scene *const scene = scene_of(write_sample("map.tmx", texts[_i]));
    const struct teselo_layer *const layer = teselo_map_layer(map_of(scene, 0), 0);

    ck_assert_double_eq(teselo_layer_style(layer).opacity, 0.25);
    ck_assert_double_eq(teselo_layer_object(layer, 0)->points[0].x, 1.5);
    ck_assert_double_eq(teselo_layer_object(layer, 0)->points[0].y, 2.75);
    teselo_scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_form_gives_the_same_picture, 0, TSL_COUNT(forms));
    tcase_add_loop_test(tests, utf16_is_read_in_either_order, 0, 4);
    if (!run_program((const char *[]){ "localedef", "--version", nullptr }))
        tcase_add_loop_test(tests, a_decimal_comma_changes_nothing, 0, 2);
    else
        puts("skipped: the decimal comma, for want of localedef");
}
