/* A million frames of random use with a thousand reloads, after which nothing may have grown. */
#include <dirent.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "kiosk/kiosk.h"
#include "unit/booth.h"

constexpr int ROUNDS = 1000;
constexpr int FRAMES_IN_A_ROUND = 1000;
constexpr int SPELL = 100; /* rounds between two readings */
/* A quarter of a byte lost in each frame would exceed the first. Pages vary by 4 MiB either
 * way. */
constexpr int HEAP_SLACK_KIB = 192;
constexpr int RESIDENT_SLACK_KIB = 8192;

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

static long resident_kib(void)
{
    FILE *const file = fopen("/proc/self/statm", "r");
    char line[128];

    ck_assert(file && fgets(line, sizeof(line), file));
    fclose(file);
    return strtol(strchr(line, ' '), nullptr, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

struct reading {
    long heap, resident, descriptors;
};

/* Always in the same state: at home, newly loaded, and with the old content gone. */
static struct reading take_reading(const char *settings)
{
    write_text("kiosk.ini", settings);
    booth_act((struct teselo_action){ .home = true });
    ck_assert_pstr_eq(booth_reload(), nullptr);
    while (booth.kiosk->reload.errand.running) {
        booth_run(1);
        usleep(200);
    }

    const struct mallinfo2 heap = mallinfo2();
    const struct reading reading = { (long)((heap.uordblks + heap.hblkhd) / 1024), resident_kib(),
                                     count_entries("/proc/self/fd") };

    printf("%4zu reloads, %7d frames: %ld KiB allocated, %ld KiB resident, %ld descriptors\n",
           booth.reloads, (int)booth_status().frames, reading.heap, reading.resident,
           reading.descriptors);
    fflush(stdout);
    return reading;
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
    struct reading readings[ROUNDS / SPELL] = {};
    const struct reading *const warm = readings + 1, *const last = readings + ROUNDS / SPELL - 1;

    booth_open(settings);

    FILE *const file = fopen(scratch_path("kiosk.ini"), "w");

    ck_assert_ptr_nonnull(file);
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        /* One in ten fails at the very end, when all has been loaded. */
        ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
        fprintf(file, "%s[idle]\ntour = %s\n", settings, round % 10 ? "cafe" : "pool");
        fflush(file);
        ck_assert_int_eq(booth_reload() == nullptr, round % 10 != 0);
        while (booth_status().frames < round * FRAMES_IN_A_ROUND) {
            fidget(&seed);
            booth_run(1);
        }
        if (round % SPELL == 0)
            readings[round / SPELL - 1] = take_reading(settings);
    }
    ck_assert_int_le(last->heap, warm->heap + HEAP_SLACK_KIB);
    ck_assert_int_le(last->resident, warm->resident + RESIDENT_SLACK_KIB);
    ck_assert_int_eq(last->descriptors, warm->descriptors);
    fclose(file);
    booth_close();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, memory_and_descriptors_stay_flat);
}
