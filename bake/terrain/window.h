/* The samples of one height map under a tile, as a grid. Fitting to a grid is several times quicker
 * than fitting to a list, and its result can be stored as a recipe. */
#ifndef VISTA_BAKE_TERRAIN_WINDOW_H
#define VISTA_BAKE_TERRAIN_WINDOW_H

#include "bake/terrain/mosaic.h"
#include "bake/terrain/tin.h"
#include "src/decode/ground.h"

enum {
    VISTA_WINDOW_SIDE = 400
}; /* a larger window takes every second or third sample, and so on */

/* A place in a window: a column and a row. */
typedef struct vista_window_point {
    float u, v;
} vista_window_point;

/* A tile's lattice on the plane, and the part of it that has ground. */
typedef struct vista_tile_lattice {
    vista_point origin, step;
    vista_rect rect;
} vista_tile_lattice;

typedef struct vista_sample_window {
    vista_tile_lattice lattice;
    const vista_raster *raster;
    int first_column, first_row, stride; /* in the raster */
    int width, height;
    int full_width, full_height; /* at a stride of 1 */
    vista_sample_map map;
    float misfit;    /* in steps: how far from its sample the map may put a point */
    float drift;     /* in cells: the same for a vertex, which is rounded too */
    float curvature; /* in cells: how far a line of one cell bends; it grows with the square */
    float low[2], high[2]; /* the tile's part of the lattice, in x and z */
    float lowest, highest;
    float heights[VISTA_WINDOW_SIDE * VISTA_WINDOW_SIDE];
} vista_sample_window;

/* False unless one map alone lies under the tile, with its rows roughly along X. */
bool vista_window_place(vista_sample_window *window, const vista_mosaic *mosaic,
                        const vista_tile_lattice *lattice);
vista_status vista_window_read(vista_sample_window *window, vista_error *error);

static inline const float *vista_window_row(const vista_sample_window *window, int row)
{
    return window->heights + (size_t)row * window->width;
}

/* About how many of its samples lie in the tile. */
uint32_t vista_window_count(const vista_sample_window *window);

/* Rows of samples, `scale` of them to a cell of the window. */
typedef struct vista_strip {
    const float *heights;
    int width, first_row, last_row;
    float scale;
} vista_strip;

static inline vista_strip vista_window_strip(const vista_sample_window *window)
{
    return (vista_strip){window->heights, window->width, 0, window->height - 1, 1};
}

typedef struct vista_strip_miss {
    float error;
    uint32_t at; /* in the strip's heights */
} vista_strip_miss;

/* The sample under a triangle of the lattice that is farthest from it, by where each truly lies.
 * The error is at least `least`, and infinite unless the corners turn from +X to +Z. */
vista_strip_miss vista_window_measure(const vista_sample_window *window, const vista_strip *strip,
                                      const vista_tin_point corners[3], float least);

/* Where a point of the lattice lies in the window. */
vista_window_point vista_window_locate(const vista_sample_window *window, double x, double z);

#endif
