#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/color.h"
#include "base/geometry.h"
#include "base/path.h"
#include "base/table.h"
#include "support/support.h"

static const char *const paths[][3] = {
    { "maps/a.tmx", "tiles.png", "maps/tiles.png" },
    { "a.tmx", "../art/./tiles.png", "../art/tiles.png" },
    { "maps/town/a.tmx", "..\\..\\art\\tiles.png", "art/tiles.png" },
    { "../a.tmx", "../b.tsx", "../../b.tsx" },
    { "/srv/a.tmx", "../../b.tsx", "/b.tsx" },
    { "maps/a.tmx", "/art//b.png", "/art/b.png" },
};

START_TEST(paths_resolve_against_the_referring_file)
{
    char *const path = tsl_path_resolve(paths[_i][0], paths[_i][1]);

    ck_assert_str_eq(path, paths[_i][2]);
    free(path);
}

START_TEST(escaping_keeps_text_and_spells_out_the_rest)
{
    char out[64];

    ck_assert_str_eq(teselo_text_escape(out, sizeof(out), "café 地図"), "café 地図");
    ck_assert_str_eq(teselo_text_escape(out, sizeof(out), "a\n\033[2J\xff\xc2\x9b"),
                     "a\\x0a\\x1b[2J\\xff\\xc2\\x9b");
    ck_assert_str_eq(teselo_text_escape(out, 5, "café"), "caf");
}

START_TEST(a_missing_file_names_its_twin_in_another_case)
{
    struct teselo_file file;

    ck_assert_int_eq(mkdir(scratch_path("Art"), 0700), 0);
    scratch_write("Art/Tiles.PNG", "x", 1);
    ASSERT_FAILS(teselo_file_read(&file, nullptr, scratch_path("art/tiles.png"), &test_error),
                 TESELO_ERROR_IO, "Art/Tiles.PNG");
    ASSERT_FAILS(teselo_file_read(&file, nullptr, scratch_path("art/other.png"), &test_error),
                 TESELO_ERROR_NOT_FOUND, "art/other.png");
}

START_TEST(a_pipe_is_refused)
{
    struct teselo_file file;

    ck_assert_int_eq(mkfifo(scratch_path("pipe"), 0600), 0);
    ASSERT_FAILS(teselo_file_read(&file, nullptr, scratch_path("pipe"), &test_error),
                 TESELO_ERROR_IO, "not a file");
}

START_TEST(products_round_to_nearest)
{
    for (uint32_t a = 0; a < 256; a++)
        for (uint32_t b = 0; b < 256; b++)
            if (tsl_color_scale(a * 0x01010101, b) != (2 * a * b + 255) / 510 * 0x01010101)
                ck_abort_msg("%u * %u", a, b);
}

START_TEST(flips_compose_and_undo)
{
    const struct tsl_box box = { 1, 2, 4, 8 };
    const unsigned first = (unsigned)_i % 8, second = (unsigned)_i / 8;
    const struct tsl_box in_turn = tsl_box_flip(tsl_box_flip(box, first), second);
    const struct tsl_box at_once = tsl_box_flip(box, tsl_flips_then(first, second));

    ck_assert_mem_eq(&in_turn, &at_once, sizeof(box));
    ck_assert_uint_eq(tsl_flips_then(first, tsl_flips_undo(first)), 0);
}

static bool is_same(const void *item, const void *key)
{
    return item == key;
}

START_TEST(a_table_follows_additions_and_removals)
{
    struct tsl_table table = {};
    bool present[100] = {};
    uint64_t seed = 1;

    for (int step = 0; step < 10000; step++) {
        const int32_t i = random_between(&seed, 0, TSL_COUNT(present) - 1);
        const uint64_t colliding_hash = (uint64_t)i % 7 * 37;

        ck_assert_int_eq(!!tsl_table_find(&table, colliding_hash, is_same, &present[i]),
                         present[i]);
        if (present[i])
            tsl_table_remove(&table, colliding_hash, &present[i]);
        else
            ck_assert(tsl_table_add(&table, colliding_hash, &present[i]));
        present[i] = !present[i];
    }
    tsl_table_clear(&table, nullptr);
}

START_TEST(an_arena_aligns_whatever_it_gives)
{
    struct tsl_arena arena = {};

    for (size_t i = 0; i < 5000; i++)
        ck_assert_uint_eq((uintptr_t)tsl_arena_alloc(&arena, i % 61 + 1, 1) % alignof(max_align_t),
                          0);
    tsl_arena_clear(&arena);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, paths_resolve_against_the_referring_file, 0, TSL_COUNT(paths));
    tcase_add_test(tests, escaping_keeps_text_and_spells_out_the_rest);
    tcase_add_test(tests, a_missing_file_names_its_twin_in_another_case);
    tcase_add_test(tests, a_pipe_is_refused);
    tcase_add_test(tests, products_round_to_nearest);
    tcase_add_loop_test(tests, flips_compose_and_undo, 0, 64);
    tcase_add_test(tests, a_table_follows_additions_and_removals);
    tcase_add_test(tests, an_arena_aligns_whatever_it_gives);
}
