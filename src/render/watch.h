/* Finds what has changed in a view's layers since the last frame. */
#ifndef TSL_RENDER_WATCH_H
#define TSL_RENDER_WATCH_H

#include "render/plane.h"

struct tsl_seen {
    uint64_t serial, revision;
    size_t pass;
    struct tsl_plane *plane; /* NULL if its stamps are painted one by one */
    struct tsl_box reach;
    struct tsl_placed_layer placed; /* whose layer may be gone by the next frame */
};

typedef TSL_ARRAY(struct tsl_seen) tsl_sightings;

/* A zeroed watch has seen nothing. */
struct tsl_watch {
    tsl_sightings before, now;
};

/* Hears of a box among the layers that have this one's drift. */
typedef void tsl_hear_change(void *user, const struct tsl_seen *layer, struct tsl_box box);

/* Notes the layers of this frame's next pass. False if memory ran out. */
bool tsl_watch_note(struct tsl_watch *watch, const struct tsl_draw_list *list,
                    const struct tsl_pass *pass, size_t index, struct tsl_plane *plane);

/* Ends the frame. */
void tsl_watch_compare(struct tsl_watch *watch, tsl_hear_change *hear, void *user);

void tsl_watch_clear(struct tsl_watch *watch);

#endif
