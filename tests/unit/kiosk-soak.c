/* A million frames of random use with a thousand reloads, after which nothing may have grown. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "unit/booth.h"

enum {
    ROUNDS = 1000,
    FRAMES_IN_A_ROUND = 1000,
    WARM_ROUNDS = 200,
    SLACK_KIB = 4096, /* the allocator's, which 5 KiB lost in each round would exceed */
};

static long count_entries(const char *path)
{
    DIR *const folder = opendir(path);
    long count = 0;

    ck_assert_ptr_nonnull(folder);
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static long peak_kib(void)
{
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void fidget(uint64_t *seed)
{
    static const char *const hotspots[] = { "cafe", "sign", "lift", "french", "stairs", "terrace" };
    const unsigned finger = random_next(seed) % 2;
    const int32_t choice = random_between(seed, 0, 199);

    if (choice < 6)
        ASSERT_OK(teselo_kiosk_trigger(booth.kiosk, hotspots[choice], &test_error));
    else if (choice == 6)
        booth_act((struct teselo_action){ .home = true });
    else
        booth_touch(choice < 30   ? TESELO_EVENT_TOUCH_DOWN
                    : choice < 60 ? TESELO_EVENT_TOUCH_UP
                                  : TESELO_EVENT_TOUCH_MOVE,
                    finger, random_between(seed, 0, 319), random_between(seed, 0, 239));
}

START_TEST(memory_and_descriptors_stay_flat)
{
    static const char settings[] = "[minimap]\ncorner = bottomright\n[home]\nmarker = hall\n"
                                   "[control]\nsocket = control\n[report]\ntaps = yes\n";
    uint64_t seed = 1;
    long memory = 0, descriptors = 0;

    booth_open(settings);

    FILE *const file = fopen(scratch_path("kiosk.ini"), "w");

    ck_assert_ptr_nonnull(file);
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        /* One in ten fails at the very end, when all has been loaded. */
        rewind(file);
        fprintf(file, "%s[idle]\ntour = %s\n", settings, round % 10 ? "cafe" : "pool");
        fflush(file);
        ck_assert_int_eq(booth_reload() == NULL, round % 10 != 0);
        while (booth_status().frames < round * FRAMES_IN_A_ROUND) {
            fidget(&seed);
            booth_run(1);
        }
        if (round % 100 == 0)
            printf("%4d reloads, %7lu frames: at most %ld KiB, %ld descriptors\n", (int)round,
                   (unsigned long)booth_status().frames, peak_kib(),
                   count_entries("/proc/self/fd"));
        fflush(stdout);
        if (round == WARM_ROUNDS) {
            memory = peak_kib();
            descriptors = count_entries("/proc/self/fd");
        }
    }
    ck_assert_int_le(peak_kib(), memory + SLACK_KIB);
    ck_assert_int_eq(count_entries("/proc/self/fd"), descriptors);
    fclose(file);
    booth_close();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, memory_and_descriptors_stay_flat);
}
