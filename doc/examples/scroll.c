/* Shows a map on the console. The arrow keys scroll it, and Esc quits. */
#include <stdio.h>
#include <teselo/teselo.h>

int main(int argc, char **argv)
{
    struct teselo_error error = { .message = "usage: scroll MAP" };
    struct teselo_scene *scene = NULL;
    struct teselo_view *view = NULL;
    struct teselo_loop *loop = NULL;
    const bool failed = argc != 2 || teselo_scene_load(&scene, argv[1], NULL, &error) ||
                        teselo_view_create(&view, scene, &error) ||
                        teselo_loop_create(&loop, view, NULL, &error) ||
                        teselo_loop_run(loop, &error);

    teselo_loop_destroy(loop);
    teselo_view_destroy(view);
    teselo_scene_destroy(scene);
    return failed && fprintf(stderr, "%s\n", error.message);
}
