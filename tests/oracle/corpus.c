/* Public maps against the pictures that Tiled 1.12 exported from them. */
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "oracle/sample.h"

/* These have translucent, turned or scaled tiles. Every other map must be exact. */
static const struct {
    const char *name;
    struct tolerance tolerance;
} inexact[] = {
    { "grass_and_water.", { .channel = 2 } },
    { "/sewers.", { .channel = 2 } },
    { "/test_hexagonal_tile_60x60x30.", { .channel = 2, .neighbours = true } },
    { "/objecttemplates.", { .neighbours = true } },
    { "/sandbox.", { .channel = 6, .neighbours = true } },
    { "/sandbox2.", { .channel = 6 } },
};

static glob_t maps;

static struct tolerance tolerance_for(const char *path)
{
    for (size_t i = 0; i < TSL_COUNT(inexact); i++)
        if (strstr(path, inexact[i].name))
            return inexact[i].tolerance;
    return (struct tolerance){};
}

/* One picture has the editor's pins on three point objects, which are no part of the map. */
static void remove_pins(struct picture expected, struct picture got)
{
    for (int pin = 448; pin <= 576; pin += 64)
        for (int y = 32; y < 67; y++)
            for (int x = pin - 12; x < pin + 12; x++)
                expected.pixels[y * expected.width + x] = got.pixels[y * got.width + x];
}

/* The program has parallax in a window, and none in a whole map. */
static bool has_parallax(const struct teselo_map *map)
{
    const struct teselo_layer *layer;

    for (size_t i = 0; (layer = teselo_map_layer(map, i)); i++)
        if (teselo_layer_style(layer).parallax.x != 1 || teselo_layer_style(layer).parallax.y != 1)
            return true;
    return false;
}

START_TEST(a_map_equals_its_picture)
{
    const struct teselo_rect windows[] = { { -13, -7, 201, 151 }, { 37, 11, 333, 257 } };
    const char *const path = maps.gl_pathv[_i];
    char picture[PATH_MAX];

    snprintf(picture, sizeof(picture), "%.*s.expected.png", (int)(strrchr(path, '.') - path), path);

    struct teselo_scene *const scene = scene_of(path);
    const struct picture got = picture_from_program(path, nullptr),
                         expected = picture_load(picture);

    if (strstr(path, "/objecttemplates."))
        remove_pins(expected, got);
    assert_similar(got, expected, tolerance_for(path), path);
    assert_windows_agree(scene, got, (uint64_t)_i, path);
    for (size_t i = 0; i < TSL_COUNT(windows) && !has_parallax(map_of(scene, 0)); i++) {
        const struct picture part = picture_from_program(path, &windows[i]);

        assert_crop(part, windows[i], got, path);
        free(part.pixels);
    }
    teselo_scene_destroy(scene);
    free(got.pixels);
    free(expected.pixels);
}
END_TEST

void add_tests(TCase *tests)
{
    static const char *const depths[] = { "*", "*/*", "*/*/*" };

    for (size_t i = 0; i < TSL_COUNT(depths); i++) {
        char pattern[PATH_MAX];

        snprintf(pattern, sizeof(pattern), "%s/%s/*.tmx", corpus_folder(), depths[i]);
        glob(pattern, i ? GLOB_APPEND : 0, nullptr, &maps);
    }
    if (!maps.gl_pathc)
        skip_tests("the corpus has no maps");
    tcase_add_loop_test(tests, a_map_equals_its_picture, 0, (int)maps.gl_pathc);
}
