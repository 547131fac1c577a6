/* What all exports need of a world: its textures and materials, as those of a GLB file. */
#ifndef VISTA_BAKE_CONVERT_STORED_H
#define VISTA_BAKE_CONVERT_STORED_H

#include "bake/model/gltf/glb.h"
#include "store/archive/archive.h"

/* Yields VISTA_NONE for a format that glTF cannot hold. */
vista_status vista_glb_add_stored_image(vista_glb *glb, vista_archive *world,
                                        const vista_blob_ref *ref, uint32_t *index,
                                        vista_error *error);

/* `imagery` may be NULL. */
vista_status vista_glb_add_ground_material(vista_glb *glb, vista_archive *world,
                                           const vista_blob_ref *imagery, uint32_t *index,
                                           vista_error *error);

/* Its maps name the world's textures. */
vista_source_material vista_stored_material(const vista_manifest *manifest, uint32_t index);

bool vista_blob_is_imagery(const vista_manifest *manifest, const vista_blob_ref *ref);

static inline bool vista_boxes_meet_in_plan(const vista_box *a, const vista_box *b)
{
    return b->min[0] <= a->max[0] && b->max[0] >= a->min[0] && b->min[2] <= a->max[2] &&
           b->max[2] >= a->min[2];
}

#endif
