#ifndef VISTA_BENCH_WORLD_SURVEY_H
#define VISTA_BENCH_WORLD_SURVEY_H

#include <stddef.h>

/* Reads what a world holds and where its rules change levels, and builds the peer's graph of that.
 * `eyes` are as in peer_world. */
void build_peer_from(const char *world, const double *eyes, size_t eye_count);

#endif
