/* Fractional zooms, on a picture for which every good filter gives the same result. */
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "unit/render.h"

constexpr int SIDE = 768;
constexpr int WIDTH = 41;
constexpr int HEIGHT = 30;
constexpr int RUN = SIDE / 256; /* pixels in which a ramp rises by 1 */

static const double zooms[] = {
    0.07, 0.125, 0.19, 0.25, 0.33, 0.5, 0.7, 0.72, 0.99, 1.01, 1.5, 7.3
};

/* Red rises to the right and green downwards. Blue is a chessboard of single pixels. */
static void add_ramps(struct teselo_map *map)
{
    const struct teselo_layer_info info = { .kind = TESELO_LAYER_IMAGE };
    uint32_t *const colors = calloc(SIDE * SIDE, sizeof(*colors));
    struct teselo_image *image;
    struct teselo_layer *layer;

    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++)
            colors[y * SIDE + x] = 0xff000000 | x / RUN << 16 | y / RUN << 8 | (x + y) % 2 * 255;
    ASSERT_OK(teselo_image_create(&image, (struct teselo_size){ SIDE, SIDE }, colors, &test_error));
    ASSERT_OK(teselo_map_add_layer(map, &info, &layer, &test_error));
    ASSERT_OK(teselo_layer_set_image(layer, image, TESELO_KEY_NONE, &test_error));
    teselo_image_destroy(image);
    free(colors);
}

static void check_ramps(const struct stage *stage, double zoom, struct teselo_vector position)
{
    /* A ramp has steps, the filter rounds, and the camera is rounded to a pixel of the screen. */
    const double tolerance = 1.5 + 0.5 / zoom / RUN;

    for (int32_t y = 0; y < stage->canvas.surface.height; y++) {
        for (int32_t x = 0; x < stage->canvas.surface.width; x++) {
            const struct teselo_point at =
                teselo_view_unturn(stage->view, (struct teselo_point){ x, y });
            const double red = (position.x + ((double)at.x + 0.5) / zoom) / RUN - 0.5;
            const double green = (position.y + ((double)at.y + 0.5) / zoom) / RUN - 0.5;
            const uint32_t pixel = canvas_pixel(&stage->canvas, x, y);

            if (fabs((pixel >> 16) - red) > tolerance ||
                fabs((pixel >> 8 & 0xff) - green) > tolerance ||
                (zoom <= 0.5 && fabs((pixel & 0xff) - 127.5) > 2))
                ck_abort_msg("zoom %g: (%d, %d) is %06x, expected red %.1f and green %.1f", zoom, x,
                             y, pixel, red, green);
        }
    }
}

START_TEST(zooms_keep_places_and_average_fine_detail)
{
    const struct teselo_vector position = { 37.25, 90.5 };
    struct stage stage =
        stage_create((struct teselo_size){ 1, 1 }, 0, (struct teselo_size){ 1, 1 });
    struct teselo_view_style style = { .size = { WIDTH, HEIGHT },
                                       .rotation = (enum teselo_rotation)_i };
    uint64_t random = 1;

    add_ramps(stage.map);
    for (size_t i = 0; i < TSL_COUNT(zooms); i++) {
        style.zoom = zooms[i];
        ASSERT_OK(teselo_view_set_style(stage.view, &style, &test_error));
        teselo_view_set_position(stage.view, position);
        canvas_destroy(&stage.canvas);
        stage.canvas =
            canvas_create(&random, teselo_view_surface_size(stage.view), TESELO_FORMAT_XRGB8888);
        stage_draw(&stage, 0);
        check_ramps(&stage, style.zoom, position);
    }
    stage_destroy(&stage);
}

void add_zoom_tests(TCase *tests)
{
    tcase_add_loop_test(tests, zooms_keep_places_and_average_fine_detail, TESELO_ROTATE_0,
                        TESELO_ROTATE_270 + 1);
}
