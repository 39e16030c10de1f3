/* What the loaders of one scene share: the reader, the tilesets and the list of problems. */
#ifndef TSL_FORMATS_CONTENT_H
#define TSL_FORMATS_CONTENT_H

#include <teselo/load.h>

#include "base/arena.h"

/* Worlds keep a reference, to load maps later on the worker thread. Any thread may use it. */
struct tsl_content;

/* options may be NULL. */
enum teselo_status tsl_content_create(struct tsl_content **content,
                                      const struct teselo_load_options *options,
                                      struct teselo_error *error);
struct tsl_content *tsl_content_ref(struct tsl_content *content);
void tsl_content_destroy(struct tsl_content *content);

const struct teselo_load_options *tsl_content_options(const struct tsl_content *content);

/* Memory that lasts as long as the content, for the thread that opens the scene. */
struct tsl_arena *tsl_content_arena(struct tsl_content *content);

/* Takes a reference to the scene's fonts, before anything is loaded. */
void tsl_content_set_fonts(struct tsl_content *content, struct teselo_fonts *fonts);
struct teselo_fonts *tsl_content_fonts(const struct tsl_content *content);

/* A new reference to the tileset kept under this key, such as its resolved path, or NULL. */
struct teselo_tileset *tsl_content_find_tileset(struct tsl_content *content, const char *key);

/* Keeps a reference to a finished tileset, for other maps to share. */
enum teselo_status tsl_content_keep_tileset(struct tsl_content *content, const char *key,
                                            struct teselo_tileset *tileset,
                                            struct teselo_error *error);

/*
 * Wraps a step after whose failure a loader could go on. When loading, it returns status as it is.
 * When checking, it notes the problem and returns TESELO_OK, so that one run finds them all.
 */
enum teselo_status tsl_content_survive(struct tsl_content *content, enum teselo_status status,
                                       const struct teselo_error *error);

/* Logs what is odd but harmless. Checking lists it as a warning. */
void tsl_content_warn(struct tsl_content *content, const char *format, ...) TESELO_PRINTF(2, 3);

/* Makes this a check. Call it before anything is loaded. */
void tsl_content_begin_check(struct tsl_content *content);
bool tsl_content_checking(const struct tsl_content *content);

/* A check's figures so far, for the thread that runs it. */
struct teselo_summary *tsl_content_summary(struct tsl_content *content);

/* The first error that a check has noted. Its status is TESELO_OK if there is none. */
const struct teselo_error *tsl_content_first_error(const struct tsl_content *content);

#endif
