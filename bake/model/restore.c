#include "bake/model/restore.h"

#include <stdlib.h>

#include "store/world/unpack.h"

enum { PREVIEW_SIDE = 512, PREVIEW_BYTES = 2 << 20 }; /* of a file, and of an image decoded */

typedef struct restorer {
    vista_palette *palette;
    vista_unpacker unpacker;
    VISTA_ARRAY(uint8_t) decoded;
} restorer;

/* The bytes last until the next call. */
static vista_status decode(restorer *r, const vista_packed *packed, vista_bytes *blob,
                           vista_error *error)
{
    if (!VISTA_RESERVE(NULL, r->decoded, packed->ref.size))
        return VISTA_FAIL_MEMORY(error);
    *blob = (vista_bytes){r->decoded.items, packed->ref.size};
    return vista_unpack(&r->unpacker, (vista_bytes){packed->frame, packed->frame_size},
                        packed->ref.hash, r->decoded.items, packed->ref.size, error);
}

static vista_status restore_preview(restorer *r, vista_baked_texture *texture, vista_error *error)
{
    const vista_packed *size = texture->sizes, *last = size + texture->size_count - 1;
    while (size < last &&
           (size->ref.size > PREVIEW_BYTES || (size->ref.extra && size->ref.count > PREVIEW_SIDE)))
        size++;
    vista_bytes blob;
    vista_texture stored;
    vista_image image;
    VISTA_TRY(decode(r, size, &blob, error));
    VISTA_TRY(vista_parse_texture(blob, &stored, error));
    texture->is_restored = true;
    if (stored.format == VISTA_TEXTURE_RGBA8) {
        if (!vista_image_create(&image, stored.width, stored.height))
            return VISTA_FAIL_MEMORY(error);
        memcpy(image.pixels, stored.data, (size_t)image.width * image.height * 4);
    } else if (!vista_image_from_container(stored.data, stored.data_size, &image)) {
        return VISTA_FAIL_MEMORY(error);
    }
    if (!image.pixels)
        return VISTA_OK;
    free(texture->preview.sizes[0].pixels);
    vista_mips_free(&texture->preview);
    return vista_mips_build(&texture->preview, image, stored.srgb, 0) ? VISTA_OK
                                                                      : VISTA_FAIL_MEMORY(error);
}

static vista_status restore_previews(restorer *r, const vista_geometry *level, vista_error *error)
{
    VISTA_EACH (const vista_vertex, vertex, level->vertices) {
        const vista_palette_entry *entry = &r->palette->entries.items[vertex->material];
        uint32_t base = entry->material.record.maps[VISTA_MAP_BASE_COLOR].texture;
        if (base != VISTA_NONE && !r->palette->textures.items[base].is_restored)
            VISTA_TRY(restore_preview(r, &r->palette->textures.items[base], error));
    }
    return VISTA_OK;
}

static vista_status find_entry(const vista_palette *palette, uint32_t material, uint32_t *entry,
                               vista_error *error)
{
    for (*entry = 0; *entry < palette->entries.count; ++*entry)
        if (palette->entries.items[*entry].used && palette->world_indices[*entry] == material)
            return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "a mesh names another model's material");
}

static vista_status restore_level(restorer *r, const vista_packed *packed, vista_geometry *level,
                                  vista_error *error)
{
    vista_bytes blob;
    vista_mesh_blob parsed;
    const vista_mesh *mesh = &parsed.mesh;
    VISTA_TRY(decode(r, packed, &blob, error));
    VISTA_TRY(vista_parse_mesh(blob, &parsed, error));
    vista_geometry_free(level);
    VISTA_TRY(vista_geometry_grow(level, mesh->vertex_count, mesh->index_count, error));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        level->vertices.items[level->vertices.count++] = vista_mesh_vertex(mesh, v);
    for (uint32_t at = 0; at < mesh->index_count; at++)
        level->indices.items[level->indices.count++] = vista_mesh_index(mesh, at);
    for (const vista_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        uint32_t entry;
        VISTA_TRY(find_entry(r->palette, part->material, &entry, error));
        for (uint32_t at = part->first_index; at < part->first_index + part->index_count; at++)
            level->vertices.items[level->indices.items[at]].material = entry;
    }
    return restore_previews(r, level, error);
}

vista_status vista_model_restore(vista_baked_model *model, vista_error *error)
{
    restorer r = {.palette = model->palette};
    vista_status status = VISTA_OK;
    for (uint32_t i = 0; i < model->levels.count && status == VISTA_OK; i++)
        if (model->stored[i].frame)
            status = restore_level(&r, &model->stored[i], &model->levels.geometry[i], error);
    VISTA_FREE_ARRAY(NULL, r.decoded);
    vista_unpacker_free(&r.unpacker);
    return status;
}
