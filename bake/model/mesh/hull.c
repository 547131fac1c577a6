/* The hull grows by the point that is farthest outside it. Points are rounded to a lattice of 2^16
 * steps, on which doubles decide exactly which side of a face a point is on. */
#include "bake/model/mesh/hull.h"

#include <stdlib.h>

enum { MAX_FACES = 2 * VISTA_MAX_HULL_VERTICES };

typedef struct face {
    uint32_t corners[3];
    vista_vec3 normal; /* of any length */
    double reach;      /* of the farthest point beyond it, in steps */
    uint32_t farthest;
} face;

typedef struct hull {
    vista_vec3 *points;
    uint32_t point_count, face_count;
    face faces[MAX_FACES];
} hull;

static double side_of(const hull *h, const face *f, uint32_t point)
{
    return vista_dot(f->normal, vista_sub(h->points[point], h->points[f->corners[0]]));
}

static face face_of(const hull *h, uint32_t a, uint32_t b, uint32_t c)
{
    const vista_vec3 *p = h->points;
    face f = {{a, b, c}, vista_cross(vista_sub(p[b], p[a]), vista_sub(p[c], p[a]))};
    for (uint32_t i = 0; i < h->point_count; i++) {
        const double side = side_of(h, &f, i);
        if (side > f.reach)
            f.reach = side, f.farthest = i;
    }
    f.reach /= fmax(vista_length(f.normal), 1);
    return f;
}

/* From the point `a`, or with a `way` from the line through it. */
static uint32_t farthest_from(const hull *h, uint32_t a, const vista_vec3 *way)
{
    uint32_t farthest = a;
    double most = 0;
    for (uint32_t i = 0; i < h->point_count; i++) {
        const vista_vec3 to = vista_sub(h->points[i], h->points[a]);
        const double distance = vista_length(way ? vista_cross(to, *way) : to);
        if (distance > most)
            most = distance, farthest = i;
    }
    return farthest;
}

static bool sees_edge(const hull *h, uint32_t point, uint32_t from, uint32_t to)
{
    for (const face *f = h->faces; f < h->faces + h->face_count; f++)
        for (int i = 0; i < 3; i++)
            if (f->corners[i] == from && f->corners[(i + 1) % 3] == to)
                return side_of(h, f, point) > 0;
    return false;
}

/* The faces that the point sees give way to a cone from it to their rim. */
static void add_point(hull *h, uint32_t point)
{
    face next[MAX_FACES];
    uint32_t count = 0;
    for (const face *f = h->faces; f < h->faces + h->face_count; f++) {
        const bool is_seen = side_of(h, f, point) > 0;
        if (!is_seen)
            next[count++] = *f;
        for (int i = 0; is_seen && i < 3; i++)
            if (!sees_edge(h, point, f->corners[(i + 1) % 3], f->corners[i]))
                next[count++] = face_of(h, f->corners[i], f->corners[(i + 1) % 3], point);
    }
    memcpy(h->faces, next, count * sizeof *next);
    h->face_count = count;
}

/* It starts as the two sides of one triangle. */
static void grow(hull *h)
{
    const double least = 2; /* steps: less is rounding */
    const uint32_t a = farthest_from(h, 0, NULL), b = farthest_from(h, a, NULL);
    const vista_vec3 way = vista_sub(h->points[b], h->points[a]);
    const uint32_t c = farthest_from(h, a, &way);
    h->faces[0] = face_of(h, a, b, c);
    h->faces[1] = face_of(h, a, c, b);
    h->face_count = 2;
    for (int vertices = 3; vertices < VISTA_MAX_HULL_VERTICES; vertices++) {
        const face *best = h->faces;
        for (const face *f = h->faces; f < h->faces + h->face_count; f++)
            best = f->reach > best->reach ? f : best;
        if (best->reach <= least)
            return;
        add_point(h, best->farthest);
    }
}

static void round_points(hull *h, const vista_geometry *geometry)
{
    const vista_box box = vista_geometry_bounds(geometry);
    const vista_vec3 low = vista_vec3_load(box.min);
    const double steps =
        UINT16_MAX / fmax(vista_length(vista_sub(vista_vec3_load(box.max), low)), 1e-30);
    for (uint32_t i = 0; i < h->point_count; i++) {
        const vista_vec3 p = vista_times(
            vista_sub(vista_vec3_widen(geometry->vertices.items[i].position), low), steps);
        h->points[i] = (vista_vec3){round(p.x), round(p.y), round(p.z)};
    }
}

vista_status vista_geometry_hull(const vista_geometry *geometry, uint32_t material,
                                 vista_geometry *out, vista_error *error)
{
    hull h = {malloc(geometry->vertices.count * sizeof *h.points),
              (uint32_t)geometry->vertices.count};
    if (!h.points)
        return VISTA_FAIL_MEMORY(error);
    round_points(&h, geometry);
    grow(&h);
    free(h.points);
    for (const face *f = h.faces; h.face_count > 2 && f < h.faces + h.face_count; f++) {
        vista_vertex corners[3];
        for (int i = 0; i < 3; i++) {
            const float *p = geometry->vertices.items[f->corners[i]].position;
            corners[i] = (vista_vertex){{p[0], p[1], p[2]}, .material = material};
        }
        VISTA_TRY(vista_geometry_add_triangle(out, corners, error));
    }
    return VISTA_OK;
}
