/* Items are halved at the median of their longest side, rounded so that every subtree but the last
 * is full. The number of nodes then follows from the number of items alone. */
#include "src/collide/bvh.h"

typedef struct builder {
    vista_bvh_node *nodes;
    uint32_t node_count;
    const float *scale;
} builder;

static const vista_chunk EMPTY = {{UINT16_MAX, UINT16_MAX, UINT16_MAX}, {0}};

size_t vista_bvh_size(size_t items)
{
    size_t nodes = 0;
    do
        nodes += items = (items + VISTA_BVH_WIDTH - 1) / VISTA_BVH_WIDTH;
    while (items > 1);
    return VISTA_MAX(nodes, 1);
}

static uint32_t key_of(const vista_bvh_item *item, int axis)
{
    return (uint32_t)item->box.min[axis] + item->box.max[axis];
}

/* Puts the `wanted` items with the lowest keys first. It narrows the range of the keys, so no order
 * of items can make it slow. */
static void select_lowest(vista_bvh_item *items, uint32_t count, uint32_t wanted, int axis,
                          uint32_t low, uint32_t high)
{
    while (low < high && wanted && wanted < count) {
        /* Where the keys are even this guess is close, and it never keeps over 7/8 of the range. */
        const uint32_t eighths = VISTA_CLAMP((uint32_t)((8 * (uint64_t)wanted + count / 2) / count),
                                             1, 7),
                       pivot = low + (high - low) * eighths / 8;
        uint32_t below = 0;
        for (uint32_t i = 0; i < count; i++) {
            const vista_bvh_item item = items[i];
            const bool is_below = key_of(items + i, axis) <= pivot;
            items[i] = items[below];
            items[below] = item;
            below += is_below;
        }
        if (below >= wanted)
            count = below, high = pivot;
        else
            items += below, count -= below, wanted -= below, low = pivot + 1;
    }
}

/* The first `wanted` items become those at one end of the longest side. */
static void halve(const builder *b, vista_bvh_item *items, uint32_t count, uint32_t wanted)
{
    const vista_lane_bounds all = vista_bound_lanes(items, count);
    uint32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = (uint32_t)all.low[axis] + all.low[3 + axis];
        high[axis] = (uint32_t)all.high[axis] + all.high[3 + axis];
    }
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        if ((float)(high[axis] - low[axis]) * fabsf(b->scale[axis]) >
            (float)(high[longest] - low[longest]) * fabsf(b->scale[longest]))
            longest = axis;
    select_lowest(items, count, wanted, longest, low[longest], high[longest]);
}

/* Orders the items so that each `group` in a row lie together. */
static void sort_into_groups(const builder *b, vista_bvh_item *items, uint32_t count,
                             uint32_t group)
{
    if (count <= group)
        return;
    const uint32_t half = (count + group - 1) / group / 2 * group;
    halve(b, items, count, half);
    sort_into_groups(b, items, half, group);
    sort_into_groups(b, items + half, count - half, group);
}

/* Returns the new node as an item of its parent. */
static vista_bvh_item build_node(builder *b, vista_bvh_item *items, uint32_t count)
{
    vista_bvh_item whole = {EMPTY, b->node_count++};
    vista_bvh_node *node = &b->nodes[whole.number];
    uint32_t group = 1;
    while ((uint64_t)group * VISTA_BVH_WIDTH < count)
        group *= VISTA_BVH_WIDTH;
    if (group > 1 && b->scale)
        sort_into_groups(b, items, count, group);
    for (uint32_t lane = 0; lane < VISTA_BVH_WIDTH; lane++) {
        const uint64_t first = (uint64_t)lane * group;
        vista_bvh_item child = {EMPTY};
        if (first < count && group == 1)
            child = (vista_bvh_item){items[first].box, items[first].number | VISTA_BVH_ITEM};
        else if (first < count)
            child = build_node(b, items + first, VISTA_MIN(group, count - (uint32_t)first));
        node->children[lane] = child.number;
        for (int axis = 0; axis < 3; axis++) {
            node->planes[0][axis][lane] = child.box.min[axis];
            node->planes[1][axis][lane] = child.box.max[axis];
            whole.box.min[axis] = VISTA_MIN(whole.box.min[axis], child.box.min[axis]);
            whole.box.max[axis] = VISTA_MAX(whole.box.max[axis], child.box.max[axis]);
        }
    }
    return whole;
}

void vista_bvh_build(vista_bvh_node *nodes, vista_bvh_item *items, uint32_t count,
                     const float scale[3])
{
    build_node(&(builder){nodes, 0, scale}, items, count);
}
