/* What an export cannot show: properties, shapes, parallax, worlds and portals. */
#include <stdlib.h>

#include "base/color.h"
#include "oracle/sample.h"

static struct teselo_scene *load(const char *name, const char *text)
{
    write_sheet("sheet.png");
    return scene_of(write_sample(name, text));
}

static uint32_t color_at(struct teselo_scene *scene, struct teselo_rect window, int x, int y)
{
    const struct picture picture = picture_of_window(scene, window, false);
    const uint32_t color = picture.pixels[y * picture.width + x] | TSL_OPAQUE;

    free(picture.pixels);
    return color;
}

static const struct teselo_property *property(const struct teselo_properties *properties,
                                              const char *name, enum teselo_property_type type)
{
    const struct teselo_property *const found = teselo_properties_find(properties, name);

    ck_assert_ptr_nonnull(found);
    ck_assert_int_eq(found->type, type);
    return found;
}

START_TEST(properties_are_the_same_in_xml_and_json)
{
    static const char *const texts[] = {
        MAP_TAG
        " class='Town'><properties><property name='text'>a &amp;\nb</property>"
        "<property name='pi' type='float' value='3.14'/>"
        "<property name='ink' type='color' value='#80102030'/>"
        "<property name='next' type='file' value='x/../b.tmx'/>"
        "<property name='door' type='class' propertytype='Door'><properties>"
        "<property name='open' type='bool' value='true'/></properties></property>"
        "<property name='list' type='list'><item type='int' value='7'/>"
        "<item type='list'><item value='in'/></item></property></properties></map>",
        JSON_MAP("'class':'Town','properties':[{'name':'text','type':'string',"
                 "'value':'a &\\nb'},{'name':'pi','type':'float','value':3.14},"
                 "{'name':'ink','type':'color','value':'#80102030'},{'name':'next',"
                 "'type':'file','value':'b.tmx'},{'name':'door','type':'class',"
                 "'propertytype':'Door','value':{'open':true}},{'name':'list','type':'list',"
                 "'value':[{'type':'int','value':7},{'type':'list',"
                 "'value':[{'type':'string','value':'in'}]}]}]"),
    };
    struct teselo_scene *const scene = load("map.tmx", texts[_i]);
    const struct teselo_properties *const all = &teselo_map_info(map_of(scene, 0))->properties;
    const struct teselo_properties *const door =
        &property(all, "door", TESELO_PROPERTY_CLASS)->members;
    const struct teselo_properties *const list =
        &property(all, "list", TESELO_PROPERTY_LIST)->members;

    ck_assert_str_eq(all->class_name, "Town");
    ck_assert_uint_eq(all->count, 6);
    ck_assert_str_eq(property(all, "text", TESELO_PROPERTY_STRING)->text, "a &\nb");
    ck_assert_str_eq(property(all, "pi", TESELO_PROPERTY_FLOAT)->text, "3.14");
    ck_assert_double_eq(property(all, "ink", TESELO_PROPERTY_COLOR)->number, 0x80102030);
    ck_assert_str_eq(property(all, "next", TESELO_PROPERTY_FILE)->text, scratch_path("b.tmx"));
    ck_assert_str_eq(door->class_name, "Door");
    ck_assert_double_eq(property(door, "open", TESELO_PROPERTY_BOOL)->number, 1);
    ck_assert_uint_eq(list->count, 2);
    ck_assert_double_eq(list->items[0].number, 7);
    ck_assert_str_eq(list->items[1].members.items[0].text, "in");
    teselo_scene_destroy(scene);
}
END_TEST

START_TEST(an_object_overrides_its_template)
{
    write_sample("t.tx",
                 "<template><object name='pond' type='Water' width='6' height='2'>"
                 "<properties><property name='depth' type='int' value='1'/>"
                 "<property name='fish' type='int' value='2'/></properties><ellipse/>"
                 "</object></template>");

    struct teselo_scene *const scene =
        load("map.tmx", MAP("<objectgroup><object template='t.tx' width='9'><properties>"
                            "<property name='depth' type='int' value='5'/></properties></object>"
                            "<object><text>Hi</text></object></objectgroup>"));
    const struct teselo_layer *const layer = teselo_map_layer(map_of(scene, 0), 0);
    const struct teselo_object *const pond = teselo_layer_object(layer, 0);

    ck_assert_int_eq(pond->shape, TESELO_SHAPE_ELLIPSE);
    ck_assert_str_eq(pond->name, "pond");
    ck_assert_str_eq(pond->properties.class_name, "Water");
    ck_assert(pond->width == 9 && pond->height == 2 && pond->properties.count == 2);
    ck_assert_double_eq(property(&pond->properties, "depth", TESELO_PROPERTY_INT)->number, 5);
    ck_assert_double_eq(property(&pond->properties, "fish", TESELO_PROPERTY_INT)->number, 2);
    ck_assert_str_eq(teselo_layer_object(layer, 1)->text, "Hi");
    teselo_scene_destroy(scene);
}
END_TEST

START_TEST(text_keeps_its_style)
{
    static const char *const texts[] = {
        MAP("<objectgroup><object><text fontfamily='Serif' pixelsize='9' wrap='1' "
            "color='#80102030' bold='1' italic='1' underline='1' strikeout='1' "
            "kerning='0' halign='justify' valign='center'>a</text></object><object>"
            "<text>b</text></object></objectgroup>"),
        JSON_MAP("'layers':[{'type':'objectgroup','objects':[{'text':{'text':'a',"
                 "'fontfamily':'Serif','pixelsize':9,'wrap':true,'color':'#80102030',"
                 "'bold':true,'italic':true,'underline':true,'strikeout':true,"
                 "'kerning':false,'halign':'justify','valign':'center'}},"
                 "{'text':{'text':'b'}}]}]"),
    };
    struct teselo_scene *const scene = load("map.tmx", texts[_i]);
    const struct teselo_layer *const layer = teselo_map_layer(map_of(scene, 0), 0);
    const struct teselo_text_style *const rich = &teselo_layer_object(layer, 0)->text_style;
    const struct teselo_text_style *const plain = &teselo_layer_object(layer, 1)->text_style;

    ck_assert_str_eq(rich->family, "Serif");
    ck_assert(rich->pixel_size == 9 && rich->color == 0x80102030 && rich->wrap && rich->no_kerning);
    ck_assert(rich->bold && rich->italic && rich->underline && rich->strikeout);
    ck_assert(rich->halign == TESELO_TEXT_JUSTIFY && rich->valign == TESELO_TEXT_MIDDLE);
    ck_assert(plain->pixel_size == 16 && plain->color == TSL_OPAQUE && !plain->no_kerning);
    ck_assert(plain->halign == TESELO_TEXT_LEFT && plain->valign == TESELO_TEXT_TOP);
    teselo_scene_destroy(scene);
}
END_TEST

/* A tile of 8x4 in a cell of 4x4 becomes 4x2, in the middle. */
START_TEST(a_fitted_tile_keeps_its_aspect)
{
    struct teselo_scene *const scene =
        load("map.tmx", MAP_TAG
             ">"
             "<tileset firstgid='1' tilewidth='8' tileheight='4' tilerendersize='grid'"
             " fillmode='preserve-aspect-fit'>"
             "<image source='sheet.png'/></tileset>" CSV("1,0,0,0") "</map>");
    const struct teselo_rect whole = { 0, 0, 8, 8 };

    for (int y = 0; y < 4; y++) {
        ck_assert_uint_eq(color_at(scene, whole, 1, y), y % 3 ? RED : PICTURE_BACKGROUND);
        ck_assert_uint_eq(color_at(scene, whole, 2, y), y % 3 ? GREEN : PICTURE_BACKGROUND);
    }
    teselo_scene_destroy(scene);
}
END_TEST

START_TEST(tiles_and_layers_carry_their_marks)
{
    struct teselo_scene *const scene =
        load("map.tmx",
             MAP_TAG ">" SHEET
                     "<grid orientation='isometric' width='4' height='2'/><tile id='1'>"
                     "<properties><property name='teselo.blocked' type='bool' value='true'/>"
                     "<property name='teselo.footprint' type='string' value='3x2'/>"
                     "<property name='teselo.anchor' type='string' value='1, 2'/></properties>"
                     "<objectgroup><object width='2' height='2'/></objectgroup></tile></tileset>"
                     "<layer width='2' height='2'><properties>"
                     "<property name='teselo.blocked' type='bool' value='true'/>"
                     "<property name='teselo.sorted' type='bool' value='true'/>"
                     "<property name='teselo.pin' type='string' value='bottom'/></properties>"
                     "<data>2,0,0,0</data></layer></map>");
    const struct teselo_map *const map = map_of(scene, 0);
    const struct teselo_layer *const layer = teselo_map_layer(map, 0);
    const struct teselo_vector diamond[] = { { 2, 2 }, { 4, 3 }, { 2, 4 }, { 0, 3 } };
    struct teselo_tile_info info;
    uint32_t first;

    ASSERT_OK(teselo_tile_get_info(teselo_map_tileset(map, 0, &first), 1, &info, &test_error));
    ck_assert(info.blocked && info.footprint.width == 3 && info.footprint.height == 2);
    ck_assert(info.anchor.x == 1 && info.anchor.y == 2);
    ck_assert(info.shape_count == 1 && info.shapes->point_count == 4);
    for (size_t i = 0; i < 4; i++) {
        ck_assert_double_eq(info.shapes->position.x + info.shapes->points[i].x, diamond[i].x);
        ck_assert_double_eq(info.shapes->position.y + info.shapes->points[i].y, diamond[i].y);
    }
    ck_assert_uint_eq(teselo_layer_cell(layer, 0, 0), 2 | TESELO_CELL_BLOCKED);
    ck_assert_uint_eq(teselo_layer_cell(layer, 1, 0), 0);
    ck_assert(teselo_layer_style(layer).sorted);
    ck_assert_int_eq(teselo_layer_style(layer).pin, TESELO_ALIGN_BOTTOM);
    teselo_scene_destroy(scene);
}
END_TEST

/* The shift is (1 - 0.5 * 0.5) * (the centre, 8 + 8, plus the origin, 4) = 15. */
START_TEST(parallax_multiplies_in_groups)
{
    struct teselo_scene *const scene =
        load("map.tmx", MAP_TAG " parallaxoriginx='4'>" SHEET
                                "</tileset><group parallaxx='0.5'><imagelayer parallaxx='0.5'>"
                                "<image source='sheet.png'/></imagelayer></group></map>");
    const struct teselo_rect window = { 8, 0, 16, 8 };

    ck_assert_uint_eq(color_at(scene, window, 6, 0), PICTURE_BACKGROUND);
    ck_assert_uint_eq(color_at(scene, window, 7, 0), RED);
    teselo_scene_destroy(scene);
}
END_TEST

START_TEST(tints_multiply_and_modes_blend)
{
    struct teselo_scene *const scene = load(
        "map.tmx", MAP(CSV("1,0,0,0") "<group tintcolor='#ff80ff'>"
                                      "<layer width='2' height='2' mode='add' tintcolor='#ffff00'>"
                                      "<data>4,0,0,0</data></layer></group>"));

    ck_assert_uint_eq(color_at(scene, (struct teselo_rect){ 0, 0, 8, 8 }, 0, 0), 0xffff4000);
    teselo_scene_destroy(scene);
}
END_TEST

START_TEST(a_world_places_its_maps)
{
    static const char *const texts[] = {
        "{'type':'world','maps':[{'fileName':'m-1_0.tmx','x':-6,'y':3,'width':8,"
        "'height':8},{'fileName':'m0_1.tmx','x':2,'y':11}]}",
        "{'patterns':[{'regexp':'m(-?\\\\d+)_(\\\\d+)\\\\.tmx','multiplierX':8,"
        "'multiplierY':8,'offsetX':2,'offsetY':3}]}",
    };

    write_sample("m-1_0.tmx", MAP(CSV("1,1,1,1")));
    write_sample("m0_1.tmx", MAP(CSV("2,2,2,2")));

    struct teselo_scene *const scene = load("all.world", texts[_i]);
    const struct teselo_rect bounds = teselo_world_bounds(teselo_scene_world(scene, 0));
    const struct teselo_rect whole = { 0, 0, 16, 16 };
    uint32_t first;

    ck_assert(bounds.x == -6 && bounds.y == 3 && bounds.width == 16 && bounds.height == 16);
    ck_assert_uint_eq(color_at(scene, whole, 7, 7), RED);
    ck_assert_uint_eq(color_at(scene, whole, 8, 7), PICTURE_BACKGROUND);
    ck_assert_uint_eq(color_at(scene, whole, 8, 8), GREEN);
    ck_assert_ptr_eq(teselo_map_tileset(map_of(scene, 0), 0, &first),
                     teselo_map_tileset(map_of(scene, 1), 0, &first));
    teselo_scene_destroy(scene);
}
END_TEST

static void assert_portal(const struct teselo_world *world, struct teselo_place from,
                          const char *name, struct teselo_place to)
{
    const struct teselo_portal *const portal = teselo_world_find_portal(world, from);

    ck_assert_ptr_nonnull(portal);
    ck_assert_pstr_eq(portal->world, name);
    ck_assert(portal->to.map == to.map && portal->to.cell.x == to.cell.x &&
              portal->to.cell.y == to.cell.y);
}

START_TEST(portals_link_maps_and_worlds)
{
    write_sample("home.tmx",
                 MAP("<objectgroup><object id='1' gid='2' x='4' y='8'><properties>"
                     "<property name='teselo.walker' type='bool' value='true'/>"
                     "<property name='teselo.stand-up' type='int' value='2'/>"
                     "<property name='teselo.walk-left' type='int' value='3'/></properties>"
                     "</object><object id='2' x='1' y='1'><properties>"
                     "<property name='teselo.portal' type='object' value='1'/></properties>"
                     "</object></objectgroup>"));
    write_sample("yard.tmx",
                 MAP("<objectgroup><object id='1' width='8' height='4'><properties>"
                     "<property name='teselo.portal' type='file' value='cave.tmx'/></properties>"
                     "</object><object id='2' name='well' x='1' y='5'/></objectgroup>"));
    write_sample("cave.tmx",
                 MAP("<objectgroup><object id='1' x='5' y='1'><properties>"
                     "<property name='teselo.start' type='bool' value='true'/></properties>"
                     "</object><object id='2'><properties>"
                     "<property name='teselo.portal' type='file' value='yard.tmx'/>"
                     "<property name='teselo.arrive' type='string' value='well'/></properties>"
                     "</object></objectgroup>"));

    struct teselo_scene *const scene =
        load("land.world", "{'maps':[{'fileName':'home.tmx'},{'fileName':'yard.tmx','x':8}]}");
    const struct teselo_world *const land = teselo_scene_find_world(scene, "land");
    const struct teselo_start *const start = teselo_world_start(land);

    ck_assert(start->walker && start->place.cell.x == 1 && start->place.cell.y == 1);
    ck_assert_uint_eq(start->standing[TESELO_FACING_LEFT], 1);
    ck_assert_uint_eq(start->walking[TESELO_FACING_LEFT], 3);
    ck_assert_uint_eq(start->walking[TESELO_FACING_UP], 2);
    ck_assert_uint_eq(color_at(scene, (struct teselo_rect){ 0, 0, 8, 8 }, 5, 5),
                      PICTURE_BACKGROUND);
    assert_portal(land, (struct teselo_place){}, nullptr, start->place);
    for (int x = 0; x < 2; x++)
        assert_portal(land, (struct teselo_place){ 1, { x, 0 } }, "cave",
                      (struct teselo_place){ 0, { 1, 0 } });
    ck_assert_ptr_null(teselo_world_portal(land, 3));
    assert_portal(teselo_scene_find_world(scene, "cave"), (struct teselo_place){}, "land",
                  (struct teselo_place){ 1, { 0, 1 } });
    ck_assert_ptr_null(teselo_scene_world(scene, 2));
    teselo_scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests)
{
#ifdef HAVE_PCRE2
    tcase_add_loop_test(tests, a_world_places_its_maps, 0, 2);
#else
    tcase_add_test(tests, a_world_places_its_maps);
#endif
    tcase_add_loop_test(tests, properties_are_the_same_in_xml_and_json, 0, 2);
    tcase_add_test(tests, an_object_overrides_its_template);
    tcase_add_loop_test(tests, text_keeps_its_style, 0, 2);
    tcase_add_test(tests, a_fitted_tile_keeps_its_aspect);
    tcase_add_test(tests, tiles_and_layers_carry_their_marks);
    tcase_add_test(tests, parallax_multiplies_in_groups);
    tcase_add_test(tests, tints_multiply_and_modes_blend);
    tcase_add_test(tests, portals_link_maps_and_worlds);
}
