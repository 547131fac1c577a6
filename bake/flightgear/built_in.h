/* Models that the baker shapes itself, as FlightGear's scenery only names them. */
#ifndef VISTA_BAKE_FLIGHTGEAR_BUILT_IN_H
#define VISTA_BAKE_FLIGHTGEAR_BUILT_IN_H

#include "bake/model/source/source.h"
#include "bake/stage/stage.h"

/* Appends a flat convex polygon, anticlockwise from its front. `color` is 0xRRGGBB in sRGB. */
vista_status vista_built_in_face(vista_geometry *geometry, const vista_vec3 *corners, size_t count,
                                 uint32_t color, vista_error *error);

/* A model of one material, with vertex colours. */
typedef struct vista_built_in {
    vista_model_options options;
    vista_status (*shape)(const void *subject, vista_geometry *geometry, vista_error *error);
    const void *subject;
    bool is_unlit;
} vista_built_in;

vista_status vista_built_in_add(const vista_stage *stage, vista_built_in model, uint32_t *index,
                                vista_error *error);

#endif
