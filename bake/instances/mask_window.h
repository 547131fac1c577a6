/* The part of a mask that lies over one block. It is quick to sample, and its hash tells a rebake
 * whether an edit reached the block. */
#ifndef VISTA_BAKE_INSTANCES_MASK_WINDOW_H
#define VISTA_BAKE_INSTANCES_MASK_WINDOW_H

#include "bake/geo/picture.h"

typedef struct vista_scatter_mask {
    vista_picture picture;
    uint8_t
        *pixels; /* if it is one small file: a copy, which saves many reads of the scratch file */
} vista_scatter_mask;

/* Makes that copy, once the picture is loaded. */
vista_status vista_scatter_mask_copy(vista_scatter_mask *mask, vista_error *error);
void vista_scatter_mask_free(vista_scatter_mask *mask);

/* A zeroed one is ready. */
typedef struct vista_mask_window {
    const vista_picture *mask;
    vista_cell_grid_cache *cache;
    uint64_t hash;
    bool is_black;

    const vista_raster *raster; /* whose pixels it holds; NULL unless there is one, and they fit */
    vista_window place;
    VISTA_ARRAY(uint8_t) pixels;
    VISTA_ARRAY(vista_cell) row;

    /* Within the cell in focus, the map to pixels is taken as bilinear. */
    bool has_focus;
    vista_point corners[4];
    vista_point cell_corner;
    double cells_per_metre;
} vista_mask_window;

/* False when memory runs out. */
bool vista_mask_window_fill(vista_mask_window *window, const vista_scatter_mask *mask,
                            vista_cell_grid_cache *cache, vista_rect rect);
void vista_mask_window_free(vista_mask_window *window);

/* Says which square, of about a kilometre at most, the next points and rectangles lie in. */
void vista_mask_window_focus(vista_mask_window *window, vista_rect cell);

/* As vista_mask_at; and a value that it does not pass in a rectangle. */
double vista_mask_window_at(const vista_mask_window *window, vista_point at);
double vista_mask_window_bound(const vista_mask_window *window, vista_rect rect);

/* A hash of all but the pixels: where they lie, and what is white. */
uint64_t vista_hash_mask_frame(const vista_picture *mask);

#endif
