#include "formats/sheet.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

static enum teselo_status cut_image(struct teselo_tileset *tileset,
                                    const struct teselo_reader *reader, const char *path,
                                    const struct teselo_sheet *cut, struct teselo_error *error)
{
    struct teselo_image *image;

    TSL_TRY(teselo_image_load(&image, reader, path, error));

    const enum teselo_status status = cut->tile.width
                                          ? teselo_tileset_add_sheet(tileset, image, cut, error)
                                          : teselo_tileset_add_gridded_sheet(tileset, image, error);

    teselo_image_destroy(image);
    if (!status)
        return TESELO_OK;

    const struct teselo_error cause = *error;
    const bool maybe_plain = !cut->tile.width && status == TESELO_ERROR_FORMAT;

    return TSL_FAIL(error, status, "%s: %s%s", path, cause.message,
                    maybe_plain ? " (a plain sheet needs the key \"tile\")" : "");
}

enum teselo_status tsl_sheet_load(struct teselo_tileset **tileset, struct tsl_content *content,
                                  const char *path, const struct teselo_sheet *cut,
                                  const char *variant, struct teselo_error *error)
{
    enum teselo_status status = TESELO_OK;
    char *key;

    *tileset = nullptr;
    if (asprintf(&key, "%s\n%" PRId32 " %" PRId32 " %" PRId32 " %" PRId32 " %" PRIx32 " %s", path,
                 cut->tile.width, cut->tile.height, cut->margin, cut->spacing, cut->key,
                 variant) < 0)
        return tsl_fail_memory(error);

    struct teselo_tileset *found = tsl_content_find_tileset(content, key);

    if (!found) {
        status = teselo_tileset_create(&found, error);
        if (!status)
            status = cut_image(found, &tsl_content_options(content)->reader, path, cut, error);
        if (!status)
            status = tsl_content_keep_tileset(content, key, found, error);
    }
    if (!status)
        *tileset = found;
    teselo_tileset_destroy(found);
    free(key);
    return status;
}
