#include "loop/stage.h"

#include "base/error.h"
#include "base/poller.h"

enum teselo_status tsl_stage_open(struct tsl_stage *stage, struct teselo_view *view,
                                  const struct teselo_loop_options *options,
                                  struct teselo_error *error)
{
    struct teselo_scene *scene = teselo_view_scene(view);

    *stage = (struct tsl_stage){
        .options = options,
        .view = view,
        .scene = scene,
        .clock_offset = teselo_scene_time(scene) - tsl_now() / TSL_NS_PER_MS,
    };

    enum teselo_status status = teselo_renderer_create(&stage->renderer, view, error);

    if (!status)
        status = teselo_renderer_set_threads(stage->renderer, options->threads, error);
    if (!status)
        status = tsl_steering_start(&stage->steering, view, options, error);
    if (status)
        tsl_stage_close(stage);
    return status;
}

void tsl_stage_close(struct tsl_stage *stage)
{
    if (stage->panel) {
        struct teselo_view_style style = teselo_view_style(stage->view);

        style.rotation = (style.rotation + 4 - stage->panel) % 4;
        teselo_view_set_style(stage->view, &style, nullptr);
    }
    tsl_pointer_hide(&stage->pointer);
    tsl_steering_stop(&stage->steering);
    teselo_renderer_destroy(stage->renderer);
    *stage = (struct tsl_stage){};
}

enum teselo_status tsl_stage_fit(struct tsl_stage *stage, const struct teselo_screen *screen,
                                 struct teselo_input *input, struct teselo_error *error)
{
    const struct teselo_size size = screen->mode.size;
    struct teselo_view_style style = teselo_view_style(stage->view);

    style.rotation = (style.rotation + 4 - stage->panel + screen->rotation) % 4;
    style.size = style.rotation % 2 ? (struct teselo_size){ size.height, size.width } : size;
    TSL_TRY(teselo_view_set_style(stage->view, &style, error));
    teselo_input_set_view(input, style.size, style.rotation);
    if (style.size.width != stage->size.width || style.size.height != stage->size.height)
        TSL_TRY(tsl_steering_settle(&stage->steering, !stage->size.width, error));
    stage->panel = screen->rotation;
    stage->size = style.size;
    return TESELO_OK;
}

void tsl_stage_set_time(const struct tsl_stage *stage, uint64_t now)
{
    if (!stage->options->hold_clock)
        teselo_scene_set_time(stage->scene, now / TSL_NS_PER_MS + stage->clock_offset);
}

uint64_t tsl_stage_next_change(const struct tsl_stage *stage)
{
    const uint64_t time = teselo_renderer_next_change(stage->renderer);

    if (stage->options->hold_clock || time == TESELO_NEVER)
        return TESELO_NEVER;
    return (time - stage->clock_offset) * TSL_NS_PER_MS;
}

/* The first frame waits for its maps, so that it has no holes. Later ones must not stall. */
static enum teselo_status start_paging(const struct tsl_stage *stage, struct teselo_error *error)
{
    const struct teselo_paging paging = { stage->options->budget, true, stage->options->log };

    if (teselo_scene_fd(stage->scene) >= 0)
        return TESELO_OK;
    return teselo_scene_set_paging(stage->scene, &paging, error);
}

enum teselo_status tsl_stage_show(struct tsl_stage *stage, struct teselo_display *display,
                                  struct teselo_error *error)
{
    struct teselo_buffer buffer;
    struct teselo_damage damage;

    if (!teselo_display_acquire(display, &buffer))
        return TESELO_OK;

    /* The buffer may still hold a frame of the view before this one. */
    const unsigned age = buffer.age <= stage->frames ? buffer.age : 0;

    TSL_TRY(teselo_renderer_draw(stage->renderer, &buffer.surface, age, &damage, error));
    if (age && !damage.count)
        return TESELO_OK;
    TSL_TRY(teselo_display_present(display, stage->frames ? &damage : nullptr, error));
    return stage->frames++ ? TESELO_OK : start_paging(stage, error);
}
