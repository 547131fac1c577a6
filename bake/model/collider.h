/* Making what is solid of a model. */
#ifndef VISTA_BAKE_MODEL_COLLIDER_H
#define VISTA_BAKE_MODEL_COLLIDER_H

#include "bake/model/levels.h"
#include "bake/model/model.h"

/* Start from zero. */
typedef struct vista_baked_collider {
    vista_collider_record record;
    bool is_numbered;         /* its material is the world's, and no longer the palette's */
    vista_geometry triangles; /* of a mesh, a hull or a box */
    vista_packed stored;      /* once in a world, or if taken from one */
} vista_baked_collider;

/* `choice` is as in vista_model_options. */
vista_status vista_collider_bake(vista_baked_collider *collider, unsigned choice,
                                 const vista_model_facts *facts, const vista_levels *levels,
                                 const vista_palette *palette, vista_error *error);

/* Stores it, and lists it in the manifest. The palette must be stored. */
vista_status vista_collider_add(vista_baked_collider *collider, const vista_palette *palette,
                                vista_writer *writer, vista_error *error);

void vista_baked_collider_free(vista_baked_collider *collider);

#endif
