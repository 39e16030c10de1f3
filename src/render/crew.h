/* The threads that share a job's bands. */
#ifndef TSL_RENDER_CREW_H
#define TSL_RENDER_CREW_H

#include "render/job.h"

struct tsl_crew;

/* NULL if memory ran out. Threads are started when they are first needed. */
struct tsl_crew *tsl_crew_create(void);

void tsl_crew_destroy(struct tsl_crew *crew);

/* threads counts the caller's; 0 chooses by the job's size. */
enum teselo_status tsl_crew_paint(struct tsl_crew *crew, const struct tsl_job *job,
                                  unsigned threads, struct teselo_error *error);

#endif
