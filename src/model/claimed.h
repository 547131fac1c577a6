/* When a proxy may give way to instances that are decided on the GPU. */
#ifndef VISTA_MODEL_CLAIMED_H
#define VISTA_MODEL_CLAIMED_H

#include "src/model/chains.h"

/* Whether some level can be drawn of each of a tile's models that has a claim in this round. */
static inline bool vista_claimed_models_are_usable(vista_step *step,
                                                   const vista_instance_tile *tile)
{
    for (uint32_t run = 0; run < tile->run_count; run++) {
        vista_lod_chain *model = vista_model_at(step, tile->runs[run].model);
        vista_model_resolve(step, model);
        if (model->requested_at == step->cache->round && model->substitute[0] == VISTA_NO_LEVEL)
            return false;
    }
    return true;
}

#endif
