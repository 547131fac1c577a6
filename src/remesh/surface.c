#include "src/remesh/surface.h"

static void read_vertices(vista_surface *s)
{
    static const int8_t up[4] = {0, INT8_MAX};
    const vista_mesh *base = s->base;
    s->min[0] = s->min[1] = UINT16_MAX;
    s->max[0] = s->max[1] = 0;
    for (size_t i = 0; i < base->vertex_count; i++) {
        const uint16_t *p = base->positions + 4 * i;
        vista_surface_vertex *v = &s->vertices.items[i];
        *v = (vista_surface_vertex){{p[0], p[2]}, base->scale[1] > 0 ? (float)p[1] : 0};
        memcpy(v->normal, base->normals ? base->normals + 4 * i : up, sizeof v->normal);
        for (int axis = 0; axis < 2; axis++) {
            s->min[axis] = VISTA_MIN(s->min[axis], v->at[axis]);
            s->max[axis] = VISTA_MAX(s->max[axis], v->at[axis]);
        }
    }
    s->vertices.count = base->vertex_count;
}

/* A regular grid may have only a step from one vertex to the next. */
static void use_all_bits(vista_surface *s, size_t axis)
{
    int finer = 0;
    while (s->max[axis] && s->max[axis] << (finer + 1) <= UINT16_MAX)
        finer++;
    for (size_t i = 0; finer && i < s->vertices.count; i++)
        s->vertices.items[i].at[axis] <<= finer;
    s->min[axis] <<= finer;
    s->max[axis] <<= finer;
    s->unit[2 * axis] = ldexp(s->unit[2 * axis], -finer);
    s->finer[axis] = finer;
}

void vista_surface_reset(vista_surface *s, vista_vec3 origin)
{
    const vista_mesh *base = s->base;
    const size_t count = base->surface_index_count / 3;
    vista_vec3_store(s->zero, vista_add(origin, vista_vec3_widen(base->offset)));
    for (int axis = 0; axis < 3; axis++)
        s->unit[axis] = base->scale[axis] > 0 ? base->scale[axis] : 1.0 / VISTA_LATTICE;
    vista_index_clear(&s->splits);
    s->vertices.count = s->triangles.count = 0;
    s->out_of_memory |=
        !VISTA_RESERVE(s->allocator, s->vertices, (size_t)base->vertex_count + count / 4 + 1) ||
        !VISTA_RESERVE(s->allocator, s->triangles, count + count / 2);
    if (s->out_of_memory)
        return;
    read_vertices(s);
    use_all_bits(s, 0);
    use_all_bits(s, 1);
    for (uint32_t at = 0, part = 0; s->triangles.count < count; at += 3) {
        while (part + 1 < base->part_count && at >= base->parts[part + 1].first_index)
            part++;
        s->triangles.items[s->triangles.count++] =
            (vista_triangle){{vista_mesh_index(base, at), vista_mesh_index(base, at + 1),
                              vista_mesh_index(base, at + 2)},
                             part};
    }
}

void vista_surface_free(vista_surface *s)
{
    VISTA_FREE_ARRAY(s->allocator, s->vertices);
    VISTA_FREE_ARRAY(s->allocator, s->triangles);
    VISTA_FREE_ARRAY(s->allocator, s->spare);
    vista_index_free(s->allocator, &s->splits);
}

static double mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

uint32_t vista_surface_split(vista_surface *s, uint32_t a, uint32_t b, double share)
{
    const uint64_t edge = (uint64_t)VISTA_MIN(a, b) << 32 | VISTA_MAX(a, b);
    const uint32_t known = vista_index_find(&s->splits, edge), index = (uint32_t)s->vertices.count;
    if (known != VISTA_NONE)
        return known;
    const vista_surface_vertex *from = &s->vertices.items[a], *to = &s->vertices.items[b];
    vista_surface_vertex made = {.y = (float)mix(from->y, to->y, share),
                                 .lift = (float)mix(from->lift, to->lift, share)};
    for (int axis = 0; axis < 2; axis++)
        made.at[axis] = (uint16_t)(mix(from->at[axis], to->at[axis], share) + 0.5);
    for (int axis = 0; axis < 4; axis++)
        made.normal[axis] =
            (int8_t)((int)(mix(from->normal[axis], to->normal[axis], share) + 128.5) - 128);
    s->out_of_memory |= !VISTA_PUSH(s->allocator, s->vertices, made) ||
                        !vista_index_put(s->allocator, &s->splits, edge, index);
    return s->out_of_memory ? a : index;
}

vista_triangles vista_surface_begin_pass(vista_surface *s)
{
    const vista_triangles taken = s->triangles;
    s->triangles = s->spare;
    s->triangles.count = 0;
    s->out_of_memory |= !VISTA_RESERVE(s->allocator, s->triangles, taken.count + taken.count / 2);
    return s->spare = taken;
}

static void slice(vista_surface *s, vista_triangle t)
{
    for (int edge = 0; edge < 3 && !s->out_of_memory; edge++) {
        const uint32_t a = t.corners[edge], b = t.corners[(edge + 1) % 3];
        const double from = s->vertices.items[a].side, to = s->vertices.items[b].side;
        if (from * to < 0) {
            const uint32_t middle = vista_surface_split(s, a, b, from / (from - to));
            slice(s, vista_triangle_half(t, edge, middle, false));
            slice(s, vista_triangle_half(t, edge, middle, true));
            return;
        }
    }
    vista_surface_keep(s, t);
}

void vista_surface_slice(vista_surface *s)
{
    const vista_triangles before = vista_surface_begin_pass(s);
    VISTA_EACH (const vista_triangle, triangle, before)
        slice(s, *triangle);
}

vista_step_area vista_surface_area(const vista_surface *s, const vista_area *area)
{
    const double rounding = 0.01, beyond = 2.0 * UINT16_MAX;
    vista_step_area steps;
    for (size_t axis = 0; axis < 2; axis++) {
        const double min = ceil(vista_surface_steps(s, axis, area->min[axis]) - rounding),
                     max = floor(vista_surface_steps(s, axis, area->max[axis]) + rounding);
        steps.min[axis] = (int32_t)VISTA_CLAMP(min, -beyond, beyond);
        steps.max[axis] = (int32_t)VISTA_CLAMP(max, -beyond, beyond);
    }
    return steps;
}

/* The line runs on through the whole tile, or it would end in a crack. */
static void slice_along(vista_surface *s, int axis, int32_t line)
{
    if (line <= s->min[axis] || line >= s->max[axis])
        return;
    VISTA_EACH (vista_surface_vertex, v, s->vertices)
        v->side = (float)(v->at[axis] - line);
    vista_surface_slice(s);
}

static bool lies_in(const vista_surface *s, const vista_triangle *t, const vista_step_area *area)
{
    bool inside = true;
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 2; axis++) {
            const int32_t at = s->vertices.items[t->corners[i]].at[axis];
            inside &= at >= area->min[axis] && at <= area->max[axis];
        }
    return inside;
}

void vista_surface_cut(vista_surface *s, const vista_step_area *area)
{
    for (int axis = 0; axis < 2; axis++)
        if (area->min[axis] >= VISTA_MIN(area->max[axis], s->max[axis]) ||
            area->max[axis] <= s->min[axis])
            return;
    for (int axis = 0; axis < 2; axis++) {
        slice_along(s, axis, area->min[axis]);
        slice_along(s, axis, area->max[axis]);
    }
    const vista_triangles before = vista_surface_begin_pass(s);
    VISTA_EACH (const vista_triangle, triangle, before)
        if (!lies_in(s, triangle, area))
            vista_surface_keep(s, *triangle);
}
