/*
 * Errors, logs, files, geometry and surfaces.
 *
 * A call that can fail returns TESELO_OK, which is 0, or a code, and describes the failure in its
 * last argument unless that is NULL. A create call leaves NULL in its first argument on failure.
 * Every destroy call accepts NULL. Colours are 0xAARRGGBB. Times are milliseconds.
 */
#ifndef TESELO_BASE_H
#define TESELO_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TESELO_BEGIN_DECLS extern "C" {
#define TESELO_END_DECLS }
#else
#define TESELO_BEGIN_DECLS
#define TESELO_END_DECLS
#endif

#define TESELO_PRINTF(string, first) __attribute__((format(printf, string, first)))

TESELO_BEGIN_DECLS

/** A time that never comes. */
#define TESELO_NEVER UINT64_MAX

/** The library's version, such as "1.2.3". */
const char *teselo_version(void);

enum teselo_status {
    TESELO_OK,
    TESELO_ERROR_MEMORY,      /**< An allocation failed. */
    TESELO_ERROR_ARGUMENT,    /**< The caller passed a value that is out of range. */
    TESELO_ERROR_NOT_FOUND,   /**< No such file, or no such device. */
    TESELO_ERROR_IO,          /**< The system failed to read, write or drive something. */
    TESELO_ERROR_FORMAT,      /**< A file is damaged or contradicts itself. */
    TESELO_ERROR_LIMIT,       /**< Something is larger than a documented limit. */
    TESELO_ERROR_UNSUPPORTED, /**< Valid, but not something this build can do. */
    TESELO_ERROR_PERMISSION,  /**< The process may not open a file or device. */
    TESELO_ERROR_BUSY,        /**< Another program holds the device. */
};

struct teselo_error {
    enum teselo_status status;
    /** One line of valid UTF-8 with no control characters: file, place, cause and remedy. */
    char message[1024];
};

/** Fills in an error, escaping the message as teselo_text_escape() does, and returns status. */
enum teselo_status teselo_error_set(struct teselo_error *error, enum teselo_status status,
                                    const char *format, ...) TESELO_PRINTF(3, 4);

/**
 * Copies text with control characters and invalid UTF-8 spelt as \xNN, so that it is safe in a
 * terminal, a log or JSON. Cuts it at a character to fit size, which is at least 1. Returns out.
 */
char *teselo_text_escape(char *out, size_t size, const char *text);

enum teselo_log_level {
    TESELO_LOG_ERROR,
    TESELO_LOG_WARNING,
    TESELO_LOG_INFO,
};

/** Where the library reports what no call can return. With a NULL write, nothing is reported. */
struct teselo_log {
    void (*write)(void *user, enum teselo_log_level level, const char *message);
    void *user;
};

/** The whole content of a file. */
struct teselo_file {
    const void *data;
    size_t size;
    /** Called with user once the library is done with data. May be NULL. */
    void (*release)(void *user);
    void *user;
};

/**
 * Where files come from; with a NULL read, the file system. A missing file must give
 * TESELO_ERROR_NOT_FOUND. Worlds read maps as they need them, perhaps on a worker thread, so a
 * reader must outlive what was loaded through it.
 */
struct teselo_reader {
    enum teselo_status (*read)(void *user, const char *path, struct teselo_file *file,
                               struct teselo_error *error);
    void *user;
};

/** Reads through reader or, given NULL, a regular file of up to 1 GiB from the file system. */
enum teselo_status teselo_file_read(struct teselo_file *file, const struct teselo_reader *reader,
                                    const char *path, struct teselo_error *error);

/** Lets go of a file's content and clears the struct. */
void teselo_file_release(struct teselo_file *file);

struct teselo_point {
    int64_t x, y;
};

/** A position or distance with fractions of a pixel. */
struct teselo_vector {
    double x, y;
};

struct teselo_size {
    int32_t width, height;
};

struct teselo_rect {
    int64_t x, y, width, height;
};

enum teselo_format {
    TESELO_FORMAT_XRGB8888,
    TESELO_FORMAT_RGB565,
};

/** Bytes in one pixel. */
size_t teselo_format_bytes(enum teselo_format format);

/** Memory to draw into. It may have any alignment and any pitch that holds a row. */
struct teselo_surface {
    void *pixels;
    size_t pitch; /**< Bytes from one row to the next. */
    int32_t width, height;
    enum teselo_format format;
    /**
     * Set this for memory that stays in the CPU's cache between frames or is read back at once.
     * Leave it clear for scan-out memory, which is written faster around the cache.
     */
    bool cached;
};

#define TESELO_MAX_DAMAGE 16

/** The parts of a surface that differ from the frame before. They do not overlap. */
struct teselo_damage {
    size_t count;
    struct teselo_rect rects[TESELO_MAX_DAMAGE];
};

/** Quarter turns, clockwise. */
enum teselo_rotation {
    TESELO_ROTATE_0,
    TESELO_ROTATE_90,
    TESELO_ROTATE_180,
    TESELO_ROTATE_270,
};

/** Ways to mirror a tile. The diagonal flip, which swaps x and y, is applied first. */
enum teselo_flip {
    TESELO_FLIP_DIAGONAL = 1,
    TESELO_FLIP_VERTICAL = 2,
    TESELO_FLIP_HORIZONTAL = 4,
};

/** How a layer's colours combine with those below, as in Tiled. */
enum teselo_blend {
    TESELO_BLEND_NORMAL,
    TESELO_BLEND_ADD,
    TESELO_BLEND_MULTIPLY,
    TESELO_BLEND_SCREEN,
    TESELO_BLEND_OVERLAY,
    TESELO_BLEND_DARKEN,
    TESELO_BLEND_LIGHTEN,
    TESELO_BLEND_COLOR_DODGE,
    TESELO_BLEND_COLOR_BURN,
    TESELO_BLEND_HARD_LIGHT,
    TESELO_BLEND_SOFT_LIGHT,
    TESELO_BLEND_DIFFERENCE,
    TESELO_BLEND_EXCLUSION,
};

/** One of nine points of a rectangle, or none. */
enum teselo_align {
    TESELO_ALIGN_NONE,
    TESELO_ALIGN_TOP_LEFT,
    TESELO_ALIGN_TOP,
    TESELO_ALIGN_TOP_RIGHT,
    TESELO_ALIGN_LEFT,
    TESELO_ALIGN_CENTER,
    TESELO_ALIGN_RIGHT,
    TESELO_ALIGN_BOTTOM_LEFT,
    TESELO_ALIGN_BOTTOM,
    TESELO_ALIGN_BOTTOM_RIGHT,
};

TESELO_END_DECLS

#endif
