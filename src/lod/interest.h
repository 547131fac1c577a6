/* Points of interest, which set the groups' update rates in place of the first viewer. */
#ifndef VISTA_LOD_INTEREST_H
#define VISTA_LOD_INTEREST_H

#include "src/base/array.h"
#include "src/base/vector.h"

/* In order of their place along `axis`, the one on which they are most spread out. */
typedef struct vista_interest {
    VISTA_ARRAY(vista_vec3) points; /* with that axis swapped into x */
    int axis;
} vista_interest;

/* The positions must be finite. False when memory runs out, and then nothing has changed. */
bool vista_interest_set(vista_interest *interest, const vista_allocator *allocator,
                        const double *positions, size_t count);

/* The distance to the nearest point, as a kernel would measure it, or `most` if that is less. */
float vista_interest_distance(const vista_interest *interest, vista_vec3 place, float most);

#endif
