/* Fitting a TIN to samples by greedy insertion: the sample that lies farthest from it becomes its
 * next vertex (Garland and Heckbert, 1995). */
#ifndef VISTA_BAKE_GREEDY_H
#define VISTA_BAKE_GREEDY_H

#include "bake/terrain/tin.h"
#include "src/base/array.h"

enum { VISTA_GREEDY_SLOTS = 16384 }; /* a power of two, and at least VISTA_TIN_TRIANGLES */

typedef struct vista_candidate {
    vista_tin_point point;
    uint32_t next; /* in the same triangle */
} vista_candidate;

/* A zeroed one is ready. Free `candidates` at the end. */
typedef struct vista_greedy {
    vista_tin tin;
    vista_fan fan;
    VISTA_ARRAY(vista_candidate) candidates;
    float height_step; /* vertices' heights are multiples of it */

    /* By triangle: its candidates, the worst of them, and how far off that is. */
    uint32_t first[VISTA_GREEDY_SLOTS], worst[VISTA_GREEDY_SLOTS];
    float errors[VISTA_GREEDY_SLOTS];
    uint16_t winners[2 * VISTA_GREEDY_SLOTS]; /* a tournament of triangles by error */
    uint32_t displaced[VISTA_TIN_VERTICES];
} vista_greedy;

/* Makes a sample a vertex: the nearest point of the lattice that is off the border, which is
 * shared with the neighbours and so not the tile's to change. Before vista_greedy_start only. */
bool vista_greedy_pin(vista_greedy *greedy, vista_tin_point sample, uint16_t near);

/* Call it once the TIN has its border and the candidates are listed. */
void vista_greedy_start(vista_greedy *greedy);

/* Adds vertices until there are `most`, or no candidate is off by more than `tolerance`. Returns
 * the error of the worst candidate that is not a vertex. */
double vista_greedy_refine(vista_greedy *greedy, double tolerance, uint32_t most);

#endif
