#include "bake/model/chain/surface.h"

#include <float.h>
#include <string.h>

#include "src/base/vector.h"

enum { LEAF_FACETS = 4, MAX_STEPS = 8 };

typedef struct vista_facet {
    float corners[3][3];
    uint32_t triangle;
    uint32_t new_corners; /* a bit for each corner that no earlier facet has */
} facet;

typedef struct vista_bounds {
    float min[3], max[3];
} bounds;

typedef struct search {
    float point[3];
    float squared, enough; /* squared distances: the best so far, and one at which to stop */
    uint32_t facet;
    vista_triangle_filter *accept;
    const void *user;
} search;

static void widen(bounds *box, const float *min, const float *max)
{
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = VISTA_MIN(box->min[axis], min[axis]);
        box->max[axis] = VISTA_MAX(box->max[axis], max[axis]);
    }
}

static void fit_boxes(vista_surface *surface)
{
    for (uint32_t i = 1; i < 2 * surface->first_leaf; i++)
        surface->boxes[i] =
            (bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < surface->count; i++)
        for (int k = 0; k < 3; k++)
            widen(&surface->boxes[surface->first_leaf + i / LEAF_FACETS],
                  surface->facets[i].corners[k], surface->facets[i].corners[k]);
    for (uint32_t i = 2 * surface->first_leaf - 1; i > 1; i--)
        widen(&surface->boxes[i / 2], surface->boxes[i].min, surface->boxes[i].max);
}

typedef struct centre {
    float at[3];
    uint32_t triangle;
} centre;

static int longest_axis(const centre *centres, size_t count)
{
    bounds box;
    memcpy(box.min, centres->at, sizeof box.min);
    memcpy(box.max, centres->at, sizeof box.max);
    for (size_t i = 0; i < count; i += 1 + count / 32) /* a sample tells well enough */
        widen(&box, centres[i].at, centres[i].at);
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (box.max[axis] - box.min[axis] > box.max[longest] - box.min[longest])
            longest = axis;
    return longest;
}

/* Moves those before `pivot`, or with `ties` not after it, to the front, and returns their count.
 * It has no branch, since none could be predicted. */
static size_t partition(centre *centres, size_t count, int axis, float pivot, bool ties)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        centre moved = centres[i];
        size_t before = (moved.at[axis] < pivot) | (ties & (moved.at[axis] == pivot));
        centres[i] = centres[front];
        centres[front] = moved;
        front += before;
    }
    return front;
}

/* Quickselect: afterwards none of the first `rank` lies further along the axis than the others. */
static void split_at(centre *centres, size_t count, size_t rank, int axis)
{
    while (rank > 0 && rank < count) {
        float a = centres[count / 4].at[axis], b = centres[count / 2].at[axis],
              c = centres[count - 1 - count / 4].at[axis];
        float pivot = VISTA_MAX(VISTA_MIN(a, b), VISTA_MIN(VISTA_MAX(a, b), c));
        size_t front = partition(centres, count, axis, pivot, false);
        if (!front && (front = partition(centres, count, axis, pivot, true)) > rank)
            return;
        if (rank < front)
            count = front;
        else
            centres += front, count -= front, rank -= front;
    }
}

/* Orders the centres below a box of the heap that has room for `room`. */
static void sort_spatially(centre *centres, size_t count, size_t room)
{
    if (count <= LEAF_FACETS)
        return;
    size_t half = room / 2;
    if (count > half) {
        split_at(centres, count, half, longest_axis(centres, count));
        sort_spatially(centres + half, count - half, half);
    }
    sort_spatially(centres, VISTA_MIN(count, half), half);
}

static void fill_facets(vista_surface *surface, vista_triangles triangles, const centre *order,
                        bool *seen)
{
    for (uint32_t i = 0; i < surface->count; i++) {
        facet *f = &surface->facets[i];
        f->triangle = order[i].triangle;
        for (int k = 0; k < 3; k++) {
            uint32_t vertex = triangles.indices[f->triangle * 3 + k];
            memcpy(f->corners[k], triangles.positions + vertex * 3, sizeof f->corners[k]);
            f->new_corners |= (uint32_t)!seen[vertex] << k;
            seen[vertex] = true;
        }
    }
}

bool vista_surface_build(vista_surface *surface, vista_triangles triangles, vista_pool *pool)
{
    *surface = (vista_surface){.count = triangles.count, .first_leaf = 1};
    while (surface->first_leaf * LEAF_FACETS < triangles.count)
        surface->first_leaf *= 2;
    centre *centres;
    if (!VISTA_TAKE(pool, centres, triangles.count) ||
        !VISTA_TAKE(pool, surface->facets, triangles.count) ||
        !VISTA_TAKE(pool, surface->boxes, 2 * surface->first_leaf))
        return false;
    uint32_t last_vertex = 0;
    for (uint32_t i = 0; i < triangles.count * 3; i++) {
        last_vertex = VISTA_MAX(last_vertex, triangles.indices[i]);
        centres[i / 3].triangle = i / 3;
        for (int axis = 0; axis < 3; axis++)
            centres[i / 3].at[axis] += triangles.positions[triangles.indices[i] * 3 + axis];
    }
    bool *seen;
    if (!VISTA_TAKE(pool, seen, last_vertex + 1))
        return false;
    sort_spatially(centres, triangles.count, surface->first_leaf * LEAF_FACETS);
    fill_facets(surface, triangles, centres, seen);
    fit_boxes(surface);
    return true;
}

float vista_surface_extent(const vista_surface *surface)
{
    const bounds *box = &surface->boxes[1];
    return fmaxf(box->max[0] - box->min[0],
                 fmaxf(box->max[1] - box->min[1], box->max[2] - box->min[2]));
}

static double squared_to_edge(vista_vec3 from_start, vista_vec3 edge)
{
    double along = vista_dot(from_start, edge), length = vista_dot(edge, edge);
    double share = along <= 0 ? 0 : along >= length ? 1 : along / length;
    vista_vec3 gap = vista_sub(from_start, vista_times(edge, share));
    return vista_dot(gap, gap);
}

static float squared_to_facet(const facet *f, const float point[3])
{
    vista_vec3 a = vista_vec3_widen(f->corners[0]), p = vista_sub(vista_vec3_widen(point), a);
    vista_vec3 ab = vista_sub(vista_vec3_widen(f->corners[1]), a);
    vista_vec3 ac = vista_sub(vista_vec3_widen(f->corners[2]), a);
    vista_vec3 normal = vista_cross(ab, ac), turned = vista_cross(normal, p);
    double area = vista_dot(normal, normal), u = vista_dot(turned, ac), v = -vista_dot(turned, ab);
    if (u >= 0 && v >= 0 && u + v <= area && area > 0)
        return (float)(vista_dot(normal, p) * vista_dot(normal, p) / area);
    /* Only an edge that the point lies outside of can be the nearest. */
    double best = v <= 0 ? squared_to_edge(p, ab) : INFINITY;
    if (u <= 0)
        best = VISTA_MIN(best, squared_to_edge(p, ac));
    if (u + v >= area)
        best = VISTA_MIN(best, squared_to_edge(vista_sub(p, ab), vista_sub(ac, ab)));
    return (float)best;
}

static float squared_to_box(const bounds *box, const float point[3])
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        float outside = VISTA_MAX(box->min[axis] - point[axis], point[axis] - box->max[axis]);
        float gap = VISTA_MAX(outside, 0);
        sum += gap * gap;
    }
    return sum;
}

static bool may_be_within(const facet *f, const search *s)
{
    bounds box;
    for (int axis = 0; axis < 3; axis++) {
        float a = f->corners[0][axis], b = f->corners[1][axis], c = f->corners[2][axis];
        box.min[axis] = VISTA_MIN(a, VISTA_MIN(b, c));
        box.max[axis] = VISTA_MAX(a, VISTA_MAX(b, c));
    }
    return squared_to_box(&box, s->point) < s->squared;
}

static void try_facet(const vista_surface *surface, uint32_t index, search *s)
{
    const facet *f = &surface->facets[index];
    if (!may_be_within(f, s))
        return;
    float squared = squared_to_facet(f, s->point);
    if (squared < s->squared && (!s->accept || s->accept(s->user, f->triangle)))
        s->squared = squared, s->facet = index;
}

static void descend(const vista_surface *surface, uint32_t box, search *s)
{
    if (box >= surface->first_leaf) {
        uint32_t first = (box - surface->first_leaf) * LEAF_FACETS;
        uint32_t end = VISTA_MIN(first + LEAF_FACETS, surface->count);
        for (uint32_t i = first; i < end && s->squared > s->enough; i++)
            try_facet(surface, i, s);
        return;
    }
    float gaps[2] = {squared_to_box(&surface->boxes[2 * box], s->point),
                     squared_to_box(&surface->boxes[2 * box + 1], s->point)};
    uint32_t nearer = gaps[1] < gaps[0];
    if (gaps[nearer] < s->squared)
        descend(surface, 2 * box + nearer, s);
    if (gaps[!nearer] < s->squared && s->squared > s->enough)
        descend(surface, 2 * box + !nearer, s);
}

uint32_t vista_surface_nearest(const vista_surface *surface, const float point[3],
                               vista_triangle_filter *accept, const void *user)
{
    search s = {{point[0], point[1], point[2]}, INFINITY, 0, VISTA_NONE, accept, user};
    descend(surface, 1, &s);
    return s.facet == VISTA_NONE ? VISTA_NONE : surface->facets[s.facet].triangle;
}

/* Samples come in spatial order, so a search that climbs from the last one's facet mostly ends
 * there or beside it. */
static void climb(const vista_surface *surface, search *s)
{
    uint32_t box = surface->first_leaf + s->facet / LEAF_FACETS;
    try_facet(surface, s->facet, s);
    if (s->squared > s->enough && squared_to_box(&surface->boxes[box], s->point) < s->squared)
        descend(surface, box, s);
    for (; box > 1 && s->squared > s->enough; box /= 2)
        if (squared_to_box(&surface->boxes[box ^ 1], s->point) < s->squared)
            descend(surface, box ^ 1, s);
}

/* Raises `enough` to the point's distance if that is greater. It seldom is, and looking no further
 * than that first rules out nearly every box. */
static void sample(const vista_surface *to, const facet *from, float u, float v, search *s)
{
    for (int axis = 0; axis < 3; axis++)
        s->point[axis] = from->corners[0][axis] * (1 - u - v) + from->corners[1][axis] * u +
                         from->corners[2][axis] * v;
    s->squared = s->enough * 1.001f + FLT_MIN;
    climb(to, s);
    if (s->squared <= s->enough)
        return;
    s->squared = INFINITY;
    climb(to, s);
    s->enough = VISTA_MAX(s->enough, s->squared);
}

/* Into how many steps to cut a facet's sides so that none is longer than `spacing`. */
static int steps_across(const facet *f, float spacing)
{
    float longest = 0;
    for (int k = 0; k < 3; k++)
        for (int axis = 0; axis < 3; axis++)
            longest =
                VISTA_MAX(longest, fabsf(f->corners[k][axis] - f->corners[(k + 1) % 3][axis]));
    return longest < spacing * MAX_STEPS ? 1 + (int)(longest / spacing) : MAX_STEPS;
}

enum { CORNERS = 1, CENTRES = 2 };

static float farthest(const vista_surface *from, const vista_surface *to, int where, float known,
                      float enough)
{
    search s = {.enough = known * known};
    float spacing = vista_surface_extent(from) / 32;
    for (uint32_t i = 0; i < from->count && s.enough <= enough * enough; i++) {
        const facet *f = &from->facets[i];
        for (int k = 0; where & CORNERS && k < 3; k++)
            if (f->new_corners >> k & 1)
                sample(to, f, k == 1, k == 2, &s);
        if (where & CENTRES)
            sample(to, f, 1.f / 3, 1.f / 3, &s);
        int steps = steps_across(f, spacing);
        for (int u = 0; u < steps; u++)
            for (int v = u == 0; v < steps && u + v <= steps; v++)
                sample(to, f, (float)u / steps, (float)v / steps, &s);
    }
    return sqrtf(s.enough);
}

float vista_surface_distance(const vista_surface *original, const vista_surface *simplified,
                             bool shares_corners, float enough)
{
    float outward = farthest(original, simplified, CORNERS, 0, enough);
    return farthest(simplified, original, shares_corners ? CENTRES : CENTRES | CORNERS, outward,
                    enough);
}
