/* Cuts a picture into 32x32 tiles and draws them, last first, into memory of its own. */
#include <stdio.h>
#include <teselo/teselo.h>

constexpr int TILE = 32;
constexpr int COLUMNS = 8;
constexpr int WIDTH = COLUMNS * TILE;
constexpr int HEIGHT = 4 * TILE;
constexpr int PADDING = 5; /* Any pitch will do. */

static uint32_t pixels[HEIGHT][WIDTH + PADDING];

static bool draw(const struct teselo_tileset *tiles, const struct teselo_surface *surface,
                 struct teselo_error *error)
{
    const uint32_t count = teselo_tileset_count(tiles);

    /* Tiles that fall outside the surface are clipped. */
    for (uint32_t i = 0; i < count; i++)
        if (teselo_tile_draw(tiles, count - 1 - i, surface, (int64_t)(i % COLUMNS) * TILE,
                             (int64_t)(i / COLUMNS) * TILE, error))
            return false;
    return true;
}

int main(int argc, char **argv)
{
    const struct teselo_sheet sheet = { .tile = { TILE, TILE } };
    const struct teselo_surface surface = {
        .pixels = pixels, .pitch = sizeof(*pixels), .width = WIDTH, .height = HEIGHT, .cached = true
    };
    struct teselo_error error = { .message = "usage: blit SHEET OUT.png" };
    struct teselo_tileset *tiles = nullptr;
    struct teselo_image *image = nullptr;
    const bool failed = argc != 3 || teselo_image_load(&image, nullptr, argv[1], &error) ||
                        teselo_tileset_create(&tiles, &error) ||
                        teselo_tileset_add_sheet(tiles, image, &sheet, &error) ||
                        teselo_surface_fill(&surface, 0xff203040, &error) ||
                        !draw(tiles, &surface, &error) ||
                        teselo_surface_save_png(&surface, argv[2], &error);

    teselo_tileset_destroy(tiles);
    teselo_image_destroy(image);
    return failed && fprintf(stderr, "%s\n", error.message);
}
