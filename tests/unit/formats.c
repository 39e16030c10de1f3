/* What gridded sheets, classic maps and manifests load as, read back through the API. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(*(array))))

#define ASSERT_POINT(point, expected_x, expected_y)                                                \
    do {                                                                                           \
        ck_assert_int_eq((point).x, expected_x);                                                   \
        ck_assert_int_eq((point).y, expected_y);                                                   \
    } while (0)

/* K is the key, g a line, B a marker, o an opaque pixel, and a dot is the key inside a tile. */
static enum teselo_status cut_gridded(struct teselo_tileset **tileset, const char *drawing)
{
    const struct teselo_size size = {
        (int32_t)strcspn(drawing, "/"),
        (int32_t)((strlen(drawing) + 1) / (strcspn(drawing, "/") + 1)),
    };
    uint32_t colors[128], *color = colors;
    struct teselo_image *image;

    for (const char *c = drawing; *c; c++)
        if (*c != '/')
            *color++ = *c == 'g'   ? 0xff00ff00
                       : *c == 'B' ? 0xff0000ff
                       : *c == 'o' ? 0xffff00ff
                                   : 0xff123456;
    ASSERT_OK(teselo_image_create(&image, size, colors, &test_error));
    ASSERT_OK(teselo_tileset_create(tileset, &test_error));

    const enum teselo_status status =
        teselo_tileset_add_gridded_sheet(*tileset, image, &test_error);

    teselo_image_destroy(image);
    return status;
}

static struct teselo_tile_info info_of(const struct teselo_tileset *tileset, uint32_t tile)
{
    struct teselo_tile_info info;

    ASSERT_OK(teselo_tile_get_info(tileset, tile, &info, &test_error));
    return info;
}

static const struct {
    const char *drawing;
    struct teselo_size size;
    struct teselo_point anchors[2];
} good_sheets[] = {
    { "KggBgKgBgg/go...go.../g....B..../B....g....", { 4, 3 }, { { 2, 2 }, { 1, 1 } } },
    /* With closing lines. */
    { "KggBgKgBggK/go...go...g/g....B....g/B....g....g/KggggKggggK",
      { 4, 3 },
      { { 2, 2 }, { 1, 1 } } },
    /* A marker may be a segment's first pixel, and an axis without one has the default. */
    { "KBgggKgggg/go...Bo.../g....g..../g....g....", { 4, 3 }, { { 0, 2 }, { 2, 0 } } },
    { "KggB/go../B.../KBgg/Bo../g...", { 3, 2 }, { { 2, 1 }, { 0, 0 } } },
    /* The lines are whatever is commonest. */
    { "KBBBgKBBBB/Bo...Bo.../g....B..../B....B....", { 4, 3 }, { { 3, 1 }, { 2, 2 } } },
};

START_TEST(a_gridded_sheet_describes_itself)
{
    struct teselo_tileset *tileset;

    ASSERT_OK(cut_gridded(&tileset, good_sheets[_i].drawing));
    ck_assert_uint_eq(teselo_tileset_count(tileset), 2);
    for (uint32_t tile = 0; tile < 2; tile++) {
        const struct teselo_tile_info info = info_of(tileset, tile);

        ck_assert_mem_eq(&info.size, &good_sheets[_i].size, sizeof(info.size));
        ck_assert_mem_eq(&info.anchor, &good_sheets[_i].anchors[tile], sizeof(info.anchor));
        for (int64_t x = 0; x < 2; x++) {
            bool opaque;

            ASSERT_OK(teselo_tile_is_opaque(tileset, tile, (struct teselo_point){ x, 0 }, &opaque,
                                            &test_error));
            ck_assert_int_eq(opaque, x == 0);
        }
    }
    teselo_tileset_destroy(tileset);
}

START_TEST(an_unused_cell_needs_no_lines)
{
    struct teselo_tileset *tileset;

    ASSERT_OK(cut_gridded(&tileset, "KgggKggg/g...g.../g...g.../KBggK.../g......./g......."));
    ck_assert_uint_eq(teselo_tileset_count(tileset), 4);
    ASSERT_POINT(info_of(tileset, 2).anchor, 0, 1);
    ASSERT_POINT(info_of(tileset, 3).anchor, 1, 1);
    teselo_tileset_destroy(tileset);
}

static const char *const bad_sheets[][2] = {
    { "KggggKgBBg/g....g..../g....g....",
      "tile 1: two markers in the line above it, at pixels 7,0 and 8,0" },
    { "Kgggg/g..../g..../Kgggg/B..../B....",
      "tile 1: two markers in the line left of it, at pixels 0,4 and 0,5" },
    { "KgggKggKgggg/g...g..g....", "tile 1: uneven grid: a crossing at pixel 7,0" },
    { "KggKgggKg/g..g...g.", "tile 1: uneven grid: no crossing at pixel 6,0" },
    { "KgggKgg/g...g..", "tile 1: uneven grid: the image ends at pixel 6,0" },
    { "KKK/KKK", "not a gridded sheet" },
};

START_TEST(a_bad_grid_names_the_tile_and_the_pixel)
{
    struct teselo_tileset *tileset;

    ASSERT_FAILS(cut_gridded(&tileset, bad_sheets[_i][0]), TESELO_ERROR_FORMAT, bad_sheets[_i][1]);
    ck_assert_uint_eq(teselo_tileset_count(tileset), 0);
    teselo_tileset_destroy(tileset);
}

/* Files by their ending, whatever their folder. Every image is a black one of 320x320. */
struct files {
    struct teselo_file manifest, map, image;
    unsigned map_reads, image_reads;
    char last_map[64];
};

static struct teselo_file text_file(const char *text)
{
    return (struct teselo_file){ .data = text, .size = strlen(text) };
}

static struct files make_files(const char *manifest, const char *map)
{
    static uint32_t pixels[320][320];
    const struct teselo_surface sheet = {
        .pixels = pixels, .pitch = sizeof(*pixels), .width = 320, .height = 320
    };
    struct files files = { .manifest = text_file(manifest), .map = text_file(map) };

    ASSERT_OK(teselo_surface_save_png(&sheet, scratch_path("sheet.png"), &test_error));
    ASSERT_OK(teselo_file_read(&files.image, nullptr, scratch_path("sheet.png"), &test_error));
    return files;
}

/* Serves a copy of the exact size, so that the sanitizer sees any read past it. */
static enum teselo_status serve(void *user, const char *path, struct teselo_file *file,
                                struct teselo_error *error)
{
    struct files *const files = user;
    const struct teselo_file *source = &files->manifest;

    if (strstr(path, ".map")) {
        snprintf(files->last_map, sizeof(files->last_map), "%s", path);
        files->map_reads++;
        source = &files->map;
    } else if (strstr(path, ".png")) {
        files->image_reads++;
        source = &files->image;
    } else if (!strstr(path, ".teselo")) {
        return teselo_error_set(error, TESELO_ERROR_NOT_FOUND, "%s: no such file", path);
    }

    void *const copy = malloc(source->size + !source->size);

    memcpy(copy, source->data, source->size);
    *file = (struct teselo_file){ copy, source->size, free, copy };
    return TESELO_OK;
}

static struct teselo_scene *load(struct files *files)
{
    const struct teselo_load_options options = { .reader = { serve, files } };
    struct teselo_scene *scene;

    ASSERT_OK(teselo_scene_load(&scene, "game/a.teselo", &options, &test_error));
    return scene;
}

static void finish(struct teselo_scene *scene, struct files *files)
{
    teselo_scene_destroy(scene);
    teselo_file_release(&files->image);
}

/* The world keeps the map. */
static const struct teselo_map *map_of(struct teselo_world *world, uint32_t number)
{
    struct teselo_map *map;

    ASSERT_OK(teselo_world_get_map(world, number, &map, &test_error));
    teselo_map_destroy(map);
    return map;
}

/* Spells a row's cells as "tileset:tile", or "-" if empty, with a "!" if blocked. */
static void assert_row(const struct teselo_map *map, const char *layer, const char *expected)
{
    char text[256] = "";

    for (int32_t x = 0; x < teselo_map_layout(map)->columns; x++) {
        const uint32_t cell = teselo_layer_cell(teselo_map_find_layer(map, layer), x, 0);
        uint32_t tile;
        const struct teselo_tileset *const tileset = teselo_map_cell_tile(map, cell, &tile);

        if (tileset)
            snprintf(strchr(text, '\0'), 16, "%s:%u%s ", teselo_tileset_info(tileset)->name, tile,
                     cell & TESELO_CELL_BLOCKED ? "!" : "");
        else
            snprintf(strchr(text, '\0'), 16, "- ");
    }
    ck_assert_str_eq(text, expected);
}

#define SHEETS                                                                                     \
    "[tileset g]\nimage = g.png\ntile = 16x16\n"                                                   \
    "[tileset s]\nimage = s.png\ntile = 16x16\n"                                                   \
    "[tileset t]\nimage = t.png\ntile = 16x32\n"

START_TEST(triad_codes_give_ground_structure_and_status)
{
    struct files files = make_files(SHEETS "[world w]\nformat = triad\nmaps = w.map\ncells = 7x1\n"
                                           "ground = g\nstructures = s, t\n",
                                    "601020 0E3\t002\r\n:14\xff\xf7"
                                    "0005");
    struct teselo_scene *const scene = load(&files);
    const struct teselo_map *const map = map_of(teselo_scene_world(scene, 0), 0);

    assert_row(map, "ground", "g:6! g:0 g:0! g:0 g:10 g:207 g:0! ");
    assert_row(map, "structures", "- s:2 s:221 s:200 t:1 s:199 t:0 ");
    ck_assert(!teselo_layer_style(teselo_map_find_layer(map, "ground")).sorted);
    ck_assert(teselo_layer_style(teselo_map_find_layer(map, "structures")).sorted);
    finish(scene, &files);
}

START_TEST(mappy_counts_from_first)
{
    static const char *const manifests[] = {
        SHEETS "[world w]\nformat = mappy\nmaps = w.map\nground = t\n",
        SHEETS "[world w]\nformat = mappy\nmaps = w.map\nground = t\nfirst = 0\n",
    };
    static const uint8_t bytes[20] = { 3, [4] = 1, [12] = 1, [16] = 199 };
    struct files files = make_files(manifests[_i], "");

    files.map = (struct teselo_file){ .data = bytes, .size = sizeof(bytes) };

    struct teselo_scene *const scene = load(&files);
    const struct teselo_map *const map = map_of(teselo_scene_world(scene, 0), 0);

    assert_row(map, "ground", _i ? "- t:1 t:199 " : "- t:0 t:198 ");
    ck_assert_int_eq(teselo_map_layout(map)->cell.width, 16);
    ck_assert_int_eq(teselo_map_layout(map)->cell.height, 32);
    finish(scene, &files);
}

static const char full_manifest[] = "[portal gate]\n"
                                    "from = earth 11 10,56     ; world, map, cell\n"
                                    "to = mars 35 2,1\n"
                                    "[tileset ground]\n"
                                    "image = tiles.png\n"
                                    "tile = 64x32              ; leave out for a gridded sheet\n"
                                    "margin = 1\n"
                                    "spacing = 2\n"
                                    "key = #ff00ff\n"
                                    "anchor = 30,29\n"
                                    "[tileset things]\n"
                                    "image = things.png\n"
                                    "tile = 32x64\n"
                                    "[tileset twin]\n"
                                    "image = things.png\n"
                                    "tile = 32x64\n"
                                    "[tile things 7]\n"
                                    "footprint = 3x2\n"
                                    "anchor = -1,70\n"
                                    "blocked = yes\n"
                                    "frames = 7, 8\n"
                                    "durations = 100, 250\n"
                                    "[world earth]\n"
                                    "format = triad\n"
                                    "maps = earth/Mapa{n}.map\n"
                                    "grid = 10x10\n"
                                    "wrap = xy\n"
                                    "ground = ground\n"
                                    "structures = things\n"
                                    "start = 11 15,30\n"
                                    "walker = things 9\n"
                                    "walker-walking = 1, 2, 3, 4\n"
                                    "walker-speed = 90.5\n"
                                    "backdrop = sky.png\n"
                                    "backdrop-parallax = 0.5\n"
                                    "[world mars]\n"
                                    "format = triad\n"
                                    "maps = ..\\mars{n}.map\n"
                                    "grid = 4x9\n"
                                    "cells = 3x2\n"
                                    "cell = 20x10\n"
                                    "layout = isometric\n"
                                    "wrap = y\n"
                                    "ground = ground\n"
                                    "walker = twin 0\n";

START_TEST(a_manifest_describes_tiles)
{
    struct files files = make_files(full_manifest, "000000000000000000");
    struct teselo_scene *const scene = load(&files);
    struct teselo_world *const mars = teselo_scene_find_world(scene, "mars");
    const struct teselo_tileset *const ground =
        teselo_map_tileset(map_of(mars, 0), 0, &(uint32_t){});
    const struct teselo_tile_info seven =
        info_of(teselo_world_start(teselo_scene_world(scene, 0))->walker, 7);
    const struct teselo_tile_info twin = info_of(teselo_world_start(mars)->walker, 7);
    static const struct teselo_frame frames[] = { { 7, 100 }, { 8, 250 } };

    ck_assert_uint_eq(teselo_tileset_count(ground), 36);
    ASSERT_POINT(info_of(ground, 35).anchor, 30, 29);
    ASSERT_POINT(seven.anchor, -1, 70);
    ck_assert(seven.blocked && seven.footprint.width == 3 && seven.footprint.height == 2);
    ck_assert_uint_eq(seven.frame_count, 2);
    ck_assert(!memcmp(seven.frames, frames, sizeof(frames)));
    ASSERT_POINT(twin.anchor, 16, 63);
    ck_assert(!twin.blocked && !twin.frame_count);
    finish(scene, &files);
}

START_TEST(a_manifest_describes_worlds)
{
    struct files files = make_files(full_manifest, "000000000000000000");
    struct teselo_scene *const scene = load(&files);
    struct teselo_world *const earth = teselo_scene_world(scene, 0);
    struct teselo_world *const mars = teselo_scene_find_world(scene, "mars");
    const struct teselo_grid *const grid = teselo_world_grid(mars);
    const struct teselo_start *const start = teselo_world_start(earth);
    const struct teselo_portal *const gate =
        teselo_world_find_portal(earth, (struct teselo_place){ 11, { 10, 56 } });

    /* Map 93 is 9 maps of 30 cells of 64 pixels along, and 3 of 60 of 32 down. */
    ck_assert_uint_eq(teselo_world_pixel_to_place(earth, (struct teselo_point){ 19199, 5760 }).map,
                      93);
    ck_assert_uint_eq(teselo_world_pixel_to_place(earth, (struct teselo_point){ 19200, 5760 }).map,
                      3);
    ck_assert(start->has_place && start->place.map == 11 && start->speed == 90.5);
    ASSERT_POINT(start->place.cell, 15, 30);
    for (uint32_t facing = 0; facing < 4; facing++) {
        ck_assert_uint_eq(start->standing[facing], 9);
        ck_assert_uint_eq(start->walking[facing], facing + 1);
    }
    ck_assert_str_eq(gate->world, "mars");
    ck_assert_uint_eq(gate->to.map, 35);
    ASSERT_POINT(gate->to.cell, 2, 1);
    ck_assert(grid->columns == 4 && grid->rows == 9 && !grid->wrap_x && grid->wrap_y);
    ck_assert_int_eq(teselo_map_layout(map_of(mars, 35))->orientation, TESELO_ISOMETRIC);
    ck_assert_str_eq(files.last_map, "mars35.map");
    finish(scene, &files);
}

START_TEST(many_worlds_open_without_their_maps_and_stay_apart)
{
    constexpr int WORLDS = 32000;
    char *text;
    size_t size;
    FILE *const out = open_memstream(&text, &size);

    for (int i = 0; i < WORLDS; i++)
        fprintf(out,
                "[tileset g%d]\nimage = g.png\ntile = 64x32\n"
                "[world w%d]\nformat = triad\nmaps = w%d/{n}.map\ngrid = 10x10\ncells = 1x1\n"
                "ground = g%d\nstart = 11 0,0\nbackdrop = sky.png\n"
                "[portal]\nfrom = w%d 0 0,0\nto = w%d 99 0,0\n",
                i, i, i ? i : 1, i, i, (i + 1) % WORLDS);
    fclose(out);

    struct files files = make_files(text, "500");
    struct teselo_scene *const scene = load(&files);
    const struct teselo_place place = { 7, { 0, 0 } };

    ck_assert_ptr_eq(teselo_scene_world(scene, WORLDS - 1),
                     teselo_scene_find_world(scene, "w31999"));
    ck_assert_uint_eq(files.map_reads, 0);
    ck_assert_uint_eq(files.image_reads, 2);

    /* These two are made of the same files. */
    ASSERT_OK(teselo_world_set_cell(teselo_scene_world(scene, 0), place, 0, 0, &test_error));
    assert_row(map_of(teselo_scene_world(scene, 0), 7), "ground", "- ");
    assert_row(map_of(teselo_scene_world(scene, 1), 7), "ground", "g0:5 ");
    ck_assert_str_eq(files.last_map, "game/w1/7.map");
    finish(scene, &files);
    free(text);
}

struct listener {
    const char *wanted;
    bool found;
    uint64_t errors;
};

static void listen(void *user, enum teselo_log_level level, const char *message)
{
    struct listener *const listener = user;

    listener->found |= !strcmp(message, listener->wanted);
    listener->errors += level == TESELO_LOG_ERROR;
}

START_TEST(a_check_lists_whatever_stops_a_load)
{
    static const char letters[] = "\n\r\t ;=[],-x0129{}#\"\xff";
    struct files files = make_files("", "000000000000000000");
    char text[sizeof(full_manifest)];
    uint64_t seed = 3, refused = 0;

    for (int round = 0; round < 150; round++) {
        struct teselo_load_options options = { .reader = { serve, &files } };
        struct listener listener = { .wanted = test_error.message };
        struct teselo_summary summary;
        struct teselo_scene *scene;

        memcpy(text, full_manifest, sizeof(text));
        for (int i = 0; i <= round % 4; i++)
            text[random_between(&seed, 0, COUNT(text) - 2)] =
                letters[random_between(&seed, 0, COUNT(letters) - 2)];
        files.manifest = text_file(text);
        if (!teselo_scene_load(&scene, "a.teselo", &options, &test_error)) {
            teselo_scene_destroy(scene);
            continue;
        }
        refused++;
        ck_assert_ptr_null(scene);
        options.log = (struct teselo_log){ listen, &listener };
        ck_assert_int_ne(teselo_scene_check("a.teselo", &options, &summary, nullptr), TESELO_OK);
        ck_assert_msg(listener.found, "the check lacks: %s", listener.wanted);
        ck_assert_uint_eq(summary.errors, listener.errors);
    }
    ck_assert_uint_gt(refused, 75);
    finish(nullptr, &files);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_gridded_sheet_describes_itself, 0, COUNT(good_sheets));
    tcase_add_test(tests, an_unused_cell_needs_no_lines);
    tcase_add_loop_test(tests, a_bad_grid_names_the_tile_and_the_pixel, 0, COUNT(bad_sheets));
    tcase_add_test(tests, triad_codes_give_ground_structure_and_status);
    tcase_add_loop_test(tests, mappy_counts_from_first, 0, 2);
    tcase_add_test(tests, a_manifest_describes_tiles);
    tcase_add_test(tests, a_manifest_describes_worlds);
    tcase_add_test(tests, many_worlds_open_without_their_maps_and_stay_apart);
    tcase_add_test(tests, a_check_lists_whatever_stops_a_load);
}
