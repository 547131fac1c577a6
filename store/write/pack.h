/* Turning tables into a stored blob: each table through its codec, then one zstd frame. */
#ifndef VISTA_STORE_PACK_H
#define VISTA_STORE_PACK_H

#include "src/tiles/blob.h"

typedef struct vista_table_draft {
    uint32_t tag;
    vista_codec codec;
    /* `count` records of `stride` bytes. For VISTA_CODEC_UNIT these are int8 x, y, z, w; for
     * VISTA_CODEC_IMAGE, `records` is the file and `count` its pixels. NULL leaves the table out.
     */
    const void *records;
    size_t count, stride;
    size_t image_size; /* of that file */
} vista_table_draft;

typedef struct vista_packed {
    vista_blob_ref ref; /* `count` and `extra` are the caller's to fill in */
    uint8_t *frame;     /* release with free */
    size_t frame_size;
} vista_packed;

/* Any thread may call these. Equal tables give equal bytes. */
vista_status vista_pack(vista_blob_kind kind, const vista_table_draft *tables, size_t table_count,
                        vista_packed *packed, vista_error *error);
/* See src/decode/recipe.h. */
vista_status vista_pack_recipe(vista_blob_kind kind, const vista_table_draft *tables,
                               size_t table_count, uint64_t expanded_size, vista_packed *packed,
                               vista_error *error);
/* Gives a blob a new frame and name, after an edit to what its frame held that keeps its tables'
 * sizes. */
vista_status vista_repack(vista_bytes payload, vista_packed *packed, vista_error *error);
vista_status vista_pack_mesh(const vista_mesh *mesh, const vista_feature *features,
                             size_t feature_count, vista_packed *packed, vista_error *error);
vista_status vista_pack_instances(const vista_instance_blob *instances, vista_packed *packed,
                                  vista_error *error);
/* `texture->data` is a PNG or JPEG file for VISTA_TEXTURE_RGBA8, and otherwise kept as it is. */
vista_status vista_pack_texture(const vista_texture *texture, vista_packed *packed,
                                vista_error *error);
vista_status vista_pack_data(const void *data, size_t size, vista_packed *packed,
                             vista_error *error);

#endif
