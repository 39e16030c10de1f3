/* Starting the library's own threads. */
#ifndef TSL_BASE_THREAD_H
#define TSL_BASE_THREAD_H

#include <pthread.h>

/* As pthread_create(), but the thread leaves all signals to the program's own. */
int tsl_thread_start(pthread_t *thread, void *(*run)(void *user), void *user);

#endif
