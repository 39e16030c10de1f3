#include "render/watch.h"

#include <stdlib.h>

bool tsl_watch_note(struct tsl_watch *watch, const struct tsl_draw_list *list,
                    const struct tsl_pass *pass, size_t index, struct tsl_plane *plane)
{
    if (!TSL_RESERVE(&watch->now, watch->now.count + pass->count))
        return false;
    for (size_t i = pass->first; i < pass->first + pass->count; i++) {
        const struct tsl_placed_layer *const placed = &list->layers.items[i];

        watch->now.items[watch->now.count++] = (struct tsl_seen){
            .serial = placed->layer->serial,
            .revision = tsl_map_revision(placed->layer->map),
            .pass = index,
            .plane = plane,
            .reach =
                tsl_box_move(tsl_layer_reach(placed->layer), placed->origin.x, placed->origin.y),
            .placed = *placed,
        };
    }
    return true;
}

static bool is_same(const struct tsl_seen *a, const struct tsl_seen *b)
{
    return a->serial == b->serial && a->placed.origin.x == b->placed.origin.x &&
           a->placed.origin.y == b->placed.origin.y && a->pass == b->pass && a->plane == b->plane &&
           tsl_drift_equal(&a->placed.drift, &b->placed.drift);
}

static void hear_edits(const struct tsl_seen *before, const struct tsl_seen *now,
                       tsl_hear_change *hear, void *user)
{
    const struct tsl_changes *const changes = &now->placed.layer->map->changes;

    for (uint64_t revision = before->revision; revision != now->revision;) {
        const struct tsl_box box = tsl_box_move(tsl_changes_next(changes, &revision),
                                                now->placed.origin.x, now->placed.origin.y);

        hear(user, now, tsl_box_intersect(box, tsl_box_unite(before->reach, now->reach)));
    }
}

void tsl_watch_compare(struct tsl_watch *watch, tsl_hear_change *hear, void *user)
{
    const tsl_sightings before = watch->before;
    size_t done = 0;

    /* Layers that stay keep their order, so those that a match skips over have gone. */
    TSL_EACH (now, &watch->now) {
        size_t match = done;

        while (match < before.count && !is_same(&before.items[match], now))
            match++;
        if (match == before.count) {
            hear(user, now, now->reach);
            continue;
        }
        for (; done < match; done++)
            hear(user, &before.items[done], before.items[done].reach);
        hear_edits(&before.items[done++], now, hear, user);
    }
    for (; done < before.count; done++)
        hear(user, &before.items[done], before.items[done].reach);
    watch->before = watch->now;
    watch->now = before;
    watch->now.count = 0;
}

void tsl_watch_clear(struct tsl_watch *watch)
{
    free(watch->before.items);
    free(watch->now.items);
}
