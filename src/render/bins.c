#include "render/bins.h"

#include <stdlib.h>
#include <string.h>

struct range {
    size_t first, end;
};

static struct range bins_of(const struct tsl_bins *bins, const struct tsl_figure *figure,
                            int32_t bottom)
{
    const int64_t y0 = tsl_max(figure->y0, bins->top), y1 = tsl_min(figure->y1, bottom);

    if (y0 >= y1)
        return (struct range){ 0, 0 };
    return (struct range){ (size_t)(y0 - bins->top) >> bins->shift,
                           ((size_t)(y1 - 1 - bins->top) >> bins->shift) + 1 };
}

bool tsl_bins_fill(struct tsl_bins *bins, const tsl_figures *figures, int32_t top, int32_t bottom,
                   unsigned shift)
{
    const size_t count = ((size_t)(bottom - top) >> shift) + 1;

    if (!TSL_RESERVE(&bins->ends, count + 2))
        return false;
    bins->top = top;
    bins->shift = shift;

    /* These hold first the steps between the bins' sizes, then their starts, and last their ends.
     */
    uint32_t *const marks = bins->ends.items + 1;
    uint64_t total = 0;
    uint32_t size = 0;

    memset(bins->ends.items, 0, (count + 2) * sizeof(*marks));
    TSL_EACH (figure, figures) {
        const struct range range = bins_of(bins, figure, bottom);

        marks[range.first]++;
        marks[range.end]--;
    }
    for (size_t bin = 0; bin < count; bin++) {
        size += marks[bin];
        marks[bin] = (uint32_t)total;
        total += size;
    }
    if (total >= UINT32_MAX || !TSL_RESERVE(&bins->indexes, (size_t)total + 1))
        return false;
    for (uint32_t i = 0; i < figures->count; i++) {
        const struct range range = bins_of(bins, &figures->items[i], bottom);

        for (size_t bin = range.first; bin < range.end; bin++)
            bins->indexes.items[marks[bin]++] = i;
    }
    return true;
}

void tsl_bins_clear(struct tsl_bins *bins)
{
    free(bins->ends.items);
    free(bins->indexes.items);
}
