/* Frames that redraw only what has changed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/geometry.h"
#include "unit/render.h"

constexpr int MAX_BUFFERS = 5;
constexpr int SEQUENCES = 5; /* for each seed */
constexpr int STEPS = 30;

struct buffer {
    struct canvas canvas;
    unsigned frame; /* the one that it holds, or 0 */
};

struct sequence {
    struct model *model;
    struct teselo_renderer *renderer;
    enum teselo_format format;
    struct buffer buffers[MAX_BUFFERS];
    int32_t buffer_count;
    unsigned frames;
    struct painting last;
    char context[160];
};

static bool same_size(struct teselo_size a, struct teselo_size b)
{
    return a.width == b.width && a.height == b.height;
}

static bool is_damaged(const struct teselo_damage *damage, int64_t x, int64_t y)
{
    for (size_t i = 0; i < damage->count; i++)
        if (tsl_box_holds(tsl_box_from_rect(damage->rects[i]), x, y))
            return true;
    return false;
}

static void check_damage(const struct sequence *sequence, const struct teselo_damage *damage,
                         const struct painting *now)
{
    const struct teselo_size size = now->size;
    const bool comparable = same_size(size, sequence->last.size);

    ck_assert_uint_le(damage->count, TESELO_MAX_DAMAGE);
    for (size_t i = 0; i < damage->count; i++) {
        const struct tsl_box box = tsl_box_from_rect(damage->rects[i]);

        if (tsl_box_empty(box) || !tsl_box_contains(tsl_box_at(0, 0, size.width, size.height), box))
            ck_abort_msg("%s: damage is empty or outside the surface", sequence->context);
        for (size_t j = 0; j < i; j++)
            if (tsl_box_meets(box, tsl_box_from_rect(damage->rects[j])))
                ck_abort_msg("%s: damage overlaps", sequence->context);
    }
    for (int32_t i = 0; i < size.width * size.height; i++)
        if ((!comparable || now->colors[i] != sequence->last.colors[i]) &&
            !is_damaged(damage, i % size.width, i / size.width))
            ck_abort_msg("%s: (%d, %d) has changed but is not in the damage", sequence->context,
                         i % size.width, i / size.width);
}

static struct buffer *next_buffer(struct sequence *sequence, struct teselo_size size)
{
    struct model *const model = sequence->model;
    struct buffer *const buffer = &sequence->buffers[roll(model, 0, sequence->buffer_count - 1)];
    const struct teselo_surface *const surface = &buffer->canvas.surface;

    if (!same_size(size, (struct teselo_size){ surface->width, surface->height }) ||
        chance(model, 3)) {
        canvas_destroy(&buffer->canvas);
        *buffer = (struct buffer){ canvas_create(&model->random, size, sequence->format), 0 };
    }
    canvas_remember(&buffer->canvas);
    return buffer;
}

/* Returns whether there was damage. */
static bool draw_frame(struct sequence *sequence, const struct painting *expected)
{
    struct buffer *const buffer = next_buffer(sequence, expected->size);
    const unsigned age = buffer->frame ? sequence->frames - buffer->frame + 1 : 0;
    struct teselo_damage damage;

    ASSERT_OK(teselo_renderer_draw(sequence->renderer, &buffer->canvas.surface, age, &damage,
                                   &test_error));
    check_damage(sequence, &damage, expected);
    if (damage.count || !age) {
        buffer->frame = ++sequence->frames;
        canvas_expect(&buffer->canvas, expected->colors, (size_t)expected->size.width,
                      sequence->context);
    } else if (!canvas_is_untouched(&buffer->canvas)) {
        ck_abort_msg("%s: a frame without damage was written", sequence->context);
    }
    return damage.count && age;
}

static void check_next_change(const struct sequence *sequence)
{
    struct model *const model = sequence->model;
    const uint64_t now = teselo_scene_time(model->scene);
    const uint64_t next = teselo_renderer_next_change(sequence->renderer);
    const struct teselo_size size = sequence->last.size;

    if (next <= now)
        ck_abort_msg("%s: the next change is not in the future", sequence->context);
    teselo_scene_set_time(model->scene,
                          next == TESELO_NEVER ? now + (uint64_t)roll(model, 1, 600) : next - 1);

    const struct painting later = paint(model);

    if (memcmp(later.colors, sequence->last.colors,
               (size_t)size.width * (size_t)size.height * sizeof(*later.colors)) != 0)
        ck_abort_msg("%s: the picture changes before the next change", sequence->context);
    free(later.colors);
    teselo_scene_set_time(model->scene, now);
}

/* None of these may upset the frames that follow. */
static void interfere(struct sequence *sequence, const struct painting *expected)
{
    struct model *const model = sequence->model;

    if (chance(model, 4))
        teselo_renderer_flush(sequence->renderer);
    if (chance(model, 4))
        expect_part(sequence->renderer, &model->random, expected, sequence->context);
    if (chance(model, 4))
        ASSERT_OK(teselo_renderer_set_threads(sequence->renderer, (unsigned)roll(model, 0, 4),
                                              &test_error));
}

static void take_step(struct sequence *sequence, size_t number, int step)
{
    struct model *const model = sequence->model;
    const char *const first = model_change(model);
    const char *const second = chance(model, 30) ? model_change(model) : "nothing";
    const struct painting expected = paint(model);

    snprintf(sequence->context, sizeof(sequence->context), "sequence %zu, step %d (%s and %s)",
             number, step, first, second);
    interfere(sequence, &expected);
    draw_frame(sequence, &expected);
    free(sequence->last.colors);
    sequence->last = expected;
    if (chance(model, 15))
        check_next_change(sequence);
    if (chance(model, 20) && draw_frame(sequence, &expected))
        ck_abort_msg("%s: there is damage though nothing has changed", sequence->context);
}

START_TEST(damaged_frames_equal_full_ones)
{
    for (size_t number = 0; number < SEQUENCES; number++) {
        choose_tier(number + (size_t)_i);

        struct model *const model =
            model_create(~((uint64_t)_i * SEQUENCES + number), number % MODEL_KINDS);
        struct sequence sequence = { .model = model, .renderer = renderer_create(model->view, 1) };

        sequence.format = chance(model, 25) ? TESELO_FORMAT_RGB565 : TESELO_FORMAT_XRGB8888;
        sequence.buffer_count = roll(model, 1, MAX_BUFFERS);
        for (int step = 0; step < STEPS; step++)
            take_step(&sequence, number, step);
        for (size_t i = 0; i < MAX_BUFFERS; i++)
            canvas_destroy(&sequence.buffers[i].canvas);
        free(sequence.last.colors);
        teselo_renderer_destroy(sequence.renderer);
        model_destroy(model);
    }
}

static struct stage drawn_stage(void)
{
    struct stage stage =
        stage_create((struct teselo_size){ 200, 40 }, 2, (struct teselo_size){ 640, 480 });

    stage_draw(&stage, 0);
    return stage;
}

static void set_cell(const struct stage *stage, int64_t x, int64_t y, uint32_t tile)
{
    ASSERT_OK(teselo_layer_set_cell(teselo_map_layer(stage->map, 1), x, y, tile + 1, &test_error));
}

/* Draws over noise to see what is written, which must be a small part of the view. */
static void expect_small_frame(struct stage *stage)
{
    const struct teselo_surface *const surface = &stage->canvas.surface;
    const int64_t most = surface->width * surface->height / 25;
    int64_t damaged = 0, written = 0;

    ASSERT_OK(teselo_surface_fill(surface, 0x123456, &test_error));

    const struct teselo_damage damage = stage_draw(stage, 1);

    for (size_t i = 0; i < damage.count; i++)
        damaged += damage.rects[i].width * damage.rects[i].height;
    for (int32_t y = 0; y < surface->height; y++)
        for (int32_t x = 0; x < surface->width; x++)
            written += canvas_pixel(&stage->canvas, x, y) != 0x123456;
    ck_assert_msg(damaged > 0 && damaged < most, "%d pixels are damaged", (int)damaged);
    ck_assert_msg(written > 0 && written < most, "%d pixels were written", (int)written);
}

START_TEST(small_changes_write_little)
{
    struct stage stage = drawn_stage();
    struct teselo_sprite *sprite;

    set_cell(&stage, 1, 1, STAGE_ANIMATED);
    set_cell(&stage, 38, 28, STAGE_ANIMATED);
    expect_small_frame(&stage);
    teselo_scene_set_time(stage.scene, 100);
    expect_small_frame(&stage);
    ASSERT_OK(teselo_sprite_create(&sprite, stage.world, stage.tileset, 0, &test_error));
    teselo_sprite_set_position(sprite, (struct teselo_vector){ 600, 40 });
    expect_small_frame(&stage);
    teselo_sprite_set_position(sprite, (struct teselo_vector){ 30, 440 });
    expect_small_frame(&stage);

    struct teselo_sprite_style style = teselo_sprite_style(sprite);

    style.pin = TESELO_ALIGN_TOP;
    ASSERT_OK(teselo_sprite_set_style(sprite, &style, &test_error));
    expect_small_frame(&stage);
    stage_destroy(&stage);
}

START_TEST(changes_out_of_view_write_nothing)
{
    struct stage stage = drawn_stage();

    canvas_remember(&stage.canvas);
    set_cell(&stage, 150, 5, STAGE_ANIMATED);
    teselo_scene_set_time(stage.scene, 120);
    ck_assert_uint_eq(stage_draw(&stage, 1).count, 0);
    ck_assert_uint_eq(teselo_renderer_next_change(stage.renderer), TESELO_NEVER);
    ck_assert(canvas_is_untouched(&stage.canvas));
    stage_destroy(&stage);
}

START_TEST(the_next_change_is_the_next_frame_in_view)
{
    static const uint64_t times[][2] = { { 0, 100 },   { 99, 100 }, { 100, 150 },
                                         { 170, 250 }, { 20, 100 }, { 15000000120, 15000000150 } };
    struct stage stage = drawn_stage();

    set_cell(&stage, 3, 3, STAGE_ANIMATED);
    for (size_t i = 0; i < TSL_COUNT(times); i++) {
        teselo_scene_set_time(stage.scene, times[i][0]);
        stage_draw(&stage, 1);
        ck_assert_uint_eq(teselo_renderer_next_change(stage.renderer), times[i][1]);
    }
    stage_expect(&stage, "animated");
    teselo_view_set_camera(stage.view, (struct teselo_point){ 2000, 0 });
    stage_draw(&stage, 1);
    ck_assert_uint_eq(teselo_renderer_next_change(stage.renderer), TESELO_NEVER);
    stage_destroy(&stage);
}

START_TEST(a_buffer_of_any_age_is_brought_up_to_date)
{
    constexpr int FRAMES = 300;
    struct stage stage = drawn_stage();
    struct canvas old = stage.canvas;
    uint64_t random = 1;

    stage.canvas = canvas_create(&random, (struct teselo_size){ 640, 480 }, old.surface.format);
    for (int i = 0; i < FRAMES; i++) {
        set_cell(&stage, i % 40, i / 40, 0);
        stage_draw(&stage, i > 0);
    }
    canvas_destroy(&stage.canvas);
    stage.canvas = old;
    set_cell(&stage, 20, 20, 0);
    stage_draw(&stage, FRAMES + 1);
    stage_expect(&stage, "an old buffer");
    stage_destroy(&stage);
}

void add_damage_tests(TCase *tests)
{
    add_seeded_test(tests, damaged_frames_equal_full_ones);
    tcase_add_test(tests, small_changes_write_little);
    tcase_add_test(tests, changes_out_of_view_write_nothing);
    tcase_add_test(tests, the_next_change_is_the_next_frame_in_view);
    tcase_add_test(tests, a_buffer_of_any_age_is_brought_up_to_date);
}
