/* The inside of a baked model, for scenes and proxies. */
#ifndef VISTA_BAKE_MODEL_BAKED_H
#define VISTA_BAKE_MODEL_BAKED_H

#include "bake/model/collider.h"
#include "bake/model/model.h"

struct vista_baked_model {
    vista_arena arena;
    vista_model_facts facts;
    const char *tags;
    bool casts_shadows;
    vista_levels levels;
    vista_geometry impostor, octahedral;
    vista_baked_collider collider;
    vista_packed stored[VISTA_IMPOSTOR + 1]; /* once in a world, or if taken from one */
    vista_packed stored_octahedral;
    vista_palette *palette; /* its own, or its scene's */
    vista_palette own_palette;
};

/* Some of a source's placements, and where the model's origin lies among them. */
typedef struct vista_selection {
    const vista_source_model *source;
    const vista_mesh_place *placements;
    size_t count;
    const vista_affine *to_model; /* NULL: at the source's origin */
} vista_selection;

/* Makes a model of a selection, as its source's options say. An impostor is appended to `palette`,
 * which must outlast the model. With NULL the model bakes its own. */
vista_status vista_model_assemble(const vista_selection *selection, const char *name,
                                  vista_palette *palette, vista_baked_model **model,
                                  vista_error *error);

/* Proxies need a scene's palette later, so its first model takes it over and keeps it for all.
 * `shared` starts as NULL. */
static inline void vista_baked_model_share_palette(vista_baked_model *model, vista_palette *palette,
                                                   vista_palette **shared)
{
    if (!*shared) {
        *shared = &model->own_palette;
        **shared = *palette;
        *palette = (vista_palette){0};
    }
    model->palette = *shared;
}

#endif
