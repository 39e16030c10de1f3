#include "support/support.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

constexpr int EXIT_SKIPPED = 77;
constexpr int TIMEOUT_SECONDS = 300;
constexpr int OPEN_FOLDERS = 16;

struct teselo_error test_error;

static char scratch_root[] = "/tmp/teselo-test-XXXXXX";
static char scratch_folder[sizeof(scratch_root) + sizeof("/XXXXXX")];
static struct tsl_arena scratch_paths;

void assert_status(enum teselo_status got, enum teselo_status expected, const char *words,
                   const char *file, int line)
{
    if (got != expected)
        ck_abort_msg("%s:%d: status %d, expected %d: %s", file, line, got, expected,
                     got ? test_error.message : "no error");
    if (words && !strstr(test_error.message, words))
        ck_abort_msg("%s:%d: \"%s\" lacks \"%s\"", file, line, test_error.message, words);
}

void skip_tests(const char *reason)
{
    printf("skipped: %s\n", reason);
    exit(EXIT_SKIPPED);
}

const char *corpus_folder(void)
{
    const char *const folder = getenv("TESELO_CORPUS");

    if (!folder || !*folder)
        skip_tests("TESELO_CORPUS is not set");
    return folder;
}

uint32_t random_next(uint64_t *state)
{
    uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);

    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)(mixed >> 32);
}

int32_t random_between(uint64_t *state, int32_t low, int32_t high)
{
    return (int32_t)(low + random_next(state) % ((int64_t)high - low + 1));
}

const char *scratch_path(const char *name)
{
    char path[PATH_MAX];

    if (!*scratch_folder) {
        snprintf(scratch_folder, sizeof(scratch_folder), "%s/XXXXXX", scratch_root);
        ck_assert_ptr_nonnull(mkdtemp(scratch_folder));
    }
    snprintf(path, sizeof(path), "%s/%s", scratch_folder, name);
    return tsl_arena_string(&scratch_paths, path);
}

const char *scratch_write(const char *name, const void *data, size_t size)
{
    const char *const path = scratch_path(name);
    FILE *const file = fopen(path, "wb");

    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(data, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

static void forget_scratch(void)
{
    *scratch_folder = '\0';
    tsl_arena_clear(&scratch_paths);
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

int run_tests(void)
{
    Suite *const suite = suite_create(program_invocation_short_name);
    TCase *const tests = tcase_create("all");
    static SRunner *runner; /* static, so that a skip leaks nothing */

    suite_add_tcase(suite, tests);
    runner = srunner_create(suite);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, nullptr, forget_scratch);
    add_tests(tests);
    if (!mkdtemp(scratch_root)) {
        perror(scratch_root);
        return EXIT_FAILURE;
    }
    srunner_run_all(runner, CK_ENV);

    const int failed = srunner_ntests_failed(runner);

    srunner_free(runner);
    nftw(scratch_root, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
