#include "cli/content.h"

#include "cli/output.h"
#include "demo.h"

const char *content_name(const struct options *options)
{
    return options->file ? options->file : "the demo";
}

/* A slip such as "-o tiles.png" must not cost the map its own art. */
static enum teselo_status read_unless_output(void *user, const char *path, struct teselo_file *file,
                                             struct teselo_error *error)
{
    const struct stat *const output = user;
    struct stat input;

    if (stat(path, &input) == 0 && input.st_dev == output->st_dev && input.st_ino == output->st_ino)
        return teselo_error_set(error, TESELO_ERROR_ARGUMENT,
                                "%s: is an input, and -o would overwrite it; choose another name",
                                path);
    return teselo_file_read(file, nullptr, path, error);
}

static enum teselo_status note_output(struct content *content, const char *path,
                                      struct teselo_error *error)
{
    struct stat info;

    if (!path || stat(path, &info) != 0)
        return TESELO_OK;
    content->output = malloc(sizeof(info));
    if (!content->output)
        return teselo_error_set(error, TESELO_ERROR_MEMORY, "out of memory");
    *content->output = info;
    return TESELO_OK;
}

static enum teselo_status load_scene(struct content *content, const struct options *options,
                                     struct teselo_error *error)
{
    const struct teselo_reader files = { content->output ? read_unless_output : nullptr,
                                         content->output };
    const struct teselo_load_options load = {
        .reader = options->file ? files : demo_reader,
        .log = stderr_log,
        .tileset = options->tileset,
        .tile = options->tile,
        .no_text = options->no_text,
    };
    const enum teselo_status status = teselo_scene_load(
        &content->scene, options->file ? options->file : DEMO_MANIFEST, &load, error);

    if (!status)
        teselo_scene_set_time(content->scene, options->time.value);
    return status;
}

static enum teselo_status choose_world(const struct content *content, const struct options *options,
                                       struct teselo_error *error)
{
    struct teselo_world *world;
    struct teselo_error cause;

    if (teselo_scene_need_world(&world, content->scene, options->world, &cause))
        return teselo_error_set(error, cause.status, "%s: %s", content_name(options),
                                cause.message);
    teselo_view_set_world(content->view, world);
    return TESELO_OK;
}

static enum teselo_status set_up_view(struct teselo_view *view, const struct options *options,
                                      struct teselo_error *error)
{
    const struct teselo_rect bounds = teselo_world_bounds(teselo_view_world(view));
    const struct teselo_point at = options->at.value;
    const struct teselo_view_style style = {
        .size = options->size,
        .zoom = options->zoom > 0 ? options->zoom : 1,
        .rotation = options->rotation,
        .background = options->background,
    };

    teselo_view_set_camera(view, (struct teselo_point){ bounds.x + at.x, bounds.y + at.y });
    return teselo_view_set_style(view, &style, error);
}

enum teselo_status content_open(struct content *content, const struct options *options,
                                struct teselo_error *error)
{
    *content = (struct content){};

    enum teselo_status status = note_output(content, options->output, error);

    if (!status)
        status = load_scene(content, options, error);
    if (!status)
        status = teselo_view_create(&content->view, content->scene, error);
    if (!status && options->world)
        status = choose_world(content, options, error);
    if (!status)
        status = set_up_view(content->view, options, error);
    if (status)
        content_close(content);
    return status;
}

static enum teselo_status look_at_place(struct teselo_view *view, struct teselo_place place,
                                        struct teselo_error *error)
{
    struct teselo_point pixel;
    const enum teselo_status status =
        teselo_world_place_to_pixel(teselo_view_world(view), place, &pixel, error);

    if (!status)
        teselo_view_look_at(view, pixel);
    return status;
}

enum teselo_status content_begin(struct content *content, const struct options *options,
                                 struct teselo_error *error)
{
    struct teselo_view *const view = content->view;
    const struct teselo_start *const start = teselo_world_start(teselo_view_world(view));
    const struct teselo_point camera = teselo_view_camera(view);
    enum teselo_status status = TESELO_OK;

    if (start->walker)
        status = teselo_walker_create(&content->walker, view, error);
    else if (start->has_place)
        status = look_at_place(view, start->place, error);
    else
        teselo_view_set_camera(view, teselo_view_clamp_camera(view, camera));
    if (options->at.given)
        teselo_view_set_camera(view, camera);
    return status;
}

void content_close(struct content *content)
{
    teselo_walker_destroy(content->walker);
    teselo_view_destroy(content->view);
    teselo_scene_destroy(content->scene);
    free(content->output);
    *content = (struct content){};
}
