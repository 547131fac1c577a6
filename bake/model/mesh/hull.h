/* A convex hull that is small enough for a physics engine. */
#ifndef VISTA_BAKE_MODEL_HULL_H
#define VISTA_BAKE_MODEL_HULL_H

#include "bake/model/mesh/geometry.h"

enum { VISTA_MAX_HULL_VERTICES = 128 };

/* Appends the hull of the vertices that stick out most, or nothing if all lie in one plane. */
vista_status vista_geometry_hull(const vista_geometry *geometry, uint32_t material,
                                 vista_geometry *out, vista_error *error);

#endif
