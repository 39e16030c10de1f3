/* A walk through a world that is made of nothing but Tiled's files. */
#include <teselo/motion.h>

#include "base/array.h"
#include "oracle/sample.h"

constexpr int STEP_MS = 10;

#define ROOM(cells, objects)                                                                       \
    "<map width='3' height='3' tilewidth='16' tileheight='16'>"                                    \
    "<tileset firstgid='1' source='tiles.tsx'/>"                                                   \
    "<layer width='3' height='3'><data>" cells                                                     \
    "</data></layer>"                                                                              \
    "<objectgroup>" objects "</objectgroup></map>"

/* Floor, a wall, a fence with a collision shape, and the walker. */
static const char tileset[] =
    "<tileset tilewidth='16' tileheight='16'><image source='sheet.png'/>"
    "<tile id='1'><properties>"
    "<property name='teselo.blocked' type='bool' value='true'/></properties></tile>"
    "<tile id='2'><objectgroup><object width='16' height='4'/></objectgroup></tile></tileset>";

/*
 *   home  | yard      cave      W wall   F fence   @ walker
 *   . W . | . . W     . . .     P portal to the cave's start, S
 *   . @ . | . . W     S . Q     Q portal to the yard's well, o
 *   . F . | o . P     . . .
 */
static const char home[] =
    ROOM("1,2,1,1,1,1,1,3,1",
         "<object gid='4' x='16' y='32'><properties>"
         "<property name='teselo.walker' type='bool' value='true'/>"
         "<property name='teselo.speed' type='int' value='160'/></properties></object>");
static const char yard[] = ROOM("1,1,2,1,1,2,1,1,1",
                                "<object name='well' x='8' y='40'/>"
                                "<object x='32' y='32' width='16' height='16'><properties>"
                                "<property name='teselo.portal' type='file' value='cave.tmx'/>"
                                "</properties></object>");
static const char cave[] =
    ROOM("1,1,1,1,1,1,1,1,1",
         "<object x='8' y='24'><properties>"
         "<property name='teselo.start' type='bool' value='true'/></properties></object>"
         "<object x='32' y='16' width='16' height='16'><properties>"
         "<property name='teselo.portal' type='file' value='land.world'/>"
         "<property name='teselo.arrive' value='well'/></properties></object>");

struct visit {
    struct teselo_scene *scene;
    struct teselo_view *view;
    struct teselo_walker *walker;
};

static const char *write_land(void)
{
    static const uint32_t clear[32 * 32];

    write_png(scratch_path("sheet.png"), clear, 32, 32);
    write_sample("tiles.tsx", tileset);
    write_sample("home.tmx", home);
    write_sample("yard.tmx", yard);
    write_sample("cave.tmx", cave);
    return write_sample("land.world",
                        "{'maps':[{'fileName':'home.tmx','width':48,'height':48},"
                        "{'fileName':'yard.tmx','x':48,'width':48,'height':48}]}");
}

/* Walks one way for a second, or until the world changes, and must then be at a place. */
static void walk(const struct visit *visit, struct teselo_vector direction, const char *world,
                 struct teselo_place expected)
{
    const struct teselo_world *const from = teselo_view_world(visit->view);

    for (int time = 0; time < 1000 && teselo_view_world(visit->view) == from; time += STEP_MS)
        ASSERT_OK(teselo_walker_step(visit->walker, direction, STEP_MS, &test_error));

    const struct teselo_place place = teselo_walker_place(visit->walker);

    ck_assert_msg(place.map == expected.map && place.cell.x == expected.cell.x &&
                      place.cell.y == expected.cell.y,
                  "the walker is in map %u at %d,%d, not in map %u at %d,%d", place.map,
                  (int)place.cell.x, (int)place.cell.y, expected.map, (int)expected.cell.x,
                  (int)expected.cell.y);
    ck_assert_ptr_eq(teselo_view_world(visit->view), teselo_scene_find_world(visit->scene, world));
}

START_TEST(walls_stop_and_portals_lead_there_and_back)
{
    const struct teselo_vector up = { 0, -1 }, down = { 0, 1 }, right = { 1, 0 };
    struct visit visit = { .scene = scene_of(write_land()) };

    ASSERT_OK(teselo_view_create(&visit.view, visit.scene, &test_error));
    ASSERT_OK(teselo_walker_create(&visit.walker, visit.view, &test_error));
    walk(&visit, down, "land", (struct teselo_place){ 0, { 1, 1 } });
    walk(&visit, up, "land", (struct teselo_place){ 0, { 1, 1 } });
    walk(&visit, right, "land", (struct teselo_place){ 1, { 1, 1 } });
    walk(&visit, down, "land", (struct teselo_place){ 1, { 1, 2 } });
    walk(&visit, right, "cave", (struct teselo_place){ 0, { 0, 1 } });
    walk(&visit, right, "land", (struct teselo_place){ 1, { 0, 2 } });
    teselo_walker_destroy(visit.walker);
    teselo_view_destroy(visit.view);
    teselo_scene_destroy(visit.scene);
}
END_TEST

/* Each of these stands in cell 1,0, which a body meets as it crosses the top row. */
#define MARK "<properties><property name='teselo.blocked' type='bool' value='true'/></properties>"
#define SQUARE "<object x='17' y='1' width='13' height='17'>"
static const struct {
    const char *objects;
    bool blocks;
} obstacles[] = {
    { ROOM("1,1,1,1,1,1,1,1,1", SQUARE "</object>"), false },
    { ROOM("1,1,1,1,1,1,1,1,1", SQUARE MARK "</object>"), true },
    { ROOM("1,1,1,1,1,1,1,1,1", MARK SQUARE "</object>"), true },
    { ROOM("1,1,1,1,1,1,1,1,1", "<object gid='1' x='16' y='16'/>"), false },
    { ROOM("1,1,1,1,1,1,1,1,1", "<object gid='2' x='16' y='16'/>"), true },
    { ROOM("1,1,1,1,1,1,1,1,1", "<object gid='3' x='16' y='16'/>"), true },
};

START_TEST(objects_block_if_marked)
{
    struct teselo_body body = { { 2, 1 }, 4, 4 };

    write_land();

    struct teselo_scene *const scene = scene_of(write_sample("map.tmx", obstacles[_i].objects));

    ASSERT_OK(teselo_world_move(teselo_scene_world(scene, 0), &body,
                                (struct teselo_vector){ 36, 0 }, nullptr, nullptr, &test_error));
    ck_assert_double_eq(body.position.x, obstacles[_i].blocks ? 12 : 38);
    teselo_scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, walls_stop_and_portals_lead_there_and_back);
    tcase_add_loop_test(tests, objects_block_if_marked, 0, TSL_COUNT(obstacles));
}
