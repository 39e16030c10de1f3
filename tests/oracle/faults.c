/* Bad files, and what is said of them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "base/array.h"
#include "oracle/sample.h"

#define FORMAT TESELO_ERROR_FORMAT
#define LIMIT TESELO_ERROR_LIMIT
#define MARKED(properties) OBJECTS("<object id='5'>" PROPERTIES(properties) "</object>")
#define HUGE_PNG "iVBORw0KGgoAAAANSUhEUgAA6mAAAOpgCAYAAACA0nVCAAAAAElEQVQ1rwYeAAAAAElFTkSuQmCC"
#define THIN_LAYER "<layer width='1' height='1048576'><data encoding='base64'/></layer>"
#define LARGE_LAYER "<layer width='9000' height='9000'><data encoding='base64'/></layer>\n"

static const struct {
    const char *text;
    enum teselo_status status;
    const char *words;
} faults[] = {
    { "\n", FORMAT, "is empty" },
    { "hello", FORMAT, "map.tmx:1: is neither XML nor JSON" },
    { "<tileset/>", FORMAT, "\"tileset\" where a Tiled map is needed" },
    { MAP("<layer>\n</group>"), FORMAT, "map.tmx:4: bad XML: mismatched tag" },
    { "<map width='2' height='2' tilewidth='4'/>", FORMAT, "has no tileheight" },
    { "<map orientation='round'/>", FORMAT, "\"round\"; it must be one of: orthogonal" },
    { "<map width='-2'/>", FORMAT, "the width of this map is -2" },
    { "<map width='4000000000'/>", LIMIT, "more than the limit of 1048576" },
    { MAP(LARGE_LAYER LARGE_LAYER), LIMIT,
      "map.tmx:4: the layers need room for more than the limit" },
    { MAP(THIN_LAYER THIN_LAYER THIN_LAYER THIN_LAYER), LIMIT, "the layers need room for more" },
    { MAP_TAG " infinite='1'>" SHEET "</tileset><layer><data>"
              "<chunk x='-99999' y='-99999' width='1' height='1'>1</chunk>"
              "<chunk x='99999' y='99999' width='1' height='1'>1</chunk></data></layer>"
              "</map>",
      LIMIT, "a layer is past the limit" },
    { MAP(CSV("1,2,3")), FORMAT, "map.tmx:3: there are 3 cells, but a size of 2x2 needs 4" },
    { MAP(CSV("1,2,3,4,1")), FORMAT, "more cells than a size of 2x2" },
    { MAP(CSV("1,2,\n3;4")), FORMAT, "map.tmx:4: \"3;4\" is not a tile's number" },
    { MAP(CSV("1,2,3,4294967296")), FORMAT, "\"4294967296\" is not" },
    { MAP(CSV("1,2,5,4")), FORMAT, "layer \"L\", cell 0,1: the tile number 5 is tile 4 of" },
    { MAP_TAG ">" CSV("0,1,0,0") "</map>", FORMAT, "cell 1,0: no tileset has the tile number 1" },
    { MAP("<tileset firstgid='5'><tile id='2'><image source='sheet.png'/></tile>"
          "</tileset>" CSV("7,6,0,0")),
      FORMAT, "cell 1,0: the tile number 6 is tile 1" },
    { MAP(SHEET "</tileset>"), FORMAT, "two tilesets have the firstgid 1" },
    { MAP(LAYER("encoding='base64'", "AQ*A")), FORMAT, "is not base64" },
    { MAP(LAYER("encoding='base64' compression='zlib'", "AQAAAAIA")), FORMAT, "are damaged" },
    { MAP(LAYER("encoding='base64' compression='zlib'", "eJxjZGBgYAJi")), FORMAT, "cut short" },
    { MAP(LAYER("encoding='base64' compression='lzma'", "")), FORMAT, "\"lzma\"" },
    { MAP("<group opacity='0,5'/>"), FORMAT, "\"0,5\"; it must be a number" },
    { MAP("<group offsetx='nan'/>"), FORMAT, "\"nan\"; it must be a number" },
    { MAP("<group tintcolor='#12345'/>"), FORMAT, "it must be a colour" },
    { MAP(OBJECTS("<object><polygon points='1,2 3'/></object>")), FORMAT, "point 2 of this" },
    { MAP(OBJECTS("<object gid='1' width='1e9' height='1'/>")), LIMIT, "larger than" },
    { MAP(OBJECTS("<object><text halign='middle'/></object>")), FORMAT, "left center right" },
    { MAP_TAG ">" SHEET "<tile id='0'><animation><frame tileid='9'/></animation></tile></tileset>"
              "</map>",
      FORMAT, "map.tmx:1: " },
    { MAP("<imagelayer><image source='gone.png'/></imagelayer>"), TESELO_ERROR_IO, "gone.png" },
    { MAP("<imagelayer><image source='map.tmx'/></imagelayer>"), FORMAT, "map.tmx:3: " },
    { MAP("<imagelayer><image source='Sheet.PNG'/></imagelayer>"), TESELO_ERROR_IO,
      "/sheet.png; letter case" },
    { MAP("<tileset firstgid='9' source='pipe'/>"), TESELO_ERROR_IO, "a device, pipe or socket" },
    { MAP("<imagelayer><image source='/dev/null'/></imagelayer>"), TESELO_ERROR_IO, "a device" },
    { MAP("<imagelayer><image source='.'/></imagelayer>"), TESELO_ERROR_IO, "is a folder" },
    { MAP("<imagelayer><image><data encoding='base64'>" HUGE_PNG "</data></image></imagelayer>"),
      LIMIT, "60000x60000" },
    { MAP("<tileset firstgid='9' source='map.tmx'/>"), FORMAT, "where a Tiled tileset is needed" },
    { MAP("<tileset firstgid='9' source='loop.tsx'/>"), FORMAT,
      "loop.tsx:1: a tileset file cannot" },
    { MAP(OBJECTS("<object template='loop.tx'/>")), FORMAT, "loop.tx:1: a template cannot" },
    { "<!DOCTYPE map [<!ENTITY a SYSTEM 'sheet.png'>]>" MAP("&a;"), TESELO_ERROR_UNSUPPORTED,
      "entities" },
    { "<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]>" MAP("&b;"), TESELO_ERROR_UNSUPPORTED,
      "entities" },
    { MAP(MARKED(PROPERTY("teselo.portal", "object", "8"))), FORMAT,
      "object 5: the portal leads nowhere" },
    { MAP(MARKED(PROPERTY("teselo.portal", "file", "gone.tmx"))), TESELO_ERROR_IO, "object 5: " },
    { MAP(MARKED(PROPERTY("teselo.walker", "bool", "true"))), FORMAT, "belongs on a tile object" },
    { JSON_LAYER("'data':[1,\n2,3,4],\n'x':?"), FORMAT, "map.tmx:5: bad JSON" },
    { JSON_LAYER("'data':[1,2,3]"), FORMAT, "map.tmx:3: there are 3 cells" },
    { JSON_LAYER("'data':[1,2,-3,4]"), FORMAT, "\"-3\" is not a tile's number" },
    { JSON_MAP("'class':'\\u0000'"), FORMAT, "a string holds \\u0000" },
    { JSON_MAP("'layers':{}"), FORMAT, "layers are not a list" },
    { JSON_MAP("'layers':[{'name':'x'}]"), FORMAT, "layer 1 is not of any type" },
};

static void prepare(void)
{
    const struct rlimit cap = { 1000 * 1000 * 1000, 1000 * 1000 * 1000 };

    if (MEMORY_IS_PLAIN)
        ck_assert_int_eq(setrlimit(RLIMIT_AS, &cap), 0);
    write_sheet("sheet.png");
}

static enum teselo_status load(const char *path)
{
    struct teselo_scene *scene;
    const enum teselo_status status = teselo_scene_load(&scene, path, nullptr, &test_error);

    teselo_scene_destroy(scene);
    return status;
}

static void assert_program_refuses(const char *path)
{
    static const char older[] = "an older picture";
    const char *const output = scratch_write("out.png", older, sizeof(older));
    struct teselo_file kept;

    ck_assert_ptr_nonnull(freopen(scratch_path("said"), "w", stderr));
    ck_assert_int_eq(
        run_program((const char *[]){ program_path(), "render", path, "-o", output, nullptr }), 1);
    ASSERT_OK(teselo_file_read(&kept, nullptr, output, &test_error));
    ck_assert(kept.size == sizeof(older) && !memcmp(kept.data, older, sizeof(older)));
    teselo_file_release(&kept);
}

START_TEST(a_fault_is_named)
{
    prepare();
    ck_assert_int_eq(mkfifo(scratch_path("pipe"), 0600), 0);
    write_sample("loop.tsx", "<tileset source='loop.tsx'/>");
    write_sample("loop.tx", "<template><object template='loop.tx'/></template>");
    ASSERT_FAILS(load(write_sample("map.tmx", faults[_i].text)), faults[_i].status,
                 faults[_i].words);
    assert_program_refuses(scratch_path("map.tmx"));
}
END_TEST

START_TEST(a_file_cut_anywhere_is_refused)
{
    char *const text = strdup(_i ? JSON_LAYER("'data':[1,2,3,4]") : MAP(CSV("1,2,3,4")));

    prepare();
    ASSERT_OK(load(write_sample("map.tmx", text)));
    for (size_t length = strlen(text) - 1; length; length--) {
        text[length] = '\0';
        ASSERT_FAILS(load(write_sample("map.tmx", text)), FORMAT, "map.tmx:");
    }
    free(text);
}
END_TEST

static const char *write_repeated(const char *const parts[4], int count)
{
    char *text;
    size_t size;
    FILE *const out = open_memstream(&text, &size);

    fputs(parts[0], out);
    for (int i = 0; i < 2 * count; i++)
        fputs(parts[1 + i / count], out);
    fputs(parts[3], out);
    ck_assert_int_eq(fclose(out), 0);

    const char *const path = write_sample("map.tmx", text);

    free(text);
    return path;
}

START_TEST(groups_nest_256_deep_and_no_deeper)
{
    static const char *const forms[][4] = {
        { MAP_TAG ">", "<group>", "</group>", "</map>" },
        { "{'width':1,'height':1,'tilewidth':1,'tileheight':1,'layers':[",
          "{'type':'group','layers':[", "]}", "]}" },
    };

    prepare();
    ASSERT_OK(load(write_repeated(forms[_i], 256)));
    ASSERT_FAILS(load(write_repeated(forms[_i], 257)), LIMIT, "nested more than 256 deep");
    ASSERT_FAILS(load(write_repeated(forms[_i], 100000)), LIMIT, "nested more than 256 deep");
}
END_TEST

START_TEST(too_many_parts_are_refused)
{
    prepare();
    ASSERT_FAILS(
        load(write_repeated((const char *[]){ MAP_TAG ">", "<group/>", "", "</map>" }, 4097)),
        LIMIT, "4096 layers");
    ASSERT_FAILS(load(write_repeated((const char *[]){ "{'a':[", "0,", "0,", "0]}" }, 1 << 21)),
                 LIMIT, "4194304 values");
    ASSERT_FAILS(
        load(write_repeated((const char *[]){ "<map>", "<a/>", "<a/>", "</map>" }, 1 << 21)), LIMIT,
        "4194304 values");
}
END_TEST

START_TEST(a_template_is_not_copied_without_end)
{
    prepare();
    ck_assert_int_eq(rename(write_repeated((const char *[]){ "<template><object name='", "long",
                                                             "name", "'/></template>" },
                                           1 << 17),
                            scratch_path("t.tx")),
                     0);
    ASSERT_FAILS(
        load(write_repeated((const char *[]){ MAP_TAG "><objectgroup>", "<object template='t.tx'/>",
                                              "", "</objectgroup></map>" },
                            2000)),
        LIMIT, "128 MiB");
}
END_TEST

START_TEST(a_broken_world_is_refused)
{
    static const char *const worlds[][2] = {
        { "{'maps':[]}", "has no maps" },
        { "{'maps':[{'x':0}]}", "has no fileName" },
        { "{'maps':[{'fileName':'all.world'}]}", "all.world:1: " },
        { "{'maps':[{'fileName':'gone.tmx','width':8,'height':8}]}", "gone.tmx" },
    };

    prepare();
    ck_assert(load(write_sample("all.world", worlds[_i][0])) != TESELO_OK);
    ck_assert_msg(strstr(test_error.message, worlds[_i][1]), "%s", test_error.message);
    assert_program_refuses(scratch_path("all.world"));
}
END_TEST

START_TEST(a_check_finds_each_problem_once)
{
    static const char text[] =
        MAP("<tileset firstgid='5'><tile id='0'><image source='a.png'/></tile>\n"
            "<tile id='1'><image source='b.png'/></tile></tileset>\n"
            "<layer width='2' height='2'><data>5,6,5,6</data></layer>\n"
            "<layer width='2' height='2'><data>1</data></layer>\n"
            "<objectgroup><object template='c.tx'/>\n<object template='c.tx'/><object x='?'/>"
            "<object><properties><property name='teselo.strat'/><property name='teselo.title.fr'/>"
            "</properties></object></objectgroup>");
    struct teselo_summary summary;

    prepare();
    ASSERT_FAILS(teselo_scene_check(write_sample("map.tmx", text), nullptr, &summary, &test_error),
                 TESELO_ERROR_IO, "a.png");
    ck_assert_uint_eq(summary.errors, 5);
    ck_assert_uint_eq(summary.warnings, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_fault_is_named, 0, TSL_COUNT(faults));
    tcase_add_loop_test(tests, a_file_cut_anywhere_is_refused, 0, 2);
    tcase_add_loop_test(tests, groups_nest_256_deep_and_no_deeper, 0, 2);
    tcase_add_loop_test(tests, a_broken_world_is_refused, 0, 4);
    tcase_add_test(tests, a_template_is_not_copied_without_end);
    tcase_add_test(tests, too_many_parts_are_refused);
    tcase_add_test(tests, a_check_finds_each_problem_once);
}
