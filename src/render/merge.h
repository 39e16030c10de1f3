/* Fills a plane's slots: finds each one's stack of stamps, and paints those that are new. */
#ifndef TSL_RENDER_MERGE_H
#define TSL_RENDER_MERGE_H

#include "render/heaps.h"
#include "render/pieces.h"
#include "render/plane.h"

/* Working memory for all planes. Starts zeroed but for its pieces. */
struct tsl_merger {
    struct tsl_pieces *pieces;
    struct tsl_stamps stamps;
    struct tsl_heaps heaps;
    tsl_figures figures;
    TSL_ARRAY(uint32_t) square;
};

/* Brings some of the window's blocks up to date, unless it finds that the plane is inexact. */
enum teselo_status tsl_merge(struct tsl_merger *merger, struct tsl_plane *plane,
                             struct tsl_draw_list *list, const struct tsl_pass *pass,
                             struct tsl_box blocks, struct teselo_error *error);

void tsl_merger_clear(struct tsl_merger *merger);

#endif
