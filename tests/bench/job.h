/* A plan's pictures, converted beforehand into what the peers want. */
#ifndef TESELO_BENCH_JOB_H
#define TESELO_BENCH_JOB_H

#include "bench/peer.h"

/* Each layer's opacity is put into its pictures. False if memory ran out; release it even then. */
bool job_make(struct peer_job *job, const struct plan *plan, const struct teselo_surface *target);

void job_release(struct peer_job *job);

bool job_has_kind(const struct peer_job *job, enum peer_kind kind);

/* The most blends that can fall on one pixel, if the pictures of a layer do not overlap. */
unsigned job_blends(const struct peer_job *job, const struct plan *plan);

enum peer_kind kind_of_colors(const uint32_t *colors, size_t count);

#endif
