/* Points of interest, which set the groups' update rates in place of the first viewer. */
#ifndef VISTA_LOD_INTEREST_H
#define VISTA_LOD_INTEREST_H

#include "src/base/array.h"
#include "src/base/vector.h"
#include "src/lod/kernels.h"

/* Where each group was when it was measured, and how far it may go from there. */
typedef struct vista_tethers {
    float x[VISTA_LANES], y[VISTA_LANES], z[VISTA_LANES], length[VISTA_LANES];
} vista_tethers;

/* The distances of a block of groups from their nearest points. Each was right once, and the true
 * one can move no latch for as long as its group is within its tether. */
typedef struct vista_interest_memo {
    vista_tethers tethers;
    float distances[VISTA_LANES];
    float limits[2 * (VISTA_LATCH_COUNT - VISTA_LATCH_UPDATE)]; /* of those latches */
    uint64_t revision;
    double travel;
} vista_interest_memo;

typedef struct vista_interest {
    VISTA_ARRAY(vista_vec3) given;
    /* In order of their place along `axis`, the one on which they are most spread out, and with
     * that axis swapped into x. */
    VISTA_ARRAY(vista_vec3) points;
    int axis;

    double travel;     /* the sum over all calls of the longest move of any point */
    uint64_t revision; /* changes when points come, go or leap, which `travel` leaves out */
    VISTA_ARRAY(vista_interest_memo) memos; /* by block */
} vista_interest;

void vista_interest_free(vista_interest *interest, const vista_allocator *allocator);

/* The positions must be finite. False when memory runs out, and then nothing has changed. */
bool vista_interest_set(vista_interest *interest, const vista_allocator *allocator,
                        const double *positions, size_t count);

/* The distance to the nearest point, as a kernel would measure it, or `most` if that is less. */
float vista_interest_distance(const vista_interest *interest, vista_vec3 place, float most);

/* A block's groups, and what their update rates depend on. */
typedef struct vista_interest_block {
    size_t index;
    const double *x, *y, *z;
    vista_mask live;
    const vista_latches *latches;
    const vista_thresholds *thresholds;
} vista_interest_block;

/* For each live group, a distance that moves the latches of the update rates as the true one would.
 * NULL when memory runs out. */
const float *vista_interest_measure(vista_interest *interest, const vista_allocator *allocator,

                                    const vista_interest_block *block);

#endif
