/* A point is in the region if the rings wind round it. Seen from outside its box, a run of edges
 * winds as far as the straight line between its ends, so a query opens few boxes. */
#include "bake/geo/region.h"

#include <stdlib.h>
#include <xxhash.h>

enum { LEAF_EDGES = 16, CAP_POINTS = 7 };

/* Twice the triangle's area, with a sign for its direction. */
static double turn_of(vista_point a, vista_point b, vista_point c)
{
    return (b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z);
}

static vista_rect box_of(const vista_region *region, size_t first, size_t last)
{
    vista_rect box = vista_rect_empty();
    for (size_t i = first; i <= last; i++)
        vista_rect_include(&box, region->points.items[i]);
    return box;
}

double vista_ring_area(const vista_point *points, size_t count)
{
    double sum = 0;
    for (size_t i = 1; i < count; i++)
        sum += turn_of(points[0], points[i - 1], points[i]);
    return sum / 2;
}

bool vista_region_add_ring(vista_region *region, const vista_point *points, size_t count,
                           bool is_hole)
{
    const size_t first = region->points.count, last = first + count - 1;
    const double area = vista_ring_area(points, count);
    for (size_t i = 0; i < count; i++)
        if (!VISTA_PUSH(NULL, region->points, points[(area < 0) == is_hole ? i : count - 1 - i]))
            return false;
    const vista_region_node ring = {box_of(region, first, last), first, last};
    return VISTA_PUSH(NULL, region->rings, ring);
}

bool vista_region_add_line(vista_region *region, const vista_point *points, size_t count,
                           double width, const vista_bake_grid *grid)
{
    for (const vista_point *p = points; p + 1 < points + count; p++) {
        const double heading =
            atan2(p[1].z - p[0].z, (p[1].x - p[0].x) * grid->x_scale((p[0].z + p[1].z) / 2));
        vista_point ring[2 * CAP_POINTS + 1];
        for (int i = 0; i < 2 * CAP_POINTS; i++) {
            const int end = i / CAP_POINTS;
            const double angle = heading + VISTA_PI * (0.5 + (i - end) / (CAP_POINTS - 1.0));
            ring[i] = (vista_point){p[end].x + cos(angle) * width / 2 / grid->x_scale(p[end].z),
                                    p[end].z + sin(angle) * width / 2};
        }
        ring[2 * CAP_POINTS] = ring[0];
        if (!vista_region_add_ring(region, ring, VISTA_COUNT_OF(ring), false))
            return false;
    }
    return true;
}

static bool index_run(vista_region *region, size_t first, size_t last)
{
    const size_t own = region->nodes.count, middle = first + (last - first) / 2;
    const vista_region_node node = {box_of(region, first, last), first, last};
    if (!VISTA_PUSH(NULL, region->nodes, node) ||
        (last - first > LEAF_EDGES &&
         !(index_run(region, first, middle) && index_run(region, middle, last))))
        return false;
    region->nodes.items[own].end = region->nodes.count;
    return true;
}

static int compare_across(const void *left, const void *right)
{
    const vista_region_node *a = left, *b = right;
    return (a->box.min.x > b->box.min.x) - (a->box.min.x < b->box.min.x);
}

static int compare_down(const void *left, const void *right)
{
    const vista_region_node *a = left, *b = right;
    return (a->box.min.z > b->box.min.z) - (a->box.min.z < b->box.min.z);
}

static bool index_rings(vista_region *region, vista_region_node *rings, size_t count, bool across)
{
    if (count == 1)
        return index_run(region, rings->first, rings->last);
    const size_t own = region->nodes.count, half = count / 2;
    vista_region_node node = {vista_rect_empty()};
    for (size_t i = 0; i < count; i++) {
        vista_rect_include(&node.box, rings[i].box.min);
        vista_rect_include(&node.box, rings[i].box.max);
    }
    qsort(rings, count, sizeof *rings, across ? compare_across : compare_down);
    if (!VISTA_PUSH(NULL, region->nodes, node) || !index_rings(region, rings, half, !across) ||
        !index_rings(region, rings + half, count - half, !across))
        return false;
    region->nodes.items[own].end = region->nodes.count;
    return true;
}

bool vista_region_index(vista_region *region)
{
    const bool done =
        !region->rings.count || index_rings(region, region->rings.items, region->rings.count, true);
    VISTA_FREE_ARRAY(NULL, region->rings);
    return done;
}

void vista_region_free(vista_region *region)
{
    VISTA_FREE_ARRAY(NULL, region->points);
    VISTA_FREE_ARRAY(NULL, region->rings);
    VISTA_FREE_ARRAY(NULL, region->nodes);
}

/* Which way an edge crosses the ray from `at` to the east, or 0. */
static int crossing(vista_point a, vista_point b, vista_point at)
{
    if ((a.z <= at.z) == (b.z <= at.z))
        return 0;
    return a.z <= at.z ? turn_of(a, b, at) > 0 : -(turn_of(b, a, at) > 0);
}

static int winding_at(const vista_region *region, vista_point at)
{
    const vista_point *points = region->points.items;
    int winding = 0;
    for (size_t i = 0; i < region->nodes.count;) {
        const vista_region_node *node = &region->nodes.items[i];
        if (!vista_rect_holds(node->box, at)) {
            winding += crossing(points[node->first], points[node->last], at);
            i = node->end;
        } else if (++i == node->end) {
            for (size_t k = node->first; k < node->last; k++)
                winding += crossing(points[k], points[k + 1], at);
        }
    }
    return winding;
}

bool vista_region_holds(const vista_region *region, vista_point at)
{
    return winding_at(region, at) > 0;
}

static double squared_gap(vista_point a, vista_point b, vista_point at, double x_metres)
{
    const vista_point way = {(b.x - a.x) * x_metres, b.z - a.z},
                      off = {(at.x - a.x) * x_metres, at.z - a.z};
    const double ahead = off.x * way.x + off.z * way.z, whole = way.x * way.x + way.z * way.z;
    const double share = ahead <= 0 ? 0 : ahead >= whole ? 1 : ahead / whole;
    const double x = off.x - share * way.x, z = off.z - share * way.z;
    return x * x + z * z;
}

double vista_region_gap(const vista_region *region, const vista_bake_grid *grid, vista_point at,
                        double limit)
{
    const vista_point *points = region->points.items;
    const double x_metres = vista_x_metres(grid, at.z);
    double least = limit * limit;
    for (size_t i = 0; i < region->nodes.count;) {
        const vista_region_node *node = &region->nodes.items[i];
        const vista_point nearest = vista_rect_nearest(node->box, at);
        if (squared_gap(nearest, nearest, at, x_metres) >= least)
            i = node->end;
        else if (++i == node->end)
            for (size_t k = node->first; k < node->last; k++)
                least = fmin(least, squared_gap(points[k], points[k + 1], at, x_metres));
    }
    return sqrt(least);
}

uint64_t vista_region_hash(const vista_region *region, vista_rect rect)
{
    uint64_t sum = (uint64_t)winding_at(region, rect.min); /* since order does not matter */
    for (size_t i = 0; i < region->nodes.count;) {
        const vista_region_node *node = &region->nodes.items[i];
        if (!vista_rects_meet(node->box, rect))
            i = node->end;
        else if (++i == node->end)
            for (size_t k = node->first; k < node->last; k++)
                if (vista_rects_meet(box_of(region, k, k + 1), rect))
                    sum += XXH3_64bits(region->points.items + k, 2 * sizeof(vista_point));
    }
    return sum;
}
