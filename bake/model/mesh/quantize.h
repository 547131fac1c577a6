/* From geometry to a mesh blob, and back. */
#ifndef VISTA_BAKE_MODEL_QUANTIZE_H
#define VISTA_BAKE_MODEL_QUANTIZE_H

#include "bake/model/mesh/geometry.h"

typedef struct vista_quantizing {
    /* The world's materials, and for each of the geometry's its index among them. */
    const vista_material_record *world_materials;
    const uint32_t *material_indices;
    /* Above 0: positions become multiples of this, so that meshes which share a vertex agree. It
     * must be a power of two that is large enough. */
    double step;
    const vista_feature *features;
    size_t feature_count;
    bool without_normals;
} vista_quantizing;

/* The geometry must be tidy and not empty. */
vista_status vista_geometry_pack(const vista_geometry *geometry, const vista_quantizing *how,
                                 vista_packed *packed, vista_error *error);

/* The most bytes that its tables take once decoded. */
size_t vista_geometry_packed_size(const vista_geometry *geometry);

/* A mesh without texture coordinates gives those of its draped images. */
vista_vertex vista_mesh_vertex(const vista_mesh *mesh, size_t index);
unsigned vista_mesh_attributes(const vista_mesh *mesh);

#endif
