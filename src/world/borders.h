/* Where the grounds of flat worlds meet. A higher world's replaces what lies under it. */
#ifndef VISTA_WORLD_BORDERS_H
#define VISTA_WORLD_BORDERS_H

#include "src/remesh/remesh.h"
#include "src/world/stack.h"

/* Those of the ground of the world at `slot` that reach an area. Returns a hash of them, which is 0
 * if there are none. */
uint64_t vista_borders_find(const vista_stack *stack, uint32_t slot, vista_area area,
                            vista_borders *borders);

/* Tells each layer of ground that has any. */
void vista_stack_find_borders(vista_stack *stack);

#endif
