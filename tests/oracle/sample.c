#include "oracle/sample.h"

#include <stdlib.h>
#include <string.h>

constexpr int SIDE = 8;

static void paint_sheet(uint32_t pixels[SIDE * SIDE])
{
    static const uint32_t colors[2][2] = { { RED, GREEN }, { BLUE, GREY } };

    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = colors[i / SIDE / (SIDE / 2)][i % SIDE / (SIDE / 2)];
}

void write_sheet(const char *name)
{
    uint32_t pixels[SIDE * SIDE];

    paint_sheet(pixels);
    write_png(scratch_path(name), pixels, SIDE, SIDE);
}

const char *write_sample(const char *name, const char *text)
{
    char *const copy = strdup(text);

    ck_assert_ptr_nonnull(copy);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';

    const char *const path = scratch_write(name, copy, strlen(copy));

    free(copy);
    return path;
}

struct teselo_map *map_of(struct teselo_scene *scene, uint32_t number)
{
    struct teselo_map *map;

    ASSERT_OK(teselo_world_get_map(teselo_scene_world(scene, 0), number, &map, &test_error));
    teselo_map_destroy(map);
    return map;
}

void assert_four_colors(const char *path)
{
    uint32_t pixels[SIDE * SIDE];
    const struct picture got = picture_of_file(path);

    paint_sheet(pixels);
    assert_similar(got, (struct picture){ pixels, SIDE, SIDE }, (struct tolerance){}, path);
    free(got.pixels);
}
