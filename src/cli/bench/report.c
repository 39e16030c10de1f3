#include "cli/bench/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <teselo/blit.h>

#include "cli/bench/common.h"
#include "cli/bench/machine.h"
#include "cli/output.h"

/* Raised when a field changes its meaning or a scene its content. */
constexpr int JSON_VERSION = 1;
constexpr int NAME_WIDTH = 24;

static const char *format_name(enum teselo_format format)
{
    return format == TESELO_FORMAT_RGB565 ? "rgb565" : "xrgb8888";
}

static const char *redraw_name(const struct options *options)
{
    return options->redraw == REDRAW_DAMAGE ? "damage" : "full";
}

static const char *device_name(const struct target *target)
{
    return target->display ? teselo_display_screen(target->display)->device : "memory";
}

static json_t *point_to_json(struct optional_point point)
{
    return point.given ? json_pack("[II]", (json_int_t)point.value.x, (json_int_t)point.value.y)
                       : json_null();
}

json_t *report_describe(const struct options *options, const struct target *target)
{
    const struct machine machine = machine_describe();

    /* clang-format off */
    return json_pack("{si ss ss s{ss sI sI ss ss} s{si si ss sf si si ss si si so so so sI sI sb}}",
        "version", JSON_VERSION,
        "teselo", teselo_version(),
        "tier", teselo_cpu_tier(),
        "machine",
            "cpu", machine.cpu,
            "cores", (json_int_t)machine.cores,
            "cache_bytes", (json_int_t)machine_last_cache(),
            "governor", machine.governor,
            "compiler", machine.compiler,
        "settings",
            "width", options->size.width,
            "height", options->size.height,
            "format", format_name(target->surface.format),
            "zoom", options->zoom,
            "rotate", 90 * (int)options->rotation,
            "threads", (int)options->threads,
            "redraw", redraw_name(options),
            "seed", (int)options->seed,
            "repeat", (int)options->repeat,
            "at", point_to_json(options->at),
            "scroll", point_to_json(options->scroll),
            "target", text_to_json(device_name(target)),
            "buffers", (json_int_t)target->count,
            "buffer_bytes", (json_int_t)target->count * (json_int_t)target->stride,
            "cached", target->surface.cached);
    /* clang-format on */
}

/* Events a second. A clock may be too coarse to see an idle frame. */
static double rate(double ms)
{
    return ms > 0 ? 1000 / ms : 0;
}

static double megapixel_rate(const struct result *result, double ms)
{
    return (double)result->pixels / 1e6 * rate(ms);
}

static bool was_presented(const struct report *report, const struct result *result)
{
    return report->target->display && !result->blits;
}

static json_t *median_if(bool measured, struct samples *samples)
{
    return measured ? json_real(samples_median(samples)) : json_null();
}

static json_t *result_to_json(const struct report *report, struct result *result)
{
    struct samples *draw = &result->draw;

    /* clang-format off */
    return json_pack("{so ss sI sI sI sf sf sf sf sf sf sf sf sf sf so so so so}",
        "name", text_to_json(result->name),
        "kind", result->blits ? "kernel" : "scene",
        "samples", (json_int_t)draw->count,
        "pixels", (json_int_t)result->pixels,
        "blits", (json_int_t)result->blits,
        "median_ms", samples_median(draw),
        "min_ms", samples_percentile(draw, 0),
        "p25_ms", samples_percentile(draw, 25),
        "p75_ms", samples_percentile(draw, 75),
        "p99_ms", samples_percentile(draw, 99),
        "max_ms", samples_percentile(draw, 100),
        "limit_ms", result->limit_ms,
        "frames_per_second", rate(samples_median(draw)),
        "megapixels_per_second", megapixel_rate(result, samples_median(draw)),
        "first_frame_ms", samples_median(&result->first_frame),
        "load_ms", median_if(!result->blits, &result->load),
        "present_ms", median_if(was_presented(report, result), &result->present),
        "flip_ms", median_if(was_presented(report, result), &result->flip),
        "checksum", json_sprintf("%016" PRIx64, result->checksum));
    /* clang-format on */
}

static void print_heading(const struct report *report)
{
    const struct options *options = report->options;
    const struct target *target = report->target;
    const struct machine machine = machine_describe();

    printf("Teselo %s, %s kernels, %s\n%s, %ld cores, governor %s\n", teselo_version(),
           teselo_cpu_tier(), machine.compiler, machine.cpu, machine.cores, machine.governor);
    printf("%dx%d %s, %s redraw, threads: %u, target: %s", options->size.width,
           options->size.height, format_name(target->surface.format), redraw_name(options),
           options->threads, device_name(target));
    if (!target->display)
        printf(", %s buffers: %zu", target->surface.cached ? "hot" : "cold", target->count);
    printf("\n\n%-*s%9s%9s%10s%10s%10s%8s%9s%9s%s\n", NAME_WIDTH, "", "ms", "p99 ms", "frames/s",
           "Mpixel/s", "limit ms", "x limit", "first ms", "load ms",
           target->display ? " present ms  flip ms" : "");
}

static void print_row(const struct report *report, struct result *result)
{
    const double ms = samples_median(&result->draw);
    char name[256];

    teselo_text_escape(name, sizeof(name), result->name);
    if (printf("%-*s", NAME_WIDTH, name) > NAME_WIDTH)
        printf("\n%*s", NAME_WIDTH, "");
    printf("%9.3f%9.3f%10.0f%10.0f%10.3f%8.2f", ms, samples_percentile(&result->draw, 99), rate(ms),
           megapixel_rate(result, ms), result->limit_ms, ms * rate(result->limit_ms) / 1000);
    if (!result->blits)
        printf("%9.2f%9.1f", samples_median(&result->first_frame), samples_median(&result->load));
    if (was_presented(report, result))
        printf("%11.3f%9.3f", samples_median(&result->present), samples_median(&result->flip));
    printf("\n");
    fflush(stdout);
}

enum teselo_status report_add(struct report *report, struct result *result,
                              struct teselo_error *error)
{
    if (!report->options->json) {
        if (!report->results)
            print_heading(report);
        print_row(report, result);
    }
    if (!report->results)
        report->results = json_array();
    return json_array_append_new(report->results, result_to_json(report, result))
               ? out_of_memory(error)
               : TESELO_OK;
}

int report_finish(const struct report *report)
{
    if (!report->options->json) {
        printf("\nThe limit is the time just to fill as many pixels of the same buffers.\n");
        return EXIT_SUCCESS;
    }

    json_t *root = report_describe(report->options, report->target);
    const json_int_t memory = (json_int_t)process_peak_memory();

    if (json_object_set_new(root, "peak_memory_bytes", json_integer(memory)) ||
        (report->options->file ? json_object_update(root, json_array_get(report->results, 0))
                               : json_object_set(root, "results", report->results))) {
        json_decref(root);
        root = nullptr;
    }
    return print_json(root);
}

void report_release(struct report *report)
{
    json_decref(report->results);
    report->results = nullptr;
}
