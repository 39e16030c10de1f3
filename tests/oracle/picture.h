/* Drawing Tiled files and comparing pictures. */
#ifndef TEST_ORACLE_PICTURE_H
#define TEST_ORACLE_PICTURE_H

#include "support/support.h"

constexpr uint32_t PICTURE_BACKGROUND = 0xff285a78;

/* Opaque pixels, which the caller frees. */
struct picture {
    uint32_t *pixels;
    int32_t width, height;
};

/* An image file, on the background. */
struct picture picture_load(const char *path);

/* Loads a file without its text objects. */
struct teselo_scene *scene_of(const char *path);

/* The whole first world as Tiled exports it: on the background, without parallax. */
struct picture picture_of_scene(struct teselo_scene *scene);
struct picture picture_of_file(const char *path);

/* A part of that, counted from its top left. */
struct picture picture_of_window(struct teselo_scene *scene, struct teselo_rect window, bool flat);

/* What `teselo render` makes of a file. window may be NULL, for the whole map. */
struct picture picture_from_program(const char *path, const struct teselo_rect *window);

struct tolerance {
    int channel;
    bool neighbours; /* a pixel may have the colour expected one pixel away */
    double outliers; /* the share of pixels that may differ all the same */
};

void assert_similar(struct picture got, struct picture expected, struct tolerance tolerance,
                    const char *name);

/* A window must show exactly what the whole picture has where the two meet. */
void assert_crop(struct picture part, struct teselo_rect window, struct picture whole,
                 const char *name);

/* Seeded windows, some across the edges, must each be such a crop. */
void assert_windows_agree(struct teselo_scene *scene, struct picture whole, uint64_t seed,
                          const char *name);

/* Writes colours with straight alpha. */
void write_png(const char *path, const uint32_t *colors, int32_t width, int32_t height);

/* Runs a program, with Qt kept off the screen, and gives its exit status, or -1. */
int run_program(const char *const *arguments);

/* The program under test, which TESELO names. */
const char *program_path(void);

/* The sanitizers take terabytes of address space, and memory of their own. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MEMORY_IS_PLAIN false
#else
#define MEMORY_IS_PLAIN true
#endif

#endif
