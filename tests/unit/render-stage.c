/* A fixed scene, for the tests that need to know what is where. */
#include <stdlib.h>

#include "unit/render.h"

static void make_tiles(struct stage *stage, uint64_t *random)
{
    static const struct teselo_frame frames[] = { { 1, 100 }, { 2, 50 } };
    const struct teselo_sheet sheet = { { STAGE_TILE, STAGE_TILE }, 0, 0, TESELO_KEY_NONE };
    const struct teselo_tile_info animated = { .footprint = { 1, 1 },
                                               .frames = frames,
                                               .frame_count = 2 };

    ASSERT_OK(teselo_tileset_create(&stage->tileset, &test_error));
    for (int i = 0; i <= STAGE_ANIMATED; i++) {
        uint32_t colors[STAGE_TILE * STAGE_TILE];
        struct teselo_image *image;

        random_picture(random, colors, sheet.tile,
                       i < STAGE_KINDS ? TSL_CLASS_OPAQUE : TSL_CLASS_KEYED);
        ASSERT_OK(teselo_image_create(&image, sheet.tile, colors, &test_error));
        ASSERT_OK(teselo_tileset_add_sheet(stage->tileset, image, &sheet, &test_error));
        teselo_image_destroy(image);
    }
    ASSERT_OK(teselo_tile_set_info(stage->tileset, STAGE_ANIMATED, &animated, &test_error));
}

static void add_layer(struct stage *stage, uint64_t *random, struct teselo_size size,
                      uint32_t first)
{
    const struct teselo_layer_info info = { .kind = TESELO_LAYER_TILES };
    const size_t count = (size_t)size.width * (size_t)size.height;
    uint32_t *const cells = calloc(count, sizeof(*cells));
    struct teselo_layer *layer;

    for (size_t i = 0; i < count; i++)
        cells[i] = first + random_next(random) % STAGE_KINDS;
    ASSERT_OK(teselo_map_add_layer(stage->map, &info, &layer, &test_error));
    ASSERT_OK(teselo_layer_set_cells(layer, (struct teselo_rect){ 0, 0, size.width, size.height },
                                     cells, &test_error));
    free(cells);
}

struct stage stage_create(struct teselo_size cells, size_t layers, struct teselo_size view)
{
    const struct teselo_layout layout = { .columns = cells.width,
                                          .rows = cells.height,
                                          .cell = { STAGE_TILE, STAGE_TILE } };
    const struct teselo_view_style style = { .size = view, .zoom = 1 };
    struct stage stage;
    uint64_t random = 1;
    uint32_t first;

    make_tiles(&stage, &random);
    ASSERT_OK(teselo_map_create(&stage.map, &layout, &test_error));
    ASSERT_OK(teselo_map_add_tileset(stage.map, stage.tileset, &first, &test_error));
    for (size_t i = 0; i < layers; i++)
        add_layer(&stage, &random, cells, i ? first + STAGE_KINDS : first);
    ASSERT_OK(teselo_world_create(&stage.world, stage.map, &test_error));
    ASSERT_OK(teselo_scene_create(&stage.scene, &test_error));
    ASSERT_OK(teselo_scene_add_world(stage.scene, "stage", stage.world, &test_error));
    ASSERT_OK(teselo_view_create(&stage.view, stage.scene, &test_error));
    ASSERT_OK(teselo_view_set_style(stage.view, &style, &test_error));
    stage.renderer = renderer_create(stage.view, 1);
    stage.canvas = canvas_create(&random, view, TESELO_FORMAT_XRGB8888);
    return stage;
}

void stage_destroy(struct stage *stage)
{
    canvas_destroy(&stage->canvas);
    teselo_renderer_destroy(stage->renderer);
    teselo_view_destroy(stage->view);
    teselo_scene_destroy(stage->scene);
    teselo_map_destroy(stage->map);
    teselo_tileset_destroy(stage->tileset);
}

struct teselo_damage stage_draw(struct stage *stage, unsigned age)
{
    struct teselo_damage damage;

    ASSERT_OK(
        teselo_renderer_draw(stage->renderer, &stage->canvas.surface, age, &damage, &test_error));
    return damage;
}

void stage_expect(const struct stage *stage, const char *context)
{
    const struct painting expected = paint_stamps(stage->view);

    canvas_expect(&stage->canvas, expected.colors, (size_t)expected.size.width, context);
    free(expected.colors);
}
