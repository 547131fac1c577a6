/* The decision hash: every load, eviction and draw list of a run, folded into 64 bits. */
#ifndef VISTA_TRACE_DIGEST_H
#define VISTA_TRACE_DIGEST_H

#include <vistalod/clusters.h>

uint64_t vista_digest_frame(uint64_t hash, const vista_frame *frame);
uint64_t vista_digest_draws(uint64_t hash, const vista_draw_list *list);
/* With NULL, `hash` itself. */
uint64_t vista_digest_clusters(uint64_t hash, const vista_cluster_list *list);

#endif
