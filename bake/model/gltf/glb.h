/* Writing GLB files. Running out of memory is noted, and reported by vista_glb_finish. */
#ifndef VISTA_BAKE_GLTF_GLB_H
#define VISTA_BAKE_GLTF_GLB_H

#include "bake/model/gltf/gltf.h"
#include "pixels/image.h"

typedef struct vista_glb {
    cJSON *json;
    VISTA_ARRAY(uint8_t) binary;
    uint32_t counts[GLTF_LIST_COUNT];
    bool failed;
} vista_glb;

/* Takes over `json`, less its buffers, or with NULL starts an empty file. */
void vista_glb_begin(vista_glb *glb, cJSON *json);

/* Ends the writer and yields the file; release `file->data` with vista_bytes_free. */
vista_status vista_glb_finish(vista_glb *glb, vista_bytes *file, vista_error *error);
vista_status vista_glb_save(vista_glb *glb, const char *path, vista_error *error);
void vista_glb_abandon(vista_glb *glb);

/* Sets a member, in place of any of that name, or with a NULL key appends to a list. Returns
 * `value`, or NULL on failure. */
cJSON *vista_glb_set(vista_glb *glb, cJSON *owner, const char *key, cJSON *value);
void vista_glb_set_number(vista_glb *glb, cJSON *owner, const char *key, double number);
void vista_glb_set_text(vista_glb *glb, cJSON *owner, const char *key, const char *text);
/* These find the member, or make it. An extension is also listed as used. */
cJSON *vista_glb_object(vista_glb *glb, cJSON *owner, const char *key);
cJSON *vista_glb_array(vista_glb *glb, cJSON *owner, const char *key);
cJSON *vista_glb_extension(vista_glb *glb, cJSON *owner, const char *name);

/* Appends an empty object to one of the file's lists. Its index is vista_glb_last's. */
cJSON *vista_glb_add(vista_glb *glb, vista_gltf_list list);

static inline uint32_t vista_glb_last(const vista_glb *glb, vista_gltf_list list)
{
    return glb->counts[list] - 1;
}

/* Stores bytes and points `view` at them. */
void vista_glb_fill_view(vista_glb *glb, cJSON *view, vista_bytes bytes);

/* Gives a direction the length 1, which glTF demands. One without any points up. */
void vista_glb_make_unit(float v[3]);

/* In a copy of `original`, replaces the normals, tangents and weights that glTF forbids. */
void vista_glb_mend_meshes(vista_glb *glb, vista_gltf *original);

/* The rest return the index of what they add. */
uint32_t vista_glb_add_view(vista_glb *glb, vista_bytes bytes);
uint32_t vista_glb_add_accessor(vista_glb *glb, const void *values, uint32_t component_type,
                                uint32_t width, size_t count, cJSON **accessor);

/* Stores a file and points `image` at it. One that is neither PNG nor JPEG keeps the image's type.
 */
void vista_glb_fill_image(vista_glb *glb, cJSON *image, vista_bytes file);

/* As a JPEG if it is opaque and may lose a little, and otherwise as a PNG. */
uint32_t vista_glb_add_pixels(vista_glb *glb, const vista_image *image, bool lossy);

/* Its maps name images of the file. */
uint32_t vista_glb_add_material(vista_glb *glb, const vista_source_material *material);

/* The geometry must be tidy and not empty. A material past the file's last is the default. */
uint32_t vista_glb_add_mesh(vista_glb *glb, const char *name, const vista_geometry *geometry,
                            uint32_t material_count);

/* It may have no name, and for a mesh VISTA_NONE. `node` may be NULL. */
uint32_t vista_glb_add_node(vista_glb *glb, const char *name, uint32_t mesh, cJSON **node);

/* Puts a node at the top of the default scene. */
void vista_glb_add_root(vista_glb *glb, uint32_t node);

#endif
