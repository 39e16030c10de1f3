/* The loops round a tier's painters, and its table of kernels. */
#ifndef TSL_BLIT_TIER_H
#define TSL_BLIT_TIER_H

#include "blit/kernels.h"

ALWAYS_INLINE void paint_row(enum tsl_class class, uint8_t *target, const uint32_t *source,
                             size_t width);

ALWAYS_INLINE void paint_rect_565(enum tsl_class class, uint8_t *target, size_t pitch,
                                  const uint32_t *source, size_t stride, size_t width,
                                  size_t height);

/* Common tile widths get a loop of their own, which the compiler unrolls. */
#define WITH_FIXED_WIDTH(width, statement)                                                         \
    switch (width) {                                                                               \
        FIXED_WIDTH_CASE(8, statement)                                                             \
        FIXED_WIDTH_CASE(16, statement)                                                            \
        FIXED_WIDTH_CASE(32, statement)                                                            \
        FIXED_WIDTH_CASE(64, statement)                                                            \
    default: {                                                                                     \
        const size_t fixed = width;                                                                \
        statement;                                                                                 \
    }                                                                                              \
    }

#define FIXED_WIDTH_CASE(value, statement)                                                         \
    case value: {                                                                                  \
        const size_t fixed = value;                                                                \
        statement;                                                                                 \
        break;                                                                                     \
    }

ALWAYS_INLINE void paint_rect(enum tsl_class class, uint8_t *target, size_t pitch,
                              const uint32_t *source, size_t stride, size_t width, size_t height)
{
    for (size_t y = 0; y < height; y++)
        paint_row(class, target + y * pitch, source + y * stride, width);
}

ALWAYS_INLINE void paint_spans(enum tsl_class class, uint8_t *target, size_t pitch,
                               const uint32_t *source, size_t stride, size_t width, size_t height,
                               const struct tsl_span *spans, size_t left)
{
    for (size_t y = 0; y < height; y++) {
        const size_t start = spans[y].start > left ? spans[y].start : left;
        const size_t end = spans[y].end < left + width ? spans[y].end : left + width;

        if (start >= end)
            continue;

        uint8_t *const to = target + y * pitch + (start - left) * sizeof(*source);
        const uint32_t *const from = source + y * stride + start - left;

        if (spans[y].solid)
            paint_row(TSL_CLASS_OPAQUE, to, from, end - start);
        else
            paint_row(class, to, from, end - start);
    }
}

ALWAYS_INLINE void paint_cells(enum tsl_class class, uint32_t *line, const struct tsl_cell *cells,
                               size_t count, size_t offset, size_t width)
{
    for (size_t i = 0; i < count; i++)
        paint_row(class, (uint8_t *)line + cells[i].x * (ptrdiff_t)sizeof(*line),
                  cells[i].pixels + offset, width);
}

#define DEFINE_PAINTERS(name, class)                                                               \
    static void name##_rect(void *target, size_t pitch, const uint32_t *source, size_t stride,     \
                            size_t width, size_t height)                                           \
    {                                                                                              \
        WITH_FIXED_WIDTH(width, paint_rect(class, target, pitch, source, stride, fixed, height))   \
    }                                                                                              \
    static void name##_spans(void *target, size_t pitch, const uint32_t *source, size_t stride,    \
                             size_t width, size_t height, const struct tsl_span *spans,            \
                             size_t left)                                                          \
    {                                                                                              \
        paint_spans(class, target, pitch, source, stride, width, height, spans, left);             \
    }                                                                                              \
    static void name##_565(void *target, size_t pitch, const uint32_t *source, size_t stride,      \
                           size_t width, size_t height)                                            \
    {                                                                                              \
        paint_rect_565(class, target, pitch, source, stride, width, height);                       \
    }                                                                                              \
    static void name##_cells(void *line, const struct tsl_cell *cells, size_t count,               \
                             size_t offset, size_t width)                                          \
    {                                                                                              \
        WITH_FIXED_WIDTH(width, paint_cells(class, line, cells, count, offset, fixed))             \
    }

DEFINE_PAINTERS(copy, TSL_CLASS_OPAQUE)
DEFINE_PAINTERS(key, TSL_CLASS_KEYED)
DEFINE_PAINTERS(blend, TSL_CLASS_TRANSLUCENT)

#define DEFINE_TIER(tier)                                                                          \
    const struct tsl_kernels tsl_kernels_##tier = {                                                \
        .name = #tier,                                                                             \
        .paint = { copy_rect, key_rect, blend_rect },                                              \
        .paint_spans = { copy_spans, key_spans, blend_spans },                                     \
        .paint_565 = { copy_565, key_565, blend_565 },                                             \
        .paint_cells = { copy_cells, key_cells, blend_cells },                                     \
        .fill = fill,                                                                              \
        .stream = stream,                                                                          \
        .fence = fence,                                                                            \
        .pack_565 = pack_565,                                                                      \
        .repeat = repeat,                                                                          \
        .halve = halve,                                                                            \
        .stretch = stretch,                                                                        \
        .mix = mix,                                                                                \
        .tint = tint,                                                                              \
        .classify = classify,                                                                      \
    }

#endif
