/* Finding the triangle of a terrain mesh that lies under a point. */
#ifndef VISTA_BAKE_BINS_H
#define VISTA_BAKE_BINS_H

#include "bake/base/rect.h"
#include "src/base/array.h"
#include "src/tiles/blob.h"

enum { VISTA_BINS = 64 }; /* on a side */

/* A zeroed one is ready. Free `lists` at the end. */
typedef struct vista_bins {
    vista_mesh mesh;
    double steps_in_metre[3];
    uint32_t shrink;             /* bins in a step of the mesh's positions, times 2^16 */
    VISTA_ARRAY(uint32_t) lists; /* where each bin's triangles end, and then the triangles */
} vista_bins;

/* The mesh's arrays must outlast its use. False when memory runs out. */
bool vista_bins_fill(vista_bins *bins, const vista_mesh *mesh);

/* The part that is hit, or NULL. `at` and `y` are in metres, as the mesh has them. `normal` is not
 * of unit length. */
const vista_part *vista_bins_hit(const vista_bins *bins, vista_point at, double *y,
                                 vista_vec3 *normal);

#endif
