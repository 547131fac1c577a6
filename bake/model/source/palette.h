/* The materials and textures of a model or scene, ready for a world. */
#ifndef VISTA_BAKE_MODEL_PALETTE_H
#define VISTA_BAKE_MODEL_PALETTE_H

#include "bake/model/mesh/quantize.h"
#include "bake/model/source/source.h"
#include "pixels/image.h"
#include "store/write/writer.h"

/* How an image is used, which decides how it shrinks. */
typedef struct vista_texture_use {
    uint32_t image;
    bool srgb, alpha;
    float cutoff; /* of an alpha test, or 0 */
    bool preview_only;
} vista_texture_use;

typedef struct vista_baked_texture {
    vista_texture_use use;
    uint32_t size_count;
    vista_packed sizes[VISTA_MAX_TEXTURE_SIZES];
    vista_mips preview; /* a small copy to sample; empty if the format is not decoded */
    float solid_share;  /* of its pixels, those that are not transparent; -1 if unknown */
    bool is_restored;   /* the preview was decoded from `sizes` */
} vista_baked_texture;

/* Both fail with VISTA_ERROR_FORMAT if the file is no image. */
vista_status vista_texture_decode(vista_bytes file, vista_image *image, vista_error *error);
/* Free the texture whatever the outcome. */
vista_status vista_texture_bake(vista_bytes file, vista_texture_use use,
                                vista_baked_texture *texture, vista_error *error);
void vista_baked_texture_free(vista_baked_texture *texture);

typedef struct vista_palette_entry {
    vista_source_material material; /* its maps name the palette's textures */
    bool used;
} vista_palette_entry;

/* A zeroed one is empty. */
typedef struct vista_palette {
    vista_arena arena;
    VISTA_ARRAY(vista_palette_entry) entries; /* the source's materials keep their numbers */
    VISTA_ARRAY(vista_baked_texture) textures;
    bool previews_only;      /* set before baking one that is only to be sampled */
    uint32_t *world_indices; /* by entry, once it is in a world */
} vista_palette;

/* Fills an empty palette with the materials that the source uses. Free it whatever the outcome. */
vista_status vista_palette_bake(vista_palette *palette, const vista_source_model *source,
                                vista_error *error);
void vista_palette_free(vista_palette *palette);

/* Appends a material, with an image file for each of its maps that is not empty. */
vista_status vista_palette_append(vista_palette *palette, vista_source_material material,
                                  const vista_bytes images[VISTA_MAP_COUNT], vista_error *error);

/* Whether the material is a cut-out with much cut away, as leaves are. */
bool vista_palette_is_foliage(const vista_palette *palette, uint32_t material);

/* Whether the base colour of every triangle can be sampled. A texture that cannot counts as grey.
 */
bool vista_palette_can_sample(const vista_palette *palette, const vista_geometry *geometry);
#define VISTA_CANNOT_SAMPLE                                                                        \
    "its colours are in a KTX2 or DDS format that is not decoded, such as Basis Universal. Give "  \
    "that texture a PNG or JPEG too"

/* Yields the linear colour and alpha at a vertex, averaged over this much area of texture
 * coordinates. Returns how much it hides of what lies behind, from 0 to 1. */
float vista_palette_look(const vista_palette *palette, const vista_vertex *vertex, float uv_area,
                         float color[4]);
/* The area that a triangle covers in the coordinates of its base colour texture. */
float vista_palette_uv_area(const vista_palette *palette, const vista_geometry *geometry,
                            size_t at);

/* Lists the materials and stores their textures, unless that is done already. */
vista_status vista_palette_store(vista_palette *palette, vista_writer *writer, vista_error *error);

/* These pack, or pack and store, tidy geometry whose materials are those of a stored palette. `how`
 * needs no materials. */
vista_status vista_palette_pack_mesh(const vista_palette *palette, vista_writer *writer,
                                     const vista_geometry *geometry, vista_quantizing how,
                                     vista_packed *packed, vista_error *error);
vista_status vista_palette_put_mesh(const vista_palette *palette, vista_writer *writer,
                                    const vista_geometry *geometry, vista_quantizing how,
                                    vista_blob_ref *ref, vista_error *error);

#endif
