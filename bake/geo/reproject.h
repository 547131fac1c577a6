/* Carries lines and rings from a CRS onto the world's plane. */
#ifndef VISTA_BAKE_GEO_REPROJECT_H
#define VISTA_BAKE_GEO_REPROJECT_H

#include "bake/geo/crs.h"
#include "src/base/array.h"

typedef VISTA_ARRAY(vista_point) vista_points;

/* Start with the first four set and the rest zero. */
typedef struct vista_reprojector {
    vista_site site;
    vista_rect area;
    vista_status (*take)(void *user, const vista_points *points, vista_error *error);
    void *user;

    const vista_crs *crs;
    vista_rect window; /* round the area, in the CRS */
    double longitude;  /* of the middle of the paths */
    vista_points cut[2], result;
} vista_reprojector;

/* Says what the next paths are in, and how far they reach there. */
void vista_reprojector_aim(vista_reprojector *reprojector, const vista_crs *crs, vista_rect extent);

/* Calls `take` for each time that the path comes near the area: by the date line that may be twice.
 * A line that leaves the area and returns is joined up outside it. */
vista_status vista_reproject(vista_reprojector *reprojector, const vista_points *path, bool is_ring,
                             vista_error *error);
void vista_reprojector_free(vista_reprojector *reprojector);

#endif
