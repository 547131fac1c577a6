/* Reading glTF 2.0 and GLB.
 *
 * The first failure is kept, with the place in the JSON that caused it. After it every function
 * here does nothing and returns its fallback, so callers check only before they use memory. */
#ifndef VISTA_BAKE_GLTF_H
#define VISTA_BAKE_GLTF_H

#include <cJSON.h>

#include "bake/model/source/source.h"

enum {
    GLB_MAGIC = VISTA_TAG('g', 'l', 'T', 'F'),
    GLB_JSON = VISTA_TAG('J', 'S', 'O', 'N'),
    GLB_BINARY = VISTA_TAG('B', 'I', 'N', 0),
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT
};

typedef enum vista_gltf_list {
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_ACCESSORS,
    GLTF_IMAGES,
    GLTF_SAMPLERS,
    GLTF_TEXTURES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_SKINS,
    GLTF_NODES,
    GLTF_SCENES,
    GLTF_LIST_COUNT
} vista_gltf_list;

typedef struct vista_gltf_values {
    uint32_t count, width;
    double *values; /* release with free. NULL without the key, or after a failure */
} vista_gltf_values;

typedef struct vista_gltf {
    vista_source_model *source;
    vista_status status;
    vista_error *error;
    vista_arena arena;
    cJSON *json;
    struct {
        cJSON **items;
        uint32_t count;
    } lists[GLTF_LIST_COUNT];
    vista_bytes chunk;            /* of a GLB file */
    vista_bytes *buffers, *views; /* each is read when it is first needed */
    vista_gltf_values *decoded;   /* by accessor, for the Draco primitive in hand */
    bool *mesh_is_read;
    uint32_t *parents; /* by node */
    bool unposed; /* leave meshes as they are stored, whatever their nodes' skins and weights */
    /* Optional. Gives the vertices of a primitive their owners. */
    void (*mark_owners)(struct vista_gltf *g, const cJSON *primitive, vista_geometry *part);
} vista_gltf;

/* Reads `file`, or if that is empty the source's. Close it whatever the outcome. */
void vista_gltf_open(vista_gltf *g, vista_source_model *source, vista_bytes file,
                     vista_error *error);
vista_status vista_gltf_close(vista_gltf *g);
/* In place of opening, for JSON that is not glTF but may have its buffers and views. */
void vista_gltf_take_json(vista_gltf *g, vista_bytes text);

/* Fills the source. Its meshes, materials and images keep the file's numbers. */
void vista_gltf_read_scene(vista_gltf *g);

/* ---- JSON (values.c) ------------------------------------------------------------------------ */

static inline bool vista_gltf_ok(const vista_gltf *g)
{
    return g->status == VISTA_OK;
}

/* `place` may be NULL. */
void vista_gltf_fail(vista_gltf *g, const cJSON *place, const char *format, ...) VISTA_PRINTF(3, 4);
/* These note the failure of a call that was given g->error, or of an allocation. */
bool vista_gltf_check(vista_gltf *g, vista_status status);
bool vista_gltf_need(vista_gltf *g, bool allocated);

/* `object` may be NULL in all of these. */
cJSON *vista_gltf_member(const cJSON *object, const char *key);
cJSON *vista_gltf_extension(const cJSON *object, const char *name);
cJSON *vista_gltf_array(vista_gltf *g, const cJSON *object, const char *key);
const char *vista_gltf_text(vista_gltf *g, const cJSON *object, const char *key); /* or "" */
double vista_gltf_number(vista_gltf *g, const cJSON *object, const char *key, double fallback);
uint32_t vista_gltf_whole(vista_gltf *g, const cJSON *object, const char *key, uint32_t fallback);
/* Leaves `values` as they are if the key is absent. */
bool vista_gltf_numbers(vista_gltf *g, const cJSON *object, const char *key, double *values,
                        int count);
/* `value` as an index into a list, and the item there; VISTA_NONE and NULL without a value. */
uint32_t vista_gltf_index(vista_gltf *g, const cJSON *value, vista_gltf_list list);
cJSON *vista_gltf_follow(vista_gltf *g, const cJSON *object, const char *key, vista_gltf_list list);
/* The object's name, copied into the source. */
const char *vista_gltf_name(vista_gltf *g, const cJSON *object);

extern const char *const vista_gltf_list_names[GLTF_LIST_COUNT];

/* ---- Bytes (buffers.c) and accessors (accessor.c) ------------------------------------------- */

/* Undoes percent-encoding. */
const char *vista_gltf_path_of(vista_gltf *g, const char *uri);

vista_bytes vista_gltf_view(vista_gltf *g, uint32_t index);
/* The view that the object's "bufferView" names, which must be there. */
vista_bytes vista_gltf_view_of(vista_gltf *g, const cJSON *object);
vista_source_image vista_gltf_image(vista_gltf *g, uint32_t index);

/* Of one of an accessor's elements; 0 if its type is not known. */
uint32_t vista_gltf_width(vista_gltf *g, const cJSON *accessor);

/* The accessor that `key` names, which must have from `narrowest` to `widest` components and,
 * unless `count` is VISTA_NONE, that many elements. */
vista_gltf_values vista_gltf_accessor(vista_gltf *g, const cJSON *object, const char *key,
                                      uint32_t narrowest, uint32_t widest, uint32_t count);

/* ---- Materials, meshes and nodes ------------------------------------------------------------ */

typedef struct vista_gltf_attribute {
    const char *name;
    size_t offset; /* in vista_vertex */
    uint32_t type, narrowest, widest;
    unsigned flag; /* among a geometry's attributes */
} vista_gltf_attribute;

/* POSITION is the first, and the last has no name. */
extern const vista_gltf_attribute vista_gltf_attributes[];

/* The default material comes after the file's own. */
void vista_gltf_read_materials(vista_gltf *g);
void vista_gltf_read_mesh(vista_gltf *g, uint32_t index);
/* Adds a copy of the mesh with these weights for its morph targets, and returns its index. */
uint32_t vista_gltf_morph(vista_gltf *g, uint32_t mesh, const cJSON *weights);
/* Between these two, the primitive's accessors yield what its Draco data holds. */
void vista_gltf_decode_draco(vista_gltf *g, const cJSON *primitive);
void vista_gltf_forget_draco(vista_gltf *g, const cJSON *primitive);
vista_affine vista_gltf_node_transform(vista_gltf *g, const cJSON *node);
/* Makes it place a new copy of its mesh, as the skin's joints stand. */
void vista_gltf_pose(vista_gltf *g, vista_mesh_place *placement, const cJSON *skin);

#endif
