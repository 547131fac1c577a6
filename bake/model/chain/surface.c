/* Searching a surface, four triangles or four boxes at a time. */
#include <float.h>

#include "bake/model/chain/hierarchy.h"
#include "src/base/vector.h"

enum { MAX_STEPS = 8 };

typedef struct search {
    const vista_surface *surface;
    four_points point;     /* four times the same */
    float squared, enough; /* squared distances: the best so far, and one at which to stop */
    uint32_t leaf, lane;
    vista_triangle_filter *accept;
    const void *user;
} search;

static inline four squared_to_edges(four_points from_start, four_points edge)
{
    four share = four_dot(from_start, edge) / four_dot(edge, edge);
    share = four_min(four_max(share, four_of(0)), four_of(1));
    four_points gap = four_sub(from_start, four_times(edge, share));
    return four_dot(gap, gap);
}

/* A triangle without an area gives NaN for its face, which leaves its edges. */
static inline four squared_to_facets(const vista_facets *leaf, four_points point)
{
    const four_points *c = leaf->corners;
    four_points p = four_sub(point, c[0]), ab = four_sub(c[1], c[0]), ac = four_sub(c[2], c[0]);
    four_points normal = four_cross(ab, ac), turned = four_cross(normal, p);
    four area = four_dot(normal, normal), height = four_dot(normal, p);
    four u = four_dot(turned, ac), v = -four_dot(turned, ab);
    four edges = four_min(four_min(squared_to_edges(p, ab), squared_to_edges(p, ac)),
                          squared_to_edges(four_sub(p, ab), four_sub(ac, ab)));
    four_flags inside = (u > 0) & (v > 0) & (u + v < area) & (area < INFINITY);
    return four_pick(inside, four_min(height / area * height, edges), edges);
}

static inline four squared_to_boxes(const vista_boxes *boxes, four_points point)
{
    four_points gap = four_upper(four_sub(boxes->min, point), four_sub(point, boxes->max));
    gap = four_upper(gap, (four_points){0});
    return four_dot(gap, gap);
}

static void try_leaf(search *s, uint32_t index)
{
    const vista_facets *leaf = &s->surface->leaves[index];
    four squared = squared_to_facets(leaf, s->point);
    while (four_bits(squared < s->squared)) {
        int lane = four_least_lane(squared);
        if (!s->accept || s->accept(s->user, leaf->triangles[lane])) {
            s->squared = squared[lane], s->leaf = index, s->lane = (uint32_t)lane;
            return;
        }
        squared[lane] = INFINITY;
    }
}

/* Searches below four boxes, the nearest first, but not below the lane `done`. */
static void descend(search *s, uint32_t tier, uint32_t group, int done)
{
    const four_flags lanes = {0, 1, 2, 3};
    four gaps = squared_to_boxes(&s->surface->tiers[tier][group], s->point);
    do {
        gaps = four_pick(lanes == done, four_of(INFINITY), gaps);
        if (!four_bits(gaps < s->squared))
            return;
        done = four_least_lane(gaps);
        if (tier)
            descend(s, tier - 1, group * 4 + (uint32_t)done, -1);
        else
            try_leaf(s, group * 4 + (uint32_t)done);
    } while (s->squared > s->enough);
}

uint32_t vista_surface_nearest(const vista_surface *surface, const float point[3],
                               vista_triangle_filter *accept, const void *user)
{
    search s = {surface,          {four_of(point[0]), four_of(point[1]), four_of(point[2])},
                INFINITY,         .leaf = VISTA_NONE,
                .accept = accept, .user = user};
    descend(&s, surface->top_tier, 0, -1);
    return s.leaf == VISTA_NONE ? VISTA_NONE : surface->leaves[s.leaf].triangles[s.lane];
}

/* Samples come in spatial order, so a search that climbs from the last one's leaf mostly ends there
 * or beside it. */
static void climb(search *s)
{
    uint32_t box = s->leaf;
    try_leaf(s, box);
    for (uint32_t tier = 0; tier < s->surface->top_tier && s->squared > s->enough; tier++, box /= 4)
        descend(s, tier, box / 4, (int)(box % 4));
}

/* Raises `enough` to the point's distance if that is greater. It seldom is, and looking no further
 * than that first rules out nearly every box. */
static void sample(search *s, const four_points *points, int lane)
{
    s->point =
        (four_points){four_of(points->x[lane]), four_of(points->y[lane]), four_of(points->z[lane])};
    s->squared = s->enough * 1.001f + FLT_MIN;
    climb(s);
    if (s->squared <= s->enough)
        return;
    s->squared = INFINITY;
    climb(s);
    s->enough = VISTA_MAX(s->enough, s->squared);
}

static four_points points_within(const vista_facets *leaf, float u, float v)
{
    const four_points *c = leaf->corners;
    float w = 1 - u - v;
    return (four_points){c[0].x * w + c[1].x * u + c[2].x * v, c[0].y * w + c[1].y * u + c[2].y * v,
                         c[0].z * w + c[1].z * u + c[2].z * v};
}

/* Covers large triangles with a grid of about `spacing`. */
static void sample_across(search *s, const vista_facets *leaf, float spacing)
{
    const four_points *c = leaf->corners;
    four_points size = four_sub(four_upper(c[0], four_upper(c[1], c[2])),
                                four_lower(c[0], four_lower(c[1], c[2])));
    four longest = four_max(size.x, four_max(size.y, size.z));
    for (unsigned large = four_bits(longest > spacing); large; large &= large - 1) {
        int lane = __builtin_ctz(large);
        int steps =
            longest[lane] < spacing * MAX_STEPS ? 1 + (int)(longest[lane] / spacing) : MAX_STEPS;
        for (int u = 0; u < steps; u++)
            for (int v = u == 0; v < steps && u + v <= steps; v++) {
                four_points points = points_within(leaf, (float)u / steps, (float)v / steps);
                sample(s, &points, lane);
            }
    }
}

enum { CORNERS = 1, CENTRES = 2 };

static float farthest(const vista_surface *from, const vista_surface *to, int where, float known)
{
    search s = {to, .enough = known * known};
    float spacing = vista_surface_extent(from) / 32;
    for (uint32_t i = 0; i < from->leaf_count; i++) {
        const vista_facets *leaf = &from->leaves[i];
        for (unsigned left = where & CORNERS ? leaf->new_corners : 0; left; left &= left - 1)
            sample(&s, &leaf->corners[__builtin_ctz(left) / 4], __builtin_ctz(left) % 4);
        four_points centres = points_within(leaf, 1.f / 3, 1.f / 3);
        for (int lane = 0; where & CENTRES && lane < 4; lane++)
            sample(&s, &centres, lane);
        sample_across(&s, leaf, spacing);
    }
    return sqrtf(s.enough);
}

float vista_surface_distance(const vista_surface *original, const vista_surface *simplified,
                             bool shares_corners)
{
    float outward = farthest(original, simplified, CORNERS, 0);
    return farthest(simplified, original, shares_corners ? CENTRES : CENTRES | CORNERS, outward);
}
