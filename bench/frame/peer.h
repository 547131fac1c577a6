/* The same objects in OpenSceneGraph. */
#ifndef VISTA_BENCH_FRAME_PEER_H
#define VISTA_BENCH_FRAME_PEER_H

#include <vistalod/vistalod.h>

enum { PEER_LEVELS = 4 };

typedef struct peer peer;

/* `ends` are the distances, for a scale of 1, at which each level ends. It is never freed: each
 * transform would search its model's million parents for itself as it went. */
VISTA_LINKAGE peer *peer_create(const vista_instance *objects, size_t count,
                                const vista_model *model, const double ends[PEER_LEVELS]);

/* Culls to a render bin, which is what OpenSceneGraph needs before it can draw. */
VISTA_LINKAGE void peer_cull(peer *p, const vista_view *view);
VISTA_LINKAGE void peer_count(const peer *p, uint64_t levels[PEER_LEVELS]);

#endif
