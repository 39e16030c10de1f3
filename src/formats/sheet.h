/* Tilesets from the image files of the classic formats. error must not be NULL. */
#ifndef TSL_FORMATS_SHEET_H
#define TSL_FORMATS_SHEET_H

#include "formats/content.h"

/*
 * Cuts an image, as a gridded sheet if the cut has no tile size. The content keeps the tileset, and
 * gives the same one to all who ask for that cut of that image with the same variant.
 */
enum teselo_status tsl_sheet_load(struct teselo_tileset **tileset, struct tsl_content *content,
                                  const char *path, const struct teselo_sheet *cut,
                                  const char *variant, struct teselo_error *error);

#endif
