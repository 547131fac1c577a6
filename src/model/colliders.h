/* Paging colliders. Like a model's levels, they are requested for the tiles and groups that have
 * the model, and never with a higher priority than those. */
#ifndef VISTA_MODEL_COLLIDERS_H
#define VISTA_MODEL_COLLIDERS_H

#include "src/content/instance_tile.h"
#include "src/step/step.h"

typedef enum vista_collider_supply {
    VISTA_COLLIDERS_READY,
    VISTA_COLLIDERS_FAILING, /* and the others are ready */
    VISTA_COLLIDERS_LOADING
} vista_collider_supply;

/* Requests those of the instances in `entry`, if that is a loaded tile of them. With a `reason`
 * that is not a lease's, the first tile of the round to ask for a collider gives it its priority.
 */
vista_collider_supply vista_request_tile_colliders(vista_step *step, vista_stack *stack,
                                                   const vista_entry *entry,
                                                   const vista_request *reason);

/* Those of all models that groups have. */
void vista_request_group_colliders(vista_step *step);

#endif
