#include "loop/pointer.h"

#include "base/error.h"

constexpr int WIDTH = 12;
constexpr int HEIGHT = 17;

/* Black round white, so that it shows on anything. */
static const char arrow[HEIGHT][WIDTH + 1] = {
    "#           ", /**/
    "##          ", /**/
    "#.#         ", /**/
    "#..#        ", /**/
    "#...#       ", /**/
    "#....#      ", /**/
    "#.....#     ", /**/
    "#......#    ", /**/
    "#.......#   ", /**/
    "#........#  ", /**/
    "#.........# ", /**/
    "#..........#", /**/
    "#....#######", /**/
    "#...#       ", /**/
    "#..#        ", /**/
    "#.#         ", /**/
    "##          ",
};

static enum teselo_status add_arrow(struct teselo_tileset *tileset, struct teselo_error *error)
{
    const struct teselo_sheet sheet = { .tile = { WIDTH, HEIGHT }, .key = TESELO_KEY_NONE };
    uint32_t colors[HEIGHT * WIDTH];
    struct teselo_tile_info info;
    struct teselo_image *image;

    for (size_t i = 0; i < sizeof(colors) / sizeof(*colors); i++) {
        const char mark = arrow[i / WIDTH][i % WIDTH];

        colors[i] = mark == '#' ? 0xff000000 : mark == '.' ? 0xffffffff : 0;
    }
    TSL_TRY(teselo_image_create(&image, sheet.tile, colors, error));

    const enum teselo_status status = teselo_tileset_add_sheet(tileset, image, &sheet, error);

    teselo_image_destroy(image);
    TSL_TRY(status);
    TSL_TRY(teselo_tile_get_info(tileset, 0, &info, error));
    info.anchor = (struct teselo_point){ 0, 0 };
    return teselo_tile_set_info(tileset, 0, &info, error);
}

static enum teselo_status show(struct tsl_pointer *pointer, struct teselo_world *world,
                               struct teselo_error *error)
{
    struct teselo_tileset *tileset;

    TSL_TRY(teselo_tileset_create(&tileset, error));

    enum teselo_status status = add_arrow(tileset, error);

    if (!status)
        status = teselo_sprite_create(&pointer->sprite, world, tileset, 0, error);
    teselo_tileset_destroy(tileset);
    TSL_TRY(status);

    struct teselo_sprite_style style = teselo_sprite_style(pointer->sprite);

    style.pin = TESELO_ALIGN_TOP_LEFT;
    pointer->world = world;
    return teselo_sprite_set_style(pointer->sprite, &style, error);
}

enum teselo_status tsl_pointer_update(struct tsl_pointer *pointer, const struct teselo_input *input,
                                      struct teselo_world *world, struct teselo_error *error)
{
    struct teselo_vector position;
    const bool in_use = teselo_input_pointer(input, &position);

    if (!in_use || world != pointer->world)
        tsl_pointer_hide(pointer);
    if (!in_use)
        return TESELO_OK;
    if (!pointer->sprite)
        TSL_TRY(show(pointer, world, error));
    /* Beside the hot spot, so that picking there finds what is pointed at. */
    teselo_sprite_set_position(pointer->sprite,
                               (struct teselo_vector){ position.x + 1, position.y + 1 });
    return TESELO_OK;
}

void tsl_pointer_hide(struct tsl_pointer *pointer)
{
    teselo_sprite_destroy(pointer->sprite);
    *pointer = (struct tsl_pointer){};
}
