/* The state of one A* search, over floors or over portals. It holds no pointer into a tile, so
 * tiles may come and go while it waits. Costs are in cells. */
#ifndef VISTA_NAV_ROUTES_FRONTIER_H
#define VISTA_NAV_ROUTES_FRONTIER_H

#include "src/base/index.h"
#include "src/base/sort.h"
#include "src/nav/grid/grid.h"

typedef struct vista_visit {
    vista_nav_spot spot;
    float cost;
    uint32_t parent;
    uint32_t sheet, node; /* its tile's sheet, and its floor or portal in that tile */
    uint8_t way;          /* of a portal */
    bool is_done;
} vista_visit;

/* Where a search is heading. */
typedef struct vista_heading {
    vista_nav_spot from, to;
    float rise;  /* vista_nav_rise */
    float greed; /* 0 spreads evenly; above 1 it is quicker, and that much longer at worst */
} vista_heading;

/* The shortest that a path over the cells could be: on open ground at an even slope. */
static inline float vista_least_cost(vista_nav_spot from, vista_nav_spot to, float rise)
{
    const float x = fabsf((float)(from.x - to.x)), z = fabsf((float)(from.z - to.z));
    const float up = (float)(from.height - to.height) * rise;
    const float flat = VISTA_MAX(x, z) + 0.41421356f * VISTA_MIN(x, z);
    return sqrtf(flat * flat + up * up);
}

/* A zeroed one is ready for vista_frontier_begin. */
typedef struct vista_frontier {
    const vista_allocator *allocator;
    vista_heading heading;
    float across_x, across_z; /* weigh the distance from the straight line */
    VISTA_ARRAY(vista_visit) visits;
    vista_keys heap;
    vista_index sheets;          /* by tile: where its marks start */
    VISTA_ARRAY(uint32_t) marks; /* for each node: its visit plus one, or 0 */
    uint32_t current;            /* taken from the heap and not yet expanded, or VISTA_NONE */
} vista_frontier;

void vista_frontier_begin(const vista_allocator *allocator, vista_frontier *frontier,
                          vista_heading heading);
void vista_frontier_free(vista_frontier *frontier);

/* Finds or makes the sheet of a tile with that many nodes. VISTA_NONE when memory runs out. */
uint32_t vista_frontier_sheet(vista_frontier *frontier, vista_nav_place tile, uint32_t nodes);

/* Notes a way to a node, unless one as short is known. False when memory runs out. */
bool vista_frontier_offer(vista_frontier *frontier, const vista_visit *visit);

/* Whether an offer at that cost would be taken: the quick test before making one. */
static inline bool vista_frontier_wants(const vista_frontier *f, uint32_t sheet, uint32_t node,
                                        float cost)
{
    const uint32_t mark = f->marks.items[sheet + node];
    return !mark || (cost < f->visits.items[mark - 1].cost && !f->visits.items[mark - 1].is_done);
}

/* Makes the most promising visit current, if its estimate is below `limit`. */
bool vista_frontier_advance(vista_frontier *frontier, float limit);

/* The visit of an entry in the heap. */
static inline const vista_visit *vista_frontier_queued(const vista_frontier *f, size_t at)
{
    return &f->visits.items[~(uint32_t)f->heap.items[at]];
}

#endif
