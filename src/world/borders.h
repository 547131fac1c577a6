/* Where the grounds of flat worlds meet. A higher world's replaces what lies under it. */
#ifndef VISTA_WORLD_BORDERS_H
#define VISTA_WORLD_BORDERS_H

#include "src/content/instance_tile.h"
#include "src/remesh/remesh.h"
#include "src/world/stack.h"

/* Those of the ground of the world at `slot` that reach an area. Returns a hash of them, which is 0
 * if there are none. */
uint64_t vista_borders_find(const vista_stack *stack, uint32_t slot, vista_area area,
                            vista_borders *borders);

/* Whether a higher world's ground has replaced any of that of the world at `slot`, in an area. */
bool vista_ground_is_replaced(const vista_stack *stack, uint32_t slot, vista_area area);

/* It holds the feet of a cluster's instances, which may lie a little outside their spheres. */
static inline vista_area vista_cluster_area(const vista_instance_tile *tile, uint32_t index)
{
    const vista_vec3 center =
        vista_add(tile->origin, vista_sphere_center(&tile->cluster_spheres, index));
    return vista_area_about(center.x, center.z,
                            (double)tile->spreads[index] + 2 * tile->max_radii[index]);
}

/* Tells each layer of ground or water that has any. */
void vista_stack_find_borders(vista_stack *stack);

#endif
