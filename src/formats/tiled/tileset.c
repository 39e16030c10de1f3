/* Tilesets, from sheets or collections of images. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "formats/tiled/cells.h"
#include "formats/tiled/parts.h"

struct builder {
    struct tsl_loader *loader;
    struct tsl_reading *reading;
    const struct tsl_node *root;
    struct teselo_tileset *tileset;
    struct tsl_table atlases; /* images of which several tiles may take a part */
};

struct atlas {
    const char *path;
    struct teselo_image *image;
};

static enum teselo_status read_embedded(void *user, const char *, struct teselo_file *file,
                                        struct teselo_error *)
{
    *file = *(const struct teselo_file *)user;
    return TESELO_OK;
}

struct tsl_image_source tsl_read_image_source(struct tsl_reading *reading,
                                              const struct tsl_node *node)
{
    const struct tsl_node *const data = tsl_node_child(node, "data");
    struct tsl_image_source source = {
        .path = tsl_node_path(reading, node, "source"),
        .reader = tsl_content_options(reading->content)->reader,
        .key = tsl_node_string(node, "trans", nullptr)
                   ? tsl_node_color(reading, node, "trans", 0) | TSL_OPAQUE
                   : TESELO_KEY_NONE,
    };

    if (!source.path && data) {
        struct teselo_file bytes = tsl_base64_decode(reading, data);
        const struct teselo_file kept = {
            .data = tsl_arena_copy(&reading->arena, bytes.data, bytes.size, 1),
            .size = bytes.size,
        };

        teselo_file_release(&bytes);
        source.path = "the embedded image";
        source.reader =
            (struct teselo_reader){ read_embedded,
                                    tsl_arena_copy(&reading->arena, &kept, 1, sizeof(kept)) };
    }
    return source;
}

static struct teselo_image *load_image(struct tsl_reading *reading, const struct tsl_node *node,
                                       const struct tsl_image_source *source)
{
    struct teselo_image *image = nullptr;

    if (tsl_sound(reading))
        tsl_accept(reading, node,
                   teselo_image_load(&image, &source->reader, source->path, &reading->cause));
    return image;
}

/* Tiled numbers tiles by the image as it is now, so a wider one shifts them all. */
static void warn_if_resized(struct builder *builder, const struct teselo_sheet *sheet,
                            int32_t width)
{
    const int64_t saved = tsl_node_int(builder->reading, builder->root, "columns", 0);
    const int64_t found =
        ((int64_t)width - sheet->margin + sheet->spacing) / (sheet->tile.width + sheet->spacing);

    if (saved && saved != found)
        tsl_content_warn(builder->reading->content,
                         "%s:%u: the tileset was saved with %" PRId64
                         " columns, but its image has %" PRId64 "; open the map in Tiled to adjust",
                         builder->root->path, builder->root->line, saved, found);
}

static void add_sheet(struct builder *builder, const struct tsl_node *node,
                      const struct tsl_image_source *source)
{
    struct tsl_reading *const reading = builder->reading;
    const struct tsl_node *const root = builder->root;
    const struct teselo_sheet sheet = {
        .tile = { tsl_node_size(reading, root, "tilewidth", 1, TESELO_MAX_TILE_SIDE),
                  tsl_node_size(reading, root, "tileheight", 1, TESELO_MAX_TILE_SIDE) },
        .margin = (int32_t)tsl_node_whole(reading, root, "margin", 0, 0, TESELO_MAX_IMAGE_SIDE),
        .spacing = (int32_t)tsl_node_whole(reading, root, "spacing", 0, 0, TESELO_MAX_IMAGE_SIDE),
        .key = source->key,
    };
    struct teselo_image *const image = load_image(reading, node, source);

    if (image &&
        tsl_accept(reading, node,
                   teselo_tileset_add_sheet(builder->tileset, image, &sheet, &reading->cause)))
        warn_if_resized(builder, &sheet, teselo_image_size(image).width);
    teselo_image_destroy(image);
}

static bool has_path(const void *atlas, const void *path)
{
    return !strcmp(((const struct atlas *)atlas)->path, path);
}

static void destroy_atlas(void *atlas)
{
    teselo_image_destroy(((struct atlas *)atlas)->image);
}

static const struct teselo_image *find_atlas(struct builder *builder, const struct tsl_node *node,
                                             const struct tsl_image_source *source)
{
    const uint64_t hash = tsl_hash_bytes(source->path, strlen(source->path));
    struct atlas *atlas = tsl_table_find(&builder->atlases, hash, has_path, source->path);

    if (atlas)
        return atlas->image;
    atlas = tsl_arena_alloc(&builder->reading->arena, 1, sizeof(*atlas));
    if (!atlas || !tsl_allocated(builder->reading, tsl_table_add(&builder->atlases, hash, atlas)))
        return nullptr;
    *atlas = (struct atlas){ source->path, load_image(builder->reading, node, source) };
    return atlas->image;
}

static uint32_t read_id(struct tsl_reading *reading, const struct tsl_node *node, const char *name)
{
    return (uint32_t)tsl_node_size(reading, node, name, 0, TESELO_MAX_TILES - 1);
}

static void add_tile(struct builder *builder, const struct tsl_node *tile)
{
    struct tsl_reading *const reading = builder->reading;
    const struct tsl_node *const node = tsl_node_child(tile, "image");
    const struct tsl_image_source source = tsl_read_image_source(reading, node);

    if (!source.path)
        return;

    const bool shared =
        tsl_node_string(tile, "width", nullptr) && source.reader.read != read_embedded;
    struct teselo_image *const own = shared ? nullptr : load_image(reading, node, &source);
    const struct teselo_image *const image = shared ? find_atlas(builder, node, &source) : own;

    if (image) {
        const struct teselo_size size = teselo_image_size(image);
        const struct teselo_rect part = { tsl_node_int(reading, tile, "x", 0),
                                          tsl_node_int(reading, tile, "y", 0),
                                          tsl_node_int(reading, tile, "width", size.width),
                                          tsl_node_int(reading, tile, "height", size.height) };

        /* Tiled has no transparent colour in a collection, and ignores one. */
        tsl_accept(reading, tile,
                   teselo_tileset_add_tile(builder->tileset, read_id(reading, tile, "id"), image,
                                           part, TESELO_KEY_NONE, &reading->cause));
    }
    teselo_image_destroy(own);
}

static void read_frames(struct tsl_reading *reading, const struct tsl_node *animation,
                        struct teselo_tile_info *info)
{
    size_t count = 0;

    TSL_EACH_CHILD (node, animation, "frame")
        count++;

    struct teselo_frame *const frames = tsl_arena_alloc(&reading->arena, count, sizeof(*frames));

    info->frames = frames;
    TSL_EACH_CHILD (node, frames ? animation : nullptr, "frame")
        frames[info->frame_count++] = (struct teselo_frame){
            read_id(reading, node, "tileid"),
            (uint32_t)tsl_node_whole(reading, node, "duration", 0, 0, INT32_MAX),
        };
}

/* A property of two whole numbers, such as "3x2". */
static struct teselo_point read_pair(struct tsl_reading *reading, const struct tsl_node *tile,
                                     const char *name, char between, struct teselo_point fallback)
{
    const struct tsl_node *const node = tsl_node_property(tile, name);
    const char *const text = tsl_node_string(node, "value", "");
    char *middle, *end = nullptr;
    const long long x = strtoll(text, &middle, 10);
    const char *const mark = middle + strspn(middle, " ");
    const long long y = middle != text && *mark == between ? strtoll(mark + 1, &end, 10) : 0;

    if (end && end != mark + 1 && !*end && x == (int16_t)x && y == (int16_t)y)
        return (struct teselo_point){ x, y };
    if (node)
        tsl_reject(reading, node, TESELO_ERROR_FORMAT, "%s is \"%.80s\"; it must be like 3%c2",
                   name, text, between);
    return fallback;
}

/* With an isometric grid, shapes lie on one diamond at the tile's bottom left. */
static struct tsl_projection shape_projection(struct builder *builder, int32_t tile_height)
{
    struct tsl_reading *const reading = builder->reading;
    const struct tsl_node *const grid = tsl_node_child(builder->root, "grid");
    struct teselo_layout layout = { .columns = 1, .rows = 1, .cell = { 1, tile_height } };

    if (tsl_node_choice(reading, grid, "orientation", "orthogonal isometric")) {
        layout.orientation = TESELO_ISOMETRIC;
        layout.cell.width = tsl_node_size(reading, grid, "width", 1, TESELO_MAX_TILE_SIDE);
        layout.cell.height = tsl_node_size(reading, grid, "height", 1, TESELO_MAX_TILE_SIDE);
    }

    struct tsl_projection projection = tsl_projection_of(&layout);

    projection.origin.y += tile_height - layout.cell.height;
    return projection;
}

static void describe_tile(struct builder *builder, const struct tsl_node *tile)
{
    struct tsl_reading *const reading = builder->reading;
    const uint32_t id = read_id(reading, tile, "id");
    struct teselo_tile_info info;

    /* Tiled keeps what it knew of tiles that have lost their image. Using one is the error. */
    if (reading->status || teselo_tile_get_info(builder->tileset, id, &info, nullptr))
        return;

    const struct tsl_projection projection = shape_projection(builder, info.size.height);
    const struct teselo_point footprint =
        read_pair(reading, tile, "teselo.footprint", 'x', (struct teselo_point){ 1, 1 });

    info = (struct teselo_tile_info){
        .size = info.size,
        .anchor = read_pair(reading, tile, "teselo.anchor", ',', info.anchor),
        .footprint = { (int32_t)footprint.x, (int32_t)footprint.y },
        .blocked = tsl_node_marked(reading, tile, "teselo.blocked"),
        .properties = tsl_read_properties(reading, tile, nullptr),
    };
    read_frames(reading, tsl_node_child(tile, "animation"), &info);
    if (tsl_sound(reading))
        info.shapes = tsl_read_objects(builder->loader, tsl_node_child(tile, "objectgroup"),
                                       &projection, TSL_OBJECTS_COLLISION, &info.shape_count);
    if (tsl_sound(reading))
        tsl_accept(reading, tile,
                   teselo_tile_set_info(builder->tileset, id, &info, &reading->cause));
}

static void describe_tileset(struct builder *builder)
{
    struct tsl_reading *const reading = builder->reading;
    const struct tsl_node *const root = builder->root;
    const struct tsl_node *const offset = tsl_node_child(root, "tileoffset");
    const struct teselo_tileset_info info = {
        .name = tsl_node_string(root, "name", ""),
        .offset = { tsl_node_int(reading, offset, "x", 0), tsl_node_int(reading, offset, "y", 0) },
        .fit_cell = tsl_node_choice(reading, root, "tilerendersize", "tile grid"),
        .keep_aspect = tsl_node_choice(reading, root, "fillmode", "stretch preserve-aspect-fit"),
        .properties = tsl_read_properties(reading, root, nullptr),
    };

    if (tsl_sound(reading))
        tsl_accept(reading, root,
                   teselo_tileset_set_info(builder->tileset, &info, &reading->cause));
}

/* False if a tile was broken, even if checking went on to find the others that are. */
static bool for_each_tile(struct builder *builder,
                          void (*step)(struct builder *builder, const struct tsl_node *tile))
{
    bool sound = true;

    TSL_EACH_CHILD (tile, builder->root, "tile") {
        step(builder, tile);
        sound &= tsl_sound(builder->reading);
        if (!tsl_survive(builder->reading))
            break;
    }
    return sound;
}

static struct teselo_tileset *build(struct tsl_loader *loader, const struct tsl_node *root)
{
    struct tsl_reading *const reading = &loader->reading;
    struct builder builder = { .loader = loader, .reading = reading, .root = root };
    const struct tsl_node *const image = tsl_node_child(root, "image");
    const struct tsl_image_source sheet = tsl_read_image_source(reading, image);

    if (tsl_accept(reading, root, teselo_tileset_create(&builder.tileset, &reading->cause)))
        describe_tileset(&builder);
    if (sheet.path)
        add_sheet(&builder, image, &sheet);

    const bool sound = tsl_sound(reading) && (sheet.path || for_each_tile(&builder, add_tile)) &&
                       for_each_tile(&builder, describe_tile);

    tsl_table_clear(&builder.atlases, destroy_atlas);
    if (sound)
        return builder.tileset;
    teselo_tileset_destroy(builder.tileset);
    return nullptr;
}

/* A new reference. The maps of a folder share equal embedded tilesets too. */
static struct teselo_tileset *share(struct tsl_loader *loader, const struct tsl_node *root)
{
    struct tsl_reading *const reading = &loader->reading;
    const char *const slash = strrchr(root->path, '/');
    char *key;

    if (asprintf(&key, "%.*s%016" PRIx64, slash ? (int)(slash - root->path) + 1 : 0, root->path,
                 tsl_node_hash(root)) < 0) {
        tsl_allocated(reading, false);
        return nullptr;
    }

    struct teselo_tileset *tileset = tsl_content_find_tileset(reading->content, key);

    if (!tileset && (tileset = build(loader, root)))
        tsl_accept(reading, root,
                   tsl_content_keep_tileset(reading->content, key, tileset, &reading->cause));
    free(key);
    return tileset;
}

static bool add_to_map(struct tsl_loader *loader, const struct tsl_node *node,
                       struct teselo_tileset *tileset, uint32_t *first)
{
    const struct teselo_tileset *each;

    for (size_t i = 0; (each = teselo_map_tileset(loader->map, i, first)); i++)
        if (each == tileset)
            return true;
    return tsl_accept(&loader->reading, node,
                      teselo_map_add_tileset(loader->map, tileset, first, &loader->reading.cause));
}

struct tsl_tile_range tsl_read_tileset(struct tsl_loader *loader, const struct tsl_node *node)
{
    struct tsl_reading *const reading = &loader->reading;
    const char *const source = tsl_node_path(reading, node, "source");
    struct tsl_tile_range range = {
        .first_number = (uint32_t)tsl_node_size(reading, node, "firstgid", 1, ~TSL_TILED_FLAGS),
        .end_number = UINT32_MAX,
    };
    const struct tsl_node *const root =
        source ? tsl_tree_read(reading, node, source, "tileset") : node;

    if (source && tsl_node_string(root, "source", nullptr))
        tsl_reject(reading, root, TESELO_ERROR_FORMAT, "a tileset file cannot refer to another");
    range.align =
        (enum teselo_align)tsl_node_choice(reading, root, "objectalignment", TSL_ALIGN_WORDS);

    struct teselo_tileset *const tileset =
        root && tsl_sound(reading) ? share(loader, root) : nullptr;

    if (tileset && add_to_map(loader, node, tileset, &range.first_cell)) {
        range.tileset = tileset;
        range.end_number = range.first_number + teselo_tileset_count(tileset);
    }
    teselo_tileset_destroy(tileset);
    return range;
}
