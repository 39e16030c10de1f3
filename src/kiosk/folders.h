/*
 * A reader that follows each symbolic link to a folder once and then keeps to that folder, so that
 * swapping a link never mixes two versions of the content. Any thread may read through it.
 */
#ifndef TSL_KIOSK_FOLDERS_H
#define TSL_KIOSK_FOLDERS_H

#include <pthread.h>
#include <stdatomic.h>
#include <teselo/base.h>

#include "base/table.h"

struct tsl_folders {
    pthread_mutex_t lock;
    struct tsl_table known;
    atomic_bool closed; /* set it to make every further read fail at once */
};

struct teselo_reader tsl_folders_init(struct tsl_folders *folders);
void tsl_folders_clear(struct tsl_folders *folders);

#endif
