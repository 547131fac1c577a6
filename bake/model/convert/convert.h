/* Writing GLB files for other programs: a model with its levels, or a region of a world. */
#ifndef VISTA_BAKE_CONVERT_H
#define VISTA_BAKE_CONVERT_H

#include <vistalod/scene.h>

#include "bake/model/source/source.h"

typedef struct vista_lod_report {
    uint32_t level_count;
    struct vista_lod_level {
        uint64_t triangles, bytes; /* the bytes are those that it would take in a scene's memory */
        float error;
    } levels[VISTA_MAX_LEVELS];
    vista_box bounds;
    uint64_t hash;
    bool impostor;
} vista_lod_report;

/* Copies the model with `options->levels` levels. A glTF file keeps all that it has; its unit and
 * up axis are glTF's. `options` must have no scale or height. */
vista_status vista_lod_write(const vista_model_options *options, const char *output,
                             vista_lod_report *report, vista_error *error);

/* A GLB file of the source's level 0. Release it with vista_bytes_free. */
vista_status vista_source_to_glb(const vista_source_model *source, vista_bytes *file,
                                 vista_error *error);

typedef struct vista_export_options {
    const char *world, *output;
    vista_box area;             /* its heights do not count */
    double max_error;           /* take the coarsest tiles that are this close; 0: the finest */
    uint32_t level;             /* of models, as far as they have one */
    const vista_tile_key *tile; /* if not NULL, only this tile */
    const char *layer;          /* if not NULL, only this layer */
} vista_export_options;

typedef struct vista_export_report {
    uint64_t tiles, instances, triangles;
} vista_export_report;

vista_status vista_export(const vista_export_options *options, vista_export_report *report,
                          vista_error *error);

#endif
