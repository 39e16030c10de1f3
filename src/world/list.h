/* Circular lists through links that are part of their items. A zeroed link is in no list. */
#ifndef TSL_WORLD_LIST_H
#define TSL_WORLD_LIST_H

#include <stddef.h>

struct tsl_link {
    struct tsl_link *previous, *next;
};

static inline void tsl_list_init(struct tsl_link *list)
{
    list->previous = list->next = list;
}

static inline bool tsl_list_empty(const struct tsl_link *list)
{
    return list->next == list;
}

static inline void tsl_list_leave(struct tsl_link *link)
{
    if (!link->next)
        return;
    link->previous->next = link->next;
    link->next->previous = link->previous;
    *link = (struct tsl_link){};
}

/* Moves a link, from whichever list it is in, to one end of this one. */
static inline void tsl_list_put(struct tsl_link *list, struct tsl_link *link, bool first)
{
    tsl_list_leave(link);
    link->previous = first ? list : list->previous;
    link->next = link->previous->next;
    link->previous->next = link->next->previous = link;
}

/* Takes out the first link; NULL if there is none. */
static inline struct tsl_link *tsl_list_take(struct tsl_link *list)
{
    struct tsl_link *const link = list->next;

    if (link == list)
        return nullptr;
    list->next = link->next;
    list->next->previous = list;
    *link = (struct tsl_link){};
    return link;
}

#endif
