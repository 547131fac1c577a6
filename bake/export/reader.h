/* The world that is being exported: its drawn tiles as a list, which any thread can read. */
#ifndef VISTA_BAKE_EXPORT_READER_H
#define VISTA_BAKE_EXPORT_READER_H

#include "bake/base/parallel.h"
#include "bake/export/export.h"
#include "bake/model/convert/stored.h"
#include "bake/model/mesh/geometry.h"
#include "bake/world/placed.h"
#include "src/base/index.h"
#include "store/archive/archive.h"

typedef struct vista_listed_tile {
    vista_tile_record record;
    vista_blob_ref content, imagery; /* a size of 0 is none */
    const vista_layer_record *layer;
    uint32_t parent; /* comes earlier; VISTA_NONE for a root */
    bool is_leaf;
} vista_listed_tile;

/* What each thread has for itself. */
typedef struct vista_export_worker {
    const struct vista_export_reader *reader;
    vista_archive archive;
    vista_earth earth;
} vista_export_worker;

typedef struct vista_export_reader {
    vista_map_export *job;
    vista_bytes manifest_blob;
    vista_manifest manifest;
    const vista_grid *grid;
    vista_box ground_area; /* the job's, or by default on a globe that of its data */
    double origin[2];      /* longitude and latitude, if the job `is_on_earth` */
    VISTA_ARRAY(vista_listed_tile) tiles;
    VISTA_ARRAY(vista_export_worker) workers;
} vista_export_reader;

/* Lists the tiles that touch the job's area. Close it whatever the outcome. */
vista_status vista_export_open(vista_export_reader *reader, vista_map_export *job,
                               vista_error *error);
void vista_export_close(vista_export_reader *reader);

void vista_export_progress(const vista_export_reader *reader, size_t done, size_t count);

static inline bool vista_tile_holds(const vista_listed_tile *tile, vista_blob_kind kind)
{
    return tile->content.size && tile->content.kind == kind;
}

/* From the local frame at a point to the world. */
vista_affine vista_export_local_frame(const vista_export_reader *reader, vista_vec3 point);

typedef struct vista_export_feature {
    uint64_t id;
    uint32_t set;
} vista_export_feature;

/* A zeroed one is empty. A vertex's owner is an index into the features, or VISTA_NONE. Its
 * material is the world's, or VISTA_NONE where the tile's imagery lies. */
typedef struct vista_export_mesh {
    vista_geometry geometry;
    VISTA_ARRAY(vista_export_feature) features;
    VISTA_ARRAY(vista_part) parts; /* as they were stored */
} vista_export_mesh;

/* Free what they fill whatever the outcome. */
vista_status vista_export_read_mesh(vista_export_worker *worker, const vista_blob_ref *ref,
                                    bool with_skirts, vista_export_mesh *mesh, vista_error *error);
vista_status vista_export_read_instances(vista_export_worker *worker, const vista_blob_ref *ref,
                                         vista_placed_list *list, vista_error *error);
void vista_export_mesh_free(vista_export_mesh *mesh);

/* From the model to the world. */
vista_affine vista_placed_transform(const vista_placed *placed);

#endif
