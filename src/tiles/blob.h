/* Reading decoded blobs. Each parser checks every length, index and link, so that the rest of the
 * code can trust them. What it returns points into the blob, which must be aligned to 8 bytes. */
#ifndef VISTA_TILES_BLOB_H
#define VISTA_TILES_BLOB_H

#include "src/tiles/collider.h"
#include "src/tiles/grid.h"
#include "src/tiles/ground_layout.h"

typedef struct vista_bytes {
    const uint8_t *data;
    size_t size;
} vista_bytes;

typedef struct vista_manifest {
    const vista_world_record *world;
    const char *strings;
    const vista_layer_record *layers;
    const vista_model_record *models;
    const vista_material_record *materials;
    const vista_texture_chain *textures;
    const vista_text *sets, *rasters;
    uint32_t strings_size, layer_count, model_count, material_count, texture_count, set_count,
        raster_count;
    uint32_t version;

    /* A lean build does not read these. */
    const vista_box *ground; /* or NULL: see vista_manifest_ground */
    const uint64_t *hidden_ids;
    const vista_text *hidden_sets;
    uint32_t hidden_id_count, hidden_set_count;
    const vista_geoid_record *geoid; /* or NULL */
    const int16_t *geoid_samples;
    const vista_collider_record *colliders; /* by model; or NULL */
    const vista_shading_record *shadings;   /* by material; or NULL */
    const vista_palette_record *palette;    /* or NULL */
    const float *ground_uniforms;
    const vista_cover_record *cover;
    uint32_t ground_layer_count, cover_count;
    const vista_blob_ref *octahedral; /* by model; or NULL */
} vista_manifest;

/* How many of each thing the manifest has, or how many a blob needs it to have. */
typedef struct vista_limits {
    uint32_t models, materials, sets, rasters;
} vista_limits;

typedef struct vista_page {
    const vista_tile_record *tiles;
    const vista_blob_ref *refs;
    uint32_t top_count, tile_count, ref_count;
    vista_limits needs;
} vista_page;

typedef struct vista_mesh_blob {
    vista_mesh mesh;
    const vista_feature *features;
    uint32_t feature_count;
    vista_limits needs;
    const uint16_t *lowest; /* or NULL */
} vista_mesh_blob;

typedef struct vista_instance_blob {
    const int64_t *origin;
    const vista_run_record *runs;
    const int32_t *places;
    const int16_t *rotations;
    const float *scales;
    const uint64_t *ids;
    uint32_t run_count, count, id_count;
    vista_limits needs;
} vista_instance_blob;

/* The raster that says which ground materials lie on a tile, and where cover may grow. */
typedef struct vista_weights_blob {
    vista_texture texture; /* square */
    const vista_clearing_record *clearings;
    const uint8_t *masks;
    uint32_t clearing_count, mask_count;
} vista_weights_blob;

vista_status vista_parse_manifest(vista_bytes blob, vista_manifest *manifest, vista_error *error);
vista_status vista_parse_page(vista_bytes blob, vista_page *page, vista_error *error);
vista_status vista_parse_mesh(vista_bytes blob, vista_mesh_blob *mesh, vista_error *error);
vista_status vista_parse_texture(vista_bytes blob, vista_texture *texture, vista_error *error);
vista_status vista_parse_weights(vista_bytes blob, vista_weights_blob *weights, vista_error *error);
vista_status vista_parse_instances(vista_bytes blob, vista_instance_blob *instances,
                                   vista_error *error);
vista_status vista_parse_data(vista_bytes blob, vista_bytes *data, vista_error *error);

static inline vista_limits vista_manifest_limits(const vista_manifest *manifest)
{
    return (vista_limits){manifest->model_count, manifest->material_count, manifest->set_count,
                          manifest->raster_count};
}

/* A box round its terrain, or NULL if it has none. Format 1 has only the whole world's. */
static inline const vista_box *vista_manifest_ground(const vista_manifest *manifest)
{
    for (uint32_t i = 0; i < manifest->layer_count; i++)
        if (manifest->layers[i].role == VISTA_ROLE_TERRAIN)
            return manifest->ground ? manifest->ground : &manifest->world->bounds;
    return NULL;
}

static inline vista_shading_record vista_manifest_shading(const vista_manifest *manifest,
                                                          uint32_t material)
{
    return manifest->shadings && material != VISTA_NONE ? manifest->shadings[material]
                                                        : (vista_shading_record){0};
}

/* A layer of meshes that are drawn, but are not solid. */
static inline bool vista_is_water(const vista_manifest *manifest, const vista_layer_record *layer)
{
    return layer->role == VISTA_ROLE_MESHES && manifest->version > 1 &&
           !strcmp(manifest->strings + layer->name, VISTA_WATER_LAYER);
}

static inline vista_collider_record vista_manifest_collider(const vista_manifest *manifest,
                                                            uint32_t model)
{
    return manifest->colliders ? manifest->colliders[model]
                               : vista_collider_from_levels(&manifest->models[model]);
}

static inline bool vista_limits_hold(vista_limits needs, vista_limits has)
{
    return needs.models <= has.models && needs.materials <= has.materials &&
           needs.sets <= has.sets && needs.rasters <= has.rasters;
}

static inline uint32_t vista_mesh_index(const vista_mesh *mesh, size_t at)
{
    return mesh->index_size == 2 ? ((const uint16_t *)mesh->indices)[at]
                                 : ((const uint32_t *)mesh->indices)[at];
}

static inline vista_box vista_tile_box(const vista_tile_record *tile)
{
    vista_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = tile->origin[axis] + tile->min[axis];
        box.max[axis] = tile->origin[axis] + tile->max[axis];
    }
    return box;
}

static inline vista_tile_key vista_tile_key_of(const vista_tile_record *tile)
{
    return (vista_tile_key){tile->level, tile->x, tile->z};
}

static inline vista_box vista_tile_footprint(vista_grid_kind grid, const vista_tile_record *tile)
{
    return vista_tiling_of(grid)->footprint(vista_tile_key_of(tile), vista_tile_box(tile));
}

/* The page that holds the tile's children, or NULL if they are in this one. */
static inline const vista_blob_ref *vista_tile_child_page(const vista_page *page,
                                                          const vista_tile_record *tile)
{
    if (!tile->blob_count)
        return NULL;
    const vista_blob_ref *last = &page->refs[tile->first_blob + tile->blob_count - 1];
    return last->kind == VISTA_BLOB_PAGE ? last : NULL;
}

#endif
