/* A world's manifest while it is being built. */
#ifndef VISTA_STORE_WRITE_MANIFEST_DRAFT_H
#define VISTA_STORE_WRITE_MANIFEST_DRAFT_H

#include "store/write/tile_tree.h"

typedef struct vista_ground_uniform {
    float mean[3], repeats_per_metre;
} vista_ground_uniform;

/* Start from zero, and push onto the arrays with a NULL allocator. */
typedef struct vista_manifest_draft {
    vista_world_record world;
    VISTA_ARRAY(char) strings;
    VISTA_ARRAY(vista_layer_record) layers;
    VISTA_ARRAY(vista_model_record) models;
    VISTA_ARRAY(vista_collider_record) colliders; /* one for each model, or none */
    VISTA_ARRAY(vista_material_record) materials;
    VISTA_ARRAY(vista_texture_chain) textures;
    VISTA_ARRAY(vista_text) sets, rasters;
    VISTA_ARRAY(vista_box) ground; /* one, if it has terrain */
    VISTA_ARRAY(uint64_t) hidden_ids;
    VISTA_ARRAY(vista_text) hidden_sets;
    VISTA_ARRAY(vista_shading_record) shadings; /* by material, as far as the last that has one */
    VISTA_ARRAY(vista_palette_record) palette;  /* one, or none */
    VISTA_ARRAY(vista_ground_uniform) ground_uniforms;
    VISTA_ARRAY(vista_cover_record) cover;
    VISTA_ARRAY(vista_geoid_record) geoid; /* one, or none */
    VISTA_ARRAY(int16_t) geoid_samples;
    VISTA_ARRAY(vista_blob_ref) octahedral; /* by model, likewise */
    bool out_of_memory;                     /* in vista_manifest_text; packing reports it */
} vista_manifest_draft;

void vista_manifest_draft_free(vista_manifest_draft *draft);

/* Stores a string. NULL is "". */
vista_text vista_manifest_text(vista_manifest_draft *draft, const char *text);

/* These two are false when memory runs out. */
bool vista_manifest_shade(vista_manifest_draft *draft, uint32_t material, vista_shading_record how);
bool vista_manifest_set_octahedral(vista_manifest_draft *draft, uint32_t model,
                                   vista_blob_ref mesh);

/* Lists a packed tree as a layer, and adds it to the world's bounds and totals. */
vista_status vista_manifest_add_layer(vista_manifest_draft *draft, const char *name,
                                      vista_layer_role role, float range,
                                      const vista_tile_tree *tree, vista_blob_ref roots,
                                      vista_error *error);

vista_status vista_manifest_pack(vista_manifest_draft *draft, vista_packed *packed,
                                 vista_error *error);

#endif
