/* The hierarchies that rays and sweeps search. Triangles and instances are stored in spatial order,
 * so an item is a few in a row. That keeps a hierarchy small and quick to build. */
#ifndef VISTA_CONTENT_HIERARCHIES_H
#define VISTA_CONTENT_HIERARCHIES_H

#include "src/content/content.h"
#include "src/content/instance_tile.h"

enum { VISTA_ITEM_INDICES = 3 * VISTA_BVH_WIDTH };

/* The most indices that a mesh with this reference can have on its surface. */
static inline size_t vista_most_indices(const vista_blob_ref *ref)
{
    return VISTA_MIN((size_t)ref->count * 3, ref->size / sizeof(uint16_t));
}

static inline size_t vista_mesh_bvh_size(const vista_blob_ref *ref)
{
    return vista_bvh_size(vista_most_indices(ref) / VISTA_ITEM_INDICES + 1);
}

/* These fill in the `bvh`, which has its room already. Both can run out of memory. */

/* An item is named by its first index. A mesh may not hold more than `ref` says. */
vista_status vista_mesh_index_triangles(const vista_job *job, vista_mesh_content *content,
                                        vista_error *error);
/* An item is VISTA_BVH_WIDTH lanes of a cluster, and is named by the first: its cluster times
 * VISTA_LANES, plus its lane. */
vista_status vista_tile_index_instances(const vista_allocator *allocator, vista_instance_tile *tile,
                                        vista_error *error);

#endif
