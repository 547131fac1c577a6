/* How long a cluster of objects may go undecided while the viewer moves. */
#ifndef VISTA_LOD_NAP_H
#define VISTA_LOD_NAP_H

#include <math.h>
#include <stdbool.h>

typedef struct vista_nap {
    double wake_at; /* on the viewer's odometer */
    float slack;    /* as it began: how far any object's distance could change to no effect */
    float distance; /* as it began: of the cluster's centre */
} vista_nap;

static inline vista_nap vista_nap_begin(double odometer, float slack, float distance)
{
    return (vista_nap){odometer + slack, slack, distance};
}

/* The odometer counts every metre as if it led straight to the cluster, but passing by changes
 * distances far less. The directions to an object and to the centre differ by at most radius over
 * the nearer of their distances. So with each metre of travel, the object's distance changes as the
 * centre's does, give or take that. False if the slack may be used up, or the viewer may have come
 * too near for this to beat the odometer. `margin` is for rounding. */
static inline bool vista_nap_extend(vista_nap *nap, double odometer, float distance, float radius,
                                    float margin)
{
    const float travel = (float)(odometer - nap->wake_at) + nap->slack + margin;
    const float nearest = distance - travel - radius;
    const float used = fabsf(distance - nap->distance) + travel * radius / nearest + margin;
    if (!(nearest > radius && used < nap->slack))
        return false;
    *nap = vista_nap_begin(odometer, nap->slack - used, distance);
    return true;
}

#endif
