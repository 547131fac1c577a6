/* A model as a world holds it, decoded again. It is the same whether this bake made the model or
 * copied it, and so is all that is built from it. */
#ifndef VISTA_BAKE_MODEL_RESTORE_H
#define VISTA_BAKE_MODEL_RESTORE_H

#include "bake/model/baked.h"

/* Replaces the levels of a model that is in a world, and the previews of their base colours. */
vista_status vista_model_restore(vista_baked_model *model, vista_error *error);

#endif
