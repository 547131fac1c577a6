/* The strokes on one tile, in a grid by which a point or a triangle finds its own. */
#ifndef VISTA_REMESH_STROKES_H
#define VISTA_REMESH_STROKES_H

#include "src/remesh/surface.h"

enum { VISTA_STROKE_BINS = 32 }; /* on a side */

typedef struct vista_stroke_grid {
    const vista_edit_record *strokes;
    size_t count;
    double zero[2], per_metre[2];
    /* Each bin's part of `members`, which are the strokes that reach it, in their order. */
    uint32_t starts[VISTA_STROKE_BINS * VISTA_STROKE_BINS + 1];
    VISTA_ARRAY(uint32_t) members;
} vista_stroke_grid;

/* Bins from and to, both included. */
typedef struct vista_bin_span {
    int min[2], max[2];
} vista_bin_span;

/* Fills the grid with the strokes whose error is at least `least`. */
void vista_stroke_grid_fill(vista_stroke_grid *grid, vista_surface *s,
                            const vista_edit_list *strokes, double least);
vista_bin_span vista_stroke_bins(const vista_stroke_grid *grid, const vista_area *area);

/* refine.c: splits edges until the strokes can be shown within `tolerance`, or the edges are only
 * `coarseness` times as long as for the finest tiles. False if that takes over `max_vertices` in
 * all. */
bool vista_surface_refine(vista_surface *s, const vista_stroke_grid *grid, double tolerance,
                          double coarseness, size_t max_vertices);

/* Moves the vertices, and cuts the holes. */
void vista_surface_paint(vista_surface *s, const vista_stroke_grid *grid);

/* remesh.c: all of the above, with as much detail as the order's vertices allow. */
void vista_surface_apply_strokes(vista_surface *s, const vista_remesh_order *order);

#endif
