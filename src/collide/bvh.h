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

/* GCC would unroll a short loop before it tries to turn it into one vector step. */
#if defined(__GNUC__) && !defined(__clang__)
#define VISTA_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define VISTA_KEEP_LOOP
#endif

typedef struct vista_lane_bounds {
    uint16_t low[8], high[8];
} vista_lane_bounds;

/* The least and the greatest of each 16-bit lane, over rows of 16 bytes. They are compared as
 * signed numbers, which every x86 does in one step. */
static inline vista_lane_bounds vista_bound_lanes(const void *rows, size_t count)
{
    int16_t low[8], high[8];
    vista_lane_bounds bounds;
    for (int i = 0; i < 8; i++)
        low[i] = INT16_MAX, high[i] = INT16_MIN;
    for (size_t row = 0; row < count; row++) {
        uint16_t lanes[8];
        memcpy(lanes, (const char *)rows + row * sizeof lanes, sizeof lanes);
        VISTA_KEEP_LOOP
        for (int i = 0; i < 8; i++) {
            const int16_t value = (int16_t)(lanes[i] ^ 0x8000);
            low[i] = VISTA_MIN(low[i], value);
            high[i] = VISTA_MAX(high[i], value);
        }
    }
    for (int i = 0; i < 8; i++) {
        bounds.low[i] = (uint16_t)(low[i] ^ 0x8000);
        bounds.high[i] = (uint16_t)(high[i] ^ 0x8000);
    }
    return bounds;
}

/* How many nodes so many items need. */
size_t vista_bvh_size(size_t items);

/* The root is the first node. The items are shuffled. `scale` is the size of a unit on each axis,
 * or NULL to group the items in the order that they have. */
void vista_bvh_build(vista_bvh_node *nodes, vista_bvh_item *items, uint32_t count,
                     const float scale[3]);

#endif
