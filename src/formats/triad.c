/* Triad maps: text with three bytes for each cell, which are its ground, structure and status. */
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "formats/classic.h"
#include "formats/text.h"

constexpr int CELL_BYTES = 3;
constexpr int ZERO = '0';
constexpr int BANK_SIZE = 200;
constexpr int DOS_END_OF_FILE = 0x1a;

struct cursor {
    const uint8_t *next, *end;
    size_t line;
};

/* Moves to the next byte that is not white space. False at the end. */
static bool skip_space(struct cursor *cursor)
{
    for (; cursor->next < cursor->end; cursor->next++) {
        if (!tsl_is_space(*cursor->next))
            return true;
        cursor->line += *cursor->next == '\n';
    }
    return false;
}

static uint64_t count_codes(struct cursor cursor, size_t *last_line)
{
    uint64_t count = 0;

    for (*last_line = 1; skip_space(&cursor); cursor.next++) {
        *last_line = cursor.line;
        count++;
    }
    return count;
}

/* Whether there are bytes above 127, and all of them form sequences of UTF-8. */
static bool looks_like_utf8(struct cursor cursor)
{
    bool any = false;

    while (cursor.next < cursor.end) {
        const uint8_t lead = *cursor.next++;

        if (lead < 0x80)
            continue;
        if (lead < 0xc2)
            return false;
        for (int more = lead < 0xe0 ? 1 : 2; more; more--)
            if (cursor.next == cursor.end || (*cursor.next++ & 0xc0) != 0x80)
                return false;
        any = true;
    }
    return any;
}

static const char *advise(const struct teselo_file *file, struct cursor cursor)
{
    if (tsl_is_utf16(file))
        return "it looks saved as UTF-16: save it as Latin-1 (ANSI), with one byte for each code";
    if (looks_like_utf8(cursor))
        return "it looks saved as UTF-8: save it as Latin-1 (ANSI), with one byte for each code";
    return "is the world's \"cells\" right?";
}

/* Sets the cursor on the cells, if there are as many as the layout has. */
static enum teselo_status find_cells(const struct tsl_classic_job *job, struct cursor *cursor,
                                     struct teselo_error *error)
{
    const uint8_t *const data = job->file.size ? job->file.data : "";
    const uint64_t needed = (uint64_t)job->layout.columns * (uint64_t)job->layout.rows;
    size_t last_line;

    *cursor = (struct cursor){ data, data + job->file.size, 1 };
    if (job->file.size && cursor->end[-1] == DOS_END_OF_FILE)
        cursor->end--;

    uint64_t codes = count_codes(*cursor, &last_line);

    /* A byte-order mark is also a valid cell, so only the count can tell which it is. */
    if (codes != needed * CELL_BYTES) {
        cursor->next += tsl_bom_size(&job->file);
        codes -= tsl_bom_size(&job->file);
    }
    if (codes == needed * CELL_BYTES)
        return TESELO_OK;
    return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                    "%s:%zu: ends after %" PRIu64 " cell%s%s, but %" PRId32 "x%" PRId32
                    " needs %" PRIu64 "; %s",
                    job->path, last_line, codes / CELL_BYTES, codes / CELL_BYTES == 1 ? "" : "s",
                    codes % CELL_BYTES ? " and part of another" : "", job->layout.columns,
                    job->layout.rows, needed, advise(&job->file, *cursor));
}

static uint32_t structure_number(const uint8_t *bytes)
{
    return (uint32_t)(bytes[1] - ZERO + BANK_SIZE * ((bytes[2] - ZERO) / 2));
}

/* True, with the cause, if a cell is bad. */
static bool find_fault(const struct tsl_classic_job *job, const uint8_t *bytes, char *cause,
                       size_t size)
{
    for (size_t i = 0; i < CELL_BYTES; i++)
        if (bytes[i] < ZERO)
            return snprintf(cause, size, "byte %d is below 48, which is code 0", bytes[i]);
    if ((uint32_t)(bytes[0] - ZERO) >= job->tile_counts[TSL_GROUND])
        return snprintf(cause, size, "ground %d has no tile: the sheet has only %" PRIu32,
                        bytes[0] - ZERO, job->tile_counts[TSL_GROUND]);
    if (bytes[1] - ZERO >= BANK_SIZE)
        return snprintf(cause, size, "structure code %d is above 199; the status gives the bank",
                        bytes[1] - ZERO);

    const uint32_t number = structure_number(bytes), count = job->tile_counts[TSL_STRUCTURES];

    if (!number || number < count)
        return false;
    if (!count)
        return snprintf(cause, size,
                        "structure %" PRIu32 " has no tile: the world has no \"structures\"",
                        number);
    return snprintf(cause, size, "structure %" PRIu32 " has no tile: the sheets have only %" PRIu32,
                    number, count);
}

static enum teselo_status read_cell(struct tsl_classic_job *job, struct cursor *cursor, int32_t x,
                                    int32_t y, struct teselo_error *error)
{
    char cause[128];

    /* The count has made sure of three more bytes. */
    skip_space(cursor);

    const uint8_t *const bytes = cursor->next;

    cursor->next += CELL_BYTES;
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it does not follow the count. */
    if (tsl_is_space(bytes[1]) || tsl_is_space(bytes[2]))
        return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                        "%s:%zu: cell %" PRId32 ",%" PRId32
                        ": a space or line end splits its three bytes",
                        job->path, cursor->line, x, y);
    if (find_fault(job, bytes, cause, sizeof(cause))) {
        TSL_TRY(tsl_classic_fault(job, error, "%s:%zu: cell %" PRId32 ",%" PRId32 ": %s", job->path,
                                  cursor->line, x, y, cause));
        return tsl_classic_put(job, 0, 0, error);
    }

    const uint32_t ground = job->first_cells[TSL_GROUND] + bytes[0] - ZERO;
    const uint32_t blocked = (bytes[2] - ZERO) % 2 ? TESELO_CELL_BLOCKED : 0;
    const uint32_t number = structure_number(bytes);

    return tsl_classic_put(job, ground | blocked,
                           number ? job->first_cells[TSL_STRUCTURES] + number : 0, error);
}

enum teselo_status tsl_triad_decode(struct tsl_classic_job *job, struct teselo_error *error)
{
    struct cursor cursor;

    TSL_TRY(find_cells(job, &cursor, error));
    TSL_TRY(tsl_classic_begin(job, 2, error));
    for (int32_t y = 0; y < job->layout.rows; y++)
        for (int32_t x = 0; x < job->layout.columns; x++)
            TSL_TRY(read_cell(job, &cursor, x, y, error));
    return TESELO_OK;
}
