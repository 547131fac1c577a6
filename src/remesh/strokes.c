#include "src/remesh/strokes.h"

#include <float.h>

#include "src/decode/ground.h"

enum { BINS = VISTA_STROKE_BINS };

static int bin_at(const vista_stroke_grid *grid, int axis, double metres)
{
    const double bin = (metres - grid->zero[axis]) * grid->per_metre[axis];
    return bin > 0 ? (int)VISTA_MIN(bin, BINS - 1) : 0;
}

vista_bin_span vista_stroke_bins(const vista_stroke_grid *grid, const vista_area *area)
{
    return (vista_bin_span){{bin_at(grid, 0, area->min[0]), bin_at(grid, 1, area->min[1])},
                            {bin_at(grid, 0, area->max[0]), bin_at(grid, 1, area->max[1])}};
}

/* Counts the members of each bin; or lists them, from each bin's end back to its start. */
static void sort_into_bins(vista_stroke_grid *grid, double least, bool lists)
{
    for (size_t i = grid->count; i-- > 0;) {
        const vista_area area = vista_edit_area(&grid->strokes[i]);
        const vista_bin_span span = vista_stroke_bins(grid, &area);
        if (vista_stroke_error(&grid->strokes[i]) < least)
            continue;
        for (int z = span.min[1]; z <= span.max[1]; z++)
            for (int x = span.min[0]; x <= span.max[0]; x++)
                if (lists)
                    grid->members.items[--grid->starts[z * BINS + x]] = (uint32_t)i;
                else
                    grid->starts[z * BINS + x]++;
    }
}

void vista_stroke_grid_fill(vista_stroke_grid *grid, vista_surface *s,
                            const vista_edit_list *strokes, double least)
{
    grid->strokes = strokes->items;
    grid->count = strokes->count;
    for (size_t axis = 0; axis < 2; axis++) {
        grid->zero[axis] = vista_surface_metres(s, axis, s->min[axis]);
        grid->per_metre[axis] =
            BINS / (s->unit[2 * axis] * VISTA_MAX(s->max[axis] - s->min[axis], 1));
    }
    memset(grid->starts, 0, sizeof grid->starts);
    sort_into_bins(grid, least, false);
    uint64_t count = 0;
    for (size_t bin = 0; bin < VISTA_COUNT_OF(grid->starts); bin++)
        grid->starts[bin] = (uint32_t)(count += grid->starts[bin]);
    s->out_of_memory |= count > UINT32_MAX || !VISTA_RESERVE(s->allocator, grid->members, count);
    grid->members.count = s->out_of_memory ? 0 : (size_t)count;
    if (grid->members.count)
        sort_into_bins(grid, least, true);
}

/* What the strokes come to at one point. */
typedef struct paint {
    double lift, slope[2];
    double side; /* metres outside the nearest hole */
} paint;

static void add_stroke(paint *p, const vista_edit_record *stroke, double x, double z)
{
    const double radius = stroke->size[VISTA_EDIT_RADIUS];
    const double nearness = vista_stroke_nearness(stroke, x, z);
    if (stroke->kind != VISTA_EDIT_RAISE) {
        const double outside = radius * (sqrt(1 - nearness) - 1);
        p->side = stroke->kind == VISTA_EDIT_HOLE ? VISTA_MIN(p->side, outside)
                                                  : VISTA_MAX(p->side, -outside);
    } else if (nearness > 0) {
        const double steepness =
            -4 * stroke->size[VISTA_EDIT_HEIGHT] * nearness / (radius * radius);
        p->lift += vista_stroke_lift(stroke, nearness);
        p->slope[0] += steepness * (x - stroke->place[0]);
        p->slope[1] += steepness * (z - stroke->place[2]);
    }
}

static void tilt(int8_t normal[4], const double slope[2])
{
    const double up = VISTA_MAX(normal[1], 1);
    const uint32_t tilted = vista_pack_normal((float)(normal[0] / up - slope[0]), 1,
                                              (float)(normal[2] / up - slope[1]));
    memcpy(normal, &tilted, 3); /* the fourth is its depth */
}

static void paint_vertex(const vista_surface *s, const vista_stroke_grid *grid,
                         vista_surface_vertex *v)
{
    const double x = vista_surface_metres(s, 0, v->at[0]), z = vista_surface_metres(s, 1, v->at[1]);
    const int bin = bin_at(grid, 1, z) * BINS + bin_at(grid, 0, x);
    paint p = {.side = FLT_MAX};
    for (uint32_t at = grid->starts[bin]; at < grid->starts[bin + 1]; at++)
        add_stroke(&p, &grid->strokes[grid->members.items[at]], x, z);
    v->lift = (float)(p.lift / s->unit[1]);
    v->side = (float)p.side;
    if (p.slope[0] != 0 || p.slope[1] != 0)
        tilt(v->normal, p.slope);
}

static bool is_in_hole(const vista_surface *s, const vista_triangle *t)
{
    const vista_surface_vertex *v = s->vertices.items;
    return v[t->corners[0]].side < 0 || v[t->corners[1]].side < 0 || v[t->corners[2]].side < 0;
}

void vista_surface_paint(vista_surface *s, const vista_stroke_grid *grid)
{
    bool has_holes = false;
    VISTA_EACH (vista_surface_vertex, v, s->vertices) {
        paint_vertex(s, grid, v);
        has_holes |= v->side < 0;
    }
    if (!has_holes)
        return;
    vista_surface_slice(s);
    const vista_triangles before = vista_surface_begin_pass(s);
    VISTA_EACH (const vista_triangle, triangle, before)
        if (!is_in_hole(s, triangle))
            vista_surface_keep(s, *triangle);
}
