/* Shows a map on the console. The arrow keys scroll it, and Esc quits. */
#include <stdio.h>
#include <teselo/teselo.h>

int main(int argc, char **argv)
{
    struct teselo_error error = { .message = "usage: scroll MAP" };
    struct teselo_scene *scene = nullptr;
    struct teselo_view *view = nullptr;
    struct teselo_loop *loop = nullptr;
    const bool failed = argc != 2 || teselo_scene_load(&scene, argv[1], nullptr, &error) ||
                        teselo_view_create(&view, scene, &error) ||
                        teselo_loop_create(&loop, view, nullptr, &error) ||
                        teselo_loop_run(loop, &error);

    teselo_loop_destroy(loop);
    teselo_view_destroy(view);
    teselo_scene_destroy(scene);
    return failed && fprintf(stderr, "%s\n", error.message);
}
