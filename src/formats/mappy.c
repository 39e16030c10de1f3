/* Mappy's binary export: width, height and the cells, each a little-endian int32. */
#include <endian.h>
#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "formats/classic.h"

constexpr int HEADER_WORDS = 2;

static int32_t word_at(const struct teselo_file *file, size_t index)
{
    uint32_t word;

    memcpy(&word, (const uint8_t *)file->data + index * sizeof(word), sizeof(word));
    return (int32_t)le32toh(word);
}

static enum teselo_status read_header(struct tsl_classic_job *job, struct teselo_error *error)
{
    const struct teselo_file *const file = &job->file;

    if (file->size < HEADER_WORDS * sizeof(int32_t))
        return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                        "%s: has %zu bytes, too few for the header of a Mappy map", job->path,
                        file->size);
    if (!memcmp(file->data, "FORM", 4))
        return TSL_FAIL(error, TESELO_ERROR_UNSUPPORTED,
                        "%s: is in Mappy's own FMP format; export it as a binary .map", job->path);

    const int32_t columns = word_at(file, 0), rows = word_at(file, 1);

    if (columns < 1 || rows < 1 || columns > TESELO_MAX_MAP_SIDE || rows > TESELO_MAX_MAP_SIDE)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                        "%s: not a Mappy map: its header gives %" PRId32 "x%" PRId32
                        " cells, and a side must be from 1 to %d",
                        job->path, columns, rows, TESELO_MAX_MAP_SIDE);

    const uint64_t needed = (HEADER_WORDS + (uint64_t)columns * (uint64_t)rows) * sizeof(int32_t);

    if (file->size != needed)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT,
                        "%s: has %zu bytes, but the %" PRId32 "x%" PRId32
                        " cells of its header need %" PRIu64
                        "; export one layer, with 32-bit cells",
                        job->path, file->size, columns, rows, needed);
    job->layout.columns = columns;
    job->layout.rows = rows;
    return TESELO_OK;
}

static enum teselo_status reject_cell(struct tsl_classic_job *job, size_t index, int32_t number,
                                      struct teselo_error *error)
{
    const size_t x = index % (size_t)job->layout.columns, y = index / (size_t)job->layout.columns;

    if (number < 0)
        return tsl_classic_fault(job, error, "%s: cell %zu,%zu: %" PRId32 " is no tile's number",
                                 job->path, x, y, number);
    return tsl_classic_fault(job, error,
                             "%s: cell %zu,%zu: %" PRId32 " is tile %" PRIu32
                             ", but the sheet has only %" PRIu32 " tiles; is the tile size right?",
                             job->path, x, y, number, (uint32_t)number - job->classic->first,
                             job->tile_counts[TSL_GROUND]);
}

enum teselo_status tsl_mappy_decode(struct tsl_classic_job *job, struct teselo_error *error)
{
    TSL_TRY(read_header(job, error));
    TSL_TRY(tsl_classic_begin(job, 1, error));

    const size_t count = (size_t)job->layout.columns * (size_t)job->layout.rows;

    for (size_t i = 0; i < count; i++) {
        const int32_t number = word_at(&job->file, HEADER_WORDS + i);
        const uint32_t tile = (uint32_t)number - job->classic->first;
        uint32_t cell = 0;

        if (number > 0 && tile < job->tile_counts[TSL_GROUND])
            cell = job->first_cells[TSL_GROUND] + tile;
        else if (number)
            TSL_TRY(reject_cell(job, i, number, error));
        TSL_TRY(tsl_classic_put(job, cell, 0, error));
    }
    return TESELO_OK;
}
