/* What a view can see. */
#ifndef VISTA_VIEW_FRUSTUM_H
#define VISTA_VIEW_FRUSTUM_H

#include <vistalod/scene.h>

#include "src/base/vector.h"
#include "src/view/kernels.h"

/* Planes are kept relative to the eye, so that they are as exact far from the origin as near it. */
typedef struct vista_frustum {
    vista_vec3 eye;
    unsigned count;
    vista_vec3 normals[VISTA_MAX_PLANES]; /* inward, of unit length */
    double offsets[VISTA_MAX_PLANES];
} vista_frustum;

/* Refuses what is not finite or not in range, and fills in the defaults but `fov`. */
vista_status vista_view_complete(vista_view *view, vista_error *error);

vista_frustum vista_frustum_of(const vista_view *view, double default_fov);

/* Whether any of the box may be inside. `cutting`, if not NULL, receives a bit for each plane that
 * runs through the box: what lies in the box need be tested against those alone. */
bool vista_frustum_touches(const vista_frustum *frustum, const vista_box *box, unsigned *cutting);

/* The chosen planes, for points that are given relative to `origin`. */
vista_planes vista_frustum_planes(const vista_frustum *frustum, unsigned chosen, vista_vec3 origin);

#endif
