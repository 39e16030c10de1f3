/* Runs a kiosk, and shows on it a route whose points come from elsewhere: here, the arguments. */
#include <stdio.h>
#include <stdlib.h>
#include <teselo/teselo.h>

constexpr int FIRST_POINT = 4;
constexpr int MAX_POINTS = 256;

/* Goes to the route's start, and draws it on that floor only. */
static enum teselo_status show_route(struct teselo_overlay **route, struct teselo_kiosk *kiosk,
                                     const char *floor, const struct teselo_vector *points,
                                     size_t count, struct teselo_error *error)
{
    struct teselo_view *const view = teselo_loop_view(teselo_kiosk_loop(kiosk));
    const struct teselo_world *const world =
        teselo_scene_find_world(teselo_view_scene(view), floor);
    const struct teselo_action action = { .world = floor, .at = points };
    const struct teselo_object line = { .shape = TESELO_SHAPE_POLYLINE,
                                        .points = points,
                                        .point_count = count,
                                        .stroke = 0xff1668dc,
                                        .stroke_width = 12 };

    if (teselo_kiosk_act(kiosk, &action, error) || teselo_overlay_create(route, view, world, error))
        return error->status;
    return teselo_layer_set_objects(teselo_overlay_layer(*route), &line, 1, error);
}

/* The next visitor must not find this one's route. */
static void on_reset(void *user, struct teselo_kiosk *)
{
    struct teselo_overlay **const route = user;

    teselo_overlay_destroy(*route);
    *route = nullptr;
}

/* A reload that succeeds destroys the old view, and its overlays with it. */
static void on_reloaded(void *user, struct teselo_kiosk *, const struct teselo_error *failure)
{
    struct teselo_overlay **const route = user;

    if (!failure)
        *route = nullptr;
}

static bool parse_point(struct teselo_vector *point, const char *text)
{
    char *comma, *end;

    point->x = strtod(text, &comma);
    if (comma == text || *comma != ',')
        return false;
    point->y = strtod(comma + 1, &end);
    return end != comma + 1 && !*end;
}

int main(int argc, char **argv)
{
    struct teselo_vector points[MAX_POINTS];
    int count = 0;

    while (count < MAX_POINTS && FIRST_POINT + count < argc &&
           parse_point(&points[count], argv[FIRST_POINT + count]))
        count++;
    if (count < 2 || FIRST_POINT + count != argc) {
        fprintf(stderr, "usage: route CONTENT SETTINGS FLOOR X,Y X,Y... (up to %d)\n", MAX_POINTS);
        return 2;
    }

    struct teselo_overlay *route = nullptr;
    const struct teselo_setting settings = { .value = argv[2] };
    const struct teselo_kiosk_options options = { .path = argv[1],
                                                  .settings = &settings,
                                                  .setting_count = 1,
                                                  .reset = on_reset,
                                                  .reloaded = on_reloaded,
                                                  .user = (void *)&route };
    struct teselo_kiosk *kiosk = nullptr;
    struct teselo_error error;
    const bool failed = teselo_kiosk_create(&kiosk, &options, &error) ||
                        show_route(&route, kiosk, argv[3], points, (size_t)count, &error) ||
                        teselo_loop_run(teselo_kiosk_loop(kiosk), &error);

    teselo_kiosk_destroy(kiosk);
    return failed && fprintf(stderr, "%s\n", error.message);
}
