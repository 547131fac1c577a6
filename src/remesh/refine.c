/* Splitting the triangles near strokes. Whether an edge is split depends on that edge alone, so its
 * two triangles agree.
 *
 * An edge is split while it is longer than a stroke's spacing plus twice its distance from the
 * stroke's disc. That finds a stroke that lies wholly within a triangle. And as no spacing is over
 * a radius, a stroke moves nothing beyond its reach, however coarse the tile. */
#include <stdlib.h>

#include "src/remesh/strokes.h"

enum { SHORTEST_EDGE = 2, MAX_DEPTH = 128 }; /* the first is in steps of x and z */

typedef struct disc {
    double center[2]; /* in metres from the surface's zero */
    double radius, spacing;
    size_t seen_by; /* the last triangle, counted from 1 */
} disc;

typedef struct refiner {
    vista_surface *s;
    const vista_stroke_grid *grid;
    size_t max_vertices;
    disc *discs;
    VISTA_ARRAY(const disc *) near; /* a stack: those of each triangle of the recursion */
} refiner;

typedef struct point {
    double x, z;
} point;

/* A triangle, and what tells whether a disc can split it or any part of it. */
typedef struct shape {
    point corners[3];
    double lengths[3];
    vista_area bounds;
    double longest;
} shape;

/* A stroke strays from an edge by about a third of its height times the square of the edge's length
 * in radii. At its finest that is a tenth of a metre, with three edges to a radius at least. */
static double spacing_of(const vista_edit_record *stroke, double tolerance, double coarseness)
{
    const bool raises = stroke->kind == VISTA_EDIT_RAISE;
    const double size = fabsf(stroke->size[raises ? VISTA_EDIT_HEIGHT : VISTA_EDIT_RADIUS]);
    const double finest = size > 2.7 ? sqrt(0.3 / size) : 1 / 3.0;
    const double radii =
        VISTA_MAX(tolerance < size ? sqrt(tolerance / size) : 1, coarseness * finest);
    return stroke->size[VISTA_EDIT_RADIUS] * VISTA_MIN(radii, 1);
}

static shape shape_of(const vista_surface *s, const vista_triangle *t)
{
    shape made = {.bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    for (int i = 0; i < 3; i++) {
        const uint16_t *at = s->vertices.items[t->corners[i]].at;
        const point p = made.corners[i] = (point){at[0] * s->unit[0], at[1] * s->unit[2]};
        made.bounds =
            (vista_area){{VISTA_MIN(made.bounds.min[0], p.x), VISTA_MIN(made.bounds.min[1], p.z)},
                         {VISTA_MAX(made.bounds.max[0], p.x), VISTA_MAX(made.bounds.max[1], p.z)}};
    }
    for (int i = 0; i < 3; i++) {
        const point a = made.corners[i], b = made.corners[(i + 1) % 3];
        made.lengths[i] = sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
        made.longest = VISTA_MAX(made.longest, made.lengths[i]);
    }
    made.longest += s->unit[0] + s->unit[2]; /* as vertices are rounded */
    return made;
}

/* Of an edge of that length, whose nearest point is dx, dz from the disc's centre. */
static bool is_too_long(const disc *d, double length, double dx, double dz)
{
    const double within = d->radius + (length - d->spacing) / 2;
    return length > d->spacing && dx * dx + dz * dz < within * within;
}

static void note_if_near(refiner *r, const shape *t, const disc *d)
{
    const double dx = VISTA_CLAMP(d->center[0], t->bounds.min[0], t->bounds.max[0]) - d->center[0],
                 dz = VISTA_CLAMP(d->center[1], t->bounds.min[1], t->bounds.max[1]) - d->center[1];
    if (is_too_long(d, t->longest, dx, dz))
        r->s->out_of_memory |= !VISTA_PUSH(r->s->allocator, r->near, d);
}

static bool must_split(const refiner *r, const vista_triangle *t, const shape *own, int edge,
                       size_t first)
{
    const int next = (edge + 1) % 3, from = t->corners[edge] < t->corners[next] ? edge : next;
    const uint16_t *at = r->s->vertices.items[t->corners[edge]].at,
                   *to = r->s->vertices.items[t->corners[next]].at;
    if (abs(at[0] - to[0]) < SHORTEST_EDGE && abs(at[1] - to[1]) < SHORTEST_EDGE)
        return false;
    const point a = own->corners[from], b = own->corners[edge + next - from];
    const point along = {b.x - a.x, b.z - a.z};
    const double length = own->lengths[edge];
    for (size_t i = first; i < r->near.count; i++) {
        const disc *d = r->near.items[i];
        const point away = {d->center[0] - a.x, d->center[1] - a.z};
        const double ahead = (away.x * along.x + away.z * along.z) / (length * length);
        const double share = VISTA_CLAMP(ahead, 0, 1);
        if (is_too_long(d, length, away.x - share * along.x, away.z - share * along.z))
            return true;
    }
    return false;
}

static void refine_part(refiner *r, vista_triangle t, size_t first, size_t end, int depth);

/* Its discs are those of the stack from `first` on. The longest edge goes first. */
static void refine(refiner *r, vista_triangle t, const shape *own, size_t first, int depth)
{
    const size_t end = r->near.count;
    const bool may_split = first < end && depth < MAX_DEPTH && !r->s->out_of_memory &&
                           r->s->vertices.count <= r->max_vertices;
    int edge = -1;
    for (int i = 0; may_split && i < 3; i++)
        if ((edge < 0 || own->lengths[i] > own->lengths[edge]) && must_split(r, &t, own, i, first))
            edge = i;
    if (edge < 0) {
        vista_surface_keep(r->s, t);
    } else {
        const uint32_t middle =
            vista_surface_split(r->s, t.corners[edge], t.corners[(edge + 1) % 3], 0.5);
        refine_part(r, vista_triangle_half(t, edge, middle, false), first, end, depth + 1);
        refine_part(r, vista_triangle_half(t, edge, middle, true), first, end, depth + 1);
    }
    r->near.count = first;
}

static void refine_part(refiner *r, vista_triangle t, size_t first, size_t end, int depth)
{
    const shape own = shape_of(r->s, &t);
    for (size_t i = first; i < end; i++)
        note_if_near(r, &own, r->near.items[i]);
    refine(r, t, &own, end, depth);
}

/* The bins that may hold a stroke that splits it. No edge is as long as its box's two sides. */
static vista_bin_span bins_of(const refiner *r, const vista_triangle *t)
{
    const vista_surface *s = r->s;
    vista_area area;
    for (size_t axis = 0; axis < 2; axis++) {
        const uint16_t a = s->vertices.items[t->corners[0]].at[axis],
                       b = s->vertices.items[t->corners[1]].at[axis],
                       c = s->vertices.items[t->corners[2]].at[axis];
        area.min[axis] = vista_surface_metres(s, axis, VISTA_MIN(VISTA_MIN(a, b), c) - 1);
        area.max[axis] = vista_surface_metres(s, axis, VISTA_MAX(VISTA_MAX(a, b), c) + 1);
    }
    area = vista_area_grown(area, (area.max[0] - area.min[0] + area.max[1] - area.min[1]) / 2);
    return vista_stroke_bins(r->grid, &area);
}

static void refine_whole(refiner *r, const vista_triangle *t, size_t number)
{
    const vista_stroke_grid *grid = r->grid;
    const vista_bin_span span = bins_of(r, t);
    shape own = {0};
    for (int z = span.min[1]; z <= span.max[1]; z++) {
        const uint32_t *row = grid->starts + (size_t)z * VISTA_STROKE_BINS;
        for (uint32_t at = row[span.min[0]]; at < row[span.max[0] + 1]; at++) {
            disc *d = &r->discs[grid->members.items[at]];
            if (own.longest == 0)
                own = shape_of(r->s, t);
            if (d->seen_by != number)
                note_if_near(r, &own, d);
            d->seen_by = number;
        }
    }
    refine(r, *t, &own, 0, 0);
}

bool vista_surface_refine(vista_surface *s, const vista_stroke_grid *grid, double tolerance,
                          double coarseness, size_t max_vertices)
{
    refiner r = {s, grid, max_vertices, vista_allocate(s->allocator, grid->count * sizeof(disc))};
    s->out_of_memory |= !r.discs;
    if (!r.discs)
        return true;
    for (size_t i = 0; i < grid->count; i++) {
        const vista_edit_record *stroke = &grid->strokes[i];
        r.discs[i] = (disc){{stroke->place[0] - s->zero[0], stroke->place[2] - s->zero[2]},
                            stroke->size[VISTA_EDIT_RADIUS],
                            spacing_of(stroke, tolerance, coarseness)};
    }
    const vista_triangles before = vista_surface_begin_pass(s);
    for (size_t i = 0; i < before.count && s->vertices.count <= max_vertices; i++)
        refine_whole(&r, &before.items[i], i + 1);
    vista_release(s->allocator, r.discs);
    VISTA_FREE_ARRAY(s->allocator, r.near);
    return s->vertices.count <= max_vertices;
}
