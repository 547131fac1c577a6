#include "bake/model/convert/stored.h"

/* The PNG or JPEG file among the tables of a blob that is known to be sound, before they are
 * decoded. Copying that loses nothing, as encoding its pixels again would. */
static vista_bytes file_in(const uint8_t *payload)
{
    size_t count = ((const vista_blob_header *)payload)->table_count;
    const vista_table_entry *entries = (const void *)(payload + sizeof(vista_blob_header));
    const uint8_t *at = (const uint8_t *)(entries + count);
    for (const vista_table_entry *e = entries; e < entries + count; at += e++->extent)
        if (e->codec == VISTA_CODEC_IMAGE)
            return (vista_bytes){at, e->extent};
    return (vista_bytes){0};
}

static vista_status add_file(vista_glb *glb, vista_archive *world, const vista_blob_ref *ref,
                             uint32_t *index, vista_error *error)
{
    vista_bytes frame;
    vista_unpacker unpacker = {0};
    VISTA_TRY(vista_archive_frame(world, ref->hash, &frame, error));
    vista_status status = vista_unpack_describe(&unpacker, frame, &(vista_blob_ref){0}, error);
    if (status == VISTA_OK)
        *index = vista_glb_add_image(glb, file_in(unpacker.payload.items));
    vista_unpacker_free(&unpacker);
    return status;
}

vista_status vista_glb_add_stored_image(vista_glb *glb, vista_archive *world,
                                        const vista_blob_ref *ref, uint32_t *index,
                                        vista_error *error)
{
    vista_bytes blob;
    vista_texture texture;
    VISTA_TRY(vista_archive_read(world, ref, &blob, error));
    vista_status status = vista_parse_texture(blob, &texture, error);
    *index = VISTA_NONE;
    if (status == VISTA_OK && texture.format == VISTA_TEXTURE_RGBA8)
        status = add_file(glb, world, ref, index, error);
    else if (status == VISTA_OK)
        *index = vista_glb_add_image(glb, (vista_bytes){texture.data, texture.data_size});
    vista_bytes_free(&blob);
    return status;
}

vista_status vista_glb_add_ground_material(vista_glb *glb, vista_archive *world,
                                           const vista_blob_ref *imagery, uint32_t *index,
                                           vista_error *error)
{
    static const float meadow[3] = {0.16F, 0.21F, 0.07F};
    vista_source_material material = vista_default_material();
    vista_map *map = &material.record.maps[VISTA_MAP_BASE_COLOR];
    material.name = "Ground";
    material.record.metallic = 0;
    map->wrap_u = map->wrap_v = VISTA_CLAMP_TO_EDGE;
    if (imagery)
        VISTA_TRY(vista_glb_add_stored_image(glb, world, imagery, &map->texture, error));
    else
        memcpy(material.record.base_color, meadow, sizeof meadow);
    *index = vista_glb_add_material(glb, &material);
    return VISTA_OK;
}

vista_source_material vista_stored_material(const vista_manifest *manifest, uint32_t index)
{
    const vista_material_record *record = &manifest->materials[index];
    return (vista_source_material){manifest->strings + record->name,
                                   manifest->strings + record->extras, *record};
}

bool vista_blob_is_imagery(const vista_manifest *manifest, const vista_blob_ref *ref)
{
    return ref->kind == VISTA_BLOB_TEXTURE && ref->extra < manifest->raster_count &&
           !strcmp(manifest->strings + manifest->rasters[ref->extra], "imagery");
}
