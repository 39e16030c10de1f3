/* A platform game that needs no files. Left and right run, up jumps, and Esc quits. */
#include <stdio.h>
#include <teselo/teselo.h>

enum tile {
    ROCK,
    LEDGE,
    HERO,
    TILES
};

constexpr int SIDE = 32;
constexpr int COLUMNS = 20;
constexpr int ROWS = 9;
/* Pixels a second, and gravity in pixels a second squared. */
constexpr int RUN = 220;
constexpr int JUMP = 560;
constexpr int GRAVITY = 1400;

/* clang-format off */
static const char level[ROWS][COLUMNS + 1] = {
    "                    ",
    "                    ",
    "             ===    ",
    "                    ",
    "        ===        #",
    "                   #",
    "    ==        ##   #",
    "              ##   #",
    "####################",
};
/* clang-format on */

struct game {
    struct teselo_scene *scene;
    struct teselo_world *world; /* the scene's */
    struct teselo_sprite *hero; /* the world's */
    struct teselo_body body;
    double fall;
    bool standing;
    struct teselo_error error;
};

static bool make_tiles(struct teselo_tileset **tiles, struct teselo_error *error)
{
    static const uint32_t colors[TILES] = { 0xff6b5a48, 0xff58a850, 0xffffd040 };
    static uint32_t pixels[TILES * SIDE * SIDE];
    const struct teselo_sheet sheet = { .tile = { SIDE, SIDE } };
    struct teselo_image *image = nullptr;

    for (int i = 0; i < TILES * SIDE * SIDE; i++)
        pixels[i] = colors[i / (SIDE * SIDE)];

    const bool failed =
        teselo_image_create(&image, (struct teselo_size){ SIDE, TILES * SIDE }, pixels, error) ||
        teselo_tileset_create(tiles, error) ||
        teselo_tileset_add_sheet(*tiles, image, &sheet, error);

    teselo_image_destroy(image);
    return !failed;
}

static bool make_map(struct teselo_map **map, struct teselo_tileset *tiles,
                     struct teselo_error *error)
{
    const struct teselo_layout layout = { .columns = COLUMNS,
                                          .rows = ROWS,
                                          .cell = { SIDE, SIDE } };
    const struct teselo_map_info sky = { .background = 0xff4f8fd0 };
    const struct teselo_layer_info ground = { .name = "ground" };
    struct teselo_layer *layer;
    uint32_t first, cells[ROWS][COLUMNS];

    if (teselo_map_create(map, &layout, error) || teselo_map_set_info(*map, &sky, error) ||
        teselo_map_add_tileset(*map, tiles, &first, error) ||
        teselo_map_add_layer(*map, &ground, &layer, error))
        return false;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            cells[y][x] = level[y][x] == '#'   ? (first + ROCK) | TESELO_CELL_BLOCKED
                          : level[y][x] == '=' ? first + LEDGE
                                               : 0;
    return !teselo_layer_set_cells(layer, (struct teselo_rect){ 0, 0, COLUMNS, ROWS }, *cells,
                                   error);
}

static bool make_game(struct game *game, struct teselo_error *error)
{
    struct teselo_tileset *tiles = nullptr;
    struct teselo_map *map = nullptr;
    const bool failed = !make_tiles(&tiles, error) || !make_map(&map, tiles, error) ||
                        teselo_scene_create(&game->scene, error) ||
                        teselo_world_create(&game->world, map, error) ||
                        teselo_scene_add_world(game->scene, "level", game->world, error) ||
                        teselo_sprite_create(&game->hero, game->world, tiles, HERO, error);

    teselo_map_destroy(map);
    teselo_tileset_destroy(tiles);
    return !failed;
}

/* Rock and the world's end stop everything. A ledge, the only other tile, stops only a fall. */
static bool blocks(void *, const struct teselo_contact *contact)
{
    return contact->obstacle != TESELO_OBSTACLE_NONE || contact->side == TESELO_SIDE_BOTTOM;
}

static bool play(void *user, struct teselo_loop *loop, double elapsed)
{
    const struct teselo_input *const input = teselo_loop_input(loop);
    const struct teselo_move_rules rules = { .blocks = blocks };
    const double run = RUN * teselo_input_direction(input).x;
    struct game *const game = user;
    struct teselo_hits hits;

    if (game->standing && teselo_input_button(input, TESELO_BUTTON_UP).pressed)
        game->fall = -JUMP;
    game->fall += GRAVITY * elapsed;

    const struct teselo_vector step = { run * elapsed, game->fall * elapsed };

    if (teselo_world_move(game->world, &game->body, step, &rules, &hits, &game->error)) {
        teselo_loop_quit(loop);
        return false;
    }
    game->standing = false;
    for (size_t i = 0; i < hits.count; i++) {
        game->standing |= hits.contacts[i].side == TESELO_SIDE_BOTTOM;
        if (game->standing || hits.contacts[i].side == TESELO_SIDE_TOP)
            game->fall = 0;
    }

    /* A sprite is placed by its anchor, which starts in the middle of its lowest row. */
    const struct teselo_vector feet = { game->body.position.x + SIDE / 2.0,
                                        game->body.position.y + SIDE - 1 };

    teselo_sprite_set_position(game->hero, feet);
    teselo_view_look_at(teselo_loop_view(loop),
                        (struct teselo_point){ (int64_t)feet.x, (int64_t)feet.y });
    /* At rest, the loop sleeps until there is input. */
    return !game->standing || run != 0;
}

int main(void)
{
    struct game game = { .body = { { SIDE, 0 }, SIDE, SIDE } };
    const struct teselo_loop_options options = { .no_steering = true,
                                                 .frame = play,
                                                 .user = &game };
    struct teselo_error *const error = &game.error;
    struct teselo_view *view = nullptr;
    struct teselo_loop *loop = nullptr;
    const bool failed = !make_game(&game, error) || teselo_view_create(&view, game.scene, error) ||
                        teselo_loop_create(&loop, view, &options, error) ||
                        teselo_loop_run(loop, error) || error->status;

    teselo_loop_destroy(loop);
    teselo_view_destroy(view);
    teselo_scene_destroy(game.scene);
    return failed && fprintf(stderr, "%s\n", error->message);
}
