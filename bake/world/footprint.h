/* The ground under a model, for scatter to keep clear of. */
#ifndef VISTA_BAKE_WORLD_FOOTPRINT_H
#define VISTA_BAKE_WORLD_FOOTPRINT_H

#include "bake/base/rect.h"
#include "bake/model/model.h"

/* The triangles that a mesh collider of the model has, whatever its collider is. */
typedef struct vista_footprint vista_footprint;

/* The model must be in a world. Release it with vista_footprint_free, which takes NULL. */
vista_status vista_footprint_make(const vista_baked_model *model, vista_footprint **footprint,
                                  vista_error *error);
void vista_footprint_free(vista_footprint *footprint);

/* It changes whenever the triangles do. */
uint64_t vista_footprint_hash(const vista_footprint *footprint);

/* How an instance casts its model onto the ground: a point's x and z are its dot products with
 * these. */
typedef struct vista_projection {
    vista_vec3 x, z;
} vista_projection;

/* `rotation` is a quaternion of any length. */
vista_projection vista_projection_of(const double rotation[4], vista_vec3 scale);

/* `at` counts from the instance's origin. */
bool vista_footprint_is_near(const vista_footprint *footprint, const vista_projection *projection,
                             vista_point at, double distance);

/* The same for one triangle, of either winding. */
bool vista_triangle_is_near(const vista_point corners[3], vista_point at, double distance);

#endif
