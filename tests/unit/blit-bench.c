/* What the kernels cost on pixels that are in the cache. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "base/array.h"
#include "support/plain.h"
#include "unit/blit.h"

constexpr int PIXELS = 1024;
constexpr int CALLS = 200;
constexpr int TRIALS = 50;

static const size_t tile_widths[] = { 32, 100 };

static alignas(TSL_CACHE_LINE) uint32_t source[4 * PIXELS], samples[PIXELS], target[2 * PIXELS];

static struct job make_job(const struct kernel *kernel, size_t tile_width)
{
    const size_t width = kernel->rows ? tile_width : PIXELS;
    struct job job = {
        .target = (uint8_t *)target,
        .source = source,
        .samples = samples,
        .pitch = width * sizeof(*target),
        .stride = width,
        .width = width,
        .height = PIXELS / width,
        .class = kernel->class,
        .color = 0xc0a08060,
        .weight = 100,
        .times = 2,
    };
    uint64_t random = 1;

    for (size_t i = 0; i < TSL_COUNT(source); i++)
        source[i] = plain_premultiply(random_color(&random, kernel->class));
    for (uint32_t i = 0; i < PIXELS; i++)
        samples[i] = i * 200;
    for (size_t y = 0; y < job.height; y++)
        job.spans[y].end = (uint16_t)width;
    job_list_cells(&job);
    return job;
}

/* Prints a line for each job, which `measure` completes. */
static void for_each_job(void (*measure)(const struct kernel *kernel, const struct job *job))
{
    for (const struct kernel *kernel = kernels; kernel < kernels + kernel_count; kernel++) {
        for (size_t i = 0; i < (kernel->rows ? TSL_COUNT(tile_widths) : 1); i++) {
            const struct job job = make_job(kernel, tile_widths[i]);

            printf("%-12s %4zu x %-2zu", kernel->name, job.width, job.height);
            measure(kernel, &job);
            putchar('\n');
        }
    }
}

static double nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void time_job(const struct kernel *kernel, const struct job *job)
{
    const struct tsl_kernels *tier;
    bool usable;

    for (size_t i = 0; (tier = tsl_kernels_tier(i, &usable)) && usable; i++) {
        double best = INFINITY;

        for (int trial = 0; trial < TRIALS; trial++) {
            const double start = nanoseconds();

            for (int call = 0; call < CALLS; call++)
                kernel->call(tier, job);
            best = fmin(best, nanoseconds() - start);
        }
        printf("  %s %6.3f", tier->name, best / (double)(CALLS * job->width * job->height));
    }
}

void time_kernels(void)
{
    puts("Nanoseconds for each pixel of a kernel's width:");
    for_each_job(time_job);
}

/* The script counts the instructions between one visit to this function and the next. */
[[gnu::noinline]] static void trace_mark(void)
{
    __asm__ volatile("" ::: "memory");
}

static void trace_job(const struct kernel *kernel, const struct job *job)
{
    const struct tsl_kernels *const tier = tsl_kernels_best();

    kernel->call(tier, job); /* so that the dynamic linker has done its part */
    trace_mark();
    kernel->call(tier, job);
    trace_mark();
    printf(" %s", tier->name);
}

void trace_kernels(void)
{
    for_each_job(trace_job);
}
