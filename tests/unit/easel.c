#include "unit/easel.h"

#include <math.h>
#include <string.h>

struct easel easel_create(void)
{
    const struct teselo_layout layout = { .columns = 32, .rows = 32, .cell = { 8, 8 } };
    struct teselo_overlay *overlay;
    struct easel easel;

    ASSERT_OK(teselo_map_create(&easel.map, &layout, &test_error));
    ASSERT_OK(teselo_world_create(&easel.world, easel.map, &test_error));
    ASSERT_OK(teselo_scene_create(&easel.scene, &test_error));
    ASSERT_OK(teselo_scene_add_world(easel.scene, "easel", easel.world, &test_error));
    ASSERT_OK(teselo_view_create(&easel.view, easel.scene, &test_error));
    ASSERT_OK(teselo_overlay_create(&overlay, easel.view, nullptr, &test_error));
    ASSERT_OK(teselo_renderer_create(&easel.renderer, easel.view, &test_error));
    easel.overlay = teselo_overlay_layer(overlay);
    easel_aim(&easel, (struct teselo_vector){ 0, 0 }, 1, TESELO_ROTATE_0);
    return easel;
}

void easel_destroy(struct easel *easel)
{
    teselo_renderer_destroy(easel->renderer);
    teselo_view_destroy(easel->view);
    teselo_scene_destroy(easel->scene);
    teselo_map_destroy(easel->map);
}

struct teselo_layer *easel_add_layer(const struct easel *easel, enum teselo_layer_kind kind)
{
    struct teselo_layer *layer;

    ASSERT_OK(teselo_map_add_layer(easel->map, &(struct teselo_layer_info){ .kind = kind }, &layer,
                                   &test_error));
    return layer;
}

void easel_aim(const struct easel *easel, struct teselo_vector position, double zoom,
               enum teselo_rotation rotation)
{
    const struct teselo_view_style style = { .size = { EASEL_WIDTH, EASEL_HEIGHT },
                                             .zoom = zoom,
                                             .rotation = rotation };

    ASSERT_OK(teselo_view_set_style(easel->view, &style, &test_error));
    teselo_view_set_position(easel->view, position);
}

int64_t easel_draw(const struct easel *easel, struct picture *picture, unsigned age)
{
    const struct teselo_size size = teselo_view_surface_size(easel->view);
    const struct teselo_surface surface = { .pixels = picture->pixels,
                                            .pitch = (size_t)size.width * sizeof(uint32_t),
                                            .width = size.width,
                                            .height = size.height,
                                            .cached = true };
    struct teselo_damage damage;
    int64_t area = 0;

    ASSERT_OK(teselo_renderer_draw(easel->renderer, &surface, age, &damage, &test_error));
    for (size_t i = 0; i < EASEL_PIXELS; i++)
        picture->pixels[i] &= 0xffffff;
    for (size_t i = 0; i < damage.count; i++)
        area += damage.rects[i].width * damage.rects[i].height;
    return area;
}

void easel_show(const struct easel *easel, const struct teselo_object *object,
                struct picture *picture)
{
    ASSERT_OK(teselo_layer_set_objects(easel->overlay, object, 1, &test_error));
    easel_draw(easel, picture, 0);
}

struct teselo_rect picture_ink(const struct picture *picture)
{
    int left = EASEL_WIDTH, right = 0, top = -1, bottom = 0;

    for (int i = 0; i < EASEL_PIXELS; i++) {
        const int x = i % EASEL_WIDTH;

        if (!picture->pixels[i])
            continue;
        left = x < left ? x : left;
        right = x < right ? right : x + 1;
        bottom = i / EASEL_WIDTH + 1;
        top = top < 0 ? bottom - 1 : top;
    }
    return top < 0 ? (struct teselo_rect){}
                   : (struct teselo_rect){ left, top, right - left, bottom - top };
}

bool pictures_equal(const struct picture *a, const struct picture *b)
{
    return !memcmp(a, b, sizeof(*a));
}

double random_real(uint64_t *state, double low, double high)
{
    return low + (high - low) * random_next(state) / UINT32_MAX;
}

double random_zoom(uint64_t *state)
{
    return random_next(state) % 3 ? exp(random_real(state, log(0.25), log(6)))
                                  : random_between(state, 1, 4);
}

struct teselo_object random_shape(uint64_t *state, struct teselo_vector points[MOST_POINTS])
{
    struct teselo_object shape = {};

    shape.shape = (enum teselo_shape)random_between(state, 0, TESELO_SHAPE_POLYLINE);
    shape.position.x = random_real(state, 10, 30);
    shape.position.y = random_real(state, 10, 20);
    shape.rotation = random_next(state) % 2 ? random_real(state, -60, 60) : 0;
    if (shape.shape < TESELO_SHAPE_POINT) {
        shape.width = random_real(state, 4, 90);
        shape.height = random_real(state, 4, 70);
        shape.corner_radius = random_next(state) % 2 ? random_real(state, 0, 20) : 0;
    } else if (shape.shape > TESELO_SHAPE_POINT) {
        shape.points = points;
        shape.point_count = (size_t)random_between(state, 4, MOST_POINTS);
    }
    for (size_t i = 0; i < shape.point_count; i++) {
        const double angle = 2 * M_PI * (double)i / (double)shape.point_count;
        const double radius = random_real(state, 10, 50);

        points[i] = (struct teselo_vector){ radius * cos(angle), radius * sin(angle) };
    }
    return shape;
}
