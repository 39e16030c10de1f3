/* Shapes, against their definitions sampled many times in each pixel. */
#include <math.h>

#include "scene/view.h"
#include "unit/easel.h"

constexpr int SAMPLES = 12; /* along each side of a pixel */

static struct picture picture, other;

static double segment_distance(struct teselo_vector p, struct teselo_vector a,
                               struct teselo_vector b)
{
    const double dx = b.x - a.x, dy = b.y - a.y;

    if ((p.x - a.x) * dx + (p.y - a.y) * dy <= 0)
        return sqrt((p.x - a.x) * (p.x - a.x) + (p.y - a.y) * (p.y - a.y));
    if ((p.x - b.x) * dx + (p.y - b.y) * dy >= 0)
        return segment_distance(p, b, b);
    return fabs((p.x - a.x) * dy - (p.y - a.y) * dx) / sqrt(dx * dx + dy * dy);
}

/* Negative inside a polygon. */
static double path_distance(struct teselo_vector p, const struct teselo_object *shape)
{
    const bool closed = shape->shape == TESELO_SHAPE_POLYGON;
    double nearest = INFINITY, sign = 1;

    for (size_t i = 0; i + !closed < shape->point_count; i++) {
        const struct teselo_vector a = shape->points[i];
        const struct teselo_vector b = shape->points[(i + 1) % shape->point_count];

        nearest = fmin(nearest, segment_distance(p, a, b));
        if (closed && (a.x > p.x) != (b.x > p.x) &&
            a.y + (p.x - a.x) * (b.y - a.y) / (b.x - a.x) > p.y)
            sign = -sign;
    }
    return sign * nearest;
}

/* Walks along the rim to its nearest point, by way of the centres of curvature. */
static double ellipse_distance(double x, double y, double a, double b)
{
    double c = M_SQRT1_2, s = M_SQRT1_2;

    for (int i = 0; i < 8; i++) {
        const double ex = (a * a - b * b) * c * c * c / a, ey = (b * b - a * a) * s * s * s / b;
        const double ratio = hypot(a * c - ex, b * s - ey) / hypot(x - ex, y - ey);

        c = fmax(0, fmin(1, (ex + (x - ex) * ratio) / a));
        s = fmax(0, fmin(1, (ey + (y - ey) * ratio) / b));

        const double length = hypot(c, s);

        c /= length;
        s /= length;
    }
    return copysign(hypot(x - a * c, y - b * s), hypot(x / a, y / b) - 1);
}

/* From a point of the world to a shape's outline; negative inside. */
static double distance_to(const struct teselo_object *shape, double x, double y)
{
    const double angle = shape->rotation * M_PI / 180;
    const double dx = x - shape->position.x, dy = y - shape->position.y;
    const struct teselo_vector p = { dx * cos(angle) + dy * sin(angle),
                                     dy * cos(angle) - dx * sin(angle) };
    const double a = shape->width / 2, b = shape->height / 2;
    const double radius =
        fmin(fmin(a, b), shape->shape == TESELO_SHAPE_CAPSULE ? INFINITY : shape->corner_radius);
    const double out_x = fabs(p.x - a) - a + radius, out_y = fabs(p.y - b) - b + radius;

    if (shape->point_count)
        return path_distance(p, shape);
    if (shape->shape == TESELO_SHAPE_ELLIPSE)
        return ellipse_distance(fabs(p.x - a), fabs(p.y - b), a, b);
    return hypot(fmax(out_x, 0), fmax(out_y, 0)) + fmin(fmax(out_x, out_y), 0) - radius;
}

/* Negative where the shape's one colour is. */
static double distance_to_paint(const struct teselo_object *shape, double x, double y)
{
    const double distance = distance_to(shape, x, y);

    return shape->stroke ? fabs(distance) - shape->stroke_width / 2 : distance;
}

/* Of the pixel of the magnified world whose top left is (x, y). */
static double coverage_of(const struct teselo_object *shape, double zoom, double x, double y)
{
    const double middle = distance_to_paint(shape, (x + 0.5) / zoom, (y + 0.5) / zoom) * zoom;
    int inside = 0;

    if (fabs(middle) > 0.75)
        return middle < 0;
    for (int j = 0; j < SAMPLES; j++)
        for (int i = 0; i < SAMPLES; i++)
            inside += distance_to_paint(shape, (x + (i + (j + 0.5) / SAMPLES) / SAMPLES) / zoom,
                                        (y + (j + (i + 0.5) / SAMPLES) / SAMPLES) / zoom) < 0;
    return (double)inside / (SAMPLES * SAMPLES);
}

static void expect_coverage(const struct easel *easel, const struct teselo_object *shape,
                            struct teselo_vector position, double zoom)
{
    /*
     * The samples miss up to 1/24 of a diagonal edge. A stroke is covered by its distance, which is
     * not its area where its rim has a corner.
     */
    const double tolerance = shape->stroke ? 0.34 : 0.07;
    double total = 0, edges = 0;

    easel_aim(easel, position, zoom, TESELO_ROTATE_0);
    easel_show(easel, shape, &picture);
    for (int y = 0; y < EASEL_HEIGHT; y++) {
        for (int x = 0; x < EASEL_WIDTH; x++) {
            const double expected = coverage_of(shape, zoom, floor(position.x * zoom + 0.5) + x,
                                                floor(position.y * zoom + 0.5) + y);
            const double got = (picture.pixels[y * EASEL_WIDTH + x] & 0xff) / 255.0;

            if (fabs(got - expected) > tolerance)
                ck_abort_msg("shape %d, stroke %g, zoom %g: (%d, %d) is covered by %.3f, not %.3f",
                             shape->shape, shape->stroke_width, zoom, x, y, got, expected);
            total += fabs(got - expected);
            edges += expected > 0 && expected < 1;
        }
    }
    ck_assert_double_gt(edges, 0);
    ck_assert_double_le(total, 0.04 * edges + 0.5);
}

START_TEST(shapes_cover_what_they_should)
{
    uint64_t state = (uint64_t)_i + 1;
    struct teselo_vector points[MOST_POINTS];
    struct teselo_object shape = random_shape(&state, points);
    struct easel easel = easel_create();
    const double zoom = random_zoom(&state);

    if (_i % 2 || shape.shape == TESELO_SHAPE_POINT || shape.shape == TESELO_SHAPE_POLYLINE) {
        shape.stroke = WHITE;
        shape.stroke_width = random_real(&state, shape.shape == TESELO_SHAPE_POINT ? 8 : 0.3, 14);
    } else {
        shape.fill = WHITE;
    }
    expect_coverage(&easel, &shape, (struct teselo_vector){ random_real(&state, -3, 3), 0.3 },
                    zoom);
    easel_destroy(&easel);
}
END_TEST

START_TEST(the_edge_of_a_huge_shape_is_exact)
{
    const double radius = TESELO_MAX_SHAPE_SIZE / 2.0, corner = radius * (1 - M_SQRT1_2);
    const struct teselo_object disc = {
        .shape = TESELO_SHAPE_CAPSULE, .width = 2 * radius, .height = 2 * radius, .fill = WHITE
    };
    struct easel easel = easel_create();

    expect_coverage(&easel, &disc, (struct teselo_vector){ corner - 1, corner - 1 },
                    TESELO_MAX_ZOOM);
    easel_destroy(&easel);
}
END_TEST

START_TEST(a_line_that_crosses_itself_is_painted_once)
{
    const struct teselo_vector star[] = {
        { 50, 0 }, { 80, 90 }, { 0, 35 }, { 100, 35 }, { 20, 90 }
    };
    struct teselo_object shape = { .shape = TESELO_SHAPE_POLYGON,
                                   .points = star,
                                   .point_count = 5,
                                   .fill = 0xff00ff00,
                                   .stroke = 0x80ff0000,
                                   .stroke_width = 8 };
    struct easel easel = easel_create();
    uint32_t reddest = 0;

    easel_show(&easel, &shape, &picture);
    for (size_t i = 0; i < EASEL_PIXELS; i++)
        reddest = picture.pixels[i] >> 16 > reddest ? picture.pixels[i] >> 16 : reddest;
    ck_assert_uint_eq(reddest, 0x80);
    ck_assert_uint_eq(picture.pixels[24 * EASEL_WIDTH + 50], 0x00ff00);
    ck_assert_uint_eq(picture.pixels[50 * EASEL_WIDTH + 50], 0);
    easel_destroy(&easel);
}
END_TEST

static void pin(struct teselo_layer *layer, enum teselo_align point)
{
    struct teselo_layer_style style = teselo_layer_style(layer);

    style.pin = point;
    ASSERT_OK(teselo_layer_set_style(layer, &style, &test_error));
}

START_TEST(what_is_pinned_ignores_the_camera)
{
    const struct teselo_object button = {
        .position = { -30, -20 }, .width = 25, .height = 10, .fill = WHITE
    };
    struct easel easel = easel_create();

    pin(easel.overlay, TESELO_ALIGN_BOTTOM_RIGHT);
    easel_aim(&easel, (struct teselo_vector){ 1e9 + 0.3, -77.7 }, 0.37, TESELO_ROTATE_0);
    easel_show(&easel, &button, &picture);

    const struct teselo_rect ink = picture_ink(&picture);

    ck_assert(ink.x == EASEL_WIDTH - 30 && ink.y == EASEL_HEIGHT - 20);
    ck_assert(ink.width == 25 && ink.height == 10);
    easel_destroy(&easel);
}
END_TEST

START_TEST(a_minimap_leaves_out_what_the_world_pins)
{
    const struct teselo_object button = { .width = 9, .height = 9, .fill = 0xff000001 };
    const struct teselo_object frame = { .width = 1, .height = 1, .fill = 0xff000002 };
    struct easel easel = easel_create();
    struct teselo_layer *const buttons = easel_add_layer(&easel, TESELO_LAYER_OBJECTS);
    struct teselo_view_style style = teselo_view_style(easel.view);

    pin(buttons, TESELO_ALIGN_TOP_LEFT);
    pin(easel.overlay, TESELO_ALIGN_TOP_LEFT);
    ASSERT_OK(teselo_layer_set_objects(buttons, &button, 1, &test_error));
    easel_show(&easel, &frame, &picture);
    ck_assert(picture.pixels[0] == 2 && picture.pixels[1] == 1);
    style.no_pinned = true;
    ASSERT_OK(teselo_view_set_style(easel.view, &style, &test_error));
    easel_draw(&easel, &picture, 1);
    ck_assert(picture.pixels[0] == 2 && picture.pixels[1] == 0);
    easel_destroy(&easel);
}
END_TEST

START_TEST(overlays_keep_to_their_world_and_their_order)
{
    struct teselo_object cover = { .width = 50, .height = 50, .fill = 0xff000001 };
    struct easel easel = easel_create();
    struct teselo_overlay *upper;
    struct teselo_world *elsewhere;

    ASSERT_OK(teselo_world_create(&elsewhere, easel.map, &test_error));
    ASSERT_OK(teselo_scene_add_world(easel.scene, "elsewhere", elsewhere, &test_error));
    ASSERT_OK(teselo_overlay_create(&upper, easel.view, elsewhere, &test_error));
    ASSERT_OK(teselo_layer_set_objects(teselo_overlay_layer(upper), &cover, 1, &test_error));
    cover.fill++;
    easel_show(&easel, &cover, &picture);
    ck_assert_uint_eq(picture.pixels[0], 2);
    teselo_view_set_world(easel.view, elsewhere);
    easel_draw(&easel, &picture, 1);
    ck_assert_uint_eq(picture.pixels[0], 1);
    teselo_overlay_destroy(upper);
    easel_draw(&easel, &picture, 1);
    ck_assert_uint_eq(picture.pixels[0], 2);
    easel_destroy(&easel);
}
END_TEST

/* A white bar that runs into the next map, over ground that is that map's number. */
static enum teselo_status load_floor(void *, uint32_t number, struct teselo_map **map,
                                     struct teselo_error *error)
{
    const struct teselo_layout layout = { .columns = 1, .rows = 1, .cell = { 1, 1 } };
    const struct teselo_object sign = { .width = 2, .height = 1, .fill = number ? 0 : WHITE };
    const uint32_t color = 0xff000000 | number;
    struct teselo_layer *ground, *signs;
    struct teselo_image *image;

    ASSERT_OK(teselo_image_create(&image, layout.cell, &color, &test_error));
    ASSERT_OK(teselo_map_create(map, &layout, &test_error));
    ASSERT_OK(teselo_map_add_layer(*map, &(struct teselo_layer_info){ .kind = TESELO_LAYER_IMAGE },
                                   &ground, &test_error));
    ASSERT_OK(teselo_layer_set_image(ground, image, TESELO_KEY_NONE, &test_error));
    ASSERT_OK(teselo_map_add_layer(
        *map, &(struct teselo_layer_info){ .kind = TESELO_LAYER_OBJECTS }, &signs, &test_error));
    teselo_image_destroy(image);
    return teselo_layer_set_objects(signs, &sign, 1, error);
}

START_TEST(shapes_lie_above_the_ground_of_later_maps)
{
    const struct teselo_rect places[] = { { 0, 0, 1, 1 }, { 1, 0, 1, 1 }, { 2, 0, 1, 1 } };
    const struct teselo_map_source source = { .load = load_floor };
    struct easel easel = easel_create();
    struct teselo_world *campus;

    ASSERT_OK(teselo_world_create_placed(&campus, places, 3, &source, &test_error));
    ASSERT_OK(teselo_scene_add_world(easel.scene, "campus", campus, &test_error));
    teselo_view_set_world(easel.view, campus);
    easel_draw(&easel, &picture, 0);
    ck_assert_uint_eq(picture.pixels[1], 0xffffff);
    ck_assert_uint_eq(picture.pixels[2], 2);
    easel_destroy(&easel);
}
END_TEST

START_TEST(the_cache_is_reused_and_bounded)
{
    const struct teselo_object ring = { .shape = TESELO_SHAPE_ELLIPSE,
                                        .width = 180,
                                        .height = 140,
                                        .fill = 0x80336699,
                                        .stroke = WHITE,
                                        .stroke_width = 3 };
    struct easel easel = easel_create();
    const struct tsl_gallery *const gallery = &easel.view->list.studio.gallery;
    bool shrank = false;

    easel_show(&easel, &ring, &picture);

    const size_t first = gallery->bytes;

    teselo_view_set_position(easel.view, (struct teselo_vector){ -7.3, 2 });
    easel_draw(&easel, &other, 0);
    ck_assert_uint_eq(gallery->bytes, first);
    for (int i = 1; !shrank; i++) {
        const size_t before = gallery->bytes;

        easel_aim(&easel, (struct teselo_vector){ 0, 0 }, 1 + i / 1e4, TESELO_ROTATE_0);
        easel_draw(&easel, &other, 1);
        ck_assert_uint_le(gallery->bytes, TSL_GALLERY_BUDGET + 2 * first);
        shrank = gallery->bytes < before;
    }
    easel_aim(&easel, (struct teselo_vector){ 0, 0 }, 1, TESELO_ROTATE_0);
    easel_draw(&easel, &other, 1);
    ck_assert(pictures_equal(&picture, &other));
    easel_destroy(&easel);
}
END_TEST

START_TEST(bad_shapes_are_refused)
{
    const struct teselo_vector nowhere = { NAN, 0 };
    const struct teselo_object shapes[] = {
        { .fill = WHITE, .width = TESELO_MAX_SHAPE_SIZE + 1 },
        { .fill = WHITE, .shape = TESELO_SHAPE_POLYGON, .points = &nowhere, .point_count = 1 },
        { .stroke = WHITE, .stroke_width = TESELO_MAX_PEN_SIZE + 1 },
        { .stroke = WHITE, .stroke_width = NAN },
        { .fill = WHITE, .corner_radius = -1 },
    };
    struct easel easel = easel_create();

    for (size_t i = 0; i < sizeof(shapes) / sizeof(*shapes); i++)
        ASSERT_FAILS(teselo_layer_set_objects(easel.overlay, &shapes[i], 1, &test_error),
                     i < 3 ? TESELO_ERROR_LIMIT : TESELO_ERROR_ARGUMENT, "object 0: ");
    easel_show(&easel, &(struct teselo_object){ .shape = TESELO_SHAPE_POLYGON, .fill = WHITE },
               &picture);
    ck_assert_int_eq(picture_ink(&picture).width, 0);
    easel_destroy(&easel);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, shapes_cover_what_they_should, 0, 60);
    tcase_add_test(tests, the_edge_of_a_huge_shape_is_exact);
    tcase_add_test(tests, a_line_that_crosses_itself_is_painted_once);
    tcase_add_test(tests, what_is_pinned_ignores_the_camera);
    tcase_add_test(tests, a_minimap_leaves_out_what_the_world_pins);
    tcase_add_test(tests, overlays_keep_to_their_world_and_their_order);
    tcase_add_test(tests, shapes_lie_above_the_ground_of_later_maps);
    tcase_add_test(tests, the_cache_is_reused_and_bounded);
    tcase_add_test(tests, bad_shapes_are_refused);
}
