/* A world is drawn like the same cells in one large map: across seams, corners and the wrap. */
#include <stdlib.h>
#include <string.h>

#include "support/terrain.h"

constexpr int SEEDS = 60;
constexpr int WIDTH = 120; /* of the view, which is larger than many of the worlds */
constexpr int HEIGHT = 90;
constexpr int FRAMES = 6;
constexpr int HALF_SIDE = 80; /* cells of the large map; even, which keeps the stagger */

struct screen {
    struct teselo_view *view;
    struct teselo_renderer *renderer;
    unsigned age;
    uint32_t pixels[WIDTH * HEIGHT];
};

static void open_screen(struct screen *screen, struct teselo_view *view)
{
    screen->view = view;
    screen->age = 0;
    ASSERT_OK(teselo_renderer_create(&screen->renderer, view, &test_error));
}

/* Each frame but the first is drawn over the last, so damage is tested too. */
static void draw(struct screen *screen, int64_t x, int64_t y)
{
    const struct teselo_surface surface = { screen->pixels, sizeof(screen->pixels) / HEIGHT, WIDTH,
                                            .height = HEIGHT };

    aim_view(screen->view, (struct teselo_rect){ x, y, WIDTH, HEIGHT });
    ASSERT_OK(teselo_renderer_draw(screen->renderer, &surface, screen->age, nullptr, &test_error));
    screen->age = 1;
}

static void assert_shows(const struct screen *screen, const uint32_t *expected)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if ((screen->pixels[i] ^ expected[i]) & 0xffffff)
            ck_abort_msg("pixel %d,%d is %08x, not %08x", i % WIDTH, i / WIDTH, screen->pixels[i],
                         expected[i]);
}

START_TEST(a_world_looks_like_one_large_map)
{
    static struct screen many, one;
    struct terrain *const terrain = terrain_create(_i, nullptr);
    const struct teselo_layout whole = terrain_layout(terrain);
    struct teselo_layout large = whole;

    large.columns = large.rows = 2 * HALF_SIDE;

    const struct teselo_point from = teselo_layout_cell_to_pixel(&whole, (struct teselo_point){});
    const struct teselo_point to =
        teselo_layout_cell_to_pixel(&large, (struct teselo_point){ HALF_SIDE, HALF_SIDE });
    const struct teselo_map_info info = { .parallax_origin = { (double)(from.x - to.x),
                                                               (double)(from.y - to.y) } };
    const double factors[] = { 1, 1, 0.25, 1.5 }, factor = factors[_i % 4];

    terrain->roof_parallax = (struct teselo_vector){ factor, factor };

    struct teselo_map *const map =
        terrain_map(terrain, &large, (struct teselo_point){ -HALF_SIDE, -HALF_SIDE });

    ASSERT_OK(teselo_map_set_info(map, &info, &test_error));
    /* So that no map stays by luck. */
    ASSERT_OK(teselo_scene_set_paging(terrain->scene, &(struct teselo_paging){ .budget = 1 },
                                      &test_error));
    open_screen(&many, terrain->view);
    open_screen(&one, view_of_map(map));
    for (int64_t i = 0; i < FRAMES; i++) {
        const struct teselo_point middle = terrain_random_pixel(terrain);
        const int64_t x = middle.x - WIDTH / 2, y = middle.y - HEIGHT / 2;
        /* Every other frame is further away than 32 bits can say, with the roofs whole laps off. */
        const struct teselo_point lap = terrain_lap(terrain, i % 2 << 33, -(i % 2 << 31));

        draw(&many, x + lap.x, y + lap.y);
        draw(&one, x + to.x - from.x, y + to.y - from.y);
        assert_shows(&many, one.pixels);
    }
    teselo_renderer_destroy(many.renderer);
    teselo_renderer_destroy(one.renderer);
    destroy_view_and_scene(one.view);
    terrain_destroy(terrain);
}
END_TEST

static void paint_naively(const struct terrain *terrain, int64_t left, int64_t top,
                          uint32_t *pixels)
{
    const pictures all =
        terrain_pictures(terrain, (struct teselo_rect){ left, top, WIDTH, HEIGHT });

    memset(pixels, 0, sizeof(*pixels) * WIDTH * HEIGHT);
    TSL_EACH (picture, &all) {
        for (int64_t i = 0; i < picture->rect.width * picture->rect.height; i++) {
            const int64_t x = picture->rect.x + i % picture->rect.width;
            const int64_t y = picture->rect.y + i / picture->rect.width;

            if (x >= left && x < left + WIDTH && y >= top && y < top + HEIGHT &&
                picture_color(picture, x, y))
                pixels[(y - top) * WIDTH + x - left] = picture_color(picture, x, y);
        }
    }
    free(all.items);
}

/* The view scrolls on one frame, and a sprite moves on the next. */
START_TEST(sprites_and_structures_are_sorted_across_seams)
{
    static struct screen screen;
    static uint32_t expected[WIDTH * HEIGHT];
    struct terrain *const terrain = terrain_create(_i, nullptr);
    struct teselo_point camera = { -WIDTH / 3, -HEIGHT / 3 };

    terrain_add_sprites(terrain, FRAMES);
    open_screen(&screen, terrain->view);
    for (size_t i = 0; i < FRAMES; i++) {
        const struct teselo_point pixel = terrain_random_pixel(terrain);

        if (i % 2)
            teselo_sprite_set_position(terrain->sprites[i],
                                       (struct teselo_vector){ (double)pixel.x, (double)pixel.y });
        else
            camera = (struct teselo_point){ camera.x + pixel.x / 4, camera.y + pixel.y / 4 };
        draw(&screen, camera.x, camera.y);
        paint_naively(terrain, camera.x, camera.y, expected);
        assert_shows(&screen, expected);
    }
    teselo_renderer_destroy(screen.renderer);
    terrain_destroy(terrain);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_world_looks_like_one_large_map, 0, SEEDS);
    tcase_add_loop_test(tests, sprites_and_structures_are_sorted_across_seams, 0, SEEDS);
}
