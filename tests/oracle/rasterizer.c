/*
 * Random maps against Tiled's own programs. TESELO_SEEDS asks for more of them, and TESELO_KEEP
 * names a folder in which to leave the maps and both pictures.
 */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "oracle/random-map.h"

constexpr int DEFAULT_SEEDS = 80;
constexpr int SEEDS_FOR_EACH_EXPORT = 3;

struct name {
    char path[PATH_MAX];
};

static struct name name_for(int seed, const char *suffix)
{
    const char *const kept = getenv("TESELO_KEEP");
    struct name name;

    snprintf(name.path, sizeof(name.path), "%s/%d%s", kept ? kept : scratch_path("."), seed,
             suffix);
    return name;
}

/* Tiled 1.8 has no oblique maps. */
static enum teselo_orientation orientation_for(int seed)
{
    return (enum teselo_orientation)(seed % TESELO_OBLIQUE);
}

START_TEST(a_random_map_equals_tmxrasterizer)
{
    const struct name map = name_for(_i, ".tmx"), export = name_for(_i, ".expected.png");
    const struct tolerance tolerance =
        write_random_map(map.path, orientation_for(_i), (uint64_t)_i);
    const int time = _i % 13 * RANDOM_MAP_BEAT + RANDOM_MAP_BEAT / 2;
    struct teselo_scene *const scene = scene_of(map.path);
    char advance[64];

    snprintf(advance, sizeof(advance), "--advance-animations=%d", time);
    ck_assert(!run_program((const char *[]){ "tmxrasterizer", "--no-smoothing", advance, map.path,
                                             export.path, nullptr }));
    teselo_scene_set_time(scene, (uint64_t)time);

    const struct picture got = picture_of_scene(scene), expected = picture_load(export.path);

    if (getenv("TESELO_KEEP"))
        write_png(name_for(_i, ".got.png").path, got.pixels, got.width, got.height);
    assert_similar(got, expected, tolerance, map.path);
    assert_windows_agree(scene, got, (uint64_t)_i, map.path);
    teselo_scene_destroy(scene);
    free(got.pixels);
    free(expected.pixels);
}
END_TEST

START_TEST(its_json_export_gives_the_same_pixels)
{
    const int seed = _i * SEEDS_FOR_EACH_EXPORT;
    const struct name map = name_for(seed, ".tmx"), json = name_for(seed, ".json");

    write_random_map(map.path, orientation_for(seed), (uint64_t)seed);
    /* Keeps the editor away from the user's own settings. */
    setenv("XDG_CONFIG_HOME", scratch_path("settings"), 1);
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    ck_assert(!run_program(
        (const char *[]){ "tiled", "--export-map", "json", map.path, json.path, nullptr }));

    const struct picture got = picture_of_file(json.path), expected = picture_of_file(map.path);

    assert_similar(got, expected, (struct tolerance){}, json.path);
    free(got.pixels);
    free(expected.pixels);
}
END_TEST

START_TEST(windows_on_an_oblique_map_agree)
{
    const struct name map = name_for(_i, ".oblique.tmx");

    write_random_map(map.path, TESELO_OBLIQUE, (uint64_t)_i);

    struct teselo_scene *const scene = scene_of(map.path);
    const struct picture whole = picture_of_scene(scene);

    assert_windows_agree(scene, whole, (uint64_t)_i, map.path);
    teselo_scene_destroy(scene);
    free(whole.pixels);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *const asked = getenv("TESELO_SEEDS");
    const int seeds = asked ? (int)strtol(asked, nullptr, 10) : DEFAULT_SEEDS;

    if (run_program((const char *[]){ "tmxrasterizer", "--version", nullptr }))
        skip_tests("Tiled is not installed");
    tcase_add_loop_test(tests, a_random_map_equals_tmxrasterizer, 0, seeds);
    tcase_add_loop_test(tests, windows_on_an_oblique_map_agree, 0, seeds / TESELO_OBLIQUE);
    tcase_add_loop_test(tests, its_json_export_gives_the_same_pixels, 0,
                        seeds / SEEDS_FOR_EACH_EXPORT);
}
