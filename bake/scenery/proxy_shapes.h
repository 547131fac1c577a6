/* What a model contributes to proxies: its levels, and last a box, painted with vertex colours so
 * that a whole tile is one draw with no textures. */
#ifndef VISTA_BAKE_PROXY_SHAPES_H
#define VISTA_BAKE_PROXY_SHAPES_H

#include "bake/model/baked.h"

typedef struct vista_proxy_shape {
    vista_geometry geometry; /* tidy, with material 0 */
    float error;
    size_t bytes; /* that it adds to a tile */
} vista_proxy_shape;

/* From fine to coarse. A zeroed one is empty. */
typedef struct vista_proxy_shapes {
    uint32_t count;
    vista_proxy_shape shapes[VISTA_MAX_LEVELS + 1];
} vista_proxy_shapes;

/* The model must be in a world. Free them whatever the outcome. */
vista_status vista_proxy_shapes_make(vista_baked_model *model, vista_proxy_shapes *made,
                                     vista_error *error);
void vista_proxy_shapes_free(vista_proxy_shapes *made);

#endif
