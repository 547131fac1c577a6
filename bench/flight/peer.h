/* The same world as a tree of osg::PagedLOD files, and its pager. */
#ifndef VISTA_BENCH_FLIGHT_PEER_H
#define VISTA_BENCH_FLIGHT_PEER_H

#include <vistalod/vistalod.h>

/* From a scene that holds the whole world, with every level of its one model. `refine_within` is,
 * by node index, the distance from a tile of terrain within which it is refined. `ends` are the
 * distances, for a scale of 1, at which each level of the model ends. */
VISTA_LINKAGE void peer_export(const vista_scene *scene, const float *refine_within,
                               const double *ends, const char *folder);

VISTA_LINKAGE void peer_open(const char *folder);
/* Merges what has loaded, and culls. Returns whether nothing is left to load. */
VISTA_LINKAGE bool peer_frame(const vista_view *view, double time);
VISTA_LINKAGE uint64_t peer_drawn(void);

#endif
