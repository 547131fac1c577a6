/* A bounding volume hierarchy with eight boxes to a node, over items that its owner numbers. Boxes
 * are in 16-bit units, as a mesh's positions are. */
#ifndef VISTA_COLLIDE_BVH_H
#define VISTA_COLLIDE_BVH_H

#include "src/base/vector.h"

enum { VISTA_BVH_WIDTH = 8, VISTA_BVH_MAX_DEPTH = 11 };
#define VISTA_BVH_ITEM 0x80000000U

/* A box in those units. */
typedef struct vista_chunk {
    uint16_t min[3], max[3];
} vista_chunk;

typedef struct vista_bvh_node {
    uint16_t planes[2][3][VISTA_BVH_WIDTH]; /* the minima and the maxima, by axis and child */
    /* A node's index, an item's number with VISTA_BVH_ITEM, or 0 where there is no child. */
    uint32_t children[VISTA_BVH_WIDTH];
} vista_bvh_node;

typedef struct vista_bvh_item {
    vista_chunk box;
    uint32_t number;
} vista_bvh_item;

/* How many nodes so many items need. */
size_t vista_bvh_size(size_t items);

/* The root is the first node. The items are shuffled. `scale` is the size of a unit on each axis.
 */
void vista_bvh_build(vista_bvh_node *nodes, vista_bvh_item *items, uint32_t count,
                     const float scale[3]);

#endif
