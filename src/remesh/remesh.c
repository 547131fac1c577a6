#include "src/remesh/strokes.h"

/* How much longer edges may be, in each attempt to keep to the vertices that are allowed. After the
 * last, the least strokes are left out. */
static const double COARSENESS[] = {1, 2, 4, 16, INFINITY};

/* Leaves out at least one more. */
static double raise_least(const vista_edit_list *strokes, double least)
{
    double smallest = INFINITY;
    VISTA_EACH (const vista_edit_record, stroke, *strokes)
        if (vista_stroke_error(stroke) >= least)
            smallest = VISTA_MIN(smallest, vista_stroke_error(stroke));
    return 1.5 * smallest + 0.001;
}

void vista_surface_apply_strokes(vista_surface *s, const vista_remesh_order *order)
{
    const size_t last = VISTA_COUNT_OF(COARSENESS) - 1;
    vista_stroke_grid grid = {0};
    double least = 0;
    for (size_t attempt = 0;; attempt++) {
        vista_stroke_grid_fill(&grid, s, order->strokes, least);
        if (!grid.members.count ||
            vista_surface_refine(s, &grid, order->tolerance, COARSENESS[VISTA_MIN(attempt, last)],
                                 (size_t)s->base->vertex_count + order->max_vertices))
            break;
        least = attempt < last ? 0 : raise_least(order->strokes, least);
        vista_surface_reset(s, order->origin);
    }
    if (grid.members.count)
        vista_surface_paint(s, &grid);
    VISTA_FREE_ARRAY(s->allocator, grid.members);
}

bool vista_remesh(const vista_allocator *allocator, const vista_mesh *base,
                  const vista_remesh_order *order, void **blob, vista_blob_ref *ref)
{
    vista_surface s = {allocator, base};
    vista_surface_reset(&s, order->origin);
    vista_surface_apply_strokes(&s, order);
    for (uint32_t i = 0; i < order->borders->cut_count; i++) {
        const vista_step_area cut = vista_surface_area(&s, &order->borders->cuts[i]);
        vista_surface_cut(&s, &cut);
    }
    const bool whole = !s.out_of_memory && vista_surface_write(&s, order, blob, ref);
    vista_surface_free(&s);
    return whole;
}
