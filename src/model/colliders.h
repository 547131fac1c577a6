/* Paging colliders. Like a model's levels, they are requested for the tiles and groups that have
 * the model, and never with a higher priority than those. */
#ifndef VISTA_MODEL_COLLIDERS_H
#define VISTA_MODEL_COLLIDERS_H

#include "src/content/instance_tile.h"
#include "src/step/step.h"

/* Some of a stack's models. */
typedef struct vista_model_set {
    uint64_t mask; /* bit (model % 64) for each */
    VISTA_ARRAY(bool) has;
} vista_model_set;

/* NULL has them all. */
static inline bool vista_model_set_has(const vista_model_set *set, uint32_t model)
{
    return !VISTA_IS_FULL || !set || (model < set->has.count && set->has.items[model]);
}

typedef enum vista_collider_supply {
    VISTA_COLLIDERS_READY,
    VISTA_COLLIDERS_FAILING, /* and the others are ready */
    VISTA_COLLIDERS_LOADING
} vista_collider_supply;

/* Requests those of `models` that `entry` has, if that is a loaded tile of instances. With a
 * `reason` that is not a lease's, the first tile of the round to ask for a collider gives it its
 * priority.
 */
vista_collider_supply vista_request_tile_colliders(vista_step *step, vista_stack *stack,
                                                   const vista_entry *entry,
                                                   const vista_model_set *models,
                                                   const vista_request *reason);

/* Those of all models that groups have. */
void vista_request_group_colliders(vista_step *step);

#endif
