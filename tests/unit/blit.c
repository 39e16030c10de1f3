/* Gives plain arithmetic and every tier the same input, at every width and alignment. */
#include "unit/blit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "support/canvas.h"
#include "support/plain.h"

constexpr int MAX_WIDTH = 130; /* past the longest unrolled loop, twice */
constexpr int CHECKED_ROWS = 3;
constexpr int MAX_PADDING = 8;
constexpr int MAX_TIMES = 19;
constexpr int MARGIN = 2 * TSL_CACHE_LINE;
constexpr int ROOM = 1 << 14;
/* Placements below this one are offsets from the first guard page. */
constexpr int FLUSH_WITH_END = TSL_CACHE_LINE;

/* The tiers that this CPU can run, the scalar reference first. */
static const struct tsl_kernels *tiers[8];
static size_t tier_count;

struct rig {
    const struct kernel *kernel;
    uint64_t random;
    struct guarded source, target;
    uint32_t samples[MAX_WIDTH];
    uint8_t noise[ROOM], expected[ROOM];
};

static size_t random_below(uint64_t *state, size_t limit)
{
    return random_next(state) % limit;
}

/* Half of the time they are as far apart as they may be. */
static const uint32_t *random_samples(struct rig *rig, size_t count)
{
    constexpr int LONGEST_STEP = 384;
    const size_t step =
        random_next(&rig->random) % 2 ? LONGEST_STEP : random_below(&rig->random, LONGEST_STEP);
    const size_t first = random_below(&rig->random, 1000);

    for (size_t i = 0; i < count; i++)
        rig->samples[i] = (uint32_t)(first + i * step);
    return rig->samples;
}

static struct job random_job(struct rig *rig, size_t width)
{
    uint64_t *const random = &rig->random;
    struct job job = { .width = width, .class = rig->kernel->class };

    job.color = random_next(random);
    job.weight = random_next(random) % 256;
    job.samples = random_samples(rig, width);
    job.height = rig->kernel->rows ? 1 + random_below(random, CHECKED_ROWS) : 1;
    job.stride = width + random_below(random, MAX_PADDING);
    job.pitch = (width + random_below(random, MAX_PADDING)) * sizeof(uint32_t);
    job.left = random_below(random, MAX_PADDING);
    job.times = random_next(random) % 3 ? 1 + random_below(random, MAX_TIMES) : 2;
    for (size_t y = 0; y < job.height; y++) {
        const size_t end = random_below(random, width + 2 * MAX_PADDING);

        job.spans[y] = (struct tsl_span){ (uint16_t)random_below(random, end + 1), (uint16_t)end,
                                          random_below(random, 4) == 0 };
    }
    return job;
}

static const uint32_t *place_source(struct rig *rig, const struct job *job, size_t placement)
{
    const size_t used = rig->kernel->reach(job);
    const size_t room = rig->source.size / sizeof(uint32_t) - used;
    const uint32_t *const first = (const void *)rig->source.bytes;

    if (placement == FLUSH_WITH_END)
        return first + room;
    return placement ? first + random_below(&rig->random, room) : first;
}

static void check_job(struct rig *rig, size_t width, size_t placement)
{
    const struct kernel *const kernel = rig->kernel;
    struct job job = random_job(rig, width);
    const size_t pixel_bytes = kernel->bytes ? kernel->bytes : job.times * sizeof(uint32_t);
    const size_t used = (job.height - 1) * job.pitch + width * pixel_bytes, seen = used + MARGIN;
    const bool at_end = placement == FLUSH_WITH_END;
    const size_t offset = at_end ? MARGIN : placement;
    uint8_t *const window = rig->target.bytes + (at_end ? rig->target.size - seen : 0);
    const uint8_t *const noise = rig->noise + random_below(&rig->random, ROOM - seen);

    job.source = place_source(rig, &job, placement);
    job_list_cells(&job);
    job.target = rig->expected + offset;
    memcpy(rig->expected, noise, seen);
    for (size_t y = 0; y < job.height; y++)
        for (size_t x = 0; x < width; x++)
            kernel->plain(&job, x, y);

    job.target = window + offset;
    for (size_t i = 0; i < tier_count; i++) {
        memcpy(window, noise, seen);
        kernel->call(tiers[i], &job);
        if (!memcmp(window, rig->expected, seen))
            continue;

        size_t at = 0;

        while (window[at] == rig->expected[at])
            at++;
        ck_abort_msg("%s %s, %zux%zu at placement %zu: byte %td is %02x, expected %02x",
                     tiers[i]->name, kernel->name, width, job.height, placement,
                     window + at - job.target, window[at], rig->expected[at]);
    }
}

START_TEST(kernels_match_at_every_width_and_alignment)
{
    struct rig rig = { .kernel = &kernels[_i],
                       .random = (uint64_t)_i,
                       .source = guarded_create(ROOM),
                       .target = guarded_create(ROOM) };
    uint32_t *const source = (void *)rig.source.bytes;
    const size_t step = rig.kernel->aligned ? sizeof(uint32_t) : 1;

    random_bytes(&rig.random, rig.noise, sizeof(rig.noise));
    for (size_t i = 0; i < rig.source.size / sizeof(*source); i++)
        source[i] = plain_premultiply(random_color(&rig.random, rig.kernel->class));
    for (size_t width = 0; width <= MAX_WIDTH; width += rig.kernel->stepped ? TSL_STRETCH_STEP : 1)
        for (size_t placement = 0; placement <= FLUSH_WITH_END; placement += step)
            check_job(&rig, width, placement);
    guarded_destroy(rig.source);
    guarded_destroy(rig.target);
}

START_TEST(every_product_is_rounded_once)
{
    for (uint32_t factor = 0; factor < 256; factor++) {
        uint32_t above[256], blended[256], tinted[256];

        for (uint32_t value = 0; value < 256; value++) {
            above[value] = (255 - factor) << 24;
            blended[value] = tinted[value] = value * 0x01010101;
        }
        tiers[_i]->paint[TSL_CLASS_TRANSLUCENT](blended, 0, above, 0, 256, 1);
        tiers[_i]->tint(tinted, factor * 0x01010101, 256);
        for (uint32_t value = 0; value < 256; value++) {
            const uint32_t product = (uint32_t)(value * factor / 255.0 + 0.5) * 0x01010101;

            if (tinted[value] != product || blended[value] != above[value] + product)
                ck_abort_msg("%s: %u * %u tints to %08x and blends to %08x", tiers[_i]->name, value,
                             factor, tinted[value], blended[value]);
        }
    }
}

/* Tries a single odd pixel at each place of a row. */
static void check_classify(const struct tsl_kernels *tier, uint32_t *row, size_t count,
                           uint32_t usual, uint32_t odd)
{
    for (size_t x = 0; x < count; x++)
        row[x] = usual;
    for (size_t x = 0; x < count; x++) {
        row[x] = odd;
        if (tier->classify(row, count) != plain_class(row, count))
            ck_abort_msg("%s: %08x at %zu among %zu of %08x gives class %d", tier->name, odd, x,
                         count, usual, tier->classify(row, count));
        row[x] = usual;
    }
}

START_TEST(one_pixel_decides_the_class)
{
    static const uint32_t samples[] = { 0,          0x01000000, 0x7f7f7f7f, 0x80000000,
                                        0xfefefefe, 0xff000000, 0xffffffff };
    const struct guarded memory = guarded_create(ROOM);
    uint32_t *const first = (void *)memory.bytes, *const end = (void *)(memory.bytes + memory.size);

    ck_assert_int_eq(tiers[_i]->classify(end, 0), TSL_CLASS_EMPTY);
    for (size_t count = 1; count <= 50; count++)
        for (size_t usual = 0; usual < TSL_COUNT(samples); usual++)
            for (size_t odd = 0; odd < TSL_COUNT(samples); odd++)
                check_classify(tiers[_i], odd % 2 ? first : end - count, count, samples[usual],
                               samples[odd]);
    guarded_destroy(memory);
}

START_TEST(the_environment_caps_the_tier)
{
    setenv("TESELO_CPU", tiers[_i]->name, true);
    ck_assert_str_eq(teselo_cpu_tier(), tiers[_i]->name);
    unsetenv("TESELO_CPU");
    ck_assert_str_eq(teselo_cpu_tier(), tiers[tier_count - 1]->name);
}

START_TEST(a_fill_sets_each_pixel_and_no_padding)
{
    constexpr int WIDEST = 4200; /* past the row that a fill prepares, in both formats */
    uint64_t random = (uint64_t)_i;
    uint32_t row[WIDEST];

    setenv("TESELO_CPU", tiers[_i]->name, true);
    for (int32_t width = 0; width < WIDEST; width += width < 70 ? 1 : 129) {
        const enum teselo_format format = random_next(&random) % 2;
        struct canvas canvas = canvas_create(&random, (struct teselo_size){ width, 3 }, format);
        const uint32_t color = random_next(&random);

        for (int32_t x = 0; x < width; x++)
            row[x] = color;
        ASSERT_OK(teselo_surface_fill(&canvas.surface, color, &test_error));
        canvas_expect(&canvas, row, 0, tiers[_i]->name);
        canvas_destroy(&canvas);
    }
}

void add_tests(TCase *tests)
{
    const struct tsl_kernels *tier;
    bool usable;

    for (size_t i = 0; (tier = tsl_kernels_tier(i, &usable)); i++) {
        printf("%s: %s\n", tier->name, usable ? "tested" : "skipped, since this CPU lacks it");
        if (usable)
            tiers[tier_count++] = tier;
    }
    fflush(stdout);
    tcase_add_loop_test(tests, kernels_match_at_every_width_and_alignment, 0, (int)kernel_count);
    tcase_add_loop_test(tests, every_product_is_rounded_once, 0, (int)tier_count);
    tcase_add_loop_test(tests, one_pixel_decides_the_class, 0, (int)tier_count);
    tcase_add_loop_test(tests, the_environment_caps_the_tier, 0, (int)tier_count);
    tcase_add_loop_test(tests, a_fill_sets_each_pixel_and_no_padding, 0, (int)tier_count);
    add_sampler_tests(tests);
}

int main(int argc, char **argv)
{
    if (argc == 1)
        return run_tests();
    if (argc == 2 && !strcmp(argv[1], "--bench")) {
        time_kernels();
        return EXIT_SUCCESS;
    }
    if (argc == 2 && !strcmp(argv[1], "--trace")) {
        trace_kernels();
        return EXIT_SUCCESS;
    }
    fprintf(stderr, "Usage: %s [--bench | --trace]\n", argv[0]);
    return 2;
}
