/* Greedy insertion over a window. It goes in rounds, each of which splits the triangles that are
 * off by more than a limit. That needs no queue, and a triangle that is replaced before its turn is
 * never scanned. */
#ifndef VISTA_BAKE_TERRAIN_REFINE_H
#define VISTA_BAKE_TERRAIN_REFINE_H

#include "bake/terrain/window.h"

typedef struct vista_refiner {
    vista_sample_window *window;
    vista_tin *tin;
    vista_fan *fan;
    uint32_t rim_count; /* the vertices from here on are samples */
    float height_step;  /* their heights are multiples of it */
    bool is_sketching;  /* errors are only estimated */

    /* By vertex. */
    vista_window_point places[VISTA_TIN_VERTICES];

    /* By triangle: its worst sample and how far off that is, or a negative error until it is
     * scanned. */
    float errors[VISTA_TIN_TRIANGLES];
    uint32_t worst[VISTA_TIN_TRIANGLES];

    /* The window's heights, but NaN for the vertices and outside the tile. They are read four at a
     * time. */
    float candidates[VISTA_WINDOW_SIDE * VISTA_WINDOW_SIDE + 3];
} vista_refiner;

/* Call it once the window is read and the TIN has its border. Until the step is set again, it
 * only sketches, which is quicker while the triangles are large. */
void vista_refiner_start(vista_refiner *refiner, vista_sample_window *window, vista_tin *tin,
                         vista_fan *fan, float height_step);
void vista_refiner_set_step(vista_refiner *refiner, float height_step);

/* Makes a sample a vertex. False if it is one already, or there is no room. */
bool vista_refiner_insert(vista_refiner *refiner, int column, int row, uint16_t near);

/* Adds vertices until there are about `most`, or no sample is off by more than `tolerance`. Returns
 * the error of the worst sample that is not a vertex. */
float vista_refiner_run(vista_refiner *refiner, float tolerance, uint32_t most);

/* What the last run has shown that no sample under a triangle is off by more than, its corners'
 * included. It is infinite where only vista_window_measure can tell. */
float vista_refiner_bound(const vista_refiner *refiner, uint32_t triangle);
/* As vista_window_measure. */
vista_strip_miss vista_refiner_measure(const vista_refiner *refiner, const vista_strip *strip,
                                       uint32_t triangle, float least);
/* Call it after moving a vertex. */
void vista_refiner_forget(vista_refiner *refiner);

/* The error over all of the raster's samples, for a window with a stride. Where a triangle's
 * worst is off by more than `notable`, the nearest point of the window takes its height. */
vista_status vista_refiner_survey(vista_refiner *refiner, float notable, float *worst,
                                  vista_error *error);

#endif
