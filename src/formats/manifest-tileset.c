/* A manifest's [tileset] and [tile] sections. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/geometry.h"
#include "base/path.h"
#include "formats/manifest.h"
#include "formats/sheet.h"
#include "formats/text.h"

#define ANCHOR TSL_INI_POINT("a pixel such as 32,31, within 65536 of 0,0", -65536, 65536)
#define GAP TSL_INI_INTEGER("a number of pixels", 0, TESELO_MAX_IMAGE_SIDE)

struct tileset_values {
    const char *image;
    struct teselo_sheet cut;
    struct teselo_point anchor;
};

static enum teselo_status add_sheet(void *user, struct tsl_ini_section *section,
                                    struct teselo_error *error)
{
    struct tsl_manifest *const manifest = user;
    const struct tileset_values *const values = section->values;
    const struct teselo_sheet *const cut = &values->cut;
    struct tsl_note *note;

    TSL_TRY(tsl_manifest_define(manifest, section, section->name, &note, error));
    if (!note || section->broken)
        return TESELO_OK;
    if (!cut->tile.width && (cut->margin || cut->spacing || cut->key))
        tsl_ini_warn(
            section, nullptr,
            "without \"tile\" the sheet is gridded, and margin, spacing and key are unused");

    const struct tsl_sheet draft = {
        .name = tsl_arena_string(&manifest->arena, section->name),
        .image = tsl_arena_string(&manifest->arena, values->image),
        .cut = *cut,
        .has_anchor = tsl_ini_has(section, &values->anchor),
        .anchor = values->anchor,
        .line = tsl_ini_line(section, &values->image),
    };

    note->value = tsl_arena_copy(&manifest->arena, &draft, 1, sizeof(draft));
    if (manifest->arena.failed || !TSL_PUSH(&manifest->sheets, note->value))
        return tsl_fail_memory(error);
    return TESELO_OK;
}

/* A tileset that has a name has been through this for another section. */
static enum teselo_status describe(const struct tsl_sheet *sheet, struct teselo_error *error)
{
    struct teselo_tileset *const tileset = sheet->tileset;

    if (teselo_tileset_info(tileset)->name)
        return TESELO_OK;
    for (uint32_t tile = 0; sheet->has_anchor && tile < teselo_tileset_count(tileset); tile++) {
        struct teselo_tile_info info;

        TSL_TRY(teselo_tile_get_info(tileset, tile, &info, error));
        info.anchor = sheet->anchor;
        TSL_TRY(teselo_tile_set_info(tileset, tile, &info, error));
    }
    return teselo_tileset_set_info(tileset, &(struct teselo_tileset_info){ .name = sheet->name },
                                   error);
}

/* Sections that say the same share their pixels, unless a [tile] is about to change one. */
static enum teselo_status load_sheet(struct tsl_manifest *manifest, struct tsl_sheet *sheet,
                                     bool changing, struct teselo_error *error)
{
    char variant[2 * TSL_INI_MAX_LINE];

    if (sheet->tried)
        return TESELO_OK;
    sheet->tried = true;
    snprintf(variant, sizeof(variant), "%d %" PRId64 " %" PRId64 " %s", sheet->has_anchor,
             sheet->anchor.x, sheet->anchor.y, changing ? sheet->name : "");

    char *const path = tsl_path_resolve(manifest->path, sheet->image);
    enum teselo_status status =
        path ? tsl_sheet_load(&sheet->tileset, manifest->content, path, &sheet->cut, variant, error)
             : tsl_fail_memory(error);

    free(path);
    if (!status)
        status = describe(sheet, error);
    if (status)
        tsl_error_prefix(error, "%s:%u", manifest->path, sheet->line);
    return tsl_content_survive(manifest->content, status, error);
}

enum teselo_status tsl_manifest_load_sheets(struct tsl_manifest *manifest,
                                            struct teselo_error *error)
{
    TSL_EACH (sheet, &manifest->sheets)
        TSL_TRY(load_sheet(manifest, *sheet, false, error));
    return TESELO_OK;
}

static enum teselo_status find_sheet(struct tsl_manifest *manifest,
                                     const struct tsl_ini_section *section, const void *field,
                                     const char *name, struct tsl_sheet **sheet,
                                     struct teselo_error *error)
{
    const struct tsl_note *const note = tsl_manifest_note(manifest, "tileset %s", name);

    *sheet = nullptr;
    if (!note)
        return tsl_fail_memory(error);
    if (!note->line)
        return tsl_ini_reject(section, field, error, "there is no [tileset %s]", name);

    struct tsl_sheet *const found = note->value;

    if (found)
        TSL_TRY(load_sheet(manifest, found, section->kind == &tsl_manifest_tile, error));
    if (found && found->tileset)
        *sheet = found;
    return TESELO_OK;
}

static int32_t measure_reach(const struct teselo_tileset *tileset)
{
    struct teselo_rect rect;
    int64_t reach = 1;

    for (uint32_t i = 0; !teselo_tile_rect(tileset, i, (struct teselo_point){}, &rect, nullptr);
         i++)
        reach = tsl_max(reach, tsl_max(tsl_max(-rect.x, rect.x + rect.width),
                                       tsl_max(-rect.y, rect.y + rect.height)));
    return (int32_t)reach;
}

enum teselo_status tsl_manifest_use_sheet(struct tsl_manifest *manifest,
                                          const struct tsl_ini_section *section, const void *field,
                                          const char *name, const struct tsl_sheet **sheet,
                                          struct teselo_error *error)
{
    struct tsl_sheet *found;
    const enum teselo_status status = find_sheet(manifest, section, field, name, &found, error);

    if (found && !found->reach)
        found->reach = measure_reach(found->tileset);
    *sheet = found;
    return status;
}

static bool parse_key(const struct tsl_ini_type *type, char *text, void *field)
{
    *(uint32_t *)field = TESELO_KEY_NONE;
    return tsl_same_word(text, "none") || tsl_ini_color.parse(type, text, field);
}

#define TILESET(field) offsetof(struct tileset_values, field)

static const struct tsl_ini_key tileset_keys[] = {
    { "image", TSL_INI_TEXT("the path of a PNG, BMP or JPEG file"), TILESET(image),
      TSL_INI_REQUIRED },
    { "tile", TSL_INI_SIZE("a size such as 64x32, of up to 16384 a side", TESELO_MAX_TILE_SIDE),
      TILESET(cut.tile), TSL_INI_VITAL },
    { "margin", GAP, TILESET(cut.margin), TSL_INI_VITAL },
    { "spacing", GAP, TILESET(cut.spacing), TSL_INI_VITAL },
    { "key", TSL_INI_TYPE(parse_key, uint32_t, "a colour such as #ff00ff, or none"),
      TILESET(cut.key), TSL_INI_OPTIONAL },
    { "anchor", ANCHOR, TILESET(anchor), TSL_INI_OPTIONAL },
};

const struct tsl_ini_kind tsl_manifest_tileset = { "tileset", tileset_keys, TSL_COUNT(tileset_keys),
                                                   sizeof(struct tileset_values), add_sheet };

struct tile_values {
    struct teselo_point anchor;
    struct teselo_size footprint;
    bool blocked;
    struct tsl_ini_numbers frames, durations;
};

static enum teselo_status change_tile(const struct tsl_ini_section *section,
                                      struct teselo_tileset *tileset, uint32_t tile,
                                      struct teselo_error *error)
{
    const struct tile_values *const values = section->values;
    const struct tsl_ini_numbers *const durations = &values->durations;
    struct teselo_frame frames[TSL_INI_MAX_LIST];
    struct teselo_tile_info info;

    if (teselo_tile_get_info(tileset, tile, &info, error))
        return tsl_ini_survive(section, nullptr, error->status, error);
    if (tsl_ini_has(section, &values->anchor))
        info.anchor = values->anchor;
    if (values->footprint.width)
        info.footprint = values->footprint;
    info.blocked = values->blocked;
    info.frames = frames;
    info.frame_count = durations->count ? values->frames.count : 0;
    for (size_t i = 0; i < info.frame_count; i++)
        frames[i] = (struct teselo_frame){ (uint32_t)values->frames.items[i],
                                           (uint32_t)durations->items[i % durations->count] };
    return tsl_ini_survive(section, &values->frames,
                           teselo_tile_set_info(tileset, tile, &info, error), error);
}

static enum teselo_status check_durations(const struct tsl_ini_section *section,
                                          struct teselo_error *error)
{
    const struct tile_values *const values = section->values;
    const size_t frames = values->frames.count, durations = values->durations.count;

    if (section->broken || durations == frames || (durations == 1 && frames))
        return TESELO_OK;
    return tsl_ini_reject(section, durations ? &values->durations : &values->frames, error,
                          "there are %zu frames and %zu durations; give one duration for all "
                          "frames, or one for each",
                          frames, durations);
}

static enum teselo_status add_tile(void *user, struct tsl_ini_section *section,
                                   struct teselo_error *error)
{
    char header[TSL_INI_MAX_LINE + 1], *text = header, name[2 * TSL_INI_MAX_LINE];
    struct tsl_sheet *sheet;
    struct tsl_note *note;
    int32_t tile;

    snprintf(header, sizeof(header), "%s", section->name);

    const char *const tileset = tsl_scan_word(&text);

    if (!tsl_scan_integer(&text, 0, INT32_MAX, &tile) || *text)
        return tsl_ini_reject(section, nullptr, error,
                              "a [tile] needs a tileset and a number, as in [tile things 7]");
    snprintf(name, sizeof(name), "%s:%" PRId32, tileset, tile);
    TSL_TRY(tsl_manifest_define(user, section, name, &note, error));
    TSL_TRY(check_durations(section, error));
    TSL_TRY(find_sheet(user, section, nullptr, tileset, &sheet, error));
    return sheet ? change_tile(section, sheet->tileset, (uint32_t)tile, error) : TESELO_OK;
}

#define TILE(field) offsetof(struct tile_values, field)

static const struct tsl_ini_key tile_keys[] = {
    { "anchor", ANCHOR, TILE(anchor), TSL_INI_OPTIONAL },
    { "footprint", TSL_INI_SIZE("cells such as 3x2, up to 256 a side", 256), TILE(footprint),
      TSL_INI_OPTIONAL },
    { "blocked", &tsl_ini_flag, TILE(blocked), TSL_INI_OPTIONAL },
    { "frames", TSL_INI_NUMBERS("tiles with commas, such as 4, 5, 6", 0, INT32_MAX), TILE(frames),
      TSL_INI_VITAL },
    { "durations", TSL_INI_NUMBERS("milliseconds with commas, such as 100, 250", 0, INT32_MAX),
      TILE(durations), TSL_INI_VITAL },
};

const struct tsl_ini_kind tsl_manifest_tile = { "tile", tile_keys, TSL_COUNT(tile_keys),
                                                sizeof(struct tile_values), add_tile };
