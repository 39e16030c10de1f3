#include "render/overlay.h"

#include <stdlib.h>

/* What is remembered of a stamp, whose tile may be gone by the next frame. */
struct tsl_mark {
    struct tsl_print print;
    struct tsl_box box;
};

void tsl_overlay_begin(struct tsl_overlay *overlay)
{
    const tsl_marks spare = overlay->before;

    overlay->before = overlay->now;
    overlay->now = spare;
    overlay->now.count = 0;
    overlay->expires = TESELO_NEVER;
    tsl_stamps_reset(&overlay->stamps);
}

bool tsl_overlay_add(struct tsl_overlay *overlay, struct tsl_draw_list *list, size_t pass,
                     const struct tsl_lens *lens, struct tsl_box box)
{
    struct tsl_stamps *const stamps = &overlay->stamps;

    if (!tsl_pass_stamp(list, &list->passes.items[pass], tsl_lens_surface_to_screen(lens, box),
                        stamps) ||
        !TSL_RESERVE(&overlay->now, stamps->list.count))
        return false;
    while (overlay->now.count < stamps->list.count) {
        const struct tsl_stamp *const stamp = &stamps->list.items[overlay->now.count];
        const uint64_t expires = tsl_stamp_expiry(stamp, list->time);

        overlay->now.items[overlay->now.count++] = (struct tsl_mark){
            tsl_print_stamp(
                tsl_print_add((struct tsl_print){}, pass, tsl_print_pair(stamp->x, stamp->y)),
                stamps, stamp, 0, 0),
            tsl_box_intersect(tsl_lens_screen_to_surface(lens, tsl_stamp_box(stamp)), box),
        };
        overlay->expires = expires < overlay->expires ? expires : overlay->expires;
    }
    return true;
}

void tsl_overlay_end(const struct tsl_overlay *overlay, struct tsl_region *damage)
{
    const struct tsl_mark *const before = overlay->before.items, *const now = overlay->now.items;
    size_t before_end = overlay->before.count, now_end = overlay->now.count;

    /* With the common end left out, a stamp that comes or goes does not put the rest out of step.
     */
    for (; before_end && now_end; before_end--, now_end--)
        if (!tsl_print_equal(before[before_end - 1].print, now[now_end - 1].print))
            break;
    for (size_t i = 0; i < before_end || i < now_end; i++) {
        if (i < before_end && i < now_end && tsl_print_equal(before[i].print, now[i].print))
            continue;
        if (i < before_end)
            tsl_region_add(damage, before[i].box);
        if (i < now_end)
            tsl_region_add(damage, now[i].box);
    }
}

void tsl_overlay_clear(struct tsl_overlay *overlay)
{
    tsl_stamps_clear(&overlay->stamps);
    free(overlay->before.items);
    free(overlay->now.items);
}
