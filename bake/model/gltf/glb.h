/* Writing GLB files. Running out of memory is noted, and reported by vista_glb_finish. */
#ifndef VISTA_BAKE_GLTF_GLB_H
#define VISTA_BAKE_GLTF_GLB_H

#include "bake/model/gltf/gltf.h"
#include "pixels/image.h"

enum { GLTF_ARRAY_BUFFER = 34962, GLTF_ELEMENT_ARRAY_BUFFER };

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

/* Puts a name into a list at the top of the file, such as "extensionsRequired", once. */
void vista_glb_list_name(vista_glb *glb, const char *key, const char *name);

/* Appends an empty object to one of the file's lists. Its index is vista_glb_last's. */
cJSON *vista_glb_add(vista_glb *glb, vista_gltf_list list);

/* NULL if the list is empty. */
cJSON *vista_glb_last_object(const vista_glb *glb, vista_gltf_list list);

/* Turns a list's last object into its text, which takes a sixth of the memory. Pointers into it
 * end.
 */
void vista_glb_seal_last(vista_glb *glb, vista_gltf_list list);

static inline uint32_t vista_glb_last(const vista_glb *glb, vista_gltf_list list)
{
    return glb->counts[list] - 1;
}

/* Stores bytes in the file's first buffer, and returns where they start. */
size_t vista_glb_append(vista_glb *glb, vista_bytes bytes);

cJSON *vista_glb_add_accessor_of(vista_glb *glb, uint32_t view, uint32_t component_type,
                                 uint32_t width, size_t count);

/* Stores bytes and points `view` at them. */
void vista_glb_fill_view(vista_glb *glb, cJSON *view, vista_bytes bytes);

/* Stores a file and points `image` at it. A format that no extension of glTF has becomes PNG. If it
 * cannot be read, `image` stays as it is. */
void vista_glb_fill_image(vista_glb *glb, cJSON *image, vista_bytes file);

/* Points `texture` at an image that vista_glb_add_image added. */
void vista_glb_set_source(vista_glb *glb, cJSON *texture, uint32_t index);

/* Those of a material's "pbrMetallicRoughness". */
void vista_glb_set_factors(vista_glb *glb, cJSON *pbr, const vista_material_record *material);

/* Gives a direction the length 1, which glTF demands. One without any points up. */
void vista_glb_make_unit(float v[3]);

/* In a copy of `original`, replaces the normals, tangents and weights that glTF forbids. */
void vista_glb_mend_meshes(vista_glb *glb, vista_gltf *original);

/* Gives each material that has specular and glossiness the core form too, which is all that many
 * readers know. */
void vista_glb_mend_materials(vista_glb *glb, const vista_gltf *original);

/* The rest return the index of what they add. */
uint32_t vista_glb_add_view(vista_glb *glb, vista_bytes bytes);
uint32_t vista_glb_add_accessor(vista_glb *glb, const void *values, uint32_t component_type,
                                uint32_t width, size_t count, cJSON **accessor);

/* As a PNG. */
uint32_t vista_glb_add_pixels(vista_glb *glb, const vista_image *image);

/* A PNG, JPEG or KTX2 file as it is, and any other as a PNG. VISTA_NONE if it cannot be read. */
uint32_t vista_glb_add_image(vista_glb *glb, vista_bytes file);

/* Its maps name images of the file. */
uint32_t vista_glb_add_material(vista_glb *glb, const vista_source_material *material);

/* The geometry must be tidy and not empty. A material past the file's last is the default. */
uint32_t vista_glb_add_mesh(vista_glb *glb, const char *name, const vista_geometry *geometry,
                            uint32_t material_count);

/* It may have no name, and for a mesh VISTA_NONE. `node` may be NULL. */
uint32_t vista_glb_add_node(vista_glb *glb, const char *name, uint32_t mesh, cJSON **node);

void vista_glb_move_node(vista_glb *glb, cJSON *node, vista_vec3 to);

/* Puts a node at the top of the default scene. */
void vista_glb_add_root(vista_glb *glb, uint32_t node);

#endif
