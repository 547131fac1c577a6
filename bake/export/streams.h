/* Meshes and instances as quantized accessors, compressed by EXT_meshopt_compression. Running out
 * of memory is noted, and reported by the GLB file that they are added to. */
#ifndef VISTA_BAKE_EXPORT_STREAMS_H
#define VISTA_BAKE_EXPORT_STREAMS_H

#include "bake/model/gltf/glb.h"

typedef struct vista_stream {
    const char *name;   /* of its attribute, or NULL for indices */
    const char *filter; /* or NULL */
    uint32_t type, width, stride;
    bool is_normalized;
    size_t count, offset, size;
    vista_box box; /* of positions */
} vista_stream;

/* The streams of one primitive, or of one node's instances. */
typedef struct vista_stream_group {
    size_t first, end;
    uint32_t material;
    uint32_t feature_count; /* how many different feature ids it has, if any */
} vista_stream_group;

/* A zeroed one is empty. */
typedef struct vista_streams {
    VISTA_ARRAY(uint8_t) bytes;
    VISTA_ARRAY(vista_stream) list;
    VISTA_ARRAY(vista_stream_group) groups;
    bool is_instances, failed;
} vista_streams;

typedef struct vista_mesh_packing {
    double step; /* positions become 16-bit counts of this from `low`; with 0 they stay floats */
    vista_vec3 low;
    uint32_t feature_count; /* if it is not 0, owners are feature ids, and this stands for none */
} vista_mesh_packing;

/* Adds a group for each material of tidy geometry. VISTA_NONE has texture coordinates only if the
 * geometry `is_draped`. */
void vista_streams_add_mesh(vista_streams *streams, const vista_geometry *geometry, bool is_draped,
                            vista_mesh_packing how);

typedef struct vista_posed {
    vista_vec3 position;
    vista_pose pose;
} vista_posed;

typedef struct vista_instance_packing {
    int place_exponent; /* positions become multiples of 2 to this power, where those fit 24 bits */
    int bits;           /* of rotations and scales, up to 16 */
    uint32_t first_id;  /* feature ids count up from this; VISTA_NONE leaves them out */
} vista_instance_packing;

void vista_streams_add_instances(vista_streams *streams, const vista_posed *instances, size_t count,
                                 vista_instance_packing how);

void vista_streams_free(vista_streams *streams);

/* Adds an accessor for each stream, and returns the first. The bytes go into the file, unless `uri`
 * names another that has them. */
uint32_t vista_glb_add_streams(vista_glb *glb, const vista_streams *streams, const char *uri);

/* Names a group's accessors in `owner`, which is a primitive or a node. */
void vista_glb_use_group(vista_glb *glb, cJSON *owner, const vista_streams *streams,
                         const vista_stream_group *group, uint32_t first_accessor);

#endif
