#include "cli/bench/recipe.h"

#include <stdlib.h>

#include "cli/bench/common.h"
#include "cli/bench/noise.h"

/* How far the camera can go before it turns back: nearly 600 frames at the default step. */
constexpr int TRAVEL_X = 4096;
constexpr int TRAVEL_Y = 2048;
/* In cells. */
constexpr int REGION_WIDTH = 24;
constexpr int PATCH_WIDTH = 7;
constexpr int ANIMATION_FRAMES = 4;
constexpr int SPRITE_PICTURES = 32;
constexpr int MAX_SPRITE_STEP = 4;

/* A layer's pictures: a family for each terrain, and in it the variants of one thing. */
static const struct kit {
    int32_t families, variants;
} kits[] = {
    [STRATUM_GROUND] = { 8, 16 },  [STRATUM_PATCHES] = { 4, ALL_CORNERS + 8 },
    [STRATUM_DECOR] = { 8, 12 },   [STRATUM_TREES] = { 8, 4 },
    [STRATUM_JUMBLE] = { 16, 16 },
};

/* A layer in the making. */
struct job {
    const struct stratum *stratum;
    struct kit kit;
    uint32_t seed, terrain_seed;
    uint32_t first_picture, frames;
};

static struct motif motif_for(const struct stratum *stratum, const struct teselo_layout *layout)
{
    struct motif motif = { .outline = OUTLINE_BLOB, .size = layout->cell, .soft = stratum->soft };

    if (stratum->kind == STRATUM_PATCHES) {
        motif.outline = OUTLINE_PATCH;
    } else if (stratum->kind == STRATUM_TREES) {
        motif.outline = OUTLINE_TREE;
        motif.size.height *= 3;
    } else if (stratum->fill == 100) {
        motif.outline = layout->orientation == TESELO_ISOMETRIC ? OUTLINE_DIAMOND : OUTLINE_SQUARE;
    }
    return motif;
}

static bool paint_kit(struct plan *plan, const struct job *job)
{
    struct motif motif = motif_for(job->stratum, &plan->layout);

    for (int32_t i = 0; i < job->kit.families * job->kit.variants; i++) {
        const unsigned variant = (unsigned)(i % job->kit.variants);

        motif.corners = variant < ALL_CORNERS ? variant + 1 : ALL_CORNERS;
        motif.palette = noise_bits(job->seed, i / job->kit.variants, -1);
        if (!plan_paint(plan, motif, noise_bits(job->seed, i, -2), job->frames))
            return false;
        if (job->stratum->animated)
            plan->pictures[plan->picture_count - job->frames].frames = job->frames;
    }
    return true;
}

/* Artists lay the plain tile most often: of 16, the first takes a quarter of the cells. */
static int32_t favoured(uint32_t seed, int32_t x, int32_t y, int32_t count)
{
    const int32_t even = noise_below(seed, x, y, 256);

    return even * even * count >> 16;
}

/* The variant of a patch that fits its neighbours, or -1 outside all patches. */
static int32_t patch_variant(const struct job *job, int32_t x, int32_t y)
{
    /* A line fitted to the share of cells in which some corner passes the level. */
    const int32_t level = 219 - job->stratum->fill * 3 / 2;
    int32_t corners = 0;

    for (int32_t i = 0; i < 4; i++)
        corners |= (noise_smooth(job->seed, x + i % 2, y + i / 2, PATCH_WIDTH) > level) << i;
    if (corners == ALL_CORNERS)
        corners += favoured(~job->seed, x, y, job->kit.variants - ALL_CORNERS + 1);
    return corners - 1;
}

static uint32_t choose_cell(const struct job *job, int32_t x, int32_t y)
{
    const struct kit kit = job->kit;
    int32_t choice;

    if (job->stratum->kind == STRATUM_PATCHES)
        choice = patch_variant(job, x, y);
    else if (noise_below(job->seed, x, y, 100) >= job->stratum->fill)
        choice = -1;
    else if (job->stratum->kind == STRATUM_JUMBLE)
        choice = noise_below(~job->seed, x, y, kit.families * kit.variants);
    else
        choice = favoured(~job->seed, x, y, kit.variants);

    if (choice < 0)
        return 0;
    if (job->stratum->kind != STRATUM_JUMBLE)
        choice +=
            noise_smooth(job->terrain_seed, x, y, REGION_WIDTH) * kit.families / 256 * kit.variants;
    return 1 + job->first_picture + (uint32_t)choice * job->frames;
}

static bool add_layer(struct plan *plan, const struct stratum *stratum, uint32_t seed)
{
    const struct job job = {
        .stratum = stratum,
        .kit = kits[stratum->kind],
        .seed = noise_bits(seed, (int32_t)plan->layer_count, 0),
        .terrain_seed = noise_bits(seed, (int32_t)(stratum->distance * 100), 1),
        .first_picture = plan->picture_count,
        .frames = stratum->animated ? ANIMATION_FRAMES : 1,
    };
    struct plan_layer *layer = plan_add_layer(plan);

    if (!layer || !paint_kit(plan, &job))
        return false;
    layer->opacity = 1 - stratum->transparency;
    layer->parallax = 1 - stratum->distance;
    layer->sorted = stratum->kind == STRATUM_TREES;

    uint32_t *cell = layer->cells;

    for (int32_t y = 0; y < plan->layout.rows; y++)
        for (int32_t x = 0; x < plan->layout.columns; x++)
            *cell++ = choose_cell(&job, x, y);
    return true;
}

/* Never 0, so that a sprite moves on the screen with every frame. */
static int32_t sprite_step(uint32_t seed, int32_t sprite, int32_t axis)
{
    const int32_t step = noise_below(seed, sprite, axis, 2 * MAX_SPRITE_STEP) - MAX_SPRITE_STEP;

    return step < 0 ? step : step + 1;
}

static bool add_sprites(struct plan *plan, const struct recipe *recipe, uint32_t seed)
{
    const uint32_t first = plan->picture_count;
    struct motif motif = { .outline = recipe->sprites.outline, .size = recipe->sprites.size };
    /* Up to half of a sprite may leave the view. */
    const struct teselo_rect room = { 0, motif.size.height / 2, plan->view.width,
                                      plan->view.height };

    for (int32_t i = 0; i < SPRITE_PICTURES; i++) {
        motif.palette = noise_bits(seed, i, -1);
        if (!plan_paint(plan, motif, noise_bits(seed, i, -2), 1))
            return false;
    }
    plan->actors = calloc(recipe->sprites.count, sizeof(*plan->actors));
    if (!plan->actors)
        return false;
    plan->actor_count = recipe->sprites.count;
    for (int32_t i = 0; i < (int32_t)plan->actor_count; i++) {
        plan->actors[i] = (struct actor){
            .picture = first + (uint32_t)noise_below(seed, i, 0, SPRITE_PICTURES),
            .course.start = { room.x + noise_below(seed, i, 1, plan->view.width),
                              room.y + noise_below(seed, i, 2, plan->view.height) },
            .course.step = { sprite_step(seed, i, 3), sprite_step(seed, i, 4) },
            .course.room = room,
        };
    }
    return true;
}

/* Sizes the map, and gives the camera a course on which the ground covers the view. */
static void lay_out(struct plan *plan, const struct recipe *recipe)
{
    struct teselo_layout *layout = &plan->layout;
    const struct teselo_size cell = { recipe->tile, recipe->tile / (recipe->isometric ? 2 : 1) };
    const struct teselo_size view = plan->view;

    layout->cell = cell;
    layout->columns = recipe->side ? recipe->side : (view.width + TRAVEL_X) / cell.width + 1;
    layout->rows = recipe->side ? recipe->side : (view.height + TRAVEL_Y) / cell.height + 1;

    struct teselo_rect room = { 0, 0, layout->columns * cell.width - view.width + 1,
                                layout->rows * cell.height - view.height + 1 };

    if (recipe->isometric) {
        /* The diamond round a rectangle, with a cell to spare. */
        room.x = (layout->rows + 1) * cell.width / 2;
        room.y = (layout->columns + 1) * cell.height / 2;
        layout->orientation = TESELO_ISOMETRIC;
        layout->columns = layout->rows = layout->columns + layout->rows + 2;
    }
    plan->camera = (struct course){ { room.x, room.y }, CAMERA_STEP, room };
    if (recipe->grid) {
        /* The corner where the world wraps starts near the far corner of the view. */
        plan->camera.start = (struct teselo_point){ room.width + 16, room.height + 16 };
        plan->camera.room = (struct teselo_rect){};
    }
}

enum teselo_status recipe_follow(const struct recipe *recipe, uint32_t seed,
                                 struct teselo_size view, struct plan *plan,
                                 struct teselo_error *error)
{
    plan->view = view;
    plan->grid = recipe->grid;
    lay_out(plan, recipe);
    for (size_t i = 0; i < COUNT(recipe->strata) && recipe->strata[i].kind; i++)
        if (!add_layer(plan, &recipe->strata[i], seed))
            return out_of_memory(error);
    if (recipe->sprites.count && !add_sprites(plan, recipe, noise_bits(seed, 0, 2)))
        return out_of_memory(error);
    return TESELO_OK;
}
